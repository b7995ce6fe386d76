//! `grundy`: two-player games, the way contests pose them.

mod base;
mod cli;
mod discover;
mod export;
mod games;
mod io;
mod lang;
mod play;
mod problem;
mod rules;
mod sg;
mod solve;
mod stress;
mod table;

fn main() -> std::process::ExitCode {
    cli::run(std::env::args_os().skip(1).collect())
}
