//! Works out a `Plan`: which steps matter, and what is known of each field.

use std::collections::BTreeSet;

use super::implied;
use super::plan::{Field, Length, Lets, Op, Passes, Plan, Repeat, Terminator, Variable};
use super::promise::{self, Promises, Reading};
use super::span::Span;
use crate::games::model::Parameters;
use crate::lang::Slot;
use crate::lang::eval::Code;
use crate::lang::eval::loops::Loop;
use crate::lang::tree::{Expr, Kind};
use crate::problem::{Dimension, Game, Limits, Play, Problem, Shape, Step, Times, asks_the_game};

pub fn plan(problem: &Problem) -> Plan<'_> {
    let limits = implied::limits(problem);
    let mut planner = Planner::new(problem, &limits);
    let case = planner.block(&problem.case);
    let lets = planner.lets;
    Plan {
        problem,
        limits,
        case,
        lets,
    }
}

struct Planner<'p, 'l> {
    problem: &'p Problem,
    limits: &'l Limits,
    /// The conditions that still wait for a variable, each with the index of its assumption.
    waiting: Vec<(usize, &'l Expr)>,
    known: Vec<Slot>,
    /// The variables that a step sets, as against those of comprehensions.
    declared: BTreeSet<Slot>,
    sizes: BTreeSet<Slot>,
    position: BTreeSet<Slot>,
    for_input: BTreeSet<Slot>,
    parameters: BTreeSet<Slot>,
    for_answer: BTreeSet<Slot>,
    lets: Lets,
}

impl<'p, 'l> Planner<'p, 'l> {
    fn new(problem: &'p Problem, limits: &'l Limits) -> Self {
        let steps = Step::all(&problem.case);
        let mut waiting = Vec::new();
        for (index, it) in limits.assumptions.iter().enumerate() {
            waiting.extend(
                promise::conjuncts(&it.condition)
                    .into_iter()
                    .map(|it| (index, it)),
            );
        }
        let conditions = || waiting.iter().map(|it| it.1);
        let lengths = || {
            steps
                .iter()
                .flat_map(|step| counts(step, |it| matches!(it, Step::Read(..))))
        };
        let plays = steps
            .iter()
            .flat_map(|step| counts(step, |it| matches!(it, Step::Play)));

        let mut sizes = used_by(lengths());
        sizes.extend(conditions().flat_map(promise::sizes));
        let is_pairs = |slot| problem.scope.ty(slot).item().and_then(|it| it.width()) == Some(2);
        let vertex_counts = limits.orders.iter().filter(|it| is_pairs(it.smaller));
        sizes.extend(vertex_counts.map(|it| it.larger));

        let mut for_input = used_by(lengths().chain(plays).chain(conditions()));
        for_input.extend(limits.bounds.keys());
        for_input.extend(limits.orders.iter().flat_map(|it| [it.smaller, it.larger]));

        let play = problem.play.as_ref();
        let with_sources = |slots| with_sources(slots, &steps);
        Self {
            problem,
            limits,
            known: vec![problem.case_number],
            declared: steps
                .iter()
                .flat_map(|step| declared(step))
                .copied()
                .collect(),
            sizes: with_sources(sizes),
            for_input: with_sources(for_input),
            for_answer: with_sources(used_by(play.and_then(|it| it.answer.as_ref()))),
            parameters: with_sources(play.map(|it| parameters_of(&it.game)).unwrap_or_default()),
            position: with_sources(play.map(|it| position_of(&it.game)).unwrap_or_default()),
            lets: Lets {
                is_answer_enough: play.is_some_and(is_answer_enough),
                ..Lets::default()
            },
            waiting,
        }
    }

