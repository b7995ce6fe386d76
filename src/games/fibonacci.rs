//! Fibonacci Nim: take at most twice the last take, and not all at first. The Fibonacci numbers
//! lose (Whinihan, 1963). O(log n).
//!
//! It is `dynamic` with k = 2, which finds its moves.

use std::rc::Rc;

use super::dynamic::Dynamic;
use super::model::{
    Case, Entry, Field, Game, Kernel, Method, Outcome, Parameters, PileCase, PileForm, Solved,
};
use crate::base::Result;
use crate::io::Input;

pub static FIBONACCI: Entry = Entry {
    name: "fibonacci",
    aliases: &["斐波那契", "斐波那契尼姆"],
    rule: "take at most twice the last take; not all at first",
    layout: &[Field::Number("n")],
    solved: Solved::ForOutcome,
    cases: |budget| Box::new(Cases(Dynamic::new(FIBONACCI.name.into(), 2, budget))),
    piles: Some(PileForm {
        example: None,
        build: |_, budget| Ok(Dynamic::new(FIBONACCI.name.into(), 2, budget)),
    }),
    kernel: Kernel {
        source: include_str!("fibonacci.rs"),
        function: Some("fibonacci_take"),
        method: Method::Zeckendorf,
        parameters: Parameters::Any,
    },
};

mod kernel {
    /// The least winning take, or 0: the last term when n is written greedily in Fibonacci numbers.
    pub fn fibonacci_take(n: u64) -> u64 {
        let mut previous: u64 = 1;
        let mut term: u64 = 1;
        while term < n && previous <= n - term {
            term += previous;
            previous = term - previous;
        }
        let mut left = if term >= n { 0 } else { n };
        while left != 0 && left != term {
            if term < left {
                left -= term;
            }
            previous = term - previous;
            term -= previous;
        }
        left
    }
}

struct Cases(Rc<Dynamic>);

impl Game for Cases {
    fn read(&self, input: &mut dyn Input) -> Result<Box<dyn Case>> {
        Ok(PileCase::boxed(
            self.0.clone(),
            vec![input.number("the pile n")?],
        ))
    }

    fn read_outcome(&self, input: &mut dyn Input) -> Result<Outcome> {
        Ok(Outcome::first_if(
            kernel::fibonacci_take(input.number("the pile n")?) != 0,
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{dynamic, twin};

    #[test]
    fn agrees_with_exhaustive_search() {
        let twin = dynamic::tests::twin(2);
        for n in 0..100 {
            twin.check(&FIBONACCI, &[n], &[n, 0]);
            let take = kernel::fibonacci_take(n);
            let least = (take > 0).then(|| format!("1: {n} -> {}", n - take));
            assert_eq!(twin.moves_to(&[n, 0], 0).first(), least.as_ref());
        }
    }

    #[test]
    fn fibonacci_numbers_lose_and_their_neighbours_win_over_all_of_u64() {
        let pairs =
            std::iter::successors(Some((3u64, 5u64)), |&(a, b)| Some((b, a.checked_add(b)?)));
        for (_, n) in pairs {
            assert_eq!(twin::answer(&FIBONACCI, &[n]), "Second");
            assert_eq!(
                twin::answer(&FIBONACCI, &[n + 1]),
                format!("First 1: {} -> {n}", n + 1)
            );
            assert_eq!([n, n + 1].map(kernel::fibonacci_take), [0, 1]);
        }
        let left = u64::MAX - kernel::fibonacci_take(u64::MAX);
        assert!(
            twin::answer(&FIBONACCI, &[u64::MAX])
                .starts_with(&format!("First 1: {} -> {left}", u64::MAX))
        );
    }
}
