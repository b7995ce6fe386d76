//! The reader of cases: batches where the text is plain, the careful tokenizer where it is not.

use std::collections::VecDeque;
use std::io::Read;

use super::careful::{Careful, Syntax};
use super::scan::{Batch, Label, Scanner};
use super::window::Window;
use super::{Input, Output, parse_number, parse_signed};
use crate::base::{Error, Place, Result, text};

pub struct Reader<'a> {
    window: Window<'a>,
    careful: Careful,
    batch: Box<Batch>,
    /// The batch's next token, and its next word.
    cursor: usize,
    next_word: usize,
    /// `cursor..limit` are numbers that may be handed out with no further check.
    limit: usize,
    /// Tokens read in search of a terminator that was not one. They come first.
    held: VecDeque<Held>,
    last: Last,
    single: [u64; 1],
    typed: bool,
}

struct Held {
    token: String,
    place: Place,
}

/// Where the token read last stands.
#[derive(Clone, Copy)]
enum Last {
    InBatch,
    Offset(usize),
    At(Place),
}

/// Where the next token will come from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    Held,
    Batch,
    Careful,
    End,
}

impl<'a> Reader<'a> {
    /// `output` is flushed before every read that may block.
    pub fn new(input: Box<dyn Read + Send>, output: Output<'a>) -> Self {
        Self::with_scanner(input, output, Scanner::fastest())
    }

    pub(super) fn with_scanner(
        input: Box<dyn Read + Send>,
        output: Output<'a>,
        scanner: Scanner,
    ) -> Self {
        Self {
            window: Window::new(input, scanner, output),
            careful: Careful::default(),
            batch: Batch::empty(),
            cursor: 0,
            next_word: 0,
            limit: 0,
            held: VecDeque::new(),
            last: Last::At(Place { line: 1, column: 1 }),
            single: [0],
            typed: false,
        }
    }

    /// Says that a person is typing, who should not have to end the input after the last case.
    pub fn mark_as_typed(&mut self) {
        self.typed = true;
    }

