//! Whether a game's tables can be built within the problem's limits.

use super::{Method, Prepared};
use crate::base::Result;
use crate::export::lower::Lowering;

impl Lowering<'_> {
    pub(super) fn afford_tables(&mut self, game: &Prepared, largest: i128) -> Result<()> {
        let at = self.problem.play.as_ref().map_or(0, |play| play.at);
        let Some(largest) = self.work.stated(largest) else {
            self.lacks_limit |= matches!(
                game.method,
                Method::Splits { .. } | Method::Subtraction { .. }
            );
            return Ok(());
        };
        let (size, steps) = match &game.method {
            Method::Formula if game.entry.name == "dynamic" => {
                // Its kernel lists about min(n / k, k ln n) runs of losing piles, for each case.
                let factor = game.parameters[0].span.high as f64;
                let runs = (factor * largest.ln()).min((largest * largest.ln()).sqrt());
                self.afford_items(at, "the list of losing piles", runs)?;
                return self.afford_each(at, "listing the losing piles", runs);
            }
            Method::Formula | Method::Period => return Ok(()),
            Method::Splits { factor, degree } => (largest, factor * largest.powi(*degree)),
            Method::Subtraction { period, .. } => {
                let (takes, window) = (
                    &game.parameters[0],
                    self.work.likely(game.parameters[0].span.high),
                );
                // No theorem says so, but periods seldom exceed the cube of the largest take.
                let needed = period.map_or(window.powi(3), |it| {
                    2.0 * (it.preperiod as f64 + it.length as f64 + window)
                });
                (
                    largest.min(needed),
                    largest.min(needed) * self.work.likely(takes.lengths[0]),
                )
            }
        };
        self.afford(at, "the table of piles", steps * game.builds)?;
        self.afford_items(at, "the table of piles", size)
    }
}
