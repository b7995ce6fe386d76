//! Turns the expressions of a rule or a formula into terms, and notes where they would fail.

mod functions;
mod lists;
mod numbers;

use std::cmp::Ordering;
use std::collections::HashMap;
use std::rc::Rc;

pub use lists::Item;
pub use numbers::is_digit_place;

use super::logic::{Attempt, Automaton, Obstacle, Space, Term, Terms, outside};
use crate::base::Budget;
use crate::lang::Slot;
use crate::lang::eval::{Code, Env, Value};
use crate::lang::tree::{Expr, Kind, Signature};

/// A number that multiplies, divides or indexes another may vary this far from 0.
const LARGEST_SPELT_OUT: i128 = 128;

pub struct Translator {
    pub terms: Terms,
    /// Holds the variables that are constants here: parameters, `turn`, and some of loops.
    pub env: Env,
    /// The numbers of the other variables.
    pub varying: HashMap<Slot, Vec<Term>>,
    /// The sets in all of which the expression in hand is evaluated. Its term is right only there.
    pub guards: Vec<Automaton>,
    /// The positions at which evaluation may fail, as by a division by zero.
    pub failures: Automaton,
    pub coordinates: usize,
    /// What `g(..)` is taken to give. The first guard must be where that is known.
    pub recursion: Option<Automaton>,
}

impl Translator {
    pub fn new(signature: &Signature, arguments: &[Value], domain: &Automaton) -> Self {
        let coordinates = signature.coordinates.len();
        let terms = Terms {
            space: domain.space.clone(),
            free: (0..coordinates).collect(),
        };
        let mut env = Env::of(signature, Budget::default());
        env.bind(signature, arguments);
        let slots = signature.coordinates.iter().enumerate();
        let varying = slots.map(|(track, &slot)| (slot, vec![terms.track(track)]));
        Self {
            varying: varying.collect(),
            env,
            guards: vec![domain.clone()],
            failures: terms.space.truth(false),
            terms,
            coordinates,
            recursion: None,
        }
    }

    pub fn space(&self) -> Rc<Space> {
        self.terms.space.clone()
    }

    /// Where the guards from the `first` on all hold.
    pub fn guards_from(&self, first: usize) -> Attempt<Automaton> {
        let mut guards = self.guards[first..].iter();
        guards.try_fold(self.space().truth(true), |all, guard| all.and(guard))
    }

    /// Translates what is evaluated only in `guard`. `None` if that is nowhere.
    pub fn under<T>(
        &mut self,
        guard: &Automaton,
        translate: impl FnOnce(&mut Self) -> Attempt<T>,
    ) -> Attempt<Option<T>> {
        if guard.is_empty() {
            return Ok(None);
        }
        self.guards.push(guard.clone());
        let translated = translate(self);
        self.guards.pop();
        translated.map(Some)
    }

    pub fn fail_where(&mut self, set: &Automaton) -> Attempt<()> {
        if !set.is_empty() {
            let reached = self.guards_from(0)?.and(set)?;
            let positions = reached.project(|track| track < self.coordinates)?;
            self.failures = self.failures.or(&positions)?;
        }
        Ok(())
    }

    pub fn condition(&mut self, expr: &Expr) -> Attempt<Automaton> {
        match self.number(expr)? {
            Term::Finite(set) if expr.is_condition() => Ok(set),
            term => self.terms.is_true(&term),
        }
    }

    /// The value of an expression in which nothing varies.
    pub fn evaluate(&mut self, expr: &Expr) -> Attempt<Option<Value>> {
        let varies = |it: &Expr| {
            matches!(it.kind, Kind::Recur(_) | Kind::Result(_) | Kind::Shared(..))
                || matches!(it.kind, Kind::Variable(slot) if self.varying.contains_key(&slot))
        };
        if expr.any(&varies) {
            return Ok(None);
        }
        let space = self.space();
        self.env.restart_clock();
        self.env.pause_after(space.work_left());
        let value = Code::new(expr).run(&mut self.env);
        space.spend(self.env.work() as usize + 200)?;
        match (value, self.env.failure()) {
            (Ok(value), _) => Ok(Some(value)),
            (Err(_), Some(_)) => outside("a part of it fails, whatever the position"),
            (Err(_), None) => Err(Obstacle::Work),
        }
    }

    /// `a if condition else b`, each side translated only for where it is evaluated.
    pub fn branch(
        &mut self,
        condition: &Automaton,
        mut side: impl FnMut(&mut Self, bool) -> Attempt<Term>,
    ) -> Attempt<Term> {
        let then = self.under(condition, |this| side(this, true))?;
        let otherwise = self.under(&condition.not()?, |this| side(this, false))?;
        match (then, otherwise) {
            (Some(then), Some(otherwise)) => self.terms.choose(condition, &then, &otherwise),
            (then, otherwise) => Ok(then.or(otherwise).unwrap_or(self.terms.constant(0))),
        }
    }

    /// An automaton that gives `term`, if within the guards that has few values.
    pub fn finite(&mut self, term: &Term) -> Attempt<Option<Automaton>> {
        if let Term::Finite(automaton) = term {
            return Ok(Some(automaton.clone()));
        }
        let (terms, mut left) = (&self.terms, self.guards_from(0)?);
        let beyond = |wanted, bound| terms.compare(term, wanted, &terms.constant(bound));
        let far = beyond(Ordering::is_gt, LARGEST_SPELT_OUT)?;
        if !left.and(&far)?.is_empty() {
            return Ok(None);
        }
        if !left
            .and(&beyond(Ordering::is_lt, -LARGEST_SPELT_OUT)?)?
            .is_empty()
        {
            return Ok(None);
        }
        let mut all = terms.space.truth(false);
        for case in term.cases()? {
            while let Some(example) = left.and(&case.when)?.example()? {
                let parts = case.value.terms().iter();
                let sum: i128 = parts.map(|&(track, by)| by * example.of(track)).sum();
                let value = sum + case.value.constant;
                let there = terms.compare(term, Ordering::is_eq, &terms.constant(value))?;
                all = all.or(&there.map(|holds| holds * value)?)?;
                left = left.without(&there)?;
            }
        }
        Ok(Some(all))
    }

    /// Gives `term_for(v)` where `chooser` gives `v`. `None` from it is a failure.
    pub fn by_value(
        &mut self,
        chooser: &Automaton,
        mut term_for: impl FnMut(&mut Self, i128) -> Attempt<Option<Term>>,
    ) -> Attempt<Term> {
        let mut all: Option<Term> = None;
        for value in chooser.outputs() {
            let there = chooser.select(|it| it == value)?;
            match (self.under(&there, |this| term_for(this, value))?, &all) {
                (None, _) => {}
                (Some(None), _) => self.fail_where(&there)?,
                (Some(Some(term)), None) => all = Some(term),
                (Some(Some(term)), Some(rest)) => {
                    all = Some(self.terms.choose(&there, &term, rest)?);
                }
            }
        }
        Ok(all.unwrap_or(self.terms.constant(0)))
    }

    /// Applies the evaluator's own operation to every pair of values.
    pub fn apply(
        &mut self,
        [a, b]: [&Automaton; 2],
        operation: impl Fn(i64, i64) -> Option<i64>,
    ) -> Attempt<Term> {
        let result = |a: i128, b: i128| operation(a.try_into().ok()?, b.try_into().ok()?);
        self.fail_where(&a.zip(b, |a, b| result(a, b).is_none().into())?)?;
        let results = a.zip(b, |a, b| result(a, b).unwrap_or(0).into())?;
        Ok(Term::Finite(results))
    }
}
