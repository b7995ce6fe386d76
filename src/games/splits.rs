//! The search for splits of a given worth. With a plain period it ends one period after the last
//! hit; otherwise it tries every split, within the budget.

use super::model::Found;
use crate::base::text::grouped;
use crate::base::{Meter, Result};
use crate::sg::{Nimber, Period, Table};

pub struct SplitSearch<'a> {
    table: &'a Table,
    /// The game's period, if it is proved and has no saltus.
    period: Option<Period>,
    meter: Meter,
    /// The parts chosen so far, in increasing order.
    parts: Vec<u64>,
    found: &'a mut Found<Vec<u64>>,
}

impl<'a> SplitSearch<'a> {
    pub fn new(table: &'a Table, found: &'a mut Found<Vec<u64>>) -> Self {
        let period = table.period().map(|proved| proved.period);
        Self {
            table,
            period: period.filter(|period| period.saltus == 0),
            meter: table.budget().meter(),
            parts: Vec::new(),
            found,
        }
    }

    /// Finds the ways to leave `stones` worth `target`, smaller numbers first. Bit j of `counts`
    /// allows j more parts, and each exceeds the one before it by at least `gap`.
    pub fn run(&mut self, stones: u64, counts: u8, gap: u64, target: Nimber) -> Result<()> {
        let least = self.parts.last().map_or(1, |part| part + gap);
        if counts >= 0b100 {
            let fewest = if counts & 0b100 != 0 { 2 } else { 3 };
            let mut last_hit = least;
            for part in least..=stones.saturating_sub(gap) / fewest {
                if self.found.is_full() || self.is_exhausted(part, last_hit) {
                    break;
                }
                self.meter.spend(8, || {
                    let (name, part) = (self.table.name(), grouped(part));
                    format!("the search for a move of {name} has tried parts up to {part}")
                })?;
                let room = self.found.room();
                let rest = target ^ self.table.value(part)?;
                self.parts.push(part);
                self.run(stones - part, counts >> 1, gap, rest)?;
                self.parts.pop();
                if self.found.room() < room {
                    last_hit = part;
                }
            }
        }
        if counts & 0b10 != 0 && stones >= least && self.table.value(stones)? == target {
            self.found.push([&self.parts[..], &[stones]].concat());
        }
        Ok(())
    }

    /// Moving a period from this part to the largest keeps a split's worth, so a period without a
    /// hit is followed by no more.
    fn is_exhausted(&self, part: u64, last_hit: u64) -> bool {
        let past = |period: Period| part > last_hit.max(period.preperiod) + period.length;
        self.period.is_some_and(past)
    }
}
