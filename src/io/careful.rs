//! The tolerant tokenizer: headings, comments, punctuation and Unicode, a character at a time.

use super::window::Window;
use crate::base::{Error, Result, text};

/// In bytes. No number or name is nearly this long.
const LONGEST_TOKEN: usize = 1 << 20;
/// In bytes, for the word fields of problem files.
const LONGEST_TEXT: usize = 64 << 20;
const HEADINGS: [&str; 5] = ["input", "sample", "example", "输入", "样例"];
/// What a spreadsheet writes for a cell that it could not compute, which is no comment.
const ERROR_CELLS: [&str; 12] = [
    "#N/A",
    "#DIV/0!",
    "#VALUE!",
    "#REF!",
    "#NAME?",
    "#NUM!",
    "#NULL!",
    "#SPILL!",
    "#CALC!",
    "#FIELD!",
    "#ERROR!",
    "#GETTING_DATA",
];
const CTRL_Z: char = '\u{1a}';

/// What ends a token.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    /// Spaces, commas, semicolons, brackets and comments.
    Cases,
    /// Spaces alone: all else is literal.
    Text,
}

#[derive(Clone, Copy)]
struct Character {
    written: char,
    bytes: usize,
}

impl Character {
    fn folded(self) -> char {
        text::half_width(self.written)
    }

    fn is_zero_width(self) -> bool {
        matches!(
            self.written,
            '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'
        )
    }

    fn separates(self, syntax: Syntax) -> bool {
        self.written.is_whitespace()
            || self.is_zero_width()
            || self.written == CTRL_Z
            || syntax == Syntax::Cases && matches!(self.folded(), ',' | ';' | '[' | ']' | '#')
    }
}

#[derive(Default)]
pub struct Careful {
    /// The token read last.
    pub token: String,
    /// Whether the place for a heading has been passed.
    pub begun: bool,
    /// Whether the next token follows a comma directly, and so starts no run.
    pub after_comma: bool,
    open_brackets: u64,
}

impl Careful {
    /// Moves to the next token, and says whether there is one.
    pub fn find_token(&mut self, window: &mut Window, syntax: Syntax) -> Result<bool> {
        if !self.begun {
            self.begun = true;
            skip_heading(window)?;
        }
        while let Some(next) = character(window, 0)? {
            if !next.separates(syntax) {
                return Ok(true);
            }
            self.after_comma = next.folded() == ',';
            match next.folded() {
                '#' => skip_comment(window)?,
                CTRL_Z => skip_final_ctrl_z(window)?,
                other => {
                    self.open_brackets += u64::from(other == '[');
                    self.open_brackets = self.open_brackets.saturating_sub((other == ']').into());
                    window.skip(next.bytes);
                }
            }
        }
        Ok(false)
    }

    /// Of the token that `find_token` found.
    pub fn first_character(window: &mut Window) -> Result<Option<char>> {
        Ok(character(window, 0)?.map(Character::folded))
    }

    /// Reads the token that `find_token` found, and returns the offset where it starts.
    pub fn read_token(&mut self, window: &mut Window, syntax: Syntax, what: &str) -> Result<usize> {
        let longest = match syntax {
            Syntax::Cases => LONGEST_TOKEN,
            Syntax::Text => LONGEST_TEXT,
        };
        self.token.clear();
        let mut length = 0;
        while let Some(next) = character(window, length)?.filter(|next| !next.separates(syntax)) {
            self.token.push(match syntax {
                Syntax::Cases => next.folded(),
                Syntax::Text => next.written,
            });
            length += next.bytes;
            if length > longest {
                let why = format!("which goes on past the limit of {} MiB", longest >> 20);
                return Err(refusal(window, 0, what, &self.token, &why));
            }
        }
        if syntax == Syntax::Cases {
            self.refuse_hidden_gap(window, length, what)?;
            self.refuse_thousands(window, length, what)?;
        }
        self.after_comma = false;
        let start = window.unread().start;
        window.skip(length);
        Ok(start)
    }

    /// Two numbers with only a zero-width space between them look like one.
    fn refuse_hidden_gap(&self, window: &mut Window, length: usize, what: &str) -> Result<()> {
        let mut ahead = length;
        while ahead < LONGEST_TOKEN
            && let Some(next) = character(window, ahead)?
        {
            if next.is_zero_width() {
                ahead += next.bytes;
                continue;
            }
            if next.folded().is_ascii_digit() && self.token.ends_with(|c: char| c.is_ascii_digit())
            {
                let shown = lookahead(window, ahead + next.bytes);
                let why = "which has a zero-width space between two digits: one number or two?";
                return Err(refusal(window, length, what, &shown, why));
            }
            break;
        }
        Ok(())
    }

