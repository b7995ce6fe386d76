//! Chooses how a rule or a formula on positions is worked out, and says what that costs.

use super::super::formula::gives_truth;
use super::super::piles::heading;
use super::super::recurrence::{Definition, Gives, Method, Patience, Recurrence, Survey};
use super::super::work::MOST_ITEMS;
use super::super::{Lowering, Span};
use super::turn::Valuing;
use crate::base::Result;
use crate::lang::tree::Payoff;
use crate::problem::{PileFormula, States};

/// No memory holds a longer line of play.
const LONGEST_PLAY: i128 = 1 << 28;
/// The steps of one move: in a table, and in a search whose positions lie in a grid.
const TABLE_STEPS: f64 = 1.0;
const SEARCH_STEPS: f64 = 8.0;

pub fn gives(stated: &PileFormula) -> Gives {
    match gives_truth(stated) {
        true => Gives::Truth,
        false => Gives::Number(Span::NATURAL),
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn survey_rule(&self, valuing: &Valuing<'a>, asked: &Recurrence) -> Result<Survey> {
        let coordinates = valuing.coordinates();
        let body = &|this: &mut Self| this.position_value(valuing);
        self.survey(asked, &valuing.definition(&coordinates, body))
    }

    pub(super) fn solve_rule(
        &mut self,
        draft: Valuing<'a>,
        asked: &Recurrence,
        survey: &Survey,
    ) -> Result<()> {
        let (rule, gives, coordinates) = (draft.rule, draft.gives, draft.coordinates());
        let gives = match rule.payoff {
            Payoff::Score => {
                // The last draft knew the most, so only its numbers count.
                draft.largest.take();
                let body = &|this: &mut Self| this.position_value(&draft);
                self.rehearse(asked, &draft.definition(&coordinates, body), survey)?;
                let [gain, last] = draft.largest.get();
                let moves = survey.depth.unwrap_or(LONGEST_PLAY).min(LONGEST_PLAY);
                let most = (gain * moves + last).min(Span::I64.high);
                Gives::Number(Span::new(-most, most))
            }
            Payoff::Grundy | Payoff::Outcome => gives,
        };
        let valuing = Valuing { gives, ..draft };
        let body = &|this: &mut Self| this.position_value(&valuing);
        let definition = valuing.definition(&coordinates, body);
        let at = self.problem.play.as_ref().map_or(0, |play| play.at);
        self.note(format!("Idea: {}", idea(&valuing)));
        match rule
            .endless
            .filter(|_| survey.order.is_none() && survey.depth.is_none())
        {
            Some(endless) => {
                self.note(
                    "Play may be endless, so positions are decided backwards from where it ends."
                        .into(),
                );
                self.afford_search(at, asked, survey)?;
                let written = self.retrograde(&valuing, endless, asked, &definition, survey)?;
                let valuing = Valuing {
                    is_the_movers: false,
                    ..valuing.clone()
                };
                self.finish_recurrence(asked, described(&valuing), written);
                Ok(())
            }
            None => {
                let method = self.method(at, asked, survey, Patience::Some)?;
                self.recurrence(asked, described(&valuing), &definition, survey, method)
            }
        }
    }

    pub(super) fn solve_formula(
        &mut self,
        stated: &'a PileFormula,
        asked: &Recurrence,
        provenance: &str,
    ) -> Result<()> {
        let (formula, gives) = (&stated.formula, gives(stated));
        let definition = Definition {
            signature: &formula.signature,
            coordinates: &formula.signature.coordinates,
            gives,
            body: &|this| {
                this.note_multisets(&formula.signature);
                match gives {
                    Gives::Truth => this.test(&formula.body),
                    Gives::Number(_) => this.int(&formula.body).map(|it| this.natural(it)),
                }
            },
        };
        let (hint, subject, idea) = match stated.states {
            States::Value => ("grundy", "A position's Grundy value", "its Grundy value is"),
            States::Wins => (
                "wins",
                "Whether the first player wins",
                "the first player wins if",
            ),
        };
        self.note(format!(
            "Idea: at a position, {idea}: {}",
            formula.signature.text
        ));
        let survey = self.survey(asked, &definition)?;
        let at = self.problem.play.as_ref().map_or(0, |play| play.at);
        let method = match survey.recurs() {
            true => self.method(at, asked, &survey, Patience::None)?,
            false => {
                self.note("Cost: the formula, once a position.".into());
                Method::Recursion
            }
        };
        let heading = heading(
            hint,
            format!("{subject}. This formula {provenance}."),
            gives.ty(),
        );
        self.recurrence(asked, heading, &definition, &survey, method)
    }

    /// A table where one is possible and quick, and otherwise a search of what can be reached.
    fn method(
        &mut self,
        at: usize,
        asked: &Recurrence,
        survey: &Survey,
        patience: Patience,
    ) -> Result<Method> {
        if let Some(axes) = survey
            .order
            .clone()
            .filter(|_| !survey.may_fail && survey.recurs())
            && survey
                .table_size(asked, &axes)
                .is_some_and(|size| size <= MOST_ITEMS)
            && let Some(cells) = survey.cells()
            && let steps = cells * (survey.calls + 1.0) * TABLE_STEPS * asked.builds
            && self.work.allows_steps(steps * 3.0)
        {
            self.afford(at, "this table", steps)?;
            self.note(format!("Cost: a table of {}.", size_of(cells, survey)));
            return Ok(Method::Table(axes));
        }
        self.afford_search(at, asked, survey)?;
        Ok(match survey.depth {
            Some(depth) if depth <= self.target.deepest_recursion() => Method::Recursion,
            _ if !survey.recurs() => Method::Recursion,
            _ => Method::Stack(patience),
        })
    }

    fn afford_search(&mut self, at: usize, asked: &Recurrence, survey: &Survey) -> Result<()> {
        match self.search_steps(asked, survey).zip(survey.cells()) {
            Some((steps, cells)) => {
                self.note(format!(
                    "Cost: a search of at most {}.",
                    size_of(cells, survey)
                ));
                self.afford(at, "this search", steps)
            }
            None => self.afford_by_trial(at, asked),
        }
    }

    /// The steps of a search, if even all the positions within its bounds are few enough.
    pub(super) fn search_steps(&self, asked: &Recurrence, survey: &Survey) -> Option<f64> {
        let cells = survey.cells().filter(|_| survey.fits_a_grid(asked))?;
        let steps = cells * (survey.calls + 1.0) * SEARCH_STEPS * asked.builds;
        self.work.allows_steps(steps).then_some(steps)
    }
}

fn size_of(cells: f64, survey: &Survey) -> String {
    let [cells, calls] = [cells, survey.calls].map(|it| crate::base::text::grouped(it as u128));
    format!("{cells} positions, with up to {calls} moves each")
}

fn idea(valuing: &Valuing) -> &'static str {
    match (valuing.gives, valuing.rule.payoff) {
        (Gives::Truth, _) => {
            "the mover wins if some move leads to a position that the other loses."
        }
        (_, Payoff::Grundy) => {
            "a position's Grundy value is the mex of its options. Parts add by xor."
        }
        (_, Payoff::Outcome) => "the mover takes a win if there is one, and otherwise a draw.",
        (_, Payoff::Score) => {
            "the mover takes the move with the best gain, less what the other then gets."
        }
    }
}

fn described(valuing: &Valuing) -> super::super::Function {
    let who = if valuing.is_the_movers {
        "the mover"
    } else {
        "the first player"
    };
    let (hint, subject) = match (valuing.gives, valuing.rule.payoff) {
        (Gives::Truth, _) => ("wins", format!("Whether {who} wins")),
        (_, Payoff::Grundy) => ("grundy", "A position's Grundy value".into()),
        (_, Payoff::Outcome) => (
            "outcome",
            format!("1 if {who} wins, 0 for a draw, and -1 otherwise"),
        ),
        (_, Payoff::Score) => ("best_score", format!("By how much {who} leads in the end")),
    };
    let comment = format!("{subject}, under the rule {}", valuing.rule.signature.text);
    heading(hint, comment, valuing.gives.ty())
}
