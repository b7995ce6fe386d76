//! Who wins one pile of a subtraction game, 64 piles at a time. O(|S|) a word.

#[clippy::msrv = "1.56"]
pub mod kernel {
    /// Appends the word of the next 64 piles, of which those in `wins` are known to win.
    pub fn push_losing_word(losing: &mut Vec<u64>, takes: &[u64], mut wins: u64) {
        let word = losing.len();
        losing.push(0);
        let mut short_takes = 0u64;
        for &take in takes {
            if take / 64 > word as u64 || wins == !0 {
                break;
            }
            let (from, shift) = (word - (take / 64) as usize, take % 64);
            short_takes |= u64::from(take < 64) << shift;
            wins |= losing[from] << shift;
            if from > 0 {
                wins |= losing[from - 1] >> 1 >> (63 - shift);
            }
        }
        // Within the word, the lowest open pile loses, and settles those a short take above it.
        let (mut open, mut loses) = (!wins, 0);
        while open != 0 {
            let lowest = open & open.wrapping_neg();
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
