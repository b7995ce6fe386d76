//! What the games that are solved by a table share: one `HeapGame`, and a cache across cases.

use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::Hash;
use std::rc::Rc;

use super::model::{Found, HeapGame, Outcome, Series};
use crate::base::Result;
use crate::sg::{Nimber, ProvedPeriod, Table};

/// The moves of a game whose values are in a table.
pub trait Rules {
    fn principle(&self) -> String;

    fn options(&self, table: &Table, pile: u64) -> Result<Vec<Series>>;

    fn options_worth(
        &self,
        table: &Table,
        pile: u64,
        target: Nimber,
        found: &mut Found<Vec<u64>>,
    ) -> Result<()>;

    /// A cheaper table, whose zeros are the losing piles.
    fn outcomes(&self) -> Option<&Table> {
        None
    }

    /// A smaller game and a unit, such that a pile is worth what its count of whole units is there.
    fn in_units(&self) -> Option<(&dyn HeapGame, u64)> {
        None
    }

    /// What its own tables hold.
    fn bytes(&self) -> u64 {
        0
    }

    fn listing_work(&self) -> u64 {
        0
    }
}

/// Beyond this a pile needs a period, which values show up to 64 times sooner than outcomes.
const LARGEST_PILE_BY_OUTCOMES: u64 = 1 << 31;

pub struct Tabled<R> {
    pub rules: R,
    pub table: Table,
}

impl<R: Rules> HeapGame for Tabled<R> {
    fn name(&self) -> String {
        self.table.name().into()
    }

    fn principle(&self) -> String {
        self.rules.principle()
    }

    fn value(&self, pile: &[u64]) -> Result<Nimber> {
        match self.rules.in_units() {
            Some((game, unit)) => game.value(&[pile[0] / unit]),
            None => self.table.value(pile[0]),
        }
    }

    fn options(&self, pile: &[u64]) -> Result<Vec<Series>> {
        self.rules.options(&self.table, pile[0])
    }

    fn options_worth(
        &self,
        pile: &[u64],
        target: Nimber,
        found: &mut Found<Vec<u64>>,
    ) -> Result<()> {
        self.value(pile)?;
        self.rules
            .options_worth(&self.table, pile[0], target, found)
    }

    fn streams(&self) -> bool {
        self.rules.outcomes().is_none()
    }

    fn sum(&self, piles: &[u64]) -> Result<Nimber> {
        match self.rules.in_units() {
            Some((game, unit)) => game.sum(&divided(piles, unit)),
            None => self.table.sum(piles),
        }
    }

    fn outcome(&self, piles: &[u64]) -> Result<Outcome> {
        if let Some((game, unit)) = self.rules.in_units() {
            return game.outcome(&divided(piles, unit));
        }
        let table = match (piles, self.rules.outcomes()) {
            (&[pile], Some(outcomes))
                if pile <= LARGEST_PILE_BY_OUTCOMES && !self.table.covers(pile) =>
            {
                outcomes
            }
            _ => &self.table,
        };
        Ok(table.sum(piles)?.into())
    }

    fn listing_work(&self) -> u64 {
        self.rules.listing_work()
    }

    fn tabulate(&self, largest: u64) -> Result<()> {
        self.table.tabulate(largest)
    }

    fn period(&self) -> Option<ProvedPeriod> {
        self.table.period()
    }

    fn prove(&self) -> Result<Option<ProvedPeriod>> {
        self.table.prove()
    }
}

fn divided(piles: &[u64], unit: u64) -> Vec<u64> {
    piles.iter().map(|pile| pile / unit).collect()
}

impl<R: Rules> Tabled<R> {
    pub fn bytes(&self) -> u64 {
        self.table.bytes() + self.rules.bytes()
    }
}

/// Once the tables kept for later cases hold this much, they are dropped.
const CACHE_BYTES: u64 = 24 << 20;
/// What a game holds besides its values and its key.
const BYTES_PER_GAME: u64 = 2 << 10;

/// The games of earlier cases, by their parameters.
pub struct Cache<K, R>(RefCell<Kept<K, R>>);

struct Kept<K, R> {
    games: HashMap<Vec<K>, Rc<Tabled<R>>>,
    bytes: u64,
    latest: Option<Latest<K, R>>,
}

struct Latest<K, R> {
    key: Vec<K>,
    game: Rc<Tabled<R>>,
    bytes_counted: u64,
}

impl<K: Clone + Eq + Hash, R: Rules> Cache<K, R> {
    pub fn new() -> Self {
        Self(RefCell::new(Kept {
            games: HashMap::new(),
            bytes: 0,
            latest: None,
        }))
    }

    pub fn get(&self, key: &[K], build: impl FnOnce() -> Tabled<R>) -> Rc<Tabled<R>> {
        let kept = &mut *self.0.borrow_mut();
        if let Some(latest) = &kept.latest {
            if latest.key == key {
                return latest.game.clone();
            }
            kept.bytes += latest.game.bytes().saturating_sub(latest.bytes_counted);
        }
        let game = kept.games.get(key).cloned().unwrap_or_else(|| {
            if kept.bytes > CACHE_BYTES {
                kept.games.clear();
                kept.bytes = 0;
            }
            kept.bytes += BYTES_PER_GAME + 2 * size_of_val(key) as u64;
            let game = Rc::new(build());
            kept.games.insert(key.to_vec(), game.clone());
            game
        });
        kept.latest = Some(Latest {
            key: key.to_vec(),
            game: game.clone(),
            bytes_counted: game.bytes(),
        });
        game
    }
}
