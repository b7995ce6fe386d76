//! A position's worth as that of its best option. A rule with verdicts or scores has this form, and
//! so has a formula such as `max(a[l] - g(l+1,r), a[r-1] - g(l,r-1))`.

use std::rc::Rc;

use crate::lang::Function;
use crate::lang::simplify::algebra::negated;
use crate::lang::tree::{Binary, Clause, Expr, Formula, Kind, Move, Part, Players, Rule, Unary};
use crate::rules::walk::MoveSet;

pub struct Recurrence {
    /// Each has one part and a gain, which is the mover's.
    pub moves: Rc<MoveSet>,
    /// 0 where the mover wants the worth large, and 1 where they want it small.
    pub mover: Expr,
    /// Whether an option's worth counts with the opposite sign.
    pub negates: bool,
    /// The worth of a position with no option.
    pub rest: Expr,
}

impl Recurrence {
    /// Of a simplified rule on numbers whose options have one part. Where the players alternate
    /// and differ, a position ends in whose turn it is.
    pub fn of_rule(rule: &Rule) -> Self {
        let (mut coordinates, mut next_turn) = (rule.signature.coordinates.clone(), None);
        let mover = match rule.players {
            Players::Alike => Expr::number(0, 0),
            Players::Scheduled(ref mover) => mover.clone(),
            Players::Alternating(slot) => {
                let turn = Expr::int(Kind::Variable(slot), 0);
                coordinates.push(slot);
                next_turn = Some(Expr::unary(Unary::Not, turn.clone(), 0));
                turn
            }
        };
        let mut moves = rule.moves.clone();
        for each in &mut moves {
            let goes_on = rule
                .ends
                .iter()
                .flat_map(|end| filters(&end.condition, false));
            each.clauses.splice(..0, goes_on);
            each.parts[0].position.extend(next_turn.clone());
            each.gain.get_or_insert(Expr::number(0, 0));
        }
        let rest = (rule.ends.iter()).rfold(rule.stuck.clone(), |rest, end| {
            choice(&end.condition, end.result.clone(), rest)
        });
        Self {
            moves: MoveSet::new(coordinates, moves),
            mover,
            negates: matches!(rule.players, Players::Alike),
            rest,
        }
    }

    /// Of a simplified formula, if it has the form.
    pub fn of_formula(formula: &Formula) -> Option<Self> {
        formula.signature.layout.is_fixed().then_some(())?;
        let mut reader = Reader::default();
        let Branch { mover, rest } = reader.branch(&formula.body, Vec::new())?;
        Some(Self {
            moves: MoveSet::new(formula.signature.coordinates.clone(), reader.moves),
            mover: mover?,
            negates: reader.negates?,
            rest: rest?,
        })
    }
}

/// Filters that all pass just where `test` holds, or else just where it does not.
fn filters(test: &Expr, holds: bool) -> Vec<Clause> {
    match (&test.kind, holds) {
        (Kind::Binary(Binary::And, a, b), true) | (Kind::Binary(Binary::Or, a, b), false) => {
            [filters(a, holds), filters(b, holds)].concat()
        }
        (_, true) => vec![Clause::If(test.clone())],
        (_, false) => vec![Clause::If(Expr::unary(Unary::Not, test.clone(), test.at))],
    }
}

/// For a `test` that the moves work out anyway, so that no failure of it is lost.
fn choice(test: &Expr, then: Expr, otherwise: Expr) -> Expr {
    match then == otherwise {
        true => then,
        false => Expr::choice(test.clone(), then, otherwise, test.at),
    }
}

fn recurs(expr: &Expr) -> bool {
    expr.any(&|it| matches!(it.kind, Kind::Recur(_)))
}

#[derive(Default)]
struct Reader {
    moves: Vec<Move>,
    /// Whether calls are subtracted. All must be alike in that.
    negates: Option<bool>,
    /// Whether the branch at hand takes the least of its options, once that is known.
    minimises: Option<bool>,
}

/// A side of a formula's outer `if`s. Each is missing where it is never needed.
struct Branch {
    mover: Option<Expr>,
    rest: Option<Expr>,
}

/// What stands around a term: where its clauses pass, an option is worth the gain plus or minus it.
#[derive(Clone, Default)]
struct Context {
    clauses: Vec<Clause>,
    gain: Option<Expr>,
    is_negated: bool,
}

impl Context {
    fn within(&self, clauses: &[Clause]) -> Self {
        let clauses = [&self.clauses, clauses].concat();
        Self {
            clauses,
            ..self.clone()
        }
    }

