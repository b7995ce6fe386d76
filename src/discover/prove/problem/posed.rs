//! A problem in the prover's terms: its fields become coordinates or parameters, and its limits
//! become assumptions.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::rc::Rc;

use crate::base::{Error, Result};
use crate::discover::compose::{number, variable};
use crate::discover::problem::only_position;
use crate::discover::prove::{Prover, Statement, WORK, admit};
use crate::lang::tree::{Binary, Clause, Expr, Formula, Kind, Rule};
use crate::lang::{Function, Scope, Slot, Type};
use crate::problem::{Bounds, Game, Problem, Shape, Step, Times, asks_the_game, outer_slots};

/// An expression with its `let`s written out may grow this large.
const MOST_NODES: usize = 2000;

pub struct Posed<'p> {
    pub problem: &'p Problem,
    pub rule: &'p Rule,
    /// The problem's, and a variable for each coordinate that is not simply a field.
    pub scope: Scope,
    pub coordinates: Vec<Slot>,
    pub lets: BTreeMap<Slot, &'p Expr>,
    /// The fields that the parameters depend on.
    pub varied: BTreeSet<Slot>,
    /// Each with the variables that stand for the coordinates in it.
    pub conditions: Vec<(Vec<Slot>, Expr)>,
    /// Whether every position that meets the conditions starts some valid case.
    pub is_exact: bool,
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
        let rule = problem
            .rule()
            .ok_or_else(|| Error::limit("the prover needs the game as a rule"))?;
        admit(rule)?;
        let lets = Step::all(&problem.case)
            .into_iter()
            .filter_map(|it| match it {
                Step::Let(slot, value) => Some((*slot, value)),
                _ => None,
            });
        let mut posed = Self {
            problem,
            rule,
            scope: problem.scope.clone(),
            coordinates: Vec::new(),
            lets: lets.collect(),
            varied: BTreeSet::new(),
            conditions: Vec::new(),
            is_exact: true,
        };
        let signatures = [&rule.signature]
            .into_iter()
            .chain(formula.map(|it| &it.signature));
        posed.varied = posed.fields_behind(signatures.flat_map(outer_slots));
        let start = only_position(problem);
        for axis in 0..rule.signature.coordinates.len() {
            posed.add_coordinate(start.as_ref().map(|it| &it[axis]));
        }
        let list = match problem.game()? {
            Game::Piles { piles, .. } if matches!(piles.kind, Kind::Variable(_)) => {
                piles.variables().next()
            }
            _ => None,
        };
        // The limit of a word is on its length.
        let list = list.filter(|&it| !problem.shape(it).is_some_and(Shape::is_text));
        posed.add_limits(list);
        let own = posed
            .coordinates
            .iter()
            .filter(|it| it.0 < problem.scope.size());
        let mut inputs = own.chain(&posed.varied).chain(&list);
        posed.is_exact &= inputs.all(|&it| problem.shape(it).is_some());
        posed.is_exact &= start.is_some() || list.is_some();
        if problem.asks_about_others() {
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
                all.extend(value.inputs());
            }
        }
        all
    }

    /// Whether the parameters settle its value.
    pub fn is_known(&self, slot: Slot) -> bool {
        self.fields_behind([slot]).is_subset(&self.varied)
    }

    /// With the `let`s that the parameters do not settle written out, as far as there is room.
    pub fn written_out(&self, expr: &Expr) -> Expr {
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
            all.extend((least > 0).then(|| at_most(number(least), variable(slot))));
            all.extend((most < i64::MAX).then(|| at_most(variable(slot), number(most))));
        }
        for order in &limits.orders {
            let raised = variable(order.smaller).with_number(Binary::Add, order.gap as i64);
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
    pub fn is_closed(&self, coordinates: &[Slot], expr: &Expr) -> bool {
        let is_misfit =
            |it: &Expr| matches!(it.kind, Kind::Variable(slot) if *self.scope.ty(slot) != it.ty);
        let is_at_hand = |it: &Slot| coordinates.contains(it) || self.is_known(*it);
        expr.inputs().iter().all(is_at_hand) && !expr.any(&is_misfit) && !asks_the_game(expr)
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

    /// What holds of a starting position whatever the parameters are. `None` outside the method.
    pub(in crate::discover) fn assumed_of_every_position(&self) -> Option<Rc<[Statement]>> {
        let mut posed = Posed::new(self, None).ok()?;
        posed.varied.clear();
        let conditions = std::mem::take(&mut posed.conditions).into_iter();
        let closed = conditions.filter(|(names, it)| posed.is_closed(names, it));
        posed.conditions = closed.collect();
        Some(posed.setting(&[]).assumptions().unwrap_or_default().into())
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
