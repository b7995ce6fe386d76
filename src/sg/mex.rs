//! The least value missing from a set, without allocating or clearing. O(1) a value.

/// A set of values. Only those marked since the last `clear` count.
#[derive(Clone, Debug)]
pub struct Mex {
    /// The round in which each value was last marked.
    marked: Vec<u64>,
    round: u64,
}

impl Default for Mex {
    fn default() -> Self {
        Self {
            marked: Vec::new(),
            round: 1,
        }
    }
}

impl Mex {
    pub fn clear(&mut self) {
        self.round += 1;
    }

    /// The set keeps a word for every value up to the largest it has seen.
    #[inline]
    pub fn mark(&mut self, value: usize) {
        match self.marked.get_mut(value) {
            Some(round) => *round = self.round,
            None => self.grow_to_mark(value),
        }
    }

    #[cold]
    fn grow_to_mark(&mut self, value: usize) {
        self.marked.resize(2 * value + 1, 0);
        self.marked[value] = self.round;
    }

    /// The least value from `start` on that is not marked.
    pub fn least_from(&self, start: usize) -> usize {
        let rounds = self.marked.iter().skip(start);
        start + rounds.take_while(|&&round| round == self.round).count()
    }

    /// The least value that is not among `values`.
    #[inline]
    pub fn of(&mut self, values: impl IntoIterator<Item = usize>) -> usize {
        self.clear();
        values.into_iter().for_each(|value| self.mark(value));
        self.least_from(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn earlier_rounds_leave_no_trace() {
        let mut mex = Mex::default();
        assert_eq!(mex.of([]), 0);
        assert_eq!(mex.of([2, 0, 1, 1, 70]), 3);
        assert_eq!(mex.of([1, 2]), 0);
        assert_eq!(mex.of(0..500), 500);
    }
}
