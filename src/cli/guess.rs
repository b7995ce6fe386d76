//! `grundy find --guess`: proves a user's formula, refutes it, or says that it can do neither.

use super::command::Status;
use super::subject::Subject;
use super::{Arguments, options, posed, print};
use crate::base::{Budget, Error, ErrorKind, Outcome, Result};
use crate::discover::prove::{self, Claim, Line, Refutation, Ruling, Statement, Verdict};
use crate::discover::{BoundRule, Evidence, Family, Findings, Of, Pattern, Reach, View};
use crate::lang::eval::Evaluator;
use crate::lang::syntax::Parser;
use crate::lang::tree::{Binary, Expr, Formula, Payoff};
use crate::lang::{Source, Type, check};
use crate::problem::{Problem, check_formula};
use crate::table::json::{self, Members, array};
use crate::table::{Format, Wanted, guess::Check};

const NEITHER: Status = Status::Code(2);

enum Finding {
    Proved(Evidence),
    Refuted(Refutation),
    /// On a table of small positions.
    Tabled(Check),
    /// On a generated case, as this says.
    Differs(Error),
    /// Why there is no proof, and what has been seen.
    Neither(String),
}

/// A guess, as a line of a problem.
struct Guess {
    of: Of,
    /// `None` for an `answer`, which is in the problem.
    formula: Option<Formula>,
    problem: Problem,
}

/// `view` is the subject as a table, where that is the whole of it.
pub fn run(text: &str, view: Option<View>, arguments: &Arguments) -> Result<Status> {
    let budget = options::budget(arguments)?;
    let (keyword, text) = without_keyword(text);
    let (of, finding) = match (Subject::take(arguments)?.0, &view) {
        (Subject::Game(_), Some(view)) => {
            let formula = Evaluator::parse(options::GUESS.name, text, &view.axes(), budget)?;
            let mut statement = Statement::of(formula.tree());
            let only = Some(view.of()).filter(|&it| it != Of::Values);
            let of = kind(keyword.or(only), &mut statement.formula);
            match by_theorem(view, &statement, of) {
                Some(finding) => (of, finding),
                None => (of, by_table(view, &statement, "the game has no rule")?),
            }
        }
        _ => {
            let guess = Guess::read(text, keyword, &posed::problem(arguments)?.0)?;
            (guess.of, guess.judge(view.as_ref(), budget)?)
        }
    };
    let report = match arguments.has(&options::JSON) {
        true => finding.json(of, text),
        false => finding.text(of, text),
    };
    print(&(report + "\n"))?;
    Ok(match finding {
        Finding::Proved(_) => Status::Done,
        Finding::Neither(_) => NEITHER,
        Finding::Refuted(_) | Finding::Tabled(_) | Finding::Differs(_) => Status::ComparisonFailed,
    })
}

/// A guess may be a whole line, as `find` prints it.
fn without_keyword(text: &str) -> (Option<Of>, &str) {
    let starts_an_operand = |rest: &&str| {
        let is_operator = ["and ", "or ", "in ", "if ", "not in "]
            .iter()
            .any(|it| rest.starts_with(it));
        !is_operator && rest.starts_with(|c: char| c.is_alphanumeric() || "([\"".contains(c))
    };
    let lines = [Of::Values, Of::Outcomes, Of::Answer]
        .into_iter()
        .find_map(|of| {
            let rest = text.trim().strip_prefix(of.keyword())?.strip_prefix(' ')?;
            Some((Some(of), Some(rest.trim()).filter(starts_an_operand)?))
        });
    lines.unwrap_or((None, text.trim()))
}

/// What a formula of positions is of. One of outcomes is made a condition.
fn kind(keyword: Option<Of>, formula: &mut Formula) -> Of {
    match (keyword, formula.body.is_condition()) {
        (Some(Of::Values), _) | (None, false) => return Of::Values,
        (_, true) => {}
        (_, false) => formula.body = formula.body.with_number(Binary::NotEqual, 0),
    }
    Of::Outcomes
}

