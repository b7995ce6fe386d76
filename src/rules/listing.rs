//! Options as people see them: each once, with its parts in order, smallest change first.

use std::collections::BTreeSet;

use super::walk::{OptionWalker, Options};
use crate::base::text::grouped;
use crate::base::{Error, Result};
use crate::games::model::Series;
use crate::lang::eval::{Flow, Stop};

/// The most options of one position that are listed.
pub const MAX_OPTIONS_LISTED: u64 = 2_000_000;
/// The most parts of one option that are written out.
pub const MAX_PARTS_LISTED: u64 = 100_000;

/// In the order that moves are shown.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Shown {
    /// How far the sum of all the numbers changes.
    take: u128,
    /// The parts in order, end to end. `None` if they are too many.
    numbers: Option<Vec<u64>>,
}

impl Shown {
    fn new(position: &[i64], option: &Options, zero_is_nothing: bool) -> Self {
        let total = |part: &[i64]| part.iter().map(|&number| number as u128).sum::<u128>();
        let (mut parts, mut count, mut left) = (Vec::new(), 0u64, 0u128);
        option.parts(position.len(), |part, copies| {
            if zero_is_nothing && part == [0] {
                return;
            }
            count = count.saturating_add(copies);
            left = left.saturating_add(total(part).saturating_mul(copies.into()));
            if count <= MAX_PARTS_LISTED {
                let part: Vec<u64> = part.iter().map(|&number| number as u64).collect();
                parts.extend(std::iter::repeat_n(part, copies as usize));
            }
        });
        if zero_is_nothing && count == 0 {
            parts.push(vec![0]);
        }
        parts.sort_unstable();
        Self {
            take: total(position).abs_diff(left),
            numbers: (count <= MAX_PARTS_LISTED).then(|| parts.concat()),
        }
    }

    pub fn into_numbers(self) -> Result<Vec<u64>> {
        self.numbers.ok_or_else(|| {
            let limit = grouped(MAX_PARTS_LISTED);
            Error::limit(format!(
                "a move leaves more than {limit} parts, too many to write out"
            ))
        })
    }
}

impl OptionWalker {
    /// Whether the rule gives `position` any option.
    pub fn has_options(&mut self, position: &[i64]) -> Flow<bool> {
        let walked = self.walk(position, |_, _| Err(Stop));
        match self.env.failure() {
            Some(error) => Err(self.env.stop(error)),
            None => Ok(walked.is_err()),
        }
    }

    /// The first `most` options that are `wanted`, in order.
    pub fn shown(
        &mut self,
        position: &[i64],
        most: usize,
        mut wanted: impl FnMut(&Options) -> bool,
    ) -> Result<BTreeSet<Shown>> {
        const WORK: u64 = 20;
        self.env.restart_clock();
        let zero_is_nothing = position.len() == 1 && self.has_options(&[0]).is_ok_and(|has| !has);
        self.env.failure();
        let (mut shown, mut bytes) = (BTreeSet::new(), 0);
        let walked = self.walk(position, |options, env| {
            let too_many = || format!("more than {} options to list", grouped(MAX_OPTIONS_LISTED));
            if most == usize::MAX && shown.len() as u64 + options.count > MAX_OPTIONS_LISTED {
                return Err(env.refuse_here(&too_many()));
            }
            options.each(|option| {
                if wanted(option) {
                    let option = Shown::new(position, option, zero_is_nothing);
                    let size = option.numbers.as_ref().map_or(0, Vec::len) as u64;
                    env.spend(WORK * size)?;
                    shown.insert(option);
                    match shown.len() > most {
                        true => drop(shown.pop_last()),
                        false => bytes += 64 + 8 * size,
                    }
                }
                env.hold(bytes)?;
                env.spend(WORK)
            })
        });
        walked.map_err(|Stop| self.env.take_error())?;
        Ok(shown)
    }

    /// Every option once, in order.
    pub fn all_options(&mut self, position: &[i64]) -> Result<Vec<Vec<u64>>> {
        let shown = self.shown(position, usize::MAX, |_| true)?;
        shown.into_iter().map(Shown::into_numbers).collect()
    }
}

/// Joins neighbours that are in arithmetic progression.
pub fn in_series(options: Vec<Vec<u64>>) -> Vec<Series> {
    let mut all: Vec<Series> = Vec::new();
    for option in options {
        if let Some(series) = all
            .last_mut()
            .filter(|last| last.first.len() == option.len())
        {
            let gains = option.iter().zip(&series.first);
            let gains: Vec<i128> = gains
                .map(|(&a, &b)| i128::from(a) - i128::from(b))
                .collect();
            if series.count == 1 && gains.iter().all(|gain| gain.abs() <= 1) {
                series.step.clone_from(&gains);
            }
            let count = i128::from(series.count);
            if gains
                .into_iter()
                .eq(series.step.iter().map(|step| step * count))
            {
                series.count += 1;
                continue;
            }
        }
        all.push(Series::single(option));
    }
    all
}
