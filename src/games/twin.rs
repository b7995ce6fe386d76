//! The games' naive twin: exhaustive search that is told only the rules.

use std::cell::RefCell;
use std::collections::HashMap;

use super::catalogue::GameName;
use super::model::{Case, Entry, Found, Move, Outcome, Position};
use crate::base::Budget;
use crate::base::text::joined;
use crate::io::Numbers;
use crate::sg::Nimber;

/// A move as it is written, and the position it leads to.
pub type Step = (String, Vec<u64>);
type Rules = Box<dyn Fn(&[u64]) -> Vec<Step>>;

/// More moves than any small position has.
const ALL: usize = 1 << 20;

pub struct Twin {
    /// Lists a position's moves in the order in which winning moves are printed.
    rules: Rules,
    stuck_player_wins: bool,
    values: RefCell<HashMap<Vec<u64>, u64>>,
}

impl Twin {
    pub fn normal(rules: impl Fn(&[u64]) -> Vec<Step> + 'static) -> Self {
        Self {
            rules: Box::new(rules),
            stuck_player_wins: false,
            values: RefCell::default(),
        }
    }

    pub fn misere(rules: impl Fn(&[u64]) -> Vec<Step> + 'static) -> Self {
        Self {
            stuck_player_wins: true,
            ..Self::normal(rules)
        }
    }

    /// In misère play only whether this is 0 has a meaning.
    pub fn value(&self, position: &[u64]) -> u64 {
        if let Some(&value) = self.values.borrow().get(position) {
            return value;
        }
        let options = (self.rules)(position);
        let values: Vec<u64> = options.iter().map(|(_, next)| self.value(next)).collect();
        let least = u64::from(self.stuck_player_wins && options.is_empty());
        let value = (least..).find(|value| !values.contains(value)).unwrap();
        self.values.borrow_mut().insert(position.to_vec(), value);
        value
    }

    fn outcome(&self, position: &[u64]) -> Outcome {
        Outcome::first_if(self.value(position) != 0)
    }

    pub fn moves_to(&self, position: &[u64], target: u64) -> Vec<String> {
        let options = (self.rules)(position).into_iter();
        let hits = options.filter(|(_, next)| self.value(next) == target);
        hits.map(|(text, _)| text).collect()
    }

    /// Holds every answer to the case `numbers` of a game against the search from `position`.
    pub fn check(&self, entry: &Entry, numbers: &[u64], position: &[u64]) {
        let context = format!("{} {numbers:?}", entry.name);
        let game = (entry.cases)(Budget::default());
        let outcome = game.read_outcome(&mut Numbers(numbers)).unwrap();
        assert_eq!(outcome, self.outcome(position), "{context}");
        let case = game.read(&mut Numbers(numbers)).unwrap();
        assert_eq!(case.outcome().unwrap(), outcome, "{context}");
        assert!(
            (2..20).contains(&case.explain().unwrap().len()),
            "{context}"
        );
        let winning = self.moves_to(position, 0);
        for most in [1, 3, ALL] {
            let first = &winning[..most.min(winning.len())];
            assert_eq!(winning_moves(&*case, most), first, "{context}");
        }
        let streamed = game.read_value(&mut Numbers(numbers));
        if entry.solved == super::model::Solved::ForOutcome {
            assert!(streamed.is_err() && case.value().is_err(), "{context}");
            return;
        }
        let value = self.value(position);
        assert_eq!(streamed.unwrap(), value.into(), "{context}");
        self.check_values(&*case, position, &context);
    }

    /// Moves to every nearby value, higher ones too, as a sum asks for them.
    pub fn check_values(&self, case: &dyn Case, position: &[u64], context: &str) {
        let value = self.value(position);
        assert_eq!(case.value().unwrap(), value.into(), "{context}");
        for target in (0..value + 8).filter(|&target| target != value) {
            let moves = listed(ALL, |found| {
                case.moves_to(Nimber::from(target), found).unwrap()
            });
            assert_eq!(
                moves,
                self.moves_to(position, target),
                "{context} to {target}"
            );
        }
    }

    /// Holds the pile form `name` against the search: its outcome, winning moves and legal moves.
    pub fn check_piles(&self, name: &str, piles: &[u64]) {
        self.check_position(name, &Position::start(piles.to_vec()), piles);
    }

