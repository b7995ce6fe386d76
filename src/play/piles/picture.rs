//! The picture of piles on a colour terminal: a track of numbers, or rows of stones.

use super::{Counting, Record};
use crate::base::text::joined;
use crate::games::model::{Change, Parts};
use crate::io::Size;
use crate::play::board::{BOLD, DIM, highlight, ink, paint};
use crate::play::console::visible_width;

const FATAL: &str = "1;31";
const GOAL: &str = "1;32";

pub fn draw(record: &Record, room: Size) -> Vec<String> {
    match record.rules.counting {
        Some(counting) => track(record, counting, room),
        None => rows(record, room).unwrap_or_else(|| grid(record, room)),
    }
}

/// The numbers near the count in their speakers' colours, then the target and a progress bar.
fn track(record: &Record, counting: Counting, room: Size) -> Vec<String> {
    const MOST_ROWS: usize = 5;
    const LONGEST_ROW: usize = 10;
    const BAR: usize = 40;
    let target = counting.target;
    let said = target - record.position.piles[0];
    let digits = target.to_string().len();
    let per_row = ((room.columns + 1) / (digits + 3)).clamp(1, LONGEST_ROW) as u64;
    let shown_rows = room.rows.saturating_sub(3).clamp(1, MOST_ROWS) as u64;
    let all_rows = target.div_ceil(per_row);
    let top = (said / per_row)
        .saturating_sub(shown_rows / 2)
        .min(all_rows.saturating_sub(shown_rows));
    let target_style = if record.rules.game.is_misere() {
        FATAL
    } else {
        GOAL
    };
    let cell = |number: u64| {
        let [left, right] = if number == target {
            ['[', ']']
        } else {
            [' '; 2]
        };
        let text = format!("{left}{number:>digits$}{right}");
        let turn = record
            .turns
            .partition_point(|turn| target - turn[0].after[0] < number);
        match number {
            _ if number <= said => paint(highlight(record.seats[turn]), text),
            _ if number == target => paint(target_style, text),
            _ => text,
        }
    };
    let row = |row: u64| {
        joined(
            (row * per_row + 1..=(row + 1).saturating_mul(per_row).min(target)).map(cell),
            " ",
        )
    };
    let mut lines = Vec::from_iter((top..all_rows).take(shown_rows as usize).map(row));
    if all_rows - top > shown_rows {
        lines.push(format!(" ... {}", cell(target)));
    }
    let label = format!(" {said} of {target}");
    let width = room
        .columns
        .saturating_sub(label.len())
        .min(BAR.max(per_row as usize * (digits + 3) - 1));
    let filled = (u128::from(said) * width as u128 / u128::from(target.max(1))) as usize;
    let bar = "█".repeat(filled) + &paint(DIM, "░".repeat(width - filled));
    lines.extend([String::new(), bar + &label]);
    lines
}

/// The change of the last move that left the pile at `index` as it is.
fn last_change<'a>(record: &'a Record, index: usize) -> Option<&'a Change> {
    let covers = |change: &&Change| {
        (change.pile..change.pile + change.after.len() / change.before.len()).contains(&index)
    };
    record.turns.last()?.iter().find(covers)
}

fn last_ink(record: &Record) -> &'static str {
    record.seats.last().map_or(BOLD, |&seat| ink(seat))
}

/// A row for each pile, with its stones where they fit. `None` if the rows do not.
fn rows(record: &Record, room: Size) -> Option<Vec<String>> {
    if record.piles().len() > room.rows {
        return None;
    }
    let sizes = Vec::from_iter(
        record
            .piles()
            .map(|pile| Parts::new(pile, pile.len()).to_string()),
    );
    let [label_width, size_width] = [
        sizes.len().to_string().len(),
        sizes.iter().map(String::len).max()?,
    ];
    // Judged by the start too, so that the stones keep their spacing as the piles shrink.
    let largest = *record
        .position
        .piles
        .iter()
        .chain(&record.rules.start.piles)
        .max()?;
    let free = room
        .columns
        .saturating_sub(label_width + size_width + "pile     ".len()) as u64;
    let gap = if largest <= free / 2 { " " } else { "" };
    let row = |(index, pile): (usize, &[u64])| {
        let change = last_change(record, index);
        let taken = change.and_then(Change::take).unwrap_or(0);
        let stones = |stone: &str, count: u64| format!("{stone}{gap}").repeat(count as usize);
        let picture = match (pile, change) {
            (&[size], _) if size + taken <= free => {
                let arrived = match change {
                    Some(change) if change.after.len() > 1 => size,
                    Some(change) => size.saturating_sub(change.before[0]),
                    None => 0,
                };
                stones("●", size - arrived)
                    + &paint(last_ink(record), stones("●", arrived) + &stones("○", taken))
            }
            (_, Some(change)) => paint(
                last_ink(record),
                format!("was {}", Parts::new(&change.before, pile.len())),
            ),
            (_, None) => String::new(),
        };
        let label = paint(DIM, format!("pile {:>label_width$}", index + 1));
        format!(
            "{label}  {}  {picture}",
            paint(BOLD, format!("{:>size_width$}", sizes[index]))
        )
    };
    Some(record.piles().enumerate().map(row).collect())
}

/// The piles as numbers, as many as fit.
fn grid(record: &Record, room: Size) -> Vec<String> {
    let cell = |(index, pile): (usize, &[u64])| {
        let style = last_change(record, index).map_or(BOLD, |_| last_ink(record));
        paint(DIM, format!("{}:", index + 1)) + &paint(style, Parts::new(pile, pile.len()))
    };
    let cells = Vec::from_iter(
        record
            .piles()
            .enumerate()
            .take(room.rows * room.columns)
            .map(cell),
    );
    let width = cells
        .iter()
        .map(|cell| visible_width(cell))
        .max()
        .unwrap_or(0)
        + 2;
    let per_row = (room.columns / width).max(1);
    let padded = |cell: &String| cell.clone() + &" ".repeat(width - visible_width(cell));
    let mut lines = Vec::from_iter(
        cells
            .chunks(per_row)
            .map(|row| joined(row.iter().map(padded), "")),
    );
    if lines.len() > room.rows {
        lines.truncate(room.rows - 1);
        lines.push(format!(
            "and {} more piles",
            record.piles().len() - lines.len() * per_row
        ));
    }
    lines
}
