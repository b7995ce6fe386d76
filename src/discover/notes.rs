//! What can still be said of a game that has no formula.

use super::synthesis::{Example, Goal, Synthesiser};
use super::{Clues, Findings, Variables, View, positions};
use crate::base::text::{grouped, joined};
use crate::lang::eval::Value;

const MOST_LISTED: usize = 12;

/// Sentences on a table that was searched in vain.
pub fn of_table(view: &View, findings: &Findings, from: u64) -> Vec<String> {
    const MOST_POSITIONS: f64 = 4096.0;
    let (axes, side) = (view.axes(), findings.searched.unwrap_or(0));
    let last = grouped(side.saturating_sub(1));
    let mut lines = vec![match Findings::is_too_short(view, side) {
        true => format!(
            "The game mentions {}, and small cases cannot show what that does: the table ends at {last}.",
            grouped(view.clues.scale())
        ),
        false => format!(
            "Tried periods, recurrences and short formulas on a table of {} up to {last}.",
            axes.join(",")
        ),
    }];
    let side = side.min(MOST_POSITIONS.powf(1.0 / axes.len() as f64) as u64);
    let mut examples = Vec::new();
    let _ = positions(axes.len(), from..=side.saturating_sub(1), |position| {
        let result = if view.entry(position)? == 0 { -1 } else { 1 };
        examples.push(Example::at(position, result));
        Ok(())
    });
    examples.sort_by_key(|it| it.values.iter().map(Value::int).sum::<i64>());
    lines.push(smallest_losses(&view.variables(), &examples));
    if !Findings::is_too_short(view, side) {
        lines.extend(partial_rules(&view.variables(), &view.clues, &examples));
    }
    lines
}

/// The results of `examples` are the scores of outcomes.
pub fn smallest_losses(variables: &Variables, examples: &[Example]) -> String {
    let losses = examples.iter().filter(|it| it.result < 0).take(MOST_LISTED);
    let losses: Vec<String> = losses.map(|it| variables.written(&it.values)).collect();
    let which = match losses.len() {
        0 => return "The first player lost none of them.".into(),
        MOST_LISTED => "smallest",
        _ => "only",
    };
    format!(
        "The {which} losses for the first player, as {}: {}",
        variables.names(),
        losses.join("  ")
    )
}

pub fn smallest_scores(variables: &Variables, examples: &[Example]) -> String {
    let scored = |it: &Example| format!("{} -> {}", variables.written(&it.values), it.result);
    let scores = joined(examples.iter().take(MOST_LISTED).map(scored), "  ");
    format!("The smallest cases, as {}: {scores}", variables.names())
}

pub fn partial_rules(variables: &Variables, clues: &Clues, examples: &[Example]) -> Vec<String> {
    let mut synthesiser = Synthesiser::new(variables, clues, Goal::Verdict, examples);
    let rules = synthesiser.partial_rules(examples).into_iter();
    let sentences = rules.map(|rule| {
        let fate = ["loses", "draws", "wins"][(rule.result.signum() + 1) as usize];
        let condition = synthesiser.variables().print(&rule.condition);
        format!("So far the first player always {fate} when {condition}.")
    });
    sentences.collect()
}
