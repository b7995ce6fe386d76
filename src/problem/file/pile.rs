//! The `rule`, `value` and `wins` lines, which say what one position is worth.

use std::ops::RangeInclusive;

use super::statement::{Statement, end_line};
use super::steps::Draft;
use crate::base::Result;
use crate::lang::syntax::{Parser, TokenKind};
use crate::lang::tree::{Expr, Kind, Part, Payoff, Rule};
use crate::lang::{Layout, Slot, check};
use crate::problem::{Formulas, Game, PileFormula, States};

impl Draft<'_> {
    /// What follows `game rule`.
    pub fn pile_game(&mut self, line: &Statement, parser: &mut Parser) -> Result<Game> {
        if self.pile_lines.is_empty() {
            return Err(line.error("this game needs a \"rule\", \"value\" or \"wins\" line"));
        }
        let formulas = Box::new(self.formulas()?);
        self.narrow.extend(formulas.parameters());
        let node = parser.complete_expression()?;
        let is_impartial = formulas.rule.as_ref().is_none_or(Rule::is_impartial);
        let takes_one = formulas.payoff() != Payoff::Grundy;
        let (is_one, game) = if is_impartial && formulas.layout().is_fixed() {
            let piles = self.checked(&node)?;
            let piles = self.list_of(formulas.coordinates, piles)?;
            let is_one = matches!(&piles.kind, Kind::List(items) if items.len() == 1);
            (is_one, Game::Piles { formulas, piles })
        } else {
            let start = self.checker().parts(&node, formulas.layout())?;
            (start.iter().flat_map(Part::expressions))
                .try_for_each(|it| self.refuse_missing_results(it))?;
            let is_one = matches!(&start[..], [part] if part.is_plain());
            (is_one, Game::Positions { formulas, start })
        };
        self.refuse_a_field_for_the_pile(&game)?;
        if takes_one && !is_one {
            return Err(self.source.error(node.at, match is_impartial {
                true => "\"wins\" states the outcome of one pile, which says nothing about a sum; state a \"value\"",
                false => "this rule has no Grundy values, so it takes one position and no parts; hold all the piles in one, as in \"state a{}: ...\"",
            }));
        }
        self.narrow
            .extend(game.expressions().into_iter().flat_map(Expr::variables));
        Ok(game)
    }

    /// As in `read x`, `rule x-1`, `game rule x`, where every position would have the same options.
    fn refuse_a_field_for_the_pile(&self, game: &Game) -> Result<()> {
        let Some(rule) = game.formulas().and_then(|it| it.rule.as_ref()) else {
            return Ok(());
        };
        let is_used = |&slot: &Slot| rule.expressions().any(|it| it.uses(slot));
        let starts = |field: Slot| game.expressions().iter().any(|it| it.uses(field));
        let mut parameters = rule.signature.parameters.iter();
        match parameters.find(|it| it.outer.is_some_and(starts)) {
            Some(field)
                if rule.is_impartial() && !rule.signature.coordinates.iter().any(is_used) =>
            {
                let (pile, name) = (
                    rule.signature.coordinate_names().join(","),
                    rule.signature.scope.name(field.slot),
                );
                let message = format!(
                    "a rule calls the position {pile}, and {name} is a field that no move changes; write {pile}, or start the rule with \"state {name}:\""
                );
                Err(self.source.error(field.at, message))
            }
            _ => Ok(()),
        }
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
            has_only_outcomes: formula.as_ref().is_some_and(|it| it.states == States::Wins),
            rule,
            formula,
            coordinates,
            extension: None,
        })
    }

    fn formula(&self, mut line: Statement, rule: Option<&Rule>) -> Result<PileFormula> {
        let names = rule.map_or(vec!["n"], |rule| rule.signature.coordinate_names());
        let layout = rule.map_or(Layout::numbers(1), |rule| rule.signature.layout.clone());
        let formula = check::formula_on(&mut line.parser, &names, &layout, &self.scope)?;
        if let (Some(Payoff::Score), _) | (Some(Payoff::Outcome), "value") =
            (rule.map(|it| it.payoff), line.keyword)
        {
            let error = line.error(format!(
                "this rule's positions have no \"{}\"",
                line.keyword
            ));
            return Err(error.with_hint("state the result on an \"answer\" line, below \"game\""));
        }
        let own_names = formula.signature.coordinate_names();
        if rule.is_some() && formula.signature.layout != layout {
            return Err(line
                .error("this formula and the rule differ in their number or kind of coordinates"));
        }
        let piles = match (line.parser.sees("for"), &own_names[..], rule) {
            (false, ..) => None,
            (true, [pile], Some(_)) if layout.is_fixed() => Some(range(&mut line.parser, pile)?),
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
