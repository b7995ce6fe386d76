//! A rule as loops over its options: in a table from pile 0 up where every move is certain to
//! shrink the pile, and otherwise in a memoised search.

use super::period::{folded, statement};
use super::piles::{Demand, PERIOD, RULE, heading};
use super::trial::Trial;
use super::work::beyond_limits;
use super::{Binary, Expr, Lowering, Span, Stmt, Type, Var};
use crate::base::Result;
use crate::base::text::grouped;
use crate::lang::Function;
use crate::lang::problem::outer_slots;
use crate::lang::rules::{CompiledRule, Play};
use crate::lang::tree::{self, Clause, Kind, Move, Part, Rule};
use crate::sg::ProvedPeriod;

#[derive(Clone, Copy)]
enum Memory {
    Table(Var),
    Search(Var),
}

/// What holds for every pile that a move leaves.
#[derive(Clone, Copy)]
struct Shape {
    shrinks: bool,
    halves: bool,
    /// It has no number above the largest that the position may have.
    is_closed: bool,
}

/// The position whose options are being written.
struct Options {
    pile: Vec<Var>,
    largest: i128,
    memory: Memory,
    shape: Shape,
}

impl<'a> Lowering<'a> {
    pub(super) fn rule_function(&mut self, rule: &'a Rule, demand: &Demand) -> Result<()> {
        let moves: Vec<Move> = rule.moves.iter().map(|it| clipped(it, rule)).collect();
        let text = &rule.signature.text;
        let mut proved = None;
        if let Some(game) = self.constant_game(rule, demand) {
            proved = game.prove().ok().flatten();
            if proved
                .and_then(|proved| self.tabulate_period(&*game, proved, &Type::I64))
                .is_some()
            {
                // That function takes the place of this one, and ignores all but the pile.
                let period = self.program.functions[PERIOD].clone();
                let heading = heading(
                    "grundy",
                    format!("The Grundy value of one pile, under the rule {text}"),
                    Type::I64,
                );
                let mut function =
                    self.function(heading, &rule.signature, demand, |_, _, _| Ok(()))?;
                function.parameters.pop();
                function.parameters.extend(period.parameters);
                self.program.functions[RULE] = super::Function {
                    body: period.body,
                    ..function
                };
                return Ok(());
            }
        }
        if self.range_function(rule, demand)? {
            return Ok(());
        }
        let proved = proved.filter(|it| it.period.saltus == 0);
        let mut tabled = demand.clone();
        if let Some(ProvedPeriod { period, .. }) = proved {
            tabled.largest = demand
                .largest
                .min(i128::from(period.preperiod) + i128::from(period.length) - 1);
        }

        let mut draft = self.clone();
        let shape = draft.rule_search(rule, &moves, demand, demand.largest)?;
        let can_tabulate =
            demand.spans.len() == 1 && shape.shrinks && draft.hazards == self.hazards;
        let mut trial = Trial::new(self, rule, &moves, demand);
        let is_limited = self.work.stated(tabled.largest).is_some();
        self.lacks_limit = !is_limited;
        if can_tabulate
            && if is_limited {
                trial.allows_table(&tabled)
            } else {
                !shape.halves
            }
        {
            return self.rule_table(rule, &moves, &tabled, proved);
        }
        if self.work.stated(demand.largest).is_some() && !trial.allows_search(demand) {
            let why = format!(
                "no period is proved, and piles up to {} are too many to search by this rule",
                grouped(demand.largest as u128)
            );
            let hint = "lower the limit, state a \"value\" in a problem file, or see what --trust-pattern finds";
            return Err(beyond_limits(&why).with_hint(hint));
        }
        self.rule_search(
            rule,
            &moves,
            demand,
            if shape.is_closed {
                demand.largest
            } else {
                Span::I64.high
            },
        )?;
        self.note(
            "Idea: a position's Grundy value is the mex of its options, and piles add by xor."
                .into(),
        );
        self.note("Cost: the moves of each position that can be reached, at most twice.".into());
        Ok(())
    }

    fn constant_game(
        &self,
        rule: &Rule,
        demand: &Demand,
    ) -> Option<std::rc::Rc<dyn crate::games::model::HeapGame>> {
        let arguments = outer_slots(&rule.signature).map(|slot| self.constants.get(&slot).cloned());
        let arguments: Vec<_> = arguments
            .collect::<Option<_>>()
            .filter(|_| demand.is_constant && demand.spans.len() == 1)?;
        CompiledRule::new(rule.clone())
            .game(&arguments, Play::Normal, self.brief_budget())
            .ok()?
            .heap_game()
    }

