//! What a command is about: a game of the catalogue, a rule, or cases that name their own.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::rc::Rc;

use super::{Arguments, COMMANDS, judged, options, posed};
use crate::base::{Budget, Error, Result, text};
use crate::discover::beyond::{Beyond, BeyondCases, Patterns, Proofs};
use crate::discover::prove::Statement;
use crate::discover::trust::{self, Trust, TrustedProblem};
use crate::discover::{BoundRule, View};
use crate::games::catalogue::{self, GameName};
use crate::games::model::{Field, PileCases, PileGame, Solved, no_value};
use crate::io::Reader;
use crate::lang::tree::Payoff;
use crate::problem::presets;
use crate::problem::{self, Problem};
use crate::rules::{GivenRule, Play, SearchedCases, SearchedPiles};
use crate::solve::{Answer, Framing, Games, Solver, Words};

pub enum Subject {
    Named,
    Game(GameName),
    Rule(GivenRule, Play),
    Problem(Rc<Problem>),
}

/// Answers a whole input.
pub type Answerer = Box<dyn Fn(&mut Reader) -> Result<()>>;

impl Subject {
    /// The subject that an option or the first word names, and the words that are left.
    pub fn take(arguments: &Arguments) -> Result<(Self, &[OsString])> {
        arguments.at_most_one(&[&options::RULE, &options::JUDGE])?;
        if let Some(rule) = Self::rule(arguments)? {
            return Ok((rule, &arguments.words));
        }
        if let Some(problem) = Self::judge(arguments)? {
            return Ok((Self::Problem(Rc::new(problem)), &arguments.words));
        }
        if let [first, rest @ ..] = &arguments.words[..]
            && let Some(game) = Self::game(first)
        {
            return Ok((game, rest));
        }
        Ok((Self::Named, &arguments.words))
    }

    /// For commands that take the game of a judge's problem, with `--with` for its fields.
    pub fn take_game(arguments: &Arguments) -> Result<(Self, &[OsString])> {
        match Self::judge(arguments)? {
            Some(problem) => Ok((judged::subject(&problem, arguments)?, &arguments.words)),
            None => Self::take(arguments),
        }
    }

    pub fn judge(arguments: &Arguments) -> Result<Option<Problem>> {
        arguments.at_most_one(&[&options::RULE, &options::JUDGE])?;
        let Some(name) = arguments.value(&options::JUDGE) else {
            return Ok(None);
        };
        arguments.at_most_one(&[&options::MISERE, &options::JUDGE])?;
        Self::refuse_game_beside("--judge", arguments)?;
        problem::find(name).map(Some)
    }

    /// The subject that a folder of samples is named after.
    pub fn of_folder(name: &OsStr) -> Option<Self> {
        let preset = || problem::read(&presets::find(name.to_str()?)?.source()).ok();
        Self::game(name).or_else(|| Some(Self::Problem(Rc::new(preset()?))))
    }

    fn game(word: &OsStr) -> Option<Self> {
        GameName::parse(word.to_str()?).ok().map(Self::Game)
    }

    fn refuse_game_beside(option: &str, arguments: &Arguments) -> Result<()> {
        match arguments.words.first() {
            Some(word) if Self::game(word).is_some() && !Path::new(word).exists() => {
                Err(Error::new(format!("give a game or {option}, not both")))
            }
            _ => Ok(()),
        }
    }

    fn rule(arguments: &Arguments) -> Result<Option<Self>> {
        let Some(text) = arguments.value(&options::RULE) else {
            let flags = [&options::WITH, &options::MISERE];
            return match flags.iter().find(|flag| arguments.has(flag)) {
                Some(flag) => Err(Error::new(format!(
                    "{} needs --rule; a built-in game is varied by its name, as in bash:3 or misere-nim",
                    flag.name
                ))),
                None => Ok(None),
            };
        };
        Self::refuse_game_beside("--rule", arguments)?;
        let settings: Vec<&str> = arguments.values(&options::WITH).collect();
        let play = match arguments.has(&options::MISERE) {
            true => Play::Misere,
            false => Play::Normal,
        };
        Ok(Some(Self::Rule(GivenRule::read(text, &settings)?, play)))
    }

