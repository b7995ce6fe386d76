//! Bash's game: take 1..m stones from one pile. A pile is worth n mod (m+1) (Bachet, 1612). O(1).

use super::bash_sum::{self, Bash};
use super::model::shortcut::{Verdict, WithShortcut};
use super::model::{
    Case, Entry, Field, Game, Heaps, Kernel, Method, Outcome, Parameters, PileCase, Solved,
};
use crate::base::Result;
use crate::io::Input;
use crate::sg::Nimber;

pub static BASH: Entry = Entry {
    name: "bash",
    aliases: &["巴什"],
    rule: "take 1..m of n",
    layout: &[Field::Number("n"), Field::Number("m")],
    solved: Solved::ForValue,
    cases: |_| WithShortcut::boxed(Box::new(Cases), shortcut),
    piles: Some(bash_sum::PILES),
    kernel: Kernel {
        source: include_str!("bash.rs"),
        function: Some("bash_value"),
        method: Method::Formula,
        parameters: Parameters::Positive,
    },
};

mod kernel {
    /// Whatever one player takes, the other can make up to m + 1.
    #[inline]
    pub fn bash_value(n: u64, m: u64) -> u64 {
        if m == u64::MAX { n } else { n % (m + 1) }
    }
}

fn shortcut(numbers: &[u64]) -> Option<Verdict> {
    let &[n, m @ 1..=u64::MAX, ..] = numbers else {
        return None;
    };
    Some(Verdict {
        first_wins: kernel::bash_value(n, m) != 0,
        length: 2,
    })
}

struct Cases;

impl Game for Cases {
    fn read(&self, input: &mut dyn Input) -> Result<Box<dyn Case>> {
        let pile = input.number("the pile n")?;
        Ok(PileCase::boxed(Heaps::of(Bash::read(input)?), vec![pile]))
    }

    fn read_value(&self, input: &mut dyn Input) -> Result<Nimber> {
        let pile = input.number("the pile n")?;
        Ok(kernel::bash_value(pile, Bash::read(input)?.most).into())
    }

    fn read_outcome(&self, input: &mut dyn Input) -> Result<Outcome> {
        Ok(self.read_value(input)?.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::twin::{self, Twin};

    #[test]
    fn agrees_with_exhaustive_search() {
        for m in (1..8).chain([u64::MAX - 1, u64::MAX]) {
            let twin = Twin::normal(twin::taking(move |take| take <= m));
            (0..30).for_each(|n| twin.check(&BASH, &[n, m], &[n]));
        }
    }

    #[test]
    fn the_empty_pile_counts_in_the_mex() {
        let values = [0, 1, 2, 3, 4, 5, 6].map(|n| kernel::bash_value(n, 2));
        assert_eq!(values, [0, 1, 2, 0, 1, 2, 0]);
    }

    #[test]
    fn the_largest_numbers_work() {
        let max = u64::MAX;
        assert_eq!(
            twin::answer(&BASH, &[max, max]),
            format!("First 1: {max} -> 0")
        );
        assert_eq!(twin::answer(&BASH, &[max, max - 1]), "Second");
    }
}
