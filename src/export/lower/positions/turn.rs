//! One position of a rule: its endings, the best of its options, and what it is worth with none.

use std::cell::Cell;

use super::super::loops::leave_loops;
use super::super::recurrence::{Definition, Gives};
use super::super::{Binary, Expr, Lowering, Span, Stmt, Type, Value, Var};
use super::OUTCOMES;
use super::subset::Counter;
use crate::base::Result;
use crate::export::ir::Unary;
use crate::lang::Slot;
use crate::lang::tree::{self, End, Payoff, Players, Rule};

/// How a rule's positions are valued.
#[derive(Clone)]
pub struct Valuing<'r> {
    pub rule: &'r Rule,
    pub counters: &'r [Counter],
    pub gives: Gives,
    /// Whether a value is the mover's, and so changes sign with each move, or the first player's.
    pub is_the_movers: bool,
    /// The largest gain and the largest final number that have been written, by size.
    pub largest: Cell<[i128; 2]>,
}

/// Whether the first player is to move.
pub struct Mover<'r> {
    pub is_first: Expr,
    /// A `mover` that might fail, and so is worked out only where there is a move.
    delayed: Option<(Var, &'r tree::Expr)>,
}

impl<'r> Valuing<'r> {
    pub fn new(rule: &'r Rule, gives: Gives) -> Self {
        Self {
            rule,
            counters: &[],
            gives,
            is_the_movers: !matches!(rule.players, Players::Scheduled(_)),
            largest: Cell::new([0; 2]),
        }
    }

    /// The rule's own, and then whose turn it is, if that matters.
    pub fn coordinates(&self) -> Vec<Slot> {
        let mut coordinates = self.rule.signature.coordinates.clone();
        if let Players::Alternating(turn) = self.rule.players {
            coordinates.push(turn);
        }
        coordinates
    }

    pub(super) fn definition<'b>(
        &self,
        coordinates: &'b [Slot],
        body: &'b dyn Fn(&mut Lowering<'r>) -> Result<Expr>,
    ) -> Definition<'r, 'b> {
        Definition {
            signature: &self.rule.signature,
            coordinates,
            gives: self.gives,
            body,
        }
    }

    fn meet(&self, kind: usize, span: Span) {
        let mut largest = self.largest.get();
        largest[kind] = largest[kind].max(span.magnitude());
        self.largest.set(largest);
    }
}

