//! Take at most k times the last take, and not all at first. Each losing pile is the one before
//! plus the least losing pile that is at least a k-th of it (Schwenk, 1970). They are kept as runs
//! with one step each, so n costs about min(n/k, k log n) time and memory.

use std::cell::RefCell;
use std::rc::Rc;

use super::model::{
    Case, Change, Entry, Field, Found, Game, Kernel, Method, MoveSeries, Outcome, Parameters,
    PileCase, PileForm, PileGame, Position, Series, Solved, explain, parameters,
};
use crate::base::{Budget, Result};
use crate::io::Input;

pub static DYNAMIC: Entry = Entry {
    name: "dynamic",
    aliases: &["k倍动态减法"],
    rule: "take at most k times the last take; not all at first",
    layout: &[Field::Number("n"), Field::Number("k")],
    solved: Solved::ForOutcome,
    cases: |budget| {
        Box::new(Cases {
            budget,
            recent: RefCell::default(),
        })
    },
    piles: Some(PileForm {
        example: Some("3"),
        build: |list, budget| Ok(Dynamic::with_factor(parameters(list, read_factor)?, budget)),
    }),
    kernel: Kernel {
        source: include_str!("dynamic.rs"),
        function: Some("dynamic_take"),
        method: Method::Runs,
        parameters: Parameters::Positive,
    },
};

/// The losing piles first, first + step, ..., until one is above k * step and starts a new run.
#[derive(Clone, Copy)]
struct DynamicRun {
    first: u64,
    step: u64,
}

fn dynamic_run_of(runs: &[DynamicRun], n: u64) -> DynamicRun {
    runs[runs.partition_point(|run| run.first <= n) - 1]
}

/// The run after the last, if it starts at or below n. Steps are the losing piles, in order.
fn dynamic_next(runs: &[DynamicRun], n: u64, k: u64) -> Option<DynamicRun> {
    let last = runs[runs.len() - 1];
    let before = last.first + (k.checked_mul(last.step)? - last.first) / last.step * last.step;
    let first = before.checked_add(last.step).filter(|&first| first <= n)?;
    let step = last.step + dynamic_run_of(runs, last.step).step;
    Some(DynamicRun { first, step })
}

/// The largest losing pile from 1 to n.
fn dynamic_floor(runs: &[DynamicRun], n: u64) -> u64 {
    let run = dynamic_run_of(runs, n);
    n - (n - run.first) % run.step
}

/// The least winning take, or 0: the last term when n is written greedily in losing piles.
fn dynamic_take(n: u64, k: u64) -> u64 {
    let mut runs = vec![DynamicRun { first: 1, step: 1 }];
    while let Some(run) = dynamic_next(&runs, n, k) {
        runs.push(run);
    }
    let (mut left, mut term) = (n, n);
    while left > 0 {
        term = dynamic_floor(&runs, left);
        left -= term;
    }
    if term == n { 0 } else { term }
}

fn dynamic_first_wins(n: u64, k: u64) -> bool {
    dynamic_take(n, k) != 0
}

/// With no more runs than this, building them costs less than keeping them.
const FEW_RUNS: u64 = 8;
/// The runs of this many values of k are kept between cases, while they are small.
const FACTORS_KEPT: usize = 1024;
const RUNS_KEPT: usize = 1 << 22;

fn read_factor(input: &mut dyn Input) -> Result<u64> {
    input.positive("a factor k")
}

struct Cases {
    budget: Budget,
    recent: RefCell<Vec<Rc<Dynamic>>>,
}

impl Cases {
    fn game(&self, factor: u64) -> Rc<Dynamic> {
        let mut recent = self.recent.borrow_mut();
        if let Some(game) = recent.iter().find(|game| game.factor == factor) {
            return game.clone();
        }
        let runs: usize = recent.iter().map(|game| game.runs.borrow().len()).sum();
        if recent.len() == FACTORS_KEPT || runs > RUNS_KEPT {
            recent.clear();
        }
        let game = Dynamic::with_factor(factor, self.budget);
        recent.push(game.clone());
        game
    }
}

