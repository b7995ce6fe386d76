//! Finds the line that would answer a problem, and puts it in.

use std::collections::BTreeMap;

use super::sampled::Sought;
use super::synthesis::as_verdict;
use super::{
    BoundRule, Clock, Findings, Of, Pattern, Reach, Variables, View, prove, suits_a_table,
};
use crate::base::{Budget, Error, Outcome, Result};
use crate::lang::eval::arithmetic::OVERFLOW;
use crate::lang::eval::{Code, Env, Evaluator, Value};
use crate::lang::tree::{Clause, Expr, Formula, Kind, Payoff, Rule, Signature};
use crate::lang::{Slot, Type};
use crate::problem::{Game, PileFormula, Problem, States, Step, outer_slots};
use crate::rules::{CompiledRule, Play};

impl Findings {
    /// From its rules alone: a formula that it states is ignored.
    pub fn of_problem(problem: &Problem, budget: Budget) -> Result<Self> {
        let mut findings = Self::of_problem_without_learning(problem, budget)?;
        findings.learn_for_problem(problem, prove::work(budget), |it| it.as_answer_to(problem));
        Ok(findings)
    }

    pub(super) fn of_problem_without_learning(problem: &Problem, budget: Budget) -> Result<Self> {
        let game = problem.game()?;
        if problem.rule().is_none() && !matches!(game, Game::Catalogue { .. }) {
            return Err(Error::new(
                "the problem has no \"rule\" to find a formula from",
            ));
        }
        let is_impartial = problem.rule().is_some_and(Rule::is_impartial);
        let (mut findings, mut clock) = (Self::default(), Clock::start(budget));
        if let Some(view) = view_of(problem, budget)? {
            let (from, proof) = (least_coordinate(problem), 0);
            findings = Self::of(
                &view,
                Reach {
                    from,
                    proof,
                    ..Reach::DEFAULT
                },
            );
            if !is_impartial {
                let answers = findings
                    .patterns
                    .iter()
                    .filter_map(|it| it.as_answer_to(problem));
                findings.patterns = answers.collect();
            }
        }
        // A table has shown more of one position than cases would, unless the limits narrow them.
        let is_narrowed =
            !(problem.limits.assumptions.is_empty() && problem.limits.orders.is_empty());
        let has_positions = is_impartial && (findings.searched.is_none() || is_narrowed);
        let (start, needs_values) = (only_position(problem), needs_values(problem));
        // What the `game` line works out may be just what the answer turns on.
        let is_worked_out = start.iter().flatten().any(|it| !it.children().is_empty());
        let stages = [
            (
                Sought::OfPositions(&[Of::Values]),
                has_positions && (start.is_none() || needs_values),
            ),
            (Sought::Answer, !needs_values),
            (
                Sought::OfPositions(&[Of::Outcomes]),
                has_positions && is_worked_out && !needs_values,
            ),
        ];
        for (sought, applies) in stages {
            if applies && findings.answering(problem).is_none() && !findings.is_cut_short {
                findings.add_from_cases(problem, sought, budget, &mut clock);
            }
        }
        findings.prove_for_problem(problem, prove::work(budget));
        Ok(findings)
    }

    /// Of one position of the problem's rule, among those that its cases start from.
    pub fn of_positions(problem: &Problem, budget: Budget) -> Self {
        let wanted = match problem.game().map(Game::payoff) {
            Ok(Payoff::Grundy) => &[Of::Values, Of::Outcomes][..],
            _ => &[Of::Answer],
        };
        let (mut findings, mut clock) = (Self::default(), Clock::start(budget));
        findings.add_from_cases(problem, Sought::OfPositions(wanted), budget, &mut clock);
        findings.prove_for_problem(problem, prove::work(budget));
        findings.learn_for_problem(problem, prove::work(budget), Pattern::as_verdict);
        findings
    }

    /// The pattern that would answer the problem best: a proved one, and then the shortest.
    pub fn answering(&self, problem: &Problem) -> Option<&Pattern> {
        let rank = |it: &&Pattern| {
            let length = it.line().map(|it| it.len());
            (!it.is_proved_and_fits(), !it.evidence.is_proof(), length)
        };
        let suitable = self.patterns.iter().filter(|it| it.suits(problem));
        suitable.min_by_key(rank)
    }

    /// Adds to the refusal of a problem's search what would get round it.
    pub fn advise(&self, problem: &Problem, refusal: Error) -> Error {
        let lone = self.pattern(Of::Outcomes).and_then(Pattern::text);
        let hint = match (self.answering(problem), lone) {
            (Some(pattern), _) if pattern.is_a_proved_period() => return refusal,
            (Some(pattern), _) => format!(
                "--trust-pattern answers by this line of a problem file ({}):\n{}\n",
                pattern.evidence,
                pattern.line().unwrap_or_default()
            ),
            (None, Some(text)) => format!(
                "the only pattern found is of outcomes, {text}, and that says nothing about sums; \
                 for a single pile, put it on a \"wins\" line of a problem file"
            ),
            (None, None) if self.is_cut_short => {
                "the search for a pattern ran out of budget too".into()
            }
            (None, None) => {
                "no pattern was found for --trust-pattern to use; if you know a formula, \
                             put it on an \"answer\" line below \"game\""
                    .into()
            }
        };
        refusal.with_hint(&hint)
    }
}

