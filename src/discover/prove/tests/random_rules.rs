//! Whatever is proved of a random linear rule is held to the exact search of `rules`.

use super::Given;
use crate::base::{Budget, Outcome, Random};
use crate::discover::Of;
use crate::games::model::{Change, Found, Move, Position};
use crate::rules::Play;

const WORK_EACH: u64 = 20_000_000;

fn filled(random: &mut Random, shapes: &[&str]) -> String {
    let fill = |it: char, random: &mut Random| match it {
        'A' => random.between(1, 4).to_string(),
        'M' => random.between(2, 4).to_string(),
        'R' => random.between(0, 1).to_string(),
        'L' => random.between(3, 40).to_string(),
        _ => it.to_string(),
    };
    let shape = *random.pick(shapes);
    shape.chars().map(|it| fill(it, random)).collect()
}

#[rustfmt::skip]
const ONE_PILE: &[&str] = &[
    "n-A", "n-A", "n-A-A", "n-k for k in A..A+A", "n/M if n > 0", "n-k for k in 1..n/M",
    "n-k for k in 1..n if k%M == R", "n-k for k in powers(2)", "n-n%M-1", "n & n-1 if n > 0",
    "n-(n&-n) if n > 0", "n-max(1, n%M)", "n/2-A", "n+A if n < L and n%M == 1", "L-n if n > L/2",
    "[a, n-A-a] for a in 0..n", "[n/2, n/M] if n > 0", "copies(n%M-R, n-A)", "[] if n == A",
];
#[rustfmt::skip]
const TWO_PILES: &[&str] = &[
    "(x-A,y)", "(x,y-A)", "(x-A,y-A)", "(x-A,y+R)", "(y,x-A)", "(x-k,y) for k in 1..x",
    "(x,y-k) for k in 1..y", "(x-k,y-k) for k in 1..A", "(x-k,y+k) for k in 1..x",
    "(x-k,y-k) for k in 1..x if k%2 == R", "(x/2,y) if x > 0", "(k,x-k) for k in 1..x-1",
    "(x,b) for b in 0..min(x,y-1)", "(x-k,y-l) for k in 0..1 for l in 1..A", "(x-y,y) if y > 0",
];

#[rustfmt::skip]
const ENDINGS: &[&str] = &[
    "", "", "", "", "", " | --misere", " | --misere", " if turn == R", " if #%M != turn; stuck: win",
    "; end # == L: draw", " if turn == R; end #%7 == A and # < L: first; end # < A: lose; stuck: draw",
    "; mover: #%M == R", " if turn == R; mover: #/M%2; stuck: second if #%2 == R else win",
];

fn rule(random: &mut Random) -> String {
    let (start, moves, pile) = match random.chance(0.6) {
        true => ("", ONE_PILE, "n"),
        false => ("state x,y: ", TWO_PILES, *random.pick(&["x", "y", "(x+y)"])),
    };
    let filters = [
        "",
        "",
        "",
        "",
        " if n%M == R",
        " if n > L",
        " if n != L",
        " if n&A",
    ];
    let moves = (0..random.between(1, 3))
        .map(|_| filled(random, moves) + &filled(random, &filters).replace('n', pile));
    let moves = Vec::from_iter(moves).join("; ");
    let ending = match moves.contains('[') || moves.contains("copies") {
        true => String::new(),
        false => filled(random, ENDINGS).replace('#', pile),
    };
    format!("{start}{moves}{ending}")
}

fn hold_proofs_to_search(seed: u64, count: usize) {
    let (mut random, mut proved) = (Random::new(seed), 0);
    for _ in 0..count {
        let text = rule(&mut random);
        let given = Given::read(&text);
        let is_impartial = given.rule.rule.tree().is_impartial();
        let of = match given.play == Play::Normal && is_impartial && random.chance(0.4) {
            true => Of::Values,
            false => Of::Outcomes,
        };
        let proof = match given.prover(WORK_EACH).solve(of) {
            Ok(proof) => proof,
            Err(why) => {
                assert!(!why.to_string().contains("disagree"), "{text}");
                continue;
            }
        };
        proved += 1;
        let game = given
            .rule
            .rule
            .game(&[], given.play, Budget::default())
            .unwrap();
        let largest = if game.coordinates() == 1 { 1500 } else { 70 };
        for index in 0..60 {
            let number = |_| random.between(0, if index < 20 { 12 } else { largest });
            let piles: Vec<u64> = (0..game.coordinates()).map(number).collect();
            let position = Position::start(piles.clone());
            let outcome = game.outcome(&position).expect(&text);
            let exact = match of {
                Of::Values => game.heap_game().unwrap().value(&piles).unwrap().0 as i128,
                _ => outcome.score().into(),
            };
            assert_eq!(
                proof.entry(&piles, of).unwrap(),
                exact,
                "{text} at {piles:?}"
            );
            if index % 20 == 0 && outcome == Outcome::First {
                // The general search has an order of its own.
                let most = if is_impartial { 3 } else { 2000 };
                let mut found = Found::up_to(most);
                game.winning_moves(&position, &mut found).unwrap();
                let exact = Vec::from_iter(found.into_vec().iter().map(Move::to_string));
                let written = |after| {
                    let (pile, before) = (0, piles.clone());
                    Change {
                        pile,
                        before,
                        after,
                    }
                    .to_string()
                };
                let moves = proof.winning_options(&piles, 3).unwrap();
                let moves = Vec::from_iter(moves.into_iter().map(written));
                let is_same =
                    moves.len() == exact.len().min(3) && moves.iter().all(|it| exact.contains(it));
                assert!(
                    is_same && (moves == exact || !is_impartial),
                    "{text}: {moves:?}, {exact:?}"
                );
            }
        }
    }
    println!("{proved} of {count} rules were proved");
    assert!(2 * proved > count, "only {proved} rules were proved");
}

#[test]
fn proofs_of_random_rules_agree_with_search() {
    hold_proofs_to_search(1, 100);
}

#[test]
#[ignore = "a long sweep"]
fn proofs_of_thousands_of_random_rules_agree_with_search() {
    hold_proofs_to_search(2, 2000);
}
