//! Plays one case by the formula and by the game.

use super::reach::Reach;
use crate::base::text::joined;
use crate::base::{Budget, Error, ErrorKind, Outcome, Result, work_done};
use crate::lang::eval::{Code, Env, Value};
use crate::lang::tree::Expr;
use crate::lang::{Layout, Slot, Type};
use crate::problem::generate::{Case, Field, Oracle, Part};
use crate::problem::run::Player;
use crate::problem::{Game, PileFormula, Play, Problem, Shape, States};
use crate::rules::StartCode;

/// What it costs to put a position to both sides, beside what they count themselves.
const WORK_PER_POSITION: u64 = 20;
const WORK_PER_CASE: u64 = 500;

#[derive(Clone, Copy)]
pub enum Claim<'p> {
    Answer(&'p Expr),
    /// It is compared on each position that a case starts from.
    OfPositions(&'p PileFormula),
}

impl Claim<'_> {
    fn at(self) -> usize {
        match self {
            Self::Answer(answer) => answer.at,
            Self::OfPositions(stated) => stated.formula.body.at,
        }
    }
}

/// What a case says, unless it refutes the formula.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Compared {
    Agrees,
    /// It has no position that the formula answers for.
    Nothing,
    TooHard,
    /// It is not valid, or the game refuses it.
    Unplayable,
}

enum Failure {
    Differs {
        position: Option<Vec<i64>>,
        stated: i64,
        searched: i64,
    },
    OfFormula(Error),
    OfRule(Error),
}

pub struct Comparison<'p> {
    oracle: Oracle<'p>,
    sides: Sides<'p>,
    /// Whether the cases are so small that a formula or a rule which fails on one is at fault,
    /// even where no limit is stated.
    pub is_near: bool,
    work: u64,
    deadline: u64,
}

struct Sides<'p> {
    problem: &'p Problem,
    claim: Claim<'p>,
    stated: Player,
    searched: Player,
    start: Start,
    layout: Layout,
    positions: Vec<i64>,
    /// How many positions have been put to them.
    count: u64,
}

enum Start {
    NotNeeded,
    Piles(Code),
    Positions(StartCode),
}

impl<'p> Comparison<'p> {
    /// `budget` is counted. It is for one game, and also for each batch of them.
    pub fn new(
        problem: &'p Problem,
        rule_only: &'p Problem,
        claim: Claim<'p>,
        budget: Budget,
    ) -> Self {
        let mut oracle = Oracle::new(problem, budget);
        let [searched, stated] =
            [rule_only, problem].map(|it| Player::new(it, play_of(it), budget, oracle.env()));
        let game = &play_of(problem).game;
        let start = match (claim, game) {
            (Claim::OfPositions(_), Game::Piles { piles, .. }) => Start::Piles(Code::new(piles)),
            (Claim::OfPositions(_), Game::Positions { formulas, start }) => {
                Start::Positions(StartCode::new(start, formulas.layout()))
            }
            _ => Start::NotNeeded,
        };
        let sides = Sides {
            problem,
            claim,
            stated,
            searched,
            start,
            layout: game.layout(),
            positions: Vec::new(),
            count: 0,
        };
        let work = budget.time.as_nanos() as u64;
        let mut comparison = Self {
            oracle,
            sides,
            is_near: false,
            work,
            deadline: 0,
        };
        comparison.allow(1);
        comparison
    }

    fn work_done(&self) -> u64 {
        work_done() + self.sides.count * WORK_PER_POSITION
    }

    /// Starts a batch that may take so many times the budget.
    pub fn allow(&mut self, times: u64) {
        self.allow_share(times, 1);
    }

    pub fn allow_share(&mut self, times: u64, among: u64) {
        self.deadline = self
            .work_done()
            .saturating_add(self.work.saturating_mul(times) / among);
    }

    pub fn is_spent(&self) -> bool {
        self.work_done() > self.deadline
    }

