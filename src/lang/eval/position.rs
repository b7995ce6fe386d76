//! The expressions that make one position, compiled.

use super::{Code, Env, Flow};
use crate::lang::tree::Expr;
use crate::lang::{Coordinate, Layout};

pub struct PositionCode(Vec<(Coordinate, Code)>);

impl PositionCode {
    /// `coordinates` has an expression for each of the layout's.
    pub fn new(coordinates: &[Expr], layout: &Layout) -> Self {
        let codes = coordinates.iter().map(Code::new);
        Self(layout.0.iter().copied().zip(codes).collect())
    }

    /// Appends the position to `numbers`, and says whether nothing in it is negative.
    #[inline]
    pub fn push(&self, numbers: &mut Vec<i64>, env: &mut Env) -> Flow<bool> {
        let (start, mut signs) = (numbers.len(), 0);
        for (coordinate, code) in &self.0 {
            signs |= coordinate.push(code.run(env)?.numbers(), numbers);
        }
        env.spend((numbers.len() - start) as u64)?;
        Ok(signs >= 0)
    }
}
