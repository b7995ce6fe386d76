//! The table of options. Each command lists those that it takes.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::time::Duration;

use super::Arguments;
use super::command::{Completion, Flag};
use crate::base::{Budget, Error, Result, text};
use crate::discover::trust::Trust;
use crate::io::compare::Leniency;
use crate::io::{Destination, parse_number};
use crate::play::Kind;

pub static JUDGE: Flag = Flag::valued(
    "--judge",
    "ID|FILE",
    "a judge's problem: built in, or a problem file",
)
.completing(&[Completion::Judges, Completion::Files]);

pub static CASES: Flag = Flag::valued(
    "--cases",
    "FRAMING",
    "counted, once, eof, or until:0 (or until:0,0)",
)
.completing(&[Completion::Choices(&["counted", "once", "eof", "until:0"])]);
pub static WORDS: Flag = Flag::valued("--words", "YES,NO", "these words for First and Second");
pub static VALUE: Flag = Flag::switch("--value", "the Grundy value or the score, not the verdict");
pub static MOVE: Flag = Flag::switch("--move", "a winning move too");
pub static MOVES: Flag = Flag::switch("--moves", "all winning moves too, up to 1,000");
pub static EXPLAIN: Flag = Flag::switch("--explain", "the reasoning too");

pub static RULE: Flag = Flag::valued(
    "--rule",
    "RULE",
    "the options of a pile n, as in 'n-1; n-3'",
);
pub static WITH: Flag = Flag {
    repeats: true,
    ..Flag::valued(
        "--with",
        "K=VALUE",
        "a rule's parameter, as in K=3 or S=1,3,4",
    )
};
pub static MISERE: Flag = Flag::switch("--misere", "in a rule, the player with no move wins");

pub static TRUST_PATTERN: Flag = Flag::switch(
    "--trust-pattern",
    "let an unproved pattern answer huge piles",
);

pub static FROM: Flag = Flag::valued("--from", "PILE", "the first pile (default 0)");
pub static TO: Flag = Flag::valued("--to", "PILE", "the last pile");
pub static LENGTH: Flag = Flag::valued("--length", "N", "the most items in a list");
pub static AT: Flag = Flag {
    repeats: true,
    ..Flag::valued("--at", "y=NUMBER", "hold a coordinate fixed")
};
pub static PROVE: Flag = Flag::switch("--prove", "go on until a period is proved");
pub static GUESS: Flag = Flag::valued(
    "--guess",
    "FORMULA",
    "check a value, or a condition for a win",
);
pub static JSON: Flag = Flag::switch("--json", "print JSON");
pub static CSV: Flag = Flag::switch("--csv", "print CSV");
pub static PLOT: Flag =
    Flag::valued("--plot", "FILE.svg", "draw a picture too").completing(&[Completion::Files]);

pub static LANG: Flag = Flag::valued(
    "--lang",
    "rust|cpp|python",
    "the language (default rust, or as FILE ends)",
)
.completing(&[Completion::Choices(&["rust", "cpp", "python"])]);
pub static OUTPUT: Flag = Flag {
    short: Some("-o"),
    ..Flag::valued("--output", "FILE", "write there, not to stdout")
        .completing(&[Completion::Files])
};

pub static PLAYERS: Flag = Flag::valued(
    "--players",
    "A,B",
    "each human, random, medium, perfect or learner",
)
.completing(&[Completion::Pairs(&Kind::NAMES)]);
pub static LAST_WINS: Flag = Flag::switch("--last-wins", "in count, saying the target wins");
pub static MISTAKES: Flag = Flag::valued(
    "--mistakes",
    "P",
    "how often medium moves at random (default 0.2)",
);
pub static EPISODES: Flag = Flag::valued("--episodes", "N", "how many games the learner trains on");
pub static GAMES: Flag = Flag::valued("--games", "N", "play N games silently, and give the score");
pub static SEED: Flag = Flag::valued("--seed", "N", "repeat a run");

pub static ASSUME: Flag = Flag {
    repeats: true,
    ..Flag::valued(
        "--assume",
        "CONDITION",
        "in a rule, what holds for a starting position",
    )
};
pub static SIZE: Flag = Flag::valued("--size", "SIZE", "small (the default), medium or max")
    .completing(&[Completion::Choices(&["small", "medium", "max"])]);
