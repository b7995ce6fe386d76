//! A table as text. A row holds whole periods, so that each column repeats one value.

use std::ops::RangeInclusive;

use super::{Sweep, Table, fixed_coordinates, summary};
use crate::base::Result;
use crate::base::text::visible;
use crate::discover::{Of, View};
use crate::games::model::Counting;
use crate::io::{Output, terminal_size};

/// Short periods are repeated along a row up to this many piles, if they fit in `USUAL_LINE`.
const USUAL_ROW: u64 = 20;
const USUAL_LINE: usize = 80;
/// A period that needs a longer line is cut into rows, with a blank line before the next.
const LONGEST_LINE: usize = 120;

/// How entries and their labels are written.
pub struct Cells {
    label_width: usize,
    width: usize,
    colour: bool,
    /// The longest line that the screen shows whole.
    screen: usize,
}

impl Cells {
    pub fn new(label_width: usize, width: usize) -> Self {
        let colour = Output::stdout_takes_colour();
        Self {
            label_width,
            width,
            colour,
            screen: terminal_size().map_or(usize::MAX, |size| size.columns),
        }
    }

    fn fitting(&self, line: usize) -> u64 {
        (line.min(self.screen).saturating_sub(self.label_width + 2) / (self.width + 1)).max(1)
            as u64
    }

    fn header(
        &self,
        corner: &str,
        columns: impl Iterator<Item = String>,
        output: &mut Output,
    ) -> Result<()> {
        let (label_width, width) = (self.label_width, self.width);
        let columns: String = columns.map(|it| format!(" {it:>width$}")).collect();
        writeln!(output, "{corner:>label_width$} |{columns}")?;
        let rule = |length| "-".repeat(length);
        writeln!(
            output,
            "{}+{}",
            rule(label_width + 1),
            rule(columns.chars().count())
        )
    }

    pub fn row(
        &self,
        label: u64,
        cells: impl Iterator<Item = Result<impl AsRef<str>>>,
        output: &mut Output,
    ) -> Result<()> {
        write!(output, "{label:>0$} |", self.label_width)?;
        let width = self.width + 1;
        for cell in cells {
            match cell?.as_ref() {
                losing @ ("*0" | "L") if self.colour => {
                    write!(output, "\x1b[1;31m{losing:>width$}\x1b[0m")
                }
                cell => write!(output, "{cell:>width$}"),
            }?;
        }
        output.write(b"\n")
    }

    /// Cuts a grid into bands of columns that fit the screen, and has `rows` write each.
    pub fn bands(
        &self,
        corner: &str,
        columns: RangeInclusive<u64>,
        output: &mut Output,
        rows: impl Fn(RangeInclusive<u64>, &mut Output) -> Result<()>,
    ) -> Result<()> {
        let width = self.fitting(usize::MAX);
        for left in columns.clone().step_by(width as usize) {
            if left > *columns.start() {
                output.write(b"\n")?;
            }
            let band = left..=left.saturating_add(width - 1).min(*columns.end());
            self.header(corner, band.clone().map(|it| it.to_string()), output)?;
            rows(band, output)?;
        }
        Ok(())
    }
}

fn cell(view: &View, position: &[u64]) -> Result<String> {
    Ok(match (view.entry(position)?, view.of()) {
        (0, Of::Values) => "*0".into(),
        (value, Of::Values) => value.to_string(),
        (0, _) => "L".into(),
        _ => ".".into(),
    })
}

fn digits(number: impl ToString) -> usize {
    number.to_string().len()
}

fn heading(title: &str, of: Of, output: &mut Output) -> Result<()> {
    let legend = match of {
        Of::Values | Of::Answer => "Grundy values; * marks a loss for the player to move",
        Of::Outcomes => "Outcomes for the player to move: L loses, . wins",
    };
    writeln!(output, "{}\n{legend}\n", visible(title))
}

pub fn paragraph(lines: &[String], output: &mut Output) -> Result<()> {
    writeln!(output, "\n{}", lines.join("\n"))
}