    fn block(&mut self, steps: &'p [Step]) -> Vec<Op<'p>> {
        let mut ops = Vec::new();
        self.push_conditions(&mut ops);
        for step in steps {
            match step {
                Step::Read(slot, shape) => ops.push(Op::Read(Box::new(self.field(*slot, shape)))),
                Step::Let(slot, expr) => ops.extend(self.definition(*slot, expr)),
                Step::Repeat(times, body) => {
                    ops.extend(self.repeat(declared(step), times, body).map(Op::Repeat));
                    continue;
                }
                Step::Play => ops.push(Op::Play),
                _ => {}
            }
            self.known.extend(declared(step));
            self.push_conditions(&mut ops);
        }
        ops
    }

    fn definition(&mut self, slot: Slot, expr: &Expr) -> Option<Op<'p>> {
        if self.position.contains(&slot) || self.parameters.contains(&slot) {
            self.lets.for_game.push((slot, Code::new(expr)));
        }
        if self.for_answer.contains(&slot) {
            self.lets.for_answer.push((slot, Code::new(expr)));
        }
        let any = Span::new(i64::MIN.into(), i64::MAX.into());
        (self.for_input.contains(&slot))
            .then(|| Op::Let(self.variable(slot, false, any), Code::new(expr)))
    }

    /// Each condition is tested as soon as it can be, so that little is drawn in vain.
    fn push_conditions(&mut self, ops: &mut Vec<Op>) {
        for (index, condition) in std::mem::take(&mut self.waiting) {
            match condition.variables().all(|slot| self.is_known(slot)) {
                true => ops.push(Op::Assume(index, Code::new(condition))),
                false => self.waiting.push((index, condition)),
            }
        }
    }

    fn is_known(&self, slot: Slot) -> bool {
        self.known.contains(&slot) || !self.declared.contains(&slot)
    }

    fn repeat(&mut self, names: &[Slot], times: &'p Times, body: &'p [Step]) -> Option<Repeat<'p>> {
        let (outside, waiting) = (self.known.len(), self.waiting.len());
        self.known.extend(names);
        let ops = self.block(body);
        self.known.truncate(outside);
        let reads = Step::any(body, &|it| matches!(it, Step::Read(..)));
        let only_plays = !reads && self.waiting.len() == waiting;
        if only_plays && !Step::any(body, &|it| matches!(it, Step::Play)) {
            return None;
        }
        let passes = match times {
            Times::Count(count) => Passes::Count(Length::new(count)),
            Times::Each(slots, list) | Times::Choose(slots, list) => {
                let length = Expr::int(
                    Kind::Call(crate::lang::Function::Len, vec![list.clone()]),
                    list.at,
                );
                Passes::Each(Loop::new(slots, list), Length::new(&length))
            }
            Times::Until(numbers) => Passes::Until(Terminator {
                numbers,
                opening: Step::opening(body),
            }),
        };
        Some(Repeat {
            passes,
            body: ops,
            reads,
            only_plays,
        })
    }

    fn field(&self, slot: Slot, shape: &'p Shape) -> Field<'p> {
        let bounds = self.limits.of(slot);
        let readable = match self.problem.wide.contains(&slot) {
            _ if shape.is_text() => Span::new(1, i64::MAX.into()),
            true => Span::new(0, u64::MAX.into()),
            false if bounds.is_signed() => Span::new(i64::MIN.into(), i64::MAX.into()),
            false => Span::new(0, i64::MAX.into()),
        };
        let [count, width] = dimensions(shape).map(|it| it.map(Length::new));
        let mut orders = self.limits.orders.iter();
        Field {
            variable: self.variable(slot, shape.is_text(), readable),
            shape,
            what: format!(
                "{} for {}",
                if shape.is_text() {
                    "a word"
                } else {
                    "a number"
                },
                self.problem.scope.name(slot)
            ),
            count,
            width,
            promises: self.promises(slot, shape),
            is_size: self.sizes.contains(&slot) && matches!(shape, Shape::Number),
            is_position: self.position.contains(&slot) || self.problem.play.is_none(),
            is_parameter: self.parameters.contains(&slot),
            is_ceiling: orders.any(|it| it.larger == slot && it.smaller > slot),
            is_graph: self.position.contains(&slot)
                && matches!(shape, Shape::Tuples(_, 2))
                && implied::is_on_a_graph(self.problem),
            starts_line: self.problem.line_starts.contains(&slot),
            has_least: bounds.least.is_some(),
            has_most: bounds.most.is_some(),
        }
    }

    fn promises(&self, slot: Slot, shape: &Shape) -> Promises {
        let mut reading = Reading {
            shape,
            is_known: &|slot| self.is_known(slot),
            promises: Promises::default(),
        };
        self.waiting
            .iter()
            .for_each(|it| reading.note(it.1, slot, false));
        if shape.is_text() && reading.promises.letters.is_empty() {
            reading.promises.letters = promise::quoted_letters(self.problem);
        }
        reading.promises
    }

    fn variable(&self, slot: Slot, is_text: bool, possible: Span) -> Variable {
        let (bounds, orders) = (self.limits.of(slot), || self.limits.orders.iter());
        let earlier =
            |other: Slot, gap: u64| self.known.contains(&other).then_some((other, gap.into()));
        let least = bounds
            .least
            .map_or(possible.least, |it| it.max(possible.least));
        Variable {
            slot,
            is_text,
            is_wide: self.problem.wide.contains(&slot),
            span: Span::new(least, possible.most.min(bounds.most.unwrap_or(i128::MAX))),
            total: bounds.total.map(i128::from),
            above: (orders().filter(|it| it.larger == slot))
                .filter_map(|it| earlier(it.smaller, it.gap))
                .collect(),
            below: (orders().filter(|it| it.smaller == slot))
                .filter_map(|it| earlier(it.larger, it.gap))
                .collect(),
        }
    }
}

fn used_by<'e>(exprs: impl IntoIterator<Item = &'e Expr>) -> Vec<Slot> {
    exprs.into_iter().flat_map(Expr::variables).collect()
}

