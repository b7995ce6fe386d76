//! Single comparisons of terms, each held as the examples on which it holds.

use std::collections::{HashMap, HashSet};

use super::bits::Bits;
use super::terms::{Terms, hash};
use super::{Cost, on_all_cores};
use crate::discover::Clues;
use crate::lang::tree::{Binary, Expr};

/// The cheapest terms are compared with every constant up to this.
const LARGEST_CONSTANT: i64 = 16;
const CHEAP: Cost = 3;
/// How many examples of one result suggest an equation, and how many equations each may suggest.
const WITNESSES: usize = 24;
const MOST_EQUATIONS: usize = 200;

#[derive(Clone, Copy)]
enum Operand {
    Constant(i64),
    Term(usize),
}

/// Where one of its terms is undefined, it neither holds nor fails.
#[derive(Clone, Copy)]
pub struct Atom {
    pub holds: Bits,
    pub fails: Bits,
    pub cost: Cost,
    term: usize,
    relation: Binary,
    other: Operand,
}

impl Atom {
    pub fn negated(&self) -> Self {
        let relation = match self.relation {
            Binary::Equal => Binary::NotEqual,
            Binary::Greater => Binary::LessOrEqual,
            _ => Binary::GreaterOrEqual,
        };
        Self {
            holds: self.fails,
            fails: self.holds,
            relation,
            ..*self
        }
    }

    pub fn expr(&self, terms: &Terms) -> Expr {
        let term = terms.expr(self.term);
        match (self.other, self.relation) {
            (_, Binary::Equal) if terms.all[self.term].is_condition => term.negated(),
            _ if terms.all[self.term].is_condition => term,
            (Operand::Constant(constant), relation) => term.with_number(relation, constant),
            (Operand::Term(other), relation) => term.with(relation, &terms.expr(other)),
        }
    }
}

/// The atoms that cost less than `bound`, cheapest first, from about `room` pairs of terms.
/// `classes` are the examples of each result.
pub fn of(terms: &Terms, clues: &Clues, classes: &[Bits], room: usize, bound: Cost) -> Vec<Atom> {
    let indices = Vec::from_iter(0..terms.all.len());
    let mut atoms = on_all_cores(&indices, 256, |&it| with_constants(terms, clues, it)).concat();
    let by_cost = (2..bound.saturating_sub(1)).flat_map(|cost| terms.pairs_costing(cost));
    let mut pairs: Vec<(usize, usize)> = by_cost.take(room).collect();
    pairs.extend(classes.iter().flat_map(|&class| equations(terms, class)));
    atoms.extend(on_all_cores(&pairs, 1024, |&(a, b)| compared(terms, a, b)).as_flattened());
    atoms.retain(|it| it.cost < bound && !it.holds.is_empty() && !it.fails.is_empty());
    let mut order = Vec::from_iter(0..atoms.len());
    order.sort_by_key(|&index| atoms[index].cost);
    let mut seen = HashSet::new();
    let is_new = |it: &Atom| seen.insert((it.holds.min(it.fails), it.holds.max(it.fails)));
    order.iter().map(|&it| atoms[it]).filter(is_new).collect()
}

fn with_constants(terms: &Terms, clues: &Clues, index: usize) -> Vec<Atom> {
    let term = &terms.all[index];
    let atom = |relation, constant, cost, holds: Bits| Atom {
        holds: holds & term.defined,
        fails: !holds & term.defined,
        cost: term.cost + cost,
        term: index,
        relation,
        other: Operand::Constant(constant),
    };
    let values = || term.values.iter().copied();
    if term.is_condition {
        return vec![atom(
            Binary::Equal,
            0,
            0,
            Bits::of(values().map(|it| it == 0)),
        )];
    }
    let mut constants = vec![(0, 1), (1, 2), (2, 2), (3, 3)];
    if term.cost <= 2 * CHEAP {
        constants.extend(clues.borrowed().map(|it| (it, 3)));
    }
    if term.cost <= CHEAP {
        constants.extend((4..=LARGEST_CONSTANT).map(|it| (it, 4)));
    }
    let largest = values().max().unwrap_or(0);
    let mut atoms = vec![atom(
        Binary::Less,
        0,
        1,
        Bits::of(values().map(|it| it < 0)),
    )];
    for (constant, cost) in constants.into_iter().filter(|it| it.0 <= largest) {
        let equal = Bits::of(values().map(|it| it == constant));
        let greater = Bits::of(values().map(|it| it > constant));
        atoms.push(atom(Binary::Equal, constant, cost, equal));
        atoms.push(atom(Binary::Greater, constant, cost, greater));
    }
    atoms
}

fn compared(terms: &Terms, a: usize, b: usize) -> [Atom; 3] {
    let (left, right) = (&terms.all[a], &terms.all[b]);
    let pairs = || left.values.iter().zip(&right.values);
    let greater = Bits::of(pairs().map(|(a, b)| a > b));
    let less = Bits::of(pairs().map(|(a, b)| a < b));
    let defined = left.defined & right.defined;
    // People ask whether two residues are equal, but seldom which is larger.
    let is_odd = left.is_residue() && right.is_residue();
    let relations = [
        (Binary::Equal, !(greater | less)),
        (Binary::Greater, greater),
        (Binary::Less, less),
    ];
    relations.map(|(relation, holds)| Atom {
        holds: holds & defined,
        fails: !holds & defined,
        cost: left.cost
            + right.cost
            + if is_odd && relation != Binary::Equal {
                3
            } else {
                1
            },
        term: a,
        relation,
        other: Operand::Term(b),
    })
}

/// Pairs of terms that are equal on the larger examples of a class, and on few others. Hashing finds them among far
/// more pairs than could be compared.
fn equations(terms: &Terms, class: Bits) -> Vec<(usize, usize)> {
    let members = class.members();
    let witnesses = &members[members.len().saturating_sub(WITNESSES)..];
    let sample = terms.all.first().map_or(0, |it| it.values.len());
    let others = Vec::from_iter(
        (!class)
            .members()
            .into_iter()
            .take_while(|&it| it < sample)
            .step_by(4),
    );
    let (mut cheapest, mut pairs) = (HashMap::new(), Vec::new());
    for (index, term) in terms.all.iter().enumerate().filter(|it| !it.1.is_condition) {
        let values = || witnesses.iter().map(|&it| term.values[it]);
        let first = *cheapest.entry(hash(values())).or_insert(index);
        let differ = |&&it: &&usize| terms.all[first].values[it] != term.values[it];
        if first != index
            && values().min() != values().max()
            && 2 * others.iter().filter(differ).count() > others.len()
        {
            pairs.push((first, index));
        }
    }
    pairs.sort_by_key(|&(a, b)| terms.all[a].cost + terms.all[b].cost);
    pairs.truncate(MOST_EQUATIONS);
    pairs
}
