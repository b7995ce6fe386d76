//! The loops over one position's options, and what can be proved of them all.

use super::{Binary, Expr, Lowering, Span, Stmt, Type, Var};
use crate::base::Result;
use crate::lang::tree::{Move, Part, Rule};

#[derive(Clone, Copy)]
pub enum Memory {
    /// Row by row, from the origin to the corner.
    Table(Var),
    Search(Var),
}

/// What holds for every pile that a move leaves.
pub struct Shape {
    /// It comes earlier in a table.
    pub shrinks: bool,
    pub halves: bool,
    /// The most that each of its coordinates may be.
    pub reach: Vec<i128>,
}

impl Shape {
    pub fn stays_within(&self, corner: &[i128]) -> bool {
        self.reach
            .iter()
            .zip(corner)
            .all(|(reach, high)| reach <= high)
    }
}

/// The position whose options are being written.
pub struct Options<'o> {
    pile: &'o [Var],
    /// The most that each of its coordinates may be.
    corner: &'o [i128],
    memory: Memory,
    pub shape: Shape,
}

impl<'o> Options<'o> {
    pub fn new(pile: &'o [Var], corner: &'o [i128], memory: Memory) -> Self {
        let shape = Shape {
            shrinks: true,
            halves: true,
            reach: vec![0; pile.len()],
        };
        Self {
            pile,
            corner,
            memory,
            shape,
        }
    }
}

/// The place of `position` in a table that goes row by row up to `corner`.
pub fn cell(position: Vec<Expr>, corner: &[i128]) -> Expr {
    let mut numbers = position.into_iter();
    let first = numbers.next().expect("a position has a coordinate");
    numbers
        .zip(&corner[1..])
        .fold(first, |row, (number, &high)| {
            let start = match row.constant() {
                Some(row) => Expr::Number(row * (high + 1)),
                None => row.with(Binary::Multiply, Expr::Number(high + 1)),
            };
            match number.constant() {
                Some(number) => start.plus(number),
                None => start.with(Binary::Add, number),
            }
        })
}