    fn negated(self) -> Self {
        let is_negated = !self.is_negated;
        Self { is_negated, ..self }
    }

    /// Only one term is taken in, since to add up several in another order could hide an overflow.
    fn plus(self, term: &Expr) -> Option<Self> {
        let gain = Some(if self.is_negated {
            negated(term.clone())
        } else {
            term.clone()
        });
        (self.gain.is_none() && !recurs(term)).then_some(Self { gain, ..self })
    }
}

impl Reader {
    fn branch(&mut self, expr: &Expr, clauses: Vec<Clause>) -> Option<Branch> {
        if !recurs(expr) {
            let (mover, rest) = (None, Some(expr.clone()));
            return Some(Branch { mover, rest });
        }
        if let Kind::If(test, then, otherwise) = &expr.kind {
            let within = |holds| [clauses.clone(), filters(test, holds)].concat();
            let then = self.branch(then, within(true)).filter(|_| !recurs(test))?;
            let otherwise = self.branch(otherwise, within(false))?;
            let join = |a: Option<Expr>, b: Option<Expr>| match (a, b) {
                (Some(a), Some(b)) => Some(choice(test, a, b)),
                (a, b) => a.or(b),
            };
            let (mover, rest) = (
                join(then.mover, otherwise.mover),
                join(then.rest, otherwise.rest),
            );
            return Some(Branch { mover, rest });
        }
        let first = self.moves.len();
        self.options(expr, Context::default().within(&clauses))?;
        let minimises = self.minimises.take() == Some(true);
        for each in self.moves[first..].iter_mut().filter(|_| minimises) {
            each.gain = each.gain.take().map(negated);
        }
        // The greatest of nothing is an error, which the formula itself must report.
        let [zero, one] = [0, 1].map(|it| Expr::number(it, expr.at));
        let may_be_empty = expr.any(&|it| matches!(it.kind, Kind::Comprehension(..)));
        Some(Branch {
            mover: Some(Expr::number(minimises.into(), expr.at)),
            rest: may_be_empty.then(|| Expr::binary(Binary::Divide, one, zero, expr.at)),
        })
    }

    /// Adds a move for each call in `expr`.
    fn options(&mut self, expr: &Expr, context: Context) -> Option<()> {
        use Function::{Greatest, Least, Max, Min};
        match &expr.kind {
            Kind::Recur(position) => self.call(position, context),
            Kind::Unary(Unary::Negate, a) => self.options(a, context.negated()),
            Kind::Binary(Binary::Add, a, b) if recurs(a) => self.options(a, context.plus(b)?),
            Kind::Binary(Binary::Add, a, b) => self.options(b, context.plus(a)?),
            Kind::Binary(Binary::Subtract, a, b) if recurs(a) => {
                self.options(a, context.negated().plus(b)?.negated())
            }
            Kind::Binary(Binary::Subtract, a, b) => self.options(b, context.plus(a)?.negated()),
            Kind::Call(function @ (Min | Max), both) => {
                let minimises = (*function == Min) != context.is_negated;
                (*self.minimises.get_or_insert(minimises) == minimises).then_some(())?;
                (both.iter()).try_for_each(|it| self.options(it, context.clone()))
            }
            // Beside other options, an empty list would go unnoticed.
            Kind::Call(function @ (Least | Greatest), list) if self.minimises.is_none() => {
                self.minimises = Some((*function == Least) != context.is_negated);
                match &list[0].kind {
                    Kind::Comprehension(item, clauses) => {
                        self.options(item, context.within(clauses))
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn call(&mut self, position: &[Expr], mut context: Context) -> Option<()> {
        let is_alike = *self.negates.get_or_insert(context.is_negated) == context.is_negated;
        let mut terms = position
            .iter()
            .chain(context.clauses.iter().map(Clause::expr));
        (is_alike && !terms.any(recurs)).then_some(())?;
        // A rule drops an option with a negative number, but a formula fails there, as a shift does.
        let at = position[0].at;
        let either = |a, b| Expr::binary(Binary::BitOr, a, b, at);
        let signs = position.iter().cloned().reduce(either)?;
        let shift = Expr::binary(Binary::ShiftRight, Expr::number(0, at), signs, at);
        context.clauses.extend(filters(&shift, false));
        self.moves.push(Move {
            clauses: context.clauses,
            parts: vec![Part {
                clauses: Vec::new(),
                copies: None,
                position: position.to_vec(),
            }],
            gain: context.gain.or(Some(Expr::number(0, at))),
        });
        Some(())
    }
}
