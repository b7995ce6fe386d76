//! What is asked of each case: its answer in its fields, or the worth of each of its positions.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::text::grouped;
use crate::base::{Budget, Result};
use crate::discover::problem::constants;
use crate::discover::synthesis::Example;
use crate::discover::{Clues, Variables};
use crate::lang::eval::{Code, Env, Value};
use crate::lang::tree::{Binary, Expr, Kind, Rule};
use crate::lang::{Coordinate, Function, Slot, Type};
use crate::problem::generate::{Case, Oracle};
use crate::problem::{Dimension, Game, Problem, Shape, Step, Times, outer_slots};
use crate::rules::{Play, Search, StartCode};

/// How many positions of one sum are solved.
const MOST_POSITIONS: usize = 4;

pub struct Question<'p> {
    problem: &'p Problem,
    pub variables: Variables,
    pub clues: Clues,
    pub seen: Seen,
    /// The problem's variables that stand for the parameters among `variables`.
    outer: Vec<Slot>,
    inputs: Inputs<'p>,
    oracle: Oracle<'p>,
    positions: Option<Positions<'p>>,
}

/// What the solved cases have held.
#[derive(Default)]
pub struct Seen {
    pub letters: BTreeSet<i64>,
    /// For each field, the largest number and the greatest length.
    largest: BTreeMap<Slot, [u64; 2]>,
    /// How many cases the first player has lost, drawn and won.
    results: [u64; 3],
}

struct Positions<'p> {
    rule: &'p Rule,
    start: Start,
    search: Search,
    arguments: Option<Vec<Value>>,
    /// Whether positions near 0 are solved too, since `g(..)` may ask about them.
    wants_small: bool,
}

enum Start {
    Piles(Code),
    Parts(Box<StartCode>),
}

