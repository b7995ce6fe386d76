//! Damaged rules give an answer or an error, never a panic.

use std::time::Duration;

use super::pile_game;
use crate::base::{Budget, Random, Result};
use crate::games::model::{Found, Outcome, Position};
use crate::rules::Play;

const RULES: &[&str] = &[
    "n-k for k in 1..n if gcd(n,k) == 1",
    "n-d for d in divisors(n)[1:] if 1 < d < n; n-k for k in squares",
    "[a, n-k-a] for k in [1, 2] for a in 0..(n-k)/2",
    "[j for j in i..n-1] for i in 1..n",
    "n-1; copies(3, n/2) if n > 0 and n%2 == 0",
    "n*k for k in 2..9 if n < 100",
    "n - max(digits(n)) if n not in (0..1) else []",
    "state x,y: (x-k,y) for k in 1..x; (x-2*k,y+k) for k in 1..min(x,y)",
    "state l,r: [(l,a), (b,r)] for a,b in [(1,3), (2,5)] if l <= a and b <= r",
];

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "0", "1", "-", "+", "*", "/", "%", "**", "<<", "..", ",", ";", ":", "(", ")", "[", "]", "n", "k", " if ", " else ",
    " for k in ", " not ", " in ", "9223372036854775807", "-9223372036854775807", "1e18", "é", "\"", "#", "\n", "K", "[]",
];

fn mutated(random: &mut Random) -> String {
    let mut text: Vec<char> = random.pick(RULES).chars().collect();
    for _ in 0..random.between(1, 2) {
        let start = random.between(0, text.len() as u64) as usize;
        let end = text.len().min(start + random.between(0, 2) as usize);
        let piece = if random.chance(0.8) {
            *random.pick(PIECES)
        } else {
            ""
        };
        text.splice(start..end, piece.chars());
    }
    text.into_iter().collect()
}

fn exercise(rule: &str, play: Play) -> Result<()> {
    let budget = Budget {
        time: Duration::from_millis(2),
        memory: 1 << 18,
        ..Budget::default()
    };
    let game = pile_game(rule, &[], play, budget)?;
    if let Some(heaps) = game.heap_game() {
        heaps.tabulate(12)?;
    }
    let position = Position::start(vec![6; game.coordinates()]);
    game.legal_moves(&position)?;
    if game.outcome(&position)? == Outcome::First {
        game.winning_moves(&position, &mut Found::up_to(3))?;
    }
    game.explain(&position).map(drop)
}

#[test]
fn mutated_rules_never_panic() {
    let (mut random, mut answered) = (Random::new(8), 0);
    for _ in 0..20_000 {
        let rule = mutated(&mut random);
        let play = *random.pick(&[Play::Normal, Play::Normal, Play::Misere]);
        let outcome = std::panic::catch_unwind(|| exercise(&rule, play).is_ok());
        answered += usize::from(outcome.unwrap_or_else(|_| panic!("{rule} panicked")));
    }
    assert!(
        (500..15_000).contains(&answered),
        "{answered} rules were answered"
    );
}
