//! An octal or hexadecimal game by the direct method. O(n) a value, or O(n^2) with three parts.

#[clippy::msrv = "1.56"]
pub mod kernel {
    /// Bit j of `digits[k]` allows "take k and leave exactly j piles". A pile is worth the mex of
    /// its options, and piles add by xor. `values` is kept from case to case.
    pub fn octal_value(values: &mut Vec<u32>, digits: &[u8], piles: &[u64]) -> u64 {
        let len = piles.iter().max().map_or(0, |&pile| pile as usize + 1);
        let mut seen = Vec::new();
        for n in values.len()..len {
            // Values stay below a power of two, and so do their xors.
            let largest = values.iter().max().map_or(0, |&value| value as usize);
            seen.clear();
            seen.resize((largest + 1).next_power_of_two() + 1, false);
            for (take, &digit) in digits.iter().enumerate().take(n + 1) {
                let left = n - take;
                if digit & 1 != 0 && left == 0 {
                    seen[0] = true;
                }
                if digit & 2 != 0 && left > 0 {
                    seen[values[left] as usize] = true;
                }
                if digit & 4 != 0 {
                    for a in 1..left / 2 + 1 {
                        seen[(values[a] ^ values[left - a]) as usize] = true;
                    }
                }
                if digit & 8 != 0 {
                    for a in 1..left / 3 + 1 {
                        for b in a..(left - a) / 2 + 1 {
                            seen[(values[a] ^ values[b] ^ values[left - a - b]) as usize] = true;
                        }
                    }
                }
            }
            values.push(seen.iter().take_while(|&&reached| reached).count() as u32);
        }
        let worth = piles.iter().map(|&pile| values[pile as usize]);
        u64::from(worth.fold(0, |sum, value| sum ^ value))
    }
}
