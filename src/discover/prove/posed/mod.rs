//! A problem in the prover's terms: its fields become coordinates or parameters, and its limits
//! become assumptions.

mod setting;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::rc::Rc;

pub use setting::Setting;

use super::{Prover, Statement, WORK, beyond_search};
use crate::base::{Budget, Error, Result};
use crate::discover::BoundRule;
use crate::discover::subject::{asks_about_others, only_position};
use crate::lang::tree::{Binary, Clause, Expr, Formula, Kind, Rule};
use crate::lang::{Function, Scope, Slot, Type};
use crate::problem::{Bounds, Game, Problem, Step, Times, outer_slots};
use crate::rules::Play;

/// An expression with its `let`s written out may grow this large.
const MOST_NODES: usize = 2000;

pub struct Posed<'p> {
    problem: &'p Problem,
    pub rule: &'p Rule,
    /// The problem's, and a variable for each coordinate that is not simply a field.
    scope: Scope,
    coordinates: Vec<Slot>,
    lets: BTreeMap<Slot, &'p Expr>,
    /// The fields that the parameters depend on.
    pub varied: BTreeSet<Slot>,
    /// Each with the variables that stand for the coordinates in it.
    conditions: Vec<(Vec<Slot>, Expr)>,
    /// Whether every position that meets the conditions starts some valid case.
    pub is_exact: bool,
}

fn variable(slot: Slot) -> Expr {
    Expr::int(Kind::Variable(slot), 0)
}

/// Those that none of its own loops binds.
fn free_variables(expr: &Expr) -> BTreeSet<Slot> {
    let mut free = BTreeSet::from_iter(expr.variables());
    for inner in expr.descendants() {
        if let Kind::Comprehension(_, clauses) = &inner.kind {
            let binds =
                |slot: &Slot, it: &Clause| matches!(it, Clause::For(own, _) if own.contains(slot));
            free.retain(|slot| !clauses.iter().any(|it| binds(slot, it)));
        }
    }
    free
}

fn gather_lets<'p>(steps: &'p [Step], lets: &mut BTreeMap<Slot, &'p Expr>) {
    for step in steps {
        match step {
            Step::Let(slot, value) => drop(lets.insert(*slot, value)),
            Step::Repeat(_, body) => gather_lets(body, lets),
            Step::Read(..) | Step::Prepare | Step::Play | Step::Write(_) => {}
        }
    }
}

/// Whether a variable is set only in a `repeat` that has no game, and so perhaps never.
fn is_set_aside(steps: &[Step], slot: Slot) -> bool {
    let plays = |body: &[Step]| Step::any(body, &|it| matches!(it, Step::Play));
    let sets = |step: &Step| match step {
        Step::Read(own, _) | Step::Let(own, _) => *own == slot,
        Step::Repeat(Times::Each(own, _) | Times::Choose(own, _), _) => own.contains(&slot),
        _ => false,
    };
    Step::any(
        steps,
        &|step| matches!(step, Step::Repeat(_, body) if !plays(body) && (sets(step) || Step::any(body, &sets))),
    )
}

fn range(bounds: Bounds) -> RangeInclusive<i64> {
    let total = bounds.total.filter(|_| !bounds.is_signed());
    let most = bounds.most.into_iter().chain(total.map(i128::from)).min();
    let least = bounds
        .least
        .unwrap_or(if bounds.is_signed() { i128::MIN } else { 0 });
    let fitted = |it: i128| it.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
    fitted(least)..=fitted(most.unwrap_or(i128::MAX))
}

