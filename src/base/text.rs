//! Small helpers for words shown to people.

use std::fmt::Display;

/// `1234567` as `1,234,567`.
pub fn grouped(number: impl Into<u128>) -> String {
    let digits = number.into().to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// As in `1 case` and `1,000 cases`.
pub fn counted(count: u64, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", grouped(count))
}

pub fn joined<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(separator)
}

/// As in `a, b and c`.
pub fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    match &Vec::from_iter(names)[..] {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        alone => alone.concat(),
    }
}

/// A user's text for a message: in quotes, shortened, with invisible characters spelt out.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 48;
    let shown: String = text.chars().take(SHOWN).collect();
    let rest = if shown.len() < text.len() { "..." } else { "" };
    format!("\"{}{rest}\"", visible(&shown))
}

/// `text` with control and other invisible characters written as escapes.
pub fn visible(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        match c {
            '"' | '\'' | '\\' => shown.push(c),
            _ => shown.extend(c.escape_debug()),
        }
    }
    shown
}

/// The ASCII character that a full-width one stands for, or else the character itself.
pub fn half_width(character: char) -> char {
    match character {
        '\u{ff01}'..='\u{ff5e}' => char::from((character as u32 - 0xfee0) as u8),
        '、' => ',',
        '【' => '[',
        '】' => ']',
        other => other,
    }
}

/// The columns that `text` fills on a terminal, where East Asian characters take two.
pub fn width(text: &str) -> usize {
    let wide = |c| matches!(c, '\u{2e80}'..='\u{d7a3}' | '\u{ff01}'..='\u{ff60}' | '\u{1f300}'..='\u{3ffff}');
    text.chars().map(|c| 1 + usize::from(wide(c))).sum()
}

/// The name that `word` is most likely a slip for, if any is close.
pub fn nearest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_COMPARED: usize = 64;
    let letters = |text: &str| -> Vec<char> {
        let lowered = text.chars().flat_map(char::to_lowercase);
        lowered.take(LONGEST_COMPARED).collect()
    };
    let word = letters(word);
    let allowed = word.len().div_ceil(3);
    let closeness = |name: &'a str| {
        let name_letters = letters(name);
        let distance = edit_distance(&word, &name_letters);
        let abbreviates = word.len() >= 3 && name_letters.starts_with(&word);
        (distance <= allowed || abbreviates).then_some((distance, name))
    };
    let close = names.into_iter().filter_map(closeness);
    close
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}

/// `; did you mean "NAME"?`, or nothing where no name is close.
pub fn suggestion<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    nearest(word, names).map_or(String::new(), |name| format!("; did you mean \"{name}\"?"))
}

/// The same, with `advice` where no name is near.
pub fn suggestion_or<'a>(
    word: &str,
    names: impl IntoIterator<Item = &'a str>,
    advice: &str,
) -> String {
    let near = Some(suggestion(word, names)).filter(|it| !it.is_empty());
    near.unwrap_or_else(|| format!("; {advice}"))
}

/// Insertions, deletions, substitutions and swaps of neighbours each cost one.
fn edit_distance(a: &[char], b: &[char]) -> usize {
    let mut cost = vec![vec![0; b.len() + 1]; a.len() + 1];
    for i in 0..=a.len() {
        for j in 0..=b.len() {
            if i == 0 || j == 0 {
                cost[i][j] = i + j;
                continue;
            }
            let substituted = cost[i - 1][j - 1] + usize::from(a[i - 1] != b[j - 1]);
            cost[i][j] = substituted.min(cost[i - 1][j] + 1).min(cost[i][j - 1] + 1);
            if i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1] {
                cost[i][j] = cost[i][j].min(cost[i - 2][j - 2] + 1);
            }
        }
    }
    cost[a.len()][b.len()]
}

/// `first`, `first + step`, ..., `last`, with the middle left out if it is long.
pub fn progression(first: u64, step: u64, last: u64) -> String {
    const LISTED: u64 = 6;
    match (last - first) / step {
        steps @ ..LISTED => joined((0..=steps).map(|index| first + index * step), ", "),
        _ => format!("{first}, {}, ..., {last}", first + step),
    }
}