pub fn table(table: &Table, output: &mut Output) -> Result<()> {
    heading(&table.heading(), table.view.of(), output)?;
    match table.view.axes()[..] {
        [x, y] => grid(table, &format!("{x}\\{y}"), output)?,
        _ => line(table, output)?,
    }
    paragraph(&summary::findings(&table.whole, &table.findings), output)?;
    if let Some(most) = table.view.game.counts_up_to() {
        paragraph(&counting(most), output)?;
    }
    for (edge, findings) in &table.edges {
        let mut lines = vec![format!("Along the edge {}:", fixed_coordinates(edge))];
        lines.extend(summary::findings(edge, findings));
        paragraph(&lines, output)?;
    }
    Ok(())
}

/// What the table means for the counting game, with an example.
fn counting(most: u64) -> Vec<String> {
    const EXAMPLE: u64 = 20;
    let meaning = "In the counting game n is the number counted to. For example:".into();
    let example = Counting {
        target: EXAMPLE,
        most,
    }
    .explain();
    [meaning].into_iter().chain(example).collect()
}

fn line(table: &Table, output: &mut Output) -> Result<()> {
    let Table { view, piles, .. } = table;
    let (from, to) = (*piles.start(), *piles.end());
    let cells = Cells::new(digits(to).max(2), digits(table.largest).max(2));
    let usual = cells.fitting(USUAL_LINE).min(USUAL_ROW);
    let round = if usual >= 10 { usual / 10 * 10 } else { usual };
    let periods = table.findings.patterns.iter().filter_map(|it| it.period);
    let period = periods.map(|it| it.length).find(|&length| length > 1);
    // The piles are cut into blocks, and each block into rows.
    let (block, columns) = match period.filter(|&length| length <= (to - from).max(USUAL_ROW)) {
        Some(length) if length > cells.fitting(LONGEST_LINE) => (length, round),
        Some(length) => [length * (usual / length).max(1); 2].into(),
        None => (round, round),
    };
    let corner = format!("{}+", view.axes()[0]);
    cells.header(&corner, (0..columns).map(|it| it.to_string()), output)?;
    let mut start = from - from % block % columns;
    loop {
        let length = columns.min(block - start % block);
        let last = start.saturating_add(length - 1).min(to);
        let entries = (start..=last).map(|pile| match pile >= from {
            true => cell(view, &[pile]),
            false => Ok(String::new()),
        });
        cells.row(start, entries, output)?;
        if last == to {
            return Ok(());
        }
        start = last + 1;
        if block > columns && start.is_multiple_of(block) {
            output.write(b"\n")?;
        }
    }
}

fn grid(table: &Table, corner: &str, output: &mut Output) -> Result<()> {
    let Table { view, piles, .. } = table;
    let width = digits(table.largest).max(digits(piles.end())).max(2);
    let cells = Cells::new(digits(piles.end()).max(corner.len()), width);
    cells.bands(corner, piles.clone(), output, |band, output| {
        let mut row = |x| cells.row(x, band.clone().map(|y| cell(view, &[x, y])), output);
        piles.clone().try_for_each(&mut row)
    })
}

pub fn sweep(sweep: &Sweep, output: &mut Output) -> Result<()> {
    let Table { view, piles, .. } = &sweep.members[0].table;
    heading(&sweep.title, view.of(), output)?;
    let corner = format!("{}\\{}", view.axes()[0], sweep.name);
    let widths = sweep
        .members
        .iter()
        .map(|it| digits(it.table.largest).max(digits(it.parameter)));
    let width = widths.fold(2, usize::max);
    let cells = Cells::new(digits(piles.end()).max(corner.len()), width);
    cells.header(
        &corner,
        sweep.members.iter().map(|it| it.parameter.to_string()),
        output,
    )?;
    for pile in piles.clone() {
        let entries = sweep.members.iter().map(|it| cell(&it.table.view, &[pile]));
        cells.row(pile, entries, output)?;
    }
    for member in &sweep.members {
        let mut lines = vec![format!("{}={}", sweep.name, member.parameter)];
        lines.extend(summary::findings(
            &member.table.view,
            &member.table.findings,
        ));
        paragraph(&lines, output)?;
    }
    let mut lines = vec![format!("In terms of {}:", sweep.name)];
    for of in summary::kinds(view) {
        match sweep.dependences.iter().find(|it| it.of == of) {
            Some(dependence) => lines.extend(summary::dependence(&sweep.name, dependence)),
            None => lines.push(format!("{:<10}no pattern found", summary::label(of))),
        }
    }
    paragraph(&lines, output)
}
