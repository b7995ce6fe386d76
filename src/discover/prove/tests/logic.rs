//! Each operation on automata, and each translated expression, against plain evaluation.

use std::rc::Rc;

use super::Given;
use crate::base::Random;
use crate::discover::prove::logic::{Automaton, Digits, Space};

const BOTH: [Digits; 2] = [Digits::Binary, Digits::Fibonacci];

fn space(digits: Digits) -> Rc<Space> {
    let space = Space::new(digits, 3);
    space.allow(u64::MAX);
    space
}

/// Any automaton at all that ignores leading zeros.
fn arbitrary(space: &Rc<Space>, tracks: &[usize], random: &mut Random) -> Automaton {
    let states = random.between(1, 4);
    let mut next: Vec<u64> = (0..states * 8)
        .map(|_| random.between(0, states - 1))
        .collect();
    next[0] = 0;
    let outputs: Vec<u64> = (0..states).map(|_| random.between(0, 1)).collect();
    let step = |&state: &u64, letter| next[state as usize * 8 + letter as usize];
    Automaton::build(space, tracks, 0, step, |&it| outputs[it as usize].into()).unwrap()
}

#[test]
fn words_stand_for_their_numbers() {
    let mut random = Random::new(1);
    for digits in BOTH {
        for size in (0..64).flat_map(|it| [it; 4]) {
            let numbers = [random.bits() >> size, random.between(0, 50)].map(i128::from);
            let word = digits.word(&numbers);
            assert!(word.windows(2).all(|it| digits.allows(it[0], it[1])));
            assert_eq!(digits.numbers(&word, 2).unwrap(), numbers);
        }
    }
    assert_eq!(Digits::Fibonacci.word(&[12]), [1, 0, 1, 0, 1]);
}

#[test]
fn operations_agree_with_brute_force() {
    let mut random = Random::new(2);
    for digits in BOTH.repeat(25) {
        let space = space(digits);
        let a = arbitrary(&space, &[0, 1], &mut random);
        let b = arbitrary(&space, &[1, 2], &mut random);
        let [and, or, without] = [a.and(&b), a.or(&b), a.without(&b)].map(Result::unwrap);
        let [not, swapped, diagonal] =
            [a.not(), a.rename(|it| 1 - it), a.rename(|_| 2)].map(Result::unwrap);
        let exists = a.project(|it| it == 0).unwrap();
        for code in 0..6 * 6 * 6 {
            let at @ [x, y, z] = [code % 6, code / 6 % 6, code / 36];
            let (p, q) = (a.at(&at), b.at(&at));
            assert_eq!(
                [and.at(&at), or.at(&at), without.at(&at)],
                [p & q, p | q, p & !q]
            );
            assert_eq!(not.at(&at), 1 - p);
            assert_eq!(swapped.at(&at), a.at(&[y, x]));
            assert_eq!(diagonal.at(&at), a.at(&[z, z]));
        }
        // With four states, a witness is at most a few digits longer than the number kept.
        for x in 0..6 {
            assert_eq!(exists.at(&[x]) == 1, (0..256).any(|y| a.at(&[x, y]) == 1));
        }
        let least = exists.position(1).unwrap().map(|it| it[0]);
        assert_eq!(least, (0..256).find(|&x| exists.at(&[x]) == 1));
        assert!(a.without(&not.not().unwrap()).unwrap().is_empty());
        assert_eq!(not.not().unwrap().states(), a.states());
    }
}

