//! A game on piles of numbers. Where its rule is a known game, a closed form or a proved period
//! answers. Otherwise it is a recurrence, like any game on `positions`.

use std::cell::Cell;

use super::period::{PERIOD, folded, statement};
use super::recurrence::{Definition, Gives, Method, Recurrence};
use super::{Binary, Expr, Lowering, Span, Type, Value};
use crate::base::Result;
use crate::lang::tree::{self, Kind};
use crate::problem::{Formulas, Play, outer_slots};
use crate::rules::{self, Known, TakeRange};
use crate::sg::ProvedPeriod;

/// What is known of a rule on one pile, before any pile is.
#[derive(Clone)]
pub enum Shortcut {
    Takes(TakeRange),
    /// The function `PERIOD` answers, given these arguments before the pile.
    Tabulated(Vec<Expr>),
    /// The rule need only be asked about piles up to the end of the first period.
    Repeats(ProvedPeriod),
}

impl<'a> Lowering<'a> {
    pub(super) fn shortcut(&mut self, formulas: &Formulas) -> Result<Option<Shortcut>> {
        let is_needed = formulas
            .formula
            .as_ref()
            .is_none_or(|it| it.piles.is_some());
        let Some(rule) = self.tabular.filter(|it| is_needed && it.coordinates() == 1) else {
            return Ok(None);
        };
        let constant = |slot| self.constants.get(&slot).cloned();
        let arguments: Option<Vec<_>> = outer_slots(&rule.tree().signature).map(constant).collect();
        let known = arguments.as_ref().and_then(|it| rule.recognise(it));
        let takes = known.as_ref().and_then(TakeRange::of_known);
        let takes = takes
            .or_else(|| TakeRange::of(rule.simplified()))
            .map(Shortcut::Takes);
        let (Some(arguments), None) = (arguments, &takes) else {
            return Ok(takes);
        };
        let game = rule.game(&arguments, rules::Play::Normal, self.brief_budget());
        let proof = game.ok().and_then(|game| {
            let game = game.heap_game()?;
            game.prove().ok()?.map(|proved| (game, proved))
        });
        let Some((game, proved)) = proof else {
            return Ok(None);
        };
        let code = match &known {
            Some(Known::Octal(code)) => Some(code),
            _ => None,
        };
        Ok(
            match self.tabulate_period(&*game, proved, code, 1, &Type::I64)? {
                Some(arguments) => Some(Shortcut::Tabulated(arguments)),
                None => (proved.period.saltus == 0).then_some(Shortcut::Repeats(proved)),
            },
        )
    }

    /// Asks about one pile. `ask` puts the question to the rule.
    pub(super) fn by_shortcut(
        &mut self,
        shortcut: Option<&Shortcut>,
        position: Vec<Value>,
        ask: impl FnOnce(&mut Self, Vec<Value>) -> Result<Value>,
    ) -> Result<Value> {
        let pile = position[0].code.clone();
        match shortcut {
            Some(Shortcut::Tabulated(arguments)) => {
                let value = Expr::Apply(PERIOD, [&arguments[..], &[pile]].concat());
                let value = self.known(value, Span::NATURAL);
                Ok(self.number(value))
            }
            Some(&Shortcut::Repeats(proved)) => {
                let last =
                    i128::from(proved.period.preperiod) + i128::from(proved.period.length) - 1;
                if position[0].span.high <= last {
                    return ask(self, position);
                }
                self.note(format!("The table is short: {}", statement(proved)));
                let is_early = pile.clone().at_most(last);
                let like = is_early.select(pile.clone(), folded(&pile, proved.period));
                let like = self.named("first_like_it", Value::int(like, Span::up_to(last)));
                ask(self, vec![like])
            }
            _ => ask(self, position),
        }
    }

    /// Writes the closed form, and says so, unless a take might be 0.
    pub(super) fn solve_takes(
        &mut self,
        rule: &'a tree::Rule,
        takes: &TakeRange,
        asked: &Recurrence,
    ) -> Result<bool> {
        let (signature, takes_some) = (&rule.signature, Cell::new(false));
        let body = |this: &mut Self| {
            let pile = this.frame.values[&signature.coordinates[0]].code.clone();
            let least = this.int(&takes.least)?;
            let least = this.settled("least", least);
            takes_some.set(this.span(&least).low > 0);
            let quotient = |this: &mut Self, place| match least.constant() {
                Some(1) => place,
                _ => this.arithmetic(Binary::Divide, place, least.clone()),
            };
            let Some(most) = &takes.most else {
                return Ok(quotient(this, pile));
            };
            let most = this.int(most)?;
            let most = this.settled("most", most);
            let has_moves = this.ordered(&least, &most);
            let worth = |this: &mut Self| {
                let period = this.arithmetic(Binary::Add, most, least.clone());
                let place = this.arithmetic(Binary::Modulo, pile, period);
                let value = quotient(this, place);
                Ok(this.number(value))
            };
            Ok(this
                .choose(has_moves, worth, |this| Ok(this.number(Expr::Number(0))))?
                .code)
        };
        let definition = Definition {
            signature,
            coordinates: &signature.coordinates,
            gives: Gives::Number(Span::NATURAL),
            body: &body,
        };
        let survey = self.survey(asked, &definition)?;
        if takes_some.get() {
            let comment = format!(
                "The Grundy value of one pile, under the rule {}",
                signature.text
            );
            let heading = ("grundy", comment);
            self.recurrence(asked, heading, &definition, &survey, Method::Direct)?;
            self.note(match takes.most {
                Some(_) => "Idea: where a move takes l..r, a pile n is worth (n mod (l + r)) / l. Piles add by xor.".into(),
                None => "Idea: where a move takes l or more, a pile n is worth n / l. Piles add by xor.".into(),
            });
            self.note("Cost: O(1) a pile.".into());
        }
        Ok(takes_some.get())
    }

    pub(super) fn play_piles(
        &mut self,
        play: &Play,
        formulas: &Formulas,
        piles: &tree::Expr,
    ) -> Result<()> {
        let worth = |this: &mut Self, pile: Value| {
            let checked = this.components(pile).into_iter().map(|number| {
                let number = this.natural(number.code);
                let number = this.settled("pile", number);
                this.number(number)
            });
            let position = checked.collect();
            this.value_at(formulas, position)
        };
        if let Kind::List(piles) = &piles.kind
            && let [pile] = &piles[..]
        {
            let pile = self.value(pile)?;
            let value = worth(self, pile)?;
            self.decide_position(play, formulas, value);
            return Ok(());
        }
        let sum = self.define("value", Type::I64, Expr::Number(0));
        self.each(piles, "pile", &mut |this, pile| {
            let worth = worth(this, pile)?;
            this.accumulate(sum, Binary::BitXor, worth.code);
            Ok(())
        })?;
        self.decide_by_sum(play, sum);
        Ok(())
    }

    /// `g(..)`, where the game is one of the catalogue.
    pub(super) fn catalogue_call(&mut self, pile: &tree::Expr) -> Result<Expr> {
        let pile = self.int(pile)?;
        let pile = self.settled("pile", pile);
        let pile = self.number(pile);
        let value = self.catalogue_pile(pile)?;
        Ok(self.narrowed(value).code)
    }
}
