//! Fits a formula to solved cases, and accepts it only if it then holds on fresh and larger ones.
//!
//! `cases` draws the cases, and `question` solves each and reads off what a formula may use.

mod cases;
mod question;

use super::synthesis::{EFFORTS, Example, Goal, Synthesiser};
use super::{Clock, Evidence, Family, Findings, Of, Pattern, notes};
use crate::base::text::grouped;
use crate::base::{Budget, Error, Result};
use crate::lang::Type;
use crate::lang::eval::Value;
use crate::lang::eval::arithmetic::OVERFLOW;
use crate::lang::tree::{Expr, Kind, Payoff, Rule, Unary};
use crate::problem::Problem;
use crate::problem::pose::{self, Format};
use crate::rules::Play;
use cases::{Batch, Cases};
use question::Question;

/// Many small cases.
const WIDE: Batch = Batch {
    work: 60_000_000,
    work_per_game: 400_000,
};
/// A few as large as can be.
const DEEP: Batch = Batch {
    work: 140_000_000,
    work_per_game: 6_000_000,
};
/// How many formulas may fail an attack.
const MOST_ATTACKS: usize = 3;
/// An attack with fewer new cases shows nothing, unless no case was too hard. A formula that was
/// fitted on very few needs a third as many again.
const FEWEST_FRESH: usize = 24;
/// With fewer cases than this, it is worth solving more before giving up.
const PLENTY: usize = 300;

/// What a formula is to give, and in terms of what.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sought<'s> {
    /// The answer of a case, in its fields.
    Answer,
    /// Each of these, in the coordinates of one position of the problem's rule.
    OfPositions(&'s [Of]),
}

impl Findings {
    /// `None` for a rule that no problem can state. `arguments` are those of its parameters.
    pub fn of_rule(rule: &Rule, arguments: &[Value], play: Play, budget: Budget) -> Option<Self> {
        let rule = match play {
            Play::Normal => rule.clone(),
            Play::Misere => pose::misere(rule).ok()?,
        };
        let format = Format {
            framing: None,
            words: Some(Default::default()),
            largest_pile: None,
        };
        let problem = pose::rule(&rule, arguments, &format);
        Some(Self::of_positions(&problem, budget))
    }

    /// Adds the patterns that are found, or else notes.
    pub(super) fn add_from_cases(
        &mut self,
        problem: &Problem,
        sought: Sought,
        budget: Budget,
        clock: &mut Clock,
    ) {
        let mut bare = problem.without_formula();
        let Some(play) = &mut bare.play else {
            return;
        };
        let is_scored = play.game.payoff() == Payoff::Score;
        if is_scored && play.score.is_none() {
            play.score = Some(bare.scope.declare_hidden("score", Type::Int));
        }
        let rule = problem.rule().filter(|_| sought != Sought::Answer);
        // An `answer` spares the problem's own game, where only its positions are wanted.
        (play.answer, play.value, play.take) = (rule.map(|_| Expr::number(0, 0)), None, None);
        bare.formulas_mut()
            .into_iter()
            .for_each(|it| it.has_only_outcomes = false);
        let game = &bare.play.as_ref().expect("it has a game").game;
        let (question, wanted) = match (rule, sought) {
            (Some(rule), Sought::OfPositions(wanted)) => {
                (Question::of_positions(&bare, game, rule), wanted)
            }
            _ => (Question::of_answer(&bare, game), &[Of::Answer][..]),
        };
        let mut trial = Trial {
            cases: Cases::new(&bare, question, budget),
            is_scored,
            // Where a bare rule is posed, its one line of output says nothing of what is wanted.
            needs_the_score: problem.needs_the_score() || is_scored && sought != Sought::Answer,
            has_values: rule.is_some_and(|it| it.is_impartial()),
            clock,
        };
        let before = self.patterns.len();
        self.is_cut_short |= trial.run(wanted, &mut self.patterns).is_err();
        let is_found = self.patterns.len() > before;
        self.notes = if is_found { Vec::new() } else { trial.notes() };
        // An overflow on a large case leaves it out, as too long a search does.
        let is_minor = |it: &Error| trial.cases.count() > 0 && it.message().contains(OVERFLOW);
        match &trial.cases.fault {
            Some(fault) if is_found || is_minor(fault) => {
                let fault = fault.to_string();
                let fault = fault.lines().next().unwrap_or_default();
                self.notes.push(format!(
                    "Valid cases on which the rule fails were left out, as in {fault}"
                ));
            }
            fault if !is_found => self.failure = fault.clone(),
            _ => {}
        }
    }
}

