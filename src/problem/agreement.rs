//! Holds a `value` or `wins` formula against the rule beside it, on small positions. This is a
//! check and no proof.

use std::fmt;
use std::ops::RangeInclusive;

use super::small_case::SmallCases;
use super::{Game, PileFormula, Problem, States, Step, outer_slots};
use crate::base::text::{grouped, joined};
use crate::base::{Budget, Error, ErrorKind, Result};
use crate::lang::eval::{Env, Evaluator, Value, written};
use crate::lang::tree::{Clause, Expr, Kind, Rule, Signature};
use crate::rules::{CompiledRule, Play};
use crate::sg::Nimber;

/// How many positions are compared where there are no parameters.
const POSITIONS: u64 = 2000;
/// A lone pile goes on to this many, while rule and formula have done less than this much work.
const PILES: u64 = 1 << 16;
const MOST_WORK: u64 = 60_000_000;
/// It gets this far whatever the work.
const LEAST_PILES: usize = 16;
/// Where there are, how many small cases supply them, and how many positions each is tried on.
const SETTINGS: u64 = 100;
const POSITIONS_PER_SETTING: u64 = 150;

/// How far a formula was found to agree with its rule.
pub struct Checked {
    /// For each coordinate.
    ranges: Vec<RangeInclusive<u64>>,
    /// How many choices of parameters, if there are any.
    settings: Option<usize>,
}

impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let span = |range: &RangeInclusive<u64>| format!("{}..{}", range.start(), range.end());
        write!(
            f,
            "checked against the rule on positions {}",
            joined(self.ranges.iter().map(span), " by ")
        )?;
        match self.settings {
            Some(settings) => write!(
                f,
                ", with {} small choices of parameters",
                grouped(settings as u64)
            ),
            None => Ok(()),
        }
    }
}

/// `None` unless the problem has both a rule and a formula. A difference is an error.
pub fn check_formula(problem: &Problem, budget: Budget) -> Result<Option<Checked>> {
    let Some(Game::Piles { formulas, piles }) = problem.play.as_ref().map(|play| &play.game) else {
        return Ok(None);
    };
    let (Some(rule), Some(stated)) = (&formulas.rule, &formulas.formula) else {
        return Ok(None);
    };
    let parameters = formulas.parameters();
    let (settings, positions) = match parameters.is_empty() {
        true if formulas.coordinates == 1 => (1, PILES),
        true => (1, POSITIONS),
        false => (SETTINGS, POSITIONS_PER_SETTING),
    };
    let mut ranges = ranges(problem, piles, stated, positions);
    let comparison = Comparison {
        problem,
        rule,
        stated,
        positions: grid(&ranges),
        budget,
    };
    let mut cases = SmallCases::new(problem, budget);
    let mut compared: Vec<Vec<Value>> = Vec::new();
    let mut obstacle = None;
    for round in 0..settings {
        if !parameters.is_empty() && !cases.draw(round) {
            continue;
        }
        let setting = parameters.iter().map(|&slot| cases.env.get(slot)).collect();
        if compared.contains(&setting) {
            continue;
        }
        match comparison.searched(&cases.env) {
            Err(error) if error.kind() == ErrorKind::Limit => return Err(error),
            Err(error) => obstacle = Some(error),
            // Parameters that allow no move at all, such as L > R, are none that a judge gives.
            Ok(values)
                if settings > 1
                    && values.len() > 1
                    && values.iter().all(|&it| it == Nimber::ZERO) => {}
            Ok(values) => {
                let count = comparison.compare(&values, &cases.env)?;
                if let [range] = &mut ranges[..] {
                    *range = *range.start()
                        ..=(*range.end()).min((range.start() + count).saturating_sub(1));
                }
                compared.push(setting);
            }
        }
    }
    if compared.is_empty() || comparison.positions.is_empty() {
        let message = "the limits leave no small case on which to check this against the rule";
        return Err(obstacle.unwrap_or_else(|| comparison.at_formula(Error::limit(message))));
    }
    let settings = (settings > 1).then_some(compared.len());
    Ok(Some(Checked { ranges, settings }))
}

struct Comparison<'a> {
    problem: &'a Problem,
    rule: &'a Rule,
    stated: &'a PileFormula,
    positions: Vec<Vec<u64>>,
    budget: Budget,
}

