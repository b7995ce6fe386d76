//! The numbers at which a problem may change its ways.

use std::collections::BTreeSet;

use super::walk::Walker;
use crate::base::{Budget, work_done};
use crate::lang::eval::{Code, Env};
use crate::lang::tree::{Clause, Expr, Kind, Part, Players, Rule};
use crate::lang::{Scope, Source, Type};
use crate::problem::{Game, Problem, Step};

/// The sizes of the constants in a problem's game, formulas, `let`s and conditions, in order.
pub fn constants(problem: &Problem) -> Vec<i64> {
    let mut exprs: Vec<&Expr> = problem
        .limits
        .assumptions
        .iter()
        .map(|it| &it.condition)
        .collect();
    exprs.extend(problem.case.iter().filter_map(|step| match step {
        Step::Let(_, expr) => Some(expr),
        _ => None,
    }));
    let mut found = BTreeSet::new();
    if let Some(play) = &problem.play {
        exprs.extend(play.answer.iter().chain(play.game.expressions()));
        if let Game::Piles { formulas, .. } | Game::Positions { formulas, .. } = &play.game {
            exprs.extend(formulas.rule.iter().flat_map(rule_exprs));
            exprs.extend(formulas.formula.iter().map(|it| &it.formula.body));
            let covered = formulas.formula.iter().filter_map(|it| it.piles.as_ref());
            found.extend(covered.map(|it| *it.start()));
        }
    }
    let mut env = Env::new(
        &Source::new("", ""),
        &Scope::default(),
        Budget::default().counted(1 << 20),
    );
    exprs
        .into_iter()
        .for_each(|expr| gather(expr, &mut env, &mut found));
    found.into_iter().collect()
}

/// `10**6` counts as one number.
fn gather(expr: &Expr, env: &mut Env, found: &mut BTreeSet<i64>) {
    let is_open = |it: &Expr| {
        !matches!(
            it.kind,
            Kind::Number(_) | Kind::Unary(..) | Kind::Binary(..)
        )
    };
    match expr.ty == Type::Int && !expr.any(&is_open) {
        true => found.extend(Code::new(expr).int(env).ok().map(i64::saturating_abs)),
        false => expr
            .children()
            .into_iter()
            .for_each(|it| gather(it, env, found)),
    }
}

fn rule_exprs(rule: &Rule) -> Vec<&Expr> {
    let mut exprs = vec![&rule.stuck];
    for it in &rule.moves {
        exprs.extend(it.clauses.iter().map(Clause::expr).chain(&it.gain));
        exprs.extend(it.parts.iter().flat_map(Part::expressions));
    }
    exprs.extend(
        rule.ends
            .iter()
            .flat_map(|end| [&end.condition, &end.result]),
    );
    if let Players::Scheduled(mover) = &rule.players {
        exprs.push(mover);
    }
    exprs
}

/// The first pile of each value and the last that loses, as far as a quick look goes, in the game
/// that `walker` has last played.
pub fn landmarks(walker: &mut Walker, most: u64) -> Vec<i128> {
    const WORK: u64 = 30_000_000;
    const LAST_PILE: u64 = 1 << 18;
    /// Past so many values, as in Nim, a new one is nothing new.
    const MOST_VALUES: usize = 300;
    let has_single_piles = match walker.plan.problem.play.as_ref().map(|play| &play.game) {
        Some(Game::Catalogue { entry, .. }) => entry.has_single_piles(),
        Some(Game::Piles { formulas, .. }) => formulas.coordinates == 1,
        _ => false,
    };
    let Some(player) = walker.player().filter(|_| has_single_piles) else {
        return Vec::new();
    };
    let (mut values, mut firsts, mut last_loss) = (BTreeSet::new(), Vec::new(), None);
    let deadline = work_done() + WORK;
    for pile in 0..=most.min(LAST_PILE) {
        if values.len() == MOST_VALUES || work_done() > deadline {
            break;
        }
        let Ok(value) = player.worth(&[pile as i64]) else {
            break;
        };
        firsts.extend(values.insert(value).then_some(pile));
        if value == 0 {
            last_loss = Some(pile);
        }
    }
    // The latest say most, so they count twice.
    let latest = Vec::from_iter(firsts.iter().copied().rev().take(4).chain(last_loss));
    [firsts, latest.clone(), latest]
        .concat()
        .into_iter()
        .map(i128::from)
        .collect()
}
