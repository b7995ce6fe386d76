//! How an entry follows from an earlier one, in a recurrence.

use super::Of;
use crate::discover::compose::sum;
use crate::lang::tree::{Binary, Expr};

/// A lookup has at most this many entries.
const LONGEST_LOOKUP: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Map {
    Linear { factor: i64, constant: i64 },
    Lookup(Vec<i64>),
}

impl Map {
    /// The map from the first of each pair to the second, unless it would be constant.
    pub fn through(pairs: impl Iterator<Item = (i64, i64)> + Clone) -> Option<Self> {
        let (x0, y0) = pairs.clone().next()?;
        let (x1, y1) = pairs.clone().find(|&pair| pair != (x0, y0))?;
        let factor = (y1 - y0).checked_div(x1 - x0)?;
        let constant = y0 - factor * x0;
        if factor != 0 && pairs.clone().all(|(x, y)| y == factor * x + constant) {
            return Some(Self::Linear { factor, constant });
        }
        let mut seen = [None; LONGEST_LOOKUP];
        for (x, y) in pairs {
            if *seen.get_mut(x as usize)?.get_or_insert(y) != y {
                return None;
            }
        }
        let known: Vec<i64> = seen.iter().map_while(|&it| it).collect();
        (known.len() == seen.iter().flatten().count()).then_some(Self::Lookup(known))
    }

    pub fn apply(&self, x: i64) -> Option<i64> {
        match self {
            Self::Linear { factor, constant } => Some(factor * x + constant),
            Self::Lookup(entries) => entries.get(x as usize).copied(),
        }
    }

    /// The map of the entry of the pile `earlier`.
    pub fn term(&self, of: Of, earlier: &Expr) -> Expr {
        let entry = earlier.recalled();
        match (of, self) {
            (Of::Outcomes, _) if self.apply(0) == Some(0) => entry.with_number(Binary::NotEqual, 0),
            (Of::Outcomes, _) => entry.equals(0),
            (_, &Self::Linear { factor, constant }) => sum(&[(factor, &entry)], constant),
            (_, Self::Lookup(entries)) => entry.looked_up_in(entries),
        }
    }
}
