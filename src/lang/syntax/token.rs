//! The one tokenizer, for rules and problem files. It reads a token at a time and never fails:
//! what it cannot read becomes a token that no parser accepts.

use crate::base::text::half_width;

pub const STRAY: &str = "this character has no meaning here";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind<'a> {
    /// Written as `12`, `1_000` or `1e9`, or as a character such as `'I'`, for its code.
    Number(i64),
    /// Keywords too.
    Name(&'a str),
    /// What stands between double quotes, with its backslashes still in it.
    Text(&'a str),
    Symbol(&'static str),
    LineEnd,
    End,
    /// What is wrong with the text here.
    Unreadable(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    pub kind: TokenKind<'a>,
    pub start: usize,
    pub end: usize,
}

/// Longer ones first, so that the first match is the longest.
const SYMBOLS: &[&str] = &[
    "..", "**", "//", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "+", "-", "*", "/", "%", "&",
    "|", "^", "~", "<", ">", "=", "!", "?", "(", ")", "[", "]", "{", "}", ",", ";", ":", ".",
];

/// The first token at or after byte `from`.
pub fn token_at(text: &str, from: usize) -> Token<'_> {
    let is_blank =
        |c: char| c != '\n' && (c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
    let mut rest = text[from..].trim_start_matches(is_blank);
    if rest.starts_with(['#', '＃']) {
        rest = rest.trim_start_matches(|c| c != '\n');
    }
    let start = text.len() - rest.len();
    let (kind, length) = match rest.chars().next() {
        None => (TokenKind::End, 0),
        Some('\n') => (TokenKind::LineEnd, 1),
        Some('"') => string(rest),
        // As limits are pasted from a statement.
        Some(sign @ '≤') => (TokenKind::Symbol("<="), sign.len_utf8()),
        Some(sign @ '≥') => (TokenKind::Symbol(">="), sign.len_utf8()),
        Some('\'') => character(rest),
        Some('0'..='9') => number(rest),
        Some('a'..='z' | 'A'..='Z' | '_') => {
            let name = prefix(rest, |c| c.is_ascii_alphanumeric() || c == '_');
            (TokenKind::Name(name), name.len())
        }
        Some(quote @ ('“' | '”' | '‘' | '’')) => (
            TokenKind::Unreadable("this is a curly quote; type a straight one"),
            quote.len_utf8(),
        ),
        Some(other) => symbol(rest).unwrap_or((TokenKind::Unreadable(STRAY), other.len_utf8())),
    };
    let end = start + length;
    Token { kind, start, end }
}

/// It may be typed in full width, or have a typeset minus.
fn symbol(rest: &str) -> Option<(TokenKind<'static>, usize)> {
    let plain = || {
        rest.chars().map(|it| match it {
            '−' | '–' => '-',
            '。' => '.',
            other => half_width(other),
        })
    };
    let symbol = SYMBOLS
        .iter()
        .find(|it| plain().take(it.len()).eq(it.chars()))?;
    let length = rest.chars().take(symbol.len()).map(char::len_utf8).sum();
    Some((TokenKind::Symbol(symbol), length))
}

pub fn prefix(text: &str, belongs: impl Fn(char) -> bool) -> &str {
    &text[..text.len() - text.trim_start_matches(belongs).len()]
}

fn string(rest: &str) -> (TokenKind<'_>, usize) {
    let line = prefix(rest, |c| c != '\n');
    let mut characters = line.char_indices().skip(1);
    while let Some((index, c)) = characters.next() {
        match c {
            '"' => return (TokenKind::Text(&line[1..index]), index + 1),
            '\\' => drop(characters.next()),
            _ => {}
        }
    }
    let fault = TokenKind::Unreadable("this string has no closing quote");
    (fault, line.len())
}

pub const ESCAPES: [(&str, &str); 4] =
    [("\\n", "\n"), ("\\t", "\t"), ("\\\"", "\""), ("\\\\", "\\")];
pub const BAD_ESCAPE: &str = r#"the escapes are \n, \t, \" and \\"#;

/// What the text of a string stands for, unless it has a bad escape.
pub fn unescaped(mut text: &str) -> Option<String> {
    let mut word = String::new();
    while let Some(at) = text.find('\\') {
        let (escape, meant) = ESCAPES.iter().find(|it| text[at..].starts_with(it.0))?;
        word.extend([&text[..at], meant]);
        text = &text[at + escape.len()..];
    }
    Some(word + text)
}

fn character(rest: &str) -> (TokenKind<'_>, usize) {
    match rest.as_bytes() {
        [_, code @ b' '..=b'~', b'\'', ..] => (TokenKind::Number((*code).into()), 3),
        _ => (
            TokenKind::Unreadable(
                "single quotes hold one ASCII character, as in 'I'; text needs double quotes",
            ),
            1,
        ),
    }
}

fn number(rest: &str) -> (TokenKind<'_>, usize) {
    let digits = prefix(rest, |c| c.is_ascii_digit() || c == '_');
    let after_e = rest[digits.len()..].strip_prefix('e').unwrap_or_default();
    let exponent = prefix(after_e, |c| c.is_ascii_digit());
    let mut value = digits.replace('_', "").parse::<i64>().ok();
    let mut length = digits.len();
    if !exponent.is_empty() {
        let scale = exponent.parse().ok().and_then(|e| 10i64.checked_pow(e));
        value = value.zip(scale).and_then(|(a, b)| a.checked_mul(b));
        length += 1 + exponent.len();
    }
    let too_large = TokenKind::Unreadable("this number is past 2^63-1, the largest there is");
    (value.map_or(too_large, TokenKind::Number), length)
}
