//! `grundy play`.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use super::command::{Command, Completion, Flag, Status};
use super::subject::Subject;
use super::{Arguments, options};
use crate::base::{Budget, Error, ErrorKind, Random, Result, text};
use crate::games::catalogue::{self, GameName};
use crate::games::model::{Counting, Field, PileGame, Position};
use crate::io::parse_number;
use crate::play::{Console, Kind, Piles, Referee, Skill};

pub static COMMAND: Command = Command {
    name: "play",
    usage: "[GAME | --rule RULE] [PILE...]",
    summary: "play, or watch computers play",
    about: "Plays a game on piles. Alone, it starts the counting game: say 1 to 3 numbers,\n\
            and whoever says 10 loses. On your turn you can also type hint, undo or quit.",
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
        &options::BUDGET,
    ],
    run,
};

const COUNT: &str = "count";
const USUAL_COUNTING: Counting = Counting {
    target: 10,
    most: 3,
};
const USUAL_MISTAKES: f64 = 0.2;

fn run(arguments: &Arguments) -> Result<Status> {
    let rules = rules(arguments)?;
    let number =
        |flag: &Flag| arguments.parsed(flag, |value| parse_number(value, "a whole number"));
    let skill = Skill {
        mistakes: arguments
            .parsed(&options::MISTAKES, parse_probability)?
            .unwrap_or(USUAL_MISTAKES),
        episodes: number(&options::EPISODES)?,
    };
    let seed = number(&options::SEED)?.unwrap_or_else(|| RandomState::new().hash_one(0));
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
        None => Kind::ask_pair(&rules.title, &mut console)?,
        given => given,
    };
    if let Some(kinds) = kinds {
        let mut referee = Referee::new(&rules, kinds, skill, Random::new(seed), &mut console)?;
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

fn rules(arguments: &Arguments) -> Result<Piles> {
    let (subject, words) = Subject::take(arguments)?;
    let first = arguments
        .words
        .first()
        .map(|word| word.to_string_lossy().to_lowercase())
        .unwrap_or_default();
    let name = first.split(':').next().unwrap_or_default();
    match &subject {
        Subject::Named if name.starts_with(char::is_alphabetic) => {
            return Err(catalogue::unknown(name));
        }
        Subject::Named => return counting(None, words, arguments),
        Subject::Game(game) if name == COUNT => {
            return counting(game.parameters.as_deref(), words, arguments);
        }
        _ if arguments.has(&options::LAST_WINS) => {
            return Err(Error::new(
                "--last-wins goes with the counting game, as in count:3 10",
            ));
        }
        _ => {}
    }
    let game = subject.pile_game(arguments)?;
    let piles = piles(words)?;
    check_piles(&*game, &piles)?;
    let moves = match &subject {
        Subject::Game(name) => moves_of(name),
        _ => text::visible(&game.name()),
    };
    let title = format!(
        "{moves}. Whoever cannot move {}.",
        if game.is_misere() { "wins" } else { "loses" }
    );
    let (budget, start) = (options::budget(arguments)?, Position::start(piles));
    if let Subject::Rule(..) = subject {
        refuse_faults(&subject, &start, budget)?;
    }
    Ok(Piles {
        game,
        start,
        title,
        counting: None,
        budget,
    })
}

/// Reports a cycle or an overflow that a moment's search finds, since some players never search.
fn refuse_faults(rule: &Subject, start: &Position, budget: Budget) -> Result<()> {
    let time = budget.time.min(Duration::from_millis(200));
    match rule
        .pile_game_within(Budget { time, ..budget })?
        .outcome(start)
    {
        Err(fault) if fault.kind() == ErrorKind::Invalid => Err(fault),
        _ => Ok(()),
    }
}

fn counting(most: Option<&str>, words: &[OsString], arguments: &Arguments) -> Result<Piles> {
    let most = most.map_or(Ok(USUAL_COUNTING.most), |most| {
        parse_number(most, "the most numbers in a turn")
    })?;
    let (name, fate) = if arguments.has(&options::LAST_WINS) {
        ("bash", "wins")
    } else {
        (COUNT, "loses")
    };
    let budget = options::budget(arguments)?;
    let game = GameName::parse(&format!("{name}:{most}"))?.pile_game(budget)?;
    let piles = if words.is_empty() {
        vec![USUAL_COUNTING.target]
    } else {
        piles(words)?
    };
    let (title, counting) = match piles[..] {
        [target] => (
            format!(
                "Count to {target}: say the next 1 to {most} numbers. Whoever says {target} {fate}."
            ),
            Some(Counting { target, most }),
        ),
        _ => (
            format!("Take 1 to {most} from one pile. Whoever takes the last stone {fate}."),
            None,
        ),
    };
    Ok(Piles {
        game,
        start: Position::start(piles),
        title,
        counting,
        budget,
    })
}

/// A pile of several coordinates may be written `3 4`, `3,4` or `(3,4)`.
fn piles(words: &[OsString]) -> Result<Vec<u64>> {
    let text = text::joined(words.iter().map(|word| word.to_string_lossy()), " ");
    let numbers = text
        .split([' ', ',', '(', ')'])
        .filter(|word| !word.is_empty());
    numbers.map(|word| parse_number(word, "a pile")).collect()
}

fn check_piles(game: &dyn PileGame, numbers: &[u64]) -> Result<()> {
    let (name, width, found) = (
        text::visible(&game.name()),
        game.coordinates(),
        numbers.len(),
    );
    let expected = match game.fixed_piles() {
        Some(1) if found != 1 => "one pile".into(),
        Some(fixed) if found != fixed => format!("{fixed} piles"),
        _ if width > 1 && (found == 0 || found % width != 0) => {
            format!("piles of {width} numbers each")
        }
        _ if found == 0 => "at least one pile".into(),
        _ => return Ok(()),
    };
    let error = Error::new(format!("{name} is played on {expected}"));
    Err(error.with_hint("list the piles after the game, as in `grundy play nim 3 4 5`"))
}

/// As in `range: take l..r from one pile, with l = 2, r = 5`.
fn moves_of(game: &GameName) -> String {
    let letter = |field: &Field| match field {
        Field::Number(letter) => Some(*letter),
        _ => None,
    };
    let letters = game.entry.layout.iter().filter_map(letter).rev();
    let values = game.parameters.iter().flat_map(|list| list.rsplit(','));
    let mut settings = Vec::from_iter(
        letters
            .zip(values)
            .map(|(letter, value)| format!("{letter} = {value}")),
    );
    settings.reverse();
    match settings.is_empty() {
        true => format!("{game}: {}", game.entry.rule),
        false => format!(
            "{}: {}, with {}",
            game.entry.name,
            game.entry.rule,
            settings.join(", ")
        ),
    }
}
