//! One case of an input, in memory.

use crate::lang::Slot;
use crate::lang::eval::Value;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Case {
    /// In the order of the input.
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// As an `Env` holds it, so a wide field has the bits of a u64.
    Field(Slot, Value),
    /// What each pass of a `repeat` reads.
    Repeat(Vec<Case>),
}

impl Case {
    /// A field that is read outside every `repeat`.
    pub fn get(&self, wanted: Slot) -> Option<&Value> {
        self.parts.iter().find_map(|part| match part {
            Part::Field(slot, value) if *slot == wanted => Some(value),
            _ => None,
        })
    }

    /// How many numbers and letters it holds.
    pub fn size(&self) -> u64 {
        let size = |part: &Part| match part {
            Part::Field(_, value) => runs(value).map(|run| run.len() as u64).sum::<u64>(),
            Part::Repeat(passes) => passes.iter().map(Self::size).sum(),
        };
        self.parts.iter().map(size).sum()
    }
}

/// The rows of a matrix, the words of a list of them, or else all of a field's numbers at once.
pub fn runs(value: &Value) -> impl Iterator<Item = &[i64]> {
    let whole = (!matches!(value, Value::Nested(_))).then(|| value.numbers());
    value.rows().iter().map(Value::numbers).chain(whole)
}
