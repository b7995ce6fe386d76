//! Buffered output whose failures are our own errors.

use std::fmt;
use std::io::{IsTerminal, Write};

use crate::base::{Error, Result};

const FLUSH_AT: usize = 128 << 10;

/// Whoever creates one flushes it, also after an error, so that no answer is lost.
pub struct Output<'a> {
    sink: &'a mut dyn Write,
    pending: Vec<u8>,
}

impl<'a> Output<'a> {
    pub fn new(sink: &'a mut dyn Write) -> Self {
        Self {
            sink,
            pending: Vec::new(),
        }
    }

    /// Whether stdout is a terminal that wants colour.
    pub fn stdout_takes_colour() -> bool {
        std::io::stdout().is_terminal()
            && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
            && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
    }

    #[inline]
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.pending.extend_from_slice(bytes);
        self.flush_if_full()
    }

    /// Lets `write!` and `writeln!` take an `Output`.
    pub fn write_fmt(&mut self, text: fmt::Arguments) -> Result<()> {
        self.pending.write_fmt(text).map_err(Error::writing)?;
        self.flush_if_full()
    }

    /// Decimal digits, several times faster than `write!`.
    pub fn number(&mut self, mut value: u64) -> Result<()> {
        let mut digits = [b'0'; 20];
        let mut start = digits.len();
        loop {
            let pair = (value % 100) as u8;
            start -= 2;
            digits[start] += pair / 10;
            digits[start + 1] += pair % 10;
            value /= 100;
            if value == 0 {
                return self.write(&digits[start + usize::from(pair < 10)..]);
            }
        }
    }

    /// Writes `lines[0]` for each false choice and `lines[1]` for each true one.
    pub fn choose(&mut self, choices: &[bool], lines: [&[u8]; 2]) -> Result<()> {
        match lines[0].len().max(lines[1].len()) {
            ..=8 => self.choose_padded::<8>(choices, lines),
            9..=32 => self.choose_padded::<32>(choices, lines),
            _ => choices
                .iter()
                .try_for_each(|&choice| self.write(lines[usize::from(choice)])),
        }
    }

    /// One store of fixed width for each line, since a branch on the choice would mispredict.
    fn choose_padded<const WIDTH: usize>(
        &mut self,
        choices: &[bool],
        lines: [&[u8]; 2],
    ) -> Result<()> {
        let padded = lines.map(|line| {
            let mut padded = [0; WIDTH];
            padded[..line.len()].copy_from_slice(line);
            padded
        });
        let mut length = self.pending.len();
        self.pending.resize(length + choices.len() * WIDTH, 0);
        let room = &mut self.pending[..];
        for &choice in choices {
            room[length..length + WIDTH].copy_from_slice(&padded[usize::from(choice)]);
            length += lines[usize::from(choice)].len();
        }
        self.pending.truncate(length);
        self.flush_if_full()
    }

    pub fn flush(&mut self) -> Result<()> {
        if self.pending.is_empty() {
            return Ok(());
        }
        let written = self.sink.write_all(&self.pending);
        self.pending.clear();
        written
            .and_then(|()| self.sink.flush())
            .map_err(Error::writing)
    }

    #[inline]
    fn flush_if_full(&mut self) -> Result<()> {
        if self.pending.len() < FLUSH_AT {
            Ok(())
        } else {
            self.flush()
        }
    }
}
