//! Formulas as text in the rule language, with no needless brackets, ones or zeros.

use std::fmt;

use super::Of;
use crate::base::text::joined;

/// How tightly a term holds together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Choice,
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Atom,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    text: String,
    binding: Binding,
    /// Of a comparison.
    opposite: Option<String>,
}

const OPPOSITES: [[&str; 2]; 4] = [["==", "!="], ["<", ">="], [">", "<="], ["in", "not in"]];

impl Term {
    fn new(binding: Binding, text: String) -> Self {
        Self {
            text,
            binding,
            opposite: None,
        }
    }

    pub fn name(name: &str) -> Self {
        Self::new(Binding::Atom, name.into())
    }

    pub fn number(number: impl Into<i64>) -> Self {
        Self::new(Binding::Atom, number.into().to_string())
    }

    pub fn list(items: impl IntoIterator<Item = impl fmt::Display>) -> Self {
        Self::new(Binding::Atom, format!("[{}]", joined(items, ",")))
    }

    /// The sum of multiples of terms, and of `constant`.
    pub fn sum(multiples: &[(i64, &Self)], constant: i64) -> Self {
        let mut parts: Vec<(bool, Self)> = Vec::new();
        for &(factor, term) in multiples.iter().filter(|(factor, _)| *factor != 0) {
            parts.push((factor < 0, term.times(factor.abs())));
        }
        if constant != 0 || parts.is_empty() {
            parts.push((constant < 0, Self::number(constant.abs())));
        }
        parts.sort_by_key(|(subtracted, _)| *subtracted);
        if let [(false, only)] = &parts[..] {
            return only.clone();
        }
        let mut text = String::new();
        for (subtracted, part) in parts {
            text += match (text.is_empty(), subtracted) {
                (true, false) => "",
                (true, true) => "0-",
                (false, false) => "+",
                (false, true) => "-",
            };
            text += &part.as_tight_as(Binding::Product);
        }
        Self::new(Binding::Sum, text)
    }

    pub fn plus(&self, constant: i64) -> Self {
        Self::sum(&[(1, self)], constant)
    }

    fn times(&self, factor: i64) -> Self {
        match factor {
            1 => self.clone(),
            _ => Self::number(factor).product("*", self),
        }
    }

    pub fn over(&self, divisor: i64) -> Self {
        match divisor {
            1 => self.clone(),
            _ => self.product("/", &Self::number(divisor)),
        }
    }

    pub fn modulo(&self, modulus: i64) -> Self {
        self.product("%", &Self::number(modulus))
    }

    pub fn product(&self, operator: &str, other: &Self) -> Self {
        let left = self.as_tight_as(Binding::Product);
        let right = other.as_tight_as(Binding::Atom);
        Self::new(Binding::Product, format!("{left}{operator}{right}"))
    }

    /// `function` applied to this.
    pub fn given_to(&self, function: &str) -> Self {
        Self::new(Binding::Atom, format!("{function}({self})"))
    }

    pub fn at(&self, index: &Self) -> Self {
        Self::new(Binding::Atom, format!("{self}[{index}]"))
    }

    pub fn compared(&self, relation: &str, other: &Self) -> Self {
        let [left, right] = [self, other].map(|side| side.as_tight_as(Binding::Sum));
        let pair = OPPOSITES.iter().find(|pair| pair.contains(&relation));
        let opposite = pair.map(|pair| pair[usize::from(pair[0] == relation)]);
        Self {
            opposite: opposite.map(|opposite| format!("{left} {opposite} {right}")),
            ..Self::new(Binding::Comparison, format!("{left} {relation} {right}"))
        }
    }

    pub fn is(&self, relation: &str, number: i64) -> Self {
        self.compared(relation, &Self::number(number))
    }

    pub fn is_among(&self, numbers: &[i64]) -> Self {
        match numbers {
            &[only] => self.is("==", only),
            _ => self.compared("in", &Self::list(numbers)),
        }
    }

    pub fn negated(&self) -> Self {
        match &self.opposite {
            Some(opposite) => Self {
                opposite: Some(self.text.clone()),
                ..Self::new(Binding::Comparison, opposite.clone())
            },
            None => {
                let text = format!("not {}", self.as_tight_as(Binding::Atom));
                Self::new(Binding::And, text)
            }
        }
    }

    pub fn and(&self, other: &Self) -> Self {
        self.joined_by(Binding::And, "and", other)
    }

    fn or(&self, other: &Self) -> Self {
        self.joined_by(Binding::Or, "or", other)
    }

    fn joined_by(&self, binding: Binding, word: &str, other: &Self) -> Self {
        let [left, right] = [self, other].map(|side| side.as_tight_as(binding));
        Self::new(binding, format!("{left} {word} {right}"))
    }

    /// `then` where this condition holds, and else `otherwise`. An outcome is 0, 1 or a condition.
    pub fn choose(&self, of: Of, then: &Self, otherwise: &Self) -> Self {
        match (of, &*then.text, &*otherwise.text) {
            _ if then == otherwise => then.clone(),
            (Of::Outcomes, "1", "0") => self.clone(),
            (Of::Outcomes, "0", "1") => self.negated(),
            (Of::Outcomes, "1", _) => self.or(otherwise),
            (Of::Outcomes, "0", _) => self.negated().and(otherwise),
            (Of::Outcomes, _, "1") => self.negated().or(then),
            (Of::Outcomes, _, "0") => self.and(then),
            _ => {
                let [then, condition] = [then, self].map(|it| it.as_tight_as(Binding::Or));
                let text = format!("{then} if {condition} else {otherwise}");
                Self::new(Binding::Choice, text)
            }
        }
    }

    pub fn len(&self) -> usize {
        self.text.len()
    }

    fn as_tight_as(&self, binding: Binding) -> String {
        if self.binding >= binding {
            self.text.clone()
        } else {
            format!("({self})")
        }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
