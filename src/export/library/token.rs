//! The tokens of portable Rust.

/// The longer of two that start alike comes first.
const OPERATORS: &str = "<<= >>= ..= :: -> .. << >> <= >= == != && || += -= *= /= %= ^= |= &=";

pub struct Tokens {
    rest: &'static str,
}

impl Tokens {
    pub fn new(text: &'static str) -> Self {
        Self {
            rest: text.trim_start(),
        }
    }

    /// A word, a number, an operator, or a comment's line. At the end it is empty.
    pub fn peek(&self) -> &'static str {
        let rest = self.rest;
        let word = rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let length = match word.unwrap_or(rest.len()) {
            _ if rest.starts_with("//") => rest.find('\n').unwrap_or(rest.len()),
            0 => OPERATORS
                .split(' ')
                .find(|it| rest.starts_with(it))
                .map_or(1, str::len),
            length => length,
        };
        rest.get(..length).unwrap_or_default()
    }

    pub fn take(&mut self) -> &'static str {
        let token = self.peek();
        self.expect(token);
        token
    }

    /// Takes `token` if it comes next.
    pub fn eat(&mut self, token: &str) -> bool {
        self.peek() == token && {
            self.expect(token);
            true
        }
    }

    /// Takes `text`, which may be several tokens, or half of a `>>`.
    pub fn expect(&mut self, text: &str) {
        match self.rest.strip_prefix(text).filter(|_| !text.is_empty()) {
            Some(rest) => self.rest = rest.trim_start(),
            None => self.fail(&format!("expected {text:?}")),
        }
    }

    /// The text is part of the binary, and a test reads all of it, so no user can come here.
    pub fn fail(&self, why: &str) -> ! {
        let line = self.rest.lines().next().unwrap_or_default();
        panic!("not portable Rust: {why}, at {line:?}")
    }
}