    pub fn check_position(&self, name: &str, position: &Position, searched: &[u64]) {
        let context = format!("{name} {position:?}");
        let game = GameName::parse(name)
            .unwrap()
            .pile_game(Budget::default())
            .unwrap();
        let outcome = game.outcome(position).unwrap();
        assert_eq!(outcome, self.outcome(searched), "{context}");
        if outcome == Outcome::First {
            let moves = listed(ALL, |found| game.winning_moves(position, found).unwrap());
            assert_eq!(moves, self.moves_to(searched, 0), "{context}");
        }
        let mut legal = Vec::new();
        for series in game.legal_moves(position).unwrap() {
            let nth = |index| Move::Changes(series.nth(index, &position.piles, 1)).to_string();
            legal.extend((0..series.after.count).map(nth));
        }
        let mut expected = Vec::from_iter((self.rules)(searched).into_iter().map(|(text, _)| text));
        legal.sort();
        expected.sort();
        assert_eq!(legal, expected, "{context}");
    }

    /// Checks that the period claimed for one pile of `name` holds, and is the least.
    pub fn check_period(&self, name: &str) {
        let game = GameName::parse(name)
            .unwrap()
            .pile_game(Budget::default())
            .unwrap();
        let proved = game
            .heap_game()
            .map_or(game.outcome_period(), |heap| heap.period());
        let period = proved.unwrap().period;
        let cap = if self.stuck_player_wins { 1 } else { u64::MAX };
        let at = |pile: u64| self.value(&[pile]).min(cap);
        let end = period.preperiod + 2 * period.length + 2;
        let holds = |from, length, saltus| (from..end).all(|n| at(n + length) == at(n) + saltus);
        assert!(
            holds(period.preperiod, period.length, period.saltus),
            "{name}"
        );
        assert!(!(0..period.preperiod).any(|from| holds(from, period.length, period.saltus)));
        let shorter = |length| (0..=length).any(|saltus| holds(period.preperiod, length, saltus));
        assert!(!(1..period.length).any(shorter), "{name}");
    }
}

fn listed(most: usize, search: impl FnOnce(&mut Found)) -> Vec<String> {
    let mut found = Found::up_to(most);
    search(&mut found);
    found.into_vec().iter().map(Move::to_string).collect()
}

pub fn winning_moves(case: &dyn Case, most: usize) -> Vec<String> {
    listed(most, |found| {
        if case.outcome().unwrap() == Outcome::First {
            case.winning_moves(found).unwrap();
        }
    })
}

pub fn case(entry: &Entry, numbers: &[u64]) -> Box<dyn Case> {
    (entry.cases)(Budget::default())
        .read(&mut Numbers(numbers))
        .unwrap()
}

/// The verdict and the first few winning moves.
pub fn answer(entry: &Entry, numbers: &[u64]) -> String {
    let case = case(entry, numbers);
    let moves = joined(winning_moves(&*case, 4), "; ");
    format!("{:?} {moves}", case.outcome().unwrap())
        .trim_end()
        .into()
}

/// The move that gives the listed piles new sizes.
pub fn resizing(piles: &[u64], sizes: &[(usize, u64)]) -> Step {
    let mut next = piles.to_vec();
    let written = sizes.iter().map(|&(pile, size)| {
        next[pile] = size;
        format!("{}: {} -> {size}", pile + 1, piles[pile])
    });
    (joined(written, ", "), next)
}

/// The rules of taking any allowed amount from one pile.
pub fn taking(allowed: impl Fn(u64) -> bool) -> impl Fn(&[u64]) -> Vec<Step> {
    move |piles| {
        let mut options = Vec::new();
        for (pile, &size) in piles.iter().enumerate() {
            let takes = (1..=size).filter(|&take| allowed(take));
            options.extend(takes.map(|take| resizing(piles, &[(pile, size - take)])));
        }
        options
    }
}

/// The rules of replacing one pile by any of the lists of parts that `options` gives for its size.
pub fn replacing(options: impl Fn(u64) -> Vec<Vec<u64>>) -> impl Fn(&[u64]) -> Vec<Step> {
    move |piles| {
        let mut steps = Vec::new();
        for (pile, &size) in piles.iter().enumerate() {
            for parts in options(size) {
                let left = if parts.is_empty() { &[0] } else { &parts[..] };
                let mut next = [&piles[..pile], &parts, &piles[pile + 1..]].concat();
                next.sort_unstable();
                steps.push((
                    format!("{}: {size} -> {}", pile + 1, joined(left, " + ")),
                    next,
                ));
            }
        }
        steps
    }
}

/// Every list of at most `longest` numbers up to `largest`.
pub fn lists(longest: usize, largest: u64) -> Vec<Vec<u64>> {
    let mut lists = vec![Vec::new()];
    let mut done = 0;
    while lists[done].len() < longest {
        let list = lists[done].clone();
        lists.extend((0..=largest).map(|last| [&list[..], &[last]].concat()));
        done += 1;
    }
    lists
}

/// The case `n PARAMETERS a1..an`.
pub fn counted(parameters: &[u64], piles: &[u64]) -> Vec<u64> {
    [&[piles.len() as u64], parameters, piles].concat()
}
