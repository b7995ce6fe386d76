//! Building peers, running programs, and timing them in turn.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

pub const GRUNDY: &str = env!("CARGO_BIN_EXE_grundy");
pub const MEASURE_MEMORY: &str = "--measure-memory";

/// A path for built peers and generated inputs, under the target directory.
pub fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("speed");
    fs::create_dir_all(&folder).expect("the scratch folder can be made");
    folder.join(name)
}

/// Compiles `source`, unless just this source was compiled with just these flags before.
pub fn compile_cpp(name: &str, source: &str, flags: &[&str]) -> PathBuf {
    let (file, program) = (scratch(&format!("{name}.cpp")), scratch(name));
    let source = format!("{source}// {flags:?}\n");
    if !program.exists() || fs::read_to_string(&file).ok().as_ref() != Some(&source) {
        let _ = fs::remove_file(&program);
        fs::write(&file, source).expect("the source can be written");
        let status = Command::new("g++")
            .args(flags)
            .arg(&file)
            .arg("-o")
            .arg(&program)
            .status();
        assert!(
            status.expect("g++ is installed").success(),
            "{name} compiles"
        );
    }
    program
}

/// One program with its arguments and input.
#[derive(Clone, Debug)]
pub struct Run {
    words: Vec<String>,
    feed: Feed,
}

#[derive(Clone, Debug)]
enum Feed {
    Nothing,
    File(PathBuf),
    Pipe(PathBuf),
}

impl Run {
    pub fn new(program: impl AsRef<Path>, arguments: &[&str]) -> Self {
        let mut words = vec![program.as_ref().display().to_string()];
        words.extend(arguments.iter().map(|word| word.to_string()));
        Self {
            words,
            feed: Feed::Nothing,
        }
    }

    pub fn with_argument(mut self, argument: &str) -> Self {
        self.words.push(argument.into());
        self
    }

    pub fn on_one_core(mut self) -> Self {
        self.words
            .splice(..0, ["taskset", "-c", "0"].map(String::from));
        self
    }

    /// With `input` as its stdin.
    pub fn reading(self, input: &Path) -> Self {
        Self {
            feed: Feed::File(input.into()),
            ..self
        }
    }

    /// With `input` sent through `cat`.
    pub fn piped(self, input: &Path) -> Self {
        Self {
            feed: Feed::Pipe(input.into()),
            ..self
        }
    }

    pub fn output(&self) -> Vec<u8> {
        self.execute(Stdio::piped())
    }

    /// Wall time, with the output thrown away.
    pub fn seconds(&self) -> f64 {
        let started = Instant::now();
        self.execute(Stdio::null());
        started.elapsed().as_secs_f64()
    }

    /// Peak resident memory, measured by a fresh copy of this program so that ours is not counted.
    pub fn peak_mib(&self) -> f64 {
        let this = std::env::current_exe().expect("this program has a path");
        let mut measured = Self::new(this, &[MEASURE_MEMORY]);
        measured.words.extend(self.words.clone());
        measured.feed = self.feed.clone();
        let kib = String::from_utf8(measured.output()).expect("a number is UTF-8");
        kib.trim().parse::<f64>().expect("it printed a number") / 1024.0
    }

    fn execute(&self, stdout: Stdio) -> Vec<u8> {
        let mut feeder = None;
        let stdin = match &self.feed {
            Feed::Nothing => Stdio::null(),
            Feed::File(path) => File::open(path).expect("the input exists").into(),
            Feed::Pipe(path) => {
                let cat = Command::new("cat").arg(path).stdout(Stdio::piped()).spawn();
                let cat = feeder.insert(cat.expect("cat runs"));
                cat.stdout.take().expect("cat has a pipe").into()
            }
        };
        let mut command = Command::new(&self.words[0]);
        command
            .args(&self.words[1..])
            .stdin(stdin)
            .stdout(stdout)
            .stderr(Stdio::inherit());
        let output = command.output().expect("the program starts");
        drop(command);
        if let Some(mut cat) = feeder {
            cat.wait().expect("cat ends");
        }
        assert!(output.status.success(), "{self:?} failed");
        output.stdout
    }
}

/// Runs `command` and prints its peak memory in KiB.
pub fn report_memory(command: &[String]) {
    let status = Command::new(&command[0])
        .args(&command[1..])
        .stdout(Stdio::null())
        .status();
    assert!(status.expect("the program starts").success());
    println!("{}", os::peak_kib_of_children());
}

mod os {
    #![allow(unsafe_code)]

    #[cfg(all(target_os = "linux", target_pointer_width = "64"))]
    pub fn peak_kib_of_children() -> i64 {
        const CHILDREN: i32 = -1;
        const MAX_RSS: usize = 4;
        unsafe extern "C" {
            fn getrusage(who: i32, usage: *mut [i64; 18]) -> i32;
        }
        let mut usage = [0; 18];
        // SAFETY: on 64-bit Linux `struct rusage` is 18 longs.
        assert_eq!(unsafe { getrusage(CHILDREN, &mut usage) }, 0);
        usage[MAX_RSS]
    }

    #[cfg(not(all(target_os = "linux", target_pointer_width = "64")))]
    pub fn peak_kib_of_children() -> i64 {
        panic!("memory is measured on 64-bit Linux only")
    }
}

pub struct Comparison {
    /// The median of each round's ratio of our time to theirs.
    pub ratio: f64,
    /// Median seconds.
    pub ours: f64,
    pub theirs: f64,
}

/// Times the two in turn, so that the machine's noise falls on both alike.
pub fn compare(ours: &Run, theirs: &Run, rounds: usize) -> Comparison {
    let (our_times, their_times): (Vec<f64>, Vec<f64>) = (0..rounds)
        .map(|_| (ours.seconds(), theirs.seconds()))
        .unzip();
    Comparison {
        ratio: median(
            our_times
                .iter()
                .zip(&their_times)
                .map(|(a, b)| a / b)
                .collect(),
        ),
        ours: median(our_times),
        theirs: median(their_times),
    }
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

/// `value`, marked if it is above `target`.
pub fn against(value: f64, target: f64) -> String {
    let mark = if value > target {
        format!(" MISSES {target}")
    } else {
        String::new()
    };
    format!("{value:.2}{mark}")
}
