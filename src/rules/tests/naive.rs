//! The twin of the compiled paths: it walks the checked tree, in i128, with no shortcut.

use std::collections::{BTreeSet, HashMap};

use crate::lang::Function;
use crate::lang::tree::{Binary, Clause, Expr, Kind, Rule, Unary};

pub type Pile = Vec<i64>;

pub struct Naive<'r> {
    rule: &'r Rule,
    variables: Vec<i64>,
    /// `None` for a position that fails, or that is being worked on.
    values: HashMap<Pile, Option<u64>>,
}

fn floor_divide(a: i128, b: i128) -> Option<i128> {
    match b {
        0 => None,
        1.. => Some(a.div_euclid(b)),
        _ => Some((-a).div_euclid(-b)),
    }
}

fn is_prime(n: i64) -> bool {
    n > 1 && (2..n).all(|d| n % d != 0)
}

impl<'r> Naive<'r> {
    /// For a rule with no parameters, whose loops are over numbers.
    pub fn new(rule: &'r Rule) -> Self {
        Self {
            rule,
            variables: vec![0; rule.signature.scope.size()],
            values: HashMap::new(),
        }
    }

    fn int(&mut self, expr: &Expr) -> Option<i64> {
        match &expr.kind {
            Kind::Number(value) => Some(*value),
            Kind::Variable(slot) => Some(self.variables[slot.0]),
            Kind::Unary(Unary::Negate, a) => self.int(a)?.checked_neg(),
            Kind::Unary(Unary::Invert, a) => Some(-1 - self.int(a)?),
            Kind::Unary(Unary::Not, a) => Some((self.int(a)? == 0).into()),
            Kind::Binary(op, a, b) => self.binary(*op, a, b)?.try_into().ok(),
            Kind::If(test, a, b) => match self.int(test)? {
                0 => self.int(b),
                _ => self.int(a),
            },
            Kind::In(item, list) => {
                let item = self.int(item)?;
                Some(self.list(list)?.contains(&item).into())
            }
            Kind::Index(list, index) => {
                let (list, index) = (self.list(list)?, self.int(index)?);
                let length = list.len() as i64;
                (-length..length)
                    .contains(&index)
                    .then(|| list[index.rem_euclid(length) as usize])
            }
            Kind::Call(Function::Sum, list) => Some(self.list(&list[0])?.iter().sum()),
            Kind::Call(function, arguments) => {
                let numbers: Option<Vec<i64>> = arguments.iter().map(|it| self.int(it)).collect();
                call(*function, &numbers?)
            }
            other => panic!("the twin has no {other:?}"),
        }
    }

    fn binary(&mut self, op: Binary, a: &Expr, b: &Expr) -> Option<i128> {
        let a = i128::from(self.int(a)?);
        if (op == Binary::And && a == 0) || (op == Binary::Or && a != 0) {
            return Some(a);
        }
        let b = i128::from(self.int(b)?);
        Some(match op {
            Binary::Add => a + b,
            Binary::Subtract => a - b,
            Binary::Multiply => a * b,
            Binary::Divide => floor_divide(a, b)?,
            Binary::Modulo => a - b * floor_divide(a, b)?,
            Binary::Power => a.checked_pow(b.try_into().ok()?)?,
            Binary::ShiftLeft => a.checked_mul(2i128.checked_pow(b.try_into().ok()?)?)?,
            Binary::ShiftRight => floor_divide(a, 2i128.checked_pow(b.try_into().ok()?)?)?,
            Binary::BitAnd => a & b,
            Binary::BitOr => a | b,
            Binary::BitXor => a ^ b,
            Binary::Equal => (a == b).into(),
            Binary::NotEqual => (a != b).into(),
            Binary::Less => (a < b).into(),
            Binary::LessOrEqual => (a <= b).into(),
            Binary::Greater => (a > b).into(),
            Binary::GreaterOrEqual => (a >= b).into(),
            Binary::And | Binary::Or => b,
        })
    }

