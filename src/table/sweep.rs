//! One table for each value of a parameter, and how their patterns depend on it. What fits the
//! values asked for must also fit a run of later ones, which are tabulated but not shown.

use std::ops::RangeInclusive;

use super::{Table, Wanted, summary};
use crate::base::{Error, Result};
use crate::discover::compose::{number, variable};
use crate::discover::fitters::parameter::{self, Sample};
use crate::discover::{Evidence, Of, Pattern, Reach, Variables, View, agrees};
use crate::lang::Type;
use crate::lang::eval::{Evaluator, Value};
use crate::lang::tree::{Expr, Formula};

const MOST_SWEPT: i64 = 1000;
const UNSHOWN: i64 = 28;
/// The most values of the parameter, among those shown, that may keep a formula of their own.
const MOST_EXCEPTIONS: usize = 3;
const DEFAULT_PILES: u64 = 25;
const REACH_OF_EACH: Reach = Reach {
    enough: 4096,
    work: Reach::DEFAULT.work / 12,
    passes: 1,
    proof: 0,
    ..Reach::DEFAULT
};

pub struct Sweep {
    pub(super) title: String,
    pub(super) name: String,
    /// At least one.
    pub(super) members: Vec<Member>,
    pub(super) dependences: Vec<Dependence>,
}

pub(super) struct Member {
    pub parameter: i64,
    pub table: Table,
}

/// How the patterns of values, or those of outcomes, depend on the parameter.
pub(super) struct Dependence {
    pub of: Of,
    pub formulas: Vec<(Aspect, Formula)>,
    pub last_parameter: i64,
    /// The pile up to which every table was checked.
    pub checked_to: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aspect {
    Period,
    Preperiod,
    Formula,
}

impl Aspect {
    pub fn key(self) -> &'static str {
        match self {
            Self::Period => "period",
            Self::Preperiod => "preperiod",
            Self::Formula => "formula",
        }
    }

    fn of(self, pattern: &Pattern) -> Option<Expr> {
        match self {
            Self::Period => pattern.period.map(|it| number(it.length as i64)),
            Self::Preperiod => pattern.period.map(|it| number(it.preperiod as i64)),
            Self::Formula => {
                // The variable of a loop would take the parameter's slot.
                Some(pattern.formula.as_ref()?.body.clone()).filter(|it| !it.loops())
            }
        }
    }
}

/// Refuses a sweep of more than `MOST_SWEPT` values.
pub fn allow(values: &RangeInclusive<i64>) -> Result<()> {
    if values.end().saturating_sub(*values.start()) < MOST_SWEPT {
        return Ok(());
    }
    Err(Error::limit(format!("a sweep takes at most {MOST_SWEPT} values")).within("--with"))
}

impl Sweep {
    pub fn new(
        title: String,
        name: &str,
        values: RangeInclusive<i64>,
        view_at: &dyn Fn(i64) -> Result<View>,
        wanted: Wanted,
    ) -> Result<Self> {
        let member = |parameter: i64, wanted: Wanted| -> Result<Member> {
            let view = view_at(parameter)?;
            if view.axes().len() > 1 {
                return Err(Error::new(
                    "a sweep has one coordinate; hold the others with --at",
                ));
            }
            let table = Table::within(title.clone(), view, wanted, REACH_OF_EACH)?;
            Ok(Member { parameter, table })
        };
        let to = Some(
            wanted
                .to
                .unwrap_or(wanted.from.saturating_add(DEFAULT_PILES - 1)),
        );
        let shown = values.clone().map(|parameter| {
            let named = |error: Error| error.with_hint(&format!("{name} is {parameter}"));
            member(parameter, Wanted { to, ..wanted }).map_err(named)
        });
        let mut members = shown.collect::<Result<Vec<_>>>()?;
        let count = members.len();
        let from = wanted.from.min(1);
        for parameter in (*values.end()..=values.end().saturating_add(UNSHOWN)).skip(1) {
            let goes_on = members.last().is_some_and(Member::has_pattern);
            let next = goes_on.then(|| member(parameter, Wanted { from, to: None }).ok());
            // A game whose moves have all gone, as when L passes R, has left the family.
            match next
                .flatten()
                .filter(|it| it.has_pattern() && it.table.largest > 0)
            {
                Some(next) => members.push(next),
                None => break,
            }
        }
        let mut variables = members[0].table.view.variables();
        let parameter = variable(variables.add_parameter(name, Type::Int, None, false));
        let fitting = Fitting {
            variables,
            parameter,
            members: &members,
            shown: count,
            from,
        };
        let kinds = summary::kinds(&members[0].table.view).into_iter();
        let dependences = kinds.filter_map(|of| fitting.dependence(of)).collect();
        members.truncate(count);
        Ok(Self {
            title,
            name: name.into(),
            members,
            dependences,
        })
    }
}

