//! What the statement of a game gives away: the numbers and the functions that it mentions.

use std::collections::{BTreeMap, BTreeSet};

use crate::lang::eval::{Value, arithmetic};
use crate::lang::tree::{Expr, Kind, Rule};
use crate::lang::{Function, Slot};

/// How many of a game's numbers a formula may borrow.
const MOST_BORROWED: usize = 3;

#[derive(Clone, Default)]
pub struct Clues {
    /// Without their signs. `10**3` counts as 1,000.
    pub constants: BTreeSet<i64>,
    pub functions: Vec<Function>,
}

impl Clues {
    /// `arguments` has a value for each of the rule's parameters, or for none.
    pub fn of_rule(rule: &Rule, arguments: &[Value]) -> Self {
        let slots = rule.signature.parameters.iter().map(|it| it.slot);
        let known: BTreeMap<Slot, Value> = slots.zip(arguments.iter().cloned()).collect();
        let mut clues = Self::default();
        for expr in rule.expressions() {
            clues.note(expr, &known);
        }
        clues
    }

    /// Takes in what `expr` mentions, and gives its value if that is a constant.
    pub fn note(&mut self, expr: &Expr, known: &BTreeMap<Slot, Value>) -> Option<i64> {
        let children = expr.children().into_iter();
        let operands: Vec<Option<i64>> = children.map(|it| self.note(it, known)).collect();
        let value = match (&expr.kind, &operands[..]) {
            (Kind::Number(number), _) => *number,
            (Kind::Unary(op, _), &[Some(a)]) => arithmetic::unary(*op, a)?,
            (Kind::Binary(op, ..), &[Some(a), Some(b)]) => arithmetic::binary(*op, a, b)?,
            (Kind::Variable(slot), _) => match known.get(slot)? {
                Value::Int(number) => *number,
                list => {
                    let numbers = list.rows().iter().chain([list]).flat_map(Value::numbers);
                    self.constants.extend(numbers.map(|it| it.saturating_abs()));
                    return None;
                }
            },
            (Kind::Call(function, _), _) => {
                self.functions.push(*function);
                return None;
            }
            _ => return None,
        };
        self.constants.insert(value.saturating_abs());
        Some(value)
    }

    /// The largest number mentioned. Up to there, the game has yet to show all that it does.
    pub fn scale(&self) -> u64 {
        self.constants.last().map_or(0, |&it| it as u64)
    }

    /// The largest few that are not tried anyway.
    pub fn borrowed(&self) -> impl Iterator<Item = i64> {
        self.constants.range(3..).rev().take(MOST_BORROWED).copied()
    }

    /// Those past 2 that are worth trying.
    pub fn moduli(&self) -> BTreeSet<i64> {
        let own = self.borrowed().flat_map(|it| [it, it.saturating_add(1)]);
        own.chain([3, 4]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::GivenRule;

    #[test]
    fn the_largest_number_is_found_however_it_is_written() {
        for (rule, with, largest) in [
            ("n-k for k in 1..1_000 if k != 7", &[][..], 1000),
            ("n-K*K", &["K=1e3"], 1_000_000),
            ("n-k for k in S", &["S=1,70,3"], 70),
            ("n-1; n - 10**5  # not 1e9", &[], 100_000),
            ("n-2 if n%(300*300) == 0", &[], 90_000),
            ("n-(1<<20)", &[], 1 << 20),
            ("state x2000: x2000-(1<<k) for k in 0..9", &[], 9),
        ] {
            let given = GivenRule::read(rule, with).unwrap();
            let clues = Clues::of_rule(given.rule.tree(), &given.arguments(None).unwrap());
            assert_eq!(clues.scale(), largest, "{rule}");
        }
    }
}
