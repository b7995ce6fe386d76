//! The game that `play` is asked for, and where it starts.

use std::ffi::OsString;
use std::io::Cursor;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use crate::base::{Budget, Error, ErrorKind, Result, text};
use crate::cli::subject::Subject;
use crate::cli::{Arguments, judged, options};
use crate::games::catalogue::{self, GameName};
use crate::games::model::{Counting, Field, PileGame, Position};
use crate::io::{Numbers, Output, Reader, parse_number};
use crate::play::{Numbered, Piles};
use crate::problem::generate::{Generator, InputFormat, Scale};
use crate::problem::{self, Opening, Problem};
use crate::rules::{GivenRule, Play, SearchedCase, read_position};
use crate::solve::Framing;

const COUNT: &str = "count";
const COUNTING_NAMES: [&str; 3] = [COUNT, "抢十", "抢数"];
const USUAL_COUNTING: Counting = Counting {
    target: 10,
    most: 3,
};
/// Some players never search, so a moment's search looks for a cycle or an overflow first.
const MOMENT: Duration = Duration::from_millis(200);

pub enum Start {
    Piles(Piles),
    Numbered(Numbered),
}

pub fn contest(arguments: &Arguments) -> Result<Start> {
    let words = &arguments.words[..];
    let Some(problem) = Subject::judge(arguments)? else {
        let (subject, words) = Subject::take(arguments)?;
        return at_position(&subject, words, arguments);
    };
    let at_position = || at_position(&judged::subject(&problem, arguments)?, words, arguments);
    if arguments.has(&options::WITH) {
        return at_position();
    }
    match at_case(&problem, arguments) {
        Err(error) if !words.is_empty() => at_position().map_err(|_| error),
        start => start,
    }
}

/// From the first game of an input file, of a case that `words` spell out, or of a small case.
fn at_case(problem: &Problem, arguments: &Arguments) -> Result<Start> {
    let (words, budget) = (&arguments.words[..], options::budget(arguments)?);
    let mut problem = problem.clone();
    let input = match words {
        [path] if Path::new(path).is_file() => std::fs::read(path).map_err(Error::reading)?,
        [] => {
            let case =
                Generator::new(&problem, options::seed(arguments)?).unplayed(Scale::SMALL)?;
            InputFormat::new(&problem).text(&[case]).into_bytes()
        }
        _ => {
            problem.framing = Framing::Once;
            spelt_out(words).into_bytes()
        }
    };
    let mut sink = std::io::sink();
    let mut reader = Reader::new(Box::new(Cursor::new(input)), Output::new(&mut sink));
    let title = text::visible(&problem.heading.title);
    match problem::opening(&problem, budget, &mut reader)? {
        Opening::Piles(game, piles) => Ok(on_piles(game, piles, &title, budget)),
        Opening::Searched(case) => Ok(numbered(case, &title, budget)),
        Opening::Other(_) => Err(Error::new("this problem's game is not played on piles")),
        Opening::Formula => Err(judged::no_rule()),
    }
}

fn on_piles(game: Rc<dyn PileGame>, piles: Vec<u64>, moves: &str, budget: Budget) -> Start {
    let fate = if game.is_misere() { "wins" } else { "loses" };
    Start::Piles(Piles {
        game,
        start: Position::start(piles),
        title: format!("{moves}. Whoever cannot move {fate}."),
        counting: None,
        budget,
    })
}

fn numbered(case: SearchedCase, title: &str, budget: Budget) -> Start {
    Start::Numbered(Numbered::new(
        case.search,
        &case.positions,
        title.into(),
        budget,
    ))
}