impl Member {
    fn has_pattern(&self) -> bool {
        !self.table.findings.patterns.is_empty()
    }

    fn own(&self, of: Of, aspect: Aspect) -> Option<Expr> {
        aspect.of(self.table.findings.pattern(of)?)
    }

    /// How far its entries are known, or can be had from a proof.
    fn last_pile(&self) -> u64 {
        let pattern = self.table.findings.patterns.first();
        match pattern.map(|it| (it.evidence, it.period)) {
            Some((Evidence::Proved(_), Some(period))) => {
                let thrice = period
                    .length
                    .saturating_mul(3)
                    .saturating_add(period.preperiod);
                thrice.clamp(REACH_OF_EACH.enough - 1, Reach::DEFAULT.enough)
            }
            _ => self.table.findings.searched.unwrap_or(0).saturating_sub(1),
        }
    }
}

struct Fitting<'a> {
    variables: Variables,
    parameter: Expr,
    members: &'a [Member],
    shown: usize,
    from: u64,
}

impl Fitting<'_> {
    fn dependence(&self, of: Of) -> Option<Dependence> {
        let aspects = [Aspect::Period, Aspect::Preperiod, Aspect::Formula].into_iter();
        let formulas: Vec<_> = aspects
            .filter_map(|it| Some((it, self.variables.formula(self.fit(of, it)?))))
            .collect();
        formulas
            .iter()
            .find(|(aspect, _)| *aspect != Aspect::Preperiod)?;
        Some(Dependence {
            of,
            formulas,
            last_parameter: self.members.last()?.parameter,
            checked_to: self.members.iter().map(Member::last_pile).min()?,
        })
    }

    fn fit(&self, of: Of, aspect: Aspect) -> Option<Expr> {
        let sample = |member: &Member| {
            let (parameter, formula) = (member.parameter, member.own(of, aspect)?);
            Some(Sample { parameter, formula })
        };
        let samples: Vec<Sample> = self.members.iter().filter_map(sample).collect();
        let candidates = parameter::fit(&self.parameter, &samples);
        let mut best: Option<Expr> = None;
        for candidate in candidates {
            // Patches only lengthen it, and checking it is slow.
            if best
                .as_ref()
                .is_none_or(|best| candidate.written_length() < best.written_length())
            {
                let patched = self.patched(of, aspect, candidate);
                best = best
                    .into_iter()
                    .chain(patched)
                    .min_by_key(Expr::written_length);
            }
        }
        best
    }

    /// The formula, with the few small values of the parameter that it misses set apart.
    fn patched(&self, of: Of, aspect: Aspect, mut formula: Expr) -> Option<Expr> {
        let general = formula.clone();
        let misses = |(_, member): &(usize, &Member)| !self.holds(of, aspect, &general, member);
        let missed = self.members.iter().enumerate().filter(misses);
        for (count, (index, member)) in missed.enumerate() {
            if count == MOST_EXCEPTIONS || index >= self.shown || 2 * index >= self.members.len() {
                return None;
            }
            let own = member.own(of, aspect)?;
            formula = (self.parameter.equals(member.parameter)).choose(Of::Values, &own, &formula);
        }
        let holds = |member| self.holds(of, aspect, &formula, member);
        (formula == general || self.members.iter().all(holds)).then_some(formula)
    }

    fn holds(&self, of: Of, aspect: Aspect, formula: &Expr, member: &Member) -> bool {
        let view = &member.table.view;
        let mut formula = Evaluator::new(&self.variables.formula(formula.clone()), view.budget);
        formula.bind(&[Value::Int(member.parameter)]);
        match aspect {
            Aspect::Formula => agrees(view, &mut formula, of, self.from..=member.last_pile()),
            _ => {
                let predicted = view.evaluate(&mut formula, &[0]);
                predicted.is_ok_and(|it| member.own(of, aspect) == Some(number(it)))
            }
        }
    }
}
