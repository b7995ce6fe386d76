//! The lines of `--explain` that games share.

use super::HeapGame;
use crate::base::Result;

pub fn heaps(game: &dyn HeapGame, piles: &[u64]) -> Result<Vec<String>> {
    let sum = game.sum(piles)?;
    Ok(vec![game.principle(), format!("The xor is {sum}.")])
}
