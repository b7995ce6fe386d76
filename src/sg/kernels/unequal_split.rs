//! Grundy's game by the direct method. O(n) a value.

#[clippy::msrv = "1.56"]
pub mod kernel {
    /// A pile is worth the mex of its splits into two unequal parts, and piles add by xor.
    /// `values` is kept from case to case.
    pub fn unequal_split_value(values: &mut Vec<u32>, piles: &[u64]) -> u64 {
        let mut sum = 0;
        for &pile in piles {
            for n in values.len()..pile as usize + 1 {
                // No value exceeds half its pile, so no xor of two exceeds half of n.
                let mut seen = vec![false; n / 2 + 2];
                for a in 1..(n + 1) / 2 {
                    seen[(values[a] ^ values[n - a]) as usize] = true;
                }
                values.push(seen.iter().take_while(|&&reached| reached).count() as u32);
            }
            sum ^= u64::from(values[pile as usize]);
        }
        sum
    }
}
