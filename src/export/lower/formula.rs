//! A `value` or `wins` formula as a function. It calls itself only where each call halves a
//! number. Otherwise it is a loop where it can be, or waits on the runtime's own stack.

use super::piles::{ATTEMPT, Demand, FORMULA, heading};
use super::{Binary, Expr, Lowering, Span, Stmt, Type, Var};
use crate::base::Result;
use crate::lang::tree::{self, Kind};
use crate::problem::{PileFormula, States};

/// What `g(..)` means in the formula being written, and what has been seen of its calls.
#[derive(Clone)]
pub struct Recursion {
    pile: Vec<Var>,
    spans: Vec<Span>,
    gives_truth: bool,
    /// The search that calls go through, if they are not plain calls.
    memo: Option<Var>,
    /// Where a loop keeps its next position.
    next: Vec<Var>,
    /// For each coordinate, whether every call at least halves it.
    halves: Vec<bool>,
    /// Whether every call stays within `spans`.
    is_closed: bool,
}

/// How the calls of `g` are written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Calls {
    Plain,
    Loop,
    Search,
}

/// A search remembers the piles up to here in an array, which no loop beats.
const LARGEST_IN_AN_ARRAY: i128 = 1 << 22;

fn is_recursive(expr: &tree::Expr) -> bool {
    expr.any(&|part| matches!(part.kind, Kind::Recur(_)))
}

pub fn gives_truth(stated: &PileFormula) -> bool {
    stated.states == States::Wins
        && (stated.formula.body.is_condition() || !is_recursive(&stated.formula.body))
}

/// The most calls of `g` that one evaluation makes, where 2 stands for any more than 1.
fn calls(expr: &tree::Expr) -> usize {
    match &expr.kind {
        Kind::If(condition, a, b) => calls(condition) + calls(a).max(calls(b)),
        Kind::Comprehension(..) => 2 * usize::from(is_recursive(expr)),
        kind => {
            usize::from(matches!(kind, Kind::Recur(_)))
                + expr.children().into_iter().map(calls).sum::<usize>()
        }
    }
}

