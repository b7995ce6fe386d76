//! A winning move on piles, and why it wins.

use super::typed::Notation;
use super::{Record, wording};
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
            lines.push(counting.key_numbers(left));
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
