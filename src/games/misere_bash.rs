//! Misère Bash, or the counting game: take 1..m, and taking the last loses. The mover loses when
//! n mod (m+1) is 1. Several piles are misère Nim on their remainders. O(1) a pile.

use std::rc::Rc;

use super::bash_sum::Bash;
use super::misere_nim::Tame;
use super::model::shortcut::{Verdict, WithShortcut};
use super::model::{
    Case, Entry, Field, Game, HeapGame, Kernel, Method, Outcome, Parameters, PileCase, PileForm,
    PileGame, Solved, parameters,
};
use crate::base::Result;
use crate::io::Input;

pub static MISERE_BASH: Entry = Entry {
    name: "misere-bash",
    aliases: &["count", "抢十", "抢数", "反巴什"],
    rule: "take 1..m of n; taking the last loses",
    layout: &[Field::Number("n"), Field::Number("m")],
    solved: Solved::ForOutcome,
    cases: |_| WithShortcut::boxed(Box::new(Cases), shortcut),
    piles: Some(PileForm {
        example: Some("3"),
        build: |list, _| Ok(misere(parameters(list, Bash::read)?)),
    }),
    kernel: Kernel {
        source: include_str!("misere_bash.rs"),
        function: Some("misere_bash_first_wins"),
        method: Method::Remainders,
        parameters: Parameters::Positive,
    },
};

mod kernel {
    /// The winner leaves one more than a multiple of m + 1.
    #[inline]
    pub fn misere_bash_first_wins(n: u64, m: u64) -> bool {
        (if m == u64::MAX { n } else { n % (m + 1) }) != 1
    }
}

fn misere(bash: Bash) -> Rc<dyn PileGame> {
    let (most, modulus) = (bash.most, bash.modulus());
    Rc::new(Tame {
        name: format!("{}:{most}", MISERE_BASH.name),
        principle: format!(
            "Misère Bash: take 1..{most}; taking the last stone loses. A pile counts as its size mod {modulus}."
        ),
        counts_up_to: Some(most),
        period: bash.period(),
        normal: Rc::new(bash),
    })
}

fn shortcut(numbers: &[u64]) -> Option<Verdict> {
    let &[n, m @ 1..=u64::MAX, ..] = numbers else {
        return None;
    };
    Some(Verdict {
        first_wins: kernel::misere_bash_first_wins(n, m),
        length: 2,
    })
}

struct Cases;

impl Game for Cases {
    fn read(&self, input: &mut dyn Input) -> Result<Box<dyn Case>> {
        let pile = input.number("the pile n")?;
        Ok(PileCase::boxed(misere(Bash::read(input)?), vec![pile]))
    }

    fn read_outcome(&self, input: &mut dyn Input) -> Result<Outcome> {
        let pile = input.number("the pile n")?;
        let most = Bash::read(input)?.most;
        Ok(Outcome::first_if(kernel::misere_bash_first_wins(
            pile, most,
        )))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::twin::{self, Twin};

    #[test]
    fn agrees_with_exhaustive_search() {
        for m in [1, 2, 3, 4, u64::MAX] {
            let twin = Twin::misere(twin::taking(move |take| take <= m));
            let name = format!("count:{m}");
            (0..30).for_each(|n| twin.check(&MISERE_BASH, &[n, m], &[n]));
            twin::lists(3, 8)
                .iter()
                .for_each(|piles| twin.check_piles(&name, piles));
            if m < u64::MAX {
                twin.check_period(&name);
            }
        }
    }

    #[test]
    fn counting_to_ten_is_won_by_saying_one_five_and_nine() {
        let wins_for_its_speaker = |said: &u64| !kernel::misere_bash_first_wins(10 - said, 3);
        assert_eq!(
            Vec::from_iter((0..=10).filter(wins_for_its_speaker)),
            [1, 5, 9]
        );
        assert_eq!(twin::answer(&MISERE_BASH, &[10, 3]), "First 1: 10 -> 9");
    }
}