    /// Compares every game of a case. Only here is a formula refused.
    pub fn case(&mut self, case: &Case, reach: &mut Reach) -> Result<Compared> {
        let (sides, mut compared) = (&mut self.sides, Ok(Compared::Nothing));
        sides.count += WORK_PER_CASE / WORK_PER_POSITION + case.size();
        let walked = self.oracle.visit_games(case, &mut |env| match compared
            .is_ok()
            .then(|| sides.compare(env))
        {
            None | Some(Ok(false)) => {}
            Some(Ok(true)) => compared = Ok(Compared::Agrees),
            Some(Err(failure)) => compared = Err((failure, sides.setting(env))),
        });
        let (failure, setting) = match (walked, compared) {
            (Err(error), _) => return Ok(stop_for(&error)),
            (Ok(()), Err(failed)) => failed,
            (Ok(()), Ok(compared)) => return Ok(compared),
        };
        let is_limited = self.oracle.format().fields().iter().all(|it| it.has_most);
        match failure {
            Failure::Differs {
                position,
                stated,
                searched,
            } => {
                let is_text = |it: &&Field| it.variable.is_text;
                let has_words = self.oracle.format().fields().iter().any(is_text);
                let place = match position {
                    // A position would show a word as the codes of its letters.
                    Some(it) if !has_words || sides.layout.is_fixed() => {
                        format!("at position {}{setting}", sides.layout.abridged(&it))
                    }
                    _ => format!("for {}", written(case, sides.problem)),
                };
                let error = Error::new(format!(
                    "this {}",
                    sides.difference(stated, &place, searched)
                ));
                let error =
                    error.with_hint("if that cannot occur, say so in \"limits\" or \"assume\"");
                Err(sides.problem.source.locate(sides.claim.at(), error))
            }
            Failure::OfFormula(error)
                if error.kind() != ErrorKind::Limit && (self.is_near || is_limited) =>
            {
                Err(error.with_hint(&format!("the case is {}", written(case, sides.problem))))
            }
            Failure::OfFormula(error) | Failure::OfRule(error) => {
                let stop = stop_for(&error);
                reach.has_faulty_rule |= self.is_near && stop == Compared::Unplayable;
                if !reach
                    .obstacle
                    .as_ref()
                    .is_some_and(|it| it.kind() != ErrorKind::Limit)
                {
                    reach.obstacle = Some(error);
                }
                Ok(stop)
            }
        }
    }

    /// Takes up the fields of `case`, for `agrees_with`, and says whether it could.
    pub fn load(&mut self, case: &Case) -> bool {
        self.oracle.visit_games(case, &mut |_| {}).is_ok()
    }

    /// Compares the loaded case once `change` has set some fields, without validating it. `None`
    /// leaves the matter to `case`.
    #[inline]
    pub fn quickly(&mut self, change: impl FnOnce(&mut Env)) -> Option<Compared> {
        change(self.oracle.env());
        self.sides.count += 1;
        self.oracle.redefine().ok()?;
        match self.sides.compare(self.oracle.env()) {
            Ok(true) => Some(Compared::Agrees),
            Ok(false) => Some(Compared::Nothing),
            Err(Failure::OfRule(error)) if error.kind() == ErrorKind::Limit => {
                Some(Compared::TooHard)
            }
            Err(_) => None,
        }
    }

    /// Compares the piles from 1 on, with the parameters of the loaded case, whether or not a case
    /// starts from them. Gives the last that agrees, and in words the difference after it, if any.
    pub fn bare_piles(&mut self, most: i64) -> (i64, Option<String>) {
        if self.sides.compare(self.oracle.env()).is_err() {
            return (0, None);
        }
        for pile in 1..=most {
            self.sides.positions = vec![pile];
            match self.sides.compare_positions() {
                Ok(_) if !self.is_spent() => {}
                Err(Failure::Differs {
                    stated, searched, ..
                }) => {
                    let place = format!(
                        "at position {pile}{}",
                        self.sides.setting(self.oracle.env())
                    );
                    return (
                        pile - 1,
                        Some(self.sides.difference(stated, &place, searched)),
                    );
                }
                _ => return (pile - 1, None),
            }
        }
        (most, None)
    }

    /// Whether the last game started from exactly this, among other positions.
    pub fn started_from(&self, position: &[i64]) -> bool {
        self.sides.positions.ends_with(position)
            && self.sides.layout == Layout::numbers(position.len())
    }
}

fn play_of(problem: &Problem) -> &Play {
    problem.play.as_ref().expect("only a game has a formula")
}

fn stop_for(error: &Error) -> Compared {
    match error.kind() {
        ErrorKind::Limit => Compared::TooHard,
        _ => Compared::Unplayable,
    }
}

