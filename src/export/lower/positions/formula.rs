//! A `value` or `wins` formula as a function.

use std::cell::Cell;

use super::super::recurrence::{
    Calls, Definition, Gives, Patience, Recurrence, is_recursive, most_calls, only_jumps,
};
use super::super::{Expr, Lowering, Span, Stmt};
use crate::base::Result;
use crate::problem::{PileFormula, States};

/// A chain of calls no longer than this is not worth remembering.
const LONGEST_FORGOTTEN: i128 = 130;
/// A longer formula is not quoted in the header.
const LONGEST_QUOTED: usize = 240;

/// What `main` takes the formula's function to give.
pub fn gives(stated: &PileFormula) -> Gives {
    let body = &stated.formula.body;
    match stated.states == States::Wins && (body.is_condition() || !is_recursive(body)) {
        true => Gives::Truth,
        false => Gives::Number(Span::NATURAL),
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn solve_formula(
        &mut self,
        stated: &'a PileFormula,
        asked: &Recurrence,
        provenance: &str,
    ) -> Result<()> {
        let (signature, body) = (&stated.formula.signature, &stated.formula.body);
        let (gives, is_natural) = (Cell::new(gives(stated)), Cell::new(true));
        let value = |this: &mut Self| {
            this.note_multisets(signature);
            let value = this.formula_value(body, gives.get())?;
            is_natural.set(!matches!(&value, Expr::Call(name, _) if name == "natural"));
            Ok(value)
        };
        let mut definition = Definition {
            signature,
            coordinates: &signature.coordinates,
            gives: gives.get(),
            body: &value,
        };
        let mut survey = self.survey(asked, &definition)?;
        if survey.recurs() && !is_natural.get() && !only_jumps(body) {
            // Only the value that the problem asks for must not be negative.
            gives.set(Gives::Number(Span::I64));
            definition.gives = gives.get();
            survey = self.survey(asked, &definition)?;
            self.may_fail("natural");
            Stmt::rewrite(&mut self.code, &mut |expr| {
                if asked.is_called_by(expr) {
                    *expr = Expr::call("natural", [expr.clone()]);
                }
            });
        }
        let (hint, subject, idea) = match stated.states {
            States::Value => (
                "grundy",
                "A position's Grundy value",
                "a position's Grundy value g is",
            ),
            States::Wins => (
                "wins",
                "Whether the first player wins",
                "the first player wins if",
            ),
        };
        let text = Some(&signature.text[..]).filter(|it| it.len() <= LONGEST_QUOTED);
        self.note(format!(
            "Idea: {idea} {}",
            text.unwrap_or("what a formula says.")
        ));
        let heading = (hint, format!("{subject}. This formula {provenance}."));

        let estimators = self.estimators_of_formula(&stated.formula, asked);
        let is_shallow = survey.depth.is_some_and(|depth| depth <= LONGEST_FORGOTTEN);
        let (calls, cost) = if !survey.recurs() {
            (Calls::Plain, "once a position")
        } else if most_calls(body) <= 1 && is_shallow {
            (Calls::Plain, "a few dozen times a position at most")
        } else if only_jumps(body) && self.affords_loop(&estimators, asked, &survey)? {
            (Calls::Jumps, "for each position that it goes through")
        } else {
            let method = self.method(&estimators, asked, &survey, Patience::None)?;
            return self.recurrence(asked, heading, &definition, &survey, method);
        };
        self.note(format!("Cost: the formula, {cost}."));
        let written = self.without_memory(asked, &definition, &survey, body, calls)?;
        self.finish_recurrence(asked, heading, written);
        Ok(())
    }
}
