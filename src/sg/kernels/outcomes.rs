//! Who wins one pile of a subtraction game, 64 piles at a time. O(|S|) a word.

#[clippy::msrv = "1.56"]
pub mod kernel {
    /// A pile loses when no take leads to a losing pile. `losing` holds a bit for each pile found
    /// so far: start it empty for new `takes`, which are in increasing order.
    pub fn subtraction_first_wins(losing: &mut Vec<u64>, takes: &[u64], pile: u64) -> bool {
        let short = takes.iter().filter(|&&take| take < 64);
        let short = short.fold(0u64, |bits, &take| bits | 1 << take);
        for word in losing.len()..=(pile / 64) as usize {
            losing.push(0);
            let mut wins = 0;
            for &take in takes {
                if take / 64 > word as u64 || wins == !0 {
                    break;
                }
                let (from, shift) = (word - (take / 64) as usize, take % 64);
                wins |= losing[from] << shift;
                if from > 0 {
                    wins |= losing[from - 1] >> 1 >> (63 - shift);
                }
            }
            // Within the word, the lowest open pile loses, and settles those a short take above it.
            let mut open = !wins;
            let mut loses = 0;
            while open != 0 {
                let lowest = open & open.wrapping_neg();
                loses |= lowest;
                open &= !(short | 1).wrapping_mul(lowest);
            }
            losing[word] = loses;
        }
        losing[(pile / 64) as usize] >> (pile % 64) & 1 == 0
    }
}
