//! Runs someone's program on one input, under a time limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::base::{Error, Result, text};

const POLL_INTERVAL: Duration = Duration::from_micros(500);
const KEPT_OF_STDERR: u64 = 4096;
const SHOWN_LINES_OF_STDERR: usize = 3;

pub struct Program {
    /// A line for the system's shell.
    pub command: String,
    pub time_limit: Duration,
    pub largest_output: u64,
}

pub enum Ending {
    Printed(Vec<u8>),
    /// With its status and the start of its stderr.
    Crashed(String),
    TimedOut,
    Flooded,
}

impl Program {
    pub fn run(&self, input: &Path) -> Result<Ending> {
        let input = File::open(input).map_err(Error::reading)?;
        self.supervise(input)
            .map_err(|cause| Error::new(format!("cannot run the program: {cause}")))
    }

    fn supervise(&self, input: File) -> io::Result<Ending> {
        let (stdout, stdout_writer) = io::pipe()?;
        let (mut stderr, stderr_writer) = io::pipe()?;
        let mut shell = shell(&self.command);
        shell
            .stdin(input)
            .stdout(stdout_writer)
            .stderr(stderr_writer);
        let mut family = Family::spawn(shell)?;
        let started = Instant::now();
        let most = self.largest_output;
        let printed = thread::Builder::new().spawn(move || read_up_to(stdout, most + 1))?;
        let complaint = thread::Builder::new().spawn(move || {
            let kept = read_up_to(&mut stderr, KEPT_OF_STDERR);
            io::copy(&mut stderr, &mut io::sink()).and(kept)
        })?;
        let status = loop {
            match family.program.try_wait()? {
                Some(status) if printed.is_finished() && complaint.is_finished() => break status,
                _ if started.elapsed() > self.time_limit => return Ok(Ending::TimedOut),
                _ => thread::sleep(POLL_INTERVAL),
            }
        };
        let printed = joined(printed)?;
        if printed.len() as u64 > most {
            return Ok(Ending::Flooded);
        }
        if status.success() {
            return Ok(Ending::Printed(printed));
        }
        let complaint = joined(complaint)?;
        let complaint = String::from_utf8_lossy(&complaint);
        let lines = complaint
            .lines()
            .filter(|line| !line.is_empty())
            .take(SHOWN_LINES_OF_STDERR);
        let lines = lines.map(|line| format!("\n{}", text::visible(line)));
        Ok(Ending::Crashed(format!(
            "{status}{}",
            text::joined(lines, "")
        )))
    }
}

fn read_up_to(pipe: impl Read, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    pipe.take(most).read_to_end(&mut bytes).map(|_| bytes)
}

fn joined(reader: JoinHandle<io::Result<Vec<u8>>>) -> io::Result<Vec<u8>> {
    reader
        .join()
        .map_err(|_| io::Error::other("its output could not be read"))?
}

/// The program and whatever it starts, all stopped when this is dropped.
struct Family {
    program: Child,
    /// Leads the family's process group, and kills it when our end of its stdin closes. That
    /// also happens if we are killed, so nothing outlives a Ctrl-C.
    #[cfg(unix)]
    watchdog: Child,
}

#[cfg(unix)]
fn shell(line: &str) -> Command {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", line]);
    shell
}

#[cfg(windows)]
fn shell(line: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut shell = Command::new("cmd");
    shell.raw_arg(format!("/S /C \"{line}\""));
    shell
}

impl Family {
    #[cfg(unix)]
    fn spawn(mut command: Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        let watchdog = shell("read line; kill -s KILL 0")
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        let program = command.process_group(watchdog.id() as i32).spawn()?;
        Ok(Self { program, watchdog })
    }

    #[cfg(windows)]
    fn spawn(mut command: Command) -> io::Result<Self> {
        Ok(Self {
            program: command.spawn()?,
        })
    }
}

impl Drop for Family {
    // A failure here means that the process has gone already.
    fn drop(&mut self) {
        #[cfg(unix)]
        let _ = self.watchdog.wait();
        #[cfg(windows)]
        if let Ok(None) = self.program.try_wait() {
            let _ = Command::new("taskkill")
                .args(["/T", "/F", "/PID", &self.program.id().to_string()])
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .status();
        }
        let _ = self.program.kill();
        let _ = self.program.wait();
    }
}
