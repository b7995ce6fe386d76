//! `--trust-pattern`: an observed pattern takes the place of a rule.

use crate::base::text::grouped;
use crate::base::{Budget, Error, Result};
use crate::discover::best_pattern;
use crate::discover::pattern::Of;
use crate::lang::eval::Value;
use crate::lang::syntax::Parser;
use crate::lang::tree::Kind;
use crate::lang::{Scope, Source, check};
use crate::problem::{Game, PileFormula, Problem, States};
use crate::rules::{CompiledRule, Play};

/// The values of a rule's parameters, and the text that gave them.
#[derive(Default)]
pub struct Settings {
    pub arguments: Vec<Value>,
    pub text: String,
}

/// Puts a pattern in place of the problem's rule, if one is found, and says how far it was checked.
pub fn adopt(problem: &mut Problem, settings: &Settings, budget: Budget) -> Result<Option<String>> {
    let Some(play) = &mut problem.play else {
        return Ok(None);
    };
    let Game::Piles { formulas, piles } = &mut play.game else {
        return Ok(None);
    };
    let is_fixed = |rule: &&crate::lang::tree::Rule| {
        rule.signature.parameters.len() == settings.arguments.len()
    };
    let Some(rule) = formulas
        .rule
        .as_ref()
        .filter(is_fixed)
        .filter(|_| formulas.formula.is_none())
    else {
        return Ok(None);
    };
    let game = CompiledRule::new(rule.clone()).game(&settings.arguments, Play::Normal, budget)?;
    let Some(observed) = best_pattern(&game, &settings.text, budget) else {
        return Ok(None);
    };
    let is_one_pile = matches!(&piles.kind, Kind::List(piles) if piles.len() == 1);
    let states = match observed.of {
        Of::Values => States::Value,
        _ if is_one_pile && play.value.is_none() => States::Wins,
        _ => {
            let error = Error::limit(format!(
                "the only pattern found is of outcomes, {}, and that says nothing about sums",
                observed.formula
            ));
            return Err(
                error.with_hint("for a single pile, put it on a \"wins\" line of a problem file")
            );
        }
    };
    let source = Source::new("the pattern", &observed.formula);
    let formula = Parser::whole(&source, |parser| {
        check::formula(parser, &["n"], &Scope::default())
    })?;
    formulas.formula = Some(PileFormula {
        states,
        formula,
        piles: None,
    });
    Ok(Some(format!(
        "is a pattern observed on piles 0..{}, and is NOT proved",
        grouped(observed.checked_to)
    )))
}
