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
/// A cheap residue that goes no higher is also tested for being either of two numbers.
const LARGEST_LISTED_RESIDUE: i64 = 6;
/// How many examples of one result suggest an equation, and how many equations each may suggest.
const WITNESSES: usize = 24;
const MOST_EQUATIONS: usize = 200;

#[derive(Clone, Copy)]
enum Operand {
    Constant(i64),
    Term(usize),
    /// Either of two residues, which the term can only equal or not.
    Either([i64; 2]),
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

    pub fn is_equation(&self) -> bool {
        matches!(self.relation, Binary::Equal | Binary::NotEqual)
    }

    pub fn expr(&self, terms: &Terms) -> Expr {
        let term = terms.expr(self.term);
        match (self.other, self.relation) {
            (_, Binary::Equal) if terms.all[self.term].is_condition => term.negated(),
            _ if terms.all[self.term].is_condition => term,
            (Operand::Constant(constant), relation) => term.with_number(relation, constant),
            (Operand::Either(both), Binary::Equal) => term.is_among(&both),
            (Operand::Either(both), _) => term.is_among(&both).negated(),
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
    let atom = |relation, other, cost, holds: Bits| Atom {
        holds: holds & term.defined,
        fails: !holds & term.defined,
        cost: term.cost + cost,
        term: index,
        relation,
        other,
    };
    let values = || term.values.iter().copied();
    let equal = |constant| Bits::of(values().map(|it| it == constant));
    if term.is_condition {
        return vec![atom(Binary::Equal, Operand::Constant(0), 0, equal(0))];
    }
    let mut constants = vec![(0, 1), (1, 2), (2, 2), (3, 3)];
    if term.cost <= 2 * CHEAP {
        constants.extend(clues.borrowed().map(|it| (it, 3)));
    }
    if term.cost <= CHEAP {
        constants.extend((4..=LARGEST_CONSTANT).map(|it| (it, 4)));
    }
    let (largest, negative) = (
        values().max().unwrap_or(0),
        Bits::of(values().map(|it| it < 0)),
    );
    let mut atoms = vec![atom(Binary::Less, Operand::Constant(0), 1, negative)];
    for (constant, cost) in constants.into_iter().filter(|it| it.0 <= largest) {
        let (other, greater) = (
            Operand::Constant(constant),
            Bits::of(values().map(|it| it > constant)),
        );
        atoms.push(atom(Binary::Equal, other, cost, equal(constant)));
        atoms.push(atom(Binary::Greater, other, cost, greater));
    }
    if term.is_residue()
        && term.cost <= 2 * CHEAP
        && (3..=LARGEST_LISTED_RESIDUE).contains(&largest)
    {
        for (a, b) in (0..largest).flat_map(|a| (a + 1..=largest).map(move |b| (a, b))) {
            atoms.push(atom(
                Binary::Equal,
                Operand::Either([a, b]),
                3,
                equal(a) | equal(b),
            ));
        }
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
    let to_order = if left.is_residue() && right.is_residue() {
        6
    } else {
        1
    };
    let relations = [
        (Binary::Equal, 1, !(greater | less)),
        (Binary::Greater, to_order, greater),
        (Binary::Less, to_order, less),
    ];
    relations.map(|(relation, cost, holds)| Atom {
        holds: holds & defined,
        fails: !holds & defined,
        cost: left.cost + right.cost + cost,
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
