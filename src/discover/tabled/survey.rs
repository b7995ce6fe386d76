//! Tabulates a game until a fixed amount of work is done. The work is counted, never timed, so the
//! same command sees the same table on every machine.

use super::{View, positions};
use crate::base::{Error, ErrorKind, Result};
use crate::games::model::Position;

/// How far a survey goes.
#[derive(Clone, Copy)]
pub struct Reach {
    /// The least pile, or coordinate, that patterns must cover. Those below it may even fail.
    pub from: u64,
    /// So may the piles below this, as 0 does in a game of multiplying.
    pub optional: u64,
    /// The side that is covered whatever it costs.
    pub least: u64,
    /// The entries that are enough, unless the game mentions large numbers.
    pub enough: u64,
    /// In the units of a `Meter`.
    pub work: u64,
    /// How many passes the synthesiser may make, each larger than the last.
    pub passes: usize,
    /// The work that a proof by induction may take.
    pub proof: u64,
    /// Whether an automaton is learned where no formula is proved.
    pub learns: bool,
}

impl Reach {
    pub const DEFAULT: Self = Self {
        from: 0,
        optional: 1,
        least: 0,
        enough: 1 << 16,
        work: 60_000_000,
        passes: usize::MAX,
        proof: crate::discover::prove::WORK / 4,
        learns: true,
    };

    /// For a game that has just been refused, after a longer attempt to learn it.
    pub const WITHOUT_LEARNING: Self = Self {
        learns: false,
        ..Self::DEFAULT
    };

    /// A later start is no reason to leave more piles unexplained.
    pub fn first(self) -> u64 {
        self.from.min(MOST_OPTIONAL)
    }
}

/// The most entries that a survey holds, at 4 bytes each.
const MOST_ENTRIES: u64 = 1 << 24;
const MOST_OPTIONAL: u64 = 16;
/// A table is this many times the game's largest number, if the work allows.
const TIMES_THE_SCALE: u64 = 16;
/// The side grows by this share of itself, since the work may grow exponentially.
const STEPS_TO_DOUBLE: u64 = 16;
/// The tuned engines count no work. They go through this many options in one unit of it, and are
/// always given this many piles, since 0.F6 keeps a false period up to 1,929.
const ENGINE_OPTIONS_PER_UNIT: u64 = 4;
const ENGINE_PILES: u64 = 2048;
const WORK_PER_ENTRY: u64 = 16;
/// Positions of several coordinates are often kept in a hash table, which is this much slower.
const COST_OF_COORDINATES: u64 = 6;

/// The positions whose coordinates are all below `side`, and at least `first`.
pub struct Survey {
    /// Row by row. A lone pile has entries from 0, which mean nothing below `first`.
    pub entries: Vec<u32>,
    pub first: u64,
    pub side: u64,
    /// What ended it early.
    pub failure: Option<Error>,
}

impl Survey {
    /// Ends early once `is_settled`.
    pub fn take(view: &View, reach: Reach, is_settled: impl Fn() -> bool) -> Self {
        let axes = view.axes().len() as u32;
        let side_of = |entries: u64| (entries as f64 + 0.5).powf(1.0 / f64::from(axes)) as u64;
        let enough = side_of(reach.enough >> (2 * u32::from(axes > 1)));
        let most = side_of(MOST_ENTRIES);
        let least = reach.least.min(most);
        let for_scale = Some(view.clues.scale())
            .filter(|&scale| scale < most)
            .unwrap_or(0)
            * TIMES_THE_SCALE;
        let goal = (enough + if axes > 1 { reach.first() } else { 0 })
            .max(for_scale)
            .clamp(least, most);
        let mut survey = Self {
            entries: Vec::new(),
            first: if axes > 1 { reach.first() } else { 0 },
            side: 0,
            failure: None,
        };
        let cost = if view.is_one_pile() {
            1
        } else {
            COST_OF_COORDINATES
        };
        let work = reach.work / cost;
        let (before, mut estimated) = (view.game.work(), 0u64);
        while survey.side < goal && survey.failure.is_none() && !is_settled() {
            let counted = view.game.work().unwrap_or(0) - before.unwrap_or(0);
            let owed = before.is_none() && axes == 1 && survey.side < ENGINE_PILES;
            if survey.side >= least && !owed && counted.saturating_add(estimated) > work {
                break;
            }
            let side = (survey.side + survey.side / STEPS_TO_DOUBLE + 1).clamp(least, goal);
            let added = side.pow(axes) - survey.side.pow(axes);
            let each = before.map_or_else(|| engine_work(view, side - 1), |_| 0);
            estimated = estimated.saturating_add(added.saturating_mul(WORK_PER_ENTRY + each));
            let grown = match axes {
                1 => survey.lengthen(view, side, reach.first().max(reach.optional)),
                _ => survey.widen(view, side),
            };
            survey.failure = grown.err();
        }
        survey
    }

    fn lengthen(&mut self, view: &View, side: u64, optional: u64) -> Result<()> {
        // A game that has no table up to here says so again below, at the pile that it cannot do.
        let _ = view.tabulate(side - 1);
        for pile in self.side..side {
            match view.entry(&[pile]) {
                Err(error) if pile < optional && error.kind() == ErrorKind::Invalid => {
                    self.first = pile + 1;
                    self.entries.push(0);
                }
                entry => self.entries.push(narrowed(entry?)?),
            }
            self.side = pile + 1;
        }
        Ok(())
    }

    fn widen(&mut self, view: &View, side: u64) -> Result<()> {
        let mut entries = Vec::new();
        positions(view.axes().len(), self.first..=side - 1, |position| {
            entries.push(narrowed(view.entry(position)?)?);
            Ok(())
        })?;
        (self.entries, self.side) = (entries, side);
        Ok(())
    }
}

fn narrowed(entry: u128) -> Result<u32> {
    u32::try_from(entry).map_err(|_| Error::limit("values past 2^32 are not searched for patterns"))
}

/// The work of one position near the corner `largest`, going by its number of options.
fn engine_work(view: &View, largest: u64) -> u64 {
    let corner = view.position(&vec![largest; view.axes().len()]);
    let moves = view
        .game
        .legal_moves(&Position::start(corner))
        .unwrap_or_default();
    let options = moves
        .iter()
        .fold(0u64, |sum, it| sum.saturating_add(it.after.count));
    options / ENGINE_OPTIONS_PER_UNIT
}
