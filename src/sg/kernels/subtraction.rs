//! A subtraction game by mex, and by its period once a window repeats. O(|S|) a value.

pub mod kernel {
    /// The values of one set of takes, kept from case to case.
    #[derive(Default)]
    pub struct SubtractionTable {
        pub given: Vec<u64>,
        pub takes: Vec<u64>,
        pub values: Vec<u32>,
        /// 0 until a period is proved.
        pub period: usize,
    }

    /// The least shift by which the last `tail` values repeat earlier ones, by a rolling hash.
    pub fn repeat_of_tail<T: Copy + PartialEq + Into<u64>>(
        values: &[T],
        tail: usize,
    ) -> Option<usize> {
        const BASE: u64 = 0x9e37_79b9_7f4a_7c15;
        let push = |hash: u64, value: T| hash.wrapping_mul(BASE).wrapping_add(value.into());
        let start = values.len().checked_sub(tail)?;
        let window = &values[start..];
        let wanted = window
            .iter()
            .rev()
            .fold(0, |hash, &value| push(hash, value));
        let oldest = BASE.wrapping_pow(tail as u32);
        let mut hash = wanted;
        for from in (0..start).rev() {
            let leaving = oldest.wrapping_mul(values[from + tail].into());
            hash = push(hash, values[from]).wrapping_sub(leaving);
            if hash == wanted && values[from..from + tail] == *window {
                return Some(start - from);
            }
        }
        None
    }

    /// Doubles the table, but not past `pile`. A value depends only on the window of values that
    /// the largest take spans, so a repeated window proves a period.
    fn grow_subtraction_table(table: &mut SubtractionTable, pile: u64) {
        let old = table.values.len();
        let full = (old + 1).next_power_of_two();
        let len = pile.min(full as u64 - 1) as usize + 1;
        let mut seen = vec![usize::MAX; table.takes.len() + 1];
        let mut usable = 0;
        for n in old..len {
            while usable < table.takes.len() && table.takes[usable] <= n as u64 {
                usable += 1;
            }
            for &take in &table.takes[..usable] {
                seen[table.values[n - take as usize] as usize] = n;
            }
            let mex = seen.iter().take_while(|&&last| last == n).count();
            table.values.push(mex as u32);
        }
        let window = table.takes.last().map_or(0, |&take| take);
        if len == full && window < len as u64 {
            table.period = repeat_of_tail(&table.values, window as usize).unwrap_or(0);
        }
    }

    /// A pile is worth the mex of the piles that a take leaves, and piles add by xor.
    pub fn subtraction_value(table: &mut SubtractionTable, takes: &[u64], piles: &[u64]) -> u64 {
        if table.given != takes {
            table.given = takes.to_vec();
            table.takes = takes.to_vec();
            table.takes.sort_unstable();
            table.values.clear();
            table.period = 0;
        }
        let mut sum = 0;
        for &pile in piles {
            while table.period == 0 && pile >= table.values.len() as u64 {
                grow_subtraction_table(table, pile);
            }
            let (len, period) = (table.values.len() as u64, table.period as u64);
            let mut index = pile;
            if pile >= len {
                index = len - period + (pile - len) % period;
            }
            sum ^= u64::from(table.values[index as usize]);
        }
        sum
    }
}
