//! Whether a game's tables can be built within the problem's limits.

use super::{Plan, Prepared};
use crate::base::Result;
use crate::export::lower::Lowering;
use crate::games::model::Method;

/// One nim product of 64-bit numbers.
const STEPS_OF_A_PRODUCT: f64 = 128.0;

impl Lowering<'_> {
    /// Notes that positions with numbers up to `largest` are played.
    pub(super) fn afford_tables(&mut self, game: &Prepared, largest: i128) -> Result<()> {
        if let Some(kept) = &mut self.catalogue {
            kept.largest = kept.largest.max(largest);
        }
        let at = self.game_at();
        match (&game.plan, game.method(), self.work.stated(largest)) {
            (Plan::Splits { .. }, _, None) => self.lacks_limit = true,
            (Plan::Splits { factor, degree }, _, Some(largest)) => {
                self.afford(
                    at,
                    "the table of piles",
                    factor * largest.powi(*degree) * game.builds,
                )?;
                self.afford_items(at, "the table of piles", largest)?;
            }
            (_, Method::Runs, Some(largest)) => {
                // Its kernel lists about min(n / k, k ln n) runs of losing piles, for each case.
                let factor = game.parameters[0].span.high as f64;
                let runs = (factor * largest.ln()).min((largest * largest.ln()).sqrt());
                self.afford_items(at, "the list of losing piles", runs)?;
                self.afford_each(at, "listing the losing piles", runs)?;
            }
            (_, Method::NimProducts, _) => {
                self.afford_each(at, "the nim products", STEPS_OF_A_PRODUCT)?
            }
            _ => {}
        }
        Ok(())
    }
}
