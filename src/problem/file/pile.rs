//! The `rule`, `value` and `wins` lines, which say what one pile is worth.

use std::ops::RangeInclusive;

use super::statement::{Statement, end_line};
use super::steps::{Draft, variables};
use crate::base::Result;
use crate::lang::check;
use crate::lang::syntax::{Parser, TokenKind};
use crate::lang::tree::{Kind, Rule};
use crate::problem::{Formulas, Game, PileFormula, States};

impl Draft<'_> {
    /// What follows `game rule`.
    pub fn pile_game(&mut self, line: &Statement, parser: &mut Parser) -> Result<Game> {
        if self.pile_lines.is_empty() {
            return Err(line.error("this game needs a \"rule\", \"value\" or \"wins\" line"));
        }
        let formulas = Box::new(self.formulas()?);
        let piles = self.checked(&parser.complete_expression()?)?;
        let piles = self.list_of(formulas.coordinates, piles)?;
        let is_one_pile = matches!(&piles.kind, Kind::List(items) if items.len() == 1);
        if !is_one_pile && (formulas.formula.as_ref()).is_some_and(|it| it.states == States::Wins) {
            let message = "\"wins\" states the outcome of one pile, which says nothing about a sum; state a \"value\"";
            return Err(self.source.error(piles.at, message));
        }
        self.narrow.extend(variables(&piles));
        self.narrow.extend(formulas.parameters());
        Ok(Game::Piles { formulas, piles })
    }

    pub fn refuse_unplayed_lines(&mut self) -> Result<()> {
        let Some(first) = self.pile_lines.first().cloned() else {
            return Ok(());
        };
        // An unclosed bracket in them may have swallowed the `game` line.
        self.formulas()?;
        Err(first.error("nothing plays this; name the piles with a line such as \"game rule a\""))
    }

    fn formulas(&mut self) -> Result<Formulas> {
        let lines = std::mem::take(&mut self.pile_lines);
        let (rules, stated): (Vec<_>, Vec<_>) =
            lines.into_iter().partition(|it| it.keyword == "rule");
        if let Some(second) = rules.get(1) {
            return Err(second.error("there is a rule already; join kinds of move with \";\""));
        }
        if let Some(second) = stated.get(1) {
            return Err(second.error("there is a \"value\" or \"wins\" line already"));
        }
        let rule = rules
            .into_iter()
            .next()
            .map(|mut line| check::rule(&mut line.parser, &self.scope));
        let rule = rule.transpose()?;
        let formula = stated
            .into_iter()
            .next()
            .map(|line| self.formula(line, rule.as_ref()));
        let formula = formula.transpose()?;
        let signature = formula.as_ref().map(|it| &it.formula.signature);
        let signature = signature.or(rule.as_ref().map(|rule| &rule.signature));
        let coordinates = signature.map_or(1, |it| it.coordinates.len());
        Ok(Formulas {
            rule,
            formula,
            coordinates,
        })
    }

    fn formula(&self, mut line: Statement, rule: Option<&Rule>) -> Result<PileFormula> {
        let names = rule.map_or(vec!["n"], |rule| rule.signature.coordinate_names());
        let formula = check::formula(&mut line.parser, &names, &self.scope)?;
        let own_names = formula.signature.coordinate_names();
        if rule.is_some() && own_names.len() != names.len() {
            return Err(
                line.error("this formula and the rule differ in their number of coordinates")
            );
        }
        let piles = match (line.parser.sees("for"), &own_names[..], rule) {
            (false, ..) => None,
            (true, [pile], Some(_)) => Some(range(&mut line.parser, pile)?),
            (true, ..) => {
                let message =
                    "\"for\" needs a rule of one coordinate, to answer for the other piles";
                return Err(self.source.error(line.parser.at(), message));
            }
        };
        end_line(&line.parser)?;
        let states = match line.keyword {
            "value" => States::Value,
            _ => States::Wins,
        };
        Ok(PileFormula {
            states,
            formula,
            piles,
        })
    }
}

/// `for n in 10..1e6`.
fn range(parser: &mut Parser, pile: &str) -> Result<RangeInclusive<i64>> {
    let mut after = |words: &[&str]| {
        words.iter().try_for_each(|word| parser.expect(word))?;
        let TokenKind::Number(number) = parser.peek() else {
            return Err(parser.expected("a number"));
        };
        parser.advance();
        Ok(number)
    };
    Ok(after(&["for", pile, "in"])?..=after(&[".."])?)
}
