//! The game of a judge's problem, for commands that read no input: `--with` gives its fields.

use super::subject::Subject;
use super::{Arguments, options};
use crate::base::text::joined;
use crate::base::{Error, Result};
use crate::games::catalogue::GameName;
use crate::lang::Slot;
use crate::lang::eval::{Code, Env, Value};
use crate::lang::tree::Expr;
use crate::problem::{Game, Problem, Step, outer_slots};
use crate::rules::{GivenRule, Play, given_value};

/// The rule or the catalogue game that `problem` plays.
pub fn subject(problem: &Problem, arguments: &Arguments) -> Result<Subject> {
    let mut fields = Fields {
        problem,
        with: arguments.values(&options::WITH).collect(),
        used: Vec::new(),
        env: Env::new(&problem.source, &problem.scope, options::budget(arguments)?),
    };
    let subject = match &problem.play.as_ref().ok_or_else(no_rule)?.game {
        Game::Condition(_) => return Err(no_rule()),
        Game::Piles { formulas, .. } | Game::Positions { formulas, .. } => {
            let rule = formulas.rule.as_ref().ok_or_else(no_rule)?;
            let (mut settings, mut known) = (Vec::new(), Vec::new());
            for slot in outer_slots(&rule.signature) {
                let name = problem.scope.name(slot);
                match fields.take(name) {
                    Some(setting) => settings.push(setting),
                    None => known.push((name.to_owned(), fields.value(slot)?)),
                }
            }
            Subject::Rule(GivenRule::of(rule.clone(), &settings, known)?, Play::Normal)
        }
        Game::Catalogue {
            entry,
            code,
            arguments,
        } => {
            let (position, mut numbers) = (Game::position_index(entry, arguments), Vec::new());
            let takes_parameters = entry.piles.as_ref().is_some_and(|it| it.example.is_some());
            for (index, argument) in arguments.iter().enumerate() {
                if takes_parameters && index != position {
                    numbers.extend_from_slice(fields.evaluate(&argument.expr)?.numbers());
                }
            }
            let parameters = (code.clone()).or(takes_parameters.then(|| joined(numbers, ",")));
            Subject::Game(GameName { entry, parameters })
        }
    };
    match fields.with.iter().find(|it| !fields.used.contains(it)) {
        Some(extra) => Err(Error::new(format!(
            "the problem's game does not depend on {}",
            name_in(extra)
        ))
        .within(options::WITH.name)),
        None => Ok(subject),
    }
}

pub fn no_rule() -> Error {
    Error::new("this problem gives a formula, and no rule with moves")
}

fn name_in(setting: &str) -> &str {
    setting.split('=').next().unwrap_or_default().trim()
}

struct Fields<'a> {
    problem: &'a Problem,
    with: Vec<&'a str>,
    used: Vec<&'a str>,
    env: Env,
}

impl<'a> Fields<'a> {
    fn take(&mut self, name: &str) -> Option<&'a str> {
        let setting = self.with.iter().copied().find(|it| name_in(it) == name);
        self.used.extend(setting);
        setting
    }

    /// As it is given, or as its `let` works it out.
    fn value(&mut self, slot: Slot) -> Result<Value> {
        let scope = &self.problem.scope;
        match (
            self.take(scope.name(slot)),
            definition(&self.problem.case, slot),
        ) {
            (None, Some(expr)) => self.evaluate(expr),
            (setting, _) => given_value(setting, scope.name(slot), scope.ty(slot)),
        }
    }

    fn evaluate(&mut self, expr: &Expr) -> Result<Value> {
        let case = &self.problem.case;
        let is_field = |slot: &Slot| {
            Step::any(
                case,
                &|step| matches!(step, Step::Read(it, _) | Step::Let(it, _) if it == slot),
            )
        };
        for slot in expr.variables().filter(is_field) {
            let value = self.value(slot)?;
            self.env.set(slot, value);
        }
        Code::new(expr).value(&mut self.env)
    }
}

fn definition(steps: &[Step], slot: Slot) -> Option<&Expr> {
    steps.iter().find_map(|step| match step {
        Step::Let(defined, expr) if *defined == slot => Some(expr),
        Step::Repeat(_, body) => definition(body, slot),
        _ => None,
    })
}