struct Trial<'p, 'c> {
    cases: Cases<'p>,
    is_scored: bool,
    needs_the_score: bool,
    /// Whether the results are Grundy values.
    has_values: bool,
    clock: &'c mut Clock,
}

impl Trial<'_, '_> {
    /// Only the clock makes this fail.
    fn run(&mut self, wanted: &[Of], patterns: &mut Vec<Pattern>) -> Result<()> {
        self.cases.draw(WIDE, self.clock)?;
        if self.cases.count() < PLENTY {
            self.cases.draw(DEEP, self.clock)?;
        }
        for &of in wanted {
            let goals: &[Goal] = match of {
                Of::Outcomes => &[Goal::Condition],
                Of::Answer if !self.is_scored => &[Goal::Verdict],
                // Who wins may have a formula where the margin has none.
                Of::Answer if !self.needs_the_score => &[Goal::Number, Goal::Verdict],
                Of::Answer | Of::Values => &[Goal::Number],
            };
            let mut found = goals
                .iter()
                .filter_map(|&goal| self.pattern(of, goal).transpose());
            patterns.extend(found.next().transpose()?);
        }
        Ok(())
    }

    fn examples(&self, goal: Goal) -> Vec<Example> {
        let mut examples = self.cases.examples();
        for Example { result, .. } in &mut examples {
            *result = match goal {
                Goal::Number => *result,
                Goal::Condition => (*result != 0).into(),
                Goal::Verdict if self.has_values => 2 * result.signum() - 1,
                Goal::Verdict => result.signum(),
            };
        }
        examples
    }

    /// The one way in for a formula that no table stands behind.
    fn pattern(&mut self, of: Of, goal: Goal) -> Result<Option<Pattern>> {
        let (clues, mut examples) = (self.cases.clues(), self.examples(goal));
        let mut synthesiser =
            Synthesiser::new(&self.cases.question.variables, &clues, goal, &examples);
        for _ in 0..MOST_ATTACKS {
            // Where cases are scarce no more may come, so the largest are kept for the attack.
            if examples.len() < PLENTY && self.cases.refusals > 0 {
                examples.truncate(examples.len() - FEWEST_FRESH.min(examples.len().div_ceil(4)));
            }
            let Some(mut body) = synthesiser.fit(&examples, &EFFORTS, self.clock)? else {
                break;
            };
            let fitted = examples.len();
            self.cases.draw(WIDE, self.clock)?;
            self.cases.draw(DEEP, self.clock)?;
            examples = self.examples(goal);
            let is_attacked =
                examples.len() >= fitted + FEWEST_FRESH.min(fitted / 3) || self.cases.refusals == 0;
            if !is_attacked || self.shortfall().is_some() {
                break;
            }
            if synthesiser.wrong(&body, &examples).is_empty() {
                if let (Of::Outcomes, &Kind::Number(truth)) = (of, &body.kind) {
                    body = Expr::unary(Unary::Not, Expr::number(1 - truth, 0), 0);
                }
                let evidence = Evidence::Cases(examples.len() as u64);
                let formula = Some(synthesiser.variables().formula(body));
                return Ok(Some(Pattern::new(Family::Formula, of, evidence, formula)));
            }
        }
        Ok(None)
    }

    fn shortfall(&self) -> Option<String> {
        self.cases.question.shortfall(self.cases.clues().scale())
    }

    fn notes(&self) -> Vec<String> {
        let (variables, examples) = (&self.cases.question.variables, self.examples(Goal::Verdict));
        let (count, names) = (grouped(examples.len() as u64), variables.names());
        if examples.is_empty() {
            return vec!["No case within the limits was small enough to search.".into()];
        }
        let shortfall = self.shortfall();
        let mut lines = vec![format!(
            "Tried short formulas in {names} on {count} solved cases."
        )];
        lines.extend(shortfall.clone());
        if self.needs_the_score {
            lines.push(notes::smallest_scores(variables, &self.cases.examples()));
            return lines;
        }
        lines.push(notes::smallest_losses(variables, &examples));
        if shortfall.is_none() {
            let clues = self.cases.clues();
            lines.extend(notes::partial_rules(variables, &clues, &examples));
        }
        lines
    }
}
