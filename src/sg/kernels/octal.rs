//! An octal or hexadecimal game by the direct method. O(n) a value, or O(n^2) with three parts.

#[clippy::msrv = "1.56"]
pub mod kernel {
    /// Bit j of `digits[k]` allows "take k and leave exactly j piles". A pile is worth the mex of
    /// its options, and piles add by xor. `values` is kept from case to case.
    pub fn octal_value(values: &mut Vec<u32>, digits: &[u8], piles: &[u64]) -> u64 {
        let mut value: u64 = 0;
        for &pile in piles {
            while values.len() as u64 <= pile {
                let next = next_octal_value(values, digits);
                values.push(next);
            }
            value ^= values[pile as usize] as u64;
        }
        value
    }

    /// The value of the first pile that `values` lacks.
    fn next_octal_value(values: &[u32], digits: &[u8]) -> u32 {
        // No xor of values is above their or.
        let mut bound: u32 = 0;
        for &value in values {
            bound |= value;
        }
        let mut seen = vec![0u8; bound as usize + 2];
        let mut left = values.len();
        for &digit in digits {
            if digit & 1 != 0 && left == 0 {
                seen[0] = 1;
            }
            if left == 0 {
                break;
            }
            if digit & 2 != 0 {
                seen[values[left] as usize] = 1;
            }
            if digit & 4 != 0 {
                for a in 1..left / 2 + 1 {
                    seen[(values[a] ^ values[left - a]) as usize] = 1;
                }
            }
            if digit & 8 != 0 {
                for a in 1..left / 3 + 1 {
                    for b in a..(left - a) / 2 + 1 {
                        seen[(values[a] ^ values[b] ^ values[left - a - b]) as usize] = 1;
                    }
                }
            }
            left -= 1;
        }
        let mut least: u32 = 0;
        while seen[least as usize] == 1 {
            least += 1;
        }
        least
    }
}