    /// The subject as a game on piles, to play or to tabulate.
    pub fn pile_game(&self, arguments: &Arguments) -> Result<Rc<dyn PileGame>> {
        self.pile_game_within(options::budget(arguments)?)
    }

    pub fn pile_game_within(&self, budget: Budget) -> Result<Rc<dyn PileGame>> {
        match self {
            Self::Game(game) => game.pile_game(budget),
            Self::Rule(given, play) => given.rule.game(&given.arguments(None)?, *play, budget),
            _ => Err(Error::new("name a game, as in bash:3, or give --rule")),
        }
    }

    /// The subject as a table. `swept` is the value of a parameter that was given a range.
    pub fn view(&self, swept: Option<i64>, budget: Budget) -> Result<View> {
        match self {
            Self::Game(game) => View::of_game(game, budget),
            Self::Rule(given, play) => {
                let rule = BoundRule::new(&given.rule, given.arguments(swept)?, *play);
                View::of_rule(rule, budget)
            }
            _ => Err(Error::new("name a game, as in bash:3, or give --rule")),
        }
    }

    /// Cases of piles, of which those out of reach are left to an observed pattern.
    fn with_fallback(&self, arguments: &Arguments) -> Result<Games> {
        let trust = options::trust(arguments);
        let budget = options::budget(arguments)?;
        let game = self.pile_game_within(match trust {
            Trust::Given if !arguments.has(&options::BUDGET) => Budget {
                time: trust::PATIENCE,
                ..budget
            },
            _ => budget,
        })?;
        let patterns = Patterns::new(game.clone(), self.view(None, budget)?, trust);
        let proofs = match self {
            Self::Rule(given, play) => Some(proofs(given, *play, arguments)?),
            _ => None,
        };
        let game = Beyond::new(game, proofs, Some(patterns));
        Ok(Games::One(Box::new(PileCases(game))))
    }

    pub fn answerer(&self, arguments: &Arguments) -> Result<Answerer> {
        let budget = options::budget(arguments)?;
        let answer = answer(arguments)?;
        if arguments.has(&options::ASSUME) && !matches!(self, Self::Rule(..)) {
            return Err(Error::new("--assume needs --rule"));
        }
        let games = match self {
            Self::Named => Games::Named(budget),
            Self::Problem(problem) => {
                refuse_other_formats(arguments)?;
                if answer == Answer::Explanation {
                    arguments.at_most_one(&[&options::EXPLAIN, &options::TRUST_PATTERN])?;
                    let problem = problem.clone();
                    return Ok(Box::new(move |reader| {
                        problem::explain(&problem, budget, reader)
                    }));
                }
                let problem =
                    TrustedProblem::new(problem.clone(), options::trust(arguments), budget);
                return Ok(Box::new(move |reader| problem.answer(reader)));
            }
            Self::Game(game)
                if answer == Answer::Value && game.entry.solved == Solved::ForOutcome =>
            {
                return Err(no_value(game.entry.name));
            }
            Self::Rule(_, Play::Misere) if answer == Answer::Value => {
                return Err(no_value("a rule in misère play"));
            }
            Self::Rule(given, _)
                if !given.rule.tree().is_tabular()
                    && options::trust(arguments) == Trust::Given
                    && matches!(answer, Answer::Verdict | Answer::Value) =>
            {
                let problem =
                    TrustedProblem::new(posed::problem(arguments)?.0, Trust::Given, budget);
                return Ok(Box::new(move |reader| problem.answer(reader)));
            }
            Self::Rule(given, play) if !given.rule.tree().is_tabular() => {
                if answer == Answer::Value && given.rule.tree().payoff == Payoff::Outcome {
                    return Err(no_value("a rule with turn or a clause, and no score,"));
                }
                let search = given.rule.search(&given.arguments(None)?, *play, budget)?;
                let (rule, searched) = (given.rule.tree(), SearchedCases(search.clone()));
                if rule.payoff == Payoff::Outcome && rule.signature.layout.is_fixed() {
                    let piles = Rc::new(SearchedPiles {
                        name: given.rule.name(),
                        search,
                    });
                    let game = Beyond::new(piles, Some(proofs(given, *play, arguments)?), None);
                    Games::One(Box::new(BeyondCases { searched, game }))
                } else {
                    Games::One(Box::new(searched))
                }
            }
            Self::Rule(..) => self.with_fallback(arguments)?,
            Self::Game(game) if arguments.has(&options::TRUST_PATTERN) && reads_piles(game) => {
                self.with_fallback(arguments)?
            }
            Self::Game(game) => Games::One(match game.parameters {
                Some(_) => Box::new(PileCases(game.pile_game(budget)?)),
                None => (game.entry.cases)(budget),
            }),
        };
        let solver = Solver {
            games,
            framing: arguments.parsed(&options::CASES, Framing::parse)?,
            answer,
            words: arguments
                .parsed(&options::WORDS, Words::parse)?
                .unwrap_or_default(),
        };
        Ok(Box::new(move |reader| solver.run(reader)))
    }
}

