//! Finds where the end of a table has occurred before, which is what every proof of a plain period
//! needs. O(n), and no memory.

use super::kernels::repeat_of_tail;

const GLANCE: usize = 16;
const STRIDE: usize = 256;

/// The least shift by which the last `tail` values repeat earlier ones. Comparing directly is
/// fastest, until near misses have cost as much as the rolling hash would.
pub fn least_repeat<T: Copy + PartialEq + Into<u64>>(values: &[T], tail: usize) -> Option<usize> {
    let start = values.len().checked_sub(tail)?;
    let window = &values[start..];
    let Some(glance) = window.first_chunk::<GLANCE>() else {
        return repeat_of_tail(values, tail);
    };
    let mut strides_left = values.len() / GLANCE;
    for (from, earlier) in values[..start + GLANCE - 1]
        .windows(GLANCE)
        .enumerate()
        .rev()
    {
        if earlier.first_chunk() != Some(glance) {
            continue;
        }
        let mut strides = window
            .chunks(STRIDE)
            .zip(values[from..from + tail].chunks(STRIDE));
        let Some(matched) = strides.position(|(a, b)| a != b) else {
            return Some(start - from);
        };
        match strides_left.checked_sub(matched + 1) {
            Some(left) => strides_left = left,
            None => return repeat_of_tail(values, tail),
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Random;

    #[test]
    fn nearly_periodic_values_give_the_least_true_repeat() {
        let mut random = Random::new(3);
        for _ in 0..3000 {
            let mut below = |bound: usize| random.between(0, bound as u64 - 1) as usize;
            let (len, period) = (1 + below(900), 1 + below(40));
            let mut values: Vec<u8> = (0..len).map(|pile| (pile % period % 7) as u8).collect();
            (0..below(3)).for_each(|_| values[below(len)] = 9);
            let tail = below(len + 1);
            let repeats = |&shift: &usize| values[..len - shift].ends_with(&values[len - tail..]);
            assert_eq!(least_repeat(&values, tail), (1..=len - tail).find(repeats));
        }
    }
}