fn declared(step: &Step) -> &[Slot] {
    match step {
        Step::Read(slot, _) | Step::Let(slot, _) => std::slice::from_ref(slot),
        Step::Repeat(Times::Each(slots, _), _) => slots,
        _ => &[],
    }
}

fn dimensions(shape: &Shape) -> [Option<&Expr>; 2] {
    let dimensions = match shape {
        Shape::Number | Shape::Word => [None, None],
        Shape::Words(count) | Shape::List(count) | Shape::Tuples(count, _) => [Some(count), None],
        Shape::Rows(count, width) => [Some(count), Some(width)],
    };
    dimensions.map(|dimension| match dimension? {
        Dimension::Given(expr) => Some(expr),
        Dimension::Leading => None,
    })
}

/// What says how long a field is, or how often a `repeat` does a step that `matters`.
fn counts(step: &Step, matters: fn(&Step) -> bool) -> Vec<&Expr> {
    match step {
        Step::Read(_, shape) => shape.lengths().collect(),
        Step::Repeat(Times::Count(expr) | Times::Each(_, expr), body)
            if Step::any(body, &matters) =>
        {
            vec![expr]
        }
        _ => Vec::new(),
    }
}

/// `slots`, and the variables that they are worked out from.
fn with_sources(slots: Vec<Slot>, steps: &[&Step]) -> BTreeSet<Slot> {
    let mut slots = BTreeSet::from_iter(slots);
    for step in steps.iter().rev() {
        if let Step::Let(_, expr) | Step::Repeat(Times::Each(_, expr), _) = step
            && declared(step).iter().any(|slot| slots.contains(slot))
        {
            slots.extend(expr.variables());
        }
    }
    slots
}

/// The variables that the position is made from.
fn position_of(game: &Game) -> Vec<Slot> {
    match game {
        Game::Catalogue {
            entry, arguments, ..
        } if entry.kernel.parameters != Parameters::Any => {
            used_by([&arguments[Game::position_index(entry, arguments)].expr])
        }
        _ => used_by(game.expressions()),
    }
}

/// Those that the game's moves, or its formula, depend on.
fn parameters_of(game: &Game) -> Vec<Slot> {
    match game {
        Game::Piles { formulas, .. } | Game::Positions { formulas, .. } => {
            Vec::from_iter(formulas.parameters())
        }
        Game::Catalogue { .. } => {
            let position = position_of(game);
            Vec::from_iter(
                used_by(game.expressions())
                    .into_iter()
                    .filter(|it| !position.contains(it)),
            )
        }
        Game::Condition(_) => Vec::new(),
    }
}

fn is_answer_enough(play: &Play) -> bool {
    play.value.or(play.take).is_none()
        && play.answer.as_ref().is_some_and(|it| !asks_the_game(it))
        && !matches!(play.game, Game::Catalogue { .. })
}
