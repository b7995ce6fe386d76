//! Exports run one after another in one interpreter.

use std::ffi::OsString;
use std::fs;
use std::process::Command;

use super::{Batch, Run, Task, succeed};
use crate::common::write_file;

pub fn tasks<'a>(batch: &'a Batch, pythons: &'a [OsString]) -> Vec<Task<'a>> {
    let task = |python| -> Task<'a> {
        Box::new(move |folder| {
            let runs = || {
                batch
                    .exports
                    .iter()
                    .flat_map(|export| export.inputs.iter().map(move |input| (export, input)))
            };
            let list = runs().map(|(export, input)| format!("{}\t{input}\n", export.path));
            write_file(folder, "runs.txt", String::from_iter(list));
            let driver = write_file(folder, "driver.py", include_str!("driver.py"));
            succeed(
                Command::new(python)
                    .args(["-W", "error", &driver])
                    .current_dir(folder),
            )?;
            let read = |index, kind| fs::read(folder.join(format!("{index}.{kind}"))).unwrap();
            let text = |index, kind| String::from_utf8(read(index, kind)).unwrap();
            let runs = runs().enumerate().map(|(index, (export, input))| Run {
                number: export.number,
                program: format!("{python:?} {}", export.path),
                input: input.clone(),
                status: text(index, "status").parse().ok(),
                stdout: read(index, "out"),
                stderr: text(index, "err"),
            });
            Ok(runs.collect())
        })
    };
    pythons.iter().map(task).collect()
}
