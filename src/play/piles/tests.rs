//! The computers against every line of play, and typed moves against the legal ones.

use std::collections::HashMap;

use super::*;
use crate::games::catalogue::GameName;
use crate::io::Output;
use crate::play::console::visible_width;
use crate::play::learner::{self, Learner};
use crate::play::record::Seat;
use crate::play::strategy::{Choice, Medium, Perfect, Situation, Strategy};
use crate::play::{Console, Kind, board};

const SMALL_GAMES: [&str; 17] = [
    "count:3 10",
    "count:2 3 4",
    "bash:3 12",
    "nim 2 3 4",
    "nim 1 2 3",
    "misere-nim 1 1 5",
    "prime-power 12",
    "kayles 7",
    "dawson 9",
    "wythoff 4 7",
    "euclid 7 25",
    "fibonacci 12",
    "moore:2 2 3 1",
    "staircase 1 2 2",
    "lasker 5",
    "unequal-split 9",
    "range:2,3 4 7",
];

fn rules(command: &str) -> Piles {
    let (mut words, budget) = (command.split(' '), Budget::default());
    let game = GameName::parse(words.next().unwrap())
        .unwrap()
        .pile_game(budget)
        .unwrap();
    let start = Position::start(words.map(|pile| pile.parse().unwrap()).collect());
    Piles {
        game,
        start,
        title: command.into(),
        counting: None,
        budget,
    }
}

fn choose(strategy: &dyn Strategy<Piles>, record: &Record, random: &mut Random) -> Turn {
    let (moves, mut sink) = (
        Moves::of(&record.rules.game, &record.position).unwrap(),
        std::io::sink(),
    );
    let console = &mut Console::piped(std::io::empty(), Output::new(&mut sink));
    match strategy.choose(&mut Situation {
        record,
        seat: record.seat(Mover::Due),
        moves: &moves,
        random,
        console,
    }) {
        Ok(Choice::Play(turn)) => turn,
        _ => panic!("a computer plays on"),
    }
}

/// Whether `strategy` in `seat` wins against every line. No solver is asked.
fn always_wins(strategy: Option<&dyn Strategy<Piles>>, seat: Seat, record: &mut Record) -> bool {
    let moves = Moves::of(&record.rules.game, &record.position).unwrap();
    if moves.is_empty() {
        return (record.seat(Mover::Due) == seat) == record.rules.game.is_misere();
    }
    let (mover, mut turns) = (record.seat(Mover::Due), Vec::from_iter(moves.iter()));
    if let Some(strategy) = strategy.filter(|_| mover == seat) {
        let turn = choose(strategy, record, &mut Random::new(1));
        assert!(turns.contains(&turn));
        // With no strategy the search finds any win, and this one must then find it too.
        if !always_wins(None, seat, record) {
            record.play(record.seat(Mover::Due), turn);
            always_wins(Some(strategy), seat, record);
            record.rewind(record.turns.len() - 1);
            return false;
        }
        turns = vec![turn];
    }
    let mut wins_after = |turn: Turn| {
        record.play(record.seat(Mover::Due), turn);
        let wins = always_wins(strategy, seat, record);
        record.rewind(record.turns.len() - 1);
        wins
    };
    match (mover == seat, strategy) {
        (true, None) => turns.into_iter().any(wins_after),
        (false, None) => turns.into_iter().all(wins_after),
        (true, Some(_)) => {
            assert!(wins_after(turns.remove(0)), "a win was let go");
            true
        }
        (false, Some(_)) => {
            turns
                .into_iter()
                .map(wins_after)
                .filter(|wins| !wins)
                .count()
                == 0
        }
    }
}

fn assert_never_lets_a_win_go(strategy: &dyn Strategy<Piles>, rules: &Piles) {
    let wins = Seat::BOTH.map(|seat| always_wins(Some(strategy), seat, &mut Record::new(rules)));
    assert_ne!(wins[0], wins[1], "{}", rules.title);
}

#[test]
fn the_perfect_player_never_lets_a_win_go_from_either_seat() {
    SMALL_GAMES
        .iter()
        .for_each(|game| assert_never_lets_a_win_go(&Perfect, &rules(game)));
}

fn tally(strategy: &dyn Strategy<Piles>, command: &str) -> HashMap<String, u32> {
    let (rules, mut random, mut counts) = (rules(command), Random::new(1), HashMap::new());
    for _ in 0..3000 {
        let turn = choose(strategy, &Record::new(&rules), &mut random);
        *counts.entry(Move::Changes(turn).to_string()).or_default() += 1;
    }
    counts
}

#[test]
fn the_perfect_player_when_lost_draws_evenly_from_the_smallest_takes() {
    let counts = tally(&Perfect, "nim 1 2 3");
    assert!(
        ["1: 1 -> 0", "2: 2 -> 1", "3: 3 -> 2"]
            .iter()
            .all(|take| counts[*take] > 900),
        "{counts:?}"
    );
    assert_eq!(tally(&Perfect, "prime-power 600000000000000000").len(), 1);
}

