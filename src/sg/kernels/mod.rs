//! The plain methods. Exports embed each file's `mod kernel` or its C++ twin, and the engines run
//! the same code for their first values.

mod octal;
mod outcomes;
mod subtraction;
mod unequal_split;

pub(super) use octal::kernel::octal_value;
pub(super) use outcomes::kernel::subtraction_first_wins;
pub(super) use subtraction::kernel::{SubtractionTable, repeat_of_tail, subtraction_value};
pub(super) use unequal_split::kernel::unequal_split_value;
