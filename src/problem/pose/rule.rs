//! States a bare rule as a problem, with `--misere` and `--assume`.

use super::{Draft, Format, Width};
use crate::base::{Error, Outcome, Result};
use crate::lang::eval::Value;
use crate::lang::syntax::Parser;
use crate::lang::tree::{Binary, Clause, Expr, Kind, Move, Part, Payoff, Rule, Signature};
use crate::lang::{Coordinate, Function, Source, Type, check};
use crate::problem::{Assumption, Dimension, Formulas, Game, Problem, Shape, Step};

/// `arguments` has a value for each of the rule's parameters.
pub fn rule(rule: &Rule, arguments: &[Value], format: &Format) -> Problem {
    let (mut draft, mut rule) = (Draft::new(format), rule.clone());
    let signature = &mut rule.signature;
    for (parameter, value) in signature.parameters.iter_mut().zip(arguments) {
        let ty = signature.scope.ty(parameter.slot);
        let slot = draft
            .scope
            .declare(signature.scope.name(parameter.slot), ty.clone());
        draft.case.push(Step::Let(slot, literal(value, ty)));
        parameter.outer = Some(slot);
    }
    let coordinates = signature.coordinates.len();
    let title = format!("The rule {}", signature.text);
    let about = match rule.is_impartial() {
        true => "The player with no move loses.",
        false => "",
    };
    let piles = (rule.is_tabular()).then(|| draft.piles(coordinates, Width::Narrow));
    piles.iter().for_each(|it| draft.limit_to_largest_pile(it));
    let start = piles.is_none().then(|| draft.start(&rule));
    let formulas = Box::new(Formulas {
        rule: Some(rule),
        formula: None,
        has_only_outcomes: false,
        coordinates,
        extension: None,
    });
    let game = match piles {
        Some(piles) => Game::Piles { formulas, piles },
        None => Game::Positions {
            formulas,
            start: Vec::from_iter(start),
        },
    };
    draft.finish(title, about.into(), game)
}

/// `rule` in misère play, which a problem can state for one position only.
pub fn misere(rule: &Rule) -> Result<Rule> {
    let leaves_one = |it: &Move| matches!(&it.parts[..], [part] if part.is_plain());
    if !(rule.is_impartial() && rule.moves.iter().all(leaves_one)) {
        return Err(Error::new(
            "here --misere needs a rule whose every move leaves one position",
        ));
    }
    Ok(Rule {
        payoff: Payoff::Outcome,
        stuck: Expr::outcome(Outcome::First, 0),
        ..rule.clone()
    })
}

/// Adds `--assume CONDITION` to a problem that `rule` has made. It holds for each position of a case.
pub fn assume(problem: &mut Problem, text: &str) -> Result<()> {
    let source = Source::new("--assume", text);
    let (formulas, positions) = match problem.play.as_ref().map(|play| &play.game) {
        Some(Game::Piles { formulas, piles }) => (formulas, Some(piles)),
        Some(Game::Positions { formulas, start }) => {
            (formulas, start[0].clauses.first().map(Clause::expr))
        }
        _ => return Err(Error::new("--assume needs --rule")),
    };
    let (mark, mut names) = (problem.scope.enter(), Vec::new());
    if let (Some(rule), Some(_)) = (&formulas.rule, positions) {
        let Signature {
            scope, coordinates, ..
        } = &rule.signature;
        names.extend(
            coordinates
                .iter()
                .map(|&it| problem.scope.declare(scope.name(it), scope.ty(it).clone())),
        );
    }
    let mut condition = Parser::whole(&source, |parser| {
        check::expression(parser, &mut problem.scope)
    })?;
    problem.scope.leave(mark);
    if condition.ty != Type::Int {
        return Err(source.error(0, format!("expected a condition, found {}", condition.ty)));
    }
    if let Some(positions) = positions {
        let kind = Kind::Comprehension(
            Box::new(condition),
            vec![Clause::For(names, positions.clone())],
        );
        let each = Expr {
            kind,
            ty: Type::numbers(),
            at: 0,
        };
        condition = Expr::int(Kind::Call(Function::All, vec![each]), 0);
    }
    let fields = problem.case.iter().filter_map(|step| match step {
        Step::Read(slot, _) => Some(*slot),
        _ => None,
    });
    let after = fields.max().unwrap_or(problem.case_number);
    problem.limits.assumptions.push(Assumption {
        condition,
        text: text.into(),
        after,
    });
    // Its errors point into it.
    problem.source = source;
    Ok(())
}

impl Draft<'_> {
    /// A count, and then that many positions with lists in them, or just one.
    fn start(&mut self, rule: &Rule) -> Part {
        let Signature {
            scope,
            coordinates,
            layout,
            ..
        } = &rule.signature;
        let count = self.read("count", Shape::Number, Width::Narrow);
        let mut part = Part {
            clauses: Vec::new(),
            copies: None,
            position: Vec::new(),
        };
        if let ([only], true) = (&coordinates[..], rule.is_impartial()) {
            let rows = Shape::Rows(Dimension::Given(count), Dimension::Leading);
            let piles = self.read("piles", rows, Width::Narrow);
            self.limit_to_largest_pile(&piles);
            let slot = self
                .scope
                .declare_hidden(scope.name(*only), Type::numbers());
            part.clauses.push(Clause::For(vec![slot], piles));
            part.position.push(Expr {
                kind: Kind::Variable(slot),
                ty: Type::numbers(),
                at: 0,
            });
            return part;
        }
        self.fix_count(1);
        // Any other count fails, where it would be misread.
        let is_one = Expr::binary(Binary::Equal, count, Expr::number(1, 0), 0);
        let guard = Expr::binary(Binary::Divide, Expr::number(1, 0), is_one, 0);
        self.case.push(Step::Let(
            self.scope.declare_hidden(COUNT_GUARD, Type::Int),
            guard,
        ));
        for (&slot, coordinate) in coordinates.iter().zip(&layout.0) {
            let shape = match coordinate {
                Coordinate::Number => Shape::Number,
                Coordinate::List | Coordinate::Multiset => Shape::List(Dimension::Leading),
            };
            let field = self.read(scope.name(slot), shape, Width::Narrow);
            self.limit_to_largest_pile(&field);
            part.position.push(field);
        }
        part
    }
}

fn literal(value: &Value, ty: &Type) -> Expr {
    let numbers = |numbers: &[i64]| {
        numbers
            .iter()
            .map(|&number| Expr::number(number, 0))
            .collect()
    };
    let kind = match ty {
        Type::Int | Type::Outcome => Kind::Number(value.int()),
        Type::Tuple(_) => Kind::Tuple(numbers(value.numbers())),
        Type::List(item) => Kind::List(match **item {
            Type::Int | Type::Outcome => numbers(value.numbers()),
            Type::Tuple(width) => value
                .numbers()
                .chunks(width)
                .map(|tuple| literal(&tuple.to_vec().into(), item))
                .collect(),
            Type::List(_) => value.rows().iter().map(|row| literal(row, item)).collect(),
        }),
    };
    Expr {
        kind,
        ty: ty.clone(),
        at: 0,
    }
}

/// The name of the `let` that fails unless a case has one position.
const COUNT_GUARD: &str = "one_position";

impl Problem {
    /// Without the promise that a case has one position, so that an export checks that.
    pub fn checking_its_count(&self) -> Self {
        let mut problem = self.clone();
        for step in &self.case {
            if let Step::Let(slot, guard) = step
                && self.scope.name(*slot) == COUNT_GUARD
            {
                for count in guard.variables() {
                    problem.limits.bounds.remove(&count);
                }
            }
        }
        problem
    }
}
