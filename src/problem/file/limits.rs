//! `limits` lines, written as statements write them: `T <= 100, 1 <= n, m <= 2*10^5, l <= r`.

use super::statement::{Statement, at_line_end, end_line};
use crate::base::Result;
use crate::base::text::quoted;
use crate::lang::syntax::{Parser, TokenKind};
use crate::lang::{Scope, Slot};
use crate::problem::{Limits, Order};

#[derive(Clone, Copy)]
enum Term {
    Number(i128),
    Cases,
    Variable(Slot),
    Total(Slot),
}

/// `declared` are the variables that a limit may name.
pub fn read(lines: Vec<Statement>, scope: &Scope, declared: &[Slot]) -> Result<Limits> {
    let mut limits = Limits::default();
    for Statement { mut parser, .. } in lines {
        let parser = &mut parser;
        loop {
            chain(parser, &Names { scope, declared }, &mut limits)?;
            if !(parser.eat(",") || parser.eat(";")) || at_line_end(parser) {
                break;
            }
        }
        end_line(parser)?;
    }
    for _ in 0..limits.orders.len() {
        for Order {
            smaller,
            gap,
            larger,
        } in limits.orders.clone()
        {
            if let Some(most) = limits.of(larger).most {
                state(
                    &mut limits,
                    Term::Variable(smaller),
                    gap,
                    Term::Number(most),
                );
            }
            if let Some(least) = limits.of(smaller).least {
                state(
                    &mut limits,
                    Term::Number(least),
                    gap,
                    Term::Variable(larger),
                );
            }
        }
    }
    Ok(limits)
}

/// Each relation, with the gap that it asks for and whether the smaller side comes first.
const RELATIONS: [(&str, u64, bool); 4] = [
    ("<=", 0, true),
    ("<", 1, true),
    (">=", 0, false),
    (">", 1, false),
];

fn chain(parser: &mut Parser, names: &Names, limits: &mut Limits) -> Result<()> {
    let mut left = names.terms(parser, true)?;
    if !RELATIONS.iter().any(|it| parser.sees(it.0)) {
        return Err(parser.expected("\"<=\", as in 1 <= n <= 1e5"));
    }
    while let Some(&(_, gap, rises)) = RELATIONS.iter().find(|it| parser.eat(it.0)) {
        // In `l <= r, m <= 5` the comma starts a new limit; in `1 <= n, m <= 5` it does not.
        let right = names.terms(parser, matches!(left[..], [Term::Number(_)]))?;
        for (&a, &b) in left.iter().flat_map(|a| right.iter().map(move |b| (a, b))) {
            let (smaller, larger) = if rises { (a, b) } else { (b, a) };
            state(limits, smaller, gap, larger);
        }
        left = right;
    }
    Ok(())
}

/// Records `smaller + gap <= larger`, where it is of any use.
fn state(limits: &mut Limits, smaller: Term, gap: u64, larger: Term) {
    fn lower<T: Copy + Ord>(bound: &mut Option<T>, most: T) {
        *bound = Some(bound.map_or(most, |old| old.min(most)));
    }
    let held = |number: i128| number.clamp(i64::MIN.into(), u64::MAX.into());
    let counted = |number: i128| held(number).max(0) as u64;
    let below = |number: i128| number.saturating_sub(gap.into());
    let above = |number: i128| number.saturating_add(gap.into());
    match (smaller, larger) {
        (Term::Cases, Term::Number(most)) => lower(&mut limits.cases, counted(below(most))),
        (Term::Number(least), Term::Cases) => {
            limits.least_cases = limits.least_cases.max(Some(counted(above(least))));
        }
        (Term::Variable(slot), Term::Number(most)) => lower(
            &mut limits.bounds.entry(slot).or_default().most,
            held(below(most)),
        ),
        (Term::Total(slot), Term::Number(most)) => {
            let bounds = limits.bounds.entry(slot).or_default();
            lower(&mut bounds.total, counted(below(most)));
            lower(&mut bounds.most, held(below(most)));
        }
        (Term::Number(least), Term::Variable(slot)) => {
            let bounds = limits.bounds.entry(slot).or_default();
            bounds.least = bounds.least.max(Some(held(above(least))));
        }
        (Term::Variable(smaller), Term::Variable(larger)) => limits.orders.push(Order {
            smaller,
            gap,
            larger,
        }),
        _ => {}
    }
}

struct Names<'a> {
    scope: &'a Scope,
    declared: &'a [Slot],
}

