//! A game seen as a table: an entry for each position, with some coordinates perhaps held fixed.

use std::ops::RangeInclusive;
use std::rc::Rc;

use crate::base::{Budget, Result};
use crate::discover::{Clues, Of, Variables};
use crate::games::catalogue::GameName;
use crate::games::model::{Field, HeapGame, Outcome, PileGame, Position};
use crate::io::parse_number;
use crate::lang::Type;
use crate::lang::eval::{Evaluator, Value, all_signed};
use crate::lang::tree::{Expr, Kind, Payoff, Rule};
use crate::rules::{CompiledRule, Play};

#[derive(Clone)]
pub struct View {
    pub game: Rc<dyn PileGame>,
    pub heap: Option<Rc<dyn HeapGame>>,
    /// What the game was made from, unless it is one of the catalogue.
    pub rule: Option<BoundRule>,
    pub clues: Clues,
    pub budget: Budget,
    coordinates: Vec<Coordinate>,
}

#[derive(Clone)]
pub struct BoundRule {
    pub rule: Rc<CompiledRule>,
    /// A value for each of its parameters.
    pub arguments: Vec<Value>,
    pub play: Play,
}

impl BoundRule {
    pub fn new(rule: &Rc<CompiledRule>, arguments: Vec<Value>, play: Play) -> Self {
        let rule = rule.clone();
        Self {
            rule,
            arguments,
            play,
        }
    }

    pub fn game(&self, budget: Budget) -> Result<Rc<dyn PileGame>> {
        self.rule.game(&self.arguments, self.play, budget)
    }

    /// Whether it is a game of the catalogue, which has theorems of its own.
    pub fn is_known(&self) -> bool {
        self.rule.recognise(&self.arguments).is_some()
    }
}

/// Whether a table of who wins says all that there is to say of a rule.
pub fn suits_a_table(rule: &Rule) -> bool {
    let is_draw = |it: &Expr| it.ty == Type::Outcome && matches!(it.kind, Kind::Number(0));
    rule.signature.layout.is_fixed()
        && rule.payoff != Payoff::Score
        && rule.endless != Some(Outcome::Draw)
        && !rule.expressions().any(|it| it.any(&is_draw))
}

#[derive(Clone)]
struct Coordinate {
    name: String,
    fixed: Option<u64>,
}

impl View {
    pub fn of_game(name: &GameName, budget: Budget) -> Result<Self> {
        let game = name.pile_game(budget)?;
        let numbers = game.coordinates() * game.fixed_piles().unwrap_or(1);
        let names = if numbers == 2 {
            &["x", "y"][..]
        } else {
            &["n"]
        };
        let mut view = Self::new(game, names, budget);
        if !name.entry.layout.contains(&Field::Code) {
            let words = name.parameters.iter().flat_map(|it| it.split(','));
            let numbers = words.filter_map(|it| parse_number(it.trim(), "a parameter").ok());
            let capped = numbers.map(|it| i64::try_from(it).unwrap_or(i64::MAX));
            view.clues.constants.extend(capped);
        }
        Ok(view)
    }

    pub fn of_rule(rule: BoundRule, budget: Budget) -> Result<Self> {
        let game = rule.game(budget)?;
        let tree = rule.rule.tree();
        let mut view = Self::new(game, &tree.signature.coordinate_names(), budget);
        view.clues = Clues::of_rule(tree, &rule.arguments);
        view.rule = Some(rule);
        Ok(view)
    }

    fn new(game: Rc<dyn PileGame>, names: &[&str], budget: Budget) -> Self {
        let free = |&name: &&str| Coordinate {
            name: name.into(),
            fixed: None,
        };
        Self {
            heap: game.heap_game(),
            game,
            rule: None,
            clues: Clues::default(),
            budget,
            coordinates: names.iter().map(free).collect(),
        }
    }

    /// Holds the free coordinate `name` at `value`.
    pub fn fixing(mut self, name: &str, value: u64) -> Self {
        let named = self.coordinates.iter_mut().filter(|it| it.name == name);
        named.for_each(|it| it.fixed = Some(value));
        self
    }

    /// The names of the free coordinates.
    pub fn axes(&self) -> Vec<&str> {
        let free = self.coordinates.iter().filter(|it| it.fixed.is_none());
        free.map(|it| &*it.name).collect()
    }

    pub fn fixed(&self) -> impl Iterator<Item = (&str, u64)> {
        let all = self.coordinates.iter();
        all.filter_map(|it| Some((&*it.name, it.fixed?)))
    }

    /// Whether the game's position is one number.
    pub fn is_one_pile(&self) -> bool {
        self.coordinates.len() == 1
    }

    /// What its entries are.
    pub fn of(&self) -> Of {
        self.heap.as_ref().map_or(Of::Outcomes, |_| Of::Values)
    }

    /// The game's position, given the free coordinates.
    pub fn position(&self, free: &[u64]) -> Vec<u64> {
        let mut free = free.iter().copied();
        let all = self.coordinates.iter();
        all.filter_map(|it| it.fixed.or_else(|| free.next()))
            .collect()
    }

    #[inline]
    pub fn entry(&self, free: &[u64]) -> Result<u128> {
        match &self.heap {
            Some(heap) if free.len() == self.coordinates.len() => Ok(heap.value(free)?.0),
            Some(heap) => Ok(heap.value(&self.position(free))?.0),
            None => {
                let outcome = self.game.outcome(&Position::start(self.position(free)))?;
                Ok((outcome == Outcome::First).into())
            }
        }
    }

    /// Finds the values up to `largest` in one search, where the game can.
    pub fn tabulate(&self, largest: u64) -> Result<()> {
        match &self.heap {
            Some(heap) if self.is_one_pile() => heap.tabulate(largest),
            _ => Ok(()),
        }
    }

    /// Those of a formula in the free coordinates.
    pub fn variables(&self) -> Variables {
        Variables::of_numbers(&self.axes())
    }

    /// A formula's result, whether it is one of the free coordinates or of all.
    pub fn evaluate(&self, formula: &mut Evaluator, free: &[u64]) -> Result<i64> {
        let position = match formula.tree().signature.coordinates.len() {
            count if count == free.len() => all_signed(free),
            _ => all_signed(&self.position(free)),
        };
        formula.at(&position?)
    }
}

/// Gives `visit` each position whose `axes` coordinates are all in `range`, row by row.
pub fn positions(
    axes: usize,
    range: RangeInclusive<u64>,
    mut visit: impl FnMut(&[u64]) -> Result<()>,
) -> Result<()> {
    if range.is_empty() {
        return Ok(());
    }
    let mut position = vec![*range.start(); axes];
    loop {
        visit(&position)?;
        let Some(axis) = position.iter().rposition(|it| it < range.end()) else {
            return Ok(());
        };
        position[axis] += 1;
        position[axis + 1..].fill(*range.start());
    }
}
