//! The operators on checked i64, with Python's rounding.

use crate::lang::tree::{Binary, Unary};

/// `None` where there is no result; `fault` then says why.
#[inline(always)]
pub fn binary(op: Binary, a: i64, b: i64) -> Option<i64> {
    match op {
        Binary::Add => a.checked_add(b),
        Binary::Subtract => a.checked_sub(b),
        Binary::Multiply => a.checked_mul(b),
        Binary::Divide => {
            let quotient = a.checked_div(b)?;
            Some(quotient - i64::from((a ^ b) < 0 && quotient * b != a))
        }
        Binary::Modulo => {
            let rest = (b != 0).then(|| a.wrapping_rem(b))?;
            Some(if rest != 0 && (rest ^ b) < 0 {
                rest + b
            } else {
                rest
            })
        }
        Binary::Power if b < 0 => None,
        // Past 64 the exponent's size no longer matters, but its parity does for -1.
        Binary::Power => a.checked_pow(b.min(64 + b % 2) as u32),
        Binary::ShiftLeft | Binary::ShiftRight if b < 0 => None,
        Binary::ShiftLeft => i64::try_from(i128::from(a) << b.min(64)).ok(),
        Binary::ShiftRight => Some(a >> b.min(63)),
        Binary::BitAnd => Some(a & b),
        Binary::BitOr => Some(a | b),
        Binary::BitXor => Some(a ^ b),
        Binary::Equal => Some((a == b).into()),
        Binary::NotEqual => Some((a != b).into()),
        Binary::Less => Some((a < b).into()),
        Binary::LessOrEqual => Some((a <= b).into()),
        Binary::Greater => Some((a > b).into()),
        Binary::GreaterOrEqual => Some((a >= b).into()),
        Binary::And => Some(if a == 0 { a } else { b }),
        Binary::Or => Some(if a == 0 { b } else { a }),
    }
}

#[inline(always)]
pub fn unary(op: Unary, a: i64) -> Option<i64> {
    match op {
        Unary::Negate => a.checked_neg(),
        Unary::Invert => Some(!a),
        Unary::Not => Some((a == 0).into()),
    }
}

pub const OVERFLOW: &str = "overflow past 64 bits";

/// Why `binary` had no result, given its right operand.
pub fn fault(op: Binary, b: i64) -> &'static str {
    match op {
        Binary::Divide | Binary::Modulo if b == 0 => "division by zero",
        Binary::Power if b < 0 => "a negative exponent",
        Binary::ShiftLeft | Binary::ShiftRight if b < 0 => "a negative shift",
        _ => OVERFLOW,
    }
}

/// Repeats `$body` for each operator, with `$fixed` a constant, so that the match in `binary` is
/// settled when the body is compiled and not each time it runs.
macro_rules! for_operator {
    ($op:expr, $fixed:ident => $body:expr) => {
        for_operator!($op, $fixed => $body; Add Subtract Multiply Divide Modulo Power ShiftLeft
            ShiftRight BitAnd BitOr BitXor Equal NotEqual Less LessOrEqual Greater GreaterOrEqual
            And Or)
    };
    ($op:expr, $fixed:ident => $body:expr; $($name:ident)+) => {
        match $op {
            $(Binary::$name => {
                const $fixed: Binary = Binary::$name;
                $body
            })+
        }
    };
}
pub(crate) use for_operator;
