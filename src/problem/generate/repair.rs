//! Small changes that may give a case another verdict: winning moves first, then nudges.

use std::rc::Rc;

use super::case::{Case, Part, runs};
use super::numbers::Numbers;
use super::plan::{Field, Op};
use super::walk::Walker;
use crate::base::Outcome;
use crate::games::model::{Change, Move};
use crate::lang::eval::Value;

/// A move may leave a loss that is no losing start, as in Fibonacci Nim, so moves go on from there.
const MOST_MOVES: u32 = 40;
const MOST_WINNING_MOVES: usize = 4;
/// How many numbers are tried for a pile that is no field, such as a gap between two.
const MOST_GUESSES: usize = 12;
const NUDGES: u32 = 6;

pub struct Repairs<'a> {
    ops: &'a [Op<'a>],
    wanted: Outcome,
    /// The last valid case, and the one that is being tried.
    base: Case,
    case: Case,
    /// Changes to `base`, last first. The last is a true move if `is_move`.
    waiting: Vec<Edit>,
    is_move: bool,
    moves: u32,
    nudges: u32,
}

/// Numbers of a case, by their index among those that may change, each with what to add.
struct Edit {
    additions: Vec<(usize, i128)>,
    is_move: bool,
}

/// A number that may change.
struct Cell {
    number: i128,
    is_position: bool,
}

impl<'a> Repairs<'a> {
    pub fn new(ops: &'a [Op<'a>], case: Case, wanted: Outcome) -> Self {
        Self {
            ops,
            wanted,
            base: case.clone(),
            case,
            waiting: Vec::new(),
            is_move: true,
            moves: 0,
            nudges: 0,
        }
    }

    pub fn case(&self) -> &Case {
        &self.case
    }

    pub fn into_case(self) -> Case {
        self.case
    }

    /// The greatest number that may change.
    pub fn peak(ops: &[Op], case: &Case) -> i128 {
        cells(ops, case).map(|cell| cell.number).max().unwrap_or(0)
    }

    /// Goes on to the next case, if there is one. `result` is that of the present case, which the
    /// walker has just played, or `None` if it is not valid.
    pub fn advance(
        &mut self,
        result: Option<i64>,
        walker: &mut Walker,
        numbers: &mut Numbers,
    ) -> bool {
        let is_won = result == Some(Outcome::First.score());
        if self.is_move && is_won && self.wanted == Outcome::Second && self.moves < MOST_MOVES {
            self.base.clone_from(&self.case);
            self.moves += 1;
            let moves = walker
                .player()
                .map(|it| it.winning_moves(MOST_WINNING_MOVES));
            self.waiting = self.edits(moves.unwrap_or_default(), numbers);
        } else if self.nudges > 0 && result.is_some() {
            self.base.clone_from(&self.case);
        }
        let Some(edit) = self.waiting.pop().or_else(|| self.nudge(numbers)) else {
            return false;
        };
        self.is_move = edit.is_move;
        self.case.clone_from(&self.base);
        let peak = Self::peak(self.ops, &self.base);
        edit.additions
            .iter()
            .for_each(|&(index, amount)| self.add(index, amount, peak));
        true
    }

    /// What may make these moves in the fields.
    fn edits(&self, moves: Vec<Move>, numbers: &mut Numbers) -> Vec<Edit> {
        if moves.is_empty() {
            return Vec::new();
        }
        let all = cells(self.ops, &self.base).enumerate();
        let cells: Vec<(usize, Cell)> = all.filter(|(_, cell)| cell.is_position).collect();
        let (mut exact, mut guessed) = (Vec::new(), Vec::new());
        for steps in moves.iter().filter_map(steps).filter(|_| !cells.is_empty()) {
            let place = |step: &Step| {
                let onwards = cells.iter().skip(step.index).chain(&cells);
                let found = onwards
                    .into_iter()
                    .find(|(_, cell)| cell.number == step.before)?;
                Some((found.0, step.amount))
            };
            if let Some(additions) = steps.iter().map(place).collect() {
                exact.push(Edit {
                    additions,
                    is_move: true,
                });
            }
            let start = match cells.len() {
                // Piles are often made from pairs or rows, in order.
                count if count > MOST_GUESSES && numbers.one_in(2) => 2 * steps[0].index,
                count => numbers.below(count),
            };
            for offset in 0..cells.len().min(MOST_GUESSES) {
                let index = cells[(start + offset) % cells.len()].0;
                guessed.extend([1, -1].map(|sign| Edit {
                    additions: vec![(index, sign * steps[0].amount)],
                    is_move: false,
                }));
            }
        }
        guessed.truncate(2 * MOST_GUESSES);
        numbers.shuffle(&mut exact);
        guessed.into_iter().rev().chain(exact).collect()
    }

    fn nudge(&mut self, numbers: &mut Numbers) -> Option<Edit> {
        self.nudges += 1;
        let cells = Vec::from_iter(cells(self.ops, &self.base).map(|cell| cell.number));
        if self.nudges > NUDGES || cells.is_empty() {
            return None;
        }
        let index = numbers.below(cells.len());
        let amount = match numbers.below(6) {
            0 => numbers.random.pick(&cells) - cells[index],
            1 => cells.iter().min()? - cells[index],
            _ => *numbers.random.pick(&[-1, -1, -2, 1]),
        };
        Some(Edit {
            additions: vec![(index, amount)],
            is_move: false,
        })
    }

    /// No number passes `peak`, so the case keeps to its scale.
    fn add(&mut self, mut index: usize, amount: i128, peak: i128) {
        for part in &mut self.case.parts {
            if let Part::Field(slot, value) = part
                && let Some(field) = changeable(self.ops).find(|it| it.variable.slot == *slot)
                && let Some(bits) = nth_number(value, &mut index)
            {
                let span = field.usual(field.variable.span).up_to(peak);
                *bits = span.nearest(field.variable.number(*bits) + amount) as i64;
                return;
            }
        }
    }
}

