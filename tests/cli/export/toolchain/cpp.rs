//! Exports as the namespaces of one program.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::Command;
use std::sync::Mutex;

use super::{Batch, Export, Style, Task, build_and_run, succeed};
use crate::common::write_file;

const STRICT: [&str; 4] = ["-Wall", "-Wextra", "-pedantic", "-Werror"];
const SANITIZED: [&str; 3] = [
    "-fsanitize=undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
];

/// By style. Most names come up in every test, and once is enough.
static GLOBALS_TRIED: Mutex<BTreeSet<(&str, String)>> = Mutex::new(BTreeSet::new());

pub fn tasks<'a>(batch: &'a Batch, is_thorough: bool) -> Vec<Task<'a>> {
    let compiler = move |standard| {
        let mut command = Command::new("g++");
        command.args(STRICT).arg(standard);
        command.args((batch.style == Style::Short).then_some("-Wno-long-long"));
        command
    };
    let all = Vec::from_iter(&batch.exports);
    let mut tasks: Vec<Task> = vec![Box::new(move |folder| {
        let mut command = compiler("-std=c++98");
        // MinGW has no sanitizer.
        command.args(SANITIZED.iter().filter(|_| !cfg!(windows)));
        build_and_run(command.arg(together(folder, &all)), folder, &all)
    })];
    if !is_thorough {
        return tasks;
    }
    let mut check = |standard, exports: Vec<&'a Export>| {
        tasks.push(Box::new(move |folder| {
            let source = match exports[..] {
                [Export { path, .. }] => path.clone(),
                _ => together(folder, &exports),
            };
            succeed(compiler(standard).args(["-fsyntax-only", &source])).map(|()| Vec::new())
        }));
    };
    check("-std=c++20", Vec::from_iter(&batch.exports));
    // Together, one export's header would make up for another's lack of it.
    let mut alike: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for export in &batch.exports {
        alike
            .entry(Vec::from_iter(includes(export)))
            .or_default()
            .push(export);
    }
    alike
        .into_values()
        .for_each(|exports| check("-std=c++98", exports));
    // A namespace hides a clash with the standard library, so each global name is tried alone too.
    let mut tried = GLOBALS_TRIED.lock().unwrap();
    let mut by_size = Vec::from_iter(&batch.exports);
    by_size.sort_by_key(|it| std::cmp::Reverse(globals(it).count()));
    for export in by_size {
        let is_new = |name: &&str| tried.insert((batch.style.name(), name.to_string()));
        if globals(export).filter(is_new).count() > 0 {
            check("-std=c++20", vec![export]);
        }
    }
    tasks
}

fn includes(export: &Export) -> impl Iterator<Item = &str> {
    export
        .source
        .lines()
        .filter(|line| line.starts_with("#include"))
}

/// The names of its functions and tables.
fn globals(export: &Export) -> impl Iterator<Item = &str> {
    let heads = export
        .source
        .lines()
        .filter(|line| line.starts_with(char::is_alphabetic));
    heads.filter_map(|line| line.split_once(['(', '['])?.0.rsplit(' ').next())
}

/// Writes the program, and gives its path.
fn together(folder: &Path, exports: &[&Export]) -> String {
    let headers = BTreeSet::from_iter(exports.iter().flat_map(|it| includes(it)));
    let (mut text, mut arms) = (Vec::from_iter(headers).join("\n"), String::new());
    for Export {
        number,
        path,
        source,
        ..
    } in exports
    {
        let code = source
            .replace("\n#include", "\n//")
            .replace("\nint main() {", "\nvoid run_export() {");
        text += &format!("\nnamespace export_{number} {{\n#line 1 {path:?}\n{code}}}\n");
        arms += &format!("case {number}: export_{number}::run_export(); break;\n");
    }
    let choice =
        "int number = 0; for (char* c = words[1]; *c; c++) number = number * 10 + *c - '0';";
    write_file(
        folder,
        "all.cpp",
        format!(
            "{text}int main(int, char** words) {{\n{choice}\nswitch (number) {{\n{arms}}}\n}}\n"
        ),
    )
}
