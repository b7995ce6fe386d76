//! The winning moves of Moore's Nim, a binary column at a time from the top.
//!
//! A pile joins the move at the first column where it drops a 1, and its lower bits are then free.
//! A *plan* says which piles join where, and so how many free bits of each column must be 1. Every
//! partial plan can be finished, and a plan's moves come out in order, so only the plans need
//! merging. When there are too many, the moves listed are the first of the plans that were tried.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::{Moore, column_counts};
use crate::base::{Meter, Result};
use crate::games::model::{Change, Found, Move, PileGame};

/// Once enough moves are known, more plans are tried only until this many steps are done.
const WORK_FOR_ORDER: u64 = 200_000;
/// What one change of a pile costs in all, from here to the output.
const BYTES_PER_CHANGE: u64 = 200;

/// Piles with their new sizes, which sort in the order in which moves are printed.
type Sizes = Vec<(usize, Reverse<u64>)>;

#[derive(Clone, Copy)]
struct Member {
    pile: usize,
    /// The bits below the column where it joined.
    free: u64,
    size: u64,
}

struct Search<'a> {
    game: &'a Moore,
    piles: &'a [u64],
    /// By column, the ones of the piles that are not in the move.
    kept: [u64; 64],
    /// By column, how many free bits must be 1.
    needed: [u64; 64],
    members: Vec<Member>,
    joined: Vec<bool>,
    best: BTreeSet<Sizes>,
    wanted: usize,
    work: u64,
    meter: Meter,
}

pub fn winning_moves(game: &Moore, piles: &[u64], found: &mut Found) -> Result<()> {
    let mut search = Search {
        game,
        piles,
        kept: column_counts(piles),
        needed: [0; 64],
        members: Vec::new(),
        joined: vec![false; piles.len()],
        best: BTreeSet::new(),
        wanted: found.room(),
        work: 0,
        meter: game.budget.meter(),
    };
    let bits = piles.iter().fold(0, |bits, pile| bits | pile);
    let _ = search.plan((u64::BITS - bits.leading_zeros()) as usize)?;
    let change = |(pile, Reverse(size))| Change::resize(pile, piles[pile], size);
    found.extend(
        search
            .best
            .into_iter()
            .map(|sizes| Move::Changes(sizes.into_iter().map(change).collect())),
    );
    Ok(())
}

fn columns(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

impl Search<'_> {
    /// Tries every way to settle the lowest `unsettled` columns.
    fn plan(&mut self, unsettled: usize) -> Result<ControlFlow<()>> {
        if self.work > WORK_FOR_ORDER && self.best.len() >= self.wanted {
            return Ok(ControlFlow::Break(()));
        }
        let Some(column) = unsettled.checked_sub(1) else {
            return self.collect().map(ControlFlow::Continue);
        };
        self.work += 1;
        let (free, ones) = (self.members.len() as u64, self.kept[column]);
        let modulus = self.game.most.saturating_add(1);
        for joining in 0..=ones.min(self.game.most - free) {
            let needed = (modulus - (ones - joining) % modulus) % modulus;
            self.needed[column] = needed;
            if needed <= free && self.choose(column, joining as usize)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Tries every choice of `count` piles to join at `column`, lowest piles first.
    fn choose(&mut self, column: usize, count: usize) -> Result<ControlFlow<()>> {
        let (earlier, mut from) = (self.members.len(), 0);
        let mut remaining = self.kept[column] as usize;
        // For each pile chosen, the candidates that come after it.
        let mut later = Vec::new();
        loop {
            if later.len() == count {
                if self.plan(column)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            } else if remaining >= count - later.len() {
                while self.joined[from] || (self.piles[from] >> column) & 1 == 0 {
                    from += 1;
                }
                self.join(from, column);
                (from, remaining) = (from + 1, remaining - 1);
                later.push(remaining);
                continue;
            }
            let Some(after_last) = later.pop() else {
                return Ok(ControlFlow::Continue(()));
            };
            (from, remaining) = (self.leave(earlier + later.len()) + 1, after_last);
        }
    }

    fn join(&mut self, pile: usize, column: usize) {
        let free = (1 << column) - 1;
        let size = self.piles[pile] & !free & !(1 << column);
        columns(self.piles[pile] & free).for_each(|lower| self.kept[lower] -= 1);
        self.joined[pile] = true;
        self.members.push(Member { pile, free, size });
        self.work += column as u64 + 1;
    }

    /// Undoes the last `join`, which made the member at `index`, and gives its pile.
    fn leave(&mut self, index: usize) -> usize {
        let Member { pile, free, .. } = self.members.remove(index);
        columns(self.piles[pile] & free).for_each(|lower| self.kept[lower] += 1);
        self.joined[pile] = false;
        pile
    }

    /// Merges the finished plan's moves into the best so far.
    fn collect(&mut self) -> Result<()> {
        let mut members = self.members.clone();
        members.sort_unstable_by_key(|member| member.pile);
        fill(&mut members, self.needed);
        loop {
            let (known, work) = (self.best.len(), 64 * members.len() as u64);
            let reached = || format!("{known} winning moves of {} are known", self.game.name());
            self.work += work;
            self.meter.spend(work, reached)?;
            self.game
                .budget
                .hold((known * members.len()) as u64 * BYTES_PER_CHANGE, reached)?;
            let sizes: Sizes = members
                .iter()
                .map(|it| (it.pile, Reverse(it.size)))
                .collect();
            if known >= self.wanted {
                if self.best.last().is_none_or(|worst| *worst < sizes) {
                    return Ok(());
                }
                self.best.pop_last();
            }
            self.best.insert(sizes);
            if !advance(&mut members) {
                return Ok(());
            }
        }
    }
}

/// Gives the ones that each column needs to the first members that have it free.
fn fill(members: &mut [Member], mut needed: [u64; 64]) {
    for member in members {
        member.size &= !member.free;
        for column in columns(member.free) {
            if needed[column] > 0 {
                needed[column] -= 1;
                member.size |= 1 << column;
            }
        }
    }
}

/// Steps to the plan's next move, by handing a 1 on from the last member that can to a later one.
fn advance(members: &mut [Member]) -> bool {
    let (mut ones, mut later_zeros) = ([0; 64], 0);
    for index in (0..members.len()).rev() {
        let Member { free, size, .. } = members[index];
        let later_ones = (0..64)
            .filter(|&column| ones[column] > 0)
            .fold(0, |bits, column| bits | 1 << column);
        columns(size & free).for_each(|column| ones[column] += 1);
        let choices = free & ((size & later_zeros) | (!size & later_ones));
        if size & choices != 0 {
            let size = (size & !choices) | (((size & choices) - 1) & choices);
            members[index].size = size;
            columns(size & free).for_each(|column| ones[column] -= 1);
            fill(&mut members[index + 1..], ones);
            return true;
        }
        later_zeros |= free & !size;
    }
    false
}
