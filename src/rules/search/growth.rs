//! Tells positions that grow without end from a game that is merely large.

use super::graph::Graph;
use crate::base::Error;
use crate::base::text::grouped;
use crate::lang::eval::{Flow, Stop};

const ADVICE: &str = "a filter such as \"if len(a) < 20\", or an \"end\" clause, bounds them";

/// Watches the positions of one search.
pub struct Growth {
    start_length: usize,
    start_total: u128,
    /// Lists that grow an item at a time to this length fill an eighth of the memory.
    longest: usize,
}

fn total(position: &[i64]) -> u128 {
    position.iter().map(|&number| number as u128).sum()
}

impl Growth {
    pub fn after(start: &[i64], memory: u64) -> Self {
        Self {
            start_length: start.len(),
            start_total: total(start),
            longest: 2 * start.len() + (memory / 32).isqrt() as usize,
        }
    }

    #[inline]
    pub fn allow(&self, position: &[i64], graph: &mut impl Graph) -> Flow {
        if position.len() <= self.longest {
            return Ok(());
        }
        let error = Error::limit(format!(
            "the lists keep growing, to {} numbers at position {}, past what the budget holds \
             (--budget raises it); {ADVICE}",
            grouped(position.len() as u64),
            graph.written(position)
        ));
        Err(graph.env().stop(error))
    }

    /// Adds advice to a refusal, if `latest` has outgrown the start by far.
    pub fn advise(&self, latest: &[i64], graph: &mut impl Graph) -> Stop {
        let env = graph.env();
        let Some(error) = env.failure() else {
            return Stop;
        };
        let has_grown = error.is_limit() && latest.len() <= self.longest;
        env.stop(match has_grown {
            true if latest.len() > 2 * self.start_length + 20 => {
                error.with_hint(&format!("the lists keep growing, and {ADVICE}"))
            }
            true if total(latest) > 4 * self.start_total + 100_000 => error.with_hint(
                "the positions keep growing, and a filter such as \"if n < N\", or an \"end\" \
                 clause, bounds them",
            ),
            _ => error,
        })
    }
}
