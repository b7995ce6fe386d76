//! An input and what is expected for it, in files or not.

use std::ffi::OsString;
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use crate::base::{Error, Result};
use crate::io::compare::LARGEST_OUTPUT;
use crate::io::read_text;
use crate::stress::{Allowance, Ending, Program};

pub enum Found {
    Sample(Sample),
    /// It looks like a sample or a folder of them, but is not checked.
    Skipped {
        label: String,
        why: &'static str,
    },
    /// A file of samples that cannot be read.
    Broken {
        label: String,
        error: Error,
    },
}

pub struct Sample {
    pub label: String,
    pub input: Content,
    pub expected: Option<Content>,
    /// The folders that may name its game, nearest first.
    pub folders: Vec<OsString>,
}

pub enum Content {
    File(PathBuf),
    Text(String),
}

impl Found {
    pub fn skipped(path: &Path, why: &'static str) -> Self {
        let label = path.display().to_string();
        Self::Skipped { label, why }
    }
}

impl Content {
    pub fn open(&self) -> Result<Box<dyn Read + Send>> {
        Ok(match self {
            Self::File(path) => Box::new(File::open(path).map_err(Error::reading)?),
            Self::Text(text) => Box::new(Cursor::new(text.clone())),
        })
    }

    pub fn text(&self) -> Result<String> {
        match self {
            Self::File(path) => read_text(path, LARGEST_OUTPUT),
            Self::Text(text) => Ok(text.clone()),
        }
    }

    pub fn feed(&self, program: &Program, allowance: Allowance) -> Result<Ending> {
        match self {
            Self::File(path) => {
                program.run_on_file(File::open(path).map_err(Error::reading)?, allowance)
            }
            Self::Text(text) => program.run(text.as_bytes(), allowance),
        }
    }
}
