//! Exports as the modules of one program.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

use super::{Batch, Export, Task, build_and_run, succeed};
use crate::common::write_file;

pub fn tasks<'a>(batch: &'a Batch, old_rustc: Option<&'a OsStr>) -> Vec<Task<'a>> {
    let current = OsStr::new("rustc");
    let task = |rustc, edition, is_run| -> Task<'a> {
        Box::new(move |folder| {
            let mut command = Command::new(rustc);
            command.args([
                &together(folder, &batch.exports),
                "-Dwarnings",
                "--edition",
                edition,
            ]);
            match is_run {
                true => build_and_run(&mut command, folder, &Vec::from_iter(&batch.exports)),
                false => succeed(
                    command
                        .args(["--emit", "metadata", "--out-dir"])
                        .arg(folder),
                )
                .map(|()| Vec::new()),
            }
        })
    };
    let mut tasks = vec![task(current, "2024", true)];
    // Each compiler has its first and its last edition. What both accept, those between do.
    if let Some(old) = old_rustc {
        tasks.extend([
            task(old, "2015", true),
            task(old, "2021", false),
            task(current, "2015", false),
        ]);
    }
    tasks
}

/// Writes the program, and gives its path.
fn together(folder: &Path, exports: &[Export]) -> String {
    let (mut modules, mut arms) = (String::new(), String::new());
    for Export { number, path, .. } in exports {
        // In the first edition, only a crate's root knows `std` by itself.
        let inside = format!(
            "#[allow(unused_imports)] use std; include!({path:?}); pub fn run_export() {{ main() }}"
        );
        modules += &format!("mod export_{number} {{ {inside} }}\n");
        arms += &format!("\"{number}\" => export_{number}::run_export(),\n");
    }
    let main =
        format!("fn main() {{ match &*std::env::args().nth(1).unwrap() {{\n{arms}_ => {{}} }} }}");
    write_file(folder, "all.rs", modules + &main)
}
