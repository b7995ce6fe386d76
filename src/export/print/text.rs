//! Users' text in comments and strings, where it must stay text and ASCII.

pub const WIDTH: usize = 100;

/// Fills lines that start with `prefix`.
pub fn wrapped(prefix: &str, words: impl IntoIterator<Item = String>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines
            .last_mut()
            .filter(|line| line.len() + word.len() < WIDTH)
        {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(format!("{prefix}{word}")),
        }
    }
    lines.iter().map(|line| format!("{line}\n")).collect()
}

/// `marker` is `//`, `///` or `#`.
pub fn comment(marker: &str, text: &str) -> String {
    let harmless = |word: &str| {
        let mut safe = String::new();
        for c in word.chars() {
            match c {
                // Two question marks may start a trigraph.
                '?' if safe.ends_with('?') => safe += " ?",
                // Python would take what follows for the file's encoding.
                ':' | '=' if safe.ends_with("coding") => safe += &format!(" {c}"),
                'è' => safe.push('e'),
                '!'..='~' => safe.push(c),
                _ => safe += &format!("<U+{:04X}>", u32::from(c)),
            }
        }
        // In C++ a backslash at the end of a line would swallow the next.
        if safe.ends_with('\\') {
            safe.push('.');
        }
        safe
    };
    wrapped(&format!("{marker} "), text.split_whitespace().map(harmless))
}

/// A string literal. `escape` spells what the languages spell differently.
pub fn quoted(text: &str, escape: impl Fn(char) -> String) -> String {
    let spelt = text.chars().map(|c| match c {
        '"' | '\\' | '\n' | '\t' => c.escape_default().to_string(),
        ' '..='~' if c != '?' => c.to_string(),
        _ => escape(c),
    });
    format!("\"{}\"", spelt.collect::<String>())
}
