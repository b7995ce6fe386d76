//! Proves the `value`, `wins` or `answer` line of a problem.
//!
//! `posed` puts the problem in the prover's terms, and `setting` gives its parameters values.

mod posed;
mod setting;

use std::io::Write;
use std::ops::RangeInclusive;

pub use posed::Posed;
use setting::Setting;

use super::{Claim, Counterexample, Statement, Verdict, work};
use crate::base::text::joined;
use crate::base::{Budget, Error, Outcome, Result};
use crate::discover::Of;
use crate::discover::problem::only_position;
use crate::lang::Type;
use crate::lang::eval::written;
use crate::lang::tree::{Binary, Expr, Formula};
use crate::problem::{Problem, States, check_formula, shell};

/// What is said of a formula that is proved.
pub const PROVED: &str = "is proved by induction, for every case within the limits";
/// Every setting of the parameters is tried, if there are no more than this.
const MOST_SETTINGS: u128 = 200;
/// Otherwise so many values of each are, from its least.
const SMALL_VALUES: i64 = 12;
const MOST_PARAMETERS: usize = 4;

/// A formula that a problem states, or might.
#[derive(Clone, Copy)]
pub enum Line<'l> {
    /// Of one position: of any, or of those in a range.
    OfPosition(&'l Formula, Of, Option<&'l RangeInclusive<i64>>),
    /// The `answer` that the problem has.
    Answer,
}

pub enum Ruling {
    /// For every valid case.
    Proved,
    /// For these values of the parameters, in words.
    ProvedFor(String),
    False(Refutation),
    /// Why not.
    Unknown(Error),
}

pub struct Refutation {
    pub counterexample: Counterexample,
    pub of: Of,
    pub with: Vec<(String, i64)>,
    /// Whether some valid case is known to start there.
    pub is_certain: bool,
}

impl Ruling {
    /// Words that follow "as", unless it is proved.
    pub fn why_unproved(&self) -> Option<String> {
        match self {
            Self::Proved => None,
            Self::ProvedFor(values) => Some(format!("induction covers only {values}")),
            Self::False(it) => Some(format!("it {}, if that can occur", it.words())),
            Self::Unknown(why) => Some(why.to_string()),
        }
    }
}

impl Refutation {
    pub fn entry(&self, entry: i128) -> String {
        match self.of {
            Of::Values => entry.to_string(),
            Of::Outcomes | Of::Answer => Outcome::of_score(entry as i64).word().into(),
        }
    }

    /// What the formula does wrong, after its subject.
    pub fn words(&self) -> String {
        let (found, with) = (&self.counterexample, self.with.iter());
        let with = match joined(with.map(|(name, value)| format!("{name} = {value}")), ", ") {
            none if none.is_empty() => none,
            some => format!(" with {some}"),
        };
        let (claimed, actual) = (self.entry(found.claimed.into()), self.entry(found.actual));
        let position = written(&found.position);
        format!("gives {claimed} at position {position}{with}, but the rule gives {actual}")
    }
}

impl<'l> Line<'l> {
    pub fn all_of(problem: &'l Problem) -> Vec<Self> {
        let Some(play) = &problem.play else {
            return Vec::new();
        };
        let stated = play.game.formulas().and_then(|it| it.formula.as_ref());
        let stated = stated.map(|it| {
            let of = match it.states {
                States::Value => Of::Values,
                States::Wins => Of::Outcomes,
            };
            Self::OfPosition(&it.formula, of, it.piles.as_ref())
        });
        let answer = play.answer.as_ref().map(|_| Self::Answer);
        stated.into_iter().chain(answer).collect()
    }

    pub fn of(self) -> Of {
        match self {
            Self::OfPosition(_, of, _) => of,
            Self::Answer => Of::Answer,
        }
    }

