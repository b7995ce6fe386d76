// The games for which `solve` has faster code of its own. The others have a `mod kernel`.

/// The losing pairs are (floor(d * phi), floor(d * phi) + d) for the golden ratio phi.
fn wythoff_first_wins(a: u64, b: u64) -> bool {
    let smaller = if a < b { a } else { b };
    let difference = if a < b { b - a } else { a - b };
    smaller < difference || smaller - difference != over_phi(difference)
}

/// floor(n / phi), from 192 bits of 1 / phi. That is exact, since n / phi is never within
/// 1 / (3 n) of a whole number.
fn over_phi(n: u64) -> u64 {
    let limbs: [u64; 6] = [4087509585, 276965227, 1559087156, 4087136352, 2135587861, 2654435769];
    let mut carry: u64 = 0;
    for &limb in limbs.iter() {
        let bottom = (n & 4294967295) * limb + (carry & 4294967295);
        carry = (n >> 32) * limb + (carry >> 32) + (bottom >> 32);
    }
    carry
}

/// The losing pairs are (floor(d * phi), floor(d * phi) + d), where phi = (1 + sqrt(5)) / 2.
#[inline]
fn small_wythoff_first_wins(a: i64, b: i64) -> bool {
    let d = max(a, b) - min(a, b);
    min(a, b) != (d + isqrt(5 * d * d)) / 2
}

/// The first player to have a choice, or to meet equal piles, wins. Until then moves are forced.
fn euclid_first_wins(a: u64, b: u64) -> bool {
    let mut smaller = if a < b { a } else { b };
    let mut larger = if a < b { b } else { a };
    let mut first_to_move = true;
    while larger != smaller && larger - smaller < smaller {
        smaller = larger - smaller;
        larger -= smaller;
        first_to_move = !first_to_move;
    }
    smaller > 0 && first_to_move
}

/// The mover loses when the ones in every binary column number a multiple of k + 1.
fn moore_first_wins(k: u64, piles: &[u64]) -> bool {
    for bit in 0..64 {
        let mut ones: u64 = 0;
        for &pile in piles {
            ones += (pile >> bit) & 1;
        }
        if (if k == u64::MAX { ones } else { ones % (k + 1) }) != 0 {
            return true;
        }
    }
    false
}

/// The losing piles come in runs: firsts[i], firsts[i] + steps[i], and so on. This finds n's run.
fn run_of(firsts: &[u64], n: u64) -> usize {
    let mut low: usize = 0;
    let mut high = firsts.len();
    while high - low > 1 {
        let middle = (low + high) / 2;
        if firsts[middle] <= n {
            low = middle;
        } else {
            high = middle;
        }
    }
    low
}

/// The least winning take, or 0: the last term when n is written greedily in losing piles.
fn dynamic_take(n: u64, k: u64) -> u64 {
    let mut first: u64 = 1;
    let mut step: u64 = 1;
    let mut firsts = vec![first; 1];
    let mut steps = vec![step; 1];
    // A run ends at its first pile above k * step. The steps are the losing piles, in order.
    while step <= n / k {
        let before = first + (k * step - first) / step * step;
        if n - before < step {
            break;
        }
        first = before + step;
        step += steps[run_of(&firsts, step)];
        firsts.push(first);
        steps.push(step);
    }
    let mut left = n;
    let mut term = n;
    while left > 0 {
        let run = run_of(&firsts, left);
        term = left - (left - firsts[run]) % steps[run];
        left -= term;
    }
    if term == n { 0 } else { term }
}

/// The nim product of numbers of so many bits, from four on numbers of half as many.
fn nim_product(a: u64, b: u64, bits: i64) -> u64 {
    if a < 2 || b < 2 {
        return a * b;
    }
    let half = bits / 2;
    let mask = (1u64 << half) - 1;
    let low = nim_product(a & mask, b & mask, half);
    let mixed = nim_product((a & mask) ^ (a >> half), (b & mask) ^ (b >> half), half);
    let high = nim_product(a >> half, b >> half, half);
    ((mixed ^ low) << half) | (nim_product(1u64 << (half - 1), high, half) ^ low)
}

/// Row r holds factor r's nim products with all bytes. The first 256 factors are the bytes, and
/// factor 256 + 8i + j is the nim product of 256^i and 256^j.
fn corners_table() -> Vec<u64> {
    let mut table: Vec<u64> = Vec::new();
    for row in 0..320 {
        let mut factor = row as u64;
        if row >= 256 {
            factor = nim_product(1u64 << (row / 8 % 8 * 8), 1u64 << (row % 8 * 8), 64);
        }
        table.push(0);
        for bit in 0..8 {
            let product = nim_product(factor, 1u64 << bit, 64);
            for byte in 0..1 << bit {
                table.push(table[row * 256 + byte] ^ product);
            }
        }
    }
    table
}

/// A head is worth the nim product of its coordinates, taken byte by byte. Heads add by xor.
fn corners_value(table: &[u64], heads: &[[u64; 2]]) -> u64 {
    let mut value: u64 = 0;
    for &head in heads {
        for i in 0..8 {
            let row = ((head[0] >> (8 * i)) & 255) * 256;
            for j in 0..8 {
                let byte = table[(row + ((head[1] >> (8 * j)) & 255)) as usize];
                value ^= table[(256 + 8 * i + j) * 256 + byte as usize];
            }
        }
    }
    value
}

/// The values of an octal game, which are at most `largest`. A split leaves one of `parts`.
fn table_by_parts(digits: &[u8], parts: &[u32], size: usize, largest: usize) -> Vec<u32> {
    let mut values = vec![0u32; size];
    let mut seen_at = vec![size; 2 * largest + 2];
    for n in 0..size {
        for take in 0..digits.len() {
            if take == n && (digits[take] & 1) != 0 {
                seen_at[0] = n;
            }
            if take < n && (digits[take] & 2) != 0 {
                seen_at[values[n - take] as usize] = n;
            }
            if take < n && (digits[take] & 4) != 0 {
                for &part in parts {
                    if (part as usize) < n - take {
                        seen_at[(values[part as usize] ^ values[n - take - part as usize]) as usize] = n;
                    }
                }
            }
        }
        while seen_at[values[n] as usize] == n {
            values[n] += 1;
        }
    }
    values
}

offers!(table_by_parts);
offers!(wythoff_first_wins, small_wythoff_first_wins, euclid_first_wins, moore_first_wins);
offers!(dynamic_take, corners_table, corners_value);
