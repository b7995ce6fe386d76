//! Who wins one pile of a subtraction game, 64 piles at a time. O(|S|) a word.

#[clippy::msrv = "1.56"]
pub mod kernel {
    /// Appends the word of the next 64 piles, of which those in `wins` are known to win.
    pub fn push_losing_word(losing: &mut Vec<u64>, takes: &[u64], mut wins: u64) {
        let word = losing.len();
        losing.push(0);
        let mut short_takes = 0u64;
        for &take in takes {
            if take / 64 > word as u64 || wins == u64::MAX {
                break;
            }
            let source = word - (take / 64) as usize;
            let shift = take % 64;
            short_takes |= ((take < 64) as u64) << shift;
            wins |= losing[source] << shift;
            if source > 0 {
                wins |= losing[source - 1] >> 1 >> (63 - shift);
            }
        }
        // Within the word, the lowest open pile loses, and settles those a short take above it.
        let mut open = !wins;
        let mut loses: u64 = 0;
        while open != 0 {
            let lowest = open & !(open - 1);
            loses |= lowest;
            open &= !(short_takes | 1).wrapping_mul(lowest);
        }
        losing[word] = loses;
    }

    /// A pile loses when no take leads to a losing pile. `losing` holds a bit for each pile found
    /// so far: start it empty for new `takes`, which are in increasing order.
    pub fn subtraction_first_wins(losing: &mut Vec<u64>, takes: &[u64], pile: u64) -> bool {
        while losing.len() as u64 <= pile / 64 {
            push_losing_word(losing, takes, 0);
        }
        losing[(pile / 64) as usize] >> (pile % 64) & 1 == 0
    }
}
