//! Finds the line that would answer a problem, and puts it in.

use std::collections::BTreeMap;

use super::synthesis::as_verdict;
use super::trial::Terms;
use super::{BoundRule, Clock, Findings, Of, Pattern, Reach, Variables, View, prove};
use crate::base::{Budget, Error, Outcome, Result};
use crate::lang::eval::{Code, Env, Value};
use crate::lang::tree::{Clause, Expr, Formula, Kind, Payoff, Rule};
use crate::lang::{Slot, Type};
use crate::problem::{Game, PileFormula, Problem, States, Step, outer_slots};
use crate::rules::{CompiledRule, Play};

impl Findings {
    /// From its rules alone: a formula that it states is ignored.
    pub fn of_problem(problem: &Problem, budget: Budget) -> Result<Self> {
        let play = problem.play.as_ref();
        let game = &play
            .ok_or_else(|| Error::new("the problem has no \"game\" line"))?
            .game;
        let rule = game.formulas().map(|it| it.rule.as_ref());
        if matches!((game, rule), (Game::Condition(_), _) | (_, Some(None))) {
            return Err(Error::new(
                "the problem has no \"rule\" to find a formula from",
            ));
        }
        let (mut findings, mut clock) = (Self::default(), Clock::start(budget));
        if let Some(view) = view_of(problem, budget)? {
            let from = least_coordinate(problem);
            findings = Self::of(
                &view,
                Reach {
                    from,
                    proof: 0,
                    ..Reach::DEFAULT
                },
            );
            if rule.flatten().is_some_and(|it| !it.is_impartial()) {
                findings.patterns = findings
                    .patterns
                    .iter()
                    .filter_map(|it| it.as_answer_to(problem))
                    .collect();
            }
        }
        let is_impartial = rule.flatten().is_some_and(Rule::is_impartial);
        let is_sum = only_position(problem).is_none();
        let is_open = |it: &Self| it.answering(problem).is_none() && !it.is_cut_short;
        // A table has shown more of one position than cases would, unless `assume` narrows them.
        let is_tabled = findings.searched.is_some() && !is_narrowed(problem);
        if is_open(&findings) && is_impartial && !is_tabled && (is_sum || needs_values(problem)) {
            findings.add_from_cases(
                problem,
                Terms::Coordinates,
                &[Of::Values],
                budget,
                &mut clock,
            );
        }
        if is_open(&findings) && !needs_values(problem) {
            findings.add_from_cases(problem, Terms::Fields, &[Of::Answer], budget, &mut clock);
        }
        // What the `game` line works out may be just what the answer turns on.
        let is_worked_out = |it: &Expr| !it.children().is_empty();
        if is_open(&findings)
            && is_impartial
            && !is_tabled
            && !needs_values(problem)
            && only_position(problem).is_some_and(|it| it.iter().any(is_worked_out))
        {
            findings.add_from_cases(
                problem,
                Terms::Coordinates,
                &[Of::Outcomes],
                budget,
                &mut clock,
            );
        }
        findings.prove_for_problem(problem, Terms::Fields, prove::work(budget));
        Ok(findings)
    }

    /// Of one position of the problem's rule, among those that its cases start from.
    pub fn of_positions(problem: &Problem, budget: Budget) -> Self {
        let wanted = match problem.play.as_ref().map(|it| it.game.payoff()) {
            Some(Payoff::Grundy) => &[Of::Values, Of::Outcomes][..],
            _ => &[Of::Answer],
        };
        let (mut findings, mut clock) = (Self::default(), Clock::start(budget));
        findings.add_from_cases(problem, Terms::Coordinates, wanted, budget, &mut clock);
        findings.prove_for_problem(problem, Terms::Coordinates, prove::work(budget));
        findings
    }

    /// The pattern that would answer the problem best: a proved one, and then the shortest.
    pub fn answering(&self, problem: &Problem) -> Option<&Pattern> {
        let rank = |it: &&Pattern| {
            (
                !it.is_proved_and_fits(),
                !it.evidence.is_proof(),
                it.line().map(|it| it.len()),
            )
        };
        self.patterns
            .iter()
            .filter(|it| it.suits(problem))
            .min_by_key(rank)
    }

