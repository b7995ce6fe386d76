//! The table of a rule with lists, draws or scores: its small positions in order, and their results.

use std::ops::RangeInclusive;

use super::json::{Members, array, patterns, string};
use super::text::{Cells, paragraph};
use super::{Format, Wanted, summary};
use crate::base::text::{grouped, joined, quoted, visible};
use crate::base::{Error, ErrorKind, Outcome, Result};
use crate::discover::Findings;
use crate::io::{Output, parse_number};
use crate::lang::eval::signed;
use crate::lang::tree::{Payoff, Signature};
use crate::lang::{Coordinate, Layout};
use crate::rules::Search;

const MOST_ENTRIES: usize = 1_000_000;
/// The largest number shown above `--from` by default: on one axis, on two, and in lists.
const USUAL_SPANS: [u64; 3] = [99, 19, 3];
/// By default lists are as long as keeps the table within this many positions.
const USUAL_ENTRIES: usize = 100;

/// Which positions are wanted.
pub struct Extent {
    pub numbers: Wanted,
    /// The most items in a list.
    pub length: Option<u64>,
    /// For each coordinate, the number that it is held at, if it is.
    pub held: Vec<Option<i64>>,
}

pub struct Listing {
    title: String,
    /// The swept parameter and its value.
    setting: Option<(String, i64)>,
    layout: Layout,
    names: Vec<String>,
    held: Vec<Option<i64>>,
    payoff: Payoff,
    numbers: RangeInclusive<i64>,
    entries: Vec<Entry>,
    /// Why the first position with no result has none.
    fault: Option<Error>,
    /// What `find` gives for the rule, where it was asked.
    pub findings: Option<Findings>,
}

struct Entry {
    position: Vec<i64>,
    /// Missing where the rule fails, as by an index outside a list.
    result: Option<i64>,
}

impl Listing {
    pub fn new(
        title: String,
        setting: Option<(String, i64)>,
        search: &mut Search,
        extent: Extent,
    ) -> Result<Self> {
        let names = search.rule().signature.coordinate_names();
        let mut listing = Self {
            title,
            setting,
            layout: search.layout().clone(),
            names: names.into_iter().map(String::from).collect(),
            held: extent.held,
            payoff: search.payoff(),
            numbers: 0..=0,
            entries: Vec::new(),
            fault: None,
            findings: None,
        };
        let Wanted { from, to } = extent.numbers;
        let usual = USUAL_SPANS[listing.axes().map_or(2, |axes| axes.len() - 1)];
        let [from, to] = [from, to.unwrap_or(from.saturating_add(usual))];
        listing.numbers = from.min(i64::MAX as u64) as i64..=to.min(i64::MAX as u64) as i64;
        for position in listing.positions(extent.length)? {
            let result = match listing.payoff {
                Payoff::Grundy => search.value(&position).map(|value| value as i64),
                Payoff::Outcome | Payoff::Score => search.result(&position),
            };
            let result = match result {
                Err(fault) if fault.kind() == ErrorKind::Invalid && fault.is_placed() => {
                    listing.fault.get_or_insert(fault);
                    None
                }
                result => Some(result?),
            };
            listing.entries.push(Entry { position, result });
        }
        match &listing.fault {
            Some(fault) if listing.entries.iter().all(|it| it.result.is_none()) => {
                Err(fault.clone())
            }
            _ => Ok(listing),
        }
    }

    /// The free coordinates, if they are one or two numbers and so make a line or a grid.
    fn axes(&self) -> Option<Vec<&str>> {
        let free = self
            .names
            .iter()
            .zip(&self.held)
            .filter(|(_, held)| held.is_none());
        let axes = Vec::from_iter(free.map(|(name, _)| &**name));
        (self.layout.is_fixed() && axes.len() <= 2).then_some(axes)
    }

    /// Shortest first, and then in the order of their numbers.
    fn positions(&self, length: Option<u64>) -> Result<Vec<Vec<i64>>> {
        const LEAST_USUAL_LENGTH: u64 = 2;
        const MOST_USUAL_LENGTH: u64 = 12;
        let fits = |&length: &u64| self.up_to(length, USUAL_ENTRIES).is_some();
        let usual = || {
            (LEAST_USUAL_LENGTH..=MOST_USUAL_LENGTH)
                .take_while(fits)
                .last()
        };
        let length = length.or_else(usual).unwrap_or(LEAST_USUAL_LENGTH);
        let mut positions = self.up_to(length, MOST_ENTRIES).ok_or_else(|| {
            Error::limit(format!(
                "a table of this rule shows at most {} positions; lower --to or --length",
                grouped(MOST_ENTRIES as u64)
            ))
        })?;
        positions.sort_by_key(Vec::len);
        Ok(positions)
    }