    fn rule_table(
        &mut self,
        rule: &'a Rule,
        moves: &[Move],
        demand: &Demand,
        proved: Option<ProvedPeriod>,
    ) -> Result<()> {
        let comment = format!(
            "The Grundy value of one pile, under the rule {}",
            rule.signature.text
        );
        self.program.functions[RULE] = self.function(
            heading("grundy", comment, Type::I64),
            &rule.signature,
            demand,
            |this, tables, asked| {
                let hint =
                    std::mem::replace(&mut this.program.variables[asked[0].0].hint, "pile".into());
                let mut pile = Expr::Var(asked[0]);
                if let Some(ProvedPeriod { period, .. }) = proved {
                    let is_early = pile
                        .clone()
                        .with(Binary::Less, Expr::Number(period.preperiod.into()));
                    let like = is_early.select(pile.clone(), folded(&pile, period));
                    pile = Expr::Var(this.define("first_like_it", Type::I64, like));
                }
                let length = Expr::Length(Box::new(Expr::Var(tables.values)));
                let (body, ()) = this.block(|this| {
                    let n = this.define(&hint, Type::I64, length.clone());
                    let (mex, _) = this.mex(
                        rule,
                        moves,
                        &[n],
                        demand.largest,
                        Memory::Table(tables.values),
                    )?;
                    this.emit(Stmt::Push(tables.values, mex.cast(Type::U32)));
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
        self.note(
            "Idea: a table of Grundy values, each the mex of its pile's options. Piles add by xor."
                .into(),
        );
        self.notes
            .extend(proved.map(|proved| format!("The table is short: {}", statement(proved))));
        self.note("Cost: the moves of each pile in the table, once.".into());
        Ok(())
    }

    fn rule_search(
        &mut self,
        rule: &'a Rule,
        moves: &[Move],
        demand: &Demand,
        largest: i128,
    ) -> Result<Shape> {
        let comment = format!(
            "The Grundy value of one pile, under the rule {}",
            rule.signature.text
        );
        let mut seen = None;
        self.program.functions[RULE] = self.function(
            heading("grundy", comment, Type::I64),
            &rule.signature,
            demand,
            |this, tables, start| {
                let value = this.search(tables.search, start, |this, pile| {
                    let (mex, shape) =
                        this.mex(rule, moves, pile, largest, Memory::Search(tables.search))?;
                    seen = Some(shape);
                    Ok(mex)
                })?;
                this.emit(Stmt::Return(value));
                Ok(())
            },
        )?;
        Ok(seen.expect("the options have been written"))
    }

    /// Marks the options of `pile`, and gives their mex.
    fn mex(
        &mut self,
        rule: &Rule,
        moves: &[Move],
        pile: &[Var],
        largest: i128,
        memory: Memory,
    ) -> Result<(Expr, Shape)> {
        self.stand_at(
            &rule.signature,
            pile,
            &vec![Span::up_to(largest); pile.len()],
        );
        let shape = Shape {
            shrinks: true,
            halves: true,
            is_closed: true,
        };
        let mut options = Options {
            pile: pile.to_vec(),
            largest,
            memory,
            shape,
        };
        let seen = self.define_empty("seen", Type::Named("Seen".into()));
        self.work.is_measured = true;
        for kind in moves {
            self.clauses(&kind.clauses, &mut |this| {
                let is_option = this.is_option(&kind.parts)?;
                this.when(is_option, |this| {
                    let worth = this.worth(&kind.parts, &mut options)?;
                    this.emit(Stmt::Do(Expr::call("mark", [Expr::Lend(seen), worth])));
                    Ok(())
                })
            })?;
        }
        self.work.is_measured = false;
        Ok((Expr::call("mex", [Expr::Lend(seen)]), options.shape))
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
        let mut position = part
            .position
            .iter()
            .map(|it| self.int(it))
            .collect::<Result<Vec<_>>>()?;
        let (own, shape) = (Expr::Var(options.pile[0]), &mut options.shape);
        shape.shrinks &= self.facts.proves(&position[0].clone().plus(1), &own);
        shape.halves &= self.facts.proves(
            &position[0].clone().with(Binary::Multiply, Expr::Number(2)),
            &own,
        );
        shape.is_closed &= position
            .iter()
            .all(|number| self.span(number).high <= options.largest);
        Ok(match options.memory {
            Memory::Table(values) => Expr::Var(values)
                .index(position.swap_remove(0))
                .cast(Type::I64),
            Memory::Search(search) => Expr::call(
                "look_up",
                [Expr::Lend(search), Expr::Tuple(position, Type::I64)],
            ),
        })
    }
}

/// Ends `x-k for k in a..b` at `x`, since a larger `k` is no option and `b` may be huge.
fn clipped(kind: &Move, rule: &Rule) -> Move {
    let mut kind = kind.clone();
    let coordinates = &rule.signature.coordinates;
    for number in kind
        .parts
        .iter()
        .filter(|part| part.clauses.is_empty())
        .flat_map(|part| &part.position)
    {
        let Kind::Binary(Binary::Subtract, pile, take) = &number.kind else {
            continue;
        };
        for clause in &mut kind.clauses {
            if let (Kind::Variable(own), Kind::Variable(take), Clause::For(slots, list)) =
                (&pile.kind, &take.kind, clause)
                && let Kind::Range(_, last) = &mut list.kind
                && slots[..] == [*take]
                && coordinates.contains(own)
                && !coordinates.iter().any(|&slot| last.uses(slot))
            {
                **last = tree::Expr::int(
                    Kind::Call(Function::Min, vec![(**last).clone(), (**pile).clone()]),
                    last.at,
                );
            }
        }
    }
    kind
}
