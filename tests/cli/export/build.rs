//! Builds exports with warnings as errors, and holds them against the binary.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::time::Duration;

use crate::common::{grundy, scratch, write_file};

const STRICT_CPP: [&str; 4] = ["-Wall", "-Wextra", "-pedantic", "-Werror"];
const SANITIZED: [&str; 4] = [
    "-O1",
    "-fsanitize=undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
];

/// One export, and the inputs on which it must do as the binary does.
#[derive(Clone)]
pub struct Job {
    /// Those of `solve`.
    pub arguments: Vec<String>,
    /// Those that only `export` takes.
    pub limits: Vec<String>,
    pub inputs: Vec<Vec<u8>>,
    /// Inputs that the binary refuses, and on which the export must fail too.
    pub bad_inputs: Vec<Vec<u8>>,
}

impl Job {
    pub fn new(arguments: &[&str], inputs: impl IntoIterator<Item = impl Into<Vec<u8>>>) -> Self {
        Self {
            arguments: arguments.iter().map(|&word| word.into()).collect(),
            limits: Vec::new(),
            inputs: inputs.into_iter().map(Into::into).collect(),
            bad_inputs: Vec::new(),
        }
    }

    pub fn up_to(self, pile: &str) -> Self {
        Self {
            limits: vec!["--to".into(), pile.into()],
            ..self
        }
    }

    pub fn failing_on(self, inputs: &[&str]) -> Self {
        Self {
            bad_inputs: inputs.iter().map(|&input| input.into()).collect(),
            ..self
        }
    }

    fn source(&self, language: &str) -> Result<String, String> {
        let run = grundy(&["export", "--lang", language])
            .args(&self.arguments)
            .args(&self.limits)
            .output()
            .unwrap();
        let source = String::from_utf8(run.stdout).unwrap();
        match run.status.success() && run.stderr.is_empty() && source.is_ascii() {
            true => Ok(source),
            false => Err(format!(
                "no ASCII export: {}",
                String::from_utf8_lossy(&run.stderr)
            )),
        }
    }

    fn check(&self, folder: &Path, compilers: &Compilers) -> Result<(), String> {
        let mut programs = compilers.rust(&write_file(folder, "main.rs", self.source("rust")?))?;
        programs.extend(compilers.cpp(&write_file(folder, "main.cpp", self.source("cpp")?))?);
        let good = self.inputs.iter().map(|input| (input, true));
        for (input, is_good) in good.chain(self.bad_inputs.iter().map(|input| (input, false))) {
            let shown = String::from_utf8_lossy(&input[..input.len().min(600)]);
            let expected = grundy(&[])
                .args(&self.arguments)
                .write_stdin(input.clone())
                .output()
                .unwrap();
            if expected.status.success() != is_good {
                return Err(format!("the binary gave {expected:?} on {shown:?}"));
            }
            for program in &programs {
                let mut command = assert_cmd::Command::new(program);
                let run = command
                    .timeout(Duration::from_secs(120))
                    .write_stdin(input.clone())
                    .output()
                    .unwrap();
                let agrees = match is_good {
                    true => {
                        run.status.success()
                            && run.stderr.is_empty()
                            && run.stdout == expected.stdout
                    }
                    false => {
                        !run.status.success()
                            && !String::from_utf8_lossy(&run.stderr).contains("runtime error")
                    }
                };
                if !agrees {
                    return Err(format!(
                        "{program:?} on {shown:?}\ngave {run:?}\nand the binary {expected:?}"
                    ));
                }
            }
        }
        // Only a failure's files are worth their room.
        std::fs::remove_dir_all(folder).map_err(|error| error.to_string())
    }
}

pub struct Compilers {
    /// With it, every edition and standard is tried.
    old_rustc: Option<OsString>,
    has_cpp: bool,
}

impl Compilers {
    /// Current Rust, and C++98 if g++ is installed.
    pub fn at_hand() -> Self {
        let has_cpp = Command::new("g++").arg("--version").output().is_ok();
        if !has_cpp {
            // Not eprintln, which the test harness would hide.
            let notice = b"There is no g++, so exported C++ is NOT built or run.\n";
            std::io::stderr().write_all(notice).unwrap();
        }
        Self {
            old_rustc: None,
            has_cpp,
        }
    }

    pub fn all() -> Self {
        let old_rustc =
            std::env::var_os("OLD_RUSTC").expect("OLD_RUSTC names rustc 1.56, as in .ci/exports");
        Self {
            old_rustc: Some(old_rustc),
            has_cpp: true,
        }
    }

    fn rust(&self, source: &str) -> Result<Vec<PathBuf>, String> {
        let current = OsString::from("rustc");
        let mut builds = vec![(&current, "2024", "link")];
        if let Some(old) = &self.old_rustc {
            builds.push((old, "2015", "link"));
            builds.extend(["2015", "2018", "2021"].map(|edition| (&current, edition, "metadata")));
            builds.extend(["2018", "2021"].map(|edition| (old, edition, "metadata")));
        }
        let mut programs = Vec::new();
        for (rustc, edition, product) in builds {
            let output = Path::new(source).with_file_name(format!(
                "{product}-{edition}{}",
                std::env::consts::EXE_SUFFIX
            ));
            compile(
                Command::new(rustc)
                    .args([
                        source,
                        "-Dwarnings",
                        "--edition",
                        edition,
                        "--emit",
                        product,
                        "-o",
                    ])
                    .arg(&output),
            )?;
            programs.extend((product == "link").then_some(output));
        }
        Ok(programs)
    }

    fn cpp(&self, source: &str) -> Result<Option<PathBuf>, String> {
        if !self.has_cpp {
            return Ok(None);
        }
        if self.old_rustc.is_some() {
            compile(Command::new("g++").args(STRICT_CPP).args([
                "-std=c++20",
                "-fsyntax-only",
                source,
            ]))?;
        }
        let program =
            Path::new(source).with_file_name(format!("cpp{}", std::env::consts::EXE_SUFFIX));
        // MinGW has no sanitizer.
        let checks = if cfg!(windows) {
            &SANITIZED[..1]
        } else {
            &SANITIZED
        };
        compile(
            Command::new("g++")
                .args(STRICT_CPP)
                .args(checks)
                .args(["-std=c++98", source, "-o"])
                .arg(&program),
        )?;
        Ok(Some(program))
    }

    /// `name` must be the test's own.
    pub fn check(&self, name: &str, jobs: &[Job]) {
        assert!(!jobs.is_empty());
        let folder = scratch(&format!("export-{name}"));
        let (queue, failures) = (Mutex::new(jobs.iter().enumerate()), Mutex::new(Vec::new()));
        let next = || queue.lock().unwrap().next();
        std::thread::scope(|scope| {
            for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
                scope.spawn(|| {
                    while let Some((index, job)) = next() {
                        assert!(!job.inputs.is_empty(), "{:?} has no input", job.arguments);
                        let failure = job.check(&folder.join(index.to_string()), self).err();
                        failures
                            .lock()
                            .unwrap()
                            .extend(failure.map(|why| format!("{:?}: {why}", job.arguments)));
                    }
                });
            }
        });
        let failures = failures.into_inner().unwrap();
        assert!(failures.is_empty(), "{}", failures.join("\n\n"));
    }
}

fn compile(command: &mut Command) -> Result<(), String> {
    let run = command
        .output()
        .map_err(|error| format!("{command:?}: {error}"))?;
    match run.status.success() {
        true => Ok(()),
        false => Err(format!(
            "{command:?}\n{}",
            String::from_utf8_lossy(&run.stderr)
        )),
    }
}
