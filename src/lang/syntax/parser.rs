//! A cursor over tokens, which both languages' grammars are written on.

use std::ops::Range;

use super::token::{STRAY, prefix, token_at};
use super::{Name, Token, TokenKind};
use crate::base::text::quoted;
use crate::base::{Error, Result};
use crate::lang::Source;

const KEYWORDS: &[&str] = &["and", "or", "not", "in", "if", "else", "for"];

/// Cloning it saves a place to come back to.
#[derive(Clone)]
pub struct Parser<'a> {
    source: &'a Source,
    /// The source up to where this parser must stop.
    text: &'a str,
    token: Token<'a>,
    /// Where the last token taken ended.
    taken_to: usize,
    /// While there are any, line ends are just blanks.
    open_brackets: usize,
    /// How many expressions are being read, one inside another.
    pub(super) nesting: usize,
}

impl<'a> Parser<'a> {
    /// Line ends outside brackets are tokens.
    pub fn new(source: &'a Source) -> Self {
        Self::within(source, 0..source.text().len())
    }

    /// Reads just these bytes, such as those between the braces of a string.
    pub fn within(source: &'a Source, bytes: Range<usize>) -> Self {
        let text = &source.text()[..bytes.end];
        Self {
            source,
            text,
            token: token_at(text, bytes.start),
            taken_to: bytes.start,
            open_brackets: 0,
            nesting: 0,
        }
    }

    /// Reads all of a text in which line ends are just blanks, as in an option's value.
    pub fn whole<T>(source: &'a Source, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let mut parser = Self::new(source).joining_lines_to(source.text().len());
        let result = read(&mut parser)?;
        match parser.peek() {
            TokenKind::End => Ok(result),
            _ => Err(parser.expected("an operator or the end")),
        }
    }

    /// Reads on up to the byte `end`, taking line ends for blanks.
    pub fn joining_lines_to(mut self, end: usize) -> Self {
        self.text = &self.text[..end];
        self.open_brackets = 1;
        self.resume_at(self.taken_to);
        self
    }

    pub fn source(&self) -> &'a Source {
        self.source
    }

    pub fn peek(&self) -> TokenKind<'a> {
        self.token.kind
    }

    /// Where the next token starts.
    pub fn at(&self) -> usize {
        self.token.start
    }

    /// Whether the next token follows the last with no blank between them.
    pub fn touches(&self) -> bool {
        self.token.start == self.taken_to
    }

    /// The text from byte `start` to the end of the last token taken.
    pub fn text_since(&self, start: usize) -> &'a str {
        &self.text[start..self.taken_to.max(start)]
    }

    pub fn advance(&mut self) -> Token<'a> {
        let token = self.token;
        match token.kind {
            TokenKind::Symbol("(" | "[") => self.open_brackets += 1,
            TokenKind::Symbol(")" | "]") => {
                self.open_brackets = self.open_brackets.saturating_sub(1);
            }
            _ => {}
        }
        self.resume_at(token.end);
        token
    }

    fn resume_at(&mut self, byte: usize) {
        self.taken_to = byte;
        self.token = token_at(self.text, byte);
        while self.open_brackets > 0 && self.token.kind == TokenKind::LineEnd {
            self.token = token_at(self.text, self.token.end);
        }
    }

    /// Takes characters as they stand, from the next token on, for as long as they belong.
    pub fn raw(&mut self, belongs: impl Fn(char) -> bool) -> Name<'a> {
        let at = self.at();
        let text = prefix(&self.text[at..], |c| c != '\n' && belongs(c));
        self.resume_at(at + text.len());
        Name { text, at }
    }

    /// Whether the next token is this symbol or word.
    pub fn sees(&self, spelling: &str) -> bool {
        matches!(self.peek(), TokenKind::Symbol(next) | TokenKind::Name(next) if next == spelling)
    }

    /// Takes the next token if it is this symbol or word.
    pub fn eat(&mut self, spelling: &str) -> bool {
        let seen = self.sees(spelling);
        if seen {
            self.advance();
        }
        seen
    }

    pub fn expect(&mut self, spelling: &str) -> Result<()> {
        if self.eat(spelling) {
            return Ok(());
        }
        Err(self.expected(&quoted(spelling)))
    }

    /// A name that is no keyword. `what` describes it, for the error.
    pub fn name(&mut self, what: &str) -> Result<Name<'a>> {
        match self.peek() {
            TokenKind::Name(text) if !KEYWORDS.contains(&text) => Ok(Name {
                text,
                at: self.advance().start,
            }),
            _ => Err(self.expected(what)),
        }
    }

    /// The error for finding the next token in place of `what`.
    pub fn expected(&self, what: &str) -> Error {
        let (found, at) = match self.peek() {
            // It may be invisible, or look like one that has a meaning.
            TokenKind::Unreadable(STRAY) => {
                let code = self.text[self.at()..].chars().next().map_or(0, u32::from);
                return self
                    .source
                    .error(self.at(), format!("{STRAY} (U+{code:04X})"));
            }
            TokenKind::Unreadable(fault) => return self.source.error(self.at(), fault),
            TokenKind::LineEnd => ("the end of the line".into(), self.taken_to),
            TokenKind::End => ("the end".into(), self.taken_to),
            _ => (quoted(&self.text[self.at()..self.token.end]), self.at()),
        };
        let error = self
            .source
            .error(at, format!("expected {what}, found {found}"));
        match self.advice() {
            Some(advice) => error.with_hint(advice),
            None => error,
        }
    }

    /// For habits brought from other languages.
    fn advice(&self) -> Option<&'static str> {
        let after_digit = self.text[..self.at()].ends_with(|c: char| c.is_ascii_digit());
        Some(match self.peek() {
            TokenKind::Symbol("&&") => "write \"and\"",
            TokenKind::Symbol("||") => "write \"or\"",
            TokenKind::Symbol("!") => "write \"not\"",
            TokenKind::Symbol("=") => "write == to compare",
            TokenKind::Symbol("?") => "write \"a if condition else b\"",
            TokenKind::Symbol("{") => "a list goes in square brackets, as in [1,3,4]",
            TokenKind::Name("mod") => "write % for the remainder",
            TokenKind::Symbol(".") => "numbers are whole, and a range is written a..b",
            TokenKind::Name(_) | TokenKind::Symbol("(") if after_digit => "write * to multiply",
            _ => return None,
        })
    }
}
