//! A family is a tree of processes, which `taskkill` stops while its root lives.

use std::io;
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, Stdio};

pub const NOT_STARTED: [i32; 1] = [9009];

pub fn shell(line: &str) -> Command {
    let mut shell = Command::new("cmd");
    shell.raw_arg(format!("/S /C \"{line}\""));
    shell
}

pub struct Warden;

pub struct Family(u32);

impl Warden {
    pub fn new() -> io::Result<Self> {
        Ok(Self)
    }

    pub fn spawn(&self, mut command: Command) -> io::Result<(Child, Family)> {
        let child = command.spawn()?;
        let family = Family(child.id());
        Ok((child, family))
    }
}

impl Family {
    pub fn stop(self, has_ended: bool, wait_for_program: impl FnOnce()) {
        let mut kill = Command::new("taskkill");
        kill.args(["/T", "/F", "/PID", &self.0.to_string()])
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        if has_ended || kill.status().is_ok_and(|status| status.success()) {
            wait_for_program();
        }
    }
}