    /// `None` if there are more than `most`.
    fn up_to(&self, length: u64, most: usize) -> Option<Vec<Vec<i64>>> {
        let mut positions = vec![Vec::new()];
        for (&coordinate, held) in self.layout.0.iter().zip(&self.held) {
            let numbers = held.map_or(self.numbers.clone(), |held| held..=held);
            let ends = match coordinate {
                Coordinate::Number => numbers.take(most + 1).map(|it| vec![it]).collect(),
                _ => lists(numbers, length, coordinate, most)?,
            };
            if positions.len() * ends.len() > most {
                return None;
            }
            let extended =
                |start: &Vec<i64>| Vec::from_iter(ends.iter().map(|it| [&start[..], it].concat()));
            positions = positions.iter().flat_map(extended).collect();
        }
        Some(positions)
    }

    fn text(&self, output: &mut Output) -> Result<()> {
        let legend = match self.payoff {
            Payoff::Grundy => "Grundy values; * marks a loss for the player to move",
            Payoff::Outcome => "Outcomes for the first player: L loses, D draws, . wins",
            Payoff::Score => "Scores of the first player",
        };
        let setting = self.setting.iter().map(|(name, value)| (name, *value));
        let settings = setting
            .chain(self.fixed())
            .map(|(name, value)| format!("{name}={value}"));
        let at = match joined(settings, ", ") {
            none if none.is_empty() => none,
            some => format!(" at {some}"),
        };
        writeln!(output, "{}{at}\n{legend}\n", visible(&self.title))?;
        match self.axes() {
            Some(axes) => self.grid(&axes, output)?,
            None => self.list(output)?,
        }
        if let Some(findings) = &self.findings {
            paragraph(&summary::of_cases(findings), output)?;
        }
        match &self.fault {
            Some(fault) => paragraph(
                &[format!("? marks where the rule fails, as in {fault}")],
                output,
            ),
            None => Ok(()),
        }
    }

    fn fixed(&self) -> impl Iterator<Item = (&String, i64)> {
        (self.names.iter().zip(&self.held)).filter_map(|(name, held)| Some((name, (*held)?)))
    }

    fn cell(&self, entry: &Entry) -> String {
        match (self.payoff, entry.result) {
            (_, None) => "?".into(),
            (Payoff::Grundy, Some(0)) => "*0".into(),
            (Payoff::Outcome, Some(result)) => ["L", "D", "."][(result + 1) as usize].into(),
            (_, Some(number)) => number.to_string(),
        }
    }

    fn list(&self, output: &mut Output) -> Result<()> {
        let written = |entry: &Entry| self.layout.written(&entry.position);
        let width = self
            .entries
            .iter()
            .map(|it| written(it).len())
            .max()
            .unwrap_or(0);
        let mut line =
            |entry| writeln!(output, "{:width$} {:>3}", written(entry), self.cell(entry));
        self.entries.iter().try_for_each(&mut line)
    }

    fn grid(&self, axes: &[&str], output: &mut Output) -> Result<()> {
        const LINE: usize = 10;
        let cells = Vec::from_iter(self.entries.iter().map(|entry| self.cell(entry)));
        let (from, side) = (*self.numbers.start() as u64, self.numbers.clone().count());
        let digits = self.numbers.end().to_string().len();
        let width = cells.iter().map(String::len).fold(2, usize::max);
        let (corner, width, first_column, columns, step) = match axes {
            [x, y] => (format!("{x}\\{y}"), width.max(digits), from, side, 1),
            _ => (format!("{}+", axes[0]), width, 0, LINE, LINE),
        };
        let layout = Cells::new(digits.max(corner.len()), width);
        let labels = (from..).step_by(step).zip(cells.chunks(columns));
        layout.bands(
            &corner,
            first_column..=first_column + columns as u64 - 1,
            output,
            |band, output| {
                labels.clone().try_for_each(|(label, row)| {
                    let row = band
                        .clone()
                        .filter_map(|it| row.get((it - first_column) as usize));
                    layout.row(label, row.map(Ok), output)
                })
            },
        )
    }

    /// An entry's result as JSON and CSV have it.
    fn datum(&self, entry: &Entry) -> Option<String> {
        Some(match self.payoff {
            Payoff::Outcome => format!("{:?}", Outcome::of_score(entry.result?)),
            Payoff::Grundy | Payoff::Score => entry.result?.to_string(),
        })
    }

