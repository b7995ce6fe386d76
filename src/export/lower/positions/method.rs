//! A rule as a function of a position.

use super::super::recurrence::{Gives, Heading, Patience, Recurrence, Survey};
use super::super::{Lowering, Span};
use super::moves::has_sums;
use super::turn::Valuing;
use crate::base::Result;
use crate::lang::tree::Payoff;

/// No memory holds a longer line of play.
const LONGEST_PLAY: i128 = 1 << 28;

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
            Payoff::Grundy if gives != Gives::Truth => Gives::mex_of(survey.calls, has_sums(rule)),
            Payoff::Grundy | Payoff::Outcome => gives,
        };
        let valuing = Valuing { gives, ..draft };
        let body = &|this: &mut Self| this.position_value(&valuing);
        let definition = valuing.definition(&coordinates, body);
        let estimators = self.estimators_of_rule(asked);
        self.note(format!("Idea: {}", idea(&valuing)));
        if !self.problem.heading.title.contains(&rule.signature.text) {
            self.note(format!("The rule: {}", rule.signature.text));
        }
        match rule
            .endless
            .filter(|_| survey.order.is_none() && survey.depth.is_none())
        {
            Some(endless) => {
                self.note(
                    "Play may be endless, so positions are decided backwards from where it ends."
                        .into(),
                );
                self.afford_search(&estimators, asked, survey)?;
                let written = self.retrograde(&valuing, endless, asked, &definition, survey)?;
                let valuing = Valuing {
                    is_the_movers: false,
                    ..valuing.clone()
                };
                self.finish_recurrence(asked, described(&valuing), written);
                Ok(())
            }
            None => {
                let patience = match (gives, rule.payoff) {
                    (Gives::Truth, _) | (_, Payoff::Outcome) => Patience::Some,
                    (_, Payoff::Grundy | Payoff::Score) => Patience::Endless,
                };
                let method = self.method(&estimators, asked, survey, patience)?;
                self.recurrence(asked, described(&valuing), &definition, survey, method)
            }
        }
    }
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

fn described(valuing: &Valuing) -> Heading {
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
    (hint, format!("{subject}."))
}
