//! `grundy play`.

mod start;

use super::command::{Command, Completion, Flag, Status};
use super::{Arguments, options};
use crate::base::{Error, Random, Result, text};
use crate::io::parse_number;
use crate::play::{Console, Kind, Presented, Referee, Skill};
use start::Start;

pub static COMMAND: Command = Command {
    name: "play",
    usage: "[GAME | --rule RULE | --judge ID|FILE] [PILE...]",
    summary: "play, or watch computers play",
    about: "Plays a game from the piles or the position given; with --judge, from one case.\n\
            Alone, it starts the counting game: say 1 to 3 numbers, and whoever says 10\n\
            loses. On your turn you can also type help, hint, undo or quit.",
    examples: &[
        "grundy play nim 3 4 5 --players human,perfect",
        "grundy play bash:3 21 --players learner,random --games 100",
    ],
    words: &[Completion::Games],
    options: &[
        &options::PLAYERS,
        &options::LAST_WINS,
        &options::MISTAKES,
        &options::EPISODES,
        &options::GAMES,
        &options::SEED,
        &options::RULE,
        &options::WITH,
        &options::MISERE,
        &options::JUDGE,
        &options::BUDGET,
    ],
    run,
};

const USUAL_MISTAKES: f64 = 0.2;

fn run(arguments: &Arguments) -> Result<Status> {
    match start::contest(arguments)? {
        Start::Piles(rules) => hold(&rules, arguments),
        Start::Numbered(rules) => hold(&rules, arguments),
    }
}

fn hold(rules: &impl Presented, arguments: &Arguments) -> Result<Status> {
    let number =
        |flag: &Flag| arguments.parsed(flag, |value| parse_number(value, "a whole number"));
    let skill = Skill {
        mistakes: arguments
            .parsed(&options::MISTAKES, parse_probability)?
            .unwrap_or(USUAL_MISTAKES),
        episodes: number(&options::EPISODES)?,
    };
    let seed = options::seed(arguments)?;
    let (games, kinds) = (
        number(&options::GAMES)?,
        arguments.parsed(&options::PLAYERS, Kind::parse_pair)?,
    );
    if games.is_some() && kinds.is_none_or(|kinds| kinds.contains(&Kind::Human)) {
        return Err(Error::new(
            "--games needs two computers, as in --players perfect,random",
        ));
    }
    let mut stdout = std::io::stdout();
    let mut console = Console::standard(&mut stdout);
    let kinds = match kinds {
        None => Kind::ask_pair(rules.title(), &mut console)?,
        given => given,
    };
    if let Some(kinds) = kinds {
        let mut referee = Referee::new(rules, kinds, skill, Random::new(seed), &mut console)?;
        match games {
            Some(games) => referee.tally(games)?,
            None => referee.show_games()?,
        }
    }
    Ok(Status::Done)
}

/// Reads `0.2` or `20%`.
fn parse_probability(value: &str) -> Result<f64> {
    let (digits, whole) = value
        .strip_suffix('%')
        .map_or((value, 1.0), |digits| (digits, 100.0));
    let probability = digits.parse().ok().map(|number: f64| number / whole);
    probability
        .filter(|it| (0.0..=1.0).contains(it))
        .ok_or_else(|| {
            Error::new(format!(
                "expected a probability from 0 to 1, as in 0.2 or 20%, found {}",
                text::quoted(value)
            ))
        })
}
