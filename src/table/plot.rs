//! A table as a picture: values against piles, or a map of two coordinates. Entries are gathered
//! into cells a few pixels wide, so the size of the file does not grow with the table.

use super::svg::{Axis, Picture, WIDTH};
use super::{Report, Sweep, Table, summary};
use crate::base::Result;
use crate::discover::Of;

const LOSING: &str = "#d1342f";
const WINNING: &str = "#2563a8";
/// From low values to high ones.
const SHADES: [&str; 6] = [
    "#e8f0f8", "#c6dbef", "#9ac2e2", "#64a0d0", "#3478b6", "#164f8b",
];
const HEIGHT: usize = 320;
const MAP_SIDE: usize = 520;
/// The pixels across one cell of a scatter, and the cells along one side of a map.
const DOT: usize = 2;
const MOST_MAP_CELLS: usize = 174;

pub fn draw(report: &Report) -> Result<String> {
    match report {
        Report::One(table) if table.view.axes().len() == 1 => scatter(table),
        Report::One(table) => {
            let entry = |x, y| table.view.entry(&[x as u64, y as u64]);
            let axes = [piles_axis(table, 0), piles_axis(table, 1)];
            map(&table.heading(), table, &axes, table.largest, &entry)
        }
        Report::Sweep(sweep) => sweep_map(sweep),
    }
}

fn piles_axis(table: &Table, axis: usize) -> Axis {
    Axis {
        name: table.view.axes()[axis].into(),
        low: (*table.piles.start()).into(),
        high: (*table.piles.end()).into(),
    }
}

fn scatter(table: &Table) -> Result<String> {
    let Table { view, piles, .. } = table;
    let mut least = table.largest;
    for pile in piles.clone() {
        least = least.min(view.entry(&[pile])?);
    }
    let name = if view.of() == Of::Values {
        "Grundy value"
    } else {
        "first wins"
    };
    let (across, up) = (
        piles_axis(table, 0),
        Axis {
            name: name.into(),
            low: least as i128,
            high: table.largest as i128,
        },
    );
    let bins = |axis: &Axis, pixels: usize| axis.count().min((pixels / DOT) as i128) as usize;
    let (columns, rows) = (bins(&across, WIDTH), bins(&up, HEIGHT));
    // Bit 0 of a cell is a win, and bit 1 a loss.
    let mut cells = vec![0u8; columns * rows];
    for pile in piles.clone() {
        let entry = view.entry(&[pile])?;
        let cell = up.bin(entry as i128, rows) * columns + across.bin(pile.into(), columns);
        cells[cell] |= 1 << u8::from(entry == 0);
    }
    let pitch = [WIDTH as f64 / columns as f64, HEIGHT as f64 / rows as f64];
    let dot = (pitch[0] * 0.9).clamp(2.5, 7.0);
    let mut marks = String::new();
    for (bit, colour) in [(1, WINNING), (2, LOSING)] {
        let mut path = String::new();
        // Dots that touch are joined into one stroke.
        let joins = |a: &u8, b: &u8| a & bit == b & bit && pitch[0] <= dot;
        for (row, line) in cells.chunks(columns).enumerate() {
            let mut column = 0;
            for run in line.chunk_by(joins) {
                if run[0] & bit != 0 {
                    let (x, y) = (
                        (column as f64 + 0.5) * pitch[0],
                        (row as f64 + 0.5) * pitch[1],
                    );
                    let length = (run.len() - 1) as f64 * pitch[0];
                    path += &format!("M{x:.0} {y:.0}h{length:.0}");
                }
                column += run.len();
            }
        }
        marks += &format!(
            "<path d=\"{path}\" stroke=\"{colour}\" stroke-width=\"{dot:.1}\" \
             stroke-linecap=\"round\"/>\n"
        );
    }
    let note = format!(
        "{}; red loses",
        summary::verdict(view, &table.findings, view.of())
    );
    let size = [WIDTH, HEIGHT];
    let picture = Picture {
        title: &table.heading(),
        note: &note,
        across: &across,
        up: &up,
        size,
    };
    Ok(picture.around(&marks, size))
}

fn sweep_map(sweep: &Sweep) -> Result<String> {
    let first = &sweep.members[0];
    let low = i128::from(first.parameter);
    let high = low + sweep.members.len() as i128 - 1;
    let axes = [
        piles_axis(&first.table, 0),
        Axis {
            name: sweep.name.clone(),
            low,
            high,
        },
    ];
    let largest = sweep
        .members
        .iter()
        .map(|it| it.table.largest)
        .max()
        .unwrap_or(0);
    let entry = |pile: i128, parameter: i128| {
        sweep.members[(parameter - low) as usize]
            .table
            .view
            .entry(&[pile as u64])
    };
    map(&sweep.title, &first.table, &axes, largest, &entry)
}

/// A cell that holds several positions shows the least of their entries, so no loss is hidden.
fn map(
    title: &str,
    table: &Table,
    [across, up]: &[Axis; 2],
    largest: u128,
    entry: &dyn Fn(i128, i128) -> Result<u128>,
) -> Result<String> {
    let [columns, rows] = [across, up].map(|it| it.count().min(MOST_MAP_CELLS as i128) as usize);
    let mut cells = vec![SHADES.len(); columns * rows];
    for x in across.low..=across.high {
        for y in up.low..=up.high {
            let shade = match entry(x, y)? {
                0 => 0,
                entry => 1 + ((entry - 1) * SHADES.len() as u128 / largest) as usize,
            };
            let cell = &mut cells[up.bin(y, rows) * columns + across.bin(x, columns)];
            *cell = shade.min(*cell);
        }
    }
    let mut paths = vec![String::new(); 1 + SHADES.len()];
    for (row, line) in cells.chunks(columns).enumerate() {
        let mut column = 0;
        for run in line.chunk_by(|a, b| a == b) {
            paths[run[0]] += &format!("M{column} {row}.5h{}", run.len());
            column += run.len();
        }
    }
    let stroke = |(path, colour): (&String, &str)| {
        format!("<path d=\"{path}\" stroke=\"{colour}\" shape-rendering=\"crispEdges\"/>\n")
    };
    let marks: String = paths
        .iter()
        .zip([LOSING].into_iter().chain(SHADES))
        .map(stroke)
        .collect();
    let note = match table.view.of() {
        Of::Values | Of::Answer => {
            format!("red loses; darker blue is a larger Grundy value, up to {largest}")
        }
        Of::Outcomes => "red loses".into(),
    };
    let is_square = table.view.axes().len() == 2;
    let size = if is_square {
        [MAP_SIDE; 2]
    } else {
        [WIDTH, HEIGHT]
    };
    Ok(Picture {
        title,
        note: &note,
        across,
        up,
        size,
    }
    .around(&marks, [columns, rows]))
}
