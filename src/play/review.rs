//! After a game: where a player first let a win go.

use super::record::{Record, Seat};
use super::wording::{self, Tense};
use crate::base::{ErrorKind, Result};

/// `None` if the player made no move.
pub fn of(record: &Record, seat: Seat) -> Result<Option<String>> {
    if record.turns.len() <= seat as usize {
        return Ok(None);
    }
    Ok(Some(match first_slip(record, seat) {
        Err(error) if error.kind() == ErrorKind::Limit => {
            format!("The moves of {seat} are too large to judge.")
        }
        verdict => verdict?,
    }))
}

fn first_slip(record: &Record, seat: Seat) -> Result<String> {
    let (rules, mut replay, mut had_a_win) = (record.rules, Record::new(record.rules), false);
    for (number, turn) in (1..).zip(&record.turns) {
        if replay.mover() == seat && rules.mover_wins(&replay.position)? {
            had_a_win = true;
            if rules.mover_wins(&rules.after(&replay.position, turn))?
                && let Some(better) = rules.winning_turn(&replay.position)?
            {
                let [made, better] =
                    [turn, &better].map(|turn| wording::describe(rules, turn, Tense::Doing));
                let standing = wording::standing(&replay);
                return Ok(format!(
                    "{seat} let a win go at move {number} ({standing}) by {made}; {better} would have kept it."
                ));
            }
        }
        replay.play(turn.clone());
    }
    Ok(match had_a_win {
        true => format!("{seat} never let a win go."),
        false => format!("{seat} never had a winning move."),
    })
}
