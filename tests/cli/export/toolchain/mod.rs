//! Builds and runs many exports at a time, since starting a compiler costs more than one of them.

mod cpp;
mod python;
mod rust;

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::sync::Mutex;
use std::time::Duration;

use crate::common::write_file;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Cpp,
    Rust,
    Python,
}

impl Language {
    pub const ALL: [Self; 3] = [Self::Cpp, Self::Rust, Self::Python];

    /// For `--lang`.
    pub fn name(self) -> &'static str {
        ["cpp", "rust", "python"][self as usize]
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Full,
    Short,
}

impl Style {
    pub const ALL: [Self; 2] = [Self::Full, Self::Short];

    pub fn name(self) -> &'static str {
        ["full", "short"][self as usize]
    }
}

struct Export {
    number: usize,
    path: String,
    source: String,
    /// The files to run it on.
    inputs: Vec<String>,
}

pub struct Batch {
    language: Language,
    style: Style,
    exports: Vec<Export>,
}

impl Batch {
    pub fn new(language: Language, style: Style) -> Self {
        Self {
            language,
            style,
            exports: Vec::new(),
        }
    }

    pub fn add(&mut self, folder: &Path, number: usize, source: String, inputs: Vec<String>) {
        let ending = ["cpp", "rs", "py"][self.language as usize];
        let path = write_file(
            folder,
            &format!("{number}/{}.{ending}", self.style.name()),
            &source,
        );
        self.exports.push(Export {
            number,
            path,
            source,
            inputs,
        });
    }
}

/// What one export did with one input.
pub struct Run {
    pub number: usize,
    pub program: String,
    pub input: String,
    pub status: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

/// One run of a compiler or an interpreter, in a folder of its own, and the runs that follow.
type Task<'a> = Box<dyn Fn(&Path) -> Result<Vec<Run>, String> + Sync + 'a>;

pub struct Toolchain {
    /// With it, every edition and standard is tried.
    old_rustc: Option<OsString>,
    has_cpp: bool,
    pythons: Vec<OsString>,
}

impl Toolchain {
    /// Current Rust, and C++98 and Python where they are installed.
    pub fn at_hand() -> Self {
        let is_installed = |program: &str, arguments: [&str; 2]| {
            let is_there = Command::new(program)
                .args(arguments)
                .output()
                .is_ok_and(|it| it.status.success());
            if !is_there {
                // Not eprintln, which the test harness would hide.
                let _ = writeln!(
                    std::io::stderr(),
                    "There is no {program}, so its exports are NOT run."
                );
            }
            is_there
        };
        let has_python = is_installed("python3", ["-c", "from math import isqrt"]);
        Self {
            old_rustc: None,
            has_cpp: is_installed("g++", ["--version", "-w"]),
            pythons: Vec::from_iter(has_python.then(|| "python3".into())),
        }
    }

    pub fn all() -> Self {
        let named = |variable| {
            std::env::var_os(variable)
                .unwrap_or_else(|| panic!("{variable} is not set: run .ci/exports"))
        };
        Self {
            old_rustc: Some(named("OLD_RUSTC")),
            has_cpp: true,
            pythons: vec![named("OLD_PYTHON"), named("PYPY")],
        }
    }

    pub fn languages(&self) -> Vec<Language> {
        let has = [self.has_cpp, true, !self.pythons.is_empty()];
        Language::ALL
            .into_iter()
            .filter(|&it| has[it as usize])
            .collect()
    }

    pub fn run(&self, folder: &Path, batches: Vec<Batch>) -> Vec<Result<Run, String>> {
        let batches = batches.iter().filter(|it| !it.exports.is_empty());
        let tasks = batches.flat_map(|batch| match batch.language {
            Language::Cpp => cpp::tasks(batch, self.old_rustc.is_some()),
            Language::Rust => rust::tasks(batch, self.old_rustc.as_deref()),
            Language::Python => python::tasks(batch, &self.pythons),
        });
        let results = in_parallel(&Vec::from_iter(tasks.enumerate()), |(number, task)| {
            task(&folder.join(format!("task-{number}")))
        });
        let runs = |result: Result<Vec<Run>, String>| match result {
            Ok(runs) => runs.into_iter().map(Ok).collect(),
            Err(why) => vec![Err(why)],
        };
        results.into_iter().flat_map(runs).collect()
    }
}

/// `work` on each item, on every core, with the results in order.
pub fn in_parallel<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let (queue, results) = (Mutex::new(items.iter().enumerate()), Mutex::new(Vec::new()));
    let next = || queue.lock().unwrap().next();
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some((index, item)) = next() {
                    let result = work(item);
                    results.lock().unwrap().push((index, result));
                }
            });
        }
    });
    let mut results = results.into_inner().unwrap();
    results.sort_by_key(|it| it.0);
    results.into_iter().map(|it| it.1).collect()
}

fn succeed(command: &mut Command) -> Result<(), String> {
    let run = command
        .output()
        .map_err(|error| format!("{command:?}: {error}"))?;
    match run.status.success() {
        true => Ok(()),
        false => Err(format!(
            "{command:?}\n{:.6000}",
            String::from_utf8_lossy(&run.stderr)
        )),
    }
}

/// Builds a program whose argument says which of `exports` runs, and runs each on its inputs.
fn build_and_run(
    compiler: &mut Command,
    folder: &Path,
    exports: &[&Export],
) -> Result<Vec<Run>, String> {
    let program = folder.join(format!("all{}", std::env::consts::EXE_SUFFIX));
    succeed(compiler.arg("-o").arg(&program))?;
    let run = |export: &Export, input: &String| {
        let mut command = assert_cmd::Command::new(&program);
        command
            .arg(export.number.to_string())
            .timeout(Duration::from_secs(120));
        let run = command.pipe_stdin(input).unwrap().output().unwrap();
        Run {
            number: export.number,
            program: export.path.clone(),
            input: input.clone(),
            status: run.status.code(),
            stdout: run.stdout,
            stderr: String::from_utf8_lossy(&run.stderr).into(),
        }
    };
    Ok(exports
        .iter()
        .flat_map(|export| export.inputs.iter().map(|input| run(export, input)))
        .collect())
}
