//! A table that induction has shown to be right, and what can be read off it.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use super::domain::FiniteGame;
use super::ending::where_least;
use super::game::{Game, Step};
use super::induction::Assignment;
use super::logic::{Attempt, Automaton, Digits, Obstacle, outside, sum};
use super::{WORK, refusal};
use crate::base::text::joined;
use crate::base::{Error, Result};
use crate::discover::Of;
use crate::lang::eval::{Evaluator, all_signed};
use crate::lang::simplify::Linear;

/// The most piles of one option that are written out.
const MOST_PILES: i128 = 100_000;

pub struct Proof {
    pub(super) finite: Rc<FiniteGame>,
    pub(super) table: Assignment,
    /// The first player's result.
    pub(super) outcomes: Automaton,
    /// What the table was made from, if it was not learned. It is quicker than a graph.
    formula: Option<RefCell<Evaluator>>,
}

/// In the order that moves are shown.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Shown {
    /// How far the sum of all the numbers changes.
    take: i128,
    piles: Vec<Vec<i128>>,
}

fn widened(position: &[u64]) -> Vec<i128> {
    position.iter().map(|&it| it.into()).collect()
}

impl Proof {
    pub(super) fn new(
        finite: Rc<FiniteGame>,
        table: Assignment,
        formula: Option<Evaluator>,
    ) -> Attempt<Rc<Self>> {
        let outcomes = table.outcomes()?;
        Ok(Rc::new(Self {
            finite,
            table,
            outcomes,
            formula: formula.map(RefCell::new),
        }))
    }

    pub(super) fn game(&self) -> &Game {
        &self.finite.game
    }

    pub fn gives(&self, of: Of) -> bool {
        of != Of::Values || !matches!(self.table, Assignment::Outcomes(_))
    }

    /// The automaton that gives such entries, if there is one.
    pub(super) fn entries(&self, of: Of) -> Option<&Automaton> {
        match (of, &self.table) {
            (Of::Values, Assignment::FewValues(values)) => Some(values),
            (Of::Values, Assignment::Outcomes(_) | Assignment::Values(_)) => None,
            _ => Some(&self.outcomes),
        }
    }

    pub fn covers(&self, position: &[u64]) -> bool {
        self.game().domain.at(&widened(position)) != 0
    }

    fn attempt<T>(&self, work: impl FnOnce() -> Attempt<T>) -> Result<T> {
        self.game().domain.space.allow(WORK);
        work().map_err(|obstacle| match obstacle {
            Obstacle::Work => Error::limit("the position has too many moves to list"),
            other => refusal(other),
        })
    }

    /// The Grundy value or the first player's result, of a position that it covers.
    pub fn entry(&self, position: &[u64], of: Of) -> Result<i128> {
        if let (Some(formula), None) = (&self.formula, self.entries(of))
            && let Ok(value) = all_signed(position).and_then(|it| formula.borrow_mut().at(&it))
        {
            return Ok(value.into());
        }
        self.attempt(|| self.entry_within_allowance(&widened(position), of))
    }

    pub(super) fn entry_within_allowance(&self, position: &[i128], of: Of) -> Attempt<i128> {
        match self.entries(of) {
            Some(entries) => Ok(entries.at(position)),
            None => self.table.at(position)?.ok_or(Obstacle::Work),
        }
    }

    /// The first `most` options that have this Grundy value, each as its piles end to end.
    pub fn options_worth(&self, pile: &[u64], value: i128, most: usize) -> Result<Vec<Vec<u64>>> {
        self.options(pile, most, |step| match &self.table {
            Assignment::Values(graph) => {
                let wanted = graph
                    .of_options(step)?
                    .and(&graph.worth(graph.track, value)?)?;
                wanted.project(|it| it != graph.track)
            }
            Assignment::FewValues(values) => step
                .relation
                .and(&step.sum(values)?.select(|it| it == value)?),
            Assignment::Outcomes(_) => Err(Obstacle::Unsuited),
        })
    }

    /// The same for those by which the first player, if to move, wins.
    pub fn winning_options(&self, pile: &[u64], most: usize) -> Result<Vec<Vec<u64>>> {
        let game = self.game();
        if game.splits() {
            return self.options_worth(pile, 0, most);
        }
        self.options(pile, most, |step| {
            let results = step.piles[0].seen_by(&game.outcomes_of_options(&self.outcomes)?)?;
            let is_first = game.sides[0].aim.select(|it| it == 1)?;
            step.relation
                .and(&is_first)?
                .and(&results.select(|it| it == 1)?)
        })
    }