impl<'p> Posed<'p> {
    /// `formula` is one whose parameters must have values too.
    pub fn new(problem: &'p Problem, formula: Option<&Formula>) -> Result<Self> {
        let game = problem.play.as_ref().map(|it| &it.game);
        let rule = game
            .and_then(Game::formulas)
            .and_then(|it| it.rule.as_ref());
        let rule = rule.ok_or_else(|| Error::limit("it has no rule"))?;
        super::admit(rule)?;
        let mut posed = Self {
            problem,
            rule,
            scope: problem.scope.clone(),
            coordinates: Vec::new(),
            lets: BTreeMap::new(),
            varied: BTreeSet::new(),
            conditions: Vec::new(),
            is_exact: true,
        };
        gather_lets(&problem.case, &mut posed.lets);
        let signatures = [&rule.signature]
            .into_iter()
            .chain(formula.map(|it| &it.signature));
        posed.varied = posed.fields_behind(signatures.flat_map(outer_slots));
        let start = only_position(problem);
        for axis in 0..rule.signature.coordinates.len() {
            posed.add_coordinate(start.as_ref().map(|it| &it[axis]));
        }
        let list = match game {
            Some(Game::Piles { piles, .. }) if matches!(piles.kind, Kind::Variable(_)) => {
                piles.variables().next()
            }
            _ => None,
        };
        // The limit of a word is on its length.
        let is_word = |slot: &Slot| {
            Step::any(
                &problem.case,
                &|it| matches!(it, Step::Read(read, shape) if read == slot && shape.is_text()),
            )
        };
        let list = list.filter(|it| !is_word(it));
        posed.add_limits(list);
        let is_field = |slot: &Slot| {
            Step::any(
                &problem.case,
                &|it| matches!(it, Step::Read(read, _) if read == slot),
            )
        };
        let own = posed
            .coordinates
            .iter()
            .filter(|it| it.0 < problem.scope.size());
        posed.is_exact &= own.chain(&posed.varied).chain(&list).all(is_field);
        posed.is_exact &= start.is_some() || list.is_some();
        if asks_about_others(problem) {
            posed.is_exact &= posed.conditions.is_empty();
            posed.conditions.clear();
        }
        Ok(posed)
    }

    /// The variables that `slots` are worked out from, and that no `let` sets.
    fn fields_behind(&self, slots: impl IntoIterator<Item = Slot>) -> BTreeSet<Slot> {
        let mut all = BTreeSet::from_iter(slots);
        for (slot, value) in self.lets.iter().rev() {
            if all.remove(slot) {
                all.extend(free_variables(value));
            }
        }
        all
    }

    /// Whether the parameters settle its value.
    fn is_known(&self, slot: Slot) -> bool {
        self.fields_behind([slot]).is_subset(&self.varied)
    }

    /// With the `let`s that the parameters do not settle written out, as far as there is room.
    fn written_out(&self, expr: &Expr) -> Expr {
        fn write(posed: &Posed, expr: &mut Expr, room: &mut usize) {
            if let Kind::Variable(slot) = expr.kind
                && let Some(&value) = posed.lets.get(&slot).filter(|_| !posed.is_known(slot))
                && let Some(left) = room.checked_sub(value.descendants().len())
            {
                (*expr, *room) = (value.clone(), left);
                return write(posed, expr, room);
            }
            expr.children_mut()
                .into_iter()
                .for_each(|it| write(posed, it, room));
        }
        let mut expr = expr.clone();
        write(self, &mut expr, &mut { MOST_NODES });
        expr
    }

    fn add_coordinate(&mut self, start: Option<&Expr>) {
        let start = start.map(|it| self.written_out(it));
        if let Some(Kind::Variable(slot)) = start.as_ref().map(|it| &it.kind)
            && !self.is_known(*slot)
            && !self.coordinates.contains(slot)
        {
            return self.coordinates.push(*slot);
        }
        let slot = self.scope.declare_hidden("coordinate", Type::Int);
        self.coordinates.push(slot);
        let is_start = start.map(|it| Expr::binary(Binary::Equal, variable(slot), it, 0));
        self.conditions.extend(is_start.map(|it| (Vec::new(), it)));
    }

