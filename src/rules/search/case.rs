//! A searched rule as `solve` poses it: cases of a count and then positions, and their answers.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

use super::{Player, Prospect, Search, State};
use crate::base::{Outcome, Result};
use crate::games::model::{Case, Found, Game, Move, explain, no_value};
use crate::io::Input;
use crate::lang::eval::all_signed;
use crate::lang::tree::Payoff;
use crate::lang::{Coordinate, Layout};
use crate::sg::Nimber;

/// The most moves of a line of play that are shown.
const LONGEST_LINE: usize = 60;

pub struct SearchedCases(pub Rc<RefCell<Search>>);

impl SearchedCases {
    pub fn read_case(&self, input: &mut dyn Input) -> Result<SearchedCase> {
        let search = self.0.borrow();
        let count = input.number("the number of positions")?;
        if count != 1 && !search.rule.is_impartial() {
            let expected = "1 and then the position, since a rule with turn or a clause takes one";
            return Err(input.refuse(expected, count));
        }
        let mut positions = Vec::new();
        (0..count).try_for_each(|_| read_position(search.layout(), input, &mut positions))?;
        let search = self.0.clone();
        Ok(SearchedCase { search, positions })
    }
}

impl Game for SearchedCases {
    fn read(&self, input: &mut dyn Input) -> Result<Box<dyn Case>> {
        Ok(Box::new(self.read_case(input)?))
    }

    fn is_scored(&self) -> bool {
        self.0.borrow().payoff() == Payoff::Score
    }
}

/// Appends one position to `positions`. A list starts with its length.
pub fn read_position(
    layout: &Layout,
    input: &mut dyn Input,
    positions: &mut Vec<i64>,
) -> Result<()> {
    for &coordinate in &layout.0 {
        let numbers = match coordinate {
            Coordinate::Number => input.list(1, "a number of the position")?,
            Coordinate::List | Coordinate::Multiset => {
                let length = input.number("the length of a list")?;
                input.list(length, "an item of the list")?
            }
        };
        coordinate.push(&all_signed(&numbers)?, positions);
    }
    Ok(())
}

pub struct SearchedCase {
    pub search: Rc<RefCell<Search>>,
    pub positions: Vec<i64>,
}

impl SearchedCase {
    fn start(&self) -> State {
        State::start(&self.positions, self.search.borrow().layout())
    }

    /// The parts' values and their xor, where there is more to say than who wins.
    fn values(&self) -> Result<Vec<String>> {
        let parts = self.start().parts;
        let search = &mut *self.search.borrow_mut();
        if parts.len() < 2 || search.payoff() != Payoff::Grundy {
            return Ok(Vec::new());
        }
        let values = parts.iter().map(|part| Ok(search.value(part)?.into()));
        let values: Vec<Nimber> = values.collect::<Result<_>>()?;
        Ok(explain::xor(&values, |index| format!("part {}", index + 1)))
    }

    fn line_of_play(&self) -> Result<Vec<String>> {
        let mut state = self.start();
        let search = &mut *self.search.borrow_mut();
        let layout = search.layout().clone();
        let is_scored = search.payoff() == Payoff::Score;
        let mut lines = vec![format!("Best play from {}:", state.written(&layout))];
        let mut seen = HashSet::new();
        let ending = loop {
            if !seen.insert(state.clone()) {
                break "This position has come before, so play goes on for ever.".into();
            }
            let mover = match search.prospect(&state)? {
                Prospect::Moves { .. } if lines.len() > LONGEST_LINE => break "And so on.".into(),
                Prospect::Moves { mover, .. } => mover,
                Prospect::Over(result) if is_scored && result != 0 => {
                    break format!("The game ends there, which adds {result} to the score.");
                }
                Prospect::Over(_) => break "The game ends there.".into(),
            };
            let step = search.best(&state, 1)?.remove(0);
            state = state.after(&step);
            let gain = match step.gain {
                0 => String::new(),
                gain => format!(" and gains {gain}"),
            };
            let (mover, left) = (name(mover), state.written(&layout));
            lines.push(format!("  {}. {mover} moves to {left}{gain}", lines.len()));
        };
        lines.push(ending);
        Ok(lines)
    }
}

fn name(player: Player) -> &'static str {
    match player {
        Player::First => "first",
        Player::Second => "second",
    }
}

impl Case for SearchedCase {
    fn value(&self) -> Result<Nimber> {
        let search = &mut *self.search.borrow_mut();
        match search.payoff() {
            Payoff::Grundy => Ok(search.value(&self.positions)?.into()),
            _ => Err(no_value("this rule")),
        }
    }

    fn score(&self) -> Result<i64> {
        self.search.borrow_mut().result(&self.positions)
    }

    fn outcome(&self) -> Result<Outcome> {
        self.score().map(Outcome::of_score)
    }

    fn moves_to(&self, _target: Nimber, _found: &mut Found) -> Result<()> {
        Err(no_value("a searched rule in a sum"))
    }

    /// Those of whoever moves first, if they win. In a scored game, the best whoever wins.
    fn advised_moves(&self, outcome: Outcome, found: &mut Found) -> Result<()> {
        let start = self.start();
        let search = &mut *self.search.borrow_mut();
        if let Prospect::Moves { mover, .. } = search.prospect(&start)?
            && (mover.view(outcome.score()) > 0 || search.payoff() == Payoff::Score)
        {
            let steps = search.best(&start, found.room())?;
            found.extend(
                steps
                    .iter()
                    .map(|it| Move::Written(it.written(search.layout()))),
            );
        }
        Ok(())
    }

    fn explain(&self) -> Result<Vec<String>> {
        Ok([self.values()?, self.line_of_play()?].concat())
    }

    fn conclusion(&self) -> Result<Option<String>> {
        let result = self.score()?;
        let winner = match Outcome::of_score(result) {
            Outcome::Draw => "neither player can force a win".into(),
            winner => format!("the {} player wins", winner.word()),
        };
        Ok(Some(match self.search.borrow().payoff() {
            Payoff::Score => format!("The score is {result}, so {winner}."),
            _ => format!("So {winner}."),
        }))
    }
}
