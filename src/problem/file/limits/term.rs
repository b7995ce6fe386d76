//! Reads one side of a limit.

use super::Reading;
use crate::base::text::quoted;
use crate::base::{Error, Result};
use crate::lang::Slot;
use crate::lang::syntax::{MAX_DEPTH, Parser, TokenKind};
use crate::lang::tree::{Binary, Expr, Kind};
use crate::problem::Shape;

#[derive(Clone)]
pub enum Term {
    Number(i128),
    Cases,
    Total(Slot),
    /// In it a list stands for each of its numbers, and a word for its length.
    Formula(Expr),
}

/// From the loosest to the tightest.
const OPERATORS: [&[(&str, Binary)]; 3] = [
    &[("+", Binary::Add), ("-", Binary::Subtract)],
    &[("*", Binary::Multiply), ("/", Binary::Divide)],
    &[("^", Binary::Power), ("**", Binary::Power)],
];

impl Term {
    pub fn expr(&self, at: usize) -> Option<Expr> {
        match self {
            Self::Number(number) => Some(Expr::number((*number).try_into().ok()?, at)),
            Self::Formula(expr) => Some(expr.clone()),
            Self::Cases | Self::Total(_) => None,
        }
    }
}

impl Reading<'_> {
    /// A number or a formula, or where `several` allows, formulas with commas between them.
    pub fn terms(&self, parser: &mut Parser, several: bool) -> Result<Vec<Term>> {
        let mut terms = self.arithmetic(parser, 0)?;
        while several && !matches!(terms[..], [Term::Number(_)]) {
            let mut ahead = parser.clone();
            if !(ahead.eat(",") && matches!(ahead.peek(), TokenKind::Name(_))) {
                break;
            }
            parser.advance();
            terms.extend(self.arithmetic(parser, 0)?);
        }
        Ok(terms)
    }

    /// `-2*10^5`, `2^31-1` or `(n-1)/2`. Here `^` is a power, as it is in statements. `depth` counts
    /// the levels of `OPERATORS` that have been entered, in all the brackets around.
    fn arithmetic(&self, parser: &mut Parser, depth: usize) -> Result<Vec<Term>> {
        let (start, operators) = (parser.at(), OPERATORS[depth % OPERATORS.len()]);
        let operand = |parser: &mut Parser| match (depth + 1) % OPERATORS.len() {
            0 => self.operand(parser, depth + 1),
            _ => self.arithmetic(parser, depth + 1),
        };
        let mut terms = match operators.iter().any(|it| it.0 == "-") && parser.sees("-") {
            true => vec![Term::Number(0)],
            false => operand(parser)?,
        };
        while let Some(&(_, op)) = operators.iter().find(|it| parser.eat(it.0)) {
            let term = match (&terms[..], &operand(parser)?[..]) {
                (&[Term::Number(a)], &[Term::Number(b)]) => fold(op, a, b).map(Term::Number),
                ([a], [b]) => (a.expr(start).zip(b.expr(start)))
                    .map(|(a, b)| Expr::binary(op, a, b, start))
                    .filter(|it| it.descendants().len() < MAX_DEPTH)
                    .map(Term::Formula),
                _ => None,
            };
            terms = vec![term.ok_or_else(|| too_intricate(parser, start))?];
        }
        Ok(terms)
    }

    /// A number, a bracket, or `n`, `a[i]`, `a_i`, `|s|`, `sum n` or `sum(n)`: every variable of that name.
    fn operand(&self, parser: &mut Parser, depth: usize) -> Result<Vec<Term>> {
        if let TokenKind::Number(value) = parser.peek() {
            parser.advance();
            return Ok(vec![Term::Number(value.into())]);
        }
        if depth < MAX_DEPTH && parser.eat("(") {
            let terms = self.arithmetic(parser, depth)?;
            return parser.expect(")").map(|()| terms);
        }
        let has_bars = parser.eat("|");
        let mut name = parser.name("a number or the name of a field")?;
        let is_total =
            name.text == "sum" && (parser.sees("(") || matches!(parser.peek(), TokenKind::Name(_)));
        if is_total {
            let bracketed = parser.eat("(");
            name = parser.name("the name of a field")?;
            if bracketed && !parser.eat(")") {
                return Err(too_intricate(parser, name.at));
            }
        }
        while parser.eat("[") {
            parser.name("an index such as i")?;
            parser.expect("]")?;
        }
        let term = |&slot: &Slot| match is_total {
            true => Term::Total(slot),
            false => Term::Formula(Expr::int(Kind::Variable(slot), name.at)),
        };
        let named = |text: &str| {
            let is_named = |slot: &&Slot| self.problem.scope.name(**slot) == text;
            Vec::from_iter(self.declared.iter().filter(is_named))
        };
        let mut slots = named(name.text);
        if let (Some((list, "i" | "j" | "ij")), true) =
            (name.text.rsplit_once('_'), slots.is_empty())
        {
            slots = named(list);
        }
        let is_word = |slot: &&Slot| self.problem.shape(**slot).is_some_and(Shape::is_text);
        if has_bars && !(parser.eat("|") && slots.iter().all(is_word)) {
            let message =
                "bars go only round a word, for its length; for a number write -9 <= x <= 9";
            return Err(parser.source().error(name.at, message));
        }
        let terms = Vec::from_iter(slots.into_iter().map(term));
        match name.text {
            _ if !terms.is_empty() => Ok(terms),
            "T" | "t" | "cases" => Ok(vec![Term::Cases]),
            _ if parser.sees("(") => Err(too_intricate(parser, name.at)),
            unknown => {
                let message = format!(
                    "no field is called {}; T is the number of cases",
                    quoted(unknown)
                );
                Err(parser.source().error(name.at, message))
            }
        }
    }
}

pub fn fold(op: Binary, a: i128, b: i128) -> Option<i128> {
    match op {
        Binary::Add => Some(a.saturating_add(b)),
        Binary::Subtract => Some(a.saturating_sub(b)),
        Binary::Multiply => Some(a.saturating_mul(b)),
        Binary::Divide => (b > 0).then(|| a.div_euclid(b)),
        _ => (b >= 0).then(|| a.saturating_pow(u32::try_from(b).unwrap_or(u32::MAX))),
    }
}

pub fn too_intricate(parser: &Parser, at: usize) -> Error {
    let error = parser.source().error(at, "\"limits\" cannot state this");
    error.with_hint(
        "write it on an \"assume\" line below \"read\", or give it a name, \
         as in \"let cells = n*m\" and \"limits sum cells <= 1e6\"",
    )
}
