//! Linear forms in the pile and up to two loop variables.

/// The pile is unknown 0.
pub const UNKNOWNS: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Form {
    pub constant: i128,
    pub weights: [i128; UNKNOWNS],
}

impl Form {
    pub fn constant(constant: i128) -> Self {
        Self {
            constant,
            ..Self::default()
        }
    }

    pub fn unknown(index: usize) -> Self {
        let mut form = Self::default();
        form.weights[index] = 1;
        form
    }

    pub fn as_constant(self) -> Option<i128> {
        (self.weights == [0; UNKNOWNS]).then_some(self.constant)
    }

    /// `self + factor * other`, unless that leaves the range in which nothing here overflows.
    pub fn plus(mut self, factor: i128, other: Self) -> Option<Self> {
        let add = |a: i128, b: i128| {
            let sum = a.checked_add(factor.checked_mul(b)?)?;
            (sum.unsigned_abs() <= u64::MAX.into()).then_some(sum)
        };
        self.constant = add(self.constant, other.constant)?;
        for (weight, other) in self.weights.iter_mut().zip(other.weights) {
            *weight = add(*weight, other)?;
        }
        Some(self)
    }

    pub fn times(self, factor: i128) -> Option<Self> {
        Self::default().plus(factor, self)
    }

    pub fn offset(self, gain: i128) -> Option<Self> {
        self.plus(1, Self::constant(gain))
    }
}

/// Rewrites `bounds` so that unknown i is `axes[i]`. There are as many unknowns as axes, and this
/// succeeds only if whole values of the one match whole values of the other, one to one.
pub fn change_axes(axes: &[Form], bounds: &[Form]) -> Option<Vec<Form>> {
    let mut forms = [axes, bounds].concat();
    let mut places = Vec::new();
    for index in 0..axes.len() {
        let axis = forms[index];
        let is_pivot = |place: &usize| !places.contains(place) && axis.weights[*place].abs() == 1;
        let place = (0..axes.len()).rev().find(is_pivot)?;
        for form in &mut forms {
            let share = form.weights[place] * axis.weights[place];
            *form = form.plus(-share, axis)?;
            form.weights[place] = share;
        }
        places.push(place);
    }
    let in_order = |form: &Form| Form {
        constant: form.constant,
        weights: std::array::from_fn(|axis| places.get(axis).map_or(0, |&at| form.weights[at])),
    };
    Some(forms[axes.len()..].iter().map(in_order).collect())
}
