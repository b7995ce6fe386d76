//! Lines in and out, plain or redrawn in place.
//!
//! Input is read a line at a time, the cursor stays visible and each colour ends where it starts.
//! No mode of the terminal is ever changed, so Ctrl-C leaves nothing to restore.

use std::io::{BufRead, IsTerminal, Read};

use crate::base::{Error, Result, text};
use crate::io::{Output, Size, terminal_size};

/// In bytes. A longer line is no move.
const LONGEST_LINE: u64 = 1 << 16;

/// Kept for a prompt, and for the line after its answer.
pub const PROMPT_ROWS: usize = 3;

const USUAL_SIZE: Size = Size {
    columns: 80,
    rows: 24,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Device {
    Pipe,
    PlainTerminal,
    AnsiTerminal,
}

pub struct Console<'a> {
    input: Box<dyn BufRead + 'a>,
    output: Output<'a>,
    device: Device,
    /// Whether the terminal shows what is typed, and the end of its line.
    echoes: bool,
    size: Size,
    /// What stands above any remarks.
    frame: Vec<String>,
    /// The rows from the top of the frame down to the cursor.
    rows_drawn: usize,
}

impl<'a> Console<'a> {
    pub fn piped(input: impl BufRead + 'a, output: Output<'a>) -> Self {
        Self {
            input: Box::new(input),
            output,
            device: Device::Pipe,
            echoes: false,
            size: USUAL_SIZE,
            frame: Vec::new(),
            rows_drawn: 0,
        }
    }

    pub fn standard(stdout: &'a mut std::io::Stdout) -> Self {
        // The old Windows console prints escapes as text. The terminals that obey them say so.
        let obeys = !cfg!(windows)
            || ["WT_SESSION", "TERM", "TERM_PROGRAM"]
                .iter()
                .any(|name| std::env::var_os(name).is_some());
        let device = match stdout.is_terminal() {
            true if obeys && Output::stdout_takes_colour() => Device::AnsiTerminal,
            true => Device::PlainTerminal,
            false => Device::Pipe,
        };
        let echoes = device != Device::Pipe && std::io::stdin().is_terminal();
        let mut console = Self {
            device,
            echoes,
            ..Self::piped(std::io::stdin().lock(), Output::new(stdout))
        };
        console.measure();
        console
    }

    /// Whether someone is watching as things happen.
    pub(super) fn is_live(&self) -> bool {
        self.device != Device::Pipe
    }

    /// Whether someone answers at the terminal, and not from a script.
    pub(super) fn is_typed_at(&self) -> bool {
        self.echoes
    }

    pub(super) fn redraws(&self) -> bool {
        self.device == Device::AnsiTerminal
    }

    pub(super) fn measure(&mut self) -> Size {
        if self.redraws() {
            self.size = terminal_size().unwrap_or(USUAL_SIZE);
        }
        self.size
    }

    /// Shows a frame, in place of the last one where the screen is redrawn.
    pub(super) fn present(&mut self, frame: Vec<String>) -> Result<()> {
        self.frame = frame;
        match self.redraws() {
            true => self.remark(Vec::new()),
            false => {
                let frame = std::mem::take(&mut self.frame);
                self.remark(frame)
            }
        }
    }

    /// Shows lines under the frame, in place of the last remarks where the screen is redrawn.
    pub(super) fn remark(&mut self, mut lines: Vec<String>) -> Result<()> {
        if self.redraws() {
            self.make_room(&mut lines);
            if self.rows_drawn > 0 {
                write!(self.output, "\x1b[{}A", self.rows_drawn)?;
            }
            self.output.write(b"\r\x1b[J")?;
            self.rows_drawn = 0;
        }
        for line in self.frame.clone().iter().chain(&lines) {
            self.rows_drawn += self.write_line(line)?;
        }
        self.output.flush()
    }

    /// Rows that scroll off the screen cannot be redrawn. So this drops remarks, of which the first
    /// and the last matter most, and then the frame's first lines.
    fn make_room(&mut self, remarks: &mut Vec<String>) {
        let Size { columns, rows } = self.size;
        while height(&self.frame, columns) + height(remarks, columns) + PROMPT_ROWS > rows {
            match (remarks.len(), self.frame.len()) {
                (2.., _) => remarks.remove(1),
                (_, 1..) => self.frame.remove(0),
                _ => break,
            };
        }
    }

