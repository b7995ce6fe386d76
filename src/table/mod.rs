//! Tables of a game's values, with their patterns: as text, JSON, CSV and plots. Also the check of
//! a user's guess.

mod csv;
pub mod guess;
pub mod json;
pub mod listing;
pub mod plot;
mod summary;
mod svg;
pub mod sweep;
mod text;

use std::ops::RangeInclusive;

use crate::base::text::{grouped, joined};
use crate::base::{Error, ErrorKind, Result};
use crate::discover::{Findings, Reach, View, positions};
use crate::io::Output;
use crate::sg::Period;
use sweep::Sweep;

/// The most entries that one table shows.
const MOST_SHOWN: u64 = 1_000_000_000;
/// How many piles are shown where `--to` is not given, on one axis and on more.
const DEFAULT_PILES: u64 = 100;
const DEFAULT_SIDE: u64 = 20;
/// A default table is lengthened to show its period twice, up to this many piles.
const MOST_DEFAULT_PILES: u64 = 400;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Text,
    Json,
    Csv,
}

/// The piles that the user asked for. Each coordinate of a grid runs through them.
#[derive(Clone, Copy)]
pub struct Wanted {
    pub from: u64,
    pub to: Option<u64>,
}

impl Wanted {
    /// Refuses more entries than `MOST_SHOWN`.
    fn range(self, view: &View) -> Result<RangeInclusive<u64>> {
        let axes = view.axes().len() as u32;
        let count = if axes == 1 {
            DEFAULT_PILES
        } else {
            DEFAULT_SIDE
        };
        let to = self.to.unwrap_or(self.from.saturating_add(count - 1));
        let side = (to - self.from).saturating_add(1);
        if side.saturating_pow(axes) > MOST_SHOWN {
            return Err(Error::limit(format!(
                "a table shows at most {} entries; bring --from and --to closer",
                grouped(MOST_SHOWN)
            )));
        }
        Ok(self.from..=to)
    }

    /// Gets the game ready for the piles asked for, and says how far a survey should then go. It
    /// covers them all if they are most of the piles up to there.
    fn prepare(self, view: &View, reach: Reach) -> Result<Reach> {
        self.range(view)?;
        let reach = Reach {
            from: self.from,
            optional: 0,
            ..reach
        };
        let Some(to) = self.to else {
            return Ok(reach);
        };
        let is_dense = self.from <= to / 2;
        if is_dense || view.game.work().is_none() {
            view.tabulate(to)?;
        }
        let least = if is_dense { to + 1 } else { 0 };
        Ok(Reach { least, ..reach })
    }
}

/// A view on one coordinate or two, whose entries from `piles` can all be computed.
pub struct Table {
    title: String,
    view: View,
    /// What `findings` are of: `view`, and the coordinates that it holds at 0 for want of room.
    whole: View,
    piles: RangeInclusive<u64>,
    findings: Findings,
    /// The largest entry shown.
    largest: u128,
    /// The slice shown, or its edges, where the whole has no pattern.
    edges: Vec<(View, Findings)>,
}

impl Table {
    pub fn new(title: String, whole: View, wanted: Wanted) -> Result<Self> {
        Self::within(title, whole, wanted, Reach::DEFAULT)
    }