impl Game for Cases {
    fn read(&self, input: &mut dyn Input) -> Result<Box<dyn Case>> {
        let pile = input.number("the pile n")?;
        Ok(PileCase::boxed(self.game(read_factor(input)?), vec![pile]))
    }

    fn read_outcome(&self, input: &mut dyn Input) -> Result<Outcome> {
        let (pile, factor) = (input.number("the pile n")?, read_factor(input)?);
        if pile / factor <= FEW_RUNS {
            return Ok(Outcome::first_if(dynamic_first_wins(pile, factor)));
        }
        let game = self.game(factor);
        game.reach(pile)?;
        Ok(Outcome::first_if(
            dynamic_floor(&game.runs.borrow(), pile) != pile,
        ))
    }
}

pub(super) struct Dynamic {
    name: String,
    factor: u64,
    budget: Budget,
    runs: RefCell<Vec<DynamicRun>>,
}

impl Dynamic {
    pub fn new(name: String, factor: u64, budget: Budget) -> Rc<Self> {
        let runs = RefCell::new(vec![DynamicRun { first: 1, step: 1 }]);
        Rc::new(Self {
            name,
            factor,
            budget,
            runs,
        })
    }

    fn with_factor(factor: u64, budget: Budget) -> Rc<Self> {
        Self::new(format!("dynamic:{factor}"), factor, budget)
    }

    /// Finds the losing piles up to `pile`.
    fn reach(&self, pile: u64) -> Result<()> {
        const WORK_PER_RUN: u64 = 40;
        let hold = |runs: u64, reached: u64| {
            let bytes = runs.saturating_mul(size_of::<DynamicRun>() as u64);
            self.budget.hold(bytes, || self.shortfall(reached, pile))
        };
        let (mut runs, mut meter) = (self.runs.borrow_mut(), self.budget.meter());
        // The first k runs have the steps 1 to k, so a hopeless search is refused at once.
        hold(
            self.factor.min(pile / self.factor),
            runs[runs.len() - 1].first,
        )?;
        while let Some(run) = dynamic_next(&runs, pile, self.factor) {
            hold(runs.len() as u64 + 1, run.first)?;
            meter.spend(WORK_PER_RUN, || self.shortfall(run.first, pile))?;
            runs.push(run);
        }
        Ok(())
    }

    fn shortfall(&self, reached: u64, pile: u64) -> String {
        format!(
            "the losing piles of {} are known up to {reached}, and {pile} needs more",
            self.name
        )
    }

    /// `pile` as a sum of losing piles, each the largest that fits.
    fn terms(&self, pile: u64) -> Result<Vec<u64>> {
        self.reach(pile)?;
        let (mut terms, mut left) = (Vec::new(), pile);
        while left > 0 {
            let term = dynamic_floor(&self.runs.borrow(), left);
            terms.push(term);
            left -= term;
        }
        Ok(terms)
    }

    fn largest_take(&self, position: &Position) -> u64 {
        let pile = position.piles[0];
        let after = |take: u64| take.saturating_mul(self.factor).min(pile);
        position.last_take.map_or(pile.saturating_sub(1), after)
    }
}

impl PileGame for Dynamic {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn outcome(&self, position: &Position) -> Result<Outcome> {
        let smallest = self.terms(position.piles[0])?.pop();
        Ok(Outcome::first_if(
            smallest.is_some_and(|term| term <= self.largest_take(position)),
        ))
    }

    fn legal_moves(&self, position: &Position) -> Result<Vec<MoveSeries>> {
        let takes = Series::takes(position.piles[0], 1, self.largest_take(position));
        Ok(Vec::from_iter(takes.map(|after| MoveSeries {
            piles: vec![0],
            after,
        })))
    }