#[test]
fn the_medium_player_moves_at_random_as_often_as_it_is_told() {
    let kept =
        tally(&Medium { mistakes: 0.2 }, "nim 1000000000000000000")["1: 1000000000000000000 -> 0"];
    assert!((2300..2500).contains(&kept), "{kept}");
}

/// The learner, with its share of right moves at the first and the last report.
fn trained(rules: &Piles, episodes: Option<u64>, seed: u64) -> (Learner<Piles>, [f64; 2]) {
    let (mut learner, mut shares) = (Learner::new(rules).unwrap(), Vec::new());
    let report = |progress: learner::Progress| {
        shares.push(progress.right as f64 / progress.marked as f64);
        Ok(())
    };
    learner
        .train(rules, episodes, &mut Random::new(seed), report)
        .unwrap();
    (learner, [shares[0], shares[shares.len() - 1]])
}

#[test]
fn the_learner_starts_ignorant_and_ends_perfect_whatever_the_seed() {
    for game in ["count:3 10", "bash:3 21", "nim 2 3 4"] {
        for seed in 0..30 {
            let (_, [first, last]) = trained(&rules(game), None, seed);
            assert!(first < 0.6 && last == 1.0, "{game}, seed {seed}");
        }
    }
    assert!(trained(&rules("nim 5 6 7"), Some(20), 1).1[1] < 0.8);
    for rules in SMALL_GAMES.map(rules) {
        assert_never_lets_a_win_go(&trained(&rules, None, 1).0, &rules);
    }
}

/// Calls `visit` at each position of a few random games.
fn wander(rules: &Piles, mut visit: impl FnMut(&Record, &Moves)) {
    for seed in 0..4 {
        let (mut record, mut random) = (Record::new(rules), Random::new(seed));
        while let Some(moves) = Moves::of(&rules.game, &record.position)
            .ok()
            .filter(|moves| !moves.is_empty() && record.turns.len() < 30)
        {
            visit(&record, &moves);
            record.play(record.seat(Mover::Due), moves.random(&mut random));
        }
    }
}

#[test]
fn every_legal_move_can_be_typed_in_short_or_as_solve_prints_it() {
    for rules in SMALL_GAMES.into_iter().chain(["octal:0.F7 9"]).map(rules) {
        wander(&rules, |record, moves| {
            let notation = Notation { record, moves };
            for turn in moves.iter() {
                for line in [
                    notation.write(&turn),
                    Move::Changes(turn.clone()).to_string(),
                ] {
                    assert_eq!(
                        notation.read(&line),
                        Ok(turn.clone()),
                        "{}: {line}",
                        rules.title
                    );
                }
            }
        });
    }
}

#[test]
fn no_line_is_read_as_an_illegal_move() {
    let pieces = [
        "0",
        "1",
        "2",
        "3",
        "5",
        "18446744073709551615",
        ",",
        "+",
        "->",
        "both",
        "(",
        ":",
    ];
    let mut random = Random::new(1);
    for rules in SMALL_GAMES.map(rules) {
        wander(&rules, |record, moves| {
            for _ in 0..100 {
                let line = Vec::from_iter((0..random.between(0, 5)).map(|_| *random.pick(&pieces)))
                    .join(" ");
                match (Notation { record, moves }).read(&line) {
                    Ok(turn) => assert!(
                        moves.iter().any(|legal| legal == turn),
                        "{}: {line}",
                        rules.title
                    ),
                    Err(complaint) => assert!(complaint.ends_with('.')),
                }
            }
        });
    }
}

#[test]
fn the_board_fits_the_screen_whatever_the_piles() {
    let max = u64::MAX;
    let many = format!("nim{}", " 12345".repeat(500));
    let games = [
        "nim 3 40 70",
        "kayles 200",
        &format!("nim {max} 1"),
        &many,
        "moore:2 900000 800000 5",
    ];
    let counts = [0, 10, 1000, max].map(|target| Piles {
        counting: Some(Counting {
            target,
            most: max / 4,
        }),
        ..rules(&format!("count:{} {target}", max / 4))
    });
    for mut rules in games.map(rules).into_iter().chain(counts) {
        rules.title.clear();
        wander(&rules, |record, _| {
            let lines = board::draw(
                record,
                [Kind::Human; 2],
                Some(Seat::One),
                &[],
                Size {
                    columns: 80,
                    rows: 24,
                },
            );
            let fits = |line: &String| visible_width(line) <= 80 || line.ends_with(".\x1b[0m");
            assert!(
                lines.len() <= 20 && lines.iter().all(fits),
                "{}",
                lines.join("\n")
            );
        });
    }
}
