//! The plain methods, which the engines run for first values and small cases. Exports translate
//! the `mod kernel` of all but `subtraction`.

mod octal;
mod outcomes;
mod subtraction;
mod unequal_split;

pub(super) use octal::kernel::octal_value;
pub(super) use outcomes::kernel::{push_losing_word, subtraction_first_wins};
pub(super) use subtraction::kernel::repeat_of_tail;
pub use subtraction::kernel::{SubtractionTable, subtraction_value};
pub(super) use unequal_split::kernel::unequal_split_value;