    fn json(&self) -> String {
        let datum = |entry| match (self.datum(entry), self.payoff) {
            (None, _) => "null".into(),
            (Some(word), Payoff::Outcome) => string(&word),
            (Some(number), _) => number,
        };
        let data = Vec::from_iter(self.entries.iter().map(datum));
        let data = match self.axes().as_deref() {
            Some([_, _]) => array(data.chunks(self.numbers.clone().count()).map(array)),
            _ => array(data),
        };
        let (mut members, mut at) = (Members::default(), Members::default());
        members.add(&format!("{}s", self.noun()), data);
        if let Some((name, value)) = &self.setting {
            members.add("with", Members::default().add(name, value).object());
        }
        if self.axes().is_none() {
            let position = |entry: &Entry| self.layout.written(&entry.position);
            let positions = self.entries.iter().map(position);
            members.add(
                "positions",
                array(positions.map(|it| it.replace('(', "[").replace(')', "]"))),
            );
        }
        let found = self.findings.as_ref().map_or("[]".into(), patterns);
        members.add("patterns", found).text("game", &self.title);
        members
            .add("from", self.numbers.start())
            .add("to", self.numbers.end());
        let names = self
            .axes()
            .unwrap_or_else(|| self.names.iter().map(|it| &**it).collect());
        members.add("coordinates", array(names.into_iter().map(string)));
        self.fixed()
            .for_each(|(name, value)| _ = at.add(name, value));
        members.add("at", at.object()).object()
    }

    fn noun(&self) -> &'static str {
        match self.payoff {
            Payoff::Grundy => "value",
            Payoff::Outcome => "outcome",
            Payoff::Score => "score",
        }
    }

    fn csv_header(&self) -> String {
        let swept = self.setting.iter().map(|(name, _)| name);
        let outcome = if self.payoff == Payoff::Outcome {
            ""
        } else {
            ",outcome"
        };
        format!(
            "{},{}{outcome}",
            joined(swept.chain(&self.names), ","),
            self.noun()
        )
    }

    /// The items of a list share a field, with spaces between them.
    fn csv_line(&self, entry: &Entry) -> String {
        let mut fields = Vec::from_iter(self.setting.iter().map(|(_, value)| value.to_string()));
        fields.extend(self.layout.split(&entry.position).map(|it| joined(it, " ")));
        fields.push(self.datum(entry).unwrap_or_default());
        let outcome = match self.payoff {
            Payoff::Grundy => entry.result.map(|value| Outcome::first_if(value != 0)),
            Payoff::Score => entry.result.map(Outcome::of_score),
            Payoff::Outcome => return fields.join(","),
        };
        fields.push(outcome.map_or(String::new(), |outcome| format!("{outcome:?}")));
        fields.join(",")
    }
}

/// Reads settings such as `y=3,z=0` as `Extent::held`.
pub fn held<'a>(
    signature: &Signature,
    settings: impl Iterator<Item = &'a str>,
) -> Result<Vec<Option<i64>>> {
    let names = signature.coordinate_names();
    let mut held = vec![None; names.len()];
    for setting in settings.flat_map(|it| it.split(',')) {
        let (name, value) = setting.split_once('=').unwrap_or_default();
        let index = names.iter().position(|&it| it == name.trim());
        let Some(index) = index.filter(|&it| signature.layout.0[it] == Coordinate::Number) else {
            return Err(Error::new(format!(
                "expected a coordinate that is a number, and its value, as in y=0, found {}",
                quoted(setting)
            )));
        };
        held[index] = Some(signed(parse_number(value.trim(), "a coordinate")?)?);
    }
    match held.contains(&None) {
        true => Ok(held),
        false => Err(Error::new("one coordinate must be left free")),
    }
}

/// There is one listing, or one for each value of a swept parameter.
pub fn write(listings: &[Listing], format: Format, output: &mut Output) -> Result<()> {
    match (format, &listings[0].setting) {
        (Format::Text, _) => listings
            .iter()
            .enumerate()
            .try_for_each(|(index, listing)| {
                output.write(if index == 0 { b"" } else { b"\n" })?;
                listing.text(output)
            }),
        (Format::Json, None) => writeln!(output, "{}", listings[0].json()),
        (Format::Json, Some((name, _))) => {
            let mut members = Members::default();
            members.text("parameter", name);
            members.add("tables", array(listings.iter().map(Listing::json)));
            writeln!(output, "{}", members.add("patterns", "[]").object())
        }
        (Format::Csv, _) => {
            writeln!(output, "{}", listings[0].csv_header())?;
            let lines = listings
                .iter()
                .flat_map(|it| it.entries.iter().map(|entry| it.csv_line(entry)));
            lines
                .into_iter()
                .try_for_each(|line| writeln!(output, "{line}"))
        }
    }
}

/// Each as its length and then its items. `None` if there are more than `most`.
fn lists(
    items: RangeInclusive<i64>,
    length: u64,
    kind: Coordinate,
    most: usize,
) -> Option<Vec<Vec<i64>>> {
    const LONGEST: u64 = 1000;
    let mut lists = vec![vec![0]];
    let mut done = 0;
    while let Some(list) = lists
        .get(done)
        .filter(|it| (it[0] as u64) < length)
        .cloned()
    {
        let least = match (kind, &list[1..]) {
            (Coordinate::Multiset, [.., last]) => *last,
            _ => *items.start(),
        };
        for item in least..=*items.end() {
            if lists.len() == most || list[0] as u64 == LONGEST {
                return None;
            }
            lists.push([&[list[0] + 1], &list[1..], &[item]].concat());
        }
        done += 1;
    }
    Some(lists)
}