    /// `None` also for a list too long for the twin.
    fn list(&mut self, expr: &Expr) -> Option<Vec<i64>> {
        let short = |length: i64| (length < 1000).then_some(());
        Some(match &expr.kind {
            Kind::Range(low, high) => {
                let (low, high) = (self.int(low)?, self.int(high)?);
                short(high.checked_sub(low)?)?;
                (low..=high).collect()
            }
            Kind::List(items) => return items.iter().map(|item| self.int(item)).collect(),
            Kind::Call(function, arguments) => {
                let n = self.int(&arguments[0])?;
                short(n)?;
                match function {
                    Function::Divisors | Function::Digits if n < 0 => return None,
                    Function::Divisors => (1..=n).filter(|d| n % d == 0).collect(),
                    Function::Digits => n.to_string().bytes().map(|d| (d - b'0').into()).collect(),
                    Function::Primes => (1..=n).filter(|&p| is_prime(p)).collect(),
                    Function::Squares => (1..=n).map(|k| k * k).filter(|&s| s <= n).collect(),
                    other => panic!("the twin has no {other:?}"),
                }
            }
            other => panic!("the twin has no {other:?}"),
        })
    }

    fn each(
        &mut self,
        clauses: &[Clause],
        body: &mut dyn FnMut(&mut Self) -> Option<()>,
    ) -> Option<()> {
        match clauses {
            [] => body(self),
            [Clause::If(test), rest @ ..] => match self.int(test)? {
                0 => Some(()),
                _ => self.each(rest, body),
            },
            [Clause::For(slots, list), rest @ ..] => {
                self.list(list)?.into_iter().try_for_each(|item| {
                    self.variables[slots[0].0] = item;
                    self.each(rest, body)
                })
            }
        }
    }

    pub fn options(&mut self, position: &[i64]) -> Option<Vec<Vec<Pile>>> {
        let (rule, mut options) = (self.rule, Vec::new());
        for (slot, &value) in rule.signature.coordinates.iter().zip(position) {
            self.variables[slot.0] = value;
        }
        for written in &rule.moves {
            self.each(&written.clauses, &mut |this| {
                let (mut piles, mut is_legal) = (Vec::new(), true);
                for part in &written.parts {
                    this.each(&part.clauses, &mut |this| {
                        let copies = part.copies.as_ref().map_or(Some(1), |it| this.int(it))?;
                        let pile: Pile = part
                            .position
                            .iter()
                            .map(|it| this.int(it))
                            .collect::<Option<_>>()?;
                        is_legal &= copies >= 0 && pile.iter().all(|&number| number >= 0);
                        piles.extend((0..copies.min(100)).map(|_| pile.clone()));
                        (copies < 100).then_some(())
                    })?;
                }
                options.extend(is_legal.then_some(piles));
                Some(())
            })?;
        }
        Some(options)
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

fn call(function: Function, numbers: &[i64]) -> Option<i64> {
    let (a, b) = (numbers[0], numbers[numbers.len() - 1]);
    if a.unsigned_abs().max(b.unsigned_abs()) > 10_000 {
        return None;
    }
    Some(match function {
        Function::Abs => a.abs(),
        Function::Min => a.min(b),
        Function::Max => a.max(b),
        Function::Gcd => (1..=a.abs().max(b.abs()))
            .rfind(|d| a % d == 0 && b % d == 0)
            .unwrap_or(0),
        Function::IsPrime => is_prime(a).into(),
        _ if a < 0 => return None,
        Function::Isqrt => (0..).take_while(|root| root * root <= a).last()?,
        Function::Popcount => format!("{a:b}").matches('1').count() as i64,
        Function::Spf => (2..=a).find(|d| a % d == 0).unwrap_or(0),
        other => panic!("the twin has no {other:?}"),
    })
}