fn expression(random: &mut Random, depth: u32) -> String {
    if depth == 0 {
        return random
            .pick(&["x", "y", "x", "y", "0", "1", "2", "3", "(-2)", "37"])
            .to_string();
    }
    let shapes = [
        "A + B",
        "A - B",
        "-A",
        "~A",
        "not A",
        "3*A",
        "A * (B%3)",
        "A/2",
        "A/3",
        "A/-2",
        "A%4",
        "A%-3",
        "A/(B%3)",
        "A%(B%4-1)",
        "A << 1",
        "A >> 2",
        "A >> B%3-1",
        "A & B",
        "A | B",
        "A ^ B",
        "A == B",
        "A != B",
        "A < B",
        "A <= B",
        "A > B",
        "A >= B",
        "A and B",
        "A or B",
        "A if B else C",
        "abs(A)",
        "min(A,B)",
        "max(A,B)",
        "v2(A)%2",
        "(popcount(A)+B)%3",
        "bitlen(A) > 2",
        "1 << v2(A)",
        "2**(bitlen(A)-1)",
        "A in powers(2)",
        "A in powers(4)",
        "A in fibonacci",
        "A in [1,B]",
        "(A,B) in [(0,1),(2,C)]",
        "[4,0,7][A%5-2]",
        "[A,B][C%2]",
        "gcd(A,6)",
        "isprime(A%12)",
        "(A%3)**(B%3)",
        "sum([A,B])",
        "xor([A,B])",
        "max([A,B])",
        "sorted([A,B,C])[1]",
        "count([A,B],C)",
        "len([k for k in [A,B] if k > C])",
        "any([k%5 == 2 for k in A%16-8..B%8])",
        "all([k != B for k in powers(2,A%32)])",
        "[A,1] == [B,C]",
        "isqrt(5*A**2)",
        "automaton([3,0,1, 5,1,0], powers(2, x), [x/2])",
        "((A,1) if B else (2,C))[1]",
    ];
    let mut text = format!("({})", random.pick(&shapes));
    for hole in ["A", "B", "C"] {
        let depth = random.between(0, u64::from(depth) - 1) as u32;
        text = text.replace(hole, &expression(random, depth));
    }
    text
}

fn hold_expressions_to_the_evaluator(seed: u64, count: usize) {
    let (mut random, given) = (Random::new(seed), Given::read("state x,y: (x-1,y)"));
    let mut translated = 0;
    for digits in BOTH.repeat(count) {
        let (text, space) = (expression(&mut random, 3), space(digits));
        space.allow(10_000_000);
        let statement = given.statement(&text);
        let mut translator = statement.translator(&space.truth(true));
        let track = space.new_track();
        // Shifted, so that a track can hold the negative values that are tried.
        let graph = translator.number(&statement.formula.body).and_then(|term| {
            let terms = &translator.terms;
            let negated = terms.scale(-1, &term)?;
            Ok([terms.equate(track, &term)?, terms.equate(track, &negated)?])
        });
        let Ok(graph) = graph else {
            continue;
        };
        translated += 1;
        for size in [3, 3, 3, 9, 9, 9, 70, 70, 1 << 40].repeat(3) {
            let position = [0; 2].map(|_| random.between(0, size) as i64);
            let mut numbers = vec![0; track + 1];
            numbers[..2].copy_from_slice(&position.map(i128::from));
            let may_fail = translator.failures.at(&numbers) == 1;
            let Ok(value) = statement.at(&position) else {
                assert!(
                    may_fail || text.contains("5*"),
                    "{text} fails at {position:?}"
                );
                continue;
            };
            for guess in [value - 1, value, value + 1]
                .into_iter()
                .filter(|_| !may_fail)
            {
                numbers[track] = guess.abs().into();
                let holds = graph[usize::from(guess < 0)].at(&numbers) == 1;
                assert_eq!(
                    holds,
                    guess == value,
                    "{text} at {position:?} in {digits:?}"
                );
            }
        }
    }
    assert!(translated > count, "only {translated} were translated");
}

#[test]
fn translated_expressions_agree_with_the_evaluator() {
    hold_expressions_to_the_evaluator(3, 150);
}

#[test]
#[ignore = "a long sweep"]
fn thousands_of_translated_expressions_agree_with_the_evaluator() {
    hold_expressions_to_the_evaluator(4, 3000);
}
