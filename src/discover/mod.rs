//! Finds the patterns of a game: tabulates it as far as a fixed amount of work allows, asks the
//! fitters for formulas, and keeps those that the evaluator confirms on the whole table.

pub mod pattern;
mod probe;
mod search;
mod survey;
#[cfg(test)]
mod tests;
mod view;

use std::rc::Rc;

pub use search::{Findings, agrees};
pub use survey::{Reach, Survey};
pub use view::{View, positions};

use crate::base::text::grouped;
use crate::base::{Budget, Result};
use crate::discover::pattern::tile::Tile;
use crate::discover::pattern::{Family, Of};
use crate::games::model::PileGame;
use crate::lang::eval::{Evaluator, all_signed, signed};
use crate::sg::{Period, Theorem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    Proved(Theorem),
    /// The largest pile, or coordinate, up to which it has been seen to hold.
    CheckedTo(u64),
}

impl std::fmt::Display for Evidence {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let theorem = match *self {
            Self::CheckedTo(last) => return write!(f, "observed to {}", grouped(last)),
            Self::Proved(Theorem::ClosedForm) => "the game's closed form",
            Self::Proved(Theorem::Window) => "a repeated window",
            Self::Proved(Theorem::GuySmith) => "the Guy-Smith theorem",
            Self::Proved(Theorem::Austin) => "Austin's theorem",
        };
        write!(f, "proved by {theorem}")
    }
}

#[derive(Clone, Debug)]
pub struct Pattern {
    pub family: Family,
    pub of: Of,
    pub evidence: Evidence,
    pub period: Option<Period>,
    pub tile: Option<Tile>,
    /// Missing only for a period too long to write out.
    pub formula: Option<String>,
}

impl Pattern {
    /// What the pattern says of a pile. Its first period must be within the view's reach.
    pub fn predictor(&self, view: &View) -> Result<Predictor> {
        Ok(match (self.period, &self.formula) {
            (Some(period), _) => Predictor::Period(period, self.of, view.clone()),
            (None, formula) => Predictor::Formula(Box::new(
                view.formula(formula.as_deref().unwrap_or_default())?,
            )),
        })
    }
}

pub enum Predictor {
    Period(Period, Of, View),
    Formula(Box<Evaluator>),
}

impl Predictor {
    pub fn entry(&mut self, position: &[u64]) -> Result<u128> {
        match self {
            Self::Period(period, of, view) => {
                let pile = position[0];
                let rounds = pile.saturating_sub(period.preperiod) / period.length;
                let early = of.entry(view.entry(&[pile - rounds * period.length])?);
                Ok(early + u128::from(rounds) * u128::from(period.saltus))
            }
            Self::Formula(formula) => Ok(match *position {
                [pile] => formula.at(&[signed(pile)?]),
                _ => formula.at(&all_signed(position)?),
            }? as u128),
        }
    }
}

/// An observed pattern, as an export needs it.
pub struct Observed {
    pub formula: String,
    pub of: Of,
    pub checked_to: u64,
}

/// The best observed pattern with a formula, of a game on one coordinate: of values if there is
/// one. `settings` is the text that gave its parameters their values.
pub fn best_pattern(game: &Rc<dyn PileGame>, settings: &str, budget: Budget) -> Option<Observed> {
    let view = View::of_one_pile(game, settings, budget)?;
    let mut patterns = Findings::by_default(&view).patterns.into_iter();
    patterns.find_map(|pattern| match pattern.evidence {
        Evidence::Proved(_) => None,
        Evidence::CheckedTo(checked_to) => Some(Observed {
            formula: pattern.formula?,
            of: pattern.of,
            checked_to,
        }),
    })
}