impl Sides<'_> {
    /// Says whether there was anything to compare.
    #[inline]
    fn compare(&mut self, env: &mut Env) -> std::result::Result<bool, Failure> {
        self.searched.prepare(env).map_err(Failure::OfRule)?;
        self.stated.prepare(env).map_err(Failure::OfFormula)?;
        self.positions.clear();
        match &mut self.start {
            Start::Piles(code) => self
                .positions
                .extend(code.value(env).map_err(Failure::OfRule)?.numbers()),
            Start::Positions(code) => self
                .positions
                .extend(code.run(env).map_err(Failure::OfRule)?),
            Start::NotNeeded => {
                self.count += 1;
                let searched = self.searched.result(env).map_err(Failure::OfRule)?;
                let stated = self.stated.result(env).map_err(Failure::OfFormula)?;
                let position = None;
                return (stated == searched)
                    .then_some(true)
                    .ok_or(Failure::Differs {
                        position,
                        stated,
                        searched,
                    });
            }
        }
        self.compare_positions()
    }

    #[inline]
    fn compare_positions(&mut self) -> std::result::Result<bool, Failure> {
        if self.positions.iter().any(|&number| number < 0) {
            return Ok(false);
        }
        let covered = match self.claim {
            Claim::OfPositions(stated) => stated.piles.as_ref(),
            Claim::Answer(_) => None,
        };
        let before = self.count;
        for position in self.layout.positions(&self.positions) {
            if covered.is_some_and(|piles| !piles.contains(&position[0])) {
                continue;
            }
            self.count += 1;
            let searched = self.searched.worth(position).map_err(Failure::OfRule)?;
            let stated = self.stated.worth(position).map_err(Failure::OfFormula)?;
            let outcome = |value: i64| Outcome::first_if(value != 0).score();
            let (stated, searched) = match (self.claim, &self.start) {
                (Claim::OfPositions(it), Start::Piles(_)) if it.states == States::Wins => {
                    (outcome(stated), outcome(searched))
                }
                _ => (stated, searched),
            };
            if stated != searched {
                let position = Some(position.to_vec());
                return Err(Failure::Differs {
                    position,
                    stated,
                    searched,
                });
            }
        }
        Ok(self.count > before)
    }

    fn difference(&self, stated: i64, place: &str, searched: i64) -> String {
        let (stated, searched) = (self.worded(stated), self.worded(searched));
        format!("gives {stated} {place}, but the rule gives {searched}")
    }

    fn worded(&self, result: i64) -> String {
        match (self.claim, Outcome::of_score(result)) {
            (Claim::Answer(answer), outcome) if answer.ty == Type::Outcome => outcome.word().into(),
            (Claim::OfPositions(stated), outcome) if stated.states == States::Wins => match outcome
            {
                Outcome::First => "a win".into(),
                Outcome::Second => "a loss".into(),
                Outcome::Draw => "a draw".into(),
            },
            _ => result.to_string(),
        }
    }

    /// As in ` with k=3, S=1,4`.
    fn setting(&self, env: &Env) -> String {
        let Some(formulas) = play_of(self.problem).game.formulas() else {
            return String::new();
        };
        let shown = |slot| assignment(slot, &env.get(slot), self.problem);
        match joined(formulas.parameters().into_iter().map(shown), ", ") {
            all if all.is_empty() => all,
            all => format!(" with {all}"),
        }
    }
}

/// As in `n=3, a=1,4,4`.
fn written(case: &Case, problem: &Problem) -> String {
    let part = |part: &Part| match part {
        Part::Field(slot, value) => assignment(*slot, value, problem),
        Part::Repeat(passes) => joined(
            passes
                .iter()
                .map(|it| format!("({})", written(it, problem))),
            ", ",
        ),
    };
    abridged(joined(case.parts.iter().map(part), ", "), 400)
}

fn assignment(slot: Slot, value: &Value, problem: &Problem) -> String {
    let is_text = problem.shape(slot).is_some_and(Shape::is_text);
    let shown = shown(value, problem.scope.ty(slot), is_text);
    format!("{}={}", problem.scope.name(slot), abridged(shown, 200))
}

fn shown(value: &Value, ty: &Type, is_text: bool) -> String {
    let numbers = value.numbers();
    match ty.item() {
        Some(row @ Type::List(_)) => joined(
            value
                .rows()
                .iter()
                .map(|it| format!("[{}]", shown(it, row, is_text))),
            ",",
        ),
        Some(Type::Tuple(width)) => joined(
            numbers
                .chunks(*width)
                .map(|it| format!("({})", joined(it, ","))),
            ",",
        ),
        _ if is_text => numbers
            .iter()
            .filter_map(|&code| char::from_u32(code as u32))
            .collect(),
        _ => joined(numbers, ","),
    }
}

fn abridged(text: String, longest: usize) -> String {
    match text.char_indices().nth(longest) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}