impl Problem {
    /// Whether it has a rule, and no formula to answer in its place.
    pub fn is_searched(&self) -> bool {
        let play = self.play.as_ref().filter(|it| it.answer.is_none());
        play.and_then(|it| it.game.formulas())
            .is_some_and(|it| it.formula.is_none())
    }

    /// The problem as if the pattern's line were in its file.
    pub fn with_pattern(&self, pattern: &Pattern) -> Self {
        let mut problem = self.clone();
        let Some(mut formula) = pattern.formula.clone() else {
            return problem;
        };
        if pattern.of == Of::Answer {
            let (parameters, scope) = (&formula.signature.parameters, &formula.signature.scope);
            let mut slots = BTreeMap::from_iter(
                parameters
                    .iter()
                    .filter_map(|it| Some((it.slot, it.outer?))),
            );
            rename(&mut formula.body, &mut |slot| {
                let declare = || {
                    problem
                        .scope
                        .declare_hidden(scope.name(slot), scope.ty(slot).clone())
                };
                *slots.entry(slot).or_insert_with(declare)
            });
            formula
                .body
                .point_at(problem.play.as_ref().map_or(0, |it| it.at));
            (problem.set_answer(formula.body))
                .expect("a pattern is of the kind that its problem needs");
        } else if let Some(formulas) = problem.formulas_mut() {
            formulas.has_only_outcomes = pattern.of == Of::Outcomes;
            let states = if formulas.has_only_outcomes {
                States::Wins
            } else {
                States::Value
            };
            formulas.formula = Some(PileFormula {
                states,
                formula,
                piles: None,
            });
        }
        problem
    }
}

impl Pattern {
    /// Whether its line would answer the problem.
    pub fn suits(&self, problem: &Problem) -> bool {
        match self.of {
            _ if self.formula.is_none() => false,
            Of::Values => true,
            Of::Outcomes => !needs_values(problem) && only_position(problem).is_some(),
            Of::Answer => !needs_values(problem),
        }
    }

    /// A sentence, if its formula works for small numbers but not for all that the problem allows, or
    /// without one, for all up to 10^18. It tries powers of 10 in each variable, and in all at once.
    pub fn shortcoming(&self, problem: Option<&Problem>) -> Option<String> {
        const WORK: u64 = 10_000_000;
        let formula = self.formula.as_ref()?;
        let Signature {
            coordinates,
            parameters,
            scope,
            layout,
            ..
        } = &formula.signature;
        if !layout.is_fixed() || parameters.iter().any(|it| *scope.ty(it.slot) != Type::Int) {
            return None;
        }
        let most = |inputs: Vec<Slot>| {
            let each = inputs.into_iter().map(|it| problem?.limits.of(it).most);
            each.collect::<Option<Vec<_>>>()?.into_iter().max()
        };
        let start = problem.and_then(|it| it.game().ok()).map(Game::expressions);
        let of_start = start.and_then(|it| most(it.into_iter().flat_map(Expr::inputs).collect()));
        let limits = coordinates.iter().map(|_| of_start);
        let limits =
            Vec::from_iter(limits.chain(parameters.iter().map(|it| most(vec![it.outer?]))));
        let mut evaluator = Evaluator::new(formula, Budget::default().counted(WORK));
        let mut failure = |large: Option<usize>, size: i128| {
            let numbers = limits.iter().enumerate().map(|(index, most)| {
                match large.is_none_or(|it| it == index) {
                    true => size.min(most.unwrap_or(size)) as i64,
                    false => 1,
                }
            });
            let numbers = Vec::from_iter(numbers);
            let (position, arguments) = numbers.split_at(coordinates.len());
            evaluator.bind(&Vec::from_iter(arguments.iter().map(|&it| Value::Int(it))));
            evaluator
                .at(position)
                .err()
                .filter(|it| it.is_limit() || it.message().contains(OVERFLOW))
        };
        (1..=18).find_map(|digits| {
            let mut large = (0..limits.len()).map(Some).chain([None]);
            let error = large.find_map(|it| failure(it, 10i128.pow(digits)))?;
            Some(format!(
                "It stops with an error on large numbers: {}.",
                error.message()
            ))
        })
    }

    /// A condition on the position, as a verdict on the same.
    pub fn as_verdict(&self) -> Option<Self> {
        let Formula { signature, body } = self.formula.as_ref()?;
        if self.of == Of::Answer {
            return Some(self.clone());
        }
        let verdict = as_verdict(body, Outcome::First.score(), Outcome::Second.score());
        (self.of == Of::Outcomes && !body.recurs()).then(|| Self {
            of: Of::Answer,
            formula: Some(Variables::of(signature).formula(verdict)),
            ..self.clone()
        })
    }

