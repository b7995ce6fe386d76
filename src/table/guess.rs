//! Holds a user's formula against a game: one for the value, or a condition for "first wins".

use super::json::{Members, array};
use super::{Format, Wanted, verdict};
use crate::base::text::{grouped, joined};
use crate::base::{ErrorKind, Result};
use crate::discover::Of;
use crate::discover::{Findings, Reach, Survey, View, positions};
use crate::lang::eval::Evaluator;

pub struct Check {
    of: Of,
    axes: String,
    from: u64,
    to: u64,
    /// The game's largest number, where the check ends too soon to show its effect.
    unreached: Option<u64>,
    counterexample: Option<Counterexample>,
}

/// The smallest by the sum of its coordinates, and then by the first.
struct Counterexample {
    position: Vec<u64>,
    actual: u128,
    guessed: i64,
}

impl Check {
    /// Without `--to`, it goes as far as the search for a pattern would, divided among `games`.
    pub fn run(view: &View, formula: &mut Evaluator, wanted: Wanted, games: u64) -> Result<Self> {
        let of = match formula.tree().body.is_condition() {
            true => Of::Outcomes,
            false => view.of(),
        };
        let work = Reach::DEFAULT.work / games.min(8);
        let reach = wanted.prepare(
            view,
            Reach {
                work,
                ..Reach::DEFAULT
            },
        )?;
        let mut to = *wanted.range(view)?.end();
        if wanted.to.is_none() {
            let Survey { side, failure, .. } = Survey::take(view, reach, || false);
            let is_faulty = failure.is_some_and(|it| it.kind() != ErrorKind::Limit);
            if side > wanted.from && (side > to || !is_faulty) {
                to = side - 1;
            }
        }
        let size = |position: &[u64]| position.iter().map(|&it| u128::from(it)).sum::<u128>();
        let mut found: Option<Counterexample> = None;
        positions(view.axes().len(), wanted.from..=to, |position| {
            if found
                .as_ref()
                .is_some_and(|it| size(&it.position) <= size(position))
            {
                return Ok(());
            }
            let actual = of.entry(view.entry(position)?);
            let guessed = of.entry(view.evaluate(formula, position)?);
            if u128::try_from(guessed) != Ok(actual) {
                let position = position.to_vec();
                found = Some(Counterexample {
                    position,
                    actual,
                    guessed,
                });
            }
            Ok(())
        })?;
        let is_short = Findings::is_too_short(view, to.saturating_add(1)) && wanted.to.is_none();
        Ok(Self {
            of,
            axes: view.axes().join(","),
            from: wanted.from,
            to,
            unreached: is_short.then_some(view.clues.scale()),
            counterexample: found,
        })
    }

    pub fn holds(&self) -> bool {
        self.counterexample.is_none()
    }

    /// One line. `setting` is the name and value of a swept parameter.
    pub fn report(&self, format: Format, setting: Option<(&str, i64)>) -> String {
        if format == Format::Json {
            return self.json(setting);
        }
        let setting = setting.map_or(String::new(), |(name, value)| format!("{name}={value}: "));
        let Some(Counterexample {
            position,
            actual,
            guessed,
        }) = &self.counterexample
        else {
            let what = match self.of {
                Of::Values | Of::Answer => "gives the value",
                Of::Outcomes => "tells who wins",
            };
            let (from, to) = (grouped(self.from), grouped(self.to));
            let warning = self.unreached.map_or(String::new(), |scale| {
                format!(
                    " The game mentions {}, so larger piles may differ.",
                    grouped(scale)
                )
            });
            return format!(
                "{setting}The guess {what} for {} from {from} to {to}. That is no proof.{warning}",
                self.axes
            );
        };
        let difference = match (self.of, actual) {
            (Of::Values | Of::Answer, _) => {
                format!("the value is {actual}, but the guess gives {guessed}")
            }
            (Of::Outcomes, 0) => "the first player loses, but the guess is true".into(),
            (Of::Outcomes, _) => "the first player wins, but the guess is false".into(),
        };
        let position = joined(position, ",");
        format!(
            "{setting}The guess fails at {} = {position}: {difference}.",
            self.axes
        )
    }

    fn json(&self, setting: Option<(&str, i64)>) -> String {
        let mut members = Members::default();
        members
            .add("holds", self.holds())
            .text("of", self.of.name());
        if let Some((name, value)) = setting {
            members.add("with", Members::default().add(name, value).object());
        }
        let Some(Counterexample {
            position,
            actual,
            guessed,
        }) = &self.counterexample
        else {
            return members
                .add("from", self.from)
                .add("checked_to", self.to)
                .object();
        };
        members.add("counterexample", array(position));
        match self.of {
            Of::Values | Of::Answer => members.add("actual", actual).add("guessed", guessed),
            Of::Outcomes => members
                .text("actual", verdict(*actual))
                .text("guessed", verdict(1 - actual)),
        };
        members.object()
    }
}
