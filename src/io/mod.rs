//! Tokens in, bytes out.
//!
//! Bytes pass through `decode` (to UTF-8), `source` (chunks) and `window`. `scan` turns plain
//! stretches into batches of tokens, and `careful` takes whatever else there is, a token at a time.

mod careful;
pub mod compare;
mod decode;
mod destination;
mod input;
mod locator;
mod number;
mod output;
mod reader;
mod scan;
mod source;
mod terminal;
#[cfg(test)]
mod tests;
mod window;

pub use careful::Syntax;
pub use decode::{read_text, text_of};
pub use destination::{Destination, temporary_file};
pub use input::{Input, Numbers};
pub use number::{parse_number, parse_signed};
pub use output::{Output, TwoLines};
pub use reader::{Named, Reader};
pub use terminal::{Size, terminal_size};