    fn options(
        &self,
        position: &[u64],
        most: usize,
        wanted: impl Fn(&Step) -> Attempt<Automaton>,
    ) -> Result<Vec<Vec<u64>>> {
        let (game, position) = (self.game(), widened(position));
        let shown = self.attempt(|| {
            let tracks = Vec::from_iter(0..game.coordinates);
            let (here, mut shown) = (
                game.domain.space.point(&tracks, &position)?,
                BTreeSet::new(),
            );
            for step in &game.sides[0].steps {
                let step = Step {
                    relation: step.relation.and(&here)?,
                    piles: step.piles.clone(),
                };
                let (options, mut step) = (wanted(&step)?, step);
                self.show(options.clone(), &step, &position, most, &mut shown)?;
                // Parts are shown in order and without empty ones, so any of them may lead.
                for _ in 0..if step.piles.len() > 1 {
                    step.piles.len()
                } else {
                    0
                } {
                    step.piles.rotate_left(1);
                    let leader = &step.piles[0].tracks[..1];
                    let empty = game.domain.space.point(leader, &[0])?;
                    let is_hidden = self.empty_is_nothing();
                    let led = if is_hidden {
                        options.without(&empty)?
                    } else {
                        options.clone()
                    };
                    self.show(led, &step, &position, most, &mut shown)?;
                }
            }
            Ok(shown)
        })?;
        let fitted =
            |it: i128| u64::try_from(it).map_err(|_| Error::limit("a move passes 64 bits"));
        let numbers = |it: Shown| it.piles.concat().into_iter().map(fitted).collect();
        shown.into_iter().take(most).map(numbers).collect()
    }

    fn empty_is_nothing(&self) -> bool {
        self.game().coordinates == 1 && self.game().sides[0].over.at(&[0]) != 0
    }

    /// Adds the first `most` of a step's `options`.
    fn show(
        &self,
        mut options: Automaton,
        step: &Step,
        position: &[i128],
        most: usize,
        shown: &mut BTreeSet<Shown>,
    ) -> Attempt<()> {
        let (space, before) = (&self.game().domain.space, position.iter().sum::<i128>());
        let numbers = step.piles.iter().flat_map(|it| &it.tracks);
        let mut take = Linear::default();
        for track in 0..position.len() {
            take = sum(&take, 1, &Linear::unknown(track))?;
        }
        for &track in numbers.clone() {
            take = sum(&take, -1, &Linear::unknown(track))?;
        }
        let mut keys = vec![vec![take.clone(), sum(&Linear::default(), -1, &take)?]];
        keys.extend(numbers.map(|&it| vec![Linear::unknown(it)]));
        let empty_is_nothing = self.empty_is_nothing();
        for _ in 0..most {
            let mut first = options.clone();
            let mut keys = keys.iter();
            let (example, point) = loop {
                let Some(example) = first.example()? else {
                    return Ok(());
                };
                let values: Vec<i128> = options.tracks().iter().map(|&it| example.of(it)).collect();
                let point = space.point(options.tracks(), &values)?;
                match keys.next() {
                    Some(key) if !first.without(&point)?.is_empty() => {
                        first = where_least(&first, key)?;
                    }
                    _ => break (example, point),
                }
            };
            options = options.without(&point)?;
            let mut piles = Vec::new();
            for pile in &step.piles {
                let numbers: Vec<i128> = pile.tracks.iter().map(|&it| example.of(it)).collect();
                match pile.copies.map_or(1, |it| example.of(it.track)) {
                    _ if empty_is_nothing && numbers == [0] => {}
                    copies @ ..MOST_PILES => piles.extend(vec![numbers; copies as usize]),
                    _ => return outside("a move leaves too many parts to write out"),
                }
            }
            if piles.is_empty() && empty_is_nothing {
                piles.push(vec![0]);
            }
            piles.sort_unstable();
            let take = (before - piles.iter().flatten().sum::<i128>()).abs();
            shown.insert(Shown { take, piles });
        }
        Ok(())
    }

    /// The automaton as a formula in these coordinates, if one gives such entries.
    pub fn formula(&self, of: Of, coordinates: &[&str]) -> Option<String> {
        let entries = self.entries(of)?;
        let position = coordinates.join(",");
        let largest = match coordinates {
            [only] => only.to_string(),
            _ => format!("max({position})"),
        };
        let call = |output: fn(i128) -> i128| {
            let tracks = Vec::from_iter(0..coordinates.len());
            let space = &entries.space;
            let whole = self.attempt(|| {
                let origin = space.point(&tracks, &vec![0; tracks.len()])?;
                entries.zip(&origin, |entry, _| output(entry))
            });
            let whole = whole.ok()?;
            let rows = (0..whole.states() as u32).map(|state| {
                let next = (0..1 << tracks.len()).map(|letter| whole.after(state, letter));
                format!("{},{}", whole.output(state), joined(next, ","))
            });
            let weights = match space.digits {
                Digits::Binary => format!("powers(2, {largest})"),
                Digits::Fibonacci => format!("fibonacci({largest})"),
            };
            let table = joined(rows, ", ");
            Some(format!("automaton([{table}], {weights}, [{position}])"))
        };
        let draws = self.attempt(|| self.game().domain.without(entries)).ok()?;
        Some(match of {
            Of::Values => call(|value| value)?,
            _ if draws.is_empty() => format!("{} == 0", call(|result| (result < 0).into())?),
            _ => format!("[first, draw, second][{}]", call(|result| 1 - result)?),
        })
    }
}