    /// A whole run like `1,000` may be one number or two, unless brackets make it a list.
    fn refuse_thousands(&self, window: &mut Window, length: usize, what: &str) -> Result<()> {
        let head = self
            .token
            .strip_prefix(['+', '-', '−'])
            .unwrap_or(&self.token)
            .as_bytes();
        let may_lead = matches!(head, [b'1'..=b'9', rest @ ..]
            if rest.len() <= 2 && rest.iter().all(u8::is_ascii_digit));
        if !may_lead || self.after_comma || self.open_brackets > 0 {
            return Ok(());
        }
        let mut end = length;
        while let Some(comma) = character(window, end)?.filter(|next| next.folded() == ',') {
            let (mut ahead, mut digits) = (end + comma.bytes, 0);
            while let Some(next) =
                character(window, ahead)?.filter(|it| !it.separates(Syntax::Cases))
            {
                if !next.folded().is_ascii_digit() || digits == 3 {
                    return Ok(());
                }
                ahead += next.bytes;
                digits += 1;
            }
            match digits {
                0 => break,
                // A run as long as the limit is surely a list.
                3 if ahead < LONGEST_TOKEN => end = ahead,
                _ => return Ok(()),
            }
        }
        if end == length {
            return Ok(());
        }
        let why = "which is ambiguous: is the comma a thousands separator? Drop it for one number, \
                   or put a space after it for several";
        Err(refusal(window, 0, what, &lookahead(window, end), why))
    }
}

/// The character that starts `ahead` bytes on. A byte that is no UTF-8 reads as U+FFFD.
#[inline]
fn character(window: &mut Window, ahead: usize) -> Result<Option<Character>> {
    match window.byte(ahead)? {
        Some(byte) if byte.is_ascii() => Ok(Some(Character {
            written: byte.into(),
            bytes: 1,
        })),
        Some(lead) => wide_character(window, ahead, lead).map(Some),
        None => Ok(None),
    }
}

fn wide_character(window: &mut Window, ahead: usize, lead: u8) -> Result<Character> {
    let mut encoded = [lead; 4];
    let mut bytes = 1;
    while bytes < (lead.leading_ones() as usize).min(encoded.len())
        && let Some(byte) = window
            .byte(ahead + bytes)?
            .filter(|byte| byte & 0xc0 == 0x80)
    {
        encoded[bytes] = byte;
        bytes += 1;
    }
    let decoded = str::from_utf8(&encoded[..bytes])
        .ok()
        .and_then(|it| it.chars().next());
    let written = decoded.unwrap_or(char::REPLACEMENT_CHARACTER);
    Ok(Character { written, bytes })
}

fn skip_while(window: &mut Window, wanted: impl Fn(Character) -> bool) -> Result<()> {
    while let Some(next) = character(window, 0)?.filter(|&next| wanted(next)) {
        window.skip(next.bytes);
    }
    Ok(())
}

fn skip_line(window: &mut Window) -> Result<()> {
    skip_while(window, |next| !matches!(next.written, '\n' | '\r'))
}

fn skip_comment(window: &mut Window) -> Result<()> {
    for cell in ERROR_CELLS {
        if starts_with(window, cell, |byte| byte)?
            && character(window, cell.len())?.is_none_or(|next| next.separates(Syntax::Cases))
        {
            let why = "which is a spreadsheet's error cell; for a comment, put a space after the #";
            return Err(refusal(window, 0, "a value", cell, why));
        }
    }
    skip_line(window)
}

/// Waits for no byte beyond the first that differs.
fn starts_with(window: &mut Window, text: &str, fold: impl Fn(u8) -> u8) -> Result<bool> {
    for (ahead, expected) in text.bytes().enumerate() {
        if window.byte(ahead)?.map(&fold) != Some(expected) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn skip_heading(window: &mut Window) -> Result<()> {
    skip_while(window, |next| {
        next.separates(Syntax::Text) && next.written != CTRL_Z
    })?;
    for heading in HEADINGS {
        if starts_with(window, heading, |byte| byte.to_ascii_lowercase())? {
            return skip_line(window);
        }
    }
    Ok(())
}

fn skip_final_ctrl_z(window: &mut Window) -> Result<()> {
    let place = window.mark(window.unread().start);
    skip_while(window, |next| next.separates(Syntax::Text))?;
    match window.byte(0)? {
        Some(_) => {
            Err(Error::new("expected the input to end at this Ctrl-Z, found more").at(place))
        }
        None => Ok(()),
    }
}

fn lookahead(window: &Window, length: usize) -> String {
    String::from_utf8_lossy(&window.buffer()[window.unread()][..length]).into_owned()
}

fn refusal(window: &Window, ahead: usize, what: &str, found: &str, why: &str) -> Error {
    Error::new(format!(
        "expected {what}, found {}, {why}",
        text::quoted(found)
    ))
    .at(window.place(window.unread().start + ahead))
}
