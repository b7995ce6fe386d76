//! Patterns in words.

use super::sweep::{Aspect, Dependence};
use crate::base::text::grouped;
use crate::discover::pattern::{Family, Of};
use crate::discover::{Evidence, Findings, Pattern, View};

/// A longer formula is left to the JSON.
const LONGEST_SHOWN: usize = 600;

/// A few lines on the view's values, and a few on its outcomes.
pub fn findings(view: &View, findings: &Findings) -> Vec<String> {
    let mut lines = Vec::new();
    for of in kinds(view) {
        lines.push(format!("{:<10}{}", label(of), verdict(view, findings, of)));
        if let Some(formula) = findings.pattern(of).and_then(|it| it.formula.as_ref()) {
            lines.push(format!("{:<10}{}", "", equation(view, of, formula)));
        }
    }
    if let (Some(failure), Some(side)) = (&findings.failure, findings.searched) {
        let reason = failure.to_string();
        let reason = reason.lines().next().unwrap_or_default();
        lines.push(format!("The search stopped at {}: {reason}", grouped(side)));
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
    }
}

/// The pattern and its evidence, or why there is none.
pub fn verdict(view: &View, findings: &Findings, of: Of) -> String {
    match (findings.pattern(of), findings.searched) {
        (Some(pattern), _) => described(pattern),
        (None, None) => {
            "periodic, since the values are; too long to look for a shorter period".into()
        }
        (None, Some(side)) if Findings::is_too_short(view, side) => format!(
            "no pattern claimed, since the game mentions {} and the table ends at {}",
            grouped(view.scale),
            grouped(side.saturating_sub(1))
        ),
        (None, Some(side)) => format!("no pattern found up to {}", grouped(side.saturating_sub(1))),
    }
}

fn described(pattern: &Pattern) -> String {
    let mut text = match (pattern.family, pattern.period) {
        (Family::FiniteLosingSet, Some(period)) => {
            format!("no losing pile after {}", grouped(period.preperiod - 1))
        }
        (_, Some(period)) => {
            let saltus = match period.saltus {
                0 => String::new(),
                saltus => format!(", saltus {}", grouped(saltus)),
            };
            let (length, preperiod) = (grouped(period.length), grouped(period.preperiod));
            format!("period {length}{saltus}, preperiod {preperiod}")
        }
        (family, None) => family.name().replace('-', " ").replace("self ", "self-"),
    };
    if let Some([x, y]) = pattern.tile.map(|it| it.0) {
        text += &format!(", repeating every {} by {}", x.length, y.length);
    }
    let warning = match pattern.evidence {
        Evidence::Proved(_) => "",
        Evidence::CheckedTo(_) => ", not proved",
    };
    format!("{text} ({}{warning})", pattern.evidence)
}

pub fn equation(view: &View, of: Of, formula: &str) -> String {
    match of {
        _ if formula.len() > LONGEST_SHOWN => "its formula is long: --json has it".into(),
        Of::Values => format!("g({}) = {formula}", view.axes().join(",")),
        Of::Outcomes => format!("first wins when {formula}"),
    }
}

pub fn dependence(view: &View, name: &str, dependence: &Dependence) -> Vec<String> {
    let mut lines = vec![format!(
        "{:<10}observed for {name} up to {}, not proved",
        label(dependence.of),
        dependence.last_parameter
    )];
    for (aspect, formula) in &dependence.formulas {
        let line = match aspect {
            Aspect::Formula => equation(view, dependence.of, formula),
            _ => format!("{} = {formula}", aspect.key()),
        };
        lines.push(format!("{:<10}{line}", ""));
    }
    lines
}
