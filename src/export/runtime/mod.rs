//! What exported programs are linked with. `library` reads these files as text. They are compiled
//! here only so that the build checks their types, in one namespace, as in an export.

// These keep to Rust 1.56, and to what can be translated.
#![allow(clippy::all)]

/// Names what lowering may call, so that anything else that no snippet calls is reported as unused.
macro_rules! offers {
    ($($item:expr),*) => {
        const _: () = { $(let _ = $item;)* };
    };
}

use std::cmp::{max, min};
use std::io::{Read, Write};

include!("io.rs");
include!("arithmetic.rs");
include!("lists.rs");
include!("primes.rs");
include!("search.rs");
include!("positions.rs");
include!("portable/numbers.rs");
include!("portable/factors.rs");
include!("portable/lists.rs");
include!("portable/games.rs");
include!("portable/subtraction.rs");
include!("portable/graphs.rs");
include!("portable/edges.rs");
include!("portable/retrograde.rs");

mod short {
    include!("short.rs");
}

/// In an export this is spelt in place.
fn require(condition: bool) {
    assert!(condition);
}