/// Those that may answer where the search of a rule is refused.
fn proofs(given: &GivenRule, play: Play, arguments: &Arguments) -> Result<Proofs> {
    let budget = options::budget(arguments)?;
    let assumed = arguments.values(&options::ASSUME).map(|text| {
        let formula = given
            .formula(options::ASSUME.name, text, None, budget)?
            .tree()
            .clone();
        let arguments = given.arguments_of(&formula.signature, None)?;
        Ok(Statement { formula, arguments })
    });
    let assumed = assumed.collect::<Result<_>>()?;
    let rule = BoundRule::new(&given.rule, given.arguments(None)?, play);
    Ok(Proofs::new(rule, assumed, budget))
}

/// Whether the game's cases are `n a1..an`.
pub fn reads_piles(game: &GameName) -> bool {
    let is_list = matches!(game.entry.layout, [Field::Length(_), Field::List(_)]);
    game.parameters.is_some() || (is_list && game.entry.piles.is_some())
}

/// A problem states its own framing and output.
pub fn refuse_other_formats(arguments: &Arguments) -> Result<()> {
    use options::{CASES, MOVE, MOVES, VALUE, WORDS};
    let formats = [&CASES, &WORDS, &VALUE, &MOVE, &MOVES];
    match formats.iter().find(|flag| arguments.has(flag)) {
        Some(flag) => Err(Error::new(format!(
            "{} does not go with a judge's problem, which states its own input and output; leave it out, or ask for reasons with --explain",
            flag.name
        ))),
        None => Ok(()),
    }
}

fn answer(arguments: &Arguments) -> Result<Answer> {
    let kinds = [
        (&options::VALUE, Answer::Value),
        (&options::MOVE, Answer::Move),
        (&options::MOVES, Answer::Moves),
        (&options::EXPLAIN, Answer::Explanation),
    ];
    arguments.at_most_one(&kinds.map(|(flag, _)| flag))?;
    arguments.at_most_one(&[&options::VALUE, &options::WORDS])?;
    let given = kinds.iter().find(|(flag, _)| arguments.has(flag));
    Ok(given.map_or(Answer::Verdict, |&(_, answer)| answer))
}

/// Refuses a word that names no file, saying what else it might have been.
pub fn existing<'a>(word: &'a OsStr, arguments: &Arguments) -> Result<&'a Path> {
    let path = Path::new(word);
    if path.try_exists().unwrap_or(true) {
        return Ok(path);
    }
    let name = word.to_string_lossy();
    let shown = text::visible(&name);
    if arguments.words.first().is_none_or(|first| first != word) {
        return Err(Error::new(format!("there is no file \"{shown}\"")));
    }
    if let Some(preset) = presets::find(&name) {
        return Err(Error::new(format!(
            "there is no file \"{shown}\"; did you mean --judge {}?",
            preset.id()
        )));
    }
    let commands = COMMANDS
        .iter()
        .map(|it| it.name)
        .filter(|_| !arguments.is_named);
    let game = name.split(':').next().unwrap_or_default();
    let suggestion = text::suggestion(game, commands.chain(catalogue::names()));
    let kinds = if arguments.is_named {
        "game or file"
    } else {
        "command, game or file"
    };
    Err(Error::new(format!("\"{shown}\" is no {kinds}{suggestion}")))
}