impl Comparison<'_> {
    /// Each position's value by the rule.
    fn searched(&self, env: &Env) -> Result<Vec<Nimber>> {
        let rule = CompiledRule::new(self.rule.clone());
        let game = rule.game(
            &arguments(&self.rule.signature, env),
            Play::Normal,
            self.budget,
        )?;
        let game = game
            .heap_game()
            .ok_or_else(|| Error::new("the rule has no Grundy values"))?;
        let mut values = Vec::new();
        for pile in &self.positions {
            let is_costly = match game.work() {
                Some(work) => Self::has_done_enough(pile, values.len(), work),
                // The engines count no work, but past a proved period they do none.
                None => values.len() as u64 >= POSITIONS && game.period().is_none(),
            };
            if is_costly {
                break;
            }
            values.push(game.value(pile)?);
        }
        Ok(values)
    }

    fn has_done_enough(position: &[u64], done: usize, work: u64) -> bool {
        position.len() == 1 && done >= LEAST_PILES && work > MOST_WORK
    }

    /// Counts the positions compared.
    fn compare(&self, values: &[Nimber], env: &Env) -> Result<u64> {
        let mut formula = Evaluator::new(&self.stated.formula, self.budget);
        formula.bind(&arguments(&self.stated.formula.signature, env));
        for (done, (pile, &value)) in self.positions.iter().zip(values).enumerate() {
            if Self::has_done_enough(pile, done, formula.work()) {
                return Ok(done as u64);
            }
            let pile: Vec<i64> = pile.iter().map(|&number| number as i64).collect();
            let stated = formula.at(&pile)?;
            let verdict = |wins| if wins { "a win" } else { "a loss" }.to_owned();
            let (stated, searched) = match self.stated.states {
                States::Value => (stated.to_string(), value.to_string()),
                States::Wins => (verdict(stated != 0), verdict(value != Nimber::ZERO)),
            };
            if stated != searched {
                let place = format!("position {}{}", written(&pile), self.setting(env));
                let error = Error::new(format!(
                    "this gives {stated} at {place}, but the rule gives {searched}"
                ));
                return Err(
                    self.at_formula(error.with_hint("if that cannot occur, say so in \"limits\""))
                );
            }
        }
        Ok(values.len() as u64)
    }

    /// As in ` with k=3, S=1,4`.
    fn setting(&self, env: &Env) -> String {
        let mut slots: Vec<_> = outer_slots(&self.rule.signature)
            .chain(outer_slots(&self.stated.formula.signature))
            .collect();
        slots.sort();
        slots.dedup();
        let shown = |&slot| {
            format!(
                "{}={}",
                self.problem.scope.name(slot),
                joined(env.get(slot).numbers(), ",")
            )
        };
        let with = if slots.is_empty() { "" } else { " with " };
        format!("{with}{}", joined(slots.iter().map(shown), ", "))
    }

    fn at_formula(&self, error: Error) -> Error {
        self.problem
            .source
            .locate(self.stated.formula.body.at, error)
    }
}

fn arguments(signature: &Signature, env: &Env) -> Vec<Value> {
    outer_slots(signature).map(|slot| env.get(slot)).collect()
}

/// For each coordinate, the smallest numbers that the game may be given: about `positions` in all.
fn ranges(
    problem: &Problem,
    piles: &Expr,
    stated: &PileFormula,
    positions: u64,
) -> Vec<RangeInclusive<u64>> {
    let coordinates = stated.formula.signature.coordinates.len();
    let (pile, clauses) = match &piles.kind {
        Kind::List(items) if items.len() == 1 => (&items[0], &[][..]),
        Kind::Comprehension(item, clauses) => (&**item, &clauses[..]),
        _ => (piles, &[][..]),
    };
    let mut ranges = match &pile.kind {
        Kind::Tuple(numbers) => numbers
            .iter()
            .map(|it| possible(problem, it, clauses))
            .collect(),
        _ => vec![possible(problem, pile, clauses); coordinates],
    };
    if let (Some(covered), [range]) = (&stated.piles, &mut ranges[..]) {
        *range = (*range.start()).max(*covered.start() as u64)
            ..=(*range.end()).min(*covered.end() as u64);
    }
    // A search from several coordinates reaches far more positions than it is asked about.
    let free = ranges
        .iter()
        .filter(|range| range.start() < range.end())
        .count()
        .max(1);
    let positions = if free < coordinates {
        positions.isqrt()
    } else {
        positions
    };
    let side = (1..=positions)
        .take_while(|side| {
            side.checked_pow(free as u32)
                .is_some_and(|all| all <= positions)
        })
        .last();
    let cut = |range: RangeInclusive<u64>| {
        *range.start()..=(*range.end()).min(range.start().saturating_add(side.unwrap_or(1) - 1))
    };
    ranges.into_iter().map(cut).collect()
}

/// What the limits allow for the numbers in `expr`, which stands inside `clauses`.
fn possible(problem: &Problem, expr: &Expr, clauses: &[Clause]) -> RangeInclusive<u64> {
    const LARGEST: u64 = i64::MAX as u64;
    match &expr.kind {
        &Kind::Number(number) if number >= 0 => number as u64..=number as u64,
        Kind::Index(list, _) => possible(problem, list, clauses),
        Kind::Variable(slot) => {
            let list = clauses
                .iter()
                .find(|it| matches!(it, Clause::For(slots, _) if slots.contains(slot)));
            if let Some(clause) = list {
                return possible(problem, clause.expr(), clauses);
            }
            let is_word = |step: &Step| matches!(step, Step::Read(read, shape) if read == slot && shape.is_text());
            let bounds = problem.limits.of(*slot);
            match Step::any(&problem.case, &is_word) {
                true => 0..=LARGEST,
                false => {
                    let held = |bound: i128| bound.clamp(0, LARGEST.into()) as u64;
                    bounds.least.map_or(0, held)..=bounds.most.map_or(LARGEST, held)
                }
            }
        }
        _ => 0..=LARGEST,
    }
}

fn grid(ranges: &[RangeInclusive<u64>]) -> Vec<Vec<u64>> {
    ranges.iter().fold(vec![Vec::new()], |starts, range| {
        let extended = |start: Vec<u64>| {
            range
                .clone()
                .map(move |last| [&start[..], &[last]].concat())
        };
        starts.into_iter().flat_map(extended).collect()
    })
}
