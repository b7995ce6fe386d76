//! Take-and-break games by their code, Kayles and Dawson's chess among them. Values come from a
//! table, as far as the largest pile or the first proof of a period.

use std::rc::Rc;

use super::model::{
    Entry, Field, Found, Game, Header, HeapCases, HeapGame, Heaps, Kernel, Method, Parameters,
    PileCases, PileForm, PileGame, Series, Solved,
};
use super::splits::SplitSearch;
use super::tabled::{Cache, Rules, Tabled};
use crate::base::text::{grouped, joined};
use crate::base::{Budget, Result};
use crate::sg::{Code, Nimber, Table};

pub static OCTAL: Entry = Entry {
    name: "octal",
    aliases: &["八进制"],
    rule: "take from a pile and split it, as an octal or hexadecimal code allows",
    layout: &[Field::Code, Field::Length("n"), Field::List("piles")],
    solved: Solved::ForValue,
    cases,
    piles: Some(PileForm {
        example: Some(KAYLES_CODE),
        build: |code, budget| Ok(Rc::new(Heaps(from_code(Code::parse(code)?, budget)))),
    }),
    kernel: Kernel {
        source: include_str!("octal.rs"),
        function: Some("octal_value"),
        method: Method::Splits,
        parameters: Parameters::Any,
    },
};

pub const KAYLES_CODE: &str = "0.77";
pub const DAWSON_CODE: &str = "0.137";

pub static KAYLES: Entry = Entry {
    name: "kayles",
    aliases: &[],
    rule: "knock one pin, or two neighbours, out of a row (0.77)",
    layout: &[Field::Length("n"), Field::List("piles")],
    solved: Solved::ForValue,
    cases: |budget| Box::new(PileCases(named(&KAYLES, KAYLES_CODE, budget))),
    piles: Some(PileForm {
        example: None,
        build: |_, budget| Ok(named(&KAYLES, KAYLES_CODE, budget)),
    }),
    kernel: Kernel {
        source: include_str!("octal.rs"),
        function: None,
        method: Method::Splits,
        parameters: Parameters::Any,
    },
};

pub static DAWSON: Entry = Entry {
    name: "dawson",
    aliases: &[],
    rule: "take one counter out of a row, together with its neighbours (0.137)",
    layout: &[Field::Length("n"), Field::List("piles")],
    solved: Solved::ForValue,
    cases: |budget| Box::new(PileCases(named(&DAWSON, DAWSON_CODE, budget))),
    piles: Some(PileForm {
        example: None,
        build: |_, budget| Ok(named(&DAWSON, DAWSON_CODE, budget)),
    }),
    kernel: Kernel {
        source: include_str!("octal.rs"),
        function: None,
        method: Method::Splits,
        parameters: Parameters::Any,
    },
};

pub fn from_code(code: Code, budget: Budget) -> Rc<dyn HeapGame> {
    Rc::new(unnamed(code, budget))
}

fn unnamed(code: Code, budget: Budget) -> Tabled<Code> {
    let table = Table::of_code(format!("{}:{code}", OCTAL.name), &code, budget);
    Tabled { rules: code, table }
}

fn named(entry: &Entry, code: &str, budget: Budget) -> Rc<dyn PileGame> {
    let rules = Code::parse(code).expect("the catalogue's codes are well formed");
    let table = Table::of_code(entry.name.into(), &rules, budget);
    Heaps::of(Tabled { rules, table })
}

fn cases(budget: Budget) -> Box<dyn Game> {
    let cache = Cache::new();
    HeapCases::boxed(move |input| {
        let code = Code::parse(input.word("a code such as 0.77")?);
        let code = code.map_err(|error| input.locate(error))?;
        Ok(Header {
            game: cache.get(code.digits(), || unnamed(code.clone(), budget)),
            piles: input.number("the number of piles")?,
        })
    })
}

/// Each take that `pile` allows, with the stones it leaves.
fn takes(code: &Code, pile: u64) -> impl Iterator<Item = (usize, u64)> {
    (0..=code.largest_take()).map_while(move |take| Some((take, pile.checked_sub(take as u64)?)))
}

impl Rules for Code {
    fn principle(&self) -> String {
        const SHOWN: usize = 6;
        let mut moves = (0..=self.largest_take()).filter_map(|take| {
            let counts = joined((0..4).filter(|&parts| self.allows(take, parts)), " or ");
            let piles = if counts == "1" { "pile" } else { "piles" };
            (!counts.is_empty()).then(|| format!("take {take} and leave {counts} {piles}"))
        });
        let mut shown = joined(moves.by_ref().take(SHOWN), "; ");
        if shown.is_empty() {
            shown.push_str("no move is allowed");
        } else if moves.next().is_some() {
            shown.push_str("; and so on");
        }
        format!(
            "Code {self}: {shown}. \
             A pile is worth the mex of its options, whose parts add by xor."
        )
    }

