//! Finds inputs and pairs each with its expected file: the one whose path differs from its own only
//! in having "out" or the like for "in", in any folder, in its name or in its ending.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::name::{self, Likelihood, Name, Role};
use super::sample::{Content, Found, Sample};
use super::suite;
use crate::base::{Error, Result};

/// Folders that tools put between a problem's own folder and its inputs.
const PLAIN_FOLDERS: [&str; 6] = ["test", "tests", "testcases", "data", "sample", "secret"];

/// What is in a folder and below it, in natural order; or the one file named.
pub fn samples(path: &Path) -> Result<Vec<Found>> {
    if path.is_dir() {
        return Folder::at(path)?.walk(&mut HashSet::new());
    }
    let folder = Folder::at(path.parent().unwrap_or(path))?;
    if let Some(suite) = suite::read(path, &folder.names) {
        return Ok(suite);
    }
    // A pipe, such as `<(..)` gives, lies in no folder that can be listed.
    let files = folder.files().unwrap_or_default();
    let expected = expected_file(&Entry::new(path.into()), &files);
    Ok(vec![folder.sample(path, expected)])
}

struct Entry {
    path: PathBuf,
    name: Name,
    /// Whether it lies in a mirror of the folder.
    is_mirrored: bool,
}

impl Entry {
    fn new(path: PathBuf) -> Self {
        let name = Name::new(path.file_name().unwrap_or_default());
        Self {
            path,
            name,
            is_mirrored: false,
        }
    }
}

/// By their names' keys.
type Files = HashMap<String, Vec<Entry>>;

#[derive(Default)]
struct Folder {
    path: PathBuf,
    /// Those with "out" where its path has "in".
    mirrors: Vec<PathBuf>,
    /// The names that may select its game, nearest first.
    names: Vec<OsString>,
}

impl Folder {
    fn at(path: &Path) -> Result<Self> {
        let whole = match path.file_name() {
            Some(_) => std::path::absolute(path),
            None => Path::new(".").join(path).canonicalize(),
        };
        let whole = whole.map_err(|cause| unreadable(path, cause))?;
        let mut folder = whole.iter().fold(Self::default(), |folder, name| {
            folder.child(folder.path.join(name))
        });
        let is_plain = |name: &&OsString| {
            PLAIN_FOLDERS.iter().any(|plain| name == plain) || Name::new(name).key.ends_with('*')
        };
        // A folder with a mirror may be a group of cases, under any name.
        let group = usize::from(!folder.mirrors.is_empty());
        let plain = folder.names.iter().skip(group).take_while(is_plain).count();
        folder.names.truncate(group + plain + 1);
        folder.path = path.into();
        Ok(folder)
    }

    fn child(&self, path: PathBuf) -> Self {
        let own = path.file_name().unwrap_or_default();
        let name = Name::new(own);
        let mut mirrors: Vec<_> = self.mirrors.iter().map(|it| it.join(own)).collect();
        if name.stated() == Role::Input {
            let parents = self.mirrors.iter().chain([&self.path]);
            let others = parents.flat_map(|parent| entries(parent).unwrap_or_default());
            let is_mirror =
                |it: &Entry| it.name.key == name.key && it.name.turns(&name) == Some(true);
            mirrors.extend(others.filter(is_mirror).map(|it| it.path));
        }
        mirrors.retain(|mirror| mirror.is_dir());
        let names = [&[own.into()], &self.names[..]].concat();
        Self {
            path,
            mirrors,
            names,
        }
    }

    fn holds_inputs(&self) -> bool {
        // `test_in` counts only for its own files, since a problem may have such a name.
        let says_so = |(height, name): (usize, Name)| {
            name.stated() == Role::Input
                && (name.key == "*" || height == 0 && name.key.ends_with('*'))
        };
        let names = self.names.iter().map(|name| Name::new(name));
        !self.mirrors.is_empty() || names.enumerate().any(says_so)
    }

    /// Its own, and those of its mirrors.
    fn files(&self) -> Result<Files> {
        let mut files = Files::new();
        for folder in [&self.path].into_iter().chain(&self.mirrors) {
            for mut entry in entries(folder)?.into_iter().filter(|it| it.path.is_file()) {
                entry.is_mirrored = *folder != self.path;
                files.entry(entry.name.key.clone()).or_default().push(entry);
            }
        }
        Ok(files)
    }

    fn sample(&self, input: &Path, expected: Option<&Entry>) -> Found {
        Found::Sample(Sample {
            label: input.display().to_string(),
            input: Content::File(input.into()),
            expected: expected.map(|entry| Content::File(entry.path.clone())),
            folders: self.names.clone(),
        })
    }

