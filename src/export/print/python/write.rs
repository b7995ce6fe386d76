//! What is written, as one call of `print`.

use crate::base::text::joined;
use crate::export::ir::Expr;
use crate::export::print::Printer;
use crate::export::tidy::without_newline;

pub fn write(printer: &Printer, pieces: &[Expr]) -> String {
    let (pieces, ends_line) = without_newline(pieces);
    // Before Python 3.12, what an f-string computes can hold no string of its own.
    let fits = |piece: &Expr| matches!(piece, Expr::Text(_)) || !printer.expr(piece).contains('"');
    let runs = Vec::from_iter(
        pieces
            .chunk_by(|a, b| fits(a) && fits(b))
            .map(<[Expr]>::to_vec),
    );
    let mut arguments = match without_spaces(runs.clone()) {
        Some(runs) => Vec::from_iter(
            runs.iter()
                .map(|run| spaced(printer, run).unwrap_or_else(|| string(printer, run))),
        ),
        None => runs
            .iter()
            .map(|run| string(printer, run))
            .chain(["sep=\"\"".into()])
            .collect(),
    };
    if !ends_line {
        arguments.push("end=\"\"".into());
    }
    format!("print({})", arguments.join(", "))
}

/// Leaves it to `print` to put a space between the runs, if each but the last ends with one.
fn without_spaces(mut runs: Vec<Vec<Expr>>) -> Option<Vec<Vec<Expr>>> {
    for run in runs.iter_mut().rev().skip(1) {
        match run.last_mut()? {
            Expr::Text(text) => text.pop().filter(|&last| last == ' ')?,
            _ => return None,
        };
    }
    Some(runs)
}

/// Numbers with a space between each two are arguments of their own.
fn spaced(printer: &Printer, run: &[Expr]) -> Option<String> {
    let space = Expr::Text(" ".into());
    let numbers = run.split(|piece| *piece == space).map(|part| match part {
        [number] => Some(printer.expr(number)),
        _ => None,
    });
    Some(joined(numbers.collect::<Option<Vec<_>>>()?, ", "))
}

fn string(printer: &Printer, run: &[Expr]) -> String {
    if let [piece] = run {
        return printer.expr(piece);
    }
    let inside = run.iter().map(|piece| match (piece, printer.expr(piece)) {
        (Expr::Text(_), quoted) => quoted[1..quoted.len() - 1]
            .replace('{', "{{")
            .replace('}', "}}"),
        (_, code) => format!("{{{code}}}"),
    });
    format!("f\"{}\"", String::from_iter(inside))
}
