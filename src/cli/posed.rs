//! Any subject as a problem, for the commands that make or judge inputs.

use std::ffi::OsString;
use std::path::Path;
use std::rc::Rc;

use super::subject::{self, Subject};
use super::{Arguments, options};
use crate::base::{Error, Result, text};
use crate::games::catalogue::GameName;
use crate::games::model::{Solved, no_value};
use crate::io::parse_number;
use crate::lang::tree::{Payoff, Rule};
use crate::problem::pose::{self, Format};
use crate::problem::{Problem, presets};
use crate::rules::{GivenRule, Play};
use crate::solve::{Framing, Words};

/// The problem that the command line names, and the words that are left.
pub fn problem(arguments: &Arguments) -> Result<(Rc<Problem>, &[OsString])> {
    let (subject, words) = Subject::take(arguments)?;
    if arguments.has(&options::ASSUME) && !matches!(subject, Subject::Rule(..)) {
        return Err(Error::new(
            "--assume needs --rule; a problem file has its own \"assume\" lines",
        ));
    }
    let format = format(arguments)?;
    let problem = match subject {
        Subject::Named => {
            words.first().map_or(Ok(()), refuse_as_game)?;
            return Err(Error::new(
                "name a game, as in nim, or give --rule RULE or --judge FILE",
            ));
        }
        Subject::Game(game) => {
            if format.words.is_none() && game.entry.solved == Solved::ForOutcome {
                return Err(no_value(game.entry.name));
            }
            if game.parameters.is_some() {
                game.pile_game(options::budget(arguments)?)?;
            }
            pose::game(&game, &format)?
        }
        Subject::Rule(given, play) => {
            let rule = match play {
                Play::Normal => given.rule.tree().clone(),
                Play::Misere => pose::misere(given.rule.tree())?,
            };
            if format.words.is_none() && rule.payoff == Payoff::Outcome {
                return Err(no_value("this rule"));
            }
            of_rule(&rule, &given, arguments)?
        }
        Subject::Problem(problem) => {
            subject::refuse_other_formats(arguments)?;
            if format.largest_pile.is_some() {
                return Err(Error::new(
                    "--to does not go with --judge; a problem file has its own \"limits\"",
                ));
            }
            return Ok((problem, words));
        }
    };
    Ok((Rc::new(problem), words))
}

fn of_rule(rule: &Rule, given: &GivenRule, arguments: &Arguments) -> Result<Problem> {
    let mut problem = pose::rule(rule, &given.arguments(None)?, &format(arguments)?);
    if rule.payoff != given.rule.tree().payoff {
        problem.heading.title += match rule.stuck == given.rule.tree().stuck {
            true => ", for cases of ONE position",
            false => " in misere play, for cases of ONE position",
        };
    }
    for condition in arguments.values(&options::ASSUME) {
        pose::assume(&mut problem, condition)?;
    }
    Ok(problem)
}

/// The verdicts of a rule that has Grundy values, on cases of one position.
pub fn lone_position(subject: &Subject, arguments: &Arguments) -> Result<Option<Problem>> {
    let (Subject::Rule(given, Play::Normal), false) = (subject, arguments.has(&options::VALUE))
    else {
        return Ok(None);
    };
    let rule = given.rule.tree();
    let lone = pose::misere(rule).ok().map(|it| Rule {
        stuck: rule.stuck.clone(),
        ..it
    });
    lone.map(|it| of_rule(&it, given, arguments)).transpose()
}

/// Says why `word` is no game.
fn refuse_as_game(word: &OsString) -> Result<()> {
    let word = word.to_string_lossy();
    if presets::find(&word).is_some() {
        let shown = text::visible(&word);
        return Err(Error::new(format!(
            "\"{shown}\" is no game; did you mean --judge {shown}?"
        )));
    }
    match Path::new(&*word).exists() {
        true => Ok(()),
        false => GameName::parse(&word).map(drop),
    }
}

pub fn format(arguments: &Arguments) -> Result<Format> {
    arguments.at_most_one(&[&options::VALUE, &options::WORDS])?;
    let words = arguments.parsed(&options::WORDS, Words::parse)?;
    Ok(Format {
        framing: arguments.parsed(&options::CASES, Framing::parse)?,
        words: (!arguments.has(&options::VALUE)).then(|| words.unwrap_or_default()),
        largest_pile: arguments.parsed(&options::TO, |pile| parse_number(pile, "a pile"))?,
    })
}
