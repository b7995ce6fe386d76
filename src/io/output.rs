//! Buffered output whose failures are our own errors.

use std::cell::OnceCell;
use std::fmt;
use std::io::{IsTerminal, Write};

use crate::base::{Error, Result};

const FLUSH_AT: usize = 128 << 10;

/// Whoever creates one flushes it, also after an error, so that no answer is lost.
pub struct Output<'a> {
    sink: &'a mut dyn Write,
    pending: Vec<u8>,
}

/// The lines for a false choice and a true one. They are written eight at a time, from a table,
/// since a branch on each choice would mispredict.
pub struct TwoLines {
    lines: [String; 2],
    eights: [OnceCell<Vec<u8>>; 256],
}

impl TwoLines {
    pub fn new(words: [&str; 2]) -> Self {
        Self {
            lines: words.map(|word| format!("{word}\n")),
            eights: [const { OnceCell::new() }; 256],
        }
    }

    fn each(&self) -> [&[u8]; 2] {
        self.lines.each_ref().map(String::as_bytes)
    }

    #[inline]
    fn eight(&self, choices: u8) -> &[u8] {
        let line = |index: usize| self.each()[usize::from(choices >> index & 1)];
        self.eights[usize::from(choices)]
            .get_or_init(|| [0, 1, 2, 3, 4, 5, 6, 7].map(line).concat())
    }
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

    /// Writes one of the two lines for each choice.
    pub fn choose(&mut self, choices: &[bool], lines: &TwoLines) -> Result<()> {
        let (groups, rest) = choices.as_chunks::<8>();
        for group in groups {
            // The product gathers the lowest bit of each byte in its top byte.
            let bits = u64::from_le_bytes(group.map(u8::from)).wrapping_mul(0x0102_0408_1020_4080);
            self.write(lines.eight((bits >> 56) as u8))?;
        }
        let lines = lines.each();
        (rest.iter()).try_for_each(|&choice| self.write(lines[usize::from(choice)]))
    }

    /// `choose`, with `label` and a number before each line. The numbers count up from `first`.
    pub fn choose_numbered(
        &mut self,
        label: &[u8],
        first: u64,
        choices: &[bool],
        lines: &TwoLines,
    ) -> Result<()> {
        const WIDTH: usize = 16;
        let lines = lines.each();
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
    fn chosen_lines_are_what_formatting_each_would_give() {
        let mut random = Random::new(1);
        for _ in 0..300 {
            let label = *random.pick(&["", "Case ", "A rather long label "]);
            let lines = [": Bob", *random.pick(&["", ": Alice, who moves first"])];
            let first = random.pick(&[1, 95, 900, 99_999_999_900]) + random.between(0, 110);
            let choices: Vec<bool> = (0..random.between(0, 250))
                .map(|_| random.chance(0.5))
                .collect();
            let mut written = Vec::new();
            let mut output = Output::new(&mut written);
            let two = TwoLines::new(lines);
            (output.choose_numbered(label.as_bytes(), first, &choices, &two)).unwrap();
            output.choose(&choices, &two).unwrap();
            output.flush().unwrap();
            let plain = (choices.iter()).map(|&it| format!("{}\n", lines[usize::from(it)]));
            let numbered = (first..).zip(plain.clone());
            let numbered = numbered.map(|(number, line)| format!("{label}{number}{line}"));
            assert_eq!(written, String::from_iter(numbered.chain(plain)).as_bytes());
        }
    }
}
