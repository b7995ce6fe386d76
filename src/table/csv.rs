//! A table as CSV: a header, and a line for each position. No field can need quoting.

use super::{Sweep, Table, verdict, write_entry};
use crate::base::Result;
use crate::discover::Of;
use crate::discover::positions;
use crate::io::Output;

pub fn table(table: &Table, output: &mut Output) -> Result<()> {
    header("", table, output)?;
    lines("", table, output)
}

pub fn sweep(sweep: &Sweep, output: &mut Output) -> Result<()> {
    header(&format!("{},", sweep.name), &sweep.members[0].table, output)?;
    let mut members = sweep.members.iter();
    members.try_for_each(|it| lines(&format!("{},", it.parameter), &it.table, output))
}

fn header(opening: &str, table: &Table, output: &mut Output) -> Result<()> {
    let value = if table.view.of() == Of::Values {
        "value,"
    } else {
        ""
    };
    writeln!(
        output,
        "{opening}{},{value}outcome",
        table.view.axes().join(",")
    )
}

fn lines(opening: &str, Table { view, piles, .. }: &Table, output: &mut Output) -> Result<()> {
    positions(view.axes().len(), piles.clone(), |position| {
        output.write(opening.as_bytes())?;
        for &coordinate in position {
            output.number(coordinate)?;
            output.write(b",")?;
        }
        let entry = view.entry(position)?;
        if view.of() == Of::Values {
            write_entry(entry, output)?;
            output.write(b",")?;
        }
        output.write(verdict(entry).as_bytes())?;
        output.write(b"\n")
    })
}
