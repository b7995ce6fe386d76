//! The set of a subtraction game: listed in full, or endless and listed as far as piles need.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::base::Result;

pub trait EndlessSet {
    /// In any order. The bounds asked for at least double, up to about twice the largest pile.
    fn members_up_to(&self, bound: u64) -> Result<Vec<u64>>;

    /// What listing them has cost so far, in the units of a `Meter`.
    fn work(&self) -> u64 {
        0
    }
}

#[cfg(test)]
impl<F: Fn(u64) -> Result<Vec<u64>>> EndlessSet for F {
    fn members_up_to(&self, bound: u64) -> Result<Vec<u64>> {
        self(bound)
    }
}

pub struct Takes {
    /// Increasing and positive.
    listed: RefCell<Rc<[u64]>>,
    listed_to: Cell<u64>,
    generator: Option<Box<dyn EndlessSet>>,
}

impl Takes {
    /// Zeros and repeats are dropped, here and from a generator.
    pub fn finite(members: Vec<u64>) -> Self {
        Self {
            listed: RefCell::new(tidy(members)),
            listed_to: Cell::new(u64::MAX),
            generator: None,
        }
    }

    pub fn endless(set: impl EndlessSet + 'static) -> Self {
        Self {
            listed: RefCell::default(),
            listed_to: Cell::new(0),
            generator: Some(Box::new(set)),
        }
    }

    pub fn is_finite(&self) -> bool {
        self.generator.is_none()
    }

    pub fn work(&self) -> u64 {
        self.generator.as_ref().map_or(0, |set| set.work())
    }

    /// The members listed so far, in increasing order: all of them, for a finite set.
    pub fn listed(&self) -> Rc<[u64]> {
        self.listed.borrow().clone()
    }

    /// The members in increasing order, at least as far as `bound`.
    pub fn through(&self, bound: u64) -> Result<Rc<[u64]>> {
        if let Some(generator) = &self.generator
            && bound > self.listed_to.get()
        {
            let bound = bound.max(self.listed_to.get().saturating_mul(2));
            let mut members = generator.members_up_to(bound)?;
            members.retain(|&member| member <= bound);
            self.listed.replace(tidy(members));
            self.listed_to.set(bound);
        }
        Ok(self.listed())
    }
}

fn tidy(mut members: Vec<u64>) -> Rc<[u64]> {
    members.retain(|&member| member > 0);
    members.sort_unstable();
    members.dedup();
    members.into()
}

/// Those of the increasing `takes` that `pile` allows.
pub fn usable(takes: &[u64], pile: u64) -> &[u64] {
    &takes[..takes.partition_point(|&take| take <= pile)]
}