/// If `value` has too few numbers, `index` is lowered by their count.
fn nth_number<'v>(value: &'v mut Value, index: &mut usize) -> Option<&'v mut i64> {
    let count = runs(value).map(<[i64]>::len).sum();
    if *index >= count {
        *index -= count;
        return None;
    }
    match value {
        Value::Int(number) => Some(number),
        Value::Flat(numbers) => Rc::make_mut(numbers).get_mut(*index),
        Value::Nested(rows) => Rc::make_mut(rows)
            .iter_mut()
            .find_map(|row| nth_number(row, index)),
    }
}

/// A change to one number of a position.
struct Step {
    index: usize,
    before: i128,
    amount: i128,
}

/// `None` for a move that splits a pile.
fn steps(it: &Move) -> Option<Vec<Step>> {
    let Move::Changes(changes) = it else {
        return None;
    };
    let mut steps = Vec::new();
    for Change {
        pile,
        before,
        after,
    } in changes
    {
        if after.len() > before.len() {
            return None;
        }
        steps.extend(before.iter().enumerate().map(|(coordinate, &number)| Step {
            index: pile * before.len() + coordinate,
            before: number.into(),
            amount: i128::from(after.get(coordinate).copied().unwrap_or(0)) - i128::from(number),
        }));
    }
    steps.retain(|step| step.amount != 0);
    (!steps.is_empty()).then_some(steps)
}

fn changeable<'a>(ops: &'a [Op<'a>]) -> impl Iterator<Item = &'a Field<'a>> {
    let fields = ops.iter().filter_map(|op| match op {
        Op::Read(field) => Some(&**field),
        _ => None,
    });
    fields.filter(|field| field.is_free())
}

fn cells<'a>(ops: &'a [Op<'a>], case: &'a Case) -> impl Iterator<Item = Cell> {
    changeable(ops).flat_map(|field| {
        let numbers = case
            .get(field.variable.slot)
            .into_iter()
            .flat_map(runs)
            .flatten();
        numbers.map(|&bits| Cell {
            number: field.variable.number(bits),
            is_position: field.is_position,
        })
    })
}