    fn options(&self, table: &Table, pile: u64) -> Result<Vec<Series>> {
        let threes = (pile / 3).saturating_mul(self.takes_leaving(3).len() as u64);
        table
            .budget()
            .hold(threes.saturating_mul(Series::BYTES), || {
                format!(
                    "a pile of {} has too many splits in three to list",
                    grouped(pile)
                )
            })?;
        let mut options = Vec::new();
        for (take, left) in takes(self, pile) {
            if self.allows(take, usize::from(left > 0)) {
                options.push(Series::single(vec![left]));
            }
            if self.allows(take, 2) {
                options.extend(Series::splits(1, left.saturating_sub(1)));
            }
            if self.allows(take, 3) {
                options.extend((1..=left / 3).map(|least| Series {
                    first: vec![least, least, left - 2 * least],
                    step: vec![0, 1, -1],
                    count: (left - 3 * least) / 2 + 1,
                }));
            }
        }
        Ok(options)
    }

    fn options_worth(
        &self,
        table: &Table,
        pile: u64,
        target: Nimber,
        found: &mut Found<Vec<u64>>,
    ) -> Result<()> {
        let mut search = SplitSearch::new(table, found);
        for (take, left) in takes(self, pile) {
            search.run(left, self.digits()[take], 0, target)?;
        }
        let whole = usize::try_from(pile).is_ok_and(|pile| self.allows(pile, 0));
        if whole && target == Nimber::ZERO {
            found.push(vec![0]);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::model::PileCase;
    use crate::games::twin::{self, Step, Twin};

    /// The rules of `code`, read straight from its text.
    fn breaking(code: &'static str) -> impl Fn(&[u64]) -> Vec<Step> {
        twin::replacing(move |size| {
            let mut options = Vec::new();
            for (left, digit) in (0..=size).rev().zip(code.replace('.', "").chars()) {
                let mut lists = vec![if left == 0 { vec![] } else { vec![left] }];
                for a in 1..left {
                    lists.push(vec![a, left - a]);
                    lists.extend((a..left - a).map(|b| vec![a, b, left - a - b]));
                }
                let digit = digit.to_digit(16).unwrap();
                lists.retain(|parts| parts.is_sorted() && digit >> parts.len() & 1 == 1);
                lists.sort();
                options.extend(lists);
            }
            options
        })
    }

    #[test]
    fn kayles_and_dawson_agree_with_exhaustive_search() {
        for (entry, code) in [(&KAYLES, "0.77"), (&DAWSON, "0.137")] {
            let twin = Twin::normal(breaking(code));
            for piles in twin::lists(2, 7)
                .into_iter()
                .chain((8..14).map(|pile| vec![pile]))
            {
                twin.check(entry, &twin::counted(&[], &piles), &piles);
                twin.check_piles(entry.name, &piles);
            }
        }
    }

    #[test]
    fn codes_agree_with_exhaustive_search() {
        for code in [
            "0.0", "0.4", "4.3", "0.156", "0.007", "0.F6", "0.9C", "4.08",
        ] {
            let twin = Twin::normal(breaking(code));
            let game = from_code(Code::parse(code).unwrap(), Budget::default());
            for piles in twin::lists(2, 5)
                .into_iter()
                .chain((6..12).map(|pile| vec![pile]))
            {
                twin.check_piles(&format!("octal:{code}"), &piles);
                let case = PileCase::boxed(Rc::new(Heaps(game.clone())), piles.clone());
                twin.check_values(&*case, &piles, code);
            }
        }
    }

    #[test]
    fn a_period_cuts_the_search_short_without_losing_a_move() {
        for (code, piles) in [
            ("0.77", 400..424),
            ("0.137", 400..434),
            ("0.8", 90..96),
            ("0.B8", 90..97),
        ] {
            let game = from_code(Code::parse(code).unwrap(), Budget::default());
            game.tabulate(2000).unwrap();
            for (pile, target) in piles.flat_map(|pile| (0..17).map(move |target| (pile, target))) {
                let options = game.options(&[pile]).unwrap();
                let mut expected: Vec<_> = options.iter().flat_map(Series::iter).collect();
                expected.retain(|parts| game.sum(parts).unwrap() == Nimber(target));
                expected.sort_by_key(|parts| (pile - parts.iter().sum::<u64>(), parts.clone()));
                let mut found = Found::up_to(usize::MAX);
                game.options_worth(&[pile], Nimber(target), &mut found)
                    .unwrap();
                assert_eq!(found.into_vec(), expected, "{code} {pile} {target}");
            }
        }
    }
}
