//! Numbers and conditions. An operator stays itself where it is certain to mean what the language
//! means by it, and otherwise becomes a checked call.

use super::{Binary, Expr, Lowering, Span, Type, Value};
use crate::base::Result;
use crate::export::ir::Unary;
use crate::lang::eval::arithmetic;
use crate::lang::tree::{self, Kind};

impl Lowering<'_> {
    pub(super) fn span(&mut self, code: &Expr) -> Span {
        self.facts.span(code).within(Span::I64)
    }

    pub(super) fn number(&mut self, code: Expr) -> Value {
        let span = self.span(&code);
        Value::int(code, span)
    }

    /// `code`, of which it is now known that it lies in `span`.
    pub(super) fn known(&mut self, code: Expr, span: Span) -> Expr {
        self.facts.bound(&code, span.within(Span::I64));
        code
    }

    /// A call of the runtime, which `may_fail` on the arguments that the limits allow.
    pub(super) fn call_that(
        &mut self,
        may_fail: bool,
        name: &str,
        arguments: impl Into<Vec<Expr>>,
    ) -> Expr {
        if may_fail {
            self.may_fail(name);
        }
        Expr::call(name, arguments)
    }

    pub(super) fn may_fail(&mut self, name: &str) {
        self.hazards += 1;
        self.program.fallible.insert(name.into());
    }

    /// Fails, as the language does, unless `condition` holds.
    pub(super) fn insist(&mut self, condition: Expr) {
        self.hazards += usize::from(condition != Expr::Bool(true));
        self.facts.assume(&condition);
        self.require(condition);
    }

    /// The language computes `value` here, so it must fail if that does.
    pub(super) fn discard(&mut self, value: Value) {
        if value.code.has_calls() {
            self.define("unused", value.ty, value.code);
        }
    }

    /// `code`, checked if it might be negative.
    pub(super) fn natural(&mut self, code: Expr) -> Expr {
        let span = self.span(&code);
        if span.low >= 0 {
            return code;
        }
        let checked = self.call_that(true, "natural", [code.clone()]);
        self.facts.equate(&checked, &code);
        self.known(checked, span.within(Span::NATURAL))
    }

    pub(super) fn int(&mut self, expr: &tree::Expr) -> Result<Expr> {
        self.count_expression()?;
        Ok(match &expr.kind {
            Kind::Shared(..) => self.value(expr)?.code,
            Kind::If(condition, a, b) => {
                let condition = self.test(condition)?;
                self.choose(condition, |this| this.value(a), |this| this.value(b))?
                    .code
            }
            _ if expr.is_condition() => {
                let truth = self.test(expr)?;
                self.counted(truth)
            }
            Kind::Number(number) => self.literal_number(*number, expr.at),
            Kind::Variable(slot) => self.frame.values[slot].code.clone(),
            Kind::Unary(op, a) => {
                let a = self.int(a)?;
                self.unary(*op, a)
            }
            Kind::Binary(op @ (Binary::And | Binary::Or), a, b) => {
                let a = self.int(a)?;
                let a = self.settled("operand", a);
                let decides = match op {
                    Binary::Or => a.clone().nonzero(),
                    _ => a.clone().zero(),
                };
                self.choose(decides, |this| Ok(this.number(a)), |this| this.value(b))?
                    .code
            }
            Kind::Binary(op, a, b) => {
                let (a, b) = (self.int(a)?, self.int(b)?);
                self.arithmetic(*op, a, b)
            }
            Kind::Call(function, arguments) => self.call(*function, arguments, expr)?.code,
            Kind::Recur(position) | Kind::Result(position) if self.plays_positions() => {
                self.position_call(expr, position)?
            }
            Kind::Recur(pile) => self.catalogue_call(&pile[0])?,
            Kind::Index(..) => self.value(expr)?.code,
            Kind::Result(_) => unreachable!("where there are Grundy values, it is spelt with g"),
            Kind::In(..) | Kind::Same(..) => unreachable!("these are conditions"),
            Kind::Range(..)
            | Kind::Tuple(_)
            | Kind::List(_)
            | Kind::Comprehension(..)
            | Kind::Concat(..)
            | Kind::Slice(..) => unreachable!("these give no number"),
        })
    }

    /// A character stays one, if that is how it was written. In a found formula nothing was written.
    fn literal_number(&mut self, number: i64, at: usize) -> Expr {
        let written = self.frame.source.text().get(at..).unwrap_or_default();
        let is_letter = written.starts_with(['\'', '"'])
            || !written.starts_with(|it: char| it.is_ascii_digit())
                && self.letters.contains(&number);
        match u8::try_from(number) {
            Ok(code) if code.is_ascii_graphic() && is_letter => {
                self.known(Expr::Char(code.into()), Span::point(code.into()))
            }
            _ => Expr::Number(number.into()),
        }
    }

    /// A truth value as 0 or 1.
    pub(super) fn counted(&mut self, truth: Expr) -> Expr {
        self.known(truth.cast(Type::I64), Span::up_to(1))
    }

    /// Whether `expr` is not 0.
    pub(super) fn test(&mut self, expr: &tree::Expr) -> Result<Expr> {
        self.count_expression()?;
        let truth_of = |this: &mut Self, expr| this.test(expr).map(Value::truth);
        Ok(match &expr.kind {
            Kind::Unary(Unary::Not, a) => self.test(a)?.negated(),
            Kind::Binary(op @ (Binary::And | Binary::Or), a, b) => {
                let a = self.test(a)?;
                let goes_on = if *op == Binary::And {
                    a.clone()
                } else {
                    a.clone().negated()
                };
                let settled = Value::truth(Expr::Bool(*op == Binary::Or));
                let rest =
                    self.choose(goes_on.clone(), |this| truth_of(this, b), |_| Ok(settled))?;
                rest.code
            }
            Kind::Binary(op, a, b) if op.is_comparison() => {
                let (a, b) = (self.value(a)?, self.value(b)?);
                self.compared(*op, a, b)
            }
            Kind::If(condition, a, b) => {
                let condition = self.test(condition)?;
                self.choose(
                    condition,
                    |this| truth_of(this, a),
                    |this| truth_of(this, b),
                )?
                .code
            }
            Kind::In(item, list) => self.membership(item, list)?,
            Kind::Same(a, b) => {
                let a = self.fixed("wanted", a)?;
                self.is_same(&a, b)?
            }
            Kind::Call(function, arguments) if function.is_test() => {
                self.call(*function, arguments, expr)?.code
            }
            _ => {
                let number = self.value(expr)?;
                self.is_nonzero(number)
            }
        })
    }

    /// Two constants are compared here, since compilers find fault with code that never runs.
    pub(super) fn compared(&mut self, op: Binary, a: Value, b: Value) -> Expr {
        let truth = match [a.span, b.span].map(|span| (span.low == span.high).then_some(span.low)) {
            [Some(a), Some(b)] => compare(op, Expr::Number(a), Expr::Number(b)),
            _ => compare(op, a.code.clone(), b.code.clone()),
        };
        if matches!(truth, Expr::Bool(_)) {
            self.discard(a);
            self.discard(b);
        }
        truth
    }

    pub(super) fn unary(&mut self, op: Unary, a: Expr) -> Expr {
        match (op, a.constant()) {
            (Unary::Invert, Some(number)) => Expr::Number(!number),
            (Unary::Negate, None) if matches!(a, Expr::Unary(Unary::Negate, _)) => {
                a.clone().children()[0].clone()
            }
            (Unary::Negate, constant)
                if constant.is_some() || self.span(&a).low == Span::I64.low =>
            {
                self.arithmetic(Binary::Subtract, Expr::Number(0), a)
            }
            _ => Expr::Unary(op, Box::new(a)),
        }
    }

    pub(super) fn arithmetic(&mut self, op: Binary, a: Expr, b: Expr) -> Expr {
        if op == Binary::Power && a.constant() == Some(2) {
            return self.arithmetic(Binary::ShiftLeft, Expr::Number(1), b);
        }
        if let (Binary::Add, Expr::Unary(Unary::Negate, taken)) = (op, &b) {
            return self.arithmetic(Binary::Subtract, a, *taken.clone());
        }
        let constants = a.constant().zip(b.constant());
        if let Some(result) =
            constants.and_then(|(a, b)| arithmetic::binary(op, a as i64, b as i64))
        {
            return Expr::Number(result.into());
        }
        let (left, right) = (self.span(&a), self.span(&b));
        let plain = a.clone().with(op, b.clone());
        let span = self.facts.span(&plain).within(Span::of(op, left, right));
        let (fits, is_shift_short) = (Span::I64.holds(span), Span::up_to(62).holds(right));
        let divides = left.low >= 0 && right.low > 0;
        // Piles with no limit are hoped to be small, or no rule on them could have a table.
        let is_limited = self.work.stated(left.union(right).magnitude()).is_some();
        let (is_plain, checked, may_fail) = match op {
            Binary::Add => (fits, "checked_add", is_limited),
            Binary::Subtract => (fits, "checked_sub", is_limited),
            Binary::Multiply => (fits, "checked_mul", is_limited),
            Binary::Divide => (divides, "floor_div", right.low <= 0),
            Binary::Modulo => (divides, "floor_mod", right.low <= 0),
            Binary::Power => (false, "power", right.low < 0 || !fits),
            Binary::ShiftLeft => (
                fits && left.low >= 0 && is_shift_short,
                "shift_left",
                right.low < 0 || !fits,
            ),
            Binary::ShiftRight => (is_shift_short, "shift_right", right.low < 0),
            Binary::BitAnd | Binary::BitOr | Binary::BitXor => (true, "", false),
            Binary::Equal
            | Binary::NotEqual
            | Binary::Less
            | Binary::LessOrEqual
            | Binary::Greater
            | Binary::GreaterOrEqual
            | Binary::And
            | Binary::Or => unreachable!("a condition is lowered as a test"),
        };
        let result = if is_plain {
            plain
        } else {
            self.program.fallible.insert(checked.into());
            self.call_that(may_fail, checked, [a.clone(), b.clone()])
        };
        self.relate(op, &a, &b, &result);
        self.known(result, span)
    }

    /// Learns how a result that is not linear lies beside its operands.
    fn relate(&mut self, op: Binary, a: &Expr, b: &Expr, result: &Expr) {
        let (left, right) = (self.span(a), self.span(b));
        let times = |factor: i128| result.clone().times(factor);
        match op {
            Binary::ShiftRight if Span::up_to(62).holds(right) && b.constant().is_some() => {
                self.relate(Binary::Divide, a, &Expr::Number(1 << right.low), result);
            }
            Binary::Divide if right.low > 0 && (left.low >= 0 || b.constant().is_some()) => {
                self.facts.order(&times(right.low), a);
                self.facts.order(a, &times(right.high).plus(right.high - 1));
            }
            Binary::Modulo if right.low > 0 => {
                self.facts.order(&result.clone().plus(1), b);
                if left.low >= 0 {
                    self.facts.order(result, a);
                }
            }
            Binary::BitAnd if left.low >= 0 && right.low >= 0 => {
                self.facts.order(result, a);
                self.facts.order(result, b);
            }
            Binary::BitXor | Binary::BitOr | Binary::Add | Binary::Subtract if left.low >= 0 => {
                self.relate_bit(op, a, b, result);
            }
            _ => {}
        }
    }

    /// Learns what setting or clearing `bit` does, where `mask` has been tested for it.
    fn relate_bit(&mut self, op: Binary, mask: &Expr, bit: &Expr, result: &Expr) {
        let Expr::Binary(Binary::ShiftLeft, one, place) = bit else {
            return;
        };
        // Changing some other bit leaves this one as it was tested.
        let mut tested = mask;
        while let Expr::Binary(Binary::BitXor | Binary::BitOr, before, other) = tested
            && let Expr::Binary(Binary::ShiftLeft, unit, other) = &**other
            && unit.constant() == Some(1)
            && [[place, other], [other, place]]
                .iter()
                .any(|[a, b]| self.facts.proves(&(**a).clone().plus(1), b))
        {
            tested = before;
        }
        let lowered = tested.clone().lowered(*place.clone());
        let tests = [
            tested.clone().masked(bit.clone()),
            lowered.clone().masked(1),
            lowered.modulo(2),
        ];
        let tests = tests.map(|test| self.facts.span(&test));
        let (is_set, is_clear) = (
            tests.iter().any(|it| it.low > 0),
            tests.iter().any(|it| it.high == 0),
        );
        let (change, gain) = match op {
            _ if one.constant() != Some(1) => return,
            Binary::BitXor | Binary::Subtract if is_set => (Binary::Subtract, -1),
            Binary::BitXor | Binary::BitOr | Binary::Add if is_clear => (Binary::Add, 1),
            _ => return,
        };
        let both = self.span(mask).union(self.span(bit));
        self.facts.bound(result, both.bits());
        self.facts
            .equate(result, &mask.clone().with(change, bit.clone()));
        let ones = |number: &Expr| Expr::call("popcount", [number.clone()]);
        self.facts.equate(&ones(result), &ones(mask).plus(gain));
    }
}

/// Whether it is like `mask >> place & 1 != 0`.
pub fn is_bit_test(condition: &Expr) -> bool {
    matches!(condition, Expr::Binary(Binary::Equal | Binary::NotEqual, bit, _)
        if matches!(&**bit, Expr::Binary(Binary::BitAnd, lowered, _)
            if matches!(**lowered, Expr::Binary(Binary::ShiftRight, ..))))
}

/// Settles what compilers would warn of as always true or always false.
pub fn compare(op: Binary, a: Expr, b: Expr) -> Expr {
    if let (Expr::Select(condition, x, y), Some(_)) = (&a, b.constant())
        && let [Expr::Bool(x), Expr::Bool(y)] = [x, y].map(|it| compare(op, *it.clone(), b.clone()))
        && x != y
    {
        return if x {
            *condition.clone()
        } else {
            condition.clone().negated()
        };
    }
    let order = match a.constant().zip(b.constant()) {
        Some((a, b)) => a.cmp(&b),
        None if a == b => std::cmp::Ordering::Equal,
        None => return a.with(op, b),
    };
    Expr::Bool(arithmetic::binary(op, order as i64, 0) == Some(1))
}
