//! Grundy's game: split a pile into two unequal parts. No period is known, so every value up to
//! the largest pile is computed.

use std::rc::Rc;

use super::model::{
    Entry, Field, Found, HeapGame, Heaps, Kernel, Method, Parameters, PileCases, PileForm, Series,
    Solved,
};
use super::splits::SplitSearch;
use super::tabled::{Rules, Tabled};
use crate::base::{Budget, Result};
use crate::sg::{Nimber, Table};

pub static UNEQUAL_SPLIT: Entry = Entry {
    name: "unequal-split",
    aliases: &[],
    rule: "split a pile into two unequal parts (Grundy's game)",
    layout: &[Field::Length("n"), Field::List("piles")],
    solved: Solved::ForValue,
    cases: |budget| Box::new(PileCases(Rc::new(Heaps(game(budget))))),
    piles: Some(PileForm {
        example: None,
        build: |_, budget| Ok(Rc::new(Heaps(game(budget)))),
    }),
    kernel: Kernel {
        source: include_str!("unequal_split.rs"),
        function: Some("unequal_split_value"),
        method: Method::Splits,
        parameters: Parameters::Any,
    },
};

pub fn game(budget: Budget) -> Rc<dyn HeapGame> {
    Rc::new(Tabled {
        rules: UnequalSplit,
        table: Table::of_unequal_split(UNEQUAL_SPLIT.name.into(), budget),
    })
}

struct UnequalSplit;

impl Rules for UnequalSplit {
    fn principle(&self) -> String {
        "Grundy's game: split a pile into two unequal parts. \
         A pile is worth the mex of its splits, whose parts add by xor."
            .into()
    }

    fn options(&self, _: &Table, pile: u64) -> Result<Vec<Series>> {
        let splits = (pile >= 3).then(|| Series {
            first: vec![1, pile - 1],
            step: vec![1, -1],
            count: (pile - 1) / 2,
        });
        Ok(Vec::from_iter(splits))
    }

    fn options_worth(
        &self,
        table: &Table,
        pile: u64,
        target: Nimber,
        found: &mut Found<Vec<u64>>,
    ) -> Result<()> {
        SplitSearch::new(table, found).run(pile, 1 << 2, 1, target)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::twin::{self, Twin};

    #[test]
    fn agrees_with_exhaustive_search() {
        let twin = Twin::normal(twin::replacing(|size| {
            let smaller = (1..size).filter(|part| *part < size - part);
            smaller.map(|part| vec![part, size - part]).collect()
        }));
        for piles in twin::lists(2, 8)
            .into_iter()
            .chain((9..16).map(|pile| vec![pile]))
        {
            twin.check(&UNEQUAL_SPLIT, &twin::counted(&[], &piles), &piles);
            twin.check_piles(UNEQUAL_SPLIT.name, &piles);
        }
    }
}
