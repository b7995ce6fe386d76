//! The engines, the kernel and the window proof against mex by its definition.

use super::*;
use crate::base::Random;
use crate::sg::kernels::{SubtractionTable, subtraction_value};

fn by_definition(takes: &[u64], len: u64) -> Vec<u64> {
    let mut values: Vec<u64> = Vec::new();
    for pile in 0..len {
        let mut reached = vec![false; takes.len() + 1];
        for take in takes.iter().filter(|&&take| take <= pile) {
            reached[values[(pile - take) as usize] as usize] = true;
        }
        values.push(reached.iter().position(|reached| !reached).unwrap() as u64);
    }
    values
}

fn check(takes: Takes, members: &[u64], len: u64) {
    let (takes, budget) = (Rc::new(takes), Budget::default());
    let values = Table::of_subtraction(String::new(), takes.clone(), budget);
    let portable = Values::<u32>::new(takes.clone(), Cpu::Portable);
    let portable = Table::new(String::new(), portable, budget);
    let outcomes = Table::of_subtraction_outcomes(String::new(), takes, budget);
    let mut kernel = SubtractionTable::default();
    // One table grows in a single search, and the others pile by pile.
    values.tabulate(len).unwrap();
    for (pile, value) in (0..).zip(by_definition(members, len)) {
        let found =
            [&values, &portable, &outcomes].map(|table| table.value(pile).unwrap().0 as u64);
        assert_eq!(found, [value, value, value.min(1)], "{members:?} {pile}");
        if members.len() < 20 {
            assert_eq!(subtraction_value(&mut kernel, members, &[pile]), value);
        }
    }
}

#[test]
fn every_set_of_small_takes_agrees() {
    for bits in 0..1 << 9 {
        let members: Vec<u64> = (1..=9).filter(|take| bits >> (take - 1) & 1 == 1).collect();
        check(Takes::finite(members.clone()), &members, 400);
    }
}

#[test]
fn random_sets_of_every_density_agree() {
    let mut random = Random::new(2);
    for _ in 0..100 {
        let largest = *random.pick(&[40, 70, 300, 1000, 6000]);
        let most = *random.pick(&[4, 12, 100, 600]);
        let count = random.between(1, most);
        let members: Vec<u64> = (0..count).map(|_| random.between(1, largest)).collect();
        check(Takes::finite(members.clone()), &members, 7000);
    }
}

#[test]
fn values_may_be_as_large_as_the_set() {
    for largest in [31, 32, 63, 64, 65, 255, 256, 3000] {
        let members: Vec<u64> = (1..=largest).collect();
        check(Takes::finite(members.clone()), &members, 7000);
    }
}

#[test]
fn endless_sets_agree() {
    let tests: [fn(&u64) -> bool; 3] = [
        |take| take.isqrt().pow(2) == *take,
        |take| take.is_power_of_two(),
        |take| *take > 1 && (2..=take.isqrt()).all(|factor| take % factor != 0),
    ];
    for is_member in tests {
        let members = move |bound| Ok((1..=bound).filter(is_member).collect());
        check(Takes::endless(members), &members(12_000).unwrap(), 12_000);
    }
}

#[test]
fn a_period_stops_short_of_a_take_that_the_table_has_not_met() {
    const FAR: u64 = 1_000_000_000_000_000_000;
    let budget = Budget {
        memory: 1 << 16,
        ..Budget::default()
    };
    let table = Table::of_subtraction(String::new(), Rc::new(Takes::finite(vec![1, FAR])), budget);
    assert_eq!(table.value(FAR - 1).unwrap().0, 1);
    assert!(table.bytes() <= 128);
    assert_eq!(table.period(), None);
    assert!(table.value(FAR).is_err());
}