    fn winning_moves(&self, position: &Position, found: &mut Found) -> Result<()> {
        let pile = position.piles[0];
        let (mut terms, mut take) = (self.terms(pile)?, 0);
        while let Some(term) = terms.pop() {
            take += term;
            let next_is_safe = terms
                .last()
                .is_none_or(|&next| next > take.saturating_mul(self.factor));
            if next_is_safe && take <= self.largest_take(position) {
                found.push(Change::resize(0, pile, pile - take));
            }
        }
        Ok(())
    }

    fn explain(&self, position: &Position) -> Result<Vec<String>> {
        let (pile, factor) = (position.piles[0], self.factor);
        let mut lines = vec![format!(
            "Take at most {factor} times the last take, and not all at first."
        )];
        let terms = self.terms(pile)?;
        let Some(smallest) = terms.last() else {
            lines.push("The pile is empty, so there is no move.".into());
            return Ok(lines);
        };
        let losing = match factor {
            1 => "the powers of 2".into(),
            2 => "the Fibonacci numbers".into(),
            _ => format!(
                "1, 2, ..., each the last plus the least of them that is at least 1/{factor} of it"
            ),
        };
        let (sum, most) = (
            explain::shortened(&terms, " + "),
            self.largest_take(position),
        );
        lines.push(format!("The piles that lose at the start are {losing}."));
        lines.push(format!("Written in those, largest first, {pile} = {sum}."));
        lines.push(format!(
            "The mover wins if able to take the last term, {smallest}, and may take up to {most}."
        ));
        Ok(lines)
    }

    fn fixed_piles(&self) -> Option<usize> {
        Some(1)
    }

    fn remembers_takes(&self) -> bool {
        true
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::base::ErrorKind;
    use crate::games::twin::{self, Twin};

    /// A position is the pile and the last take, which is 0 at the start.
    pub fn twin(k: u64) -> Twin {
        Twin::normal(move |position| {
            let (n, last) = (position[0], position[1]);
            let takes = (1..=n).filter(|&take| {
                if last == 0 {
                    take < n
                } else {
                    take.div_ceil(last) <= k
                }
            });
            takes
                .map(|take| (format!("1: {n} -> {}", n - take), vec![n - take, take]))
                .collect()
        })
    }

    #[test]
    fn agrees_with_exhaustive_search() {
        for k in [1, 2, 3, 4, 5, 7, 10, u64::MAX] {
            let twin = twin(k);
            for n in 0..100 {
                twin.check(&DYNAMIC, &[n, k], &[n, 0]);
                for last in 0..5 {
                    let position = Position {
                        piles: vec![n],
                        last_take: (last > 0).then_some(last),
                    };
                    twin.check_position(&format!("dynamic:{k}"), &position, &[n, last]);
                }
            }
        }
    }

    #[test]
    fn runs_hold_the_same_piles_as_the_recurrence() {
        for k in [1, 3, 17, 1000] {
            let game = Dynamic::with_factor(k, Budget::default());
            let (mut losing, mut step) = (vec![1u64], 0);
            while let Some(next) = losing[losing.len() - 1].checked_add(losing[step]) {
                assert_eq!(game.terms(next).unwrap(), [next]);
                assert_eq!(game.terms(next - 1).unwrap()[0], losing[losing.len() - 1]);
                losing.push(next);
                while losing[step].saturating_mul(k) < next {
                    step += 1;
                }
            }
        }
    }

    #[test]
    fn a_huge_factor_costs_nothing_and_a_hopeless_one_is_refused_at_once() {
        assert_eq!(twin::answer(&DYNAMIC, &[u64::MAX, u64::MAX]), "Second");
        assert_eq!(twin::answer(&DYNAMIC, &[u64::MAX, u64::MAX - 1]), "Second");
        assert!(twin::answer(&DYNAMIC, &[u64::MAX, u64::MAX - 2]).starts_with("First"));
        let refusal = twin::case(&DYNAMIC, &[u64::MAX, 1 << 32])
            .outcome()
            .unwrap_err();
        assert_eq!(refusal.kind(), ErrorKind::Limit);
    }
}
