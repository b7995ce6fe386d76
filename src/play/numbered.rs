//! Any rule as a contest. Its moves are listed, and a person picks one by its number.

use std::cell::RefCell;
use std::rc::Rc;

use super::board::{BOLD, paint};
use super::contest::{Complaint, Contest, Mover, Presented, Stage, Tense};
use crate::base::{Budget, Random, Result};
use crate::io::Size;
use crate::lang::Layout;
use crate::lang::tree::Payoff;
use crate::rules::{Prospect, Search, State, Step};

type Record<'a> = super::record::Record<'a, Numbered>;

pub struct Numbered {
    search: Rc<RefCell<Search>>,
    layout: Layout,
    start: State,
    title: String,
    budget: Budget,
}

impl Numbered {
    pub fn new(search: Rc<RefCell<Search>>, start: &[i64], title: String, budget: Budget) -> Self {
        let layout = search.borrow().layout().clone();
        Self {
            start: State::start(start, &layout),
            search,
            layout,
            title,
            budget,
        }
    }

    /// A move as the menu shows it.
    fn entry(&self, step: &Step, parts: usize) -> String {
        let entry = match parts {
            1 => step.left(&self.layout),
            _ => format!("part {}", step.written(&self.layout)),
        };
        match step.gain {
            0 => entry,
            gain => format!("{entry}, gaining {gain}"),
        }
    }
}

impl Contest for Numbered {
    type Position = State;
    type Turn = Step;
    type Moves = Vec<Step>;

    fn start(&self) -> State {
        self.start.clone()
    }

    fn budget(&self) -> Budget {
        self.budget
    }

    fn stage(&self, state: &State) -> Result<Stage<Vec<Step>>> {
        Ok(match self.search.borrow_mut().prospect(state)? {
            Prospect::Over(result) => Stage::Over(state.due.view(result)),
            Prospect::Moves { mover, steps } => Stage::Open {
                moves: steps,
                mover: if mover == state.due {
                    Mover::Due
                } else {
                    Mover::Other
                },
            },
        })
    }

    fn after(&self, state: &State, step: &Step) -> State {
        state.after(step)
    }

    fn result(&self, state: &State) -> Result<i64> {
        Ok(state.due.view(self.search.borrow_mut().result_at(state)?))
    }

    fn best(&self, state: &State) -> Result<Option<Step>> {
        Ok(self.search.borrow_mut().best(state, 1)?.pop())
    }

    fn random(steps: &Vec<Step>, random: &mut Random) -> Step {
        random.pick(steps).clone()
    }

    fn listed(steps: &Vec<Step>, most: usize) -> Option<Vec<Step>> {
        (steps.len() <= most).then(|| steps.clone())
    }

    fn representative(&self, mut state: State) -> State {
        state.parts.sort_unstable();
        state
    }

    fn size(state: &State) -> usize {
        state.parts.iter().map(Vec::len).sum()
    }

    fn is_scored(&self) -> bool {
        self.search.borrow().payoff() == Payoff::Score
    }

    fn gain(step: &Step) -> i64 {
        step.gain
    }

    fn endless(&self, state: &State) -> Option<i64> {
        let outcome = self.search.borrow().rule().endless?;
        Some(state.due.view(outcome.score()))
    }
}

impl Presented for Numbered {
    fn title(&self) -> &str {
        &self.title
    }

    fn describe(&self, step: &Step, tense: Tense) -> String {
        let (before, after) = (self.layout.written(&step.before), step.left(&self.layout));
        let verb = ["move", "moves", "moving"][tense as usize];
        let gain = match step.gain {
            0 => String::new(),
            gain => format!(
                " and {} {gain}",
                ["gain", "gains", "gaining"][tense as usize]
            ),
        };
        format!("{verb} from {before} to {after}{gain}")
    }

    fn standing(record: &Record) -> String {
        let position = record.position.written(&record.rules.layout);
        match record.gains {
            [0, 0] => format!("Position: {position}"),
            [one, two] => format!("Position: {position}; gains: {one} to {two}"),
        }
    }

    fn picture(record: &Record, _room: Size) -> Vec<String> {
        vec![paint(BOLD, Self::standing(record)), String::new()]
    }

    fn menu(record: &Record, steps: &Vec<Step>) -> Vec<String> {
        let (width, parts) = (steps.len().to_string().len(), record.position.parts.len());
        let line =
            |(number, step)| format!("  {number:>width$}  {}", record.rules.entry(step, parts));
        (1..).zip(steps).map(line).collect()
    }

    fn form(_record: &Record, steps: &Vec<Step>) -> String {
        match steps.len() {
            1 => "the number of a move (1)".into(),
            count => format!("the number of a move (1-{count})"),
        }
    }

    fn read(
        record: &Record,
        steps: &Vec<Step>,
        line: &str,
    ) -> std::result::Result<Step, Complaint> {
        let index = line.parse().ok().and_then(|it: usize| it.checked_sub(1));
        let puzzled = || format!("Type {}, or hint, undo or quit.", Self::form(record, steps));
        let step = index.and_then(|index| steps.get(index));
        step.cloned().ok_or_else(puzzled)
    }

    fn hint(record: &Record, steps: &Vec<Step>) -> Result<Vec<String>> {
        let (rules, state) = (record.rules, &record.position);
        let best = rules.best(state)?;
        let numbered = (1..)
            .zip(steps)
            .find(|(_, step)| Some(*step) == best.as_ref());
        let advice = numbered.map(|(number, step)| {
            format!("Hint: {} (type {number}).", rules.describe(step, Tense::Do))
        });
        let outlook = match record.total(rules.result(state)?) {
            score if rules.is_scored() => format!("the score will be {score}"),
            0 => "it is a draw".into(),
            1.. => "Player 1 wins".into(),
            _ => "Player 2 wins".into(),
        };
        let outlook = format!("With best play from here {outlook}.");
        Ok(advice.into_iter().chain([outlook]).collect())
    }
}
