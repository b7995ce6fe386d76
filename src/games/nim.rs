//! Nim: take any number from one pile. A pile is worth its size (Bouton, 1901). O(n).

use super::model::{
    Entry, Field, Found, HeapGame, Heaps, Kernel, PileCases, PileForm, Series, Solved,
};
use crate::base::Result;
use crate::sg::{Nimber, Period, ProvedPeriod, Theorem};

pub static NIM: Entry = Entry {
    name: "nim",
    aliases: &["尼姆"],
    rule: "take any number from one pile",
    layout: &[Field::Length("n"), Field::List("piles")],
    solved: Solved::ForValue,
    cases: |_| Box::new(PileCases(Heaps::of(Nim))),
    piles: Some(PileForm {
        example: None,
        build: |_, _| Ok(Heaps::of(Nim)),
    }),
    kernel: Some(Kernel {
        rust: include_str!("nim.rs"),
        cpp: include_str!("nim.cpp"),
    }),
};

#[clippy::msrv = "1.56"]
mod kernel {
    /// A pile is worth its size, and piles add by xor.
    pub fn nim_value(piles: &[u64]) -> u64 {
        piles.iter().fold(0, |sum, pile| sum ^ pile)
    }
}

struct Nim;

impl HeapGame for Nim {
    fn name(&self) -> String {
        NIM.name.into()
    }

    fn principle(&self) -> String {
        "Nim: take any number from one pile. A pile is worth its size.".into()
    }

    fn value(&self, pile: &[u64]) -> Result<Nimber> {
        self.sum(pile)
    }

    fn sum(&self, piles: &[u64]) -> Result<Nimber> {
        Ok(kernel::nim_value(piles).into())
    }

    fn options(&self, pile: &[u64]) -> Result<Vec<Series>> {
        Ok(Vec::from_iter(Series::takes(pile[0], 1, u64::MAX)))
    }

    fn options_worth(
        &self,
        pile: &[u64],
        target: Nimber,
        found: &mut Found<Vec<u64>>,
    ) -> Result<()> {
        let left = target.to_u64().filter(|&left| left < pile[0]);
        found.extend(left.map(|left| vec![left]));
        Ok(())
    }

    fn period(&self) -> Option<ProvedPeriod> {
        Some(ProvedPeriod {
            period: Period {
                preperiod: 0,
                length: 1,
                saltus: 1,
            },
            theorem: Theorem::ClosedForm,
        })
    }
}
