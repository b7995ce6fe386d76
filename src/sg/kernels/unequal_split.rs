//! Grundy's game by the direct method. O(n) a value.

#[clippy::msrv = "1.56"]
pub mod kernel {
    /// A pile is worth the mex of its splits into two unequal parts, and piles add by xor.
    /// `values` is kept from case to case.
    pub fn unequal_split_value(values: &mut Vec<u32>, piles: &[u64]) -> u64 {
        let mut value: u64 = 0;
        for &pile in piles {
            for n in values.len()..pile as usize + 1 {
                // No value exceeds half its pile, so no xor of two exceeds half of n.
                let mut seen = vec![0u8; n / 2 + 2];
                for a in 1..(n + 1) / 2 {
                    seen[(values[a] ^ values[n - a]) as usize] = 1;
                }
                let mut least: u32 = 0;
                while seen[least as usize] == 1 {
                    least += 1;
                }
                values.push(least);
            }
            value ^= values[pile as usize] as u64;
        }
        value
    }
}
