//! The judge presets against naive twins that search each game as its judge states it.

mod samples;
pub mod twins;

use std::collections::{BTreeSet, HashMap};

use crate::common::{answers, grundy};
use twins::{Example, TWINS, Twin, twin_of};

/// Each single case costs a run of the binary, so such problems get fewer.
const CASES_IN_ONE_INPUT: usize = 100;
const INPUTS_OF_ONE_CASE: usize = 24;

/// Every id that `grundy judges` lists.
pub fn shipped_ids() -> Vec<String> {
    let listing = answers(&["judges"], "");
    listing
        .lines()
        .filter_map(|line| line.split(' ').next())
        .map(String::from)
        .collect()
}

/// The ids of each distinct preset.
pub fn ids_by_preset() -> Vec<Vec<String>> {
    let mut by_text = HashMap::<_, Vec<_>>::new();
    for id in shipped_ids() {
        by_text
            .entry(answers(&["judges", "--show", &id], ""))
            .or_default()
            .push(id);
    }
    let mut groups: Vec<_> = by_text.into_values().collect();
    groups.sort();
    groups
}

#[test]
fn every_preset_has_a_twin_and_every_twin_a_preset() {
    let shipped: BTreeSet<_> = shipped_ids().into_iter().collect();
    let twinned: BTreeSet<_> = TWINS.iter().flat_map(Twin::ids).map(String::from).collect();
    let unmatched: Vec<_> = shipped.symmetric_difference(&twinned).collect();
    assert!(
        unmatched.is_empty(),
        "{unmatched:?} lack a twin or a preset"
    );
}

#[test]
fn every_distinct_preset_has_a_sample() {
    for ids in ids_by_preset() {
        assert!(
            ids.iter().any(|id| samples::folder_of(id).is_dir()),
            "{ids:?} has no sample"
        );
    }
}

/// A report of the first seeded input on which the preset and its twin differ.
fn first_difference(id: &str, seed: u64) -> Option<String> {
    let twin = twin_of(id).unwrap_or_else(|| panic!("{id} has no twin"));
    let cases = if twin.has_one_case_an_input() {
        INPUTS_OF_ONE_CASE
    } else {
        CASES_IN_ONE_INPUT
    };
    twin.examples(seed, cases)
        .into_iter()
        .find_map(|Example { input, output }| {
            let run = grundy(&["--judge", id])
                .write_stdin(input.as_str())
                .output()
                .unwrap();
            let agrees =
                run.status.success() && run.stderr.is_empty() && run.stdout == output.as_bytes();
            (!agrees)
                .then(|| format!("{id} on {input:?}\nshould print {output:?}\nbut gave {run:?}"))
        })
}

#[test]
fn every_preset_prints_what_its_twin_finds_by_search() {
    let ids = shipped_ids();
    let differences: Vec<_> = ids
        .iter()
        .zip(2..)
        .filter_map(|(id, seed)| first_difference(id, seed))
        .collect();
    assert!(differences.is_empty(), "{}", differences.join("\n\n"));
}
