//! A table as one JSON object, written as its entries are read.

use std::fmt::Display;

use super::sweep::Dependence;
use super::{Sweep, Table, verdict, write_entry};
use crate::base::Result;
use crate::base::text::joined;
use crate::discover::Of;
use crate::discover::{Evidence, Findings, Pattern, View};
use crate::io::Output;
use crate::sg::Theorem;

/// The members of an object, each already written out.
#[derive(Default)]
pub struct Members(Vec<String>);

impl Members {
    pub fn add(&mut self, key: &str, json: impl Display) -> &mut Self {
        self.0.push(format!("{}: {json}", string(key)));
        self
    }

    pub fn text(&mut self, key: &str, text: &str) -> &mut Self {
        self.add(key, string(text))
    }

    pub fn object(&self) -> String {
        format!("{{{}}}", self.0.join(", "))
    }
}

pub fn array(items: impl IntoIterator<Item = impl Display>) -> String {
    format!("[{}]", joined(items, ", "))
}

pub fn string(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c < ' ' => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

pub fn table(table: &Table, output: &mut Output) -> Result<()> {
    object(table, Members::default(), output)?;
    output.write(b"\n")
}

pub fn sweep(sweep: &Sweep, output: &mut Output) -> Result<()> {
    write!(
        output,
        "{{\"parameter\": {}, \"tables\": [",
        string(&sweep.name)
    )?;
    for (index, member) in sweep.members.iter().enumerate() {
        output.write(if index == 0 { b"" } else { b", " })?;
        let mut members = Members::default();
        members.add(
            "with",
            Members::default()
                .add(&sweep.name, member.parameter)
                .object(),
        );
        object(&member.table, members, output)?;
    }
    let patterns = array(sweep.dependences.iter().map(dependence));
    writeln!(output, "], \"patterns\": {patterns}}}")
}

fn object(table: &Table, mut members: Members, output: &mut Output) -> Result<()> {
    let Table { view, piles, .. } = table;
    write!(output, "{{\"{}\": ", view.of().name())?;
    let entry = |position: &[u64], output: &mut Output| match view.of() {
        Of::Values | Of::Answer => write_entry(view.entry(position)?, output),
        Of::Outcomes => write!(output, "\"{}\"", verdict(view.entry(position)?)),
    };
    over(table, output, &|x, output| match view.axes().len() {
        2 => over(table, output, &|y, output| entry(&[x, y], output)),
        _ => entry(&[x], output),
    })?;
    members.add("patterns", patterns(&table.findings));
    members.text("game", &table.title);
    members.add("from", piles.start()).add("to", piles.end());
    if !view.is_one_pile() {
        members.add("coordinates", array(view.axes().into_iter().map(string)));
        members.add("at", fixed(view));
        let edge = |(edge, findings): &(View, Findings)| {
            let mut members = Members::default();
            members
                .add("at", fixed(edge))
                .add("patterns", patterns(findings))
                .object()
        };
        members.add("edges", array(table.edges.iter().map(edge)));
    }
    write!(output, ", {}}}", members.0.join(", "))
}

/// An array with an item for each of the table's piles.
fn over(
    table: &Table,
    output: &mut Output,
    item: &dyn Fn(u64, &mut Output) -> Result<()>,
) -> Result<()> {
    for pile in table.piles.clone() {
        output.write(if pile == *table.piles.start() {
            b"["
        } else {
            b", "
        })?;
        item(pile, output)?;
    }
    output.write(b"]")
}

fn fixed(view: &View) -> String {
    let mut members = Members::default();
    for (name, value) in view.fixed() {
        members.add(name, value);
    }
    members.object()
}

/// What `find` prints.
pub fn findings(findings: &Findings) -> String {
    let mut members = Members::default();
    members.add("patterns", patterns(findings));
    if !findings.notes.is_empty() {
        members.add("notes", array(findings.notes.iter().map(|it| string(it))));
    }
    if let Some(why) = &findings.unproved {
        members.text("unproved", why);
    }
    members.add("cut_short", findings.is_cut_short).object()
}

pub fn patterns(findings: &Findings) -> String {
    // An automaton only restates a formula that is proved.
    let is_restated = |it: &Pattern| {
        let first = findings.pattern(it.of);
        first.is_some_and(|first| first.evidence.is_proof() && !std::ptr::eq(first, it))
    };
    let listed = findings.patterns.iter().filter(|it| !is_restated(it));
    array(listed.map(pattern))
}

fn pattern(pattern: &Pattern) -> String {
    let mut members = Members::default();
    members
        .text("kind", pattern.family.name())
        .text("of", pattern.of.name());
    if let Some(period) = pattern.period {
        members
            .add("preperiod", period.preperiod)
            .add("period", period.length);
        members.add("saltus", period.saltus);
    }
    if let Some(tile) = pattern.tile {
        members.add("margins", array(tile.0.map(|it| it.margin)));
        members.add("tile", array(tile.0.map(|it| it.length)));
    }
    evidence(&mut members, pattern.evidence);
    if let Some(formula) = pattern.text() {
        members.text("formula", formula);
    }
    members.object()
}

pub fn evidence(members: &mut Members, evidence: Evidence) -> &mut Members {
    match evidence {
        Evidence::Checked { from: 0, to } => members.add("proved", false).add("checked_to", to),
        Evidence::Checked { from, to } => members
            .add("proved", false)
            .add("checked_to", to)
            .add("checked_from", from),
        Evidence::Cases(count) => members.add("proved", false).add("cases", count),
        Evidence::Induction { from } => {
            members.add("proved", true).text("theorem", "induction");
            if from > 0 {
                members.add("proved_from", from)
            } else {
                members
            }
        }
        Evidence::Proved(theorem) => members.add("proved", true).text("theorem", name(theorem)),
    }
}

fn name(theorem: Theorem) -> &'static str {
    match theorem {
        Theorem::ClosedForm => "closed-form",
        Theorem::Window => "window",
        Theorem::GuySmith => "guy-smith",
        Theorem::Austin => "austin",
    }
}

fn dependence(dependence: &Dependence) -> String {
    let mut members = Members::default();
    members
        .text("kind", "parameter")
        .text("of", dependence.of.name());
    members
        .add("proved", false)
        .add("checked_to", dependence.checked_to);
    members.add("parameter_checked_to", dependence.last_parameter);
    for (what, formula) in &dependence.formulas {
        members.text(what.key(), &formula.signature.text);
    }
    members.object()
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_cannot_end_a_string() {
        assert_eq!(super::string("a\"\\\n尼"), r#""a\"\\\u000a尼""#);
    }
}