impl Guess {
    /// As a formula in the rule's coordinates where it can be one, and else in the fields.
    fn read(text: &str, keyword: Option<Of>, problem: &Problem) -> Result<Self> {
        let (source, rule) = (Source::new(options::GUESS.name, text), problem.rule());
        let is_impartial = rule.is_some_and(|it| it.is_impartial());
        let of_position = rule.map(|rule| {
            let (names, layout) = (rule.signature.coordinate_names(), &rule.signature.layout);
            let read = |it: &mut Parser| check::formula_on(it, &names, layout, &problem.scope);
            let mut formula = Parser::whole(&source, read)?;
            if formula.signature.layout != *layout {
                return Err(source.error(0, format!("the rule's position is {}", names.join(","))));
            }
            let only = (!is_impartial).then_some(Of::Outcomes);
            let of = kind(only.or(keyword), &mut formula);
            let (formula, problem) = (Some(formula), problem.clone());
            Ok(Self {
                of,
                formula,
                problem,
            })
        });
        let is_of_position = |guess: &Self| {
            let is_plain = |Formula { signature, body }: &Formula| {
                signature.parameters.is_empty()
                    || signature.coordinates.iter().any(|&it| body.uses(it))
            };
            is_impartial && guess.formula.as_ref().is_some_and(is_plain)
        };
        // A rule with a score has no formula of one position.
        match of_position.filter(|_| rule.is_some_and(|it| it.payoff != Payoff::Score)) {
            Some(Ok(guess)) if keyword != Some(Of::Answer) && is_of_position(&guess) => Ok(guess),
            Some(of_position) if keyword != Some(Of::Answer) => {
                Self::of_case(&source, problem).or(of_position)
            }
            _ => Self::of_case(&source, problem),
        }
    }

    fn of_case(source: &Source, problem: &Problem) -> Result<Self> {
        let mut problem = problem.clone();
        let mut answer = Parser::whole(source, |it| check::expression(it, &mut problem.scope))?;
        if answer.ty == Type::Int && answer.is_condition() && !problem.needs_the_score() {
            let [won, lost] = [Outcome::First, Outcome::Second].map(|it| Expr::outcome(it, 0));
            answer = Expr::choice(answer, won, lost, 0);
        }
        answer.point_at(problem.play.as_ref().map_or(0, |it| it.at));
        (problem.set_answer(answer)).map_err(|error| source.locate(0, error))?;
        Ok(Self {
            of: Of::Answer,
            formula: None,
            problem,
        })
    }

    fn judge(&self, view: Option<&View>, budget: Budget) -> Result<Finding> {
        let Self { of, problem, .. } = self;
        let line =
            (self.formula.as_ref()).map_or(Line::Answer, |it| Line::OfPosition(it, *of, None));
        let tabled = view.zip(line.with_fixed_parameters(problem));
        let theorem = || by_theorem(view?, &tabled.as_ref()?.1, *of);
        let is_known = view
            .and_then(|it| it.rule.as_ref())
            .is_some_and(BoundRule::is_known);
        if let Some(finding) = is_known.then(theorem).flatten() {
            return Ok(finding);
        }
        let why = match line.prove(problem, prove::work(budget)) {
            Ruling::Proved => return Ok(Finding::Proved(Evidence::Induction { from: 0 })),
            Ruling::False(it) if it.is_certain => return Ok(Finding::Refuted(it)),
            doubt => doubt.why_unproved().unwrap_or_default(),
        };
        match &tabled {
            Some((view, statement)) if *of != Of::Answer => {
                match by_table(view, statement, &why)? {
                    neither @ Finding::Neither(_) if !is_known => Ok(theorem().unwrap_or(neither)),
                    finding => Ok(finding),
                }
            }
            _ => self.by_cases(&why, budget),
        }
    }

