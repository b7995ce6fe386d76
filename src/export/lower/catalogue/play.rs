//! The verdict or value of one position.

use super::{Method, Prepared};
use crate::base::{Error, Result};
use crate::export::lower::output::Verdict;
use crate::export::lower::piles::PERIOD;
use crate::export::lower::{Binary, Expr, Lowering, Span, Stmt, Type, Value};
use crate::games::model::Solved;
use crate::lang::tree::{self, Kind};
use crate::problem::{Game, Operand, Play};

/// The largest pile of a subtraction game whose outcome comes from a table of bits.
const LARGEST_PILE_BY_BITS: f64 = 1e8;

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
            return match entry.name {
                "misere-bash" => self.play_counting(&game, position),
                _ => self.play_lone_pile(&game, play, position),
            };
        }
        if is_sum_of_cases || matches!(game.method, Method::Period) {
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
        if let (Method::Subtraction { by_bits, .. }, Kind::List(piles), None) =
            (&game.method, &position.kind, play.value)
            && let [pile] = &piles[..]
        {
            let pile = self.operand(pile)?;
            if let Some(largest) = self
                .work
                .stated(pile.span.high)
                .filter(|&it| it <= LARGEST_PILE_BY_BITS)
            {
                let takes = self.work.likely(game.parameters[0].lengths[0]);
                self.afford(
                    play.at,
                    "the table of piles",
                    game.builds * largest * (takes / 64.0 + 0.5),
                )?;
                let pile = self.widened(pile).code;
                self.decide(Expr::call(
                    "subtraction_first_wins",
                    [&by_bits[..], &[pile]].concat(),
                ));
                return Ok(());
            }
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
        let count = Expr::Length(Box::new(piles.code.clone()));
        self.require(count.with(Binary::Equal, Expr::Number(1)));
        let pile = Value::plain(piles.code.index(Expr::Number(0)), Type::U64, piles.span);
        self.afford_tables(game, pile.span.high)?;
        self.call_kernel(game, play, &pile);
        Ok(())
    }

    fn call_kernel(&mut self, game: &Prepared, play: &Play, position: &Value) {
        let call = |entry_point| {
            Expr::call(
                &format!("{}_{entry_point}", game.stem),
                game.arguments(position),
            )
        };
        let unsigned = |code| Value::plain(code, Type::U64, game.values_for(position.span));
        match (game.entry.name, play.value) {
            _ if play.take.is_some() => {
                let take = self.named(
                    "take",
                    Value::plain(call("take"), Type::U64, Span::up_to(position.span.high)),
                );
                self.decide_by_value(take, play.take);
            }
            ("graph", Some(_)) => {
                let value = Expr::call("natural", [Expr::call("answer_code", [call("value")])]);
                self.decide_by_value(Value::plain(value, Type::I64, Span::NATURAL), play.value);
            }
            ("graph", None) => {
                let answer = Expr::Var(self.define(
                    "answer",
                    Type::I64,
                    Expr::call("answer_code", [call("first_wins")]),
                ));
                let is_draw = answer.clone().with(Binary::Less, Expr::Number(0));
                let is_alone = Expr::Length(Box::new(position.code.clone()))
                    .with(Binary::Equal, Expr::Number(1));
                self.require(is_draw.clone().negated().with(Binary::Or, is_alone));
                self.verdict = Some(Verdict {
                    first_wins: answer.nonzero(),
                    is_draw: Some(is_draw),
                });
            }
            (name, None) if name == "lasker" || game.entry.solved == Solved::ForOutcome => {
                self.decide(call("first_wins"))
            }
            (name, _) => {
                if name == "lasker" && position.span.high == Span::U64.high {
                    self.require(call("carry").negated());
                }
                self.decide_by_value(unsigned(call("value")), play.value);
            }
        }
    }

    /// The value of one pile, as a u64.
    pub(in crate::export::lower) fn catalogue_pile(&mut self, pile: Value) -> Result<Value> {
        let game = self.prepared()?;
        let mut pile = self.widened(pile);
        let span = game.values_for(pile.span);
        self.afford_tables(&game, pile.span.high)?;
        if let Method::Period = game.method {
            return Ok(Value::plain(
                Expr::Apply(PERIOD, vec![pile.code]),
                Type::U64,
                span,
            ));
        }
        if !game.starts_with_its_pile() {
            let alone = self.define_empty("alone", Type::U64.list());
            self.emit(Stmt::Push(alone, pile.code));
            (pile.code, pile.ty) = (Expr::Var(alone), Type::U64.list());
        }
        Ok(Value::plain(
            Expr::call(&format!("{}_value", game.stem), game.arguments(&pile)),
            Type::U64,
            span,
        ))
    }
}
