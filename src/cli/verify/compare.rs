//! Compares two outputs line by line, forgiving what judges forgive.

use crate::base::text;

/// How many characters are shown on either side of a difference.
const CONTEXT: usize = 30;

/// Describes the first line that differs. Line endings, trailing spaces, blank lines at the end,
/// a BOM and a final Ctrl-Z make no difference.
pub fn first_difference(expected: &str, found: &str) -> Option<String> {
    let (mut expected, mut found) = (lines(expected), lines(found));
    for number in 1u64.. {
        let (expected, found) = (expected.next(), found.next());
        if expected != found {
            let [left, right] = [expected, found].map(|line| line.unwrap_or_default().chars());
            let agreeing = left.zip(right).take_while(|(a, b)| a == b).count();
            return Some(format!(
                "line {number}, column {}:\n  expected {}\n  found    {}",
                agreeing + 1,
                show(expected, agreeing),
                show(found, agreeing)
            ));
        }
        expected?;
    }
    None
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    let text = text.trim_start_matches('\u{feff}');
    let text = text.trim_end_matches([' ', '\t', '\r', '\n', '\u{1a}']);
    let lines = text
        .split_terminator('\n')
        .flat_map(|line| line.trim_end_matches('\r').split('\r'));
    lines.map(|line| line.trim_end_matches([' ', '\t']))
}

/// The part of a line around `column`. The first character to differ is spelt out unless it is
/// ASCII, since it may look just like the right one.
fn show(line: Option<&str>, column: usize) -> String {
    let Some(line) = line else {
        return "the end of the output".into();
    };
    let hidden = column.saturating_sub(CONTEXT);
    let shown: String = line.chars().skip(hidden).take(2 * CONTEXT).collect();
    let dots = |cut: bool| if cut { "..." } else { "" };
    let (before, after) = (
        dots(hidden > 0),
        dots(line.chars().nth(hidden + 2 * CONTEXT).is_some()),
    );
    let unusual = line.chars().nth(column).filter(|c| !c.is_ascii());
    let note = unusual.map_or(String::new(), |c| {
        format!(" (U+{:04X} at the column)", u32::from(c))
    });
    format!("{before}\"{}\"{after}{note}", text::visible(&shown))
}