    fn within(title: String, whole: View, wanted: Wanted, reach: Reach) -> Result<Self> {
        let extra = whole.axes().into_iter().skip(2);
        let view = extra.fold(whole.clone(), |view, name| view.fixing(name, 0));
        let mut findings = Findings::of(&view, wanted.prepare(&view, reach)?);
        let mut piles = wanted.range(&view)?;
        if wanted.to.is_none() {
            piles = wanted.from..=default_end(&findings, &piles);
        }
        // A limit that has been reached once is not waited for again.
        if let Some(failure) = findings
            .failure
            .as_ref()
            .filter(|it| it.kind() == ErrorKind::Limit)
            && findings.searched.is_some_and(|side| piles.contains(&side))
        {
            return Err(failure.clone());
        }
        let mut largest = 0;
        let axes = view.axes();
        positions(axes.len(), piles.clone(), |position| {
            let entry = view.entry(position).map_err(|error| match position {
                [0] if view.entry(&[1]).is_ok() => error.with_hint("--from 1 leaves it out"),
                _ => error,
            });
            largest = largest.max(entry?);
            Ok(())
        })?;
        findings.hold_against(&view, piles.clone());
        let mut edges = Vec::new();
        if whole.axes().len() > axes.len() {
            let of_all = Findings::of(
                &whole,
                Reach {
                    from: wanted.from,
                    ..reach
                },
            );
            let of_slice = std::mem::replace(&mut findings, of_all);
            if findings.patterns.is_empty() && !of_slice.patterns.is_empty() {
                edges.push((view.clone(), of_slice));
            }
        }
        let edge = |name: &&str| {
            let edge = view.clone().fixing(name, 0);
            let findings = Findings::of(
                &edge,
                Reach {
                    enough: 1 << 12,
                    passes: 1,
                    ..reach
                },
            );
            let is_constant = |it: Period| it.length == 1 && it.saltus == 0;
            let tells = !findings.patterns.first()?.period.is_some_and(is_constant);
            tells.then_some((edge, findings))
        };
        let has_edges = axes.len() == 2 && findings.patterns.is_empty() && edges.is_empty();
        edges.extend(axes.iter().rev().filter(|_| has_edges).filter_map(edge));
        Ok(Self {
            title,
            view,
            whole,
            piles,
            findings,
            largest,
            edges,
        })
    }

    /// The title, with the coordinates that are held fixed.
    fn heading(&self) -> String {
        match fixed_coordinates(&self.view) {
            fixed if fixed.is_empty() => self.title.clone(),
            fixed => format!("{} at {fixed}", self.title),
        }
    }
}

/// Less than the default where the game is too costly for it, and more to show a period twice.
fn default_end(findings: &Findings, piles: &RangeInclusive<u64>) -> u64 {
    let (from, to) = (*piles.start(), *piles.end());
    let is_faulty = findings
        .failure
        .as_ref()
        .is_some_and(|it| it.kind() != ErrorKind::Limit);
    if let Some(side) = findings
        .searched
        .filter(|&side| from < side && side <= to && !is_faulty)
    {
        return side - 1;
    }
    let period = findings.patterns.first().and_then(|it| it.period);
    let twice = period.and_then(|it| (it.preperiod.div_ceil(it.length) + 2).checked_mul(it.length));
    twice
        .filter(|&it| it <= MOST_DEFAULT_PILES)
        .map_or(to, |it| to.max(it - 1))
}

fn fixed_coordinates(view: &View) -> String {
    joined(
        view.fixed().map(|(name, value)| format!("{name}={value}")),
        ", ",
    )
}

/// What `grundy table` prints.
pub enum Report {
    One(Box<Table>),
    Sweep(Sweep),
}

impl Report {
    pub fn write(&self, format: Format, output: &mut Output) -> Result<()> {
        match (format, self) {
            (Format::Text, Self::One(table)) => text::table(table, output),
            (Format::Text, Self::Sweep(sweep)) => text::sweep(sweep, output),
            (Format::Json, Self::One(table)) => json::table(table, output),
            (Format::Json, Self::Sweep(sweep)) => json::sweep(sweep, output),
            (Format::Csv, Self::One(table)) => csv::table(table, output),
            (Format::Csv, Self::Sweep(sweep)) => csv::sweep(sweep, output),
        }
    }
}

/// The verdict that an entry stands for.
fn verdict(entry: u128) -> &'static str {
    if entry == 0 { "Second" } else { "First" }
}

fn write_entry(entry: u128, output: &mut Output) -> Result<()> {
    match u64::try_from(entry) {
        Ok(entry) => output.number(entry),
        Err(_) => write!(output, "{entry}"),
    }
}
