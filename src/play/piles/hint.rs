//! A winning move on piles, and why it wins.

use super::typed::Notation;
use super::{Counting, Record, wording};
use crate::base::Result;
use crate::games::model::explain;
use crate::play::contest::{Contest, Tense};

pub fn hint(notation: &Notation) -> Result<Vec<String>> {
    let Record {
        rules, position, ..
    } = notation.record;
    let winning = rules.best(position)?;
    let mut lines = vec![match &winning {
        Some(turn) => {
            let advice = wording::describe(rules, turn, Tense::Do);
            format!("Hint: {advice} (type {}).", notation.write(turn))
        }
        None => {
            "Hint: no move wins against best play, so play small and wait for a mistake.".into()
        }
    }];
    match rules.counting {
        Some(counting) => {
            let left = winning.map_or(position.piles[0], |turn| turn[0].after[0]);
            lines.push(key_numbers(counting, left));
        }
        // Deriving several piles from their options would push the board off the screen.
        None => match rules
            .game
            .heap_game()
            .filter(|_| notation.record.piles().len() > 1)
        {
            Some(game) => {
                lines.push(game.principle());
                lines.extend(explain::xor_of_piles(&*game, notation.record.piles())?);
            }
            None => lines.extend(rules.game.explain(position)?),
        },
    }
    Ok(lines)
}

/// `left` is a pile that loses for its mover, so the number said before it is a key number.
fn key_numbers(Counting { target, most }: Counting, left: u64) -> String {
    let (reached, step) = (target - left, most.saturating_add(1));
    let last = target - left % step;
    let first = if reached == 0 && last > 0 {
        step
    } else {
        reached
    };
    match first == last {
        true if last == 0 => format!("You have to say {target}."),
        true => format!("Whoever stops at {last} wins."),
        false => format!(
            "The key numbers are {}: whoever stops at one can always stop at the next, and wins.",
            wording::progression(first, step, last)
        ),
    }
}
