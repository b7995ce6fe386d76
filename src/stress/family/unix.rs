//! A family is a process group. On Linux, a process that leaves the group is found too.
#![allow(unsafe_code)]

use std::io::{self, PipeWriter, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

/// The shell's statuses for a file that cannot be run, and for one that is not there.
pub const NOT_STARTED: [i32; 2] = [126, 127];

/// Kills the group that it was last told of once its input closes, which happens even if we are
/// killed. It puts itself in the background so as to be no child of ours.
const WATCHDOG: &str = "exec 3<&0
(while read next; do group=$next; done; [ -z \"$group\" ] || kill -s KILL -- -$group) <&3 &";

unsafe extern "C" {
    safe fn kill(process: i32, signal: i32) -> i32;
}
const SIGKILL: i32 = 9;

/// Runs `line` with a stack of 256 MiB where that is allowed, as judges give.
pub fn shell(line: &str) -> Command {
    let is_plain = |c: char| c.is_alphanumeric() || " ./_-".contains(c);
    // That saves a process, and lets a crash be reported by its signal.
    let exec = match line.starts_with(['/', '.']) && !line.starts_with(". ") {
        true if line.chars().all(is_plain) => "exec ",
        _ => "",
    };
    sh(&format!("ulimit -S -s 262144 2>/dev/null; {exec}{line}"))
}

fn sh(script: &str) -> Command {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", script]).process_group(0);
    shell
}

/// Starts one family at a time. While there is one, this process must start nothing else.
pub struct Warden {
    watchdog: PipeWriter,
    #[cfg(target_os = "linux")]
    adoption: linux::Adoption,
}

pub struct Family<'a> {
    group: i32,
    warden: &'a Warden,
}

impl Warden {
    pub fn new() -> io::Result<Self> {
        let (orders, watchdog) = io::pipe()?;
        let mut shell = sh(WATCHDOG);
        shell.stdout(Stdio::null()).stderr(Stdio::null());
        shell.stdin(orders).status()?;
        Ok(Self {
            watchdog,
            #[cfg(target_os = "linux")]
            adoption: linux::Adoption::begin(),
        })
    }

    pub fn spawn(&self, mut shell: Command) -> io::Result<(Child, Family<'_>)> {
        let child = shell.spawn()?;
        let group = child.id() as i32;
        self.tell(&format!("{group}\n"));
        let warden = self;
        Ok((child, Family { group, warden }))
    }

    /// Without its watchdog a family is still stopped, unless we are killed.
    fn tell(&self, line: &str) {
        let _ = (&self.watchdog).write_all(line.as_bytes());
    }
}

impl Family<'_> {
    pub fn stop(self, has_ended: bool, wait_for_program: impl FnOnce()) {
        kill(-self.group, SIGKILL);
        if !has_ended {
            // It may have joined another group.
            kill(self.group, SIGKILL);
        }
        wait_for_program();
        #[cfg(target_os = "linux")]
        self.warden.adoption.stop_orphans();
        self.warden.tell("\n");
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::ffi::c_ulong;
    use std::fs;

    use super::{SIGKILL, kill};

    unsafe extern "C" {
        fn prctl(option: i32, ...) -> i32;
        safe fn waitpid(process: i32, status: &mut i32, options: i32) -> i32;
        safe fn getpgrp() -> i32;
    }
    const SET_CHILD_SUBREAPER: i32 = 36;
    const ANY_CHILD: i32 = -1;
    const NO_HANG: i32 = 1;

    /// Makes a family's orphans our own children, wherever they have gone.
    pub struct Adoption {
        /// Those of children that a shell had before it became this program. They are left alone.
        spared_groups: Vec<i32>,
    }

    struct Process {
        id: i32,
        group: i32,
    }

    impl Adoption {
        pub fn begin() -> Self {
            // SAFETY: this option takes one number, and touches no memory of ours.
            unsafe { prctl(SET_CHILD_SUBREAPER, 1 as c_ulong) };
            let inherited = children().into_iter().map(|child| child.group);
            let spared_groups = inherited.chain([getpgrp()]).collect();
            Self { spared_groups }
        }

        /// Each one that dies leaves us its children in turn.
        pub fn stop_orphans(&self) {
            loop {
                let mut orphans = children();
                orphans.retain(|child| !self.spared_groups.contains(&child.group));
                if orphans.is_empty() {
                    return;
                }
                for orphan in &orphans {
                    kill(-orphan.group, SIGKILL);
                }
                let killed = orphans.iter().filter(|it| kill(it.id, SIGKILL) == 0);
                if killed.filter(|it| waitpid(it.id, &mut 0, 0) > 0).count() == 0 {
                    return;
                }
            }
        }
    }

    /// Buries the dead ones first. Usually none is left, and `/proc` need not be read.
    fn children() -> Vec<Process> {
        loop {
            match waitpid(ANY_CHILD, &mut 0, NO_HANG) {
                ..0 => return Vec::new(),
                0 => break,
                _ => {}
            }
        }
        let child = |entry: fs::DirEntry| {
            let id = entry.file_name().to_str()?.parse().ok()?;
            let stat = fs::read(entry.path().join("stat")).ok()?;
            // "ID (NAME) STATE PARENT GROUP ..", where the name may hold anything.
            let stat = String::from_utf8_lossy(&stat);
            let mut fields = stat.rsplit_once(") ")?.1.split(' ').skip(1);
            let parent: u32 = fields.next()?.parse().ok()?;
            let group = fields.next()?.parse().ok().filter(|&group| group > 1)?;
            (parent == std::process::id()).then_some(Process { id, group })
        };
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        entries.filter_map(child).collect()
    }
}
