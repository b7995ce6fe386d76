//! Numbers made of features, enumerated by cost. Each is held as its values on the sample, and of
//! those with the same values only the cheapest is kept.

use std::collections::HashSet;

use super::bits::Bits;
use super::features::Feature;
use super::{Cost, on_all_cores};
use crate::discover::Clues;
use crate::discover::compose::{call, number, sum};
use crate::lang::Function;
use crate::lang::eval::{arithmetic, builtin};
use crate::lang::tree::{Binary, Expr, Kind};

/// The value of a term where it fails, as `x/y` does at 0.
pub const UNDEFINED: i64 = i64::MIN;
/// Functions such as `popcount` are taken only of terms up to this cost.
const PLAIN: Cost = 4;
const BATCH: usize = 2048;

#[derive(Clone, Copy)]
enum Operation {
    Binary(Binary),
    Call(Function),
    /// `abs(a-b)`.
    Distance,
    /// `a` times the golden ratio, rounded down.
    Golden,
}

#[derive(Clone, Copy)]
enum Recipe {
    Feature(usize),
    /// A function of one number ignores the constant.
    WithConstant(Operation, usize, i64),
    OfTwo(Operation, usize, usize),
}

pub struct Term {
    recipe: Recipe,
    pub cost: Cost,
    pub values: Vec<i64>,
    pub defined: Bits,
    /// A condition is tested, but nothing is made of it.
    pub is_condition: bool,
}

pub struct Terms<'a> {
    features: &'a [Feature],
    /// Cheapest first.
    pub all: Vec<Term>,
    /// Every term up to this cost is here.
    pub complete_to: Cost,
    seen: HashSet<u64>,
}

/// Each with its cost, and whether the order of its operands matters.
const OF_TWO: [(Operation, Cost, bool); 12] = [
    (Operation::Binary(Binary::Add), 1, false),
    (Operation::Binary(Binary::Subtract), 1, true),
    (Operation::Call(Function::Min), 2, false),
    (Operation::Call(Function::Max), 2, false),
    (Operation::Distance, 2, false),
    (Operation::Binary(Binary::BitXor), 3, false),
    (Operation::Binary(Binary::Modulo), 2, true),
    (Operation::Binary(Binary::Divide), 3, true),
    (Operation::Binary(Binary::Multiply), 4, false),
    (Operation::Call(Function::Gcd), 4, false),
    (Operation::Binary(Binary::BitAnd), 4, false),
    (Operation::Binary(Binary::BitOr), 5, false),
];

const OF_A_PLAIN_TERM: [(Operation, Cost, i64); 10] = [
    (Operation::Call(Function::V2), 3, 0),
    (Operation::Call(Function::Popcount), 3, 0),
    (Operation::Call(Function::Bitlen), 3, 0),
    (Operation::Call(Function::Omega), 4, 0),
    (Operation::Call(Function::Isqrt), 4, 0),
    (Operation::Golden, 4, 0),
    (Operation::Call(Function::IsPower), 3, 2),
    (Operation::Call(Function::IsPrime), 4, 0),
    (Operation::Call(Function::IsSquare), 4, 0),
    (Operation::Call(Function::IsFibonacci), 4, 0),
];

impl Operation {
    fn apply(self, a: &[i64], b: impl Iterator<Item = i64>) -> Vec<i64> {
        let golden = |a: i64| {
            let root = a.checked_mul(a)?.checked_mul(5)?.isqrt();
            Some((a + root).div_euclid(2))
        };
        let each = |(&a, b): (&i64, i64)| match self {
            _ if a == UNDEFINED || b == UNDEFINED => None,
            // Small naturals divide much faster.
            Self::Binary(Binary::Modulo) if (a | b) >> 32 == 0 && b > 0 => {
                Some((a as u32 % b as u32).into())
            }
            Self::Binary(op) => arithmetic::binary(op, a, b),
            Self::Call(function) => builtin::of_numbers(function, a, b),
            Self::Distance => a.checked_sub(b)?.checked_abs(),
            Self::Golden => golden(a),
        };
        let values = a.iter().zip(b).map(each);
        values.map(|it| it.unwrap_or(UNDEFINED)).collect()
    }

    fn write(self, a: &Expr, b: &Expr) -> Expr {
        match self {
            Self::Binary(op) => a.with(op, b),
            Self::Call(function) if function.row().takes.len() == 1 => call(function, [a]),
            Self::Call(function) => call(function, [a, b]),
            Self::Distance => call(Function::Abs, [&a.with(Binary::Subtract, b)]),
            Self::Golden => {
                let square = a.with_number(Binary::Power, 2);
                let root = call(
                    Function::Isqrt,
                    [&number(5).with(Binary::Multiply, &square)],
                );
                a.with(Binary::Add, &root).over(2)
            }
        }
    }
}

