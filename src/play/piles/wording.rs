//! Moves and positions in words.

use super::{Piles, Record};
use crate::base::text::joined;
use crate::games::model::{Change, Parts};
use crate::play::contest::Tense;

/// A line names no more piles than this.
const PILES_NAMED: usize = 40;

pub fn describe(rules: &Piles, turn: &[Change], tense: Tense) -> String {
    let verb = |forms: [&'static str; 3]| forms[tense as usize];
    let take = verb(["take", "takes", "taking"]);
    if let Some(counting) = rules.counting {
        let said = counting.said(turn[0].before[0], turn[0].after[0]);
        return format!("{} {said}", verb(["say", "says", "saying"]));
    }
    let takes: Option<Vec<u64>> = turn.iter().map(Change::take).collect();
    let from = |(change, amount): (&Change, u64)| format!("{amount} from pile {}", change.pile + 1);
    match (turn, takes) {
        ([only], Some(takes)) if rules.start.piles.len() == 1 && only.pile == 0 => {
            format!("{take} {}, leaving {}", takes[0], only.after[0])
        }
        (_, Some(takes)) => format!(
            "{take} {}",
            joined(turn.iter().zip(takes).map(from), " and ")
        ),
        ([below, above], None) => {
            let stones = super::moves::take(turn);
            let verb = verb(["move", "moves", "moving"]);
            format!(
                "{verb} {stones} from pile {} to pile {}",
                above.pile + 1,
                below.pile + 1
            )
        }
        _ => {
            let Change {
                pile,
                before,
                after,
            } = &turn[0];
            let [before, after] = [before, after].map(|parts| Parts::new(parts, before.len()));
            format!(
                "{} pile {} from {before} into {after}",
                verb(["turn", "turns", "turning"]),
                pile + 1
            )
        }
    }
}

/// As in `Count: 4 of 10` or `Piles: 3 4 5`.
pub fn standing(record: &Record) -> String {
    if let Some(counting) = record.rules.counting {
        return format!(
            "Count: {} of {}",
            counting.target - record.position.piles[0],
            counting.target
        );
    }
    let named = record
        .piles()
        .take(PILES_NAMED)
        .map(|pile| Parts::new(pile, pile.len()));
    let named = joined(named, " ");
    match record.piles().len() {
        0 => "Piles: none".into(),
        1 => format!("Pile: {named}"),
        2..=PILES_NAMED => format!("Piles: {named}"),
        all => format!("Piles: {named} and {} more", all - PILES_NAMED),
    }
}
