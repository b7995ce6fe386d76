//! What was found: each pattern, what it is of, and how it is known.

use std::fmt;

use super::View;
use super::fitters::tile::Tile;
use crate::base::text::grouped;
use crate::base::{Error, ErrorKind, Result};
use crate::lang::eval::{Evaluator, all_signed, signed};
use crate::lang::tree::Formula;
use crate::sg::{Period, Theorem};

/// A longer formula is left to `--json`, unless it is the one asked for.
const LONGEST_SHOWN: usize = 600;

/// What a pattern is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Of {
    /// The Grundy value of a position.
    Values,
    /// 1 where the first player wins a position, else 0.
    Outcomes,
    /// The verdict or the score of a case.
    Answer,
}

impl Of {
    pub fn name(self) -> &'static str {
        match self {
            Self::Values => "values",
            Self::Outcomes => "outcomes",
            Self::Answer => "answer",
        }
    }

    /// That of the line which states it in a problem file.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Values => "value",
            Self::Outcomes => "wins",
            Self::Answer => "answer",
        }
    }

    /// The entry of a position that is worth `value`.
    pub fn entry<T: From<bool> + PartialEq>(self, value: T) -> T {
        match self {
            Self::Values | Self::Answer => value,
            Self::Outcomes => T::from(value != T::from(false)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    Proved(Theorem),
    /// Proved wherever the pile, or each coordinate, is at least this.
    Induction {
        from: u64,
    },
    /// It has held wherever the pile, or each coordinate, is within these.
    Checked {
        from: u64,
        to: u64,
    },
    /// It has held on this many different cases.
    Cases(u64),
}

impl Evidence {
    pub fn is_proof(self) -> bool {
        matches!(self, Self::Proved(_) | Self::Induction { .. })
    }
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let theorem = match *self {
            Self::Checked { from: 0, to } => {
                return write!(f, "observed to {}, not proved", grouped(to));
            }
            Self::Checked { from, to } => {
                return write!(f, "observed from {from} to {}, not proved", grouped(to));
            }
            Self::Cases(count) => {
                return write!(f, "observed on {} cases, not proved", grouped(count));
            }
            Self::Induction { from: 0 } => "induction",
            Self::Induction { from } => return write!(f, "proved by induction from {from} on"),
            Self::Proved(Theorem::ClosedForm) => "the game's closed form",
            Self::Proved(Theorem::Window) => "a repeated window",
            Self::Proved(Theorem::GuySmith) => "the Guy-Smith theorem",
            Self::Proved(Theorem::Austin) => "Austin's theorem",
        };
        write!(f, "proved by {theorem}")
    }
}

/// The `kind` of a pattern, in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Family {
    Period,
    FiniteLosingSet,
    Threshold,
    Valuation,
    Digits,
    Primes,
    LosingSet,
    Linear,
    SelfSimilar,
    Tile,
    Band,
    Independent,
    /// Any other.
    Formula,
    /// No formula, but a table that reads the digits.
    Automaton,
}

impl Family {
    pub fn name(self) -> &'static str {
        match self {
            Self::Period => "period",
            Self::FiniteLosingSet => "finite-losing-set",
            Self::Threshold => "threshold",
            Self::Valuation => "valuation",
            Self::Digits => "digits",
            Self::Primes => "prime-structure",
            Self::LosingSet => "losing-set",
            Self::Linear => "linear-by-residue",
            Self::SelfSimilar => "self-similar",
            Self::Tile => "tile",
            Self::Band => "band",
            Self::Independent => "independent-coordinates",
            Self::Formula => "formula",
            Self::Automaton => "automaton",
        }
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
    pub formula: Option<Formula>,
}

#[derive(Clone, Default)]
pub struct Findings {
    /// At most one formula of each kind, in the order of `Of`, and then any automata.
    pub patterns: Vec<Pattern>,
    /// The side of the table that was searched, if one was.
    pub searched: Option<u64>,
    /// What kept the table from going further.
    pub failure: Option<Error>,
    /// Whether the clock ended the search, so that another run may find more.
    pub is_cut_short: bool,
    /// Sentences on what was tried and seen, mostly where nothing was found.
    pub notes: Vec<String>,
    /// Why induction left something unproved.
    pub unproved: Option<String>,
}

