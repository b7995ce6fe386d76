//! Linear forms: a sum of multiples of numbered unknowns, and a constant.

/// No weight or constant reaches this, so that a sum of two cannot overflow.
const LIMIT: u128 = 1 << 120;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Linear {
    /// Each unknown with its weight, which is not 0, in order.
    terms: Vec<(usize, i128)>,
    pub constant: i128,
}

impl Linear {
    pub fn number(constant: i128) -> Self {
        let terms = Vec::new();
        Self { terms, constant }
    }

    pub fn unknown(index: usize) -> Self {
        let terms = vec![(index, 1)];
        Self { terms, constant: 0 }
    }

    pub fn terms(&self) -> &[(usize, i128)] {
        &self.terms
    }

    pub fn weight(&self, unknown: usize) -> i128 {
        let term = self.terms.iter().find(|term| term.0 == unknown);
        term.map_or(0, |term| term.1)
    }

    pub fn set_weight(&mut self, unknown: usize, weight: i128) {
        match self.terms.binary_search_by_key(&unknown, |term| term.0) {
            Ok(place) if weight == 0 => drop(self.terms.remove(place)),
            Ok(place) => self.terms[place].1 = weight,
            Err(_) if weight == 0 => {}
            Err(place) => self.terms.insert(place, (unknown, weight)),
        }
    }

    pub fn as_constant(&self) -> Option<i128> {
        self.terms.is_empty().then_some(self.constant)
    }

    /// `self + factor * other`, unless that is too large.
    pub fn plus(mut self, factor: i128, other: &Self) -> Option<Self> {
        let add = |sum: i128, amount: i128| {
            let sum = sum.checked_add(amount.checked_mul(factor)?)?;
            (sum.unsigned_abs() < LIMIT).then_some(sum)
        };
        self.constant = add(self.constant, other.constant)?;
        for &(unknown, weight) in &other.terms {
            self.set_weight(unknown, add(self.weight(unknown), weight)?);
        }
        Some(self)
    }

    pub fn times(&self, factor: i128) -> Option<Self> {
        Self::default().plus(factor, self)
    }

    pub fn offset(self, gain: i128) -> Option<Self> {
        self.plus(1, &Self::number(gain))
    }

    /// The fact `self >= 0` in lowest terms, which over the integers may say more.
    pub fn tightened(mut self) -> Self {
        fn gcd(a: i128, b: i128) -> i128 {
            if b == 0 { a.abs() } else { gcd(b, a % b) }
        }
        let divisor = self.terms.iter().map(|term| term.1).fold(0, gcd).max(1);
        self.terms.iter_mut().for_each(|term| term.1 /= divisor);
        self.constant = self.constant.div_euclid(divisor);
        self
    }
}
