//! Moves as people type them: `3`, `2 3`, `both 3`, `1 2, 3 1`, `2 4+5`, `2 -> 9`, or as `solve`
//! prints them.

use super::moves::Moves;
use super::{Record, Turn};
use crate::base::text::{joined, progression};
use crate::games::model::{Change, MoveSeries, Parts, explain};
use crate::io::parse_number;
use crate::play::contest::Complaint;

pub struct Notation<'a> {
    pub record: &'a Record<'a>,
    pub moves: &'a Moves,
}

impl Notation<'_> {
    fn has_one_pile(&self) -> bool {
        self.record.piles().len() == 1
    }

    /// What to type to make a move.
    pub fn write(&self, turn: &[Change]) -> String {
        let shrunk = turn
            .iter()
            .filter(|change| turn.len() == 1 || change.take().is_some());
        let one = |change: &Change| {
            let pile = if self.has_one_pile() {
                String::new()
            } else {
                format!("{} ", change.pile + 1)
            };
            let after = Parts::new(&change.after, change.before.len())
                .to_string()
                .replace(' ', "");
            match change.take() {
                Some(amount) => format!("{pile}{amount}"),
                None if after.contains(['+', '(']) => format!("{pile}{after}"),
                None => format!("{pile}-> {after}"),
            }
        };
        match turn {
            [a, b] if self.has_a_pair() && a.take() == b.take() => {
                format!("both {}", a.before[0] - a.after[0])
            }
            _ => joined(shrunk.map(one), ", "),
        }
    }

    fn has_a_pair(&self) -> bool {
        self.record.rules.game.fixed_piles() == Some(2)
    }

    /// What the prompt asks for, with an example of any move that is not one plain take.
    pub fn form(&self) -> String {
        let example = |series: &MoveSeries| self.moves.nth(series, 0);
        let is_plain = |series: &&MoveSeries| {
            let turn = example(series);
            turn.iter().filter(|change| change.take().is_some()).count() == 1
        };
        let pile = if self.has_one_pile() { "" } else { "pile and " };
        let plain = match (self.record.rules.counting, self.has_one_pile()) {
            (Some(_), _) => format!("how many numbers{}", self.amounts_aside()),
            (None, true) => format!("how many to take{}", self.amounts_aside()),
            (None, false) => "pile and amount".into(),
        };
        let series = self.moves.series();
        let other = series
            .iter()
            .find(|series| !is_plain(series))
            .map(example)
            .or_else(|| self.unlisted_pair());
        let Some(other) = other else {
            return plain;
        };
        let name = match &other[..] {
            [_] => format!("{pile}what is left"),
            _ => "a take from several".into(),
        };
        let other = format!("{name} (as in {})", self.write(&other));
        match series.is_empty() || series.iter().any(|series| is_plain(&series)) {
            true => format!("{plain}, or {other}"),
            false => other,
        }
    }

    /// One stone from each of two piles, if that is legal.
    fn unlisted_pair(&self) -> Option<Turn> {
        let occupied = self
            .record
            .position
            .piles
            .iter()
            .enumerate()
            .filter(|&(_, &size)| size > 0);
        let turn = Vec::from_iter(
            occupied
                .take(2)
                .map(|(pile, &size)| Change::resize(pile, size, size - 1)),
        );
        self.moves
            .complete(turn)
            .filter(|turn| turn.len() == 2 && self.moves.count().is_none())
    }

    fn amounts_aside(&self) -> String {
        self.amounts(0)
            .map_or(String::new(), |amounts| format!(" ({amounts})"))
    }

    /// The amounts that can be taken from `pile` alone, as in `1-3, 5`.
    fn amounts(&self, pile: usize) -> Option<String> {
        let mut spans: Vec<[u64; 3]> = Vec::new();
        for series in self
            .moves
            .series()
            .iter()
            .filter(|series| series.piles == [pile])
        {
            let count = series.after.count;
            let [Some(first), Some(last)] =
                [0, count - 1].map(|index| self.moves.nth(series, index)[0].take())
            else {
                continue;
            };
            let step = (first.abs_diff(last) / (count - 1).max(1)).max(1);
            match spans.last_mut() {
                Some([_, 1, end]) if step == 1 && *end == first - 1 => *end = last,
                _ => spans.push([first.min(last), step, first.max(last)]),
            }
        }
        let span = |&[first, step, last]: &[u64; 3]| match step {
            1 if first < last => format!("{first}-{last}"),
            _ => progression(first, step, last),
        };
        (!spans.is_empty()).then(|| explain::shortened(spans.iter().map(span), ", "))
    }

    pub fn read(&self, line: &str) -> Result<Turn, Complaint> {
        let mut changes =
            match line.contains(['>', '(']) || line.trim_start_matches('+').contains('+') {
                true => self.read_results(line)?,
                false => self.read_takes(line)?,
            };
        changes.sort_by_key(|change| change.pile);
        if changes.windows(2).any(|pair| pair[0].pile == pair[1].pile) {
            return Err("Name each pile only once.".into());
        }
        let tidied = changes.iter().cloned().map(tidy).collect();
        let legal = self
            .moves
            .complete(changes.clone())
            .or_else(|| self.moves.complete(tidied));
        legal.ok_or_else(|| self.illegal(&changes))
    }

    /// In counting, how many numbers a line says, if it gives them, or the last of them, where it
    /// cannot be giving how many.
    fn count_said(&self, line: &str) -> Option<u64> {
        let (counting, left) = (self.record.rules.counting?, self.record.position.piles[0]);
        let (numbers, reached) = (self.numbers(line).ok()?, counting.target - left);
        let count = numbers.last()?.checked_sub(reached)?;
        let most = counting.most.min(left);
        match numbers[..] {
            [number] => number > most && (1..=most).contains(&count),
            _ => numbers.iter().copied().eq(reached + 1..=reached + count),
        }
        .then_some(count)
    }

    fn read_takes(&self, line: &str) -> Result<Turn, Complaint> {
        if let Some(count) = self.count_said(line) {
            return Ok(vec![self.take(1, count)?]);
        }
        let splits = |series: &MoveSeries| series.after.first.len() > 1;
        let takes = match (line.strip_prefix("both"), self.has_one_pile()) {
            (Some(amount), _) if self.record.piles().len() == 2 => {
                match self.numbers(amount)?[..] {
                    [amount] => vec![1, amount, 2, amount],
                    _ => Vec::new(),
                }
            }
            // Where the pile is about to become several, its number may already be given.
            (_, true) => match self.numbers(line)?[..] {
                [amount] => vec![1, amount],
                [1, amount] if self.moves.series().iter().any(splits) => vec![1, amount],
                _ => Vec::new(),
            },
            _ => self.numbers(line)?,
        };
        if takes.is_empty() || takes.len() % 2 == 1 {
            return Err(self.puzzled());
        }
        takes
            .chunks(2)
            .map(|pair| self.take(pair[0], pair[1]))
            .collect()
    }

    fn take(&self, number: u64, amount: u64) -> Result<Change, Complaint> {
        let mut change = self.pile(number)?;
        let &[size] = &change.before[..] else {
            return Err(self.puzzled());
        };
        let left = size
            .checked_sub(amount)
            .ok_or_else(|| match self.record.rules.counting {
                Some(counting) => format!("That would go past {}.", counting.target),
                None if self.has_one_pile() => format!("The pile has only {size}."),
                None if size == 0 => format!("Pile {number} is empty."),
                None => format!("Pile {number} has only {size}."),
            })?;
        change.after.push(left);
        Ok(change)
    }

    /// Changes that say what a pile becomes: `[PILE] A+B`, `[PILE] -> A` or `PILE: BEFORE -> A`.
    fn read_results(&self, line: &str) -> Result<Turn, Complaint> {
        let width = self.record.rules.game.coordinates();
        let separator = |c| c == ',' && width == 1;
        let read = |text: &str| {
            let (named, after) = match text.split_once("->") {
                Some((named, after)) => (self.numbers(named)?, self.numbers(after)?),
                None => {
                    let mut named = self.numbers(text)?;
                    let parts = text.matches('+').count() + 1;
                    let split = named
                        .len()
                        .checked_sub(parts * width)
                        .ok_or_else(|| self.puzzled())?;
                    let after = named.split_off(split);
                    (named, after)
                }
            };
            let (number, before) = match &named[..] {
                all if self.has_one_pile()
                    && (all.is_empty() || all == self.record.position.piles) =>
                {
                    (1, all)
                }
                [number, before @ ..] => (*number, before),
                [] => return Err(self.puzzled()),
            };
            let change = Change {
                after,
                ..self.pile(number)?
            };
            if !before.is_empty() && before != change.before {
                return Err(format!(
                    "Pile {number} is {}.",
                    Parts::new(&change.before, width)
                ));
            }
            Ok(change)
        };
        line.split(separator).map(read).collect()
    }

    /// A change of the pile with this number, which leaves nothing so far.
    fn pile(&self, number: u64) -> Result<Change, Complaint> {
        let pile = usize::try_from(number)
            .ok()
            .and_then(|number| number.checked_sub(1));
        let found = pile.and_then(|pile| Some((pile, self.record.piles().nth(pile)?.to_vec())));
        let (pile, before) = found.ok_or_else(|| format!("There is no pile {number}."))?;
        Ok(Change {
            pile,
            before,
            after: Vec::new(),
        })
    }

    fn numbers(&self, text: &str) -> Result<Vec<u64>, Complaint> {
        let words = text.split(|c: char| c.is_whitespace() || ",、:+()".contains(c));
        let number = |word| parse_number(word, "a number").map_err(|_| self.puzzled());
        words.filter(|word| !word.is_empty()).map(number).collect()
    }

    fn puzzled(&self) -> Complaint {
        format!("Type {}, or hint, undo or quit.", self.form())
    }

    fn illegal(&self, changes: &[Change]) -> Complaint {
        let amounts = match changes {
            [change] if change.after.len() == 1 && change.after <= change.before => {
                self.amounts(change.pile)
            }
            _ => None,
        };
        match (amounts, self.record.rules.counting) {
            (Some(amounts), Some(_)) => format!("You can say {amounts} of the next numbers."),
            (Some(amounts), None) if self.has_one_pile() => format!("You can take {amounts}."),
            (Some(amounts), None) => {
                format!("From pile {} you can take {amounts}.", changes[0].pile + 1)
            }
            (None, _) => "The rules do not allow that move.".into(),
        }
    }
}

/// The change as games list it: parts in order, and no empty part beside another.
fn tidy(mut change: Change) -> Change {
    let mut parts = Vec::from_iter(change.after.chunks(change.before.len()));
    parts.retain(|part| *part != [0]);
    parts.sort_unstable();
    change.after = parts.concat();
    if change.after.is_empty() && change.before.len() == 1 {
        change.after.push(0);
    }
    change
}
