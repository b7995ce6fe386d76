//! Runs a move on an unknown pile. Loops that do not depend on the pile are unrolled; each other
//! loop adds an unknown. What comes out are regions: linear bounds, and linear parts.

use crate::lang::eval::loops::Loop;
use crate::lang::eval::number::IntCode;
use crate::lang::eval::{Env, arithmetic};
use crate::lang::simplify::Linear;
use crate::lang::tree::{Binary, Clause, Expr, Kind, Move, Unary};
use crate::lang::{Function, Slot};

/// The pile, which is unknown 0, and up to two variables of loops.
pub const UNKNOWNS: usize = 3;
/// The most passes and branches that are followed in one move.
const MOST_STEPS: u32 = 100_000;

/// There is an option for each whole value of the unknowns at which no bound is negative.
#[derive(Clone, Default)]
pub struct Region {
    pub unknowns: Vec<Slot>,
    pub bounds: Vec<Linear>,
    /// Whether a further test, which reads the last unknown alone, may rule options out.
    pub is_thinned: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FixedRanges {
    Unrolled,
    Unknown,
}

pub struct Explorer<'e> {
    pub env: &'e mut Env,
    pub fixed_ranges: FixedRanges,
    pub steps: u32,
}

type Visit<'v> = dyn FnMut(&Region, &[Linear]) -> Option<()> + 'v;

impl Region {
    fn is_free(&self, expr: &Expr) -> bool {
        !self.unknowns.iter().any(|&slot| expr.uses(slot))
    }

    fn with_unknown(&self, slot: Slot) -> Option<(Self, Linear)> {
        let mut inner = self.clone();
        inner.unknowns.push(slot);
        let has_room = self.unknowns.len() < UNKNOWNS && !self.is_thinned;
        has_room.then(|| (inner, Linear::unknown(self.unknowns.len())))
    }
}

