//! Joins atoms and leaves into a formula that gets the whole sample right.
//!
//! A step picks an atom under which one leaf is always right, and goes on with the examples that
//! are left. For conditions, such steps are a chain of `and` and `or`.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::atoms::Atom;
use super::bits::Bits;
use super::leaves::Leaf;
use super::terms::Terms;
use super::{Cost, Goal, on_all_cores};
use crate::discover::Of;
use crate::lang::tree::{Binary, Expr, Kind};

/// How many leaves are tried in a step, and how many atoms are followed up for each.
const LEAVES_TRIED: usize = 4;
const ATOMS_FOLLOWED: usize = 3;
/// How many of the cheapest atoms are tried as a fork, with steps on both of its sides.
const FORKS: usize = 48;
/// A step after the second looks at one atom in so many: the cheapest.
const THINNING: usize = 6;

#[derive(Clone)]
pub enum Plan {
    Leaf(usize),
    Choice(Atom, Box<[Plan; 2]>),
    /// True where both atoms hold, or neither.
    Same(Box<[Atom; 2]>),
}

pub struct Priced {
    pub cost: Cost,
    pub plan: Plan,
}

pub struct Step {
    pub atom: Atom,
    pub leaf: usize,
    /// The thousandths that it settles of the examples that its leaf could.
    pub share: usize,
}

#[derive(Clone, Copy)]
pub struct Planner<'a> {
    pub atoms: &'a [Atom],
    pub leaves: &'a [Leaf],
    pub goal: Goal,
}