    fn by_cases(&self, why: &str, budget: Budget) -> Result<Finding> {
        let mut problem = self.problem.clone();
        if self.formula.is_some() {
            problem.play.iter_mut().for_each(|it| it.answer = None);
            let evidence = Evidence::Cases(0);
            let pattern = Pattern::new(Family::Formula, self.of, evidence, self.formula.clone());
            if !pattern.suits(&problem) {
                return Ok(Finding::Neither(format!("Not proved, as {why}.")));
            }
            problem = problem.with_pattern(&pattern);
        }
        Ok(match check_formula(&problem, budget) {
            Err(error) if error.kind() == ErrorKind::Invalid => Finding::Differs(error),
            Err(refusal) => return Err(refusal),
            Ok(None) => Finding::Neither(format!("Not proved, as {why}.")),
            Ok(Some(checked)) => {
                Finding::Neither(format!("Not proved, as {why}. It was {checked}."))
            }
        })
    }
}

/// By a formula that `find` proves.
fn by_theorem(view: &View, statement: &Statement, of: Of) -> Option<Finding> {
    let findings = Findings::of(view, Reach::DEFAULT);
    let is_whole = |it: &&Pattern| {
        matches!(
            it.evidence,
            Evidence::Proved(_) | Evidence::Induction { from: 0 }
        )
    };
    let mut theorems = findings.patterns.iter().filter(is_whole);
    theorems.find_map(|theorem| {
        let formula = theorem
            .spelt_out(view)
            .filter(|_| theorem.of == Of::Values || of != Of::Values)?;
        let known = Claim {
            statement: &Statement::of(&formula),
            of: theorem.of,
        };
        match (Claim { statement, of }).against(known) {
            Verdict::Proved => Some(Finding::Proved(theorem.evidence)),
            Verdict::False(counterexample) => Some(Finding::Refuted(Refutation {
                counterexample,
                of,
                with: Vec::new(),
                is_certain: true,
            })),
            Verdict::Unknown(_) => None,
        }
    })
}

fn by_table(view: &View, statement: &Statement, why: &str) -> Result<Finding> {
    let wanted = Wanted { from: 0, to: None };
    let check = Check::run(view, &mut statement.evaluator(), wanted, 1)?;
    Ok(match check.holds() {
        true => Finding::Neither(format!(
            "Not proved, as {why}. {}",
            check.report(Format::Text, None)
        )),
        false => Finding::Tabled(check),
    })
}

impl Finding {
    fn text(&self, of: Of, guess: &str) -> String {
        match self {
            Self::Proved(evidence) => format!("{} {guess}\n# {evidence}", of.keyword()),
            Self::Refuted(refutation) => format!("The guess {}.", refutation.words()),
            Self::Tabled(check) => check.report(Format::Text, None),
            Self::Differs(error) => format!("The guess is false: {}.", error.message()),
            Self::Neither(words) => words.clone(),
        }
    }

    fn json(&self, of: Of, guess: &str) -> String {
        let mut members = Members::default();
        members.text("of", of.name()).text("formula", guess);
        match self {
            Self::Proved(evidence) => json::evidence(members.add("holds", true), *evidence),
            Self::Refuted(it) => {
                let entry = |entry| match of {
                    Of::Values => it.entry(entry),
                    Of::Outcomes | Of::Answer => {
                        format!("\"{:?}\"", Outcome::of_score(entry as i64))
                    }
                };
                let mut with = Members::default();
                it.with
                    .iter()
                    .for_each(|(name, value)| _ = with.add(name, value));
                members
                    .add("holds", false)
                    .add("proved", false)
                    .add("with", with.object());
                members.add("counterexample", array(&it.counterexample.position));
                members.add("actual", entry(it.counterexample.actual));
                members.add("guessed", entry(it.counterexample.claimed.into()))
            }
            Self::Tabled(check) => return check.report(Format::Json, None),
            Self::Differs(error) => members
                .add("holds", false)
                .add("proved", false)
                .text("counterexample", error.message()),
            Self::Neither(words) => members.add("proved", false).text("unproved", words),
        };
        members.object()
    }
}
