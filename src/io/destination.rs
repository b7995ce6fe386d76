//! The one way to write a file: whole or not at all, and never over what the command reads.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::base::{Error, Result, text};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;
/// Where links lead that stand for an open stream, as `/dev/stdout` does.
const STREAM_FOLDERS: [&str; 2] = ["/dev/fd", "/proc"];

pub struct Destination(PathBuf);

impl Destination {
    /// Refuses a path that is, by any name, one of the files that the command reads.
    pub fn new(path: impl Into<PathBuf>, inputs: &[&Path]) -> Result<Self> {
        let destination = Self(path.into());
        let real = |path: &Path| path.canonicalize().ok().filter(|path| path.is_file());
        match real(&destination.0) {
            Some(target) if inputs.iter().any(|it| real(it).as_ref() == Some(&target)) => {
                Err(destination.error("is also what this command reads; name another file"))
            }
            _ => Ok(destination),
        }
    }

    /// If this fails, what the file held is still there.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        let written = match file_behind(&self.0) {
            Some(file) => replace(&file, bytes),
            None => (File::options().append(true).open(&self.0))
                .and_then(|mut stream| stream.write_all(bytes)),
        };
        written.map_err(|cause| match cause.kind() {
            ErrorKind::BrokenPipe => Error::writing(cause),
            _ => self.error(&format!("cannot be written: {cause}")),
        })
    }

    fn error(&self, message: &str) -> Error {
        Error::new(message).within(text::visible(&self.0.to_string_lossy()))
    }
}

/// The ordinary file that `path` leads to, which need not exist. `None` for a device or a stream.
fn file_behind(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        if STREAM_FOLDERS.iter().any(|it| path.starts_with(it)) {
            return None;
        }
        match path.read_link() {
            Ok(target) => path = path.parent()?.join(target),
            Err(_) => return (path.is_file() || !path.exists()).then_some(path),
        }
    }
    None
}

fn replace(file: &Path, bytes: &[u8]) -> io::Result<()> {
    // A rename would ignore that the old file is read-only.
    let permissions = match File::options().write(true).open(file) {
        Ok(old) => Some(old.metadata()?.permissions()),
        Err(cause) if cause.kind() == ErrorKind::NotFound => None,
        Err(cause) => return Err(cause),
    };
    let (temporary, mut new) = match temporary_file(file.parent().unwrap_or(file)) {
        // A file that may be written can lie in a folder that may not.
        Err(cause) if cause.kind() == ErrorKind::PermissionDenied => return fs::write(file, bytes),
        created => created?,
    };
    let written = permissions
        .map_or(Ok(()), |permissions| new.set_permissions(permissions))
        .and_then(|()| new.write_all(bytes));
    drop(new);
    written
        .and_then(|()| fs::rename(&temporary, file))
        .inspect_err(|_| drop(fs::remove_file(&temporary)))
}

/// A new, hidden file in `folder`.
pub fn temporary_file(folder: &Path) -> io::Result<(PathBuf, File)> {
    let mut attempt = 0;
    loop {
        let path = folder.join(format!(".grundy-{}-{attempt}.tmp", std::process::id()));
        match File::create_new(&path) {
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => attempt += 1,
            created => return created.map(|file| (path, file)),
        }
    }
}
