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
    pub fn number(&mut self, value: u64) -> Result<()> {
        push_digits(&mut self.pending, value);
        self.flush_if_full()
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
        let padded = lines.map(padded::<WIDTH>);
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

    /// `choose`, with `label` and a number before each line. The numbers count up from `first`.
    pub fn choose_numbered(
        &mut self,
        label: &[u8],
        first: u64,
        choices: &[bool],
        lines: [&[u8]; 2],
    ) -> Result<()> {
        const WIDTH: usize = 16;
        let mut number = first;
        let mut choices = choices.iter().map(|&choice| usize::from(choice));
        while let Some(choice) = choices.next() {
            let start = self.pending.len();
            self.pending.extend_from_slice(label);
            push_digits(&mut self.pending, number);
            let head_length = self.pending.len() - start;
            self.pending.extend_from_slice(lines[choice]);
            number += 1;
            if number < 100 || head_length.max(lines[0].len()).max(lines[1].len()) > WIDTH {
                continue;
            }
            // The rest of this hundred differ from that line's head in two digits only.
            let head = padded::<WIDTH>(&self.pending[start..start + head_length]);
            let padded = lines.map(padded::<WIDTH>);
            let mut length = self.pending.len();
            self.pending.resize(length + 100 * 2 * WIDTH, 0);
            let hundred = (number - 1) / 100 * 100;
            for (last, choice) in ((number - hundred) as u8..100).zip(&mut choices) {
                let room = &mut self.pending[length..][..2 * WIDTH];
                room[..WIDTH].copy_from_slice(&head);
                room[head_length - 2..head_length]
                    .copy_from_slice(&[b'0' + last / 10, b'0' + last % 10]);
                room[head_length..][..WIDTH].copy_from_slice(&padded[choice]);
                length += head_length + lines[choice].len();
                number += 1;
            }
            self.pending.truncate(length);
        }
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

fn padded<const WIDTH: usize>(text: &[u8]) -> [u8; WIDTH] {
    let mut padded = [0; WIDTH];
    padded[..text.len()].copy_from_slice(text);
    padded
}

fn push_digits(bytes: &mut Vec<u8>, mut value: u64) {
    let mut digits = [b'0'; 20];
    let mut start = digits.len();
    loop {
        let pair = (value % 100) as u8;
        start -= 2;
        digits[start] += pair / 10;
        digits[start + 1] += pair % 10;
        value /= 100;
        if value == 0 {
            return bytes.extend_from_slice(&digits[start + usize::from(pair < 10)..]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Random;

    #[test]
    fn numbered_lines_are_what_formatting_each_would_give() {
        let mut random = Random::new(1);
        for _ in 0..300 {
            let label = *random.pick(&["", "Case ", "A rather long label "]);
            let lines = [
                ": Bob\n",
                *random.pick(&["\n", ": Alice, who moves first\n"]),
            ];
            let first = random.pick(&[1, 95, 900, 99_999_999_900]) + random.between(0, 110);
            let choices: Vec<bool> = (0..random.between(0, 250))
                .map(|_| random.chance(0.5))
                .collect();
            let mut written = Vec::new();
            let mut output = Output::new(&mut written);
            output
                .choose_numbered(label.as_bytes(), first, &choices, lines.map(str::as_bytes))
                .unwrap();
            output.flush().unwrap();
            let line = |(number, &choice)| format!("{label}{number}{}", lines[usize::from(choice)]);
            assert_eq!(
                written,
                (first..)
                    .zip(&choices)
                    .map(line)
                    .collect::<String>()
                    .as_bytes()
            );
        }
    }
}
