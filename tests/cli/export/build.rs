//! Holds exports against the binary, in every language and in both styles.
//!
//! `EXPORTS=python,short,hdu-1536` narrows a test to some languages, to `short` or `full`, and to
//! the jobs whose arguments contain one of the other words.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use super::toolchain::{Batch, Language, Run, Style, Toolchain, in_parallel};
use crate::common::{grundy, scratch, write_file};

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
    /// Whether the binary may refuse any of `inputs`, and `export` the limits.
    pub may_fail: bool,
}

impl Job {
    pub fn new(arguments: &[&str], inputs: impl IntoIterator<Item = impl Into<Vec<u8>>>) -> Self {
        Self {
            arguments: arguments.iter().map(|&word| word.into()).collect(),
            limits: Vec::new(),
            inputs: inputs.into_iter().map(Into::into).collect(),
            bad_inputs: Vec::new(),
            may_fail: false,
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

    fn source(&self, language: Language, style: Style) -> Result<String, String> {
        let mut command = grundy(&["export", "--lang", language.name()]);
        command.args((style == Style::Short).then_some("--short"));
        let run = command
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

    /// Writes its inputs to files, and has the binary answer them.
    fn trials(&self, folder: &Path) -> Vec<Trial> {
        let good = self.inputs.iter().map(|input| (input, true));
        let all = good.chain(self.bad_inputs.iter().map(|input| (input, false)));
        let trial = |(number, (input, is_good)): (usize, (&Vec<u8>, bool))| {
            let run = grundy(&[])
                .args(&self.arguments)
                .write_stdin(&**input)
                .output()
                .unwrap();
            let path = write_file(folder, &format!("{number}.in"), input);
            let is_expected =
                run.status.success() == is_good || self.may_fail && run.status.code() == Some(2);
            assert!(is_expected, "{:?} on {path}: {run:?}", self.arguments);
            let is_good = run.status.success();
            // Only a problem file's words hold anything but numbers and names, on a judge.
            let is_plain = self.arguments.contains(&"--judge".into())
                || input
                    .iter()
                    .all(|it| it.is_ascii_alphanumeric() || b"-_ \t\r\n".contains(it));
            Trial {
                path,
                expected: is_good.then_some(run.stdout),
                suits_short: is_good && is_plain,
            }
        };
        all.enumerate().map(trial).collect()
    }
}

struct Trial {
    path: String,
    /// `None` if the export must fail.
    expected: Option<Vec<u8>>,
    suits_short: bool,
}

impl Trial {
    fn is_met_by(&self, run: &Run) -> bool {
        match &self.expected {
            Some(expected) => {
                run.status == Some(0) && run.stderr.is_empty() && run.stdout == *expected
            }
            // A crash is no refusal: without the checks built in here, it might have been an answer.
            None => {
                matches!(run.status, Some(1 | 101))
                    && run.stderr.lines().count() == 1
                    && run.stderr.contains("past the limits")
            }
        }
    }
}

/// The words of `EXPORTS`.
struct Filter(Vec<String>);

impl Filter {
    fn new() -> Self {
        let words = std::env::var("EXPORTS").unwrap_or_default();
        Self(words.split_terminator(',').map(String::from).collect())
    }

    /// Those of `all` that it names, or all if it names none.
    fn among<T: Copy>(&self, all: &[T], name: fn(T) -> &'static str) -> Vec<T> {
        let named = Vec::from_iter(
            all.iter()
                .copied()
                .filter(|&it| self.0.contains(&name(it).into())),
        );
        if named.is_empty() {
            all.to_vec()
        } else {
            named
        }
    }

    fn allows(&self, job: &Job) -> bool {
        let kinds = [
            &Language::ALL.map(Language::name)[..],
            &Style::ALL.map(Style::name),
        ]
        .concat();
        let mut words = self
            .0
            .iter()
            .filter(|word| !kinds.contains(&word.as_str()))
            .peekable();
        words.peek().is_none() || words.any(|word| job.arguments.join(" ").contains(word))
    }
}

/// What the exports were held to.
#[derive(Debug)]
pub struct Tally {
    pub answers: usize,
    pub failures: usize,
    /// The jobs whose limits `export` refused.
    pub refused: usize,
    /// For each language, the median length of `--short` in lines, if no job was left out.
    pub short_lines: Vec<(Language, usize)>,
}

/// `name` must be the test's own.
pub fn check(toolchain: &Toolchain, name: &str, jobs: &[Job]) -> Tally {
    assert!(
        !jobs.is_empty()
            && jobs
                .iter()
                .all(|job| !job.inputs.is_empty() || !job.bad_inputs.is_empty())
    );
    let (folder, filter) = (scratch(&format!("export-{name}")), Filter::new());
    let (is_whole, mut short_lines) = (jobs.iter().all(|job| filter.allows(job)), Vec::new());
    let jobs = Vec::from_iter(jobs.iter().filter(|job| filter.allows(job)).enumerate());
    let trials = in_parallel(&jobs, |(number, job)| {
        job.trials(&folder.join(number.to_string()))
    });
    let mut failures = Vec::new();
    let (mut batches, mut refused) = (Vec::new(), BTreeSet::new());
    for language in filter.among(&toolchain.languages(), Language::name) {
        for style in filter.among(&Style::ALL, Style::name) {
            let sources = in_parallel(&jobs, |(_, job)| job.source(language, style));
            if is_whole && style == Style::Short {
                let mut lengths =
                    Vec::from_iter(sources.iter().flatten().map(|it| it.lines().count()));
                lengths.sort_unstable();
                short_lines.extend(
                    lengths
                        .get(lengths.len() / 2)
                        .map(|&median| (language, median)),
                );
            }
            let mut batch = Batch::new(language, style);
            for (&(number, job), source) in jobs.iter().zip(sources) {
                let suits = |trial: &&Trial| style == Style::Full || trial.suits_short;
                let inputs = trials[number]
                    .iter()
                    .filter(suits)
                    .map(|it| it.path.clone());
                match source {
                    Ok(source) => batch.add(&folder, number, source, inputs.collect()),
                    Err(why) if job.may_fail && why.contains("no export can meet") => {
                        _ = refused.insert(number)
                    }
                    Err(why) => failures.push(format!("{:?}: {why}", job.arguments)),
                }
            }
            batches.push(batch);
        }
    }
    for result in toolchain.run(&folder, batches) {
        failures.extend(match result {
            Ok(run) => {
                let trial = trials[run.number].iter().find(|it| it.path == run.input).unwrap();
                let shown = |bytes: &[u8]| format!("{:.300}", String::from_utf8_lossy(bytes));
                (!trial.is_met_by(&run)).then(|| {
                    let Run { program, input, status, stdout, stderr, .. } = &run;
                    let (arguments, expected) = (&jobs[run.number].1.arguments, trial.expected.as_deref().map(shown));
                    format!("{arguments:?}: {program} < {input}\ngave {status:?} {:?} {stderr:.600}\nand the binary {expected:?}", shown(stdout))
                })
            }
            Err(why) => Some(why),
        });
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
    // Only a failure's files are worth their room.
    fs::remove_dir_all(folder).unwrap();
    let exported = jobs.iter().filter(|it| !refused.contains(&it.0));
    let (answered, failed): (Vec<_>, Vec<_>) = exported
        .flat_map(|it| &trials[it.0])
        .partition(|it| it.expected.is_some());
    Tally {
        answers: answered.len(),
        failures: failed.len(),
        refused: refused.len(),
        short_lines,
    }
}
