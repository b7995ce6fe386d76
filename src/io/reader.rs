//! The reader of cases: batches where the text is plain, the careful tokenizer where it is not.

use std::collections::VecDeque;
use std::io::Read;

use super::careful::{Careful, Syntax};
use super::scan::{Batch, Scanner};
use super::window::Window;
use super::{Input, Output, parse_number, parse_signed};
use crate::base::{Error, Place, Result, text};

pub struct Reader<'a> {
    window: Window<'a>,
    careful: Careful,
    batch: Box<Batch>,
    /// The batch's next token.
    cursor: usize,
    /// `cursor..limit` are numbers that may be handed out with no further check.
    limit: usize,
    /// Tokens read in search of a terminator that was not one. They come first.
    held: VecDeque<Held>,
    last: Last,
    single: [u64; 1],
    typed: bool,
}

/// Cases in a row that start with the same word.
pub struct Named<'r> {
    pub name: &'r [u8],
    /// The values of all their tokens, the names too.
    pub tokens: &'r [u64],
    /// For each case, how many tokens there are up to its end.
    pub ends: &'r [u16],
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
        let next = self.seek(Syntax::Cases)?;
        if next == Next::Batch
            && let Some(number) = self.batch.signed(self.cursor, 1).next()
        {
            self.cursor += 1;
            return Ok(number);
        }
        self.take_token(next, Syntax::Cases, what)?;
        parse_signed(&self.careful.token, what).map_err(|error| self.locate(error))
    }

    /// Adds the next `count` such numbers to `list`, which grows as they arrive.
    pub fn signed_list(&mut self, count: u64, what: &str, list: &mut Vec<i64>) -> Result<()> {
        let mut left = count;
        while left > 0 {
            list.push(self.signed(what)?);
            left -= 1;
            if matches!(self.last, Last::InBatch) {
                let most = usize::try_from(left).unwrap_or(usize::MAX);
                let numbers = self.batch.signed(self.cursor, most);
                self.cursor += numbers.len();
                left -= numbers.len() as u64;
                list.extend(numbers);
            }
        }
        Ok(())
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
            Next::Batch => {
                let buffer = self.window.buffer();
                starts_number(buffer[self.batch.span(self.cursor, buffer).start].into())
            }
            Next::Careful => Careful::first_character(&mut self.window)?.is_some_and(starts_number),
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
        Err(self.locate(Error::misframed(message)))
    }

    /// The numbers that are ready without further reading; perhaps none.
    #[inline]
    pub fn at_hand(&self) -> &[u64] {
        self.batch
            .values()
            .get(self.cursor..self.limit)
            .unwrap_or_default()
    }

    /// Passes over the first `count` tokens at hand.
    #[inline]
    pub fn skip(&mut self, count: usize) {
        self.cursor += count;
    }

    /// The word that is next, if it is at hand, and as many repeats of it as `room` can list.
    #[inline]
    pub fn named_at_hand<'r>(&'r self, room: &'r mut [u16]) -> Option<Named<'r>> {
        let (batch, buffer) = (&self.batch, self.window.buffer());
        let is_word =
            self.cursor < batch.values().len() && batch.next_word(self.cursor) == self.cursor;
        if !is_word || !self.held.is_empty() {
            return None;
        }
        let ends = batch.repeats(self.cursor, buffer, room);
        Some(Named {
            name: &buffer[batch.span(self.cursor, buffer)],
            tokens: &batch.values()[self.cursor..][..usize::from(*ends.last()?)],
            ends,
        })
    }

    fn seek(&mut self, syntax: Syntax) -> Result<Next> {
        if !self.held.is_empty() {
            return Ok(Next::Held);
        }
        if self.cursor == self.batch.values().len() && self.careful.begun {
            self.window.scan(&mut self.batch);
            (self.cursor, self.limit) = (0, 0);
        }
        if syntax == Syntax::Text
            && self.cursor < self.batch.values().len()
            && self
                .batch
                .is_beside_comma(self.cursor, self.window.buffer())
        {
            // In a text the comma is a letter, so the rest of the batch is wrongly cut.
            self.window.go_back_to(self.batch.end_of(self.cursor));
            self.batch.truncate(self.cursor);
            self.limit = 0;
        }
        if self.cursor == self.batch.values().len() {
            let found = self.careful.find_token(&mut self.window, syntax)?;
            self.last = Last::Offset(self.window.unread().start);
            return Ok(if found { Next::Careful } else { Next::End });
        }
        if self.limit <= self.cursor {
            self.limit = self.batch.next_word(self.cursor);
        }
        self.careful.after_comma = false;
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
            self.cursor += 1;
        } else if next == Next::Careful {
            self.last = Last::Offset(self.careful.read_token(&mut self.window, syntax, what)?);
        } else {
            let message = format!("expected {what}, found the end of the input");
            return Err(self.locate(Error::misframed(message)));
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

fn starts_number(first: char) -> bool {
    matches!(first, '0'..='9' | '+' | '-' | '−')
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
