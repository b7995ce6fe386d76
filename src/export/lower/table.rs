//! A rule as a table that is filled from the origin, as far as the piles asked for.

use super::options::{Memory, Options, cell};
use super::period::{folded, statement};
use super::piles::{Demand, RULE, heading};
use super::{Binary, Expr, Lowering, Stmt, Type};
use crate::base::Result;
use crate::lang::tree::{Move, Rule};
use crate::sg::ProvedPeriod;

impl<'a> Lowering<'a> {
    pub(super) fn rule_table(
        &mut self,
        rule: &'a Rule,
        moves: &[Move],
        demand: &Demand,
        corner: &[i128],
        proved: Option<ProvedPeriod>,
    ) -> Result<()> {
        let is_whole = |kind: &Move| matches!(&kind.parts[..], [part] if part.is_plain());
        let by_outcomes = !demand.needs_values && moves.iter().all(is_whole);
        let (name, result, idea) = match by_outcomes {
            true => (
                "outcome",
                "1 if the mover wins one pile and 0 if not",
                "a table of outcomes. A pile wins when some move leads to one that loses.",
            ),
            false => (
                "grundy",
                "The Grundy value of one pile",
                "a table of Grundy values, each the mex of its pile's options. Piles add by xor.",
            ),
        };
        let comment = format!("{result}, under the rule {}", rule.signature.text);
        self.program.functions[RULE] = self.function(
            heading(name, comment, Type::I64),
            &rule.signature,
            demand,
            |this, tables, asked| {
                let new_name = |hint: &str| match asked {
                    [_] => "pile".into(),
                    _ => format!("asked_{hint}"),
                };
                let hints = Vec::from_iter(asked.iter().map(|&var| this.rename(var, new_name)));
                // Beyond its limit, a later coordinate would land in the next row.
                for (&number, &high) in asked.iter().zip(corner).skip(1) {
                    this.require(Expr::Var(number).with(Binary::LessOrEqual, Expr::Number(high)));
                }
                let mut pile = cell(asked.iter().copied().map(Expr::Var).collect(), corner);
                if let Some(ProvedPeriod { period, .. }) = proved {
                    let is_early = pile
                        .clone()
                        .with(Binary::Less, Expr::Number(period.preperiod.into()));
                    let like = is_early.select(pile.clone(), folded(&pile, period));
                    pile = Expr::Var(this.define("first_like_it", Type::I64, like));
                }
                let seen = this.define_empty("seen", Type::Named("Seen".into()));
                let length = Expr::Length(Box::new(Expr::Var(tables.values)));
                let (body, ()) = this.block(|this| {
                    let numbers = hints.iter().zip(coordinates(&length, corner));
                    let next =
                        Vec::from_iter(numbers.map(|(hint, it)| this.define(hint, Type::I64, it)));
                    let mut options = Options::new(&next, corner, Memory::Table(tables.values));
                    let entry = match by_outcomes {
                        true => this.has_losing_option(rule, moves, &mut options)?,
                        false => this.mex(rule, moves, seen, &mut options)?,
                    };
                    this.emit(Stmt::Push(tables.values, entry.cast(Type::U32)));
                    Ok(())
                })?;
                this.emit(Stmt::While(
                    length.with(Binary::LessOrEqual, pile.clone()),
                    body,
                ));
                this.emit(Stmt::Return(
                    Expr::Var(tables.values).index(pile).cast(Type::I64),
                ));
                Ok(())
            },
        )?;
        self.note(format!("Idea: {idea}"));
        self.notes
            .extend(proved.map(|proved| format!("The table is short: {}", statement(proved))));
        self.note("Cost: the moves of each pile in the table, once.".into());
        Ok(())
    }
}

/// The position at `cell` of a table that goes row by row up to `corner`.
fn coordinates(cell: &Expr, corner: &[i128]) -> Vec<Expr> {
    let coordinate = |axis: usize| {
        let row = match corner[axis + 1..].iter().map(|high| high + 1).product() {
            1 => cell.clone(),
            stride => cell.clone().with(Binary::Divide, Expr::Number(stride)),
        };
        match axis {
            0 => row,
            _ => row.with(Binary::Modulo, Expr::Number(corner[axis] + 1)),
        }
    };
    (0..corner.len()).map(coordinate).collect()
}
