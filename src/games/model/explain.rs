//! The lines of `--explain` that games share. They stay few whatever the size of the case.

use std::collections::BTreeSet;
use std::slice::Chunks;

use super::{Found, HeapGame, Parts, Series};
use crate::base::text::{grouped, joined};
use crate::base::{ErrorKind, Result};
use crate::sg::Nimber;

/// Piles whose value is derived from their options.
pub const PILES_DERIVED: usize = 3;
/// Longer lists are cut short.
const ITEMS_SHOWN: usize = 8;
/// A pile with more options than this has its value stated, not derived.
const OPTIONS_VALUED: u128 = 2000;

pub fn heaps(game: &dyn HeapGame, piles: &[u64]) -> Result<Vec<String>> {
    let coordinates = game.coordinates();
    let piles = piles.chunks(coordinates);
    let mut lines = vec![game.principle()];
    for (index, pile) in piles.clone().enumerate().take(PILES_DERIVED) {
        let value = game.value(pile)?;
        let derivation = match derive(game, pile, value) {
            Ok(Some(derivation)) => derivation,
            Err(error) if error.kind() != ErrorKind::Limit => return Err(error),
            _ => format!("is worth {value}."),
        };
        let pile = Parts::new(pile, coordinates);
        lines.push(format!("Pile {}, of {pile}, {derivation}", index + 1));
    }
    lines.extend(xor_of_piles(game, piles)?);
    Ok(lines)
}

pub fn xor_of_piles(game: &dyn HeapGame, piles: Chunks<u64>) -> Result<Vec<String>> {
    let values = piles.clone().map(|pile| game.value(pile));
    let values: Vec<Nimber> = values.collect::<Result<_>>()?;
    let (sum, mut advised) = (total(&values), None);
    // The advised move may raise a value, and so come before the first that must fall.
    for (index, pile) in piles.enumerate().filter(|_| sum != Nimber::ZERO) {
        let mut found = Found::up_to(1);
        game.options_worth(pile, values[index] ^ sum, &mut found)?;
        if found.is_full() {
            advised = Some(index);
            break;
        }
    }
    Ok(xor_advising(&values, advised, |index| {
        format!("pile {}", index + 1)
    }))
}

fn derive(game: &dyn HeapGame, pile: &[u64], value: Nimber) -> Result<Option<String>> {
    let series = game.options(pile)?;
    if series.iter().map(|it| u128::from(it.count)).sum::<u128>() > OPTIONS_VALUED {
        return Ok(None);
    }
    let mut options = Vec::new();
    for option in series.iter().flat_map(Series::iter) {
        let name = Parts::new(&option, pile.len()).to_string();
        options.push((name, game.sum(&option)?));
    }
    Ok(Some(mex(&options, value)))
}

/// Ends a sentence about a position: its named options, their values, and their mex.
pub fn mex(options: &[(String, Nimber)], value: Nimber) -> String {
    if options.is_empty() {
        return "has no move, so it is worth 0.".into();
    }
    let listed = if options.len() <= ITEMS_SHOWN {
        let names = joined(options.iter().map(|(name, _)| name), ", ");
        let values = joined(options.iter().map(|(_, value)| value), ", ");
        format!("moves to {names}, worth {values}")
    } else {
        let values = Vec::from_iter(BTreeSet::from_iter(
            options.iter().map(|(_, value)| value.0),
        ));
        let span = |run: &[u128]| match run {
            [first, _, .., last] => format!("{first}..{last}"),
            _ => joined(run, ", "),
        };
        let spans = shortened(values.chunk_by(|a, b| a + 1 == *b).map(span), ", ");
        format!("has {} options, worth {spans}", options.len())
    };
    format!("{listed}; the least value missing (mex) is {value}.")
}

/// The items joined, with the middle of a long list left out.
pub fn shortened<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    const FIRST_SHOWN: usize = ITEMS_SHOWN - 3;
    let mut kept = Vec::new();
    for item in items {
        if kept.len() > ITEMS_SHOWN {
            kept.remove(FIRST_SHOWN);
        }
        kept.push(item);
    }
    let mut items = Vec::from_iter(kept.iter().map(T::to_string));
    if items.len() > ITEMS_SHOWN {
        items.splice(FIRST_SHOWN..items.len() - 2, ["...".into()]);
    }
    joined(items, separator)
}

/// The xor of `values` in binary columns, and what it means in normal play.
pub fn xor(values: &[Nimber], label: impl Fn(usize) -> String) -> Vec<String> {
    let sum = total(values);
    let falling = values.iter().position(|&value| (value ^ sum).0 < value.0);
    xor_advising(values, falling, label)
}

/// `advised` is where the move is made that leaves an xor of 0.
fn xor_advising(
    values: &[Nimber],
    advised: Option<usize>,
    label: impl Fn(usize) -> String,
) -> Vec<String> {
    let (subject, mut lines) = match values {
        [_] => ("value", Vec::new()),
        _ => ("xor", xor_columns(values, &label)),
    };
    lines.push(match total(values) {
        Nimber::ZERO => format!("The {subject} is 0, and no move can keep it at 0."),
        sum => format!("The {subject} is {sum}, not 0, so some move makes it 0."),
    });
    if let (Some(index), [_, _, ..]) = (advised, values) {
        lines.push(step_to_zero(values[index], total(values), &label(index)));
    }
    lines
}

/// How the move at `place` is found, which makes the xor 0.
pub fn step_to_zero(value: Nimber, sum: Nimber, place: &str) -> String {
    let target = value ^ sum;
    format!("{value} xor {sum} = {target}, so bring {place} from the value {value} to {target}.")
}

pub fn xor_columns(values: &[Nimber], label: impl Fn(usize) -> String) -> Vec<String> {
    if values.is_empty() {
        return Vec::new();
    }
    let listed = match values.len() {
        all @ ..=ITEMS_SHOWN => all,
        _ => ITEMS_SHOWN - 2,
    };
    let (listed, rest) = values.split_at(listed);
    let mut rows = Vec::from_iter((0..listed.len()).map(|index| (label(index), listed[index])));
    if !rest.is_empty() {
        rows.push((format!("{} more", grouped(rest.len() as u64)), total(rest)));
    }
    rows.push(("xor".into(), total(values)));
    let largest = rows.iter().map(|(_, value)| value.0).max().unwrap_or(0);
    let (digits, bits) = (largest.to_string().len(), format!("{largest:b}").len());
    let width = rows.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    let line =
        |(label, Nimber(value))| format!("  {label:<width$}  {value:>digits$} = {value:0bits$b}");
    rows.into_iter().map(line).collect()
}

fn total(values: &[Nimber]) -> Nimber {
    values.iter().fold(Nimber::ZERO, |sum, &value| sum ^ value)
}