/// Whether the result of each call of `g` is the whole result.
fn only_jumps(expr: &tree::Expr) -> bool {
    match &expr.kind {
        Kind::If(condition, a, b) => !is_recursive(condition) && only_jumps(a) && only_jumps(b),
        Kind::Recur(arguments) => !arguments.iter().any(is_recursive),
        _ => !is_recursive(expr),
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn formula_function(
        &mut self,
        stated: &'a PileFormula,
        demand: &Demand,
        provenance: &str,
    ) -> Result<()> {
        let body = &stated.formula.body;
        let mut spans = demand.spans.clone();
        if is_recursive(body) {
            spans.fill(Span::up_to(demand.largest));
        }
        let mut seen = self
            .clone()
            .formula_body(stated, demand, &spans, Calls::Plain)?;
        if !seen.is_closed {
            spans.fill(Span::NATURAL);
            seen = self
                .clone()
                .formula_body(stated, demand, &spans, Calls::Plain)?;
        }
        let has_many_positions = spans.len() > 1 || demand.largest >= LARGEST_IN_AN_ARRAY;
        let style = if calls(body) <= 1 && seen.halves.contains(&true) {
            Calls::Plain
        } else if only_jumps(body)
            && has_many_positions
            && self.allows_loop(&stated.formula, demand)
        {
            Calls::Loop
        } else {
            Calls::Search
        };
        self.formula_body(stated, demand, &spans, style)?;
        if style == Calls::Search {
            self.afford_formula(&stated.formula, demand)?;
            self.formula_search(stated, demand)?;
        }
        let (hint, subject) = match stated.states {
            States::Value => ("grundy", "The Grundy value of one pile"),
            States::Wins => ("wins", "Whether the first player wins one pile"),
        };
        let function = &mut self.program.functions[FORMULA];
        (function.hint, function.comment) =
            (hint, format!("{subject}. This formula {provenance}."));
        self.note(match stated.states {
            States::Value => {
                "Idea: a formula gives each pile's Grundy value, and piles add by xor.".into()
            }
            States::Wins => "Idea: a formula says who wins.".into(),
        });
        self.note(match (is_recursive(body), style) {
            (false, _) => "Cost: the formula, once a pile.".into(),
            (true, Calls::Plain) => "Cost: the formula, O(log n) times a pile.".into(),
            (true, _) => "Cost: the formula, for each position that it calls for.".into(),
        });
        Ok(())
    }

    fn formula_body(
        &mut self,
        stated: &'a PileFormula,
        demand: &Demand,
        spans: &[Span],
        style: Calls,
    ) -> Result<Recursion> {
        let function = if style == Calls::Search {
            ATTEMPT
        } else {
            FORMULA
        };
        let (formula, gives_truth) = (&stated.formula, gives_truth(stated));
        let comment = "The formula. It gives up at a call whose answer is not yet known.".into();
        let heading = heading(
            "attempt",
            comment,
            if gives_truth { Type::Bool } else { Type::I64 },
        );
        let mut seen = None;
        self.program.functions[function] =
            self.function(heading, &formula.signature, demand, |this, tables, pile| {
                let next = match style {
                    Calls::Loop => this.start_loop(pile),
                    _ => Vec::new(),
                };
                let per_pile = super::work::Pass::Loop(demand.piles as i128);
                let (code, ()) = this.repeated(per_pile, |this| {
                    let mut pile = pile.to_vec();
                    let names = formula.signature.coordinate_names();
                    for ((own, &next), name) in pile.iter_mut().zip(&next).zip(names) {
                        *own = this.define(name, Type::I64, Expr::Var(next));
                    }
                    this.stand_at(&formula.signature, &pile, spans);
                    this.frame.recursion = Some(Recursion {
                        halves: vec![true; pile.len()],
                        pile,
                        spans: spans.to_vec(),
                        gives_truth,
                        memo: (style == Calls::Search).then_some(tables.memo),
                        next,
                        is_closed: true,
                    });
                    this.give(&formula.body, gives_truth)
                })?;
                match style {
                    Calls::Loop => this.emit(Stmt::While(Expr::Bool(true), code)),
                    _ => this.code.extend(code),
                }
                seen = this.frame.recursion.take();
                Ok(())
            })?;
        Ok(seen.expect("the body has been written"))
    }

    fn start_loop(&mut self, start: &[Var]) -> Vec<Var> {
        let next = |&var: &Var| {
            let hint = self.rename(var, |hint| format!("start_{hint}"));
            self.define(&format!("next_{hint}"), Type::I64, Expr::Var(var))
        };
        start.iter().map(next).collect()
    }

    /// Sends a loop on to the position `arguments`.
    fn jump(&mut self, arguments: &[tree::Expr], recursion: &Recursion) -> Result<()> {
        for ((argument, &next), &own) in arguments.iter().zip(&recursion.next).zip(&recursion.pile)
        {
            let number = self.int(argument)?;
            if number != Expr::Var(own) {
                let number = self.natural(number);
                self.emit(Stmt::Assign(next, number));
            }
        }
        Ok(())
    }

    /// Returns `expr`, with a branch for each of its cases.
    fn give(&mut self, expr: &tree::Expr, gives_truth: bool) -> Result<()> {
        if let Kind::Recur(arguments) = &expr.kind
            && let Some(looping) = self
                .frame
                .recursion
                .clone()
                .filter(|it| !it.next.is_empty())
        {
            return self.jump(arguments, &looping);
        }
        let stmt = match &expr.kind {
            Kind::If(condition, a, b) => {
                let condition = self.test(condition)?;
                // Either case may be the usual one, so neither counts as filtered.
                let mut case = |holds: Expr, expr| {
                    self.block(|this| {
                        this.facts.assume(&holds);
                        this.give(expr, gives_truth)
                    })
                };
                let (then, otherwise) = (
                    case(condition.clone(), a)?.0,
                    case(condition.clone().negated(), b)?.0,
                );
                Stmt::If(condition, then, otherwise)
            }
            _ if gives_truth => Stmt::Return(self.test(expr)?),
            _ => {
                let value = self.int(expr)?;
                Stmt::Return(self.natural(value))
            }
        };
        self.emit(stmt);
        Ok(())
    }

    fn formula_search(&mut self, stated: &'a PileFormula, demand: &Demand) -> Result<()> {
        let (signature, gives_truth) = (&stated.formula.signature, gives_truth(stated));
        let heading = heading(
            "",
            String::new(),
            self.program.functions[ATTEMPT].result.clone(),
        );
        self.program.functions[FORMULA] =
            self.function(heading, signature, demand, |this, tables, start| {
                let value = this.search(tables.memo, start, |this, pile| {
                    let attempt = this.apply(
                        ATTEMPT,
                        &pile.iter().copied().map(Expr::Var).collect::<Vec<_>>(),
                    );
                    Ok(if gives_truth {
                        attempt.cast(Type::I64)
                    } else {
                        attempt
                    })
                })?;
                this.emit(Stmt::Return(if gives_truth {
                    value.nonzero()
                } else {
                    value
                }));
                Ok(())
            })?;
        Ok(())
    }

    /// Settles `start` and all that it needs, each by `attempt`, and gives its value.
    pub(super) fn search(
        &mut self,
        search: Var,
        start: &[Var],
        attempt: impl FnOnce(&mut Self, &[Var]) -> Result<Expr>,
    ) -> Result<Expr> {
        let on_search =
            |name, rest: &[Expr]| Expr::call(name, [&[Expr::Lend(search)], rest].concat());
        let position = Expr::Tuple(start.iter().copied().map(Expr::Var).collect(), Type::I64);
        let position = Expr::Var(self.define(
            "start",
            Type::Tuple(Box::new(Type::I64), start.len()),
            position,
        ));
        let look_up = on_search("look_up", &[position]);
        self.emit(Stmt::Do(look_up.clone()));
        let (body, ()) = self.block(|this| {
            let mut pile = Vec::new();
            for (index, &var) in start.iter().enumerate() {
                let hint = this.rename(var, |hint| format!("start_{hint}"));
                pile.push(this.define(
                    &hint,
                    Type::I64,
                    on_search("coordinate", &[Expr::Number(index as i128)]),
                ));
            }
            let value = attempt(this, &pile)?;
            let value = Expr::Var(this.define("value", Type::I64, value));
            this.emit(Stmt::Do(on_search("settle", &[value])));
            Ok(())
        })?;
        self.emit(Stmt::While(on_search("next_position", &[]), body));
        Ok(look_up)
    }

    pub(super) fn recur_in_formula(&mut self, pile: Vec<Expr>) -> Expr {
        let pile = self.position(pile);
        let mut recursion = self
            .frame
            .recursion
            .take()
            .expect("this is inside a formula");
        for (index, number) in pile.iter().enumerate() {
            let (own, double) = (
                Expr::Var(recursion.pile[index]),
                number.clone().with(Binary::Multiply, Expr::Number(2)),
            );
            recursion.halves[index] &= self.facts.proves(&double, &own)
                && self.facts.proves(&number.clone().plus(1), &own);
            recursion.is_closed &= recursion.spans[index].holds(self.span(number));
        }
        let value = match recursion.memo {
            None if recursion.gives_truth => self.apply(FORMULA, &pile).cast(Type::I64),
            None => self.apply(FORMULA, &pile),
            Some(memo) => {
                let look_up =
                    Expr::call("look_up", [Expr::Lend(memo), Expr::Tuple(pile, Type::I64)]);
                // The look-up must happen even if its value is not used.
                self.emit(Stmt::Do(look_up.clone()));
                let give_up = Stmt::Return(if recursion.gives_truth {
                    Expr::Bool(false)
                } else {
                    Expr::Number(0)
                });
                self.emit(Stmt::If(
                    Expr::call("must_wait", [Expr::Lend(memo)]),
                    vec![give_up],
                    Vec::new(),
                ));
                Expr::Var(self.define("known", Type::I64, look_up))
            }
        };
        let span = if recursion.gives_truth {
            Span::up_to(1)
        } else {
            Span::NATURAL
        };
        self.frame.recursion = Some(recursion);
        self.known(value, span)
    }
}
