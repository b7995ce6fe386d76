//! Naive twins of the judge presets. Each draws small cases in its judge's layout and answers them by
//! searching the game as the judge states it, so they share nothing with the presets' formulas.

mod boards;
mod case;
mod dice;
mod graphs;
mod lists;
mod nim;
mod nimbers;
mod one_pile;
mod search;
mod sides;
mod splits;
mod strips;
mod table;
mod take_away;
mod two_piles;

use case::Case;
use dice::Dice;
use std::collections::{BTreeMap, HashSet};

pub use table::TWINS;

/// How many cases are drawn to choose from, so that rare verdicts turn up.
const DRAWS: usize = 100;

/// How a judge strings its cases together.
#[derive(Clone, Copy)]
enum Framing {
    Once,
    Counted,
    ToTheEnd,
    Until(&'static str),
}

pub struct Twin {
    /// The problems with this game, layout and output, separated by spaces.
    ids: &'static str,
    framing: Framing,
    /// The answers to a win and a loss; `{case}` is the case's number and `{}` its detail.
    words: [&'static str; 2],
    draw: fn(&mut Dice) -> Case,
}

/// A whole input and the exact output that the judge expects for it.
pub struct Example {
    pub input: String,
    pub output: String,
}

/// The twin of the preset `id`.
pub fn twin_of(id: &str) -> Option<&'static Twin> {
    TWINS.iter().find(|twin| twin.ids().any(|own| own == id))
}

impl Twin {
    pub fn ids(&self) -> impl Iterator<Item = &'static str> {
        self.ids.split(' ')
    }

    pub fn has_one_case_an_input(&self) -> bool {
        matches!(self.framing, Framing::Once)
    }

    /// Up to `cases` different cases: one input, or an input each where the judge gives one case at a time.
    /// Wins and losses, with and without the problem's trap, take turns, so four cases show them all.
    pub fn examples(&self, seed: u64, cases: usize) -> Vec<Example> {
        let mut dice = Dice::new(seed);
        let mut chosen = self.varied_cases(&mut dice);
        chosen.truncate(cases);
        let chosen = dice.shuffled(chosen);
        let per_input = if self.has_one_case_an_input() {
            1
        } else {
            cases
        };
        chosen
            .chunks(per_input)
            .map(|cases| self.example(cases))
            .collect()
    }

    fn varied_cases(&self, dice: &mut Dice) -> Vec<Case> {
        let mut seen = HashSet::new();
        let mut seen_of_kind = BTreeMap::new();
        let mut by_turn = BTreeMap::new();
        for case in (0..DRAWS).map(|_| (self.draw)(dice)) {
            if seen.insert(case.input.clone()) {
                let kind = (!case.is_trap, case.first_wins);
                let turn = seen_of_kind.entry(kind).or_insert(0);
                *turn += 1;
                by_turn.insert((*turn, kind), case);
            }
        }
        let cases: Vec<Case> = by_turn.into_values().collect();
        let shows = |verdict| cases.iter().take(4).any(|case| case.first_wins == verdict);
        let has_one_answer = self.words[0] == self.words[1];
        assert!(
            has_one_answer || shows(true) && shows(false),
            "{} drew only one verdict",
            self.ids
        );
        cases
    }

    fn example(&self, cases: &[Case]) -> Example {
        let body: String = cases
            .iter()
            .map(|case| format!("{}\n", case.input))
            .collect();
        let input = match self.framing {
            Framing::Once | Framing::ToTheEnd => body,
            Framing::Counted => format!("{}\n{body}", cases.len()),
            Framing::Until(end) => format!("{body}{end}\n"),
        };
        let answer = |(case, number): (&Case, u32)| {
            let words = self.words[usize::from(!case.first_wins)];
            words
                .replace("{case}", &number.to_string())
                .replace("{}", &case.detail)
                + "\n"
        };
        Example {
            input,
            output: cases.iter().zip(1..).map(answer).collect(),
        }
    }
}
