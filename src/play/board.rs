//! A game on a colour terminal: its title, its picture, the players and the last moves.

use std::fmt::Display;

use super::console::{PROMPT_ROWS, height, visible_width};
use super::contest::Presented;
use super::players::{Kind, seated};
use super::record::{Record, Seat};
use crate::io::Size;

/// Kept for a hint or a complaint.
const REMARK_ROWS: usize = 2;
/// With less room than this for the picture, the title and the players give way.
const LEAST_PICTURE: usize = 4;
const MOVES_LOGGED: usize = 2;
pub const BOLD: &str = "1";
pub const DIM: &str = "2";

pub fn paint(style: &str, text: impl Display) -> String {
    format!("\x1b[{style}m{text}\x1b[0m")
}

/// Cyan and yellow differ for colour-blind eyes too.
pub fn ink(seat: Seat) -> &'static str {
    ["36", "33"][seat as usize]
}

pub fn highlight(seat: Seat) -> &'static str {
    ["30;46", "30;43"][seat as usize]
}

/// `mover` is missing once the game is over.
pub fn draw<C: Presented>(
    record: &Record<C>,
    kinds: [Kind; 2],
    mover: Option<Seat>,
    menu: &[String],
    screen: Size,
) -> Vec<String> {
    let player = |seat| {
        let style = if mover == Some(seat) {
            highlight(seat)
        } else {
            ink(seat)
        };
        paint(style, format!(" {} ", seated(seat, kinds)))
    };
    let title = record.rules.title();
    let sentences = match title.rsplit_once(". ") {
        Some((moves, ending)) if visible_width(title) > screen.columns => {
            vec![format!("{moves}."), ending.into()]
        }
        _ => vec![title.into()],
    };
    let mut above = Vec::from_iter(sentences.iter().map(|sentence| paint(BOLD, sentence)));
    above.push(String::new());
    let commands = if mover.is_some() && kinds.contains(&Kind::Human) {
        "   help, hint, undo, quit"
    } else {
        ""
    };
    let players = Seat::BOTH.map(player).join("  ");
    let mut below = vec![String::new(), format!(" {players}{}", paint(DIM, commands))];
    let logged = record.turns.len().saturating_sub(MOVES_LOGGED)..record.turns.len();
    let report = |index| {
        format!(
            "  {}",
            paint(ink(record.seats[index]), record.report(index))
        )
    };
    below.extend(logged.clone().map(report));
    below.push(String::new());
    let rows_left = |around: &[String]| {
        (screen.rows).saturating_sub(height(around, screen.columns) + REMARK_ROWS + PROMPT_ROWS)
    };
    if rows_left(&[&above[..], &below].concat()) < LEAST_PICTURE {
        (above, below) = (Vec::new(), Vec::from_iter(logged.last().map(report)));
    }
    let room = Size {
        columns: screen.columns.saturating_sub(4).max(1),
        rows: rows_left(&[&above[..], &below].concat()).max(1),
    };
    let mut picture = C::picture(record, room);
    let rows = room.rows.saturating_sub(height(&picture, room.columns));
    picture.extend(fitted(menu, rows.max(2)));
    above.extend(picture.iter().map(|row| format!("  {row}")));
    [above, below].concat()
}

/// The first lines of a menu.
fn fitted(menu: &[String], rows: usize) -> Vec<String> {
    if menu.len() <= rows {
        return menu.to_vec();
    }
    let rest = paint(DIM, "  ... (type moves to see them all)");
    menu[..rows - 1].iter().cloned().chain([rest]).collect()
}
