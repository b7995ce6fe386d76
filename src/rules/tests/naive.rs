//! The twin of the solvers: it follows a rule's checked tree, with no shortcut.

use std::collections::{BTreeSet, HashMap};

use crate::lang::Coordinate;
use crate::lang::tests::naive::{Interpreter, Thing, at_most};
use crate::lang::tree::{Expr, Players, Rule};

/// A position: a list in it is its length and then its items.
pub type Pile = Vec<i64>;

pub struct Naive<'r> {
    rule: &'r Rule,
    interpreter: Interpreter,
    /// `None` for a position that fails, or that is being worked on.
    values: HashMap<Pile, Option<u64>>,
}

pub struct NaiveMove {
    pub parts: Vec<Pile>,
    pub gain: i64,
}

impl<'r> Naive<'r> {
    /// For a rule with no parameters.
    pub fn new(rule: &'r Rule) -> Self {
        Self {
            rule,
            interpreter: Interpreter::new(&rule.signature.scope),
            values: HashMap::new(),
        }
    }

    /// `turn` counts only where the players alternate.
    pub fn stand_at(&mut self, position: &[i64], turn: i64) {
        let (signature, mut rest) = (&self.rule.signature, position.iter().copied());
        for (&slot, &kind) in signature.coordinates.iter().zip(&signature.layout.0) {
            let first = rest.next().unwrap();
            self.interpreter.set(
                slot,
                match kind {
                    Coordinate::Number => Thing::Number(first),
                    _ => Thing::of(rest.by_ref().take(first as usize)),
                },
            );
        }
        if let Players::Alternating(slot) = self.rule.players {
            self.interpreter.set(slot, Thing::Number(turn));
        }
    }

    /// One of the rule's expressions, where it stands.
    pub fn number(&mut self, expr: &Expr) -> Option<i64> {
        self.interpreter.int(expr).ok()
    }

    /// The moves from where it stands.
    pub fn moves(&mut self) -> Option<Vec<NaiveMove>> {
        let (rule, mut moves) = (self.rule, Vec::new());
        for written in &rule.moves {
            let listed = self.interpreter.each(&written.clauses, &mut |this| {
                let (mut parts, mut is_legal) = (Vec::new(), true);
                for part in &written.parts {
                    this.each(&part.clauses, &mut |this| {
                        let copies = part.copies.as_ref().map_or(Ok(1), |it| this.int(it))?;
                        let mut pile = Pile::new();
                        for (expr, &kind) in part.position.iter().zip(&rule.signature.layout.0) {
                            let mut numbers = this.thing(expr)?.numbers();
                            if kind == Coordinate::Multiset {
                                numbers.sort();
                            }
                            pile.extend(
                                (kind != Coordinate::Number).then_some(numbers.len() as i64),
                            );
                            pile.extend(numbers);
                        }
                        at_most(copies.into(), 99)?;
                        is_legal &= copies >= 0 && pile.iter().all(|&number| number >= 0);
                        parts.extend((0..copies).map(|_| pile.clone()));
                        Ok(())
                    })?;
                }
                if is_legal {
                    let gain = written.gain.as_ref().map_or(Ok(0), |it| this.int(it))?;
                    moves.push(NaiveMove { parts, gain });
                }
                Ok(())
            });
            listed.ok()?;
        }
        Some(moves)
    }

    pub fn options(&mut self, position: &[i64]) -> Option<Vec<Vec<Pile>>> {
        self.stand_at(position, 0);
        Some(self.moves()?.into_iter().map(|it| it.parts).collect())
    }

    /// `None` where the rule fails, cycles, or grows past what the twin follows.
    pub fn value(&mut self, position: &[i64]) -> Option<u64> {
        if position.iter().sum::<i64>() > 400 {
            return None;
        }
        if let Some(&known) = self.values.get(position) {
            return known;
        }
        self.values.insert(position.to_vec(), None);
        let mut seen = BTreeSet::new();
        for option in self.options(position)? {
            seen.insert(
                option
                    .iter()
                    .try_fold(0, |sum, pile| Some(sum ^ self.value(pile)?))?,
            );
        }
        let mex = (0..).find(|value| !seen.contains(value));
        self.values.insert(position.to_vec(), mex);
        mex
    }

    /// For piles that all have a value. `None` once `memo` is too large for a quick test.
    pub fn wins_misere(
        &mut self,
        piles: &[Pile],
        memo: &mut HashMap<Vec<Pile>, bool>,
    ) -> Option<bool> {
        if let Some(&known) = memo.get(piles) {
            return Some(known);
        }
        if memo.len() > 500 || piles.len() > 30 {
            return None;
        }
        let (mut has_move, mut has_winning_move) = (false, false);
        for (index, pile) in piles.iter().enumerate() {
            for option in self.options(pile)? {
                let mut after = [&piles[..index], &option, &piles[index + 1..]].concat();
                after.sort();
                has_move = true;
                has_winning_move |= !self.wins_misere(&after, memo)?;
            }
        }
        memo.insert(piles.to_vec(), has_winning_move || !has_move);
        Some(has_winning_move || !has_move)
    }
}
