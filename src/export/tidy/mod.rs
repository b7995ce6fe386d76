//! Passes over the IR that turn what lowering wrote into what a person would have written.

mod branches;
mod dead_stores;
mod footprint;
mod forward;
mod functions;
mod fuse;
mod inline;
mod operators;
mod prune;
mod writes;

pub use footprint::Footprint;
pub use prune::Usage;
pub use writes::without_newline;

use super::Language;
use super::ir::{Demands, Program};
use super::library::Library;

/// Each round may open the way for the next: a list that is fused away leaves a loop to stream.
const ROUNDS: usize = 3;

pub fn tidy(program: &mut Program, library: &Library) -> Usage {
    let (target, demands) = (library.target, program.demands);
    // `cin` reads only into a variable.
    let moves_reads = !target.is_short || target.language != Language::Cpp;
    inline::inline(program, library, &|callee| {
        operators::suit(callee, library, demands)
    });
    operators::suit(program, library, demands);
    for _ in 0..ROUNDS {
        branches::simplify_branches(program);
        prune::prune(program);
        dead_stores::remove_dead_stores(program);
        functions::inline_formulas(program);
        fuse::fuse(program);
        forward::forward(program, moves_reads);
        writes::share_writes(program);
    }
    if target.language != Language::Rust {
        functions::return_early(program);
    }
    if target.is_short || target.language == Language::Python {
        writes::join_writes(program);
    }
    prune::prune(program)
}

/// For a function of the library, in a program with these `demands`.
pub fn tidy_function(function: &mut Program, library: &Library, demands: Demands) -> Usage {
    operators::suit(function, library, demands);
    prune::prune_function(function)
}
