//! The fitters on made-up sequences, with the evaluator as the judge of their formulas.

use super::synthesised;
use crate::base::{Budget, Random};
use crate::discover::fitters::{Sequence, period};
use crate::discover::{Clock, Clues, Of, Variables};
use crate::lang::eval::Evaluator;
use crate::lang::tree::Expr;
use crate::sg::Period;

fn evaluated(formula: &str, piles: usize) -> Option<Vec<u32>> {
    let mut formula = Evaluator::parse("a test", formula, &["n"], Budget::default()).unwrap();
    let entry = |n| formula.at(&[n as i64]).ok()?.try_into().ok();
    (0..piles).map(entry).collect()
}

fn printed(formula: &Expr) -> String {
    synthesised::with_loops(&Variables::of_numbers(&["n"]), &Clues::default()).print(formula)
}

fn confirmed(entries: &[u32], of: Of) -> Option<String> {
    let (sequence, clues) = (Sequence::new(entries, of), Clues::default());
    let table = synthesised::Tabulated {
        variables: Variables::of_numbers(&["n"]),
        clues: &clues,
        of,
        passes: 1,
    };
    let general = table.of_sequence(sequence, 0, &mut Clock::start(Budget::default()));
    let candidates = sequence.candidates().into_iter().chain(general.unwrap());
    let mut formulas = candidates.map(|it| printed(&it.formula));
    formulas.find(|it| evaluated(it, entries.len()).as_deref() == Some(entries))
}

const MEMBERS: [(Of, &str); 19] = [
    (Of::Values, "2*n+1-popcount(n)%2"),
    (Of::Values, "0 if n == 0 else g(n/3)+1 if n%3 == 0 else 0"),
    (Of::Values, "n/7 if n%7 == 0 else g(n-n/7-1)"),
    (Of::Values, "1 if n < 2 else 2*g(n/2)+2*(n%2)-1"),
    (Of::Values, "n/2 if n%2 == 0 else 0"),
    (Of::Values, "isqrt(n)"),
    (Of::Values, "(isqrt(24*n+25)+1)/6"),
    (Of::Values, "bitlen((n+2)/3)"),
    (Of::Values, "0 if n == 0 else g(3*n/4)+1"),
    (Of::Values, "v2(n+1)%3"),
    (Of::Values, "sum(digits(n))%4"),
    (Of::Values, "omega(n)-v2(n)"),
    (Of::Values, "len([d for d in divisors(n) if isprime(d)])"),
    (Of::Outcomes, "not isprime(n)"),
    (Of::Outcomes, "8*n+1 not in squares"),
    (Of::Outcomes, "n%4 != 2 and n not in squares"),
    (Of::Outcomes, "2*n+1 not in powers(3)"),
    (
        Of::Outcomes,
        "n%2 == 0 and not (popcount(n) == 1 and v2(n)%2 == 1)",
    ),
    (Of::Outcomes, "n == 0 or g(n/3) == 0"),
];

#[test]
fn members_of_each_family_get_a_formula_that_goes_on_holding() {
    for (of, truth) in MEMBERS {
        let far = evaluated(truth, 40_000).unwrap();
        let found = confirmed(&far[..8192], of).unwrap_or_else(|| panic!("none for {truth}"));
        assert!(
            evaluated(&found, far.len()) == Some(far),
            "{found} is not {truth}"
        );
    }
}

#[test]
fn one_late_exception_leaves_no_formula() {
    for (of, truth) in MEMBERS {
        for pile in [700, 8000] {
            let mut entries = evaluated(truth, 8192).unwrap();
            entries[pile] ^= 1;
            assert_eq!(confirmed(&entries, of), None, "{truth} at {pile}");
        }
    }
}

#[test]
fn random_sequences_get_no_formula_however_sparse_or_short() {
    let mut random = Random::new(1);
    for length in (0..70).chain((0..60).map(|it| 70 + 50 * it)) {
        let chance = *random.pick(&[0.5, 0.03, 0.003]);
        let entries: Vec<u32> = (0..length)
            .map(|_| u32::from(!random.chance(chance)))
            .collect();
        for of in [Of::Values, Of::Outcomes] {
            assert_eq!(confirmed(&entries, of), None, "{entries:?}");
        }
    }
}

#[test]
fn the_formula_of_any_period_gives_its_entries() {
    let mut random = Random::new(2);
    for _ in 0..3000 {
        let of = *random.pick(&[Of::Values, Of::Outcomes]);
        let (largest, saltus) = match of {
            Of::Values | Of::Answer => (
                random.between(1, 3),
                random.between(0, 1) * random.between(1, 4),
            ),
            Of::Outcomes => (1, 0),
        };
        let (preperiod, length) = (random.between(0, 6), random.between(1, 9));
        let mut entries: Vec<u32> = Vec::new();
        for n in 0..60 {
            entries.push(match n < preperiod + length {
                true => random.between(0, largest) as u32,
                false => entries[(n - length) as usize] + saltus as u32,
            });
        }
        let period = Period {
            preperiod,
            length,
            saltus,
        };
        let formula = printed(&period::formula(Sequence::new(&entries, of), period).unwrap());
        assert_eq!(evaluated(&formula, 60), Some(entries), "{formula}");
    }
}