    fn body(self, problem: &'l Problem) -> &'l Expr {
        match self {
            Self::OfPosition(formula, ..) => &formula.body,
            Self::Answer => (problem.play.as_ref().and_then(|it| it.answer.as_ref()))
                .expect("the problem has an answer"),
        }
    }

    pub fn prove(self, problem: &Problem, work: u64) -> Ruling {
        self.try_to_prove(problem, work)
            .unwrap_or_else(Ruling::Unknown)
    }

    /// Takes the settings of the parameters in growing cubes, for as long as each is proved.
    fn try_to_prove(self, problem: &Problem, mut work: u64) -> Result<Ruling> {
        let posed = self.posed(problem)?;
        let (names, ranges): (Vec<_>, Vec<_>) = posed.ranges()?.into_iter().unzip();
        if ranges.iter().any(RangeInclusive::is_empty) {
            return Err(Error::limit("no parameter keeps its limits"));
        }
        if ranges.len() > MOST_PARAMETERS {
            return Err(Error::limit("it has too many parameters"));
        }
        let lengths = ranges.iter().map(|it| it.end().abs_diff(*it.start()));
        let settings =
            (lengths.clone()).fold(1u128, |all, it| all.saturating_mul(u128::from(it) + 1));
        let is_whole = settings <= MOST_SETTINGS;
        let sides = match is_whole {
            true => lengths.max().unwrap_or(0) as i64 + 1,
            false => SMALL_VALUES,
        };
        work /= if is_whole { 1 } else { 8 };
        let proved_for = |sides: i64| {
            let each = names.iter().zip(&ranges).map(|(name, range)| {
                let last = range.start().saturating_add(sides - 1).min(*range.end());
                format!("{name} from {} to {last}", range.start())
            });
            Ruling::ProvedFor(joined(each, " and "))
        };
        for side in 0..sides {
            let mut layer = Vec::from_iter((ranges.is_empty()).then(Vec::new));
            shell(&ranges, side, &mut |values| {
                layer.push(values.to_vec());
                true
            });
            for values in layer {
                match self
                    .test(&posed.setting(&values), &mut work)
                    .unwrap_or_else(Verdict::Unknown)
                {
                    Verdict::Proved => {}
                    Verdict::Unknown(why) if side == 0 => return Err(why),
                    Verdict::Unknown(_) => return Ok(proved_for(side)),
                    Verdict::False(counterexample) => {
                        return Ok(Ruling::False(Refutation {
                            counterexample,
                            of: self.of(),
                            with: names.iter().map(|&it| it.into()).zip(values).collect(),
                            is_certain: posed.is_exact,
                        }));
                    }
                }
            }
        }
        Ok(if is_whole {
            Ruling::Proved
        } else {
            proved_for(sides)
        })
    }

    fn statement(self, setting: &Setting) -> Result<Statement> {
        match self {
            Self::OfPosition(formula, ..) => setting.of_position(formula),
            Self::Answer => setting.of_case(self.body(setting.posed.problem)),
        }
    }

    fn posed(self, problem: &Problem) -> Result<Posed<'_>> {
        match self {
            Self::OfPosition(formula, ..) => Posed::new(problem, Some(formula)),
            Self::Answer if only_position(problem).is_some() => Posed::new(problem, None),
            Self::Answer => {
                Posed::new(problem, None).and(Err(Error::limit("a case has any number of piles")))
            }
        }
    }

    /// As a formula in the coordinates alone, if no parameter varies.
    pub fn with_fixed_parameters(self, problem: &Problem) -> Option<Statement> {
        let posed = self.posed(problem).ok().filter(|it| it.varied.is_empty())?;
        self.statement(&posed.setting(&[])).ok()
    }

    fn test(self, setting: &Setting, work: &mut u64) -> Result<Verdict> {
        let mut assumed = setting.assumptions()?;
        let (statement, of) = (&self.statement(setting)?, self.of());
        if of == Of::Answer && statement.formula.body.ty != Type::Outcome {
            return Err(Error::limit("the formula gives no verdict"));
        }
        if let Self::OfPosition(_, _, Some(piles)) = self {
            let ends = [
                (Binary::GreaterOrEqual, piles.start()),
                (Binary::LessOrEqual, piles.end()),
            ];
            assumed.extend(
                ends.map(|(op, &end)| Statement::bound(&statement.formula.signature, 0, op, end)),
            );
        }
        let mut prover = setting.prover(assumed, *work)?;
        let verdict = prover.test(Claim { statement, of });
        *work = prover.work_left;
        Ok(verdict)
    }
}

/// How far the formulas of a problem are known to be right, as words that follow "the formula".
/// `None` if it has none, or nothing to hold them against. A wrong one is an error.
pub fn vouch_for_formulas(problem: &Problem, budget: Budget) -> Result<Option<String>> {
    let lines = Line::all_of(problem);
    let rulings = Vec::from_iter(lines.iter().map(|it| it.prove(problem, work(budget))));
    if !rulings.is_empty() && rulings.iter().all(|it| matches!(it, Ruling::Proved)) {
        return Ok(Some(PROVED.into()));
    }
    let Some(checked) = check_formula(problem, budget)? else {
        return Ok(None);
    };
    let mut words = format!("was {checked}, which is no proof");
    for (line, ruling) in lines.iter().zip(&rulings) {
        match ruling {
            Ruling::False(it) if it.is_certain => {
                let error = Error::new(format!("this {}", it.words()));
                let error =
                    error.with_hint("if that cannot occur, say so in \"limits\" or \"assume\"");
                return Err(problem.source.locate(line.body(problem).at, error));
            }
            Ruling::False(it) => words += &format!(". It {}, if that can occur", it.words()),
            Ruling::ProvedFor(values) if lines.len() == 1 => {
                words += &format!(". Only for {values} is it proved, by induction");
            }
            Ruling::Proved | Ruling::ProvedFor(_) | Ruling::Unknown(_) => {}
        }
    }
    if let Some(warning) = checked.warning() {
        // A warning that cannot be shown must not fail the command.
        let _ = writeln!(std::io::stderr(), "grundy: warning: {warning}");
    }
    Ok(Some(words))
}