impl Lowering<'_> {
    /// Marks the options in `seen`, and gives their mex.
    pub(super) fn mex(
        &mut self,
        rule: &Rule,
        moves: &[Move],
        seen: Var,
        options: &mut Options,
    ) -> Result<Expr> {
        let mark = |worth| Stmt::Do(Expr::call("mark", [Expr::Lend(seen), worth]));
        self.each_option(rule, moves, options, &mark)?;
        Ok(Expr::call("mex", [Expr::Lend(seen)]))
    }

    /// Whether some option is worth 0. The loops end at the first that is.
    pub(super) fn has_losing_option(
        &mut self,
        rule: &Rule,
        moves: &[Move],
        options: &mut Options,
    ) -> Result<Expr> {
        let wins = self.define("wins", Type::Bool, Expr::Bool(false));
        let note = |worth: Expr| {
            let win = Stmt::Assign(wins, Expr::Bool(true));
            Stmt::If(worth.nonzero().negated(), vec![win], Vec::new())
        };
        let (mut loops, ()) = self.block(|this| this.each_option(rule, moves, options, &note))?;
        break_once_set(&mut loops, wins);
        self.code.extend(loops);
        Ok(Expr::Var(wins))
    }

    /// `take` makes a statement of one option's value.
    fn each_option(
        &mut self,
        rule: &Rule,
        moves: &[Move],
        options: &mut Options,
        take: &dyn Fn(Expr) -> Stmt,
    ) -> Result<()> {
        let spans = Vec::from_iter(options.corner.iter().copied().map(Span::up_to));
        self.stand_at(&rule.signature, options.pile, &spans);
        self.work.is_measured = true;
        for kind in moves {
            self.clauses(&kind.clauses, &mut |this| {
                let is_option = this.is_option(&kind.parts)?;
                this.when(is_option, |this| {
                    let worth = this.worth(&kind.parts, options)?;
                    this.emit(take(worth));
                    Ok(())
                })
            })?;
        }
        self.work.is_measured = false;
        Ok(())
    }

    /// Whether no part has a negative coordinate or a negative number of copies.
    fn is_option(&mut self, parts: &[Part]) -> Result<Expr> {
        let is_natural = |this: &mut Self, part: &Part| {
            part.copies
                .iter()
                .chain(&part.position)
                .try_fold(Expr::Bool(true), |all, number| {
                    let number = this.int(number)?;
                    Ok(all.with(Binary::And, this.ordered(&Expr::Number(0), &number)))
                })
        };
        let mut all = Expr::Bool(true);
        for part in parts {
            if part.clauses.is_empty() {
                all = all.with(Binary::And, is_natural(self, part)?);
                continue;
            }
            let legal = self.define("legal", Type::Bool, Expr::Bool(true));
            self.clauses(&part.clauses, &mut |this| {
                let holds = is_natural(this, part)?;
                if holds != Expr::Bool(true) {
                    all = all.clone().with(Binary::And, Expr::Var(legal));
                    this.accumulate(legal, Binary::And, holds);
                }
                Ok(())
            })?;
        }
        Ok(all)
    }

    /// The xor of the parts' values.
    fn worth(&mut self, parts: &[Part], options: &mut Options) -> Result<Expr> {
        let mut worth = Expr::Number(0);
        for part in parts {
            if part.is_plain() {
                worth = worth.with(Binary::BitXor, self.recalled(part, options)?);
                continue;
            }
            let sum = self.define("option", Type::I64, worth);
            self.clauses(&part.clauses, &mut |this| {
                let copies = part
                    .copies
                    .as_ref()
                    .map(|copies| this.int(copies))
                    .transpose()?;
                let is_odd = copies.map(|copies| {
                    this.arithmetic(Binary::BitAnd, copies, Expr::Number(1))
                        .nonzero()
                });
                this.when(is_odd.unwrap_or(Expr::Bool(true)), |this| {
                    let value = this.recalled(part, options)?;
                    this.accumulate(sum, Binary::BitXor, value);
                    Ok(())
                })
            })?;
            worth = Expr::Var(sum);
        }
        Ok(worth)
    }

    /// The value of one pile that a move leaves.
    fn recalled(&mut self, part: &Part, options: &mut Options) -> Result<Expr> {
        let position = part
            .position
            .iter()
            .map(|it| self.int(it))
            .collect::<Result<Vec<_>>>()?;
        let (own, shape) = (Expr::Var(options.pile[0]), &mut options.shape);
        shape.shrinks &= self.comes_before(&position, options.pile);
        shape.halves &= self.facts.proves(
            &position[0].clone().with(Binary::Multiply, Expr::Number(2)),
            &own,
        );
        for (reach, number) in shape.reach.iter_mut().zip(&position) {
            *reach = self.span(number).high.max(*reach);
        }
        Ok(match options.memory {
            Memory::Table(values) => Expr::Var(values)
                .index(cell(position, options.corner))
                .cast(Type::I64),
            Memory::Search(search) => Expr::call(
                "look_up",
                [Expr::Lend(search), Expr::Tuple(position, Type::I64)],
            ),
        })
    }

    fn comes_before(&mut self, position: &[Expr], pile: &[Var]) -> bool {
        for (number, &own) in position.iter().zip(pile) {
            if self.facts.proves(&number.clone().plus(1), &Expr::Var(own)) {
                return true;
            }
            if !self.facts.proves(number, &Expr::Var(own)) {
                break;
            }
        }
        false
    }
}

/// Leaves each loop in `block` that sets `flag` as soon as it has. Says whether `block` sets it.
fn break_once_set(block: &mut [Stmt], flag: Var) -> bool {
    let mut sets = false;
    for stmt in block {
        sets |= matches!(stmt, Stmt::Assign(var, _) if *var == flag);
        let is_loop = matches!(stmt, Stmt::For(..) | Stmt::Each(..) | Stmt::While(..));
        for inner in stmt.parts().1 {
            if break_once_set(inner, flag) {
                inner.extend(
                    is_loop.then(|| Stmt::If(Expr::Var(flag), vec![Stmt::Break], Vec::new())),
                );
                sets = true;
            }
        }
    }
    sets
}
