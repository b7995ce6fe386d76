//! After a game: where a player first made their result worse.

use super::contest::{Presented, Tense};
use super::record::{Record, Seat};
use crate::base::{ErrorKind, Result};

/// `None` if the player made no move.
pub fn of<C: Presented>(record: &Record<C>, seat: Seat) -> Result<Option<String>> {
    if !record.seats.contains(&seat) {
        return Ok(None);
    }
    Ok(Some(match first_slip(record, seat) {
        Err(error) if error.kind() == ErrorKind::Limit => {
            format!("The moves of {seat} are too large to judge.")
        }
        verdict => verdict?,
    }))
}

fn first_slip<C: Presented>(record: &Record<C>, seat: Seat) -> Result<String> {
    let (rules, mut replay, mut most) = (record.rules, Record::new(record.rules), -1);
    let prospect =
        |replay: &Record<C>| Ok(seat.view(replay.total(rules.result(&replay.position)?)));
    for (index, (&mover, turn)) in record.seats.iter().zip(&record.turns).enumerate() {
        if mover != seat {
            replay.play(mover, turn.clone());
            continue;
        }
        let (position, standing) = (replay.position.clone(), C::standing(&replay));
        let before = prospect(&replay)?;
        replay.play(mover, turn.clone());
        most = most.max(before);
        if !rules.is_scored() && before < 0 {
            continue;
        }
        if let loss @ 1.. = before - prospect(&replay)?
            && let Some(better) = rules.best(&position)?
        {
            let [made, better] = [turn, &better].map(|turn| rules.describe(turn, Tense::Doing));
            let lost = match before {
                _ if rules.is_scored() => format!("{loss} of the score"),
                0 => "a draw".into(),
                _ => "a win".into(),
            };
            return Ok(format!(
                "{seat} let {lost} go at move {} ({standing}) by {made}; {better} would have kept it.",
                index + 1
            ));
        }
    }
    Ok(match most {
        _ if rules.is_scored() => format!("{seat} made a best move every time."),
        1 => format!("{seat} never let a win go."),
        _ => format!("{seat} never had a winning move."),
    })
}
