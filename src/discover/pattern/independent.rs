//! Grids whose two coordinates are independent games, each with a period: the value is the xor of
//! those on the two edges. O(side).

use super::grid::Grid;
use super::{Candidate, Family, Of, Sequence, Term, period};

pub fn fit(grid: Grid) -> Option<Candidate> {
    if grid.of == Of::Outcomes {
        return None;
    }
    let edge = |axis: usize| {
        let entry = |at: usize| {
            if axis == 0 {
                grid.at(at, 0)
            } else {
                grid.at(0, at)
            }
        };
        let sequence = Sequence {
            entries: &(0..grid.side).map(entry).collect::<Vec<_>>(),
            of: grid.of,
            variable: grid.variables[axis],
        };
        let formula = period::formula(sequence, period::fit(sequence, 0)?)?;
        Some(if formula == sequence.variable {
            formula
        } else {
            format!("({formula})")
        })
    };
    let formula = format!("{} ^ {}", edge(0)?, edge(1)?);
    Some(Candidate::new(Family::Independent, Term::name(&formula)))
}