impl Findings {
    pub fn pattern(&self, of: Of) -> Option<&Pattern> {
        self.patterns.iter().find(|it| it.of == of)
    }

    /// A sentence, if there are patterns and none is proved.
    pub fn why_unproved(&self) -> Option<String> {
        let is_proved = self.patterns.iter().any(|it| it.evidence.is_proof());
        let why = self
            .unproved
            .as_ref()
            .filter(|_| !is_proved && !self.patterns.is_empty())?;
        Some(format!("There is no proof, as {why}."))
    }

    /// Gives the error that ended the table, if the rule is to blame for it.
    pub fn refuse_a_faulty_rule(&self) -> Result<()> {
        let fault = self
            .failure
            .clone()
            .filter(|it| it.kind() == ErrorKind::Invalid);
        fault.map_or(Ok(()), Err)
    }
}

impl Pattern {
    pub fn new(family: Family, of: Of, evidence: Evidence, formula: Option<Formula>) -> Self {
        Self {
            family,
            of,
            evidence,
            period: None,
            tile: None,
            formula,
        }
    }

    /// The game's own engine has such a one already, so its formula would add nothing.
    pub fn is_a_proved_period(&self) -> bool {
        matches!(self.evidence, Evidence::Proved(_)) && self.period.is_some()
    }

    pub fn text(&self) -> Option<&str> {
        self.formula.as_ref().map(|it| &*it.signature.text)
    }

    pub fn is_long(&self) -> bool {
        self.text().is_some_and(|it| it.len() > LONGEST_SHOWN)
    }

    /// As a line of a problem file.
    pub fn line(&self) -> Option<String> {
        Some(format!("{} {}", self.of.keyword(), self.text()?))
    }

    /// Its family and its evidence, in words.
    pub fn description(&self) -> String {
        let mut text = match (self.family, self.period) {
            (Family::FiniteLosingSet, Some(period)) => {
                format!("no losing pile after {}", grouped(period.preperiod - 1))
            }
            (_, Some(period)) => {
                let saltus = match period.saltus {
                    0 => String::new(),
                    saltus => format!(", saltus {}", grouped(saltus)),
                };
                let (length, preperiod) = (grouped(period.length), grouped(period.preperiod));
                format!("period {length}{saltus}, preperiod {preperiod}")
            }
            (family, None) => family.name().replace('-', " ").replace("self ", "self-"),
        };
        if let Some([x, y]) = self.tile.map(|it| it.0) {
            text += &format!(", repeating every {} by {}", x.length, y.length);
        }
        format!("{text} ({})", self.evidence)
    }

    /// Its formula as a sentence, unless it has none.
    pub fn equation(&self) -> Option<String> {
        Some(equation(self.of, self.formula.as_ref()?))
    }

    /// What the pattern says of a pile. Its first period must be within the view's reach.
    pub fn predictor(&self, view: &View) -> Predictor {
        match (self.period, &self.formula) {
            (None, Some(formula)) => {
                Predictor::Formula(Box::new(Evaluator::new(formula, view.budget)))
            }
            (period, _) => {
                let period = period.expect("only a period lacks a formula");
                Predictor::Period(period, self.of, Box::new(view.clone()))
            }
        }
    }
}

pub fn equation(of: Of, formula: &Formula) -> String {
    let (text, names) = (
        &formula.signature.text,
        formula.signature.coordinate_names(),
    );
    match of {
        _ if text.len() > LONGEST_SHOWN => "its formula is long: --json has it".into(),
        Of::Values => format!("g({}) = {text}", names.join(",")),
        Of::Outcomes => format!("first wins when {text}"),
        Of::Answer => format!("the answer is {text}"),
    }
}

pub enum Predictor {
    Period(Period, Of, Box<View>),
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
