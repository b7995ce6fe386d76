//! Rising sequences whose gaps grow steadily, such as the squares and the triangular numbers.

use crate::discover::compose::{call, sum};
use crate::lang::Function;
use crate::lang::tree::{Binary, Expr};

/// Member k is (a k^2 + b k + c) / scale.
pub struct Quadratic {
    a: i64,
    b: i64,
    c: i64,
    scale: i64,
}

impl Quadratic {
    /// `members` are numbers `first`, `first + 1` and so on. Three settle it and a fourth tests it.
    pub fn through(members: &[i64], first: i64) -> Option<Self> {
        let bend = |three: &[i64]| three[0] - 2 * three[1] + three[2];
        let a = bend(members.get(..4)?);
        if a <= 0 || members.windows(3).any(|three| bend(three) != a) {
            return None;
        }
        let b = 2 * (members[1] - members[0]) - a * (2 * first + 1);
        let c = 2 * members[0] - a * first * first - b * first;
        let common = 2 - a % 2;
        let [a, b, c, scale] = [a, b, c, 2].map(|it| it / common);
        Some(Self { a, b, c, scale })
    }

    /// Whether `last_up_to` is right at `n` by the same arithmetic, given that it should be `k`.
    pub fn brackets(&self, n: i64, k: i64) -> bool {
        let member = |k: i64| (self.a * k * k + self.b * k + self.c) / self.scale;
        2 * self.a * k + self.b >= 0 && member(k) <= n && n < member(k + 1)
    }

    /// The largest k whose member is at most `n`.
    pub fn last_up_to(&self, n: &Expr) -> Expr {
        let (discriminant, offset, divisor) = self.solved(n);
        call(Function::Isqrt, [&discriminant])
            .plus(-offset)
            .over(divisor)
    }

    /// The condition that `n` is a member.
    pub fn has(&self, n: &Expr) -> Expr {
        let (discriminant, offset, divisor) = self.solved(n);
        let square = call(Function::IsSquare, [&discriminant]);
        if divisor == 1 || (self.a == 1 && divisor == 2) {
            return square;
        }
        let root = call(Function::Isqrt, [&discriminant]);
        square.with(
            Binary::And,
            &root.modulo(divisor).equals(offset.rem_euclid(divisor)),
        )
    }

    /// k = (sqrt(discriminant) - offset) / divisor.
    fn solved(&self, n: &Expr) -> (Expr, i64, i64) {
        let (offset, divisor, weight) = match self.b % 2 {
            0 => (self.b / 2, self.a, self.a),
            _ => (self.b, 2 * self.a, 4 * self.a),
        };
        let constant = offset * offset - weight * self.c;
        (sum(&[(weight * self.scale, n)], constant), offset, divisor)
    }
}