/// The steps that lead up to the game.
#[derive(Default)]
struct Inputs<'p> {
    fields: Vec<(Slot, &'p Shape)>,
    /// Those of the loops around the game.
    counters: Vec<Slot>,
    lets: Vec<(Slot, &'p Expr)>,
}

impl<'p> Inputs<'p> {
    fn gather(&mut self, steps: &'p [Step]) {
        for step in steps {
            match step {
                Step::Read(slot, shape) => self.fields.push((*slot, shape)),
                Step::Let(slot, expr) => self.lets.push((*slot, expr)),
                Step::Repeat(times, body) if Step::any(body, &|it| matches!(it, Step::Play)) => {
                    if let Times::Each(slots, _) = times {
                        self.counters.extend(slots);
                    }
                    return self.gather(body);
                }
                Step::Play => return,
                _ => {}
            }
        }
    }

    /// Whether a variable holds letters: a word, or a `let` that is made of words.
    fn is_text(&self, slot: Slot, problem: &Problem) -> bool {
        let is_words = matches!(problem.scope.ty(slot).item(), Some(Type::List(_)));
        self.fields.iter().any(|it| it.0 == slot && it.1.is_text())
            || (self.lets.iter()).any(|it| {
                it.0 == slot && is_words && it.1.variables().any(|it| self.is_text(it, problem))
            })
    }

    /// Of a list, or by a promise such as `len(s) == n`.
    fn is_a_length(&self, slot: Slot, problem: &Problem) -> bool {
        let is_length = |it: &Expr| matches!(it.kind, Kind::Call(Function::Len, _));
        let promises = |it: &Expr| {
            matches!(&it.kind, Kind::Binary(Binary::Equal, a, b) if is_length(a) || is_length(b))
                && it.uses(slot)
        };
        let mut lengths = self.fields.iter().flat_map(|(_, shape)| shape.lengths());
        lengths.any(|it| it.uses(slot))
            || (problem.limits.assumptions.iter()).any(|it| it.condition.any(&promises))
    }
}

impl<'p> Question<'p> {
    /// The verdict or the score, in the fields and the `let`s that the game uses.
    pub fn of_answer(problem: &'p Problem, game: &'p Game) -> Self {
        let mut question = Self::new(problem, game, Variables::of_numbers(&[]));
        let inputs = &question.inputs;
        let mut used =
            BTreeSet::from_iter(game.expressions().into_iter().flat_map(|it| it.variables()));
        used.extend(game.formulas().iter().flat_map(|it| it.parameters()));
        let lets = inputs
            .lets
            .iter()
            .map(|it| it.0)
            .filter(|it| used.contains(it));
        let fields = inputs.fields.iter().map(|it| it.0);
        let slots = fields.chain(inputs.counters.iter().copied()).chain(lets);
        question.add_parameters(slots.collect());
        question
    }

    /// The Grundy value of a position, or else its result, in its coordinates and the rule's
    /// parameters. The problem has an `answer`, so that its own game is not played.
    pub fn of_positions(problem: &'p Problem, game: &'p Game, rule: &'p Rule) -> Self {
        let signature = &rule.signature;
        let variables = Variables::new(&signature.coordinate_names(), signature.layout.clone());
        let mut question = Self::new(problem, game, variables);
        question.add_parameters(outer_slots(signature).collect());
        let start = match game {
            Game::Positions { start, .. } => {
                Start::Parts(Box::new(StartCode::new(start, &signature.layout)))
            }
            _ => Start::Piles(Code::new(game.expressions()[0])),
        };
        let (search, arguments) = (Search::new(rule, Play::Normal, Budget::default()), None);
        question.positions = Some(Positions {
            rule,
            start,
            search,
            arguments,
            wants_small: problem.asks_about_others(),
        });
        question
    }

    fn new(problem: &'p Problem, game: &'p Game, variables: Variables) -> Self {
        let mut inputs = Inputs::default();
        inputs.gather(&problem.case);
        let known = constants(problem, Budget::default());
        let mut clues = Clues::default();
        for expr in inputs.lets.iter().map(|it| it.1).chain(game.expressions()) {
            clues.note(expr, &known);
        }
        if let Some(rule) = problem.rule() {
            let slots = rule.signature.parameters.iter();
            let fixed = slots.filter_map(|it| Some((it.slot, known.get(&it.outer?)?.clone())));
            let fixed = BTreeMap::from_iter(fixed);
            rule.expressions().for_each(|it| _ = clues.note(it, &fixed));
        }
        // Only the functions: a promise's numbers are no part of the game.
        let mut promised = Clues::default();
        for assumption in &problem.limits.assumptions {
            promised.note(&assumption.condition, &known);
        }
        clues.functions.extend(promised.functions);
        Self {
            problem,
            variables,
            clues,
            seen: Seen::default(),
            outer: Vec::new(),
            inputs,
            oracle: Oracle::new(problem, Budget::default()),
            positions: None,
        }
    }

    /// Leaves out those that never change, and those whose name a later one has taken.
    fn add_parameters(&mut self, slots: Vec<Slot>) {
        let (scope, fixed) = (
            &self.problem.scope,
            constants(self.problem, Budget::default()),
        );
        for &slot in slots.iter().filter(|it| !fixed.contains_key(it)) {
            let name = scope.name(slot);
            if !slots.iter().any(|&it| it > slot && scope.name(it) == name) {
                let is_text = self.inputs.is_text(slot, self.problem);
                self.variables
                    .add_parameter(name, scope.ty(slot).clone(), Some(slot), is_text);
                self.outer.push(slot);
            }
        }
    }

    /// Sets the budget of each later search.
    pub fn allow(&mut self, budget: Budget) {
        self.oracle = Oracle::new(self.problem, budget);
        if let Some(positions) = &mut self.positions {
            positions.search = Search::new(positions.rule, Play::Normal, budget);
            positions.arguments = None;
        }
    }

    pub fn solve(&mut self, case: &Case) -> Result<Vec<Example>> {
        // Where a case plays many games, the variables are left as the last one had them.
        let Some(&result) = self.oracle.play(case)?.last() else {
            return Ok(Vec::new());
        };
        let env = self.oracle.env();
        let values: Vec<Value> = self.outer.iter().map(|&slot| env.get(slot)).collect();
        let examples = match &mut self.positions {
            Some(positions) => positions.solve(&values, env)?,
            None => vec![Example { values, result }],
        };
        for &(slot, shape) in &self.inputs.fields {
            self.seen.note(slot, shape, &env.get(slot));
        }
        (examples.iter()).for_each(|it| self.seen.results[(it.result.signum() + 1) as usize] += 1);
        Ok(examples)
    }

    /// Whether wins or losses are rare.
    pub fn is_lopsided(&self) -> bool {
        let [lost, drawn, won] = self.seen.results;
        self.positions.is_none() && 5 * lost.min(won) < lost + drawn + won
    }

    /// By which examples are ordered.
    pub fn size(&self, values: &[Value]) -> u64 {
        let size = |(slot, value): (Slot, &Value)| match self.variables.is_text(slot) {
            true => runs(value).flatten().count() as u64,
            false => (runs(value).flatten())
                .fold(0, |sum: u64, it| sum.saturating_add(it.unsigned_abs() + 1)),
        };
        let each = self.variables.slots().zip(values).map(size);
        each.fold(0, u64::saturating_add)
    }

    /// A sentence, if some field has stayed too small to show what the number `scale` does.
    pub fn shortfall(&self, scale: u64) -> Option<String> {
        // A length is dear, and it need only pass the number.
        let [of_numbers, of_lengths] = [scale.saturating_mul(3), scale.saturating_add(2)];
        self.inputs.fields.iter().find_map(|&(slot, shape)| {
            let [number, length] = self.seen.largest.get(&slot).copied().unwrap_or_default();
            let (reached, needed) = match shape {
                Shape::Word => (length, of_lengths),
                Shape::Words(_) => return None,
                Shape::List(Dimension::Leading) | Shape::Rows(_, Dimension::Leading) if length < of_lengths => {
                    (length, of_lengths)
                }
                _ if self.inputs.is_a_length(slot, self.problem) => (number, of_lengths),
                _ => (number, of_numbers),
            };
            let limit = self.problem.limits.of(slot).most.unwrap_or(i128::MAX);
            (scale > 2 && reached < needed && i128::from(reached) < limit).then(|| {
                format!(
                    "The game mentions {}, and small cases cannot show what that does: {} reached only {}.",
                    grouped(scale),
                    self.problem.scope.name(slot),
                    grouped(reached)
                )
            })
        })
    }
}

impl Seen {
    fn note(&mut self, slot: Slot, shape: &Shape, value: &Value) {
        let [number, length] = self.largest.entry(slot).or_default();
        for run in runs(value) {
            *number = run
                .iter()
                .map(|it| it.unsigned_abs())
                .fold(*number, u64::max);
            *length = (*length).max(run.len() as u64);
            self.letters.extend(run.iter().filter(|_| shape.is_text()));
        }
    }
}

impl Positions<'_> {
    fn solve(&mut self, parameters: &[Value], env: &mut Env) -> Result<Vec<Example>> {
        let signature = &self.rule.signature;
        let arguments = Vec::from_iter(outer_slots(signature).map(|slot| env.get(slot)));
        if self.arguments.as_ref() != Some(&arguments) {
            self.search.bind(&arguments);
            self.arguments = Some(arguments);
        }
        let mut start = match &mut self.start {
            Start::Piles(code) => code.value(env)?.numbers().to_vec(),
            Start::Parts(code) => code.run(env)?.to_vec(),
        };
        if start.iter().any(|&it| it < 0) {
            return Ok(Vec::new());
        }
        let few = signature.layout.positions(&start).take(MOST_POSITIONS);
        start.truncate(few.map(<[i64]>::len).sum());
        if self.wants_small && signature.layout.is_fixed() {
            start.extend(start.clone().iter().map(|it| it % 3));
        }
        let mut examples = Vec::new();
        for position in signature.layout.positions(&start) {
            let result = match self.rule.is_impartial() {
                true => self.search.value(position)? as i64,
                false => self.search.result(position)?,
            };
            let coordinates = signature.layout.split(position).zip(&signature.layout.0);
            let coordinates = coordinates.map(|(numbers, kind)| match kind {
                Coordinate::Number => Value::Int(numbers[0]),
                Coordinate::List | Coordinate::Multiset => numbers.to_vec().into(),
            });
            let values = coordinates.chain(parameters.iter().cloned()).collect();
            examples.push(Example { values, result });
        }
        Ok(examples)
    }
}

/// The rows of a value that has them, or else its own numbers.
fn runs(value: &Value) -> impl Iterator<Item = &[i64]> {
    value.rows().iter().chain([value]).map(Value::numbers)
}