fn with_constants(clues: &Clues) -> Vec<(Operation, Cost, i64)> {
    use Binary::{Add, Divide, Modulo, Multiply, Subtract};
    let mut all = vec![(Modulo, 1, 2), (Add, 2, 1), (Subtract, 2, 1)];
    all.extend([
        (Multiply, 2, 2),
        (Divide, 2, 2),
        (Add, 3, 2),
        (Subtract, 3, 2),
    ]);
    for modulus in clues.moduli() {
        let cost = if modulus <= 4 { 2 } else { 3 };
        all.extend([(Modulo, cost, modulus), (Divide, cost + 1, modulus)]);
        all.push((Multiply, cost + 2, modulus));
    }
    let row = |(op, cost, constant)| (Operation::Binary(op), cost, constant);
    all.into_iter().map(row).collect()
}

impl<'a> Terms<'a> {
    /// About `room` terms that cost less than `bound`. `columns` has the values of each feature.
    pub fn enumerate(
        features: &'a [Feature],
        columns: &[Vec<i64>],
        clues: &Clues,
        room: usize,
        bound: Cost,
    ) -> Self {
        let mut terms = Self {
            features,
            all: Vec::new(),
            complete_to: 0,
            seen: HashSet::new(),
        };
        let with_constants = with_constants(clues);
        for cost in 1..bound {
            for (index, feature) in features.iter().enumerate().filter(|it| it.1.cost == cost) {
                let is_condition = feature.expr.is_condition();
                let values = columns[index].clone();
                terms.admit(Term::new(
                    Recipe::Feature(index),
                    cost,
                    values,
                    is_condition,
                ));
            }
            // Few terms are plain, so their functions have room of their own.
            let rows = OF_A_PLAIN_TERM.iter().filter(|it| cost <= it.1 + PLAIN);
            let of_plain = Vec::from_iter(
                terms
                    .of_one(cost, rows)
                    .filter(|&it| !terms.is_a_trick(it))
                    .take(room / 4),
            );
            terms.admit_all(&of_plain, cost);
            // Most recipes give values that are there already.
            let tried = 4 * room.saturating_sub(terms.all.len());
            let recipes = terms.recipes(cost, &with_constants, tried + 1);
            let mut is_complete = recipes.len() <= tried && terms.complete_to + 1 == cost;
            for batch in recipes.chunks(BATCH.min(room)) {
                if terms.all.len() >= room {
                    is_complete = false;
                    break;
                }
                terms.admit_all(batch, cost);
            }
            terms.complete_to += Cost::from(is_complete);
        }
        terms
    }

    /// The indices of the numbers of one cost.
    pub fn costing(&self, cost: Cost) -> impl Iterator<Item = usize> + Clone {
        let [start, end] = [cost, cost + 1].map(|it| self.all.partition_point(|t| t.cost < it));
        (start..end).filter(|&index| !self.all[index].is_condition)
    }

    /// The pairs of numbers whose costs add up to `cost`, each once, with the dearer first.
    pub fn pairs_costing(&self, cost: Cost) -> impl Iterator<Item = (usize, usize)> {
        (1..=cost / 2).rev().flat_map(move |less| {
            let (others, is_even) = (self.costing(less), 2 * less == cost);
            self.costing(cost - less).flat_map(move |a| {
                let others = others.clone().filter(move |&b| !is_even || a < b);
                others.map(move |b| (a, b))
            })
        })
    }

