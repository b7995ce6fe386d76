//! How far a check went, and what it did not reach.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use super::cell::{Cell, Cells};
use super::comparison::Claim;
use crate::base::text::{grouped, joined};
use crate::base::{Error, ErrorKind, Result};
use crate::lang::Slot;
use crate::problem::generate::{Case, Field, Part};

#[derive(Default)]
pub struct Reach {
    pub cases: u64,
    pub settings: usize,
    pub swept: Option<Swept>,
    /// How many piles from 1 on were compared apart from any case, and how the next one differed.
    pub bare_piles: i64,
    pub doubt: Option<String>,
    /// Why some case could not be played.
    pub obstacle: Option<Error>,
    /// Whether the rule itself failed on a small valid case.
    pub has_faulty_rule: bool,
    /// Of each field's numbers, or of the lengths of its words.
    greatest: BTreeMap<Slot, i64>,
}

/// A box of which every valid point was compared.
pub struct Swept {
    pub cells: Vec<Cell>,
    pub ranges: Vec<RangeInclusive<i64>>,
    /// Whether the game starts from those very numbers.
    pub are_positions: bool,
    pub cases: u64,
}

/// How far a formula was found to agree with its game. It reads as what follows "was".
pub struct Checked {
    extent: String,
    warning: Option<String>,
}

impl Checked {
    /// Where the check fell so short that its user should be told at once.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }
}

impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.extent)
    }
}

impl Reach {
    pub fn note(&mut self, slot: Slot, number: i64) {
        let greatest = self.greatest.entry(slot).or_insert(number);
        *greatest = number.max(*greatest);
    }

    pub fn note_case(&mut self, cells: &Cells, case: &Case) {
        self.cases += 1;
        // Where there are sweeps, they say which parameters were reached.
        let is_swept = !cells.swept(case).is_empty();
        for field in cells
            .fields()
            .filter(|it| !(is_swept && it.is_parameter && it.is_free()))
        {
            self.note_field(field, case);
        }
    }

    fn note_field(&mut self, field: &Field, case: &Case) {
        for part in &case.parts {
            match part {
                Part::Field(slot, value) if *slot == field.variable.slot => {
                    let greatest = field
                        .variable
                        .extent(value)
                        .map(|it| it.most.min(i64::MAX.into()));
                    greatest
                        .into_iter()
                        .for_each(|it| self.note(*slot, it as i64));
                }
                Part::Field(..) => {}
                Part::Repeat(passes) => passes.iter().for_each(|it| self.note_field(field, it)),
            }
        }
    }

    /// Whether one of `cells` has not gone well past `constant`.
    pub fn is_short_of(&self, constant: i64, cells: &[Cell]) -> bool {
        let is_short = |cell: &Cell| {
            self.greatest
                .get(&cell.slot)
                .is_none_or(|&it| it / 2 <= constant)
        };
        cells.iter().any(is_short)
    }

    pub fn finish(self, cells: &Cells, claim: Claim) -> Result<Checked> {
        let is_fatal = self.cases == 0 || self.has_faulty_rule && !cells.has_parameters();
        match self.obstacle {
            Some(error) if is_fatal && self.has_faulty_rule && error.kind() != ErrorKind::Limit => {
                Err(error)
            }
            _ if self.cases == 0 => {
                let why = "no case was found that is valid and small enough to search";
                Ok(Checked {
                    extent: format!("not checked against the rule, as {why}"),
                    warning: Some(format!(
                        "the formula was not checked against the rule, as {why}"
                    )),
                })
            }
            _ => Ok(self.checked(cells, claim)),
        }
    }

    fn checked(&self, cells: &Cells, claim: Claim) -> Checked {
        let scope = &cells.format.problem().scope;
        let mut extent = String::from("checked against the rule on ");
        if self.bare_piles > 0 {
            extent += &format!("piles 1..{}, and on ", self.bare_piles);
        }
        let mut others = self.cases;
        if let Some(swept) = self
            .swept
            .as_ref()
            .filter(|it| it.cases >= 10 && self.bare_piles == 0 && it.cells.len() <= 3)
        {
            let mut names = Vec::from_iter(swept.cells.iter().map(|it| scope.name(it.slot)));
            names.dedup();
            let spans = swept
                .ranges
                .iter()
                .map(|it| format!("{}..{}", it.start(), it.end()));
            let what = if swept.are_positions {
                "positions".into()
            } else {
                format!("{} in", joined(names, ","))
            };
            let first = if self.settings > 1 {
                " with the least parameters"
            } else {
                ""
            };
            extent += &format!("{what} {}{first}, and on ", joined(spans, " by "));
            others -= swept.cases;
        }
        extent += &format!(
            "{} {}cases",
            grouped(others),
            if others < self.cases { "more " } else { "" }
        );
        if self.settings > 1 {
            extent += &format!(
                " with {} choices of parameters",
                grouped(self.settings as u64)
            );
        }
        let matters = |it: &&Field| {
            matches!(claim, Claim::Answer(_)) || it.is_parameter || it.is_position && !it.is_size
        };
        let (mut unreached, mut warning) = (Vec::new(), None);
        for field in cells.fields().filter(matters) {
            let (slot, most) = (
                field.variable.slot,
                *cells.limits(field.variable.slot).end(),
            );
            let Some(&greatest) = self
                .greatest
                .get(&slot)
                .filter(|&&it| (0..most - most / 8).contains(&it))
            else {
                continue;
            };
            let above = if field.variable.is_text {
                "longer than"
            } else {
                "above"
            };
            let beyond = format!("{} {above} {}", scope.name(slot), grouped(greatest as u64));
            let missed = cells
                .constants
                .iter()
                .find(|&&it| greatest < it && it < most);
            if let Some(&constant) = missed.filter(|_| field.is_free() && field.is_position) {
                warning.get_or_insert(format!(
                    "the formula was not checked for {beyond}, which is short of the problem's own {}; a longer --budget goes further",
                    grouped(constant as u64)
                ));
            }
            unreached.push(beyond);
        }
        if !unreached.is_empty() {
            extent += &format!(", but not for {}", joined(unreached, " or "));
        }
        if let Some(doubt) = &self.doubt {
            extent += &format!(" (it {doubt}, if that can occur)");
            warning = Some(format!(
                "the formula {doubt}; make sure that no valid case has that pile"
            ));
        }
        Checked { extent, warning }
    }
}