    /// The same, in the fields that the starting position is made of.
    pub(super) fn as_answer_to(&self, problem: &Problem) -> Option<Self> {
        fn replace(expr: &mut Expr, coordinates: &[Expr]) {
            match expr.kind {
                Kind::Variable(Slot(index)) if index < coordinates.len() => {
                    *expr = coordinates[index].clone()
                }
                _ => expr
                    .children_mut()
                    .into_iter()
                    .for_each(|it| replace(it, coordinates)),
            }
        }
        let mut pattern = self.as_verdict()?;
        let (mut body, mut start) = (pattern.formula.take()?.body, only_position(problem)?);
        if start.iter().chain([&body]).any(Expr::loops) {
            return None;
        }
        // The coordinates keep their slots, but no name.
        let (mut variables, mut slots) = (Variables::of_numbers(&[]), BTreeMap::new());
        start.iter().for_each(|_| variables.skip_slot());
        for coordinate in &mut start {
            rename(coordinate, &mut |field| {
                let (name, ty) = (problem.scope.name(field), problem.scope.ty(field));
                *slots.entry(field).or_insert_with(|| {
                    variables.add_parameter(name, ty.clone(), Some(field), false)
                })
            });
        }
        replace(&mut body, &start);
        pattern.formula = Some(variables.formula(body));
        Some(pattern)
    }
}

fn rename(expr: &mut Expr, renamed: &mut impl FnMut(Slot) -> Slot) {
    match &mut expr.kind {
        Kind::Variable(slot) => *slot = renamed(*slot),
        Kind::Comprehension(_, clauses) => {
            for clause in clauses {
                if let Clause::For(slots, _) = clause {
                    slots.iter_mut().for_each(|slot| *slot = renamed(*slot));
                }
            }
        }
        _ => {}
    }
    expr.children_mut()
        .into_iter()
        .for_each(|it| rename(it, renamed));
}

/// The coordinates of the start, unless it may be several independent parts.
pub(super) fn only_position(problem: &Problem) -> Option<Vec<Expr>> {
    match &problem.play.as_ref()?.game {
        Game::Piles { piles, .. } => match &piles.kind {
            Kind::List(items) if items.len() == 1 => Some(match &items[0].kind {
                Kind::Tuple(coordinates) => coordinates.clone(),
                _ => items.clone(),
            }),
            _ => None,
        },
        Game::Positions { start, .. } => match &start[..] {
            [only] if only.is_plain() => Some(only.position.clone()),
            _ => None,
        },
        Game::Catalogue { .. } | Game::Condition(_) => None,
    }
}

fn needs_values(problem: &Problem) -> bool {
    problem.play.as_ref().is_some_and(|play| {
        let is_asked = play.value.is_some() || problem.asks_about_others();
        is_asked && play.game.payoff() == Payoff::Grundy
    })
}

/// The `let`s that no input bears on.
pub fn constants(problem: &Problem, budget: Budget) -> BTreeMap<Slot, Value> {
    let mut env = Env::new(&problem.source, &problem.scope, budget);
    let mut known = BTreeMap::new();
    let mut varying = vec![problem.case_number];
    for step in problem.prologue.iter().chain(&problem.case) {
        match step {
            Step::Read(slot, _) => varying.push(*slot),
            Step::Let(slot, expr) if varying.iter().any(|&it| expr.uses(it)) => varying.push(*slot),
            Step::Let(slot, expr) => match Code::new(expr).value(&mut env) {
                Ok(value) => {
                    env.set(*slot, value.clone());
                    known.insert(*slot, value);
                }
                Err(_) => varying.push(*slot),
            },
            Step::Play => break,
            _ => {}
        }
    }
    known
}

/// The problem's rule as a table, if it is the same game in every case.
pub(super) fn view_of(problem: &Problem, budget: Budget) -> Result<Option<View>> {
    let known = constants(problem, budget);
    let bound = problem
        .rule()
        .filter(|it| suits_a_table(it))
        .and_then(|rule| {
            let arguments = outer_slots(&rule.signature).map(|slot| known.get(&slot).cloned());
            let rule = CompiledRule::new(rule.clone());
            Some(BoundRule::new(
                &rule,
                Option::from_iter(arguments)?,
                Play::Normal,
            ))
        });
    bound.map(|it| View::of_rule(it, budget)).transpose()
}

/// By the limits, where the start is made of fields as they stand.
fn least_coordinate(problem: &Problem) -> u64 {
    fn least(expr: &Expr, problem: &Problem) -> i128 {
        match &expr.kind {
            Kind::Number(number) => (*number).into(),
            Kind::Variable(slot) => problem.limits.of(*slot).least.unwrap_or(0),
            Kind::Tuple(items) | Kind::List(items) => {
                items.iter().map(|it| least(it, problem)).min().unwrap_or(0)
            }
            _ => 0,
        }
    }
    let play = problem
        .play
        .as_ref()
        .filter(|_| !problem.asks_about_others());
    let start = play.iter().flat_map(|it| it.game.expressions());
    let least = start.map(|it| least(it, problem)).min();
    least.unwrap_or(0).clamp(0, u64::MAX.into()) as u64
}
