//! Runs someone's program on one input, under a time limit, and leaves nothing of it running.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::process::ExitStatus;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use super::family::{self, Warden};
use crate::base::{Error, Result, text};
use crate::io::temporary_file;

const KEPT_OF_STDERR: usize = 1000;
const SHOWN_LINES_OF_STDERR: usize = 6;
/// How long what the program has started may go on printing after its end.
const GRACE: Duration = Duration::from_millis(200);

pub struct Program {
    /// A line for the system's shell.
    line: String,
    warden: Warden,
}

/// What one run may take.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub time: Duration,
    /// In bytes.
    pub output: u64,
}

pub enum Ending {
    Printed(Vec<u8>),
    Crashed(Crash),
    TimedOut,
    /// With what it had printed by then.
    Flooded(Vec<u8>),
}

pub struct Crash {
    status: ExitStatus,
    stderr: Vec<u8>,
}

enum Event {
    Exited(io::Result<ExitStatus>),
    Stdout(io::Result<Vec<u8>>),
    Stderr(io::Result<Vec<u8>>),
}

#[derive(Default)]
struct Heard {
    status: Option<ExitStatus>,
    stdout: Option<Vec<u8>>,
    stderr: Option<Vec<u8>>,
}

impl Program {
    pub fn new(line: &str) -> Result<Self> {
        let warden = Warden::new().map_err(cannot_run)?;
        let line = line.into();
        Ok(Self { line, warden })
    }

    /// The input is a file, as at a judge, since fast readers map it or ask for its size.
    pub fn run(&self, input: &[u8], allowance: Allowance) -> Result<Ending> {
        let file = nameless_file(input).map_err(cannot_run)?;
        self.run_on_file(file, allowance)
    }

    pub fn run_on_file(&self, input: File, allowance: Allowance) -> Result<Ending> {
        self.supervise(input, allowance).map_err(cannot_run)
    }

    fn supervise(&self, input: File, allowance: Allowance) -> io::Result<Ending> {
        let (stdout, stdout_writer) = io::pipe()?;
        let (stderr, stderr_writer) = io::pipe()?;
        let mut shell = family::shell(&self.line);
        shell
            .stdin(input)
            .stdout(stdout_writer)
            .stderr(stderr_writer);
        let (sender, events) = channel();
        report(&sender, move || {
            Event::Stdout(read_up_to(stdout, allowance.output + 1))
        })?;
        report(&sender, move || Event::Stderr(last_of(stderr)))?;
        let (mut child, family) = self.warden.spawn(shell)?;
        let waiter = report(&sender, move || Event::Exited(child.wait()));
        drop(sender);
        let mut heard = Heard::default();
        let listened = heard.listen(&events, allowance);
        let status = heard.status;
        family.stop(status.is_some(), || drop(waiter.map(|it| it.join())));
        listened?;
        // The pipes have now closed, unless something has escaped.
        while status.is_some()
            && let Ok(event) = events.recv_timeout(allowance.time)
        {
            heard.note(event)?;
        }
        Ok(match (heard.stdout, status) {
            (Some(printed), _) if allowance.is_passed_by(&printed) => Ending::Flooded(printed),
            (_, Some(status)) if !status.success() => {
                let stderr = heard.stderr.unwrap_or_default();
                Ending::Crashed(Crash { status, stderr })
            }
            (Some(printed), Some(_)) => Ending::Printed(printed),
            _ => Ending::TimedOut,
        })
    }
}

impl Allowance {
    fn is_passed_by(self, printed: &[u8]) -> bool {
        printed.len() as u64 > self.output
    }
}

impl Heard {
    /// Until all has been heard, or the allowance is spent.
    fn listen(&mut self, events: &Receiver<Event>, allowance: Allowance) -> io::Result<()> {
        let started = Instant::now();
        while !allowance.is_passed_by(self.stdout.as_deref().unwrap_or_default()) {
            let patience = match self.status {
                Some(_) => GRACE,
                None => allowance.time.saturating_sub(started.elapsed()),
            };
            match events.recv_timeout(patience) {
                Ok(event) => self.note(event)?,
                Err(_) => break,
            }
        }
        Ok(())
    }

    fn note(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::Exited(status) => self.status = Some(status?),
            Event::Stdout(bytes) => self.stdout = Some(bytes?),
            Event::Stderr(bytes) => self.stderr = Some(bytes?),
        }
        Ok(())
    }
}

impl Crash {
    /// Whether the shell found no program to start.
    pub fn never_started(&self) -> bool {
        (self.status.code()).is_some_and(|code| family::NOT_STARTED.contains(&code))
    }
}

/// Its status and the end of its stderr.
impl std::fmt::Display for Crash {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}", self.status)?;
        let stderr = String::from_utf8_lossy(&self.stderr);
        let lines = Vec::from_iter(stderr.lines().filter(|line| !line.is_empty()));
        let mut last = lines[lines.len().saturating_sub(SHOWN_LINES_OF_STDERR)..].iter();
        last.try_for_each(|line| write!(f, "\n{}", text::visible(line)))
    }
}

fn cannot_run(cause: io::Error) -> Error {
    Error::new(format!("cannot run the program: {cause}"))
}

fn nameless_file(content: &[u8]) -> io::Result<File> {
    let (path, mut file) = temporary_file(&std::env::temp_dir())?;
    fs::remove_file(path)?;
    file.write_all(content)?;
    file.rewind().map(|()| file)
}

/// Waits for something on a thread of its own.
fn report(
    sender: &Sender<Event>,
    wait: impl FnOnce() -> Event + Send + 'static,
) -> io::Result<thread::JoinHandle<()>> {
    let sender = sender.clone();
    thread::Builder::new().spawn(move || drop(sender.send(wait())))
}

fn read_up_to(pipe: impl Read, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    pipe.take(most).read_to_end(&mut bytes).map(|_| bytes)
}

fn last_of(mut pipe: impl Read) -> io::Result<Vec<u8>> {
    let mut kept = Vec::new();
    while pipe.by_ref().take(1 << 16).read_to_end(&mut kept)? > 0 {
        kept.drain(..kept.len().saturating_sub(KEPT_OF_STDERR));
    }
    Ok(kept)
}
