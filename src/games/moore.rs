//! Moore's Nim: take any numbers from 1..k piles. The mover loses when the ones in every binary
//! column number a multiple of k+1 (Moore, 1910). O(n).

mod search;

use std::rc::Rc;

use super::model::{
    Case, Change, Entry, Field, Found, Game, Kernel, Method, MoveSeries, Outcome, Parameters,
    PileCase, PileForm, PileGame, Position, Series, Solved, explain, parameters,
};
use crate::base::text::joined;
use crate::base::{Budget, Error, Result};
use crate::io::Input;

pub static MOORE: Entry = Entry {
    name: "moore",
    aliases: &["k阶尼姆"],
    rule: "take any numbers from 1..k piles",
    layout: &[Field::Length("n"), Field::Number("k"), Field::List("piles")],
    solved: Solved::ForOutcome,
    cases: |budget| Box::new(Cases(budget)),
    piles: Some(PileForm {
        example: Some("2"),
        build: |list, budget| {
            Ok(Rc::new(Moore {
                most: parameters(list, read_most)?,
                budget,
            }))
        },
    }),
    kernel: Kernel {
        source: include_str!("moore.rs"),
        function: Some("moore_first_wins"),
        method: Method::Formula,
        parameters: Parameters::Positive,
    },
};

/// The mover loses when the ones in every binary column number a multiple of k + 1.
fn moore_first_wins(k: u64, piles: &[u64]) -> bool {
    let mut ones = [0; 64];
    moore_count(&mut ones, piles);
    moore_verdict(k, &ones)
}

/// Counts eight columns at a time, one in each byte of a word.
fn moore_count(ones: &mut [u64; 64], piles: &[u64]) {
    for chunk in piles.chunks(255) {
        for shift in 0..8 {
            let counts: u64 = chunk
                .iter()
                .map(|pile| (pile >> shift) & 0x0101_0101_0101_0101)
                .sum();
            for byte in 0..8 {
                ones[8 * byte + shift] += (counts >> (8 * byte)) & 255;
            }
        }
    }
}

fn moore_verdict(k: u64, ones: &[u64; 64]) -> bool {
    let remainder = |count: u64| if count <= k { count } else { count % (k + 1) };
    ones.iter().any(|&count| remainder(count) != 0)
}

/// Legal moves are listed only while that takes at most this many changes of piles.
const MOST_LISTED: u128 = 10_000;

fn read_most(input: &mut dyn Input) -> Result<u64> {
    input.positive("a number of piles k")
}

fn column_counts(piles: &[u64]) -> [u64; 64] {
    let mut ones = [0; 64];
    moore_count(&mut ones, piles);
    ones
}

struct Cases(Budget);

impl Game for Cases {
    fn read(&self, input: &mut dyn Input) -> Result<Box<dyn Case>> {
        let (count, most) = (input.number("the number of piles")?, read_most(input)?);
        let game = Rc::new(Moore {
            most,
            budget: self.0,
        });
        Ok(PileCase::boxed(game, input.list(count, "a pile")?))
    }

    fn read_outcome(&self, input: &mut dyn Input) -> Result<Outcome> {
        let (count, most) = (input.number("the number of piles")?, read_most(input)?);
        let mut ones = [0; 64];
        input.stream(count, "a pile", &mut |piles| {
            moore_count(&mut ones, piles);
            Ok(())
        })?;
        Ok(Outcome::first_if(moore_verdict(most, &ones)))
    }
}

struct Moore {
    /// The most piles that one move may change.
    most: u64,
    budget: Budget,
}

impl PileGame for Moore {
    fn name(&self) -> String {
        format!("moore:{}", self.most)
    }

    fn outcome(&self, position: &Position) -> Result<Outcome> {
        Ok(Outcome::first_if(moore_first_wins(
            self.most,
            &position.piles,
        )))
    }