    /// `list` is the field that holds the piles, if one does.
    fn add_limits(&mut self, list: Option<Slot>) {
        let limits = &self.problem.limits;
        let at_most = |a, b| Expr::binary(Binary::LessOrEqual, a, b, 0);
        let mut all = Vec::from_iter(self.conditions.drain(..).map(|it| it.1));
        for &slot in &self.coordinates {
            let (least, most) = range(limits.of(list.unwrap_or(slot))).into_inner();
            all.extend((least > 0).then(|| at_most(Expr::number(least, 0), variable(slot))));
            all.extend((most < i64::MAX).then(|| at_most(variable(slot), Expr::number(most, 0))));
        }
        for order in &limits.orders {
            let gap = Expr::number(order.gap as i64, 0);
            let raised = Expr::binary(Binary::Add, variable(order.smaller), gap, 0);
            all.push(at_most(raised, variable(order.larger)));
        }
        for assumption in &limits.assumptions {
            match is_set_aside(&self.problem.case, assumption.after) {
                true => self.is_exact = false,
                false => all.push(assumption.condition.clone()),
            }
        }
        for condition in all {
            let condition = self.written_out(&condition);
            let (names, condition) = match list.and_then(|it| for_each_pile(&condition, it)) {
                Some((names, test)) if names.len() == self.coordinates.len() => (names, test),
                _ => (&self.coordinates, &condition),
            };
            let matters = |it: &Slot| self.coordinates.contains(it) || self.is_known(*it);
            if self.is_closed(names, condition) {
                self.conditions.push((names.clone(), condition.clone()));
            } else if condition
                .variables()
                .any(|it| matters(&it) || Some(it) == list)
            {
                self.is_exact = false;
            }
        }
    }

    /// Whether it depends only on these coordinates and on the parameters.
    fn is_closed(&self, coordinates: &[Slot], expr: &Expr) -> bool {
        let is_plain = |it: &Expr| match it.kind {
            Kind::Variable(slot) => *self.scope.ty(slot) == it.ty,
            _ => !matches!(it.kind, Kind::Recur(_) | Kind::Result(_)),
        };
        let mut free = free_variables(expr).into_iter();
        free.all(|it| coordinates.contains(&it) || self.is_known(it))
            && !expr.any(&|it| !is_plain(it))
    }

    /// The values that each varied field may take.
    pub fn ranges(&self) -> Result<Vec<(&str, RangeInclusive<i64>)>> {
        let named = |&slot: &Slot| match (self.scope.name(slot), self.scope.ty(slot)) {
            (name, Type::Int) => Ok((name, range(self.problem.limits.of(slot)))),
            (name, _) => Err(Error::limit(format!("it depends on the list {name}"))),
        };
        self.varied.iter().map(named).collect()
    }

    /// For a rule that is the same in every case.
    pub fn prover(&self, work: u64) -> Result<Prover> {
        if let Some((name, _)) = self.ranges()?.first() {
            return Err(Error::limit(format!("its parameter {name} varies")));
        }
        let setting = self.setting(&[]);
        setting.prover(setting.assumptions()?, work)
    }
}

impl Problem {
    /// Whether its rule is linear, with fixed parameters, and play always ends.
    pub fn is_within_induction(&self) -> bool {
        let posed = Posed::new(self, None);
        posed
            .and_then(|it| it.prover(WORK / 10)?.check_rule())
            .is_ok()
    }

    /// The same, but answered by a proof where a search of its rule is refused.
    pub fn reaching_beyond_search(&self, budget: Budget) -> Self {
        let mut problem = self.clone();
        let (Ok(mut posed), Some(play)) = (Posed::new(self, None), &mut problem.play) else {
            return problem;
        };
        // Those that hold whatever the parameters are.
        posed.varied.clear();
        let conditions = std::mem::take(&mut posed.conditions).into_iter();
        posed.conditions = conditions
            .filter(|(names, it)| posed.is_closed(names, it))
            .collect();
        let assumed: Rc<[Statement]> = posed.setting(&[]).assumptions().unwrap_or_default().into();
        if let Game::Piles { formulas, .. } | Game::Positions { formulas, .. } = &mut play.game {
            formulas.extension = Some(Rc::new(move |searched, rule, arguments| {
                let (rule, arguments, play) = (rule.clone(), arguments.to_vec(), Play::Normal);
                beyond_search(
                    searched,
                    BoundRule {
                        rule,
                        arguments,
                        play,
                    },
                    assumed.clone(),
                    budget,
                )
            }));
        }
        problem
    }
}

/// The names and the test of `all([test for names in list])`.
fn for_each_pile(condition: &Expr, list: Slot) -> Option<(&Vec<Slot>, &Expr)> {
    if let Kind::Call(Function::All, arguments) = &condition.kind
        && let Kind::Comprehension(test, clauses) = &arguments[0].kind
        && let [Clause::For(names, over)] = &clauses[..]
        && matches!(over.kind, Kind::Variable(slot) if slot == list)
    {
        return Some((names, test));
    }
    None
}