    fn of_one<'r>(
        &self,
        cost: Cost,
        rows: impl Iterator<Item = &'r (Operation, Cost, i64)>,
    ) -> impl Iterator<Item = Recipe> {
        rows.flat_map(move |&(operation, own, constant)| {
            let operands = self.costing(cost.saturating_sub(own));
            operands.map(move |a| Recipe::WithConstant(operation, a, constant))
        })
    }

    fn recipes(
        &self,
        cost: Cost,
        constants: &[(Operation, Cost, i64)],
        most: usize,
    ) -> Vec<Recipe> {
        let of_two = OF_TWO.iter().flat_map(|&(operation, own, is_ordered)| {
            let pairs = self.pairs_costing(cost.saturating_sub(own));
            let orders = pairs.flat_map(move |(a, b)| {
                let in_order = if is_ordered {
                    (a, b)
                } else {
                    (a.min(b), a.max(b))
                };
                [Some(in_order), is_ordered.then_some((b, a))]
            });
            orders
                .flatten()
                .map(move |(a, b)| Recipe::OfTwo(operation, a, b))
        });
        self.of_one(cost, constants.iter())
            .chain(of_two)
            .filter(|&it| !self.is_a_trick(it))
            .take(most)
            .collect()
    }

    /// Such as `x%2+y%2`, `2*(x%2)`, `x%4%3`, `v2(x%4)` or `sum(a)+xor(a)`: short, but a person would
    /// spell out the cases.
    fn is_a_trick(&self, recipe: Recipe) -> bool {
        use Binary::{Add, Modulo, Multiply, Subtract};
        let is_residue = |term: usize| self.all[term].is_residue();
        let is_xor = |term: usize| match self.all[term].recipe {
            Recipe::Feature(it) => {
                matches!(self.features[it].expr.kind, Kind::Call(Function::Xor, _))
            }
            _ => false,
        };
        match recipe {
            Recipe::WithConstant(
                Operation::Binary(Multiply | Modulo) | Operation::Call(_),
                a,
                _,
            ) => is_residue(a),
            Recipe::OfTwo(Operation::Binary(Add | Subtract), a, b) if is_xor(a) || is_xor(b) => {
                true
            }
            Recipe::OfTwo(_, a, b) => is_residue(a) && is_residue(b),
            Recipe::Feature(_) | Recipe::WithConstant(..) => false,
        }
    }

    fn make(&self, recipe: Recipe, cost: Cost) -> (Term, u64) {
        let (operation, values) = match recipe {
            Recipe::Feature(_) => unreachable!("features are given, not made"),
            Recipe::WithConstant(it, a, b) => {
                (it, it.apply(&self.all[a].values, std::iter::repeat(b)))
            }
            Recipe::OfTwo(it, a, b) => {
                let b = self.all[b].values.iter().copied();
                (it, it.apply(&self.all[a].values, b))
            }
        };
        let is_condition = matches!(operation, Operation::Call(it) if it.is_test());
        Term::new(recipe, cost, values, is_condition)
    }

    fn admit_all(&mut self, recipes: &[Recipe], cost: Cost) {
        for term in on_all_cores(recipes, 256, |&recipe| self.make(recipe, cost)) {
            self.admit(term);
        }
    }

    fn admit(&mut self, (term, hash): (Term, u64)) {
        let mut values = term.values.iter().filter(|&&it| it != UNDEFINED);
        let first = values.next();
        let is_useful =
            values.any(|it| Some(it) != first) && 3 * term.defined.count() >= 2 * term.values.len();
        if is_useful && self.seen.insert(hash) {
            self.all.push(term);
        }
    }

    /// By the first variable of each.
    fn in_order(&self, a: usize, b: usize) -> [Expr; 2] {
        let mut both = [a, b].map(|it| self.expr(it));
        both.sort_by_key(|it| it.variables().min());
        both
    }

    pub fn xor(&self, a: usize, b: usize) -> Expr {
        let [a, b] = self.in_order(a, b);
        match &b.kind {
            Kind::Binary(Binary::BitXor, b, c) => a.with(Binary::BitXor, b).with(Binary::BitXor, c),
            _ => a.with(Binary::BitXor, &b),
        }
    }

    pub fn expr(&self, index: usize) -> Expr {
        match self.all[index].recipe {
            Recipe::Feature(feature) => self.features[feature].expr.clone(),
            Recipe::WithConstant(Operation::Binary(Binary::Multiply), a, factor) => {
                number(factor).with(Binary::Multiply, &self.expr(a))
            }
            Recipe::WithConstant(operation, a, b) => operation.write(&self.expr(a), &number(b)),
            Recipe::OfTwo(Operation::Binary(Binary::Add), a, b) => {
                let [a, b] = self.in_order(a, b);
                sum(&[(1, &a), (1, &b)], 0)
            }
            Recipe::OfTwo(Operation::Binary(Binary::BitXor), a, b) => self.xor(a, b),
            Recipe::OfTwo(operation, a, b) => operation.write(&self.expr(a), &self.expr(b)),
        }
    }
}

impl Term {
    pub fn is_residue(&self) -> bool {
        matches!(
            self.recipe,
            Recipe::WithConstant(Operation::Binary(Binary::Modulo), ..)
        )
    }

    /// With the hash by which a term with the same values is known.
    fn new(recipe: Recipe, cost: Cost, values: Vec<i64>, is_condition: bool) -> (Self, u64) {
        let hash = hash(values.iter().copied()) ^ u64::from(is_condition);
        let term = Self {
            recipe,
            cost,
            defined: Bits::of(values.iter().map(|&it| it != UNDEFINED)),
            values,
            is_condition,
        };
        (term, hash)
    }
}

#[inline]
pub fn hash(values: impl Iterator<Item = i64>) -> u64 {
    let mix = |hash: u64, value| {
        (hash.rotate_left(23) ^ value as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    };
    values.fold(1, mix)
}
