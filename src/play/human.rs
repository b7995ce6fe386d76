//! A person's turn: the prompt, and the hint.

use super::record::Record;
use super::rules::Counting;
use super::strategy::{Choice, Situation, Strategy};
use super::typed::Notation;
use super::wording::{self, Tense};
use crate::base::{ErrorKind, Result};
use crate::games::model::explain;

pub struct Human;

impl Strategy for Human {
    fn choose(&self, situation: &mut Situation) -> Result<Choice> {
        let Situation {
            record,
            moves,
            console,
            ..
        } = situation;
        let notation = Notation { record, moves };
        let prompt = format!("{}, {}?", record.mover(), notation.form());
        while let Some(line) = console.ask(&prompt)? {
            let remarks = match line.as_str() {
                "quit" | "q" | "exit" => break,
                "undo" | "u" => return Ok(Choice::Undo),
                "hint" | "h" => match hint(&notation) {
                    Err(error) if error.kind() == ErrorKind::Limit => {
                        vec![format!("There is no hint: {error}.")]
                    }
                    hint => hint?,
                },
                _ => match notation.read(&line) {
                    Ok(turn) => return Ok(Choice::Play(turn)),
                    Err(complaint) => vec![complaint],
                },
            };
            console.remark(remarks)?;
        }
        Ok(Choice::Quit)
    }
}

fn hint(notation: &Notation) -> Result<Vec<String>> {
    let Record {
        rules, position, ..
    } = notation.record;
    let winning = rules.winning_turn(position)?;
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
