//! The least period that a finite sequence shows, from the Z-array of its reversal. O(n) time,
//! and 4 bytes a value. It proves nothing.

use super::Period;

/// The period with the least preperiod + length, and of those the shortest; so it predicts as many
/// values as any can. The caller judges whether that is enough. `None` if the last value is new.
pub fn observed_period<T: PartialEq>(values: &[T]) -> Option<Period> {
    best_shift(values.len(), |a, b| values[a] == values[b])
}

/// The same, for a sequence that may gain a saltus each period. `None` also if it would lose one.
pub fn observed_arithmetic_period<T: Copy + Into<i128>>(values: &[T]) -> Option<Period> {
    let gain = |from: usize, to: usize| values[to].into() - values[from].into();
    let steps = values.len().checked_sub(1)?;
    let period = best_shift(steps, |a, b| gain(a, a + 1) == gain(b, b + 1))?;
    let saltus = gain(steps - period.length as usize, steps)
        .try_into()
        .ok()?;
    Some(Period { saltus, ..period })
}

fn best_shift(len: usize, same: impl Fn(usize, usize) -> bool) -> Option<Period> {
    let last = u32::try_from(len).ok()?.checked_sub(1)? as usize;
    // How many values, counting back from the last, equal those `shift` before them.
    let mut matched: Vec<u32> = vec![0];
    let (mut best, mut most) = (0, 0);
    let (mut left, mut right) = (0, 0);
    for shift in 1..len {
        if len - shift <= most {
            break;
        }
        let mut count = 0;
        if shift < right {
            count = (matched[shift - left] as usize).min(right - shift);
        }
        while shift + count < len && same(last - count, last - count - shift) {
            count += 1;
        }
        if shift + count > right {
            (left, right) = (shift, shift + count);
        }
        if count > most {
            (best, most) = (shift, count);
        }
        matched.push(count as u32);
    }
    (most > 0).then(|| Period {
        preperiod: (len - best - most) as u64,
        length: best as u64,
        saltus: 0,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn by_trying_all(values: &[u32]) -> Option<Period> {
        let len = values.len();
        let pairs = (1..len).flat_map(|end| (1..=end).map(move |length| (end - length, length)));
        let mut holding = pairs.filter(|&(e, p)| (e..len - p).all(|n| values[n] == values[n + p]));
        holding.next().map(|(e, p)| Period {
            preperiod: e as u64,
            length: p as u64,
            saltus: 0,
        })
    }

    #[test]
    fn every_short_binary_sequence_gets_its_least_period() {
        for len in 0..=12 {
            for bits in 0..1u32 << len {
                let values: Vec<u32> = (0..len).map(|index| bits >> index & 1).collect();
                assert_eq!(observed_period(&values), by_trying_all(&values));
            }
        }
    }

    #[test]
    fn a_saltus_is_found_with_its_preperiod() {
        let lasker: [u32; 14] = [0, 1, 2, 4, 3, 5, 6, 8, 7, 9, 10, 12, 11, 13];
        let period = observed_arithmetic_period(&lasker).unwrap();
        assert_eq!((period.preperiod, period.length, period.saltus), (1, 4, 4));
        assert_eq!(observed_arithmetic_period(&[9u32, 8, 7, 6]), None);
    }
}