    /// Adds to the refusal of a problem's search what would get round it.
    pub fn advise(&self, problem: &Problem, refusal: Error) -> Error {
        let lone = self.pattern(Of::Outcomes).and_then(Pattern::text);
        let hint = match (self.answering(problem), lone) {
            (Some(pattern), _) if pattern.is_a_proved_period() => return refusal,
            (Some(pattern), _) => format!(
                "--trust-pattern answers by this line of a problem file ({}):\n{}",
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
            (None, None) => "no pattern was found for --trust-pattern to use".into(),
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
        let (Some(play), Some(formula)) = (&mut problem.play, pattern.formula.clone()) else {
            return problem;
        };
        let states = match pattern.of {
            Of::Values => States::Value,
            Of::Outcomes => States::Wins,
            Of::Answer => {
                let Formula {
                    signature,
                    mut body,
                } = formula;
                let fields = signature
                    .parameters
                    .iter()
                    .filter_map(|it| Some((it.slot, it.outer?)));
                let mut slots = BTreeMap::from_iter(fields);
                rename(&mut body, &mut |slot| {
                    let (name, ty) = (signature.scope.name(slot), signature.scope.ty(slot));
                    *slots
                        .entry(slot)
                        .or_insert_with(|| problem.scope.declare_hidden(name, ty.clone()))
                });
                point_at(&mut body, play.at);
                body.variables().for_each(|it| _ = problem.wide.remove(&it));
                play.answer = Some(body);
                return problem;
            }
        };
        if let Game::Piles { formulas, .. } | Game::Positions { formulas, .. } = &mut play.game {
            let piles = None;
            formulas.formula = Some(PileFormula {
                states,
                formula,
                piles,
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

    /// A condition on the position, as a verdict on the same.
    pub fn as_verdict(&self) -> Option<Self> {
        let Formula { signature, body } = self.formula.as_ref()?;
        if self.of == Of::Answer {
            return Some(self.clone());
        }
        let recurs = body.any(&|it| matches!(it.kind, Kind::Recur(_)));
        let verdict = as_verdict(body, Outcome::First.score(), Outcome::Second.score());
        (self.of == Of::Outcomes && !recurs).then(|| Self {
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
        let Formula {
            signature,
            mut body,
        } = pattern.formula.take()?;
        let mut start = only_position(problem)?;
        let loops = |it: &Expr| it.any(&|it| matches!(it.kind, Kind::Comprehension(..)));
        if start.iter().chain([&body]).any(loops) {
            return None;
        }
        // The coordinates keep their slots, but no name.
        let (mut variables, mut slots) = (Variables::of_numbers(&[]), BTreeMap::new());
        signature
            .coordinates
            .iter()
            .for_each(|_| variables.skip_slot());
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

pub fn point_at(expr: &mut Expr, at: usize) {
    expr.at = at;
    expr.children_mut()
        .into_iter()
        .for_each(|it| point_at(it, at));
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

/// Whether `g(..)` or `result(..)` asks about positions other than the start.
pub(super) fn asks_about_others(problem: &Problem) -> bool {
    let mut answered = problem.clone();
    if let Some(play) = &mut answered.play {
        (play.answer, play.value, play.take) = (Some(Expr::number(0, 0)), None, None);
    }
    let trimmed = answered.trimmed();
    let prepares = |steps: &[Step]| Step::any(steps, &|it| matches!(it, Step::Prepare));
    prepares(&trimmed.prologue) || prepares(&trimmed.case)
}

pub(super) fn needs_values(problem: &Problem) -> bool {
    problem.play.as_ref().is_some_and(|play| {
        let is_asked = play.value.is_some() || asks_about_others(problem);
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

/// Whether a table of who wins says all that there is to say of a rule.
pub fn suits_a_table(rule: &Rule) -> bool {
    let is_draw = |it: &Expr| it.ty == Type::Outcome && matches!(it.kind, Kind::Number(0));
    rule.signature.layout.is_fixed()
        && rule.payoff != Payoff::Score
        && rule.endless != Some(Outcome::Draw)
        && !rule.expressions().any(|it| it.any(&is_draw))
}

/// The problem's rule as a table, if it is the same game in every case.
pub fn view_of(problem: &Problem, budget: Budget) -> Result<Option<View>> {
    let formulas = problem.play.as_ref().and_then(|it| it.game.formulas());
    let Some(rule) = formulas
        .and_then(|it| it.rule.as_ref())
        .filter(|it| suits_a_table(it))
    else {
        return Ok(None);
    };
    let known = constants(problem, budget);
    let arguments = outer_slots(&rule.signature).map(|slot| known.get(&slot).cloned());
    let Some(arguments) = arguments.collect() else {
        return Ok(None);
    };
    let (rule, play) = (CompiledRule::new(rule.clone()), Play::Normal);
    View::of_rule(
        BoundRule {
            rule,
            arguments,
            play,
        },
        budget,
    )
    .map(Some)
}

/// Whether the cases leave out positions that a table would have.
fn is_narrowed(problem: &Problem) -> bool {
    !(problem.limits.assumptions.is_empty() && problem.limits.orders.is_empty())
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
        .filter(|_| !asks_about_others(problem));
    let start = play.iter().flat_map(|it| it.game.expressions());
    let least = start.map(|it| least(it, problem)).min();
    least.unwrap_or(0).clamp(0, u64::MAX.into()) as u64
}
