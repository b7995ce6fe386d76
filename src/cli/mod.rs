//! The command line: one file per command, and one place that prints errors.

mod arguments;
mod check;
mod command;
mod completions;
mod export;
mod find;
mod games;
mod generate;
mod guess;
mod help;
mod judged;
mod judges;
mod options;
mod play;
mod posed;
mod solve;
mod stress;
mod subject;
mod table;
mod verify;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use crate::base::{ErrorKind, Result};
use crate::io::Output;
use arguments::{Arguments, Request};
use command::{Command, Status};

#[rustfmt::skip]
static COMMANDS: &[&Command] = &[
    &solve::COMMAND,
    &verify::COMMAND,
    &find::COMMAND,
    &table::COMMAND,
    &export::COMMAND,
    &generate::COMMAND,
    &stress::COMMAND,
    &check::COMMAND,
    &play::COMMAND,
    &games::COMMAND,
    &judges::COMMAND,
    &completions::COMMAND,
    &help::COMMAND,
];

pub fn run(words: Vec<OsString>) -> ExitCode {
    match Request::parse(words).and_then(serve) {
        Ok(Status::Done) => ExitCode::SUCCESS,
        Ok(Status::ComparisonFailed) => ExitCode::from(1),
        Ok(Status::Code(code)) => ExitCode::from(code),
        Err(error) if error.kind() == ErrorKind::OutputClosed => ExitCode::SUCCESS,
        Err(error) => {
            // With stderr gone too, the exit status is all that can be said.
            let _ = writeln!(std::io::stderr(), "grundy: {error}");
            ExitCode::from(2)
        }
    }
}

fn serve(request: Request) -> Result<Status> {
    match request {
        Request::Run(arguments) => (arguments.command.run)(&arguments),
        Request::Help(command) => print(&help::page(command)),
        Request::Version => print(concat!("grundy ", env!("CARGO_PKG_VERSION"), "\n")),
    }
}

/// Runs `write` on stdout, which is flushed even if it fails.
fn with_stdout<T>(write: impl FnOnce(&mut Output) -> Result<T>) -> Result<T> {
    let mut stdout = std::io::stdout();
    let mut output = Output::new(&mut stdout);
    let result = write(&mut output);
    output.flush().and(result)
}

/// Where the status is the result, a closed pipe must not change it.
fn conclude(text: &str, status: Status) -> Result<Status> {
    match print(text) {
        Err(error) if error.kind() != ErrorKind::OutputClosed => Err(error),
        _ => Ok(status),
    }
}

fn print(text: &str) -> Result<Status> {
    with_stdout(|output| output.write(text.as_bytes()))?;
    Ok(Status::Done)
}
