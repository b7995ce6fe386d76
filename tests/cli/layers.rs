//! Imports point down the layers.

use std::fs;
use std::path::Path;

use crate::common::ROOT;

/// From the bottom up. Modules in one row know nothing of each other.
const LAYERS: &[&[&str]] = &[
    &["base"],
    &["io"],
    &["sg"],
    &["lang"],
    &["games"],
    &["solve"],
    &["rules"],
    &["problem"],
    &["discover"],
    &["export", "play", "stress", "table"],
    &["cli"],
];

fn rust_source(folder: &Path) -> String {
    let read = |path: &Path| match path.extension() {
        Some(extension) if extension == "rs" => fs::read_to_string(path).unwrap(),
        _ if path.is_dir() => rust_source(path),
        _ => String::new(),
    };
    folder
        .read_dir()
        .unwrap()
        .map(|entry| read(&entry.unwrap().path()))
        .collect()
}

#[test]
fn each_module_imports_only_from_lower_layers() {
    let src = Path::new(ROOT).join("src");
    let folders = src
        .read_dir()
        .unwrap()
        .filter(|entry| entry.as_ref().unwrap().path().is_dir());
    assert_eq!(folders.count(), LAYERS.concat().len());
    for (height, layer) in LAYERS.iter().enumerate() {
        let lower = LAYERS[..height].concat();
        for module in *layer {
            for path in rust_source(&src.join(module)).split("crate::").skip(1) {
                let imported = path.split(|c: char| !c.is_alphabetic()).next().unwrap();
                assert!(
                    imported == *module || lower.contains(&imported),
                    "{module} imports {imported}"
                );
            }
        }
    }
}