    /// Writes a line that stays: later frames start below it.
    pub(super) fn say(&mut self, line: &str) -> Result<()> {
        self.write_line(line)?;
        (self.frame, self.rows_drawn) = (Vec::new(), 0);
        self.output.flush()
    }

    /// The rows that the line took.
    fn write_line(&mut self, line: &str) -> Result<usize> {
        let rows = match self.redraws() {
            true => wrapped(line, self.size.columns),
            false => vec![line.into()],
        };
        rows.iter()
            .try_for_each(|row| writeln!(self.output, "{row}"))?;
        Ok(rows
            .iter()
            .map(|row| self.rows_of(visible_width(row)))
            .sum())
    }

    fn rows_of(&self, width: usize) -> usize {
        width.div_ceil(self.size.columns).max(1)
    }

    /// The answer, trimmed and in lower case, or `None` at the end of input.
    pub(super) fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        write!(
            self.output,
            "{prompt}{}",
            if self.echoes { ' ' } else { '\n' }
        )?;
        self.output.flush()?;
        let mut bytes = Vec::new();
        let read = self
            .input
            .by_ref()
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut bytes)
            .map_err(Error::reading)?;
        let is_whole = bytes.ends_with(b"\n");
        if read as u64 == LONGEST_LINE && !is_whole {
            self.input.skip_until(b'\n').map_err(Error::reading)?;
            bytes.clear();
        }
        let line = String::from_utf8_lossy(&bytes);
        let echoed = if self.echoes {
            1 + text::width(line.trim_end_matches('\n'))
        } else {
            0
        };
        self.rows_drawn += self.rows_of(text::width(prompt) + echoed);
        if self.echoes && !is_whole {
            self.output.write(b"\n")?;
            self.output.flush()?;
        }
        let line: String = line.chars().filter_map(plain).collect();
        Ok((read > 0).then(|| line.trim().to_lowercase()))
    }
}

/// Drops a byte order mark, and narrows the full-width forms of ASCII.
fn plain(c: char) -> Option<char> {
    match c {
        '\u{feff}' => None,
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(c as u32 - 0xfee0),
        _ => Some(c),
    }
}

/// The columns that a line fills, leaving out its colours.
pub fn visible_width(line: &str) -> usize {
    let mut pieces = line.split('\x1b');
    let first = pieces.next().map_or(0, text::width);
    first
        + pieces
            .filter_map(|piece| piece.split_once('m'))
            .map(|(_, shown)| text::width(shown))
            .sum::<usize>()
}

/// The rows that lines take.
pub fn height(lines: &[String], columns: usize) -> usize {
    let rows = lines.iter().flat_map(|line| wrapped(line, columns));
    rows.map(|row| visible_width(&row).div_ceil(columns).max(1))
        .sum()
}

/// Breaks a long line at spaces.
fn wrapped(line: &str, columns: usize) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for word in line.split(' ') {
        match rows.last_mut() {
            Some(row) if visible_width(row) + 1 + visible_width(word) <= columns => {
                *row += &format!(" {word}")
            }
            _ => rows.push(word.into()),
        }
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_redraw_goes_up_by_the_rows_that_were_drawn_wrapped_and_typed() {
        let mut screen = Vec::new();
        let mut console = Console {
            device: Device::AnsiTerminal,
            echoes: true,
            size: Size {
                columns: 10,
                rows: 24,
            },
            ..Console::piped(&b"a long answer\n"[..], Output::new(&mut screen))
        };
        console
            .present(vec![
                "\x1b[1mten across\x1b[0m".into(),
                "on two short rows".into(),
            ])
            .unwrap();
        assert_eq!(console.ask("Go?").unwrap().unwrap(), "a long answer");
        console.present(vec!["next".into()]).unwrap();
        drop(console);
        let expected =
            "\r\x1b[J\x1b[1mten across\x1b[0m\non two\nshort rows\nGo? \x1b[5A\r\x1b[Jnext\n";
        assert_eq!(String::from_utf8(screen).unwrap(), expected);
    }

    #[test]
    fn remarks_that_would_scroll_the_board_away_lose_their_middle() {
        let mut screen = Vec::new();
        let mut console = Console::piped(std::io::empty(), Output::new(&mut screen));
        (console.device, console.size.rows) = (Device::AnsiTerminal, 6);
        console.frame = vec!["board".into()];
        let remarks = ["advice", "a", "b", "why"].map(String::from);
        console.remark(remarks.into()).unwrap();
        drop(console);
        assert_eq!(screen, b"\r\x1b[Jboard\nadvice\nwhy\n");
    }
}