    fn walk(&self, seen: &mut HashSet<PathBuf>) -> Result<Vec<Found>> {
        // Links may lead in a circle.
        let real = self.path.canonicalize();
        if !seen.insert(real.map_err(|cause| unreadable(&self.path, cause))?) {
            return Ok(Vec::new());
        }
        let (folders, own): (Vec<_>, Vec<_>) =
            (entries(&self.path)?.into_iter()).partition(|entry| entry.path.is_dir());
        let mut found = self.pair(own)?;
        let folders: Vec<_> = folders.into_iter().map(|it| self.child(it.path)).collect();
        for folder in &folders {
            if !folders.iter().any(|it| it.mirrors.contains(&folder.path)) {
                found.push((folder.path.clone(), folder.walk_or_skip(seen)?));
            }
        }
        found.sort_by_cached_key(|(path, _)| {
            name::natural_key(path.file_name().unwrap_or_default())
        });
        Ok(found.into_iter().flat_map(|(_, found)| found).collect())
    }

    fn walk_or_skip(&self, seen: &mut HashSet<PathBuf>) -> Result<Vec<Found>> {
        let found = self.walk(seen)?;
        let is_paired = |it: &Found| matches!(it, Found::Sample(it) if it.expected.is_some());
        let is_skipped = name::holds_no_cases(&self.names[0], &self.names[1])
            || name::holds_sources(&self.names[0]) && !found.iter().any(is_paired);
        Ok(match is_skipped && !found.is_empty() {
            true => vec![Found::skipped(&self.path, "a package keeps no cases here")],
            false => found,
        })
    }

    /// What each of the folder's own files is.
    fn pair(&self, mut own: Vec<Entry>) -> Result<Vec<(PathBuf, Vec<Found>)>> {
        let (files, holds_inputs) = (self.files()?, self.holds_inputs());
        // Those most like inputs claim their expected files first.
        own.sort_by_cached_key(|it| std::cmp::Reverse((it.name.ending, it.name.words.clone())));
        let (mut found, mut claimed) = (Vec::new(), HashSet::new());
        for file in own {
            if claimed.contains(&file.path) {
                continue;
            }
            if let Some(suite) = suite::read(&file.path, &self.names) {
                found.push((file.path, suite));
                continue;
            }
            let expected = expected_file(&file, &files);
            let is_free = expected.is_some_and(|it| !claimed.contains(&it.path));
            let is_paired_already = || {
                let mut alike = files.get(&file.name.key).into_iter().flatten();
                file.name.stated() != Role::Input && alike.any(|it| claimed.contains(&it.path))
            };
            let made = match Likelihood::of(&file.path, holds_inputs) {
                Likelihood::Input => self.sample(&file.path, expected),
                Likelihood::Likely | Likelihood::Possible if is_free => {
                    self.sample(&file.path, expected)
                }
                Likelihood::Possible | Likelihood::None => continue,
                _ if is_paired_already() => continue,
                Likelihood::Likely => Found::skipped(&file.path, "it has no expected file"),
                Likelihood::Expected => Found::skipped(&file.path, "it has no input"),
                Likelihood::Packed => Found::skipped(&file.path, "its ending is unknown"),
            };
            if let Found::Sample(_) = made {
                claimed.extend(expected.map(|it| it.path.clone()));
            }
            found.push((file.path, vec![made]));
        }
        Ok(found)
    }
}

/// The best of the files that differ from `input` only by turning its words into an output's.
fn expected_file<'a>(input: &Entry, files: &'a Files) -> Option<&'a Entry> {
    let fits =
        |it: &&Entry| (it.name.turns(&input.name)).is_some_and(|turned| turned || it.is_mirrored);
    // One whose name changes least, then one with the best word.
    let rank = |it: &&Entry| {
        let words = it.name.words.iter().zip(&input.name.words);
        let changed = words.filter(|(a, b)| a != b).count();
        (changed, it.name.ending, it.name.words.clone())
    };
    files
        .get(&input.name.key)?
        .iter()
        .filter(fits)
        .min_by_key(rank)
}

/// Without hidden ones.
fn entries(folder: &Path) -> Result<Vec<Entry>> {
    let listed = Path::new(".").join(folder).read_dir();
    let names = listed.and_then(|all| all.map(|entry| Ok(entry?.file_name())).collect());
    let mut names: Vec<OsString> = names.map_err(|cause| unreadable(folder, cause))?;
    names.retain(|name| !name.as_encoded_bytes().starts_with(b"."));
    names.sort();
    Ok(names.iter().map(|it| Entry::new(folder.join(it))).collect())
}

fn unreadable(folder: &Path, cause: std::io::Error) -> Error {
    Error::reading(cause).within(folder.display().to_string())
}
