//! A catalogue game, given its arguments by a problem file.

use std::rc::Rc;

use super::opening::Opening;
use super::operand::Numbers;
use super::player::Played;
use crate::base::text::joined;
use crate::base::{Budget, Error, Result};
use crate::games::model::{
    self, Entry, Field, Found, HeapGame, Heaps, Move, Outcome, PileGame, Position, Solved,
};
use crate::io;
use crate::lang::Type;
use crate::lang::eval::Env;
use crate::problem::{Game, Operand};
use crate::sg::Nimber;

pub struct CatalogueGame {
    entry: &'static Entry,
    code: Option<String>,
    budget: Budget,
    /// In the order of the arguments, with `None` for the position.
    parameters: Vec<Option<Parameter>>,
    previous: Vec<u64>,
    /// Whether positions go to the game on piles, and not to `cases`.
    by_heaps: bool,
    /// The game with the present parameters built in, which pays where they last.
    heaps: Option<Rc<dyn HeapGame>>,
    /// The game as `solve` has it, and a case laid out for it.
    cases: Box<dyn model::Game>,
    case: Vec<u64>,
}

struct Parameter {
    source: Numbers,
    numbers: Vec<u64>,
}

impl CatalogueGame {
    /// `changeable` says that each position comes with parameters of its own.
    pub fn new(
        entry: &'static Entry,
        code: Option<String>,
        arguments: &[Operand],
        changeable: bool,
        budget: Budget,
    ) -> Self {
        let position = Game::position_index(entry, arguments);
        let parameter = |(index, it): (usize, &Operand)| {
            (index != position).then(|| Parameter {
                source: Numbers::new(&it.expr, it.straight, "a parameter"),
                numbers: Vec::new(),
            })
        };
        let is_sum_of_cases = matches!(entry.layout.last(), Some(Field::Number(_)))
            && arguments[0].expr.ty != Type::Int;
        let lasts = !changeable && entry.has_single_piles();
        Self {
            entry,
            by_heaps: code.is_some() || is_sum_of_cases || lasts,
            code,
            budget,
            parameters: arguments.iter().enumerate().map(parameter).collect(),
            previous: Vec::new(),
            heaps: None,
            cases: (entry.cases)(budget),
            case: Vec::new(),
        }
    }

    /// `None` where the command line could not name the game either, as with an empty set. The
    /// case is then laid out, and the game answers it or says why not.
    #[inline]
    fn heaps(&mut self) -> Option<&dyn HeapGame> {
        if self.by_heaps && self.heaps.is_none() {
            self.heaps = self.pile_game()?.ok()?.heap_game();
        }
        self.heaps.as_deref()
    }

    fn pile_game(&self) -> Option<Result<Rc<dyn PileGame>>> {
        let numbers = self.parameters.iter().flatten().flat_map(|it| &it.numbers);
        let text = self.code.clone().unwrap_or_else(|| joined(numbers, ","));
        Some((self.entry.piles.as_ref()?.build)(&text, self.budget))
    }

    #[inline]
    fn lay_out(&mut self, position: &[u64]) {
        self.case.clear();
        let mut arguments = self.parameters.iter();
        let mut length_at = 0;
        for field in self.entry.layout {
            if let Field::Length(_) = field {
                length_at = self.case.len();
                self.case.push(0);
                continue;
            }
            let numbers = match arguments.next() {
                Some(Some(parameter)) => &parameter.numbers,
                _ => position,
            };
            match field {
                Field::List(_) => self.case[length_at] = numbers.len() as u64,
                Field::Pairs(_) => self.case[length_at] = numbers.len() as u64 / 2,
                _ => {}
            }
            match numbers {
                &[number] => self.case.push(number),
                _ => self.case.extend_from_slice(numbers),
            }
        }
    }

    /// Has `read` take the whole of the case laid out.
    #[inline]
    fn read<T>(
        &self,
        read: impl FnOnce(&dyn model::Game, &mut io::Numbers) -> Result<T>,
    ) -> Result<T> {
        let mut input = io::Numbers(&self.case);
        let result = read(&*self.cases, &mut input)?;
        match input.0.len() {
            0 => Ok(result),
            extra => Err(Error::new(format!(
                "{} was given {extra} numbers too many",
                self.entry.name
            ))),
        }
    }
}

impl Played for CatalogueGame {
    fn prepare(&mut self, env: &mut Env) -> Result<()> {
        for parameter in self.parameters.iter_mut().flatten() {
            if self.heaps.is_some() {
                self.previous.clone_from(&parameter.numbers);
            }
            parameter.source.gather(env, &mut parameter.numbers)?;
            self.heaps.take_if(|_| self.previous != parameter.numbers);
        }
        Ok(())
    }

    fn outcome(&mut self, position: &[u64]) -> Result<Outcome> {
        if self.by_heaps
            && self.entry.solved == Solved::ForOutcome
            && let Some(game) = self.pile_game()
        {
            return game?.outcome(&Position::start(position.to_vec()));
        }
        if let Some(heaps) = self.heaps() {
            return heaps.outcome(position);
        }
        self.lay_out(position);
        match self.cases.shortcut().and_then(|it| it.verdict(&self.case)) {
            Some(verdict) if verdict.length == self.case.len() => {
                Ok(Outcome::first_if(verdict.first_wins))
            }
            _ => self.read(|game, input| game.read_outcome(input)),
        }
    }

    fn value(&mut self, position: &[u64]) -> Result<Nimber> {
        if let Some(heaps) = self.heaps() {
            return heaps.sum(position);
        }
        self.lay_out(position);
        self.read(|game, input| game.read_value(input))
    }

    fn opening(&mut self, position: &[u64]) -> Result<Opening> {
        let mut piles = position.to_vec();
        if let Some(heaps) = self.heaps.clone() {
            return Ok(Opening::Piles(Rc::new(Heaps(heaps)), piles));
        }
        if let Some(Ok(game)) = self.pile_game() {
            // The second pile of a pair is given as a parameter would be.
            if game.fixed_piles() == Some(2) {
                piles.extend(self.parameters.iter().flatten().flat_map(|it| &it.numbers));
            }
            return Ok(Opening::Piles(game, piles));
        }
        self.lay_out(position);
        self.read(|game, input| game.read(input))
            .map(Opening::Other)
    }

    fn take(&mut self, position: &[u64]) -> Result<u64> {
        self.lay_out(position);
        let case = self.read(|game, input| game.read(input))?;
        let mut found = Found::up_to(1);
        if case.outcome()? == Outcome::First {
            case.winning_moves(&mut found)?;
        }
        Ok(match &found.into_vec()[..] {
            [Move::Changes(changes)] => changes[0].before[0] - changes[0].after.iter().sum::<u64>(),
            _ => 0,
        })
    }
}
