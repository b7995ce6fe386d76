//! Tests that drive the real binary. They are one program, so that they link once.

mod check;
mod common;
#[path = "../../src/base/random.rs"]
#[allow(dead_code, reason = "the product uses more of it than the tests do")]
mod random;
mod transcript;

mod costs;
mod docs;
mod engine;
mod export;
mod files;
mod find;
mod findings;
mod frozen;
mod games;
mod generate;
mod input;
mod judges;
mod layers;
mod limits;
mod patterns;
mod play;
mod presets;
mod problem_files;
mod proofs;
mod rules;
mod search;
mod statements;
mod stress;
mod table;
mod usage;
mod verify;
