//! A subtraction game, by the plainest table that the limits allow.

use super::Prepared;
use crate::base::Result;
use crate::export::Language;
use crate::export::lower::{Expr, Lowering, Stmt, Type, Value, Var};
use crate::sg::Period;

/// The largest pile whose outcome comes from a table of bits.
const LARGEST_BY_BITS: f64 = 1e8;
/// The largest pile in a table that has an item for each.
const LARGEST_TABLED: f64 = 2e7;
/// The steps that a plain table may take where a period might save them. `--short` allows more.
const PLAIN_STEPS: f64 = 1e7;
const PLAIN_STEPS_IF_SHORT: f64 = 2e8;

/// Those that no pile asks for are pruned.
#[derive(Clone)]
pub struct Tables {
    bits: Var,
    wins: Var,
    values: Var,
    first_values: Var,
    cycle: Var,
    in_order: Var,
    period: Option<Period>,
}

impl Lowering<'_> {
    pub(super) fn prepare_takes(
        &mut self,
        takes: &Value,
        is_constant: bool,
        period: Option<Period>,
    ) -> Tables {
        // Cases often repeat their takes, and then the tables are kept.
        let compares = !is_constant && !self.target.is_short;
        let define = if is_constant || compares {
            Self::define_lasting
        } else {
            Self::define_empty
        };
        let mut table = |hint, item: Type| define(self, hint, item.list());
        let tables = Tables {
            bits: table("losing", Type::U64),
            wins: table("wins", Type::Bool),
            values: table("values", Type::U32),
            first_values: table("values", Type::U32),
            cycle: table("cycle", Type::U32),
            in_order: self.define("in_order", Type::U64.list(), takes.owned()),
            period,
        };
        self.emit(Stmt::call("sort", [Expr::Lend(tables.in_order)]));
        if compares {
            let known = Expr::Lend(self.define_lasting("known_takes", Type::U64.list()));
            let all = [
                tables.bits,
                tables.wins,
                tables.values,
                tables.first_values,
                tables.cycle,
            ];
            let clear = all.map(|table| Stmt::call("clear", [Expr::Lend(table)]));
            let are_new = Expr::call("takes_are_new", [known, takes.lent()]);
            self.emit(Stmt::when(are_new, clear));
        }
        tables
    }

    /// Whether the mover wins a lone pile, if a table of outcomes can reach it. `pile` is a u64.
    pub(super) fn takes_outcome(
        &mut self,
        game: &Prepared,
        tables: &Tables,
        pile: &Value,
    ) -> Result<Option<Expr>> {
        let takes = &game.parameters[0];
        let count = self.work.likely(takes.lengths[0]);
        let (function, table, takes, most, steps) =
            match self.target.is_short || self.target.language == Language::Python {
                true => (
                    "pile_wins",
                    tables.wins,
                    takes.lent(),
                    LARGEST_TABLED,
                    count / 2.0 + 1.0,
                ),
                false => {
                    let takes = Expr::Var(tables.in_order).borrowed();
                    (
                        "subtraction_first_wins",
                        tables.bits,
                        takes,
                        LARGEST_BY_BITS,
                        count / 64.0 + 0.5,
                    )
                }
            };
        let Some(largest) = self.work.stated(pile.span.high).filter(|&it| it <= most) else {
            return Ok(None);
        };
        self.afford(
            self.game_at(),
            "the table of piles",
            game.builds * largest * steps,
        )?;
        Ok(Some(Expr::call(
            function,
            [Expr::Lend(table), takes, pile.code.clone()],
        )))
    }

    /// The value of `pile`, which is a u64.
    pub(super) fn takes_value(
        &mut self,
        game: &Prepared,
        tables: &Tables,
        pile: &Value,
    ) -> Result<Expr> {
        let takes = &game.parameters[0];
        let rest = [Expr::Var(tables.in_order).borrowed(), pile.code.clone()];
        let call = |function, state: &[Var]| {
            Expr::call(
                function,
                Vec::from_iter(state.iter().copied().map(Expr::Lend).chain(rest)),
            )
        };
        let periodic = [tables.first_values, tables.cycle];
        let Some(largest) = self.work.stated(pile.span.high) else {
            self.lacks_limit = true;
            return Ok(call("periodic_value", &periodic));
        };
        let steps_a_pile = game.builds * self.work.likely(takes.lengths[0]);
        let most_steps = if self.target.is_short {
            PLAIN_STEPS_IF_SHORT
        } else {
            PLAIN_STEPS
        };
        let is_plain = largest <= LARGEST_TABLED && largest * steps_a_pile <= most_steps;
        let window = self.work.likely(takes.span.high);
        // No theorem says so, but periods seldom exceed the cube of the largest take.
        let proof = tables.period.map_or(window.powi(3), |it| {
            2.0 * (it.preperiod as f64 + it.length as f64 + window)
        });
        let size = if is_plain {
            largest
        } else {
            largest.min(proof)
        };
        self.afford(self.game_at(), "the table of piles", size * steps_a_pile)?;
        self.afford_items(self.game_at(), "the table of piles", size)?;
        Ok(match is_plain {
            true => call("pile_value", &[tables.values]),
            false => call("periodic_value", &periodic),
        })
    }
}
