//! One game's values, found as far as piles ask for them and no further than the first proof.
//! All the growth of a table shares one budget, however many piles and cases cause it.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use super::{Nimber, ProvedPeriod};
use crate::base::text::grouped;
use crate::base::{Budget, Result};

/// A method of finding the values of piles 0, 1, 2 and so on.
pub(super) trait Engine {
    /// How many values are known.
    fn len(&self) -> usize;

    fn value(&self, pile: usize) -> u64;

    /// Finds more values, for a few milliseconds at most and not far past `wanted` of them.
    fn advance(&mut self, wanted: usize) -> Result<()>;

    /// About the memory that `len` values take.
    fn bytes(&self, len: u64) -> u64;

    /// Roughly the nanoseconds that one value takes near `len`, going by the game alone.
    fn work_per_value(&self, len: u64) -> u64;

    /// Whether any theorem could prove a period.
    fn is_provable(&self) -> bool;

    /// What the values so far prove. O(len).
    fn proof(&self) -> Option<Proof>;
}

#[derive(Clone, Copy)]
pub(super) struct Proof {
    pub period: ProvedPeriod,
    /// The last pile it covers: larger ones have moves that the table has not met yet.
    pub last_pile: u64,
}

impl From<ProvedPeriod> for Proof {
    fn from(period: ProvedPeriod) -> Self {
        Self {
            period,
            last_pile: u64::MAX,
        }
    }
}

/// A proof is looked for whenever the table has grown by this fraction of itself.
const GROWTH_BETWEEN_TESTS: usize = 5;
const FIRST_TEST: usize = 64;
/// Tells a meter that enough has been done to read the clock.
const WORK_OF_AN_ADVANCE: u64 = u64::MAX;

pub struct Table {
    name: String,
    budget: Budget,
    state: RefCell<State>,
}

struct State {
    engine: Box<dyn Engine>,
    proof: Option<Proof>,
    /// The table's length when a proof was last looked for.
    tested: usize,
    spent: Duration,
    /// How many values a counted budget has been charged for.
    charged: u64,
}

impl State {
    fn covers(&self, pile: u64) -> bool {
        pile < self.engine.len() as u64 || self.proof.is_some_and(|proof| pile <= proof.last_pile)
    }

    #[inline]
    fn known(&self, pile: u64) -> Option<Nimber> {
        let value = |pile| self.engine.value(pile as usize);
        if pile < self.engine.len() as u64 {
            return Some(value(pile).into());
        }
        let proof = self.proof.filter(|proof| pile <= proof.last_pile)?;
        Some(proof.period.period.extend(pile, value))
    }

    fn next_test(&self) -> usize {
        self.tested + FIRST_TEST.max(self.tested / GROWTH_BETWEEN_TESTS)
    }

    fn test(&mut self) {
        let len = self.engine.len();
        if len > self.tested && !self.covers(len as u64) {
            self.proof = self.engine.proof();
        }
        self.tested = len;
    }
}

impl Table {
    /// `name` is what refusals call the game.
    pub(super) fn new(name: String, engine: impl Engine + 'static, budget: Budget) -> Self {
        let state = RefCell::new(State {
            engine: Box::new(engine),
            proof: None,
            tested: 0,
            spent: Duration::ZERO,
            charged: 0,
        });
        Self {
            name,
            budget,
            state,
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn budget(&self) -> Budget {
        self.budget
    }

    pub fn bytes(&self) -> u64 {
        let engine = &self.state.borrow().engine;
        engine.bytes(engine.len() as u64)
    }

    /// Whether the value of `pile` is known without more work.
    pub fn covers(&self, pile: u64) -> bool {
        self.state.borrow().covers(pile)
    }

    #[inline]
    pub fn value(&self, pile: u64) -> Result<Nimber> {
        loop {
            if let Some(value) = self.state.borrow().known(pile) {
                return Ok(value);
            }
            self.grow(pile)?;
        }
    }

    pub fn sum(&self, piles: &[u64]) -> Result<Nimber> {
        if let Some(&largest) = piles.iter().max() {
            self.value(largest)?;
        }
        let add = |sum, &pile| Ok(sum ^ self.value(pile)?);
        piles.iter().try_fold(Nimber::ZERO, add)
    }

    /// Finds the values up to `largest`, and whatever period they prove.
    pub fn tabulate(&self, largest: u64) -> Result<()> {
        self.value(largest)?;
        self.state.borrow_mut().test();
        Ok(())
    }

    pub fn period(&self) -> Option<ProvedPeriod> {
        let proof = self.state.borrow().proof?;
        (proof.last_pile == u64::MAX).then_some(proof.period)
    }

    /// Searches until a period is proved or the budget is spent. `None`: no theorem applies.
    pub fn prove(&self) -> Result<Option<ProvedPeriod>> {
        if self.state.borrow().engine.is_provable() {
            self.value(u64::MAX)?;
        }
        Ok(self.period())
    }

    #[cold]
    fn grow(&self, pile: u64) -> Result<()> {
        let state = &mut *self.state.borrow_mut();
        let started = Instant::now();
        let searched = self.search(state, pile);
        state.spent += started.elapsed();
        if searched.is_err() {
            state.test();
        }
        if state.covers(pile) { Ok(()) } else { searched }
    }

    fn search(&self, state: &mut State, pile: u64) -> Result<()> {
        let needed = pile.saturating_add(1);
        let provable = state.engine.is_provable();
        if !provable {
            self.budget.hold(state.engine.bytes(needed), || {
                let (name, pile) = (&self.name, grouped(pile));
                format!("no theorem gives {name} a period, so it needs every value up to {pile}")
            })?;
        }
        let mut meter = self.budget.meter_after(state.spent);
        while !state.covers(pile) {
            let len = state.engine.len();
            let reached = || self.reached(len, provable);
            let wanted = needed.min(state.next_test() as u64);
            let work = match self.budget.is_counted {
                true => wanted.saturating_sub(state.charged) * state.engine.work_per_value(wanted),
                false => WORK_OF_AN_ADVANCE,
            };
            meter.spend(work, reached)?;
            state.charged = state.charged.max(wanted);
            self.budget.hold(state.engine.bytes(wanted), reached)?;
            state.engine.advance(wanted as usize)?;
            if state.engine.len() >= state.next_test() {
                state.test();
            }
        }
        Ok(())
    }

    fn reached(&self, len: usize, provable: bool) -> String {
        let (name, len) = (&self.name, grouped(len as u64));
        if provable {
            format!("{name} has no proved period in {len} values")
        } else {
            format!("{name} has been tabulated for {len} values")
        }
    }
}