    fn legal_moves(&self, position: &Position) -> Result<Vec<MoveSeries>> {
        let (mut moves, mut listed) = (Vec::<MoveSeries>::new(), 0);
        for (pile, &size) in position.piles.iter().enumerate() {
            let Some(takes) = Series::takes(size, 1, u64::MAX) else {
                continue;
            };
            // Each earlier move with a pile to spare may go on to this one.
            for index in 0..if self.most > 1 { moves.len() } else { 0 } {
                if moves[index].piles.len() as u64 == self.most {
                    continue;
                }
                let earlier = moves[index].clone();
                listed += u128::from(earlier.after.count) * earlier.piles.len() as u128;
                if listed > MOST_LISTED {
                    let name = self.name();
                    return Err(Error::limit(format!(
                        "{name} has too many moves to list here"
                    )));
                }
                for sizes in earlier.after.iter() {
                    let mut after = Series::single(sizes);
                    after.first.push(size - 1);
                    after.step.push(-1);
                    after.count = size;
                    moves.push(MoveSeries {
                        piles: [&earlier.piles[..], &[pile]].concat(),
                        after,
                    });
                }
            }
            moves.push(MoveSeries {
                piles: vec![pile],
                after: takes,
            });
        }
        Ok(moves)
    }

    fn allows(&self, changes: &[Change]) -> Option<bool> {
        let takes = changes.iter().all(|change| change.take().is_some());
        Some(takes && (1..=self.most).contains(&(changes.len() as u64)))
    }

    fn winning_moves(&self, position: &Position, found: &mut Found) -> Result<()> {
        search::winning_moves(self, &position.piles, found)
    }

    fn explain(&self, position: &Position) -> Result<Vec<String>> {
        let (piles, modulus) = (&position.piles, u128::from(self.most) + 1);
        let ones = column_counts(piles);
        let bits = ones.iter().rposition(|&count| count > 0).unwrap_or(0) + 1;
        let counts = || ones[..bits].iter().rev().map(|&count| u128::from(count));
        let binary = explain::shortened(piles.iter().map(|pile| format!("{pile:0bits$b}")), " ");
        Ok(vec![
            format!("Moore: take any numbers from 1..{} piles.", self.most),
            format!(
                "The mover loses when the ones in every binary column number a multiple of {modulus}."
            ),
            format!(
                "Piles in binary: {}",
                if piles.is_empty() { "none" } else { &binary }
            ),
            format!("Ones by column:  {}", joined(counts(), " ")),
            format!(
                "Remainders:      {}",
                joined(counts().map(|count| count % modulus), " ")
            ),
        ])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Random;
    use crate::games::model::Move;
    use crate::games::twin::{self, Step, Twin};

    fn extend(piles: &[u64], k: u64, sizes: &[(usize, u64)], options: &mut Vec<Step>) {
        for pile in sizes.last().map_or(0, |last| last.0 + 1)..piles.len() {
            for size in (0..piles[pile]).rev() {
                let sizes = [sizes, &[(pile, size)]].concat();
                options.push(twin::resizing(piles, &sizes));
                if k > 1 {
                    extend(piles, k - 1, &sizes, options);
                }
            }
        }
    }

    #[test]
    fn agrees_with_exhaustive_search() {
        for k in [1, 2, 3, u64::MAX] {
            let twin = Twin::normal(move |piles| {
                let mut options = Vec::new();
                extend(piles, k, &[], &mut options);
                options
            });
            for piles in [
                twin::lists(3, 6),
                twin::lists(4, 3),
                vec![vec![2, 4, 3, 1, 5], vec![9, 12, 7]],
            ]
            .concat()
            {
                twin.check(&MOORE, &twin::counted(&[k], &piles), &piles);
                twin.check_piles(&format!("moore:{k}"), &piles);
            }
        }
    }

    #[test]
    fn large_positions_have_winning_moves_though_their_moves_are_not_listed() {
        let mut random = Random::new(1);
        for (count, most, wanted) in [(9, 4, 1001), (40, 7, 1001), (5000, 2, 1001), (5000, 900, 3)]
        {
            let position = Position::start((0..count).map(|_| random.bits()).collect());
            let game = Moore {
                most,
                budget: Budget::default(),
            };
            let mut found = Found::up_to(wanted);
            game.winning_moves(&position, &mut found).unwrap();
            assert!(found.is_full() && game.legal_moves(&position).is_err());
            for winning in found.into_vec() {
                let Move::Changes(changes) = winning else {
                    panic!("{winning}")
                };
                assert_eq!(game.allows(&changes), Some(true));
                let mut piles = position.piles.clone();
                changes
                    .iter()
                    .for_each(|change| piles[change.pile] = change.after[0]);
                let ones = |bit: u32| piles.iter().map(|pile| (pile >> bit) & 1).sum::<u64>();
                assert!((0..64).all(|bit| ones(bit) % (most + 1) == 0));
            }
        }
    }
}
