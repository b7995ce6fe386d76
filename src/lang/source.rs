//! A text in one of the languages, kept so that errors can point into it.

use std::rc::Rc;

use crate::base::Error;

/// Cheap to clone.
#[derive(Clone, Debug)]
pub struct Source {
    origin: Rc<str>,
    text: Rc<str>,
}

impl Source {
    /// `origin` is the file or option that the text came from.
    pub fn new(origin: &str, text: &str) -> Self {
        Self {
            origin: origin.into(),
            text: text.into(),
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// An error with a caret under the byte `at`.
    pub fn error(&self, at: usize, message: impl Into<String>) -> Error {
        self.locate(at, Error::new(message))
    }

    pub fn locate(&self, at: usize, error: Error) -> Error {
        error.pointing_at(&self.text, at).within(&*self.origin)
    }
}
