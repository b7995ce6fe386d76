//! Patterns in words.

use super::sweep::{Aspect, Dependence};
use crate::base::text::grouped;
use crate::discover::{Findings, Of, View, equation};

/// A few lines on the view's values, and a few on its outcomes.
pub fn findings(view: &View, findings: &Findings) -> Vec<String> {
    let mut lines = Vec::new();
    for of in kinds(view) {
        lines.push(format!("{:<10}{}", label(of), verdict(view, findings, of)));
        if let Some(equation) = findings.pattern(of).and_then(|it| it.equation()) {
            lines.push(format!("{:<10}{equation}", ""));
        }
    }
    for (index, pattern) in findings.patterns.iter().enumerate() {
        if findings.patterns[..index]
            .iter()
            .any(|it| it.of == pattern.of && !it.evidence.is_proof())
        {
            lines.push(format!(
                "{:<10}{}: grundy find shows it",
                label(pattern.of),
                pattern.description()
            ));
        }
    }
    lines.extend(findings.why_unproved());
    if let (Some(failure), Some(side)) = (&findings.failure, findings.searched) {
        let reason = failure.to_string();
        let reason = reason.lines().next().unwrap_or_default();
        lines.push(format!("The search stopped at {}: {reason}", grouped(side)));
    }
    if findings.is_cut_short {
        lines.push("The budget cut the search for patterns short; --budget raises it.".into());
    }
    lines
}

/// The same, where the patterns come from solved cases and not from the table.
pub fn of_cases(findings: &Findings) -> Vec<String> {
    let mut lines = Vec::new();
    for pattern in &findings.patterns {
        lines.push(format!(
            "{:<10}{}",
            label(pattern.of),
            pattern.description()
        ));
        lines.extend(pattern.equation().map(|it| format!("{:<10}{it}", "")));
    }
    if lines.is_empty() {
        lines.push("No formula was found; grundy find says what was tried.".into());
    }
    lines
}

pub fn kinds(view: &View) -> Vec<Of> {
    let all = [Of::Values, Of::Outcomes].into_iter();
    all.skip_while(|&of| of != view.of()).collect()
}

pub fn label(of: Of) -> &'static str {
    match of {
        Of::Values => "Values:",
        Of::Outcomes => "Outcomes:",
        Of::Answer => "Answer:",
    }
}

/// The pattern and its evidence, or why there is none.
pub fn verdict(view: &View, findings: &Findings, of: Of) -> String {
    match (findings.pattern(of), findings.searched) {
        (Some(pattern), _) => pattern.description(),
        (None, None) => {
            "periodic, since the values are; too long to look for a shorter period".into()
        }
        (None, Some(side)) if Findings::is_too_short(view, side) => format!(
            "no pattern claimed, since the game mentions {} and the table ends at {}",
            grouped(view.clues.scale()),
            grouped(side.saturating_sub(1))
        ),
        (None, Some(side)) => format!("no pattern found up to {}", grouped(side.saturating_sub(1))),
    }
}

pub fn dependence(name: &str, dependence: &Dependence) -> Vec<String> {
    let mut lines = vec![format!(
        "{:<10}observed for {name} up to {}, not proved",
        label(dependence.of),
        dependence.last_parameter
    )];
    for (aspect, formula) in &dependence.formulas {
        let line = match aspect {
            Aspect::Formula => equation(dependence.of, formula),
            _ => format!("{} = {}", aspect.key(), formula.signature.text),
        };
        lines.push(format!("{:<10}{line}", ""));
    }
    lines
}