impl Names<'_> {
    /// A number or a name, or where `several` allows, names with commas between them.
    fn terms(&self, parser: &mut Parser, several: bool) -> Result<Vec<Term>> {
        if parser.sees("-") || matches!(parser.peek(), TokenKind::Number(_)) {
            return Ok(vec![Term::Number(number(parser)?)]);
        }
        let mut terms = self.named(parser)?;
        loop {
            let mut ahead = parser.clone();
            if !(several && ahead.eat(",") && matches!(ahead.peek(), TokenKind::Name(_))) {
                return Ok(terms);
            }
            parser.advance();
            terms.extend(self.named(parser)?);
        }
    }

    /// `n`, `a[i]`, `sum n` or `sum(n)`: every variable of that name.
    fn named(&self, parser: &mut Parser) -> Result<Vec<Term>> {
        let mut name = parser.name("a number or the name of a field")?;
        let is_total =
            name.text == "sum" && (parser.sees("(") || matches!(parser.peek(), TokenKind::Name(_)));
        if is_total {
            let bracketed = parser.eat("(");
            name = parser.name("the name of a field")?;
            if bracketed {
                parser.expect(")")?;
            }
        }
        while parser.eat("[") {
            parser.name("an index such as i")?;
            parser.expect("]")?;
        }
        let term = if is_total {
            Term::Total
        } else {
            Term::Variable
        };
        let slots = self.declared.iter().copied();
        let terms: Vec<Term> = slots
            .filter(|&slot| self.scope.name(slot) == name.text)
            .map(term)
            .collect();
        match name.text {
            _ if !terms.is_empty() => Ok(terms),
            "T" | "t" | "cases" => Ok(vec![Term::Cases]),
            _ => Err(parser.source().error(
                name.at,
                format!(
                    "no field is called {}; T is the number of cases",
                    quoted(name.text)
                ),
            )),
        }
    }
}

/// `1e9`, `-2*10^5` or `2^31-1`. Here `^` is a power, as it is in statements.
fn number(parser: &mut Parser) -> Result<i128> {
    let sign = if parser.eat("-") { -1 } else { 1 };
    let mut value = sign * power(parser)?;
    while parser.eat("*") {
        value = value.saturating_mul(power(parser)?);
    }
    if parser.eat("-") {
        value = value.saturating_sub(power(parser)?);
    } else if parser.eat("+") {
        value = value.saturating_add(power(parser)?);
    }
    Ok(value)
}

fn power(parser: &mut Parser) -> Result<i128> {
    let base = literal(parser)?;
    if !(parser.eat("^") || parser.eat("**")) {
        return Ok(base);
    }
    Ok(base.saturating_pow(u32::try_from(literal(parser)?).unwrap_or(u32::MAX)))
}

fn literal(parser: &mut Parser) -> Result<i128> {
    let TokenKind::Number(value) = parser.peek() else {
        return Err(parser.expected("a number"));
    };
    parser.advance();
    Ok(value.into())
}

#[cfg(test)]
mod tests {
    use crate::lang::Source;
    use crate::problem::read;

    /// The number of cases, then each field's least and most.
    fn bounds(line: &str) -> (Option<u64>, Vec<[Option<i128>; 2]>) {
        let problem = read(&Source::new(
            "",
            &format!("read l r m\nprint l\nlimits {line}"),
        ))
        .unwrap();
        let of = |name| problem.limits.of(problem.scope.find(name).unwrap());
        let fields = ["l", "r", "m"].map(of).map(|it| [it.least, it.most]);
        (problem.limits.cases, fields.into())
    }

    #[test]
    fn a_comma_joins_names_only_between_numbers() {
        let both = [Some(1), Some(200_000)];
        assert_eq!(
            bounds("T <= 9, 1 <= l, r <= 2*10^5"),
            (Some(9), vec![both, both, [None, None]])
        );
        assert_eq!(
            bounds("1 <= l <= r, m <= 5").1,
            [[Some(1), None], [Some(1), None], [None, Some(5)]]
        );
    }

    #[test]
    fn a_negative_bound_reaches_the_fields_above_it() {
        let expected = [[-1024, 4], [-1023, 5], [-7, -2]].map(|pair| pair.map(Some));
        assert_eq!(bounds("-2^10 <= l < r <= 5, -8 < m < -1").1, expected);
    }

    #[test]
    fn bounds_pass_along_a_chain() {
        let expected =
            [[1, (1 << 64) - 2], [2, (1 << 64) - 1], [3, 1000]].map(|pair| pair.map(Some));
        assert_eq!(bounds("0 < l < r < 2^64; m >= 3, sum m <= 1e3").1, expected);
    }
}