    pub fn output(&mut self) -> &mut Output<'a> {
        &mut self.window.output
    }

    #[inline]
    pub fn at_end(&mut self) -> Result<bool> {
        Ok(self.cursor >= self.limit && self.seek(Syntax::Cases)? == Next::End)
    }

    /// The next run of anything but whitespace: `#` and punctuation are literal.
    pub fn text(&mut self, what: &str) -> Result<&str> {
        self.token(Syntax::Text, what)
    }

    /// The next number, which may be negative.
    pub fn signed(&mut self, what: &str) -> Result<i64> {
        let number = parse_signed(self.word(what)?, what);
        number.map_err(|error| self.locate(error))
    }

    /// Whether the input ends here, or goes on with `terminator`, which is then taken. `opening`
    /// says how the next tokens are written, its last standing for all later ones.
    pub fn ends_at(&mut self, terminator: &[u64], opening: &[Syntax]) -> Result<bool> {
        let syntax = |index| {
            *opening
                .get(index)
                .or(opening.last())
                .unwrap_or(&Syntax::Cases)
        };
        if self.cursor >= self.limit && self.seek(syntax(0))? == Next::End {
            return Ok(true);
        }
        let at_hand = self.at_hand().get(..terminator.len());
        if terminator.is_empty() || at_hand.is_some_and(|next| next != terminator) {
            return Ok(false);
        }
        let mut taken = Vec::new();
        let mut found = true;
        for (index, &wanted) in terminator.iter().enumerate() {
            found = found
                && match syntax(index) {
                    Syntax::Cases => self.number_is_next()?,
                    Syntax::Text => self.seek(Syntax::Text)? != Next::End,
                };
            if found {
                let token = self.token(syntax(index), "a number")?.to_owned();
                let place = match self.last_offset() {
                    Ok(offset) => self.window.mark(offset),
                    Err(place) => place,
                };
                // As a word, "00" is not "0".
                found = match syntax(index) {
                    Syntax::Cases => parse_number(&token, "").is_ok_and(|it| it == wanted),
                    Syntax::Text => token == wanted.to_string(),
                };
                taken.push(Held { token, place });
            }
        }
        if !found {
            taken
                .into_iter()
                .rev()
                .for_each(|held| self.held.push_front(held));
            self.limit = 0;
        }
        Ok(found)
    }

    /// Whether the next token starts as a number does.
    pub fn number_is_next(&mut self) -> Result<bool> {
        Ok(match self.seek(Syntax::Cases)? {
            Next::Held => true,
            Next::Batch => self.cursor < self.batch.word_index(self.next_word),
            Next::Careful => Careful::starts_number(&mut self.window)?,
            Next::End => false,
        })
    }

    /// Refuses whatever follows the last case. `hint` says why no more was expected.
    pub fn finish(&mut self, hint: &str) -> Result<()> {
        const WHAT: &str = "the end of the input";
        if self.typed {
            self.window.stop_waiting();
        }
        if self.at_end()? {
            return Ok(());
        }
        let found = text::quoted(self.word(WHAT)?);
        let message = format!("expected {WHAT}, found {found} left over {hint}");
        Err(self.locate(Error::new(message)))
    }

    /// The numbers that are ready without further reading; perhaps none.
    #[inline]
    pub fn at_hand(&self) -> &[u64] {
        self.batch
            .values()
            .get(self.cursor..self.limit)
            .unwrap_or_default()
    }

    /// Passes over the first `count` numbers of `at_hand`.
    #[inline]
    pub fn skip(&mut self, count: usize) {
        self.cursor += count;
    }

    /// Offers each word at hand, with the numbers after it, until `take` declines one.
    #[inline]
    pub fn offer_named(&mut self, mut take: impl FnMut(Label, &[u64]) -> bool) {
        let (batch, buffer) = (&self.batch, self.window.buffer());
        let (mut cursor, mut word) = (self.cursor, self.next_word);
        if !self.held.is_empty() || cursor != batch.word_index(word) {
            return;
        }
        while cursor < batch.values().len() {
            let end = batch.word_index(word + 1);
            let numbers = &batch.values()[cursor + 1..end];
            if !batch
                .label(cursor, buffer)
                .is_some_and(|label| take(label, numbers))
            {
                break;
            }
            (cursor, word) = (end, word + 1);
        }
        (self.cursor, self.next_word) = (cursor, word);
    }

    fn seek(&mut self, syntax: Syntax) -> Result<Next> {
        if !self.held.is_empty() {
            return Ok(Next::Held);
        }
        if self.cursor == self.batch.values().len() {
            if self.careful.begun {
                self.window.scan(&mut self.batch);
                (self.cursor, self.next_word, self.limit) = (0, 0, 0);
            }
            if self.batch.values().is_empty() {
                let found = self.careful.find_token(&mut self.window, syntax)?;
                self.last = Last::Offset(self.window.unread().start);
                return Ok(if found { Next::Careful } else { Next::End });
            }
            self.careful.after_comma = false;
        }
        self.limit = self.batch.word_index(self.next_word);
        self.last = Last::InBatch;
        Ok(Next::Batch)
    }

    fn token(&mut self, syntax: Syntax, what: &str) -> Result<&str> {
        let next = self.seek(syntax)?;
        self.take_token(next, syntax, what)?;
        Ok(&self.careful.token)
    }

    /// Leaves the token's text in `careful.token`, wherever it came from.
    fn take_token(&mut self, next: Next, syntax: Syntax, what: &str) -> Result<()> {
        if let Some(held) = self.held.pop_front() {
            self.careful.token = held.token;
            self.last = Last::At(held.place);
        } else if next == Next::Batch {
            let buffer = self.window.buffer();
            let token = &buffer[self.batch.span(self.cursor, buffer)];
            self.careful.token.clear();
            self.careful
                .token
                .extend(token.iter().copied().map(char::from));
            self.next_word += usize::from(self.cursor == self.limit);
            self.cursor += 1;
            self.limit = self.batch.word_index(self.next_word);
        } else if next == Next::Careful {
            self.last = Last::Offset(self.careful.read_token(&mut self.window, syntax, what)?);
        } else {
            let message = format!("expected {what}, found the end of the input");
            return Err(self.locate(Error::new(message)));
        }
        Ok(())
    }

    /// Makes numbers ready at the cursor, or else reads just one into `single`.
    #[cold]
    fn fetch_numbers(&mut self, what: &str) -> Result<Option<u64>> {
        let next = self.seek(Syntax::Cases)?;
        if self.cursor < self.limit {
            return Ok(None);
        }
        self.take_token(next, Syntax::Cases, what)?;
        let value = parse_number(&self.careful.token, what);
        value.map(Some).map_err(|error| self.locate(error))
    }

    /// The offset of the token read last, or its place where the offset is gone.
    fn last_offset(&self) -> std::result::Result<usize, Place> {
        match self.last {
            Last::InBatch => {
                let index = self.cursor.saturating_sub(1);
                Ok(self.batch.span(index, self.window.buffer()).start)
            }
            Last::Offset(offset) => Ok(offset),
            Last::At(place) => Err(place),
        }
    }
}

impl Input for Reader<'_> {
    #[inline]
    fn numbers(&mut self, most: u64, what: &str) -> Result<&[u64]> {
        if self.cursor >= self.limit
            && let Some(value) = self.fetch_numbers(what)?
        {
            self.single = [value];
            return Ok(&self.single);
        }
        let count = most.min((self.limit - self.cursor) as u64) as usize;
        self.cursor += count;
        Ok(&self.batch.values()[self.cursor - count..self.cursor])
    }

    fn word(&mut self, what: &str) -> Result<&str> {
        self.token(Syntax::Cases, what)
    }

    fn locate(&self, error: Error) -> Error {
        if error.is_placed() {
            return error;
        }
        error.at(self
            .last_offset()
            .map_or_else(|place| place, |at| self.window.place(at)))
    }
}