impl Lowering<'_> {
    pub(super) fn position_value(&mut self, valuing: &Valuing) -> Result<Expr> {
        self.begin_position(valuing)?;
        if valuing.rule.is_impartial() && valuing.gives != Gives::Truth {
            return self.grundy_value(valuing.rule, valuing.gives);
        }
        let goes_on = &|this: &mut Self| this.best_option(valuing);
        Ok(self
            .unless_ended(valuing, &valuing.rule.ends, goes_on)?
            .code)
    }

    pub(super) fn begin_position(&mut self, valuing: &Valuing) -> Result<()> {
        self.note_multisets(&valuing.rule.signature);
        for counter in valuing.counters {
            let value = self.value(&counter.value)?;
            self.facts.order(&Expr::Number(0), &value.code);
            let value = self.number(value.code);
            self.bind(counter.slot, value);
        }
        Ok(())
    }

    pub(super) fn unless_ended(
        &mut self,
        valuing: &Valuing,
        ends: &[End],
        goes_on: &dyn Fn(&mut Self) -> Result<Value>,
    ) -> Result<Value> {
        let Some((end, later)) = ends.split_first() else {
            return goes_on(self);
        };
        let (is_over, variables) = (self.test(&end.condition)?, self.program.variables.len());
        let value = self.choose(
            is_over,
            |this| this.result(valuing, &end.result),
            |this| this.unless_ended(valuing, later, goes_on),
        )?;
        self.call_new(&value, variables, "value");
        Ok(value)
    }

    /// What an `end` or `stuck` makes the position worth.
    pub(super) fn result(&mut self, valuing: &Valuing, result: &tree::Expr) -> Result<Value> {
        let is_first = match &valuing.rule.players {
            Players::Alternating(turn) if valuing.is_the_movers => {
                self.frame.values[turn].code.clone().zero()
            }
            Players::Alike | Players::Alternating(_) | Players::Scheduled(_) => Expr::Bool(true),
        };
        if valuing.gives == Gives::Truth {
            let first_wins = self.is_for_first(result)?;
            return Ok(Value::truth(first_wins.agrees_with(is_first)));
        }
        if valuing.rule.payoff == Payoff::Outcome && super::super::output::is_decisive(result) {
            let wins = self.is_for_first(result)?.agrees_with(is_first);
            let outcome = self.known(wins.select(Expr::Number(1), Expr::Number(-1)), OUTCOMES);
            return Ok(self.number(outcome));
        }
        let number = self.value(result)?;
        valuing.meet(1, number.span);
        Ok(self.signed(number, &is_first))
    }

    /// `number` where `is_kept`, and otherwise its opposite.
    fn signed(&mut self, number: Value, is_kept: &Expr) -> Value {
        if *is_kept == Expr::Bool(true) || number.code.constant() == Some(0) {
            return number;
        }
        let kept = self.settled("score", number.code);
        let opposite = self.unary(Unary::Negate, kept.clone());
        let size = number.span.magnitude();
        let either = self.known(
            is_kept.clone().select(kept, opposite),
            Span::new(-size, size),
        );
        self.number(either)
    }

    pub(super) fn mover<'r>(&mut self, valuing: &Valuing<'r>) -> Result<Mover<'r>> {
        let (is_first, delayed) = match &valuing.rule.players {
            Players::Alike => (Expr::Bool(true), None),
            Players::Alternating(turn) => (self.frame.values[turn].code.clone().zero(), None),
            Players::Scheduled(mover) => {
                let mut draft = self.clone();
                draft.first_moves(mover)?;
                let is_safe = draft.hazards == self.hazards;
                let start = if is_safe {
                    self.first_moves(mover)?
                } else {
                    Expr::Bool(true)
                };
                let var = self.define("first_moves", Type::Bool, start);
                (Expr::Var(var), (!is_safe).then_some((var, mover)))
            }
        };
        Ok(Mover { is_first, delayed })
    }

    fn first_moves(&mut self, mover: &tree::Expr) -> Result<Expr> {
        if mover.is_condition() {
            return Ok(self.test(mover)?.negated());
        }
        let number = self.fixed("mover", mover)?;
        let is_player = self.ordered(&Expr::Number(0), &number.code);
        let is_player = is_player.and(self.ordered(&number.code, &Expr::Number(1)));
        self.insist(is_player);
        Ok(number.code.clone().zero())
    }

    /// Makes `mover` right, where a move has been found.
    pub(super) fn find_mover(&mut self, mover: &Mover) -> Result<()> {
        if let Some((var, expr)) = mover.delayed {
            let is_first = self.first_moves(expr)?;
            self.emit(Stmt::Assign(var, is_first));
        }
        Ok(())
    }

    /// The options are compared as the mover sees them, until one wins.
    fn best_option(&mut self, valuing: &Valuing) -> Result<Value> {
        let (rule, mover) = (valuing.rule, self.mover(valuing)?);
        let (hint, worst) = match (valuing.gives, rule.payoff) {
            (Gives::Truth, _) => ("can_win", Expr::Bool(false)),
            (_, Payoff::Score) => ("best", Expr::Number(0)),
            (_, Payoff::Outcome | Payoff::Grundy) => ("best", Expr::Number(-1)),
        };
        let best = self.define(hint, valuing.gives.ty(), worst.clone());
        let moved = self.define("moved", Type::Bool, Expr::Bool(false));
        // Whether the code so far has met an option, as a constant where that is certain.
        let mut has_moved = Expr::Bool(false);
        let has_won = match (valuing.gives, rule.payoff) {
            (Gives::Truth, _) => Expr::Var(best),
            (_, Payoff::Score) => Expr::Bool(false),
            _ => Expr::Var(best).equals(1),
        };
        for (index, kind) in rule.moves.iter().enumerate() {
            let is_open = if index == 0 {
                Expr::Bool(true)
            } else {
                has_won.clone().negated()
            };
            self.when(is_open, |this| {
                let (mut code, ()) = this.block(|this| {
                    let (depth, mut is_open) = (this.work.depth(), Expr::Bool(true));
                    this.each_position_after(rule, kind, &mut |this, option| {
                        let is_certain = this.work.depth() == depth;
                        let is_in_loop = this.work.most_passes(depth) > 1;
                        if has_moved == Expr::Bool(false) && is_in_loop {
                            has_moved = Expr::Var(moved);
                        }
                        // A win leaves a loop, but options that are written out must be skipped.
                        let guard = std::mem::replace(&mut is_open, has_won.clone().negated());
                        this.when(Expr::Bool(is_in_loop).or(guard), |this| {
                            this.find_mover(&mover)?;
                            let worth =
                                this.worth_to(&mover, valuing, kind.gain.as_ref(), option)?;
                            this.keep_best(valuing, worth, [best, moved], &has_moved);
                            Ok(())
                        })?;
                        if has_moved != Expr::Bool(true) {
                            has_moved = if is_certain {
                                Expr::Bool(true)
                            } else {
                                Expr::Var(moved)
                            };
                        }
                        Ok(())
                    })
                })?;
                leave_loops(&mut code, best, &has_won);
                this.code.extend(code);
                Ok(())
            })?;
        }
        let is_first = if valuing.is_the_movers {
            Expr::Bool(true)
        } else {
            mover.is_first
        };
        let found = |this: &mut Self| match valuing.gives {
            Gives::Truth => Value::truth(Expr::Var(best).agrees_with(is_first.clone())),
            Gives::Number(span) => {
                let best = this.known(Expr::Var(best), span);
                let best = this.number(best);
                this.signed(best, &is_first)
            }
        };
        let stuck = self.clone().result(valuing, &rule.stuck)?.code;
        let is_symmetric = worst == Expr::Number(0);
        if stuck == worst && (valuing.is_the_movers || is_symmetric) {
            return Ok(found(self));
        }
        self.choose(
            has_moved,
            |this| Ok(found(this)),
            |this| this.result(valuing, &rule.stuck),
        )
    }

    /// What an option is worth to the mover: whether it wins, or a number.
    fn worth_to(
        &mut self,
        mover: &Mover,
        valuing: &Valuing,
        gain: Option<&tree::Expr>,
        option: Vec<Value>,
    ) -> Result<Expr> {
        let gain = gain.map(|it| self.fixed("gain", it)).transpose()?;
        let next = self.recall(option);
        if valuing.gives == Gives::Truth {
            return Ok(match valuing.is_the_movers {
                true => next.code.negated(),
                false => next.code.agrees_with(mover.is_first.clone()),
            });
        }
        let gained = gain
            .as_ref()
            .map(|gain| gain.code.clone())
            .filter(|it| it.constant() != Some(0));
        valuing.meet(0, gain.map_or(Span::point(0), |gain| gain.span));
        Ok(match (valuing.is_the_movers, gained) {
            (true, Some(gain)) => self.arithmetic(Binary::Subtract, gain, next.code),
            (true, None) => self.unary(Unary::Negate, next.code),
            (false, gain) => {
                let next = self.signed(next, &mover.is_first).code;
                gain.map_or(next.clone(), |gain| {
                    self.arithmetic(Binary::Add, gain, next)
                })
            }
        })
    }

    /// An outcome starts as a loss, but no score is sure to be the worst.
    fn keep_best(
        &mut self,
        valuing: &Valuing,
        worth: Expr,
        [best, moved]: [Var; 2],
        has_moved: &Expr,
    ) {
        let note_move =
            (*has_moved != Expr::Bool(true)).then_some(Stmt::Assign(moved, Expr::Bool(true)));
        let larger = |worth| Stmt::Assign(best, Expr::call("max", [Expr::Var(best), worth]));
        if valuing.rule.payoff != Payoff::Score {
            self.code.extend(note_move);
            return match valuing.gives {
                Gives::Truth => self.set_if(worth, best),
                Gives::Number(_) => self.emit(larger(worth)),
            };
        }
        match has_moved {
            Expr::Bool(false) => self.emit(Stmt::Assign(best, worth)),
            Expr::Bool(true) => self.emit(larger(worth)),
            _ => {
                let worth = self.define_int("option", worth);
                let is_better = worth.clone().above(best);
                let is_best = has_moved.clone().negated().or(is_better);
                self.emit(Stmt::when(is_best, [Stmt::Assign(best, worth)]));
            }
        }
        self.code.extend(note_move);
    }
}