impl Explorer<'_> {
    /// Gives `visit` each region of the move, with its parts. `None` if they cannot all be found.
    pub fn explore(
        &mut self,
        written: &Move,
        clauses: &[Clause],
        region: &Region,
        visit: &mut Visit,
    ) -> Option<()> {
        self.steps += 1;
        if self.steps > MOST_STEPS {
            return None;
        }
        let Some((clause, rest)) = clauses.split_first() else {
            let parts = written.parts.iter().map(|part| {
                part.is_plain()
                    .then(|| self.form(&part.position[0], region))?
            });
            return visit(region, &parts.collect::<Option<Vec<Linear>>>()?);
        };
        let regions = match clause {
            Clause::If(test) => self.assume(test, true, region)?,
            Clause::For(slots, list) if self.unrolls(list, region) => {
                let unrolled = Loop::new(slots, list);
                let items = unrolled.open(self.env).ok()?;
                if items.count > MOST_STEPS.into() {
                    return None;
                }
                return (0..items.count).try_for_each(|index| {
                    unrolled.bind(&items, index, self.env);
                    self.explore(written, rest, region, visit)
                });
            }
            Clause::For(slots, list) => vec![self.enter(slots[0], list, region)?],
        };
        (regions.iter()).try_for_each(|region| self.explore(written, rest, region, visit))
    }

    fn unrolls(&self, list: &Expr, region: &Region) -> bool {
        let is_range = matches!(list.kind, Kind::Range(..));
        region.is_free(list) && (!is_range || self.fixed_ranges == FixedRanges::Unrolled)
    }

    /// The region inside a loop whose variable is a new unknown.
    fn enter(&mut self, slot: Slot, list: &Expr, region: &Region) -> Option<Region> {
        use Function::{Fibonacci, Powers, Primes, Squares};
        let (mut inner, unknown) = region.with_unknown(slot)?;
        match &list.kind {
            Kind::Range(low, high) => {
                self.bound(&unknown, -1, low, &mut inner)?;
                self.bound(&unknown, 1, high, &mut inner)?;
            }
            Kind::Call(Squares | Primes | Fibonacci | Powers, arguments) => {
                let (limit, others) = arguments.split_last()?;
                inner.bounds.push(unknown.clone().offset(-1)?);
                inner.is_thinned = true;
                self.bound(&unknown, 1, limit, &mut inner)?;
                others
                    .iter()
                    .all(|base| region.is_free(base))
                    .then_some(())?;
            }
            _ => return None,
        }
        Some(inner)
    }

    /// The parts of `region` in which `test` is true, or false.
    fn assume(&mut self, test: &Expr, truth: bool, region: &Region) -> Option<Vec<Region>> {
        self.steps += 1;
        if self.steps > MOST_STEPS {
            return None;
        }
        if region.is_free(test) {
            let holds = (self.value(test)? != 0) == truth;
            return Some(Vec::from_iter(holds.then(|| region.clone())));
        }
        let exact = match &test.kind {
            Kind::Unary(Unary::Not, inner) => self.assume(inner, !truth, region),
            Kind::Binary(op @ (Binary::And | Binary::Or), left, right) => {
                self.assume_pair((*op == Binary::And) == truth, [left, right], truth, region)
            }
            Kind::Binary(op, left, right) if op.is_comparison() => {
                self.compare(*op, [left, right], truth, region)
            }
            _ => None,
        };
        exact.or_else(|| {
            let (_, others) = region.unknowns.split_last()?;
            let reads_last_alone =
                !others.is_empty() && !others.iter().any(|&slot| test.uses(slot));
            let mut thinned = region.clone();
            thinned.is_thinned = true;
            reads_last_alone.then(|| vec![thinned])
        })
    }

    fn assume_pair(
        &mut self,
        needs_both: bool,
        [left, right]: [&Expr; 2],
        truth: bool,
        region: &Region,
    ) -> Option<Vec<Region>> {
        let first = self.assume(left, truth, region)?;
        if !needs_both {
            return Some([first, self.assume(right, truth, region)?].concat());
        }
        let both = first.iter().map(|region| self.assume(right, truth, region));
        Some(both.collect::<Option<Vec<_>>>()?.concat())
    }

    fn compare(
        &mut self,
        op: Binary,
        [left, right]: [&Expr; 2],
        truth: bool,
        region: &Region,
    ) -> Option<Vec<Region>> {
        let (form, other, sign) = match self.form(left, region) {
            Some(form) => (form, right, 1),
            None => (self.form(right, region)?, left, -1),
        };
        // Whether the test is as assumed when `form` is below, at and above the other side.
        let [below, level, above] = [-sign, 0, sign]
            .map(|difference| (arithmetic::binary(op, difference, 0) == Some(1)) == truth);
        let gap = i128::from(!level);
        let mut regions = Vec::new();
        for (holds, side) in [(below, 1), (above, -1)] {
            if holds {
                let mut half = region.clone();
                self.bound(&form.clone().offset(side * gap)?, side, other, &mut half)?;
                regions.push(half);
            }
        }
        if regions.is_empty() {
            let mut equal = region.clone();
            self.bound(&form, 1, other, &mut equal)?;
            self.bound(&form, -1, other, &mut equal)?;
            regions.push(equal);
        }
        Some(regions)
    }

    /// Adds that `form` is at most `limit` if `side` is 1, and at least `limit` if it is -1.
    fn bound(
        &mut self,
        form: &Linear,
        side: i128,
        limit: &Expr,
        region: &mut Region,
    ) -> Option<()> {
        if let Some(limit) = self.form(limit, region) {
            region.bounds.push(limit.plus(-1, form)?.times(side)?);
            return Some(());
        }
        match &limit.kind {
            Kind::Call(function @ (Function::Min | Function::Max), both)
                if (*function == Function::Min) == (side == 1) =>
            {
                both.iter()
                    .try_for_each(|limit| self.bound(form, side, limit, region))
            }
            Kind::Binary(op @ (Binary::Add | Binary::Subtract), left, right) => {
                let sign = if *op == Binary::Add { -1 } else { 1 };
                let moved = form.clone().plus(sign, &self.form(right, region)?)?;
                self.bound(&moved, side, left, region)
            }
            Kind::Binary(Binary::Divide, left, right) => {
                let divisor = self
                    .form(right, region)?
                    .as_constant()
                    .filter(|&it| it > 0)?;
                let rounding = if side == 1 { 0 } else { divisor - 1 };
                self.bound(&form.times(divisor)?.offset(rounding)?, side, left, region)
            }
            _ => None,
        }
    }

    fn value(&mut self, expr: &Expr) -> Option<i64> {
        IntCode::new(expr).run(self.env).ok()
    }

    fn form(&mut self, expr: &Expr, region: &Region) -> Option<Linear> {
        if region.is_free(expr) {
            return Some(Linear::number(self.value(expr)?.into()));
        }
        match &expr.kind {
            Kind::Variable(slot) => region
                .unknowns
                .iter()
                .position(|it| it == slot)
                .map(Linear::unknown),
            Kind::Unary(Unary::Negate, operand) => self.form(operand, region)?.times(-1),
            Kind::Binary(op @ (Binary::Add | Binary::Subtract | Binary::Multiply), left, right) => {
                let (left, right) = (self.form(left, region)?, self.form(right, region)?);
                match (op, left.as_constant()) {
                    (Binary::Add, _) => left.plus(1, &right),
                    (Binary::Subtract, _) => left.plus(-1, &right),
                    (_, Some(factor)) => right.times(factor),
                    (_, None) => left.times(right.as_constant()?),
                }
            }
            _ => None,
        }
    }
}
