//! The loops over one position's options.

use super::super::recurrence::{Gives, Stamps};
use super::super::{Binary, Expr, Lowering, Stmt, Type, Value};
use crate::base::Result;
use crate::lang::tree::{Move, Part, Players, Rule};

/// Whether some move leaves anything but one whole position.
pub fn has_sums(rule: &Rule) -> bool {
    !rule.moves.iter().all(is_whole)
}

fn is_whole(kind: &Move) -> bool {
    matches!(&kind.parts[..], [part] if part.is_plain())
}

impl Lowering<'_> {
    /// Writes `take` for each position that `kind` leads to. Its options are whole positions.
    pub(super) fn each_position_after(
        &mut self,
        rule: &Rule,
        kind: &Move,
        take: &mut dyn FnMut(&mut Self, Vec<Value>) -> Result<()>,
    ) -> Result<()> {
        let written = &kind.parts[0].position;
        self.clauses(&kind.clauses, &mut |this| {
            let values = this.coordinates(written)?;
            let is_option = this.is_natural(&values);
            this.when(is_option, |this| {
                let mut option = this.canonical(&rule.signature.layout, written, values);
                if let Players::Alternating(turn) = &rule.players {
                    let turn = this.frame.values[turn].code.clone();
                    let other = this.arithmetic(Binary::Subtract, Expr::Number(1), turn);
                    option.push(this.number(other));
                }
                take(this, option)
            })
        })
    }

    /// The mex of the options, each the xor of its parts.
    pub(super) fn grundy_value(&mut self, rule: &Rule, gives: Gives) -> Result<Expr> {
        let mex = if gives.fits_a_word() {
            let seen = self.define("seen", Type::I64, Expr::Number(0));
            self.each_worth(rule, &|worth| {
                let bit = match worth {
                    Expr::Cast(narrow, _) => Expr::Number(1).with(Binary::ShiftLeft, *narrow),
                    _ => Expr::Number(1).with(Binary::ShiftLeft, worth),
                };
                Stmt::Assign(seen, Expr::Var(seen).with(Binary::BitOr, bit))
            })?;
            self.first_not(|mex| {
                let lowered = Expr::Var(seen).lowered(mex);
                lowered.masked(1).nonzero()
            })
        } else if let Some(Stamps { seen, stamp }) = self.stamps() {
            let stamp = self.define_int("stamp", stamp);
            let place = |worth| Expr::Var(seen).index(worth);
            self.each_worth(rule, &|worth| Stmt::Store(place(worth), stamp.clone()))?;
            let mex = self.first_not(|mex| place(mex).equals(stamp));
            // No xor of values up to this one, and so no later mex, passes twice it.
            self.grow_past(seen, mex.clone().times(2), 0);
            mex
        } else {
            let seen = self.define_empty("seen", Type::Named("Seen".into()));
            self.each_worth(rule, &|worth| Stmt::call("mark", [Expr::Lend(seen), worth]))?;
            let mex = Expr::call("mex", [Expr::Lend(seen)]);
            self.define_int("value", mex)
        };
        // Past the limits, a position may have more options than its type was chosen for.
        if let most @ ..256 = gives.span().high {
            self.require(mex.clone().at_most(most));
        }
        Ok(mex)
    }

    /// The least natural for which `holds` is false.
    fn first_not(&mut self, holds: impl FnOnce(Expr) -> Expr) -> Expr {
        let mex = self.define("mex", Type::I64, Expr::Number(0));
        let step = Stmt::Assign(mex, Expr::Var(mex).plus(1));
        self.emit(Stmt::While(holds(Expr::Var(mex)), vec![step]));
        Expr::Var(mex)
    }

    /// `marking` makes a statement of one option's value.
    fn each_worth(&mut self, rule: &Rule, marking: &dyn Fn(Expr) -> Stmt) -> Result<()> {
        let mark = |this: &mut Self, worth| {
            let worth = this.settled("option", worth);
            this.emit(marking(worth));
            Ok(())
        };
        for kind in &rule.moves {
            if is_whole(kind) {
                self.each_position_after(rule, kind, &mut |this, option| {
                    let worth = this.recall(option).code;
                    mark(this, worth)
                })?;
                continue;
            }
            self.clauses(&kind.clauses, &mut |this| {
                let is_option = this.are_natural(&kind.parts)?;
                this.when(is_option, |this| {
                    let sum = this.sum_of(rule, &kind.parts)?;
                    mark(this, sum)
                })
            })?;
        }
        Ok(())
    }

    /// Whether no part has a negative number, or a negative count of copies.
    fn are_natural(&mut self, parts: &[Part]) -> Result<Expr> {
        let (legal, mut all) = (
            self.define("legal", Type::Bool, Expr::Bool(true)),
            Expr::Bool(true),
        );
        let (code, ()) = self.block(|this| {
            parts.iter().try_for_each(|part| {
                this.clauses(&part.clauses, &mut |this| {
                    let numbers = Vec::from_iter(part.copies.iter().chain(&part.position).cloned());
                    let values = this.coordinates(&numbers)?;
                    let holds = this.is_natural(&values);
                    if holds != Expr::Bool(true) {
                        all = Expr::Var(legal);
                        let refuse = Stmt::Assign(legal, Expr::Bool(false));
                        this.emit(Stmt::when(holds.negated(), [refuse]));
                    }
                    Ok(())
                })
            })
        })?;
        if all != Expr::Bool(true) {
            self.code.extend(code);
        }
        Ok(all)
    }

    fn sum_of(&mut self, rule: &Rule, parts: &[Part]) -> Result<Expr> {
        let sum = self.define("option", Type::I64, Expr::Number(0));
        for part in parts {
            self.clauses(&part.clauses, &mut |this| {
                let copies = part.copies.as_ref().map(|it| this.int(it)).transpose()?;
                let is_odd = this.is_odd(copies);
                this.when(is_odd, |this| {
                    let values = this.coordinates(&part.position)?;
                    for number in values.iter().filter(|it| !it.ty.is_list()) {
                        this.facts.order(&Expr::Number(0), &number.code);
                    }
                    let position = this.canonical(&rule.signature.layout, &part.position, values);
                    let value = this.recall(position);
                    this.accumulate(sum, Binary::BitXor, value.code);
                    Ok(())
                })
            })?;
        }
        Ok(Expr::Var(sum))
    }
}