/// A rule that is not tabular.
fn searched(given: &GivenRule, play: Play, words: &[OsString], budget: Budget) -> Result<Start> {
    let (rule, numbers) = (given.rule.tree(), piles(words)?);
    let (mut input, mut positions) = (Numbers(&numbers), Vec::new());
    let hint = "give the position after the rule, with a list as [3,1,2] or as 3 3 1 2";
    loop {
        read_position(&rule.signature.layout, &mut input, &mut positions)
            .map_err(|error| error.with_hint(hint))?;
        match (input.0, rule.is_impartial()) {
            ([], _) => break,
            (_, true) => {}
            (_, false) => return Err(Error::new("this rule takes one position").with_hint(hint)),
        }
    }
    let search = |budget| given.rule.search(&given.arguments(None)?, play, budget);
    refuse_faults(budget, |moment| {
        search(moment)?.borrow_mut().result(&positions)
    })?;
    let search = search(budget)?;
    let case = SearchedCase { search, positions };
    Ok(numbered(case, &text::visible(&given.rule.name()), budget))
}

fn at_position(subject: &Subject, words: &[OsString], arguments: &Arguments) -> Result<Start> {
    let budget = options::budget(arguments)?;
    let first = arguments
        .words
        .first()
        .map(|word| word.to_string_lossy().to_lowercase())
        .unwrap_or_default();
    let name = first.split(':').next().unwrap_or_default();
    match subject {
        Subject::Named if name.starts_with(char::is_alphabetic) => {
            return Err(catalogue::unknown(name));
        }
        Subject::Named => return counting(None, words, arguments),
        Subject::Game(game) if COUNTING_NAMES.iter().any(|it| name.starts_with(it)) => {
            return counting(game.parameters.as_deref(), words, arguments);
        }
        _ if arguments.has(&options::LAST_WINS) => {
            return Err(Error::new(
                "--last-wins goes with the counting game, as in count:3 10",
            ));
        }
        Subject::Rule(given, play) if !given.rule.tree().is_tabular() => {
            return searched(given, *play, words, budget);
        }
        _ => {}
    }
    let game = subject.pile_game(arguments)?;
    if spelt_out(words).contains('[') {
        return Err(Error::new(
            "this game has no lists; give its piles as numbers",
        ));
    }
    let piles = piles(words)?;
    check_piles(&*game, &piles)?;
    let moves = match subject {
        Subject::Game(name) => moves_of(name),
        _ => text::visible(&game.name()),
    };
    if let Subject::Rule(..) = subject {
        let start = Position::start(piles.clone());
        refuse_faults(budget, |moment| {
            subject.pile_game_within(moment)?.outcome(&start)
        })?;
    }
    Ok(on_piles(game, piles, &moves, budget))
}

fn refuse_faults<T>(budget: Budget, search: impl FnOnce(Budget) -> Result<T>) -> Result<()> {
    let time = budget.time.min(MOMENT);
    match search(Budget { time, ..budget }) {
        Err(fault) if fault.kind() == ErrorKind::Invalid => Err(fault),
        _ => Ok(()),
    }
}

fn counting(most: Option<&str>, words: &[OsString], arguments: &Arguments) -> Result<Start> {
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
    Ok(Start::Piles(Piles {
        game,
        start: Position::start(piles),
        title,
        counting,
        budget,
    }))
}

fn spelt_out(words: &[OsString]) -> String {
    text::joined(words.iter().map(|word| word.to_string_lossy()), " ")
}

/// A pile of several coordinates may be written `3 4`, `3,4` or `(3,4)`. A list in brackets is
/// read as its length and then its items.
fn piles(words: &[OsString]) -> Result<Vec<u64>> {
    let text = spelt_out(words).replace('[', " [ ").replace(']', " ] ");
    let (mut numbers, mut open) = (Vec::new(), None);
    for word in text.split([' ', ',', '(', ')']).filter(|it| !it.is_empty()) {
        match (word, open) {
            ("[", None) => open = Some(numbers.len()),
            ("]", Some(start)) => {
                numbers.insert(start, (numbers.len() - start) as u64);
                open = None;
            }
            _ => numbers.push(parse_number(word, "a pile")?),
        }
    }
    match open {
        Some(_) => Err(Error::new("a list has no closing ]")),
        None => Ok(numbers),
    }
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
    let example = text::joined((3..).take(game.fixed_piles().unwrap_or(2 * width)), " ");
    Err(error.with_hint(&format!("list the piles after the game, as in {example}")))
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