impl Planner<'_> {
    /// The cheapest plan found for `all` that costs less than `bound`.
    pub fn plan(self, all: Bits, mut bound: Cost, most_steps: usize) -> Option<Priced> {
        let mut best = None;
        let mut keep = |found: Option<Priced>, bound: &mut Cost| {
            if let Some(found) = found.filter(|it| it.cost < *bound) {
                *bound = found.cost;
                best = Some(found);
            }
        };
        keep(self.end(all, bound), &mut bound);
        for steps in 1..=most_steps {
            let firsts = self.steps(all, bound);
            let tried = if steps == 1 {
                firsts
            } else {
                promising(firsts)
            };
            let follow = |step: &Step| self.after(step, all, bound, steps - 1, 1);
            keep(cheapest(on_all_cores(&tried, 2, follow)), &mut bound);
            if steps == 2 && self.goal == Goal::Condition {
                keep(self.same(all, bound), &mut bound);
            }
        }
        let forks = &self.atoms[..self.atoms.len().min(FORKS)];
        let forked = on_all_cores(forks, 4, |it| self.thinned().fork(it, all, bound));
        keep(cheapest(forked), &mut bound);
        best
    }

    fn thinned(self) -> Self {
        const FEW: usize = 2000;
        let kept = (self.atoms.len() / THINNING).max(FEW).min(self.atoms.len());
        let atoms = &self.atoms[..kept];
        Self { atoms, ..self }
    }

    fn step_cost(self) -> Cost {
        1 + Cost::from(self.goal == Goal::Number)
    }

    fn end(self, open: Bits, bound: Cost) -> Option<Priced> {
        let mut affordable = self.leaves.iter().take_while(|it| it.cost < bound);
        let leaf = affordable.position(|it| it.agrees.covers(open))?;
        let (cost, plan) = (self.leaves[leaf].cost, Plan::Leaf(leaf));
        Some(Priced { cost, plan })
    }

    /// A plan for the `open` examples of at most `steps` steps, after `depth` have been taken.
    fn solve(self, open: Bits, mut bound: Cost, steps: usize, depth: usize) -> Option<Priced> {
        let mut best = self.end(open, bound);
        if steps == 0 || best.is_some() {
            return best;
        }
        let this = if depth == 2 { self.thinned() } else { self };
        let mut tried = this.steps(open, bound);
        for later in [0, steps - 1].into_iter().take(steps) {
            for step in &tried {
                best = this.after(step, open, bound, later, depth + 1).or(best);
                bound = best.as_ref().map_or(bound, |it| it.cost);
            }
            tried = promising(tried);
        }
        best
    }

    fn after(
        self,
        step: &Step,
        open: Bits,
        bound: Cost,
        steps: usize,
        depth: usize,
    ) -> Option<Priced> {
        let own = step.atom.cost + self.leaves[step.leaf].cost + self.step_cost();
        let rest = self.solve(
            open & step.atom.fails,
            bound.checked_sub(own)?,
            steps,
            depth,
        )?;
        let plan = Plan::Choice(step.atom, Box::new([Plan::Leaf(step.leaf), rest.plan]));
        let cost = own + rest.cost;
        Some(Priced { cost, plan })
    }

    fn fork(self, atom: &Atom, all: Bits, bound: Cost) -> Option<Priced> {
        let own = atom.cost + self.step_cost() + 1;
        let left = bound
            .checked_sub(own)
            .filter(|_| (atom.holds | atom.fails).covers(all))?;
        let then = self.solve(atom.holds, left, 2, 0)?;
        let otherwise = self.solve(atom.fails, left - then.cost, 2, 0)?;
        let cost = own + then.cost + otherwise.cost;
        let plan = Plan::Choice(*atom, Box::new([then.plan, otherwise.plan]));
        Some(Priced { cost, plan })
    }

    /// Constants and others that get the most of `open` right.
    fn likely_leaves(self, open: Bits, bound: Cost) -> Vec<usize> {
        let affordable = self.leaves.iter().take_while(|it| it.cost < bound);
        let worth = |(index, leaf): (usize, &Leaf)| {
            let right = (leaf.agrees & open).count() as i64;
            (right > 0).then_some((2 * i64::from(leaf.cost) - right, index))
        };
        let ranked = affordable.enumerate().filter_map(worth);
        let (constants, others): (Vec<_>, Vec<_>) =
            ranked.partition(|it| self.leaves[it.1].constant().is_some());
        let best = |mut ranked: Vec<(i64, usize)>| {
            if ranked.len() > LEAVES_TRIED {
                ranked.select_nth_unstable(LEAVES_TRIED);
                ranked.truncate(LEAVES_TRIED);
            }
            ranked.sort();
            ranked.into_iter().map(|it| it.1)
        };
        best(constants).chain(best(others)).collect()
    }

    /// For each likely leaf, the steps that settle more of `open` than any cheaper one.
    pub fn steps(self, open: Bits, bound: Cost) -> Vec<Step> {
        let mut steps: Vec<Step> = Vec::new();
        for leaf in self.likely_leaves(open, bound) {
            let Leaf { agrees, cost, .. } = self.leaves[leaf];
            let (wrong, possible) = (open & !agrees, (open & agrees).count());
            let affordable = |it: &&Atom| it.cost + cost + self.step_cost() < bound;
            let mut most = 0;
            for atom in self.atoms.iter().take_while(affordable) {
                let side = match (atom.fails.covers(wrong), atom.holds.covers(wrong)) {
                    (true, _) => atom.holds,
                    (_, true) => atom.fails,
                    _ => continue,
                };
                let settled = (side & open).count();
                if settled > most && (atom.holds | atom.fails).covers(open) {
                    let atom = if side == atom.holds {
                        *atom
                    } else {
                        atom.negated()
                    };
                    steps.pop_if(|it| it.leaf == leaf && it.atom.cost == atom.cost);
                    let share = 1000 * settled / possible;
                    steps.push(Step { atom, leaf, share });
                    most = settled;
                    if most == possible {
                        break;
                    }
                }
            }
        }
        steps
    }

    fn same(self, all: Bits, bound: Cost) -> Option<Priced> {
        let falses = self
            .leaves
            .iter()
            .find(|it| it.constant() == Some(0))?
            .agrees;
        let mut earlier: HashMap<Bits, &Atom> = HashMap::new();
        let is_total = |it: &&Atom| it.cost < bound && (it.holds | it.fails) == all;
        let paired = self.thinned().atoms.iter().filter(is_total).map(|atom| {
            earlier.insert(atom.holds, atom);
            let partner = |own: Atom| {
                let wanted = (own.holds & !falses) | (own.fails & falses);
                Some([**earlier.get(&wanted)?, own])
            };
            let pair = partner(*atom).or_else(|| partner(atom.negated()))?;
            let cost = pair[0].cost + pair[1].cost + 3;
            let plan = Plan::Same(Box::new(pair));
            Some(Priced { cost, plan })
        });
        cheapest(paired)
    }

    pub fn expr(self, plan: &Plan, terms: &Terms) -> Expr {
        let of = match self.goal {
            Goal::Condition => Of::Outcomes,
            _ => Of::Values,
        };
        match plan {
            Plan::Leaf(leaf) => match (self.goal, &self.leaves[*leaf]) {
                (Goal::Verdict, leaf) => super::verdict(leaf.constant().unwrap_or(0)),
                (_, leaf) => leaf.expr(terms, of),
            },
            Plan::Choice(atom, sides) => {
                let [then, otherwise] = sides.each_ref().map(|it| self.expr(it, terms));
                atom.expr(terms).choose(of, &then, &otherwise)
            }
            Plan::Same(pair) => {
                // As a choice, made by the inequality if there is one.
                let [test, guard] = match pair[0].is_equation() || !pair[1].is_equation() {
                    true => **pair,
                    false => [pair[1], pair[0]],
                };
                let (test, guard) = (test.expr(terms), guard.expr(terms));
                let sides = [test.clone(), test.negated()];
                match guard.kind {
                    Kind::Binary(Binary::LessOrEqual | Binary::NotEqual, ..) => {
                        guard.negated().choose(of, &sides[1], &sides[0])
                    }
                    _ => guard.choose(of, &sides[0], &sides[1]),
                }
            }
        }
    }
}

impl Plan {
    /// The plans that are this one with a single choice left out.
    pub fn simpler(&self) -> Vec<Self> {
        let Self::Choice(atom, sides) = self else {
            return Vec::new();
        };
        let [then, otherwise] = &**sides;
        let choice = |sides| Self::Choice(*atom, Box::new(sides));
        let mut plans = sides.to_vec();
        plans.extend(
            then.simpler()
                .into_iter()
                .map(|it| choice([it, otherwise.clone()])),
        );
        plans.extend(
            otherwise
                .simpler()
                .into_iter()
                .map(|it| choice([then.clone(), it])),
        );
        plans
    }
}

fn cheapest(plans: impl IntoIterator<Item = Option<Priced>>) -> Option<Priced> {
    plans.into_iter().flatten().min_by_key(|it| it.cost)
}

/// For each leaf, the few steps that settle the most for their cost.
fn promising(mut steps: Vec<Step>) -> Vec<Step> {
    steps.sort_by_key(|it| Reverse(it.share / (it.atom.cost as usize + 1)));
    let mut taken: HashMap<usize, usize> = HashMap::new();
    steps.retain(|step| {
        let count = taken.entry(step.leaf).or_default();
        *count += 1;
        *count <= ATOMS_FOLLOWED
    });
    steps.truncate(3 * ATOMS_FOLLOWED);
    steps
}
