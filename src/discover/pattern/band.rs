//! Grids whose entries are constant along parallel lines: one diagonal band of losing positions,
//! or stripes that repeat. O(cells) for each direction.

use std::collections::BTreeMap;

use super::grid::Grid;
use super::{CONFIRMATION, Candidate, Family, Of, Term, cycle};

const STEEPEST: i64 = 4;

pub fn fit(grid: Grid) -> Vec<Candidate> {
    let weights = (0..=STEEPEST).flat_map(|a| (-STEEPEST..=STEEPEST).map(move |b| [a, b]));
    let formulas = weights
        .filter(|&it| it > [0, 0])
        .filter_map(|it| fit_lines(grid, it));
    formulas
        .map(|it| Candidate::new(Family::Band, it))
        .collect()
}

/// The lines are those on which a x + b y is constant.
fn fit_lines(grid: Grid, [a, b]: [i64; 2]) -> Option<Term> {
    // Half the side is a quarter of the cells.
    let side = grid.side / 2;
    let mut lines = BTreeMap::new();
    for (x, y) in Grid::square(0, side) {
        if *lines
            .entry(a * x as i64 + b * y as i64)
            .or_insert(grid.at(x, y))
            != grid.at(x, y)
        {
            return None;
        }
    }
    let [x, y] = grid.coordinates();
    let line = Term::sum(&[(a, &x), (b, &y)], 0);
    let stripes = (2..=grid.side / CONFIRMATION).find_map(|length| {
        let mut cycle = vec![None; length];
        let mut agrees = |(line, &entry): (&i64, &u32)| {
            *cycle[line.rem_euclid(length as i64) as usize].get_or_insert(entry) == entry
        };
        lines.iter().all(&mut agrees).then_some(())?;
        let cycle: Vec<i64> = cycle
            .iter()
            .map(|it| it.map(i64::from))
            .collect::<Option<_>>()?;
        let varies = cycle.iter().any(|&it| it != cycle[0]);
        varies.then(|| cycle::repeating(&line, grid.of, &cycle))
    });
    if stripes.is_some() || grid.of == Of::Values || a * b >= 0 {
        return stripes;
    }
    let losing: Vec<i64> = lines
        .iter()
        .filter(|(_, it)| **it == 0)
        .map(|(&it, _)| it)
        .collect();
    let (&low, &high) = (losing.first()?, losing.last()?);
    if high.max(-low) as usize * CONFIRMATION > side {
        return None;
    }
    let solid = losing.len() as i64 == high - low + 1;
    Some(if solid && high > 0 && low == -high {
        line.given_to("abs").is(">", high)
    } else {
        line.is_among(&losing).negated()
    })
}