pub static COUNT: Flag = Flag::valued("--count", "N", "how many inputs -o writes (default 20)");
pub static FOLDER: Flag = Flag {
    value: Some("DIR"),
    help: "write inputs and their answers there",
    ..OUTPUT
};

pub static RUN: Flag = Flag::valued("--run", "COMMAND", "check this program instead of grundy");
pub static TIME_LIMIT: Flag = Flag::valued(
    "--time-limit",
    "SECS",
    "what --run allows for each input (default 10)",
);

pub static IGNORE_CASE: Flag = Flag::switch("--ignore-case", "take YES for Yes, as some judges do");
pub static IGNORE_SPACING: Flag = Flag::switch(
    "--ignore-spacing",
    "compare token by token, not line by line",
);

pub static BUDGET: Flag = Flag::valued(
    "--budget",
    "LIMITS",
    "time and memory per search (default 20s,1GiB)",
);

/// A file to write, which must not be the problem file.
pub fn destination(path: impl AsRef<Path>, arguments: &Arguments) -> Result<Destination> {
    let problem = arguments.value(&JUDGE).map(Path::new);
    Destination::new(path.as_ref(), problem.as_slice())
}

/// Where `--plot` draws. A longer ending, such as `mktemp` gives, names no format.
pub fn plot(arguments: &Arguments) -> Result<Option<Destination>> {
    arguments.parsed(&PLOT, |path| {
        let ending = Path::new(path).extension().unwrap_or_default();
        let fits = ["", "svg", "xml", "tmp"].map(|it| ending.eq_ignore_ascii_case(it));
        if ending.len() <= 4 && !fits.contains(&true) {
            let svg = Path::new(path).with_extension("svg");
            return Err(Error::new(format!(
                "only SVG can be written; name the file {}",
                text::quoted(&svg.to_string_lossy())
            )));
        }
        destination(path, arguments)
    })
}

pub fn leniency(arguments: &Arguments) -> Leniency {
    Leniency {
        any_case: arguments.has(&IGNORE_CASE),
        any_spacing: arguments.has(&IGNORE_SPACING),
    }
}

/// `--seed`, or else another on each run.
pub fn seed(arguments: &Arguments) -> Result<u64> {
    let seed = arguments.parsed(&SEED, |it| parse_number(it, "a seed"))?;
    Ok(seed.unwrap_or_else(|| RandomState::new().hash_one(0)))
}

pub fn trust(arguments: &Arguments) -> Trust {
    match arguments.has(&TRUST_PATTERN) {
        true => Trust::Given,
        false => Trust::Withheld,
    }
}

pub fn budget(arguments: &Arguments) -> Result<Budget> {
    Ok(arguments.parsed(&BUDGET, parse_budget)?.unwrap_or_default())
}

/// Reads `60`, `60s`, `4GiB` or `60s,512MiB`.
fn parse_budget(limits: &str) -> Result<Budget> {
    const UNITS: [(&str, u32); 6] = [
        ("gib", 30),
        ("gb", 30),
        ("g", 30),
        ("mib", 20),
        ("mb", 20),
        ("M", 20),
    ];
    let mut budget = Budget::default();
    for limit in limits.split(',').map(str::trim) {
        // A lone "m" might mean minutes, so only its capital is taken.
        let lowered = limit.to_ascii_lowercase();
        let bytes = UNITS.iter().find_map(|&(unit, shift)| {
            let amount = limit.strip_suffix(unit).or(lowered.strip_suffix(unit))?;
            amount
                .parse::<u64>()
                .ok()
                .filter(|&it| it > 0)?
                .checked_mul(1 << shift)
        });
        match (bytes, parse_seconds(limit)) {
            (Some(bytes), _) => budget.memory = bytes,
            (None, Ok(time)) => budget.time = time,
            (None, Err(_)) => {
                return Err(Error::new(format!(
                    "expected seconds, memory or both, as in 60s, 4GiB or 60s,512MiB, found {}",
                    text::quoted(limit)
                )));
            }
        }
    }
    Ok(budget)
}

pub fn parse_seconds(text: &str) -> Result<Duration> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .filter(|time| !time.is_zero())
        .ok_or_else(|| {
            Error::new(format!(
                "expected a positive number of seconds, found {}",
                text::quoted(text)
            ))
        })
}
