//! The verdict or value of one position.

use super::{Plan, Prepared};
use crate::base::{Error, Result};
use crate::export::lower::output::Verdict;
use crate::export::lower::period::PERIOD;
use crate::export::lower::{Binary, Expr, Lowering, Span, Stmt, Type, Value};
use crate::games::model::{Method, Solved};
use crate::lang::tree::{self, Kind};
use crate::problem::{Game, Operand, Play};

/// Up to this, five times a pile's square fits an i64.
pub const LARGEST_SMALL_WYTHOFF: i128 = 1_300_000_000;

impl Lowering<'_> {
    fn prepared(&self) -> Result<Prepared> {
        self.catalogue
            .clone()
            .ok_or_else(|| Error::new("no game has been played here"))
    }

    pub(in crate::export::lower) fn play_catalogue(
        &mut self,
        play: &Play,
        arguments: &[Operand],
    ) -> Result<()> {
        let game = self.prepared()?;
        let (entry, position) = (
            game.entry,
            &arguments[Game::position_index(game.entry, arguments)].expr,
        );
        let field = entry.layout[if game.starts_with_its_pile() {
            0
        } else {
            entry.layout.len() - 1
        }];
        let is_sum_of_cases = game.starts_with_its_pile() && position.ty.item().is_some();
        if is_sum_of_cases && entry.solved == Solved::ForOutcome {
            return match game.method() {
                Method::Remainders => self.play_counting(&game, position),
                _ => self.play_lone_pile(&game, play, position),
            };
        }
        if let (Plan::Takes(tables), Kind::List(piles), None) =
            (&game.plan, &position.kind, play.value)
            && let [pile] = &piles[..]
        {
            let pile = self.operand(pile)?;
            let pile = self.widened(pile);
            self.afford_tables(&game, pile.span.high)?;
            let first_wins = match self.takes_outcome(&game, tables, &pile)? {
                Some(first_wins) => first_wins,
                None => self.takes_value(&game, tables, &pile)?.nonzero(),
            };
            self.decide(first_wins);
            return Ok(());
        }
        if is_sum_of_cases || matches!(game.plan, Plan::Period | Plan::Takes(_)) {
            let value = self.define("value", Type::U64, Expr::Number(0));
            let mut span = Span::point(0);
            self.each_operand(position, "pile", &mut |this, pile| {
                let worth = this.catalogue_pile(pile)?;
                span = span.union(worth.span.bits());
                this.accumulate(value, Binary::BitXor, worth.code);
                Ok(())
            })?;
            self.decide_by_value(Value::plain(Expr::Var(value), Type::U64, span), play.value);
            return Ok(());
        }
        let position = self.argument(field, position, entry, game.parameters.first())?;
        self.afford_tables(&game, position.span.high)?;
        self.call_kernel(&game, play, &position);
        Ok(())
    }

    /// Several piles of `count:m` are misère Nim on the piles mod (m + 1).
    fn play_counting(&mut self, game: &Prepared, piles: &tree::Expr) -> Result<()> {
        let residues = self.define_empty("residues", Type::U64.list());
        self.each_operand(piles, "pile", &mut |this, pile| {
            let pile = this.widened(pile);
            this.afford_tables(game, pile.span.high)?;
            this.emit(Stmt::Push(
                residues,
                Expr::call("bash_value", game.arguments(&pile)),
            ));
            Ok(())
        })?;
        self.decide(Expr::call(
            "misere_nim_first_wins",
            [Expr::Var(residues).borrowed()],
        ));
        Ok(())
    }

    /// With no values to add, the list must hold just one pile.
    fn play_lone_pile(&mut self, game: &Prepared, play: &Play, piles: &tree::Expr) -> Result<()> {
        let piles = self.operand(piles)?;
        let count = piles.code.clone().length();
        self.require(count.equals(1));
        let pile = Value::plain(piles.code.index(Expr::Number(0)), Type::U64, piles.span);
        self.afford_tables(game, pile.span.high)?;
        self.call_kernel(game, play, &pile);
        Ok(())
    }

    fn call_kernel(&mut self, game: &Prepared, play: &Play, position: &Value) {
        let call = game.call(position);
        let largest = game
            .parameters
            .iter()
            .fold(position.span.high, |all, it| all.max(it.span.high));
        let value = |call| Value::plain(call, Type::U64, game.values_for(position.span));
        match game.method() {
            _ if game.entry.has_take() => {
                let take = Value::plain(call, Type::U64, Span::up_to(position.span.high));
                let take = self.named("take", take);
                self.decide_by_value(take, play.take);
            }
            Method::Graph if play.value.is_none() => {
                let outcome = Expr::call("graph_outcome", game.arguments(position));
                let outcome = self.define_int("outcome", outcome);
                self.verdict = Some(Verdict {
                    is_draw: Some(outcome.clone().below(0)),
                    first_wins: outcome.nonzero(),
                });
            }
            Method::GoldenRatio if self.target.is_short && largest <= LARGEST_SMALL_WYTHOFF => {
                let piles = game
                    .arguments(position)
                    .into_iter()
                    .map(|it| it.cast(Type::I64));
                self.decide(Expr::call(
                    "small_wythoff_first_wins",
                    Vec::from_iter(piles),
                ));
            }
            Method::Carry if largest == Span::U64.high => {
                let carry = Expr::call("lasker_carry", game.arguments(position));
                if play.value.is_none() {
                    return self.decide(call.nonzero().or(carry));
                }
                self.require(carry.negated());
                self.decide_by_value(value(call), play.value);
            }
            _ if game.entry.solved == Solved::ForOutcome => self.decide(call),
            _ => self.decide_by_value(value(call), play.value),
        }
    }

    /// The value of one pile, as a u64.
    pub(in crate::export::lower) fn catalogue_pile(&mut self, pile: Value) -> Result<Value> {
        let game = self.prepared()?;
        let mut pile = self.widened(pile);
        let span = game.values_for(pile.span);
        self.afford_tables(&game, pile.span.high)?;
        let value = match &game.plan {
            Plan::Period => Expr::Apply(PERIOD, [&game.state[..], &[pile.code]].concat()),
            Plan::Takes(tables) => self.takes_value(&game, tables, &pile)?,
            _ if game.starts_with_its_pile() => game.call(&pile),
            _ => {
                let alone = self.define_empty("alone", Type::U64.list());
                self.emit(Stmt::Push(alone, pile.code));
                (pile.code, pile.ty) = (Expr::Var(alone), Type::U64.list());
                game.call(&pile)
            }
        };
        Ok(Value::plain(value, Type::U64, span))
    }
}
