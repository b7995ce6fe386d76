//! The engines and the proofs against the direct method.

use super::*;
use crate::base::Random;
use crate::sg::{Period, Theorem, observed_arithmetic_period};

fn table(code: &str) -> Table {
    Table::of_code(code.into(), &Code::parse(code).unwrap(), Budget::default())
}

fn direct(code: &str, last: u64) -> Vec<u32> {
    let mut values = Vec::new();
    octal_value(&mut values, Code::parse(code).unwrap().digits(), &[last]);
    values
}

/// Piles beyond a proof are answered from it, so this catches a false one too.
fn assert_holds(table: &Table, expected: &[u32]) {
    for (pile, &value) in (0..).zip(expected) {
        assert_eq!(
            table.value(pile).unwrap().0,
            value.into(),
            "{} {pile}",
            table.name()
        );
    }
}

#[test]
fn every_octal_code_of_three_digits_agrees() {
    for whole in [0, 4] {
        for digits in 0..0o1000 {
            let code = format!("{whole}.{digits:03o}");
            assert_holds(&table(&code), &direct(&code, 600));
        }
    }
}

#[test]
fn long_tables_agree_on_every_processor() {
    for code in [
        "0.6", "0.007", "0.127", "0.376", "0.454", "0.76", "4.045", "0.5004",
    ] {
        let expected = direct(code, 11_000);
        for cpu in [Cpu::detect(), Cpu::Portable] {
            let engine = Pairs::new(Breaking::Code(Code::parse(code).unwrap()), cpu);
            assert_holds(
                &Table::new(code.into(), engine, Budget::default()),
                &expected,
            );
        }
    }
    let mut expected = Vec::new();
    unequal_split_value(&mut expected, &[20_000]);
    assert_holds(
        &Table::of_unequal_split(String::new(), Budget::default()),
        &expected,
    );
}

#[test]
fn random_long_codes_agree() {
    let mut random = Random::new(1);
    for _ in 0..24 {
        let (len, density) = (random.between(4, 70), *random.pick(&[0.05, 0.1, 0.5]));
        let largest = *random.pick(&[3, 7, 7]);
        let digit = |_| u64::from(random.chance(density)) * random.between(0, largest);
        let code = format!("0.{}", crate::base::text::joined((0..len).map(digit), ""));
        assert_holds(&table(&code), &direct(&code, 2500));
    }
}

#[test]
fn every_hexadecimal_code_of_two_digits_agrees() {
    for digits in (0..0x100).filter(|digits| digits & 0x88 != 0) {
        let code = format!("0.{digits:02X}");
        assert_holds(&table(&code), &direct(&code, 200));
    }
    assert_holds(&table("4.08"), &direct("4.08", 200));
}

#[test]
fn arithmetic_periods_hold_far_beyond_their_proofs() {
    use crate::sg::table::Engine;
    let mut proofs = 0;
    for digits in (0..0x100).filter(|digits| digits & 0x88 != 0) {
        let code = format!("0.{digits:02X}");
        let table = table(&code);
        table.tabulate(600).unwrap();
        if table
            .period()
            .is_some_and(|proved| proved.theorem == Theorem::Austin)
        {
            let mut engine = Triples::new(Code::parse(&code).unwrap());
            for pile in 0..2000 {
                engine.advance(pile + 1).unwrap();
                assert_eq!(
                    table.value(pile as u64).unwrap(),
                    engine.value(pile).into(),
                    "{code}"
                );
            }
            proofs += 1;
        }
    }
    assert!(proofs >= 20, "{proofs}");
}

#[test]
fn the_zeros_that_start_0_4_prove_nothing() {
    let (code, values) = (Code::parse("0.4").unwrap(), direct("0.4", 400));
    let proofs: Vec<_> = (0..400)
        .filter_map(|len| proof::guy_smith(&code, &values[..len]))
        .collect();
    assert_eq!(proofs.len(), 400 - (2 * 54 + 2 * 34 + 1));
    assert!(proofs.iter().all(|proved| proved.period.length == 34));
}

#[test]
fn kayles_is_proved_by_168_values_and_no_fewer() {
    let table = table("0.77");
    table.tabulate(166).unwrap();
    assert_eq!(table.period(), None);
    table.tabulate(167).unwrap();
    assert_eq!(table.period().unwrap().theorem, Theorem::GuySmith);
}

#[test]
fn arithmetic_periods_outside_the_theorem_stay_unproved() {
    let observe = |table: &Table, last: u64| -> Option<Period> {
        let values = (0..=last).map(|pile| {
            table.tabulate(pile).unwrap();
            assert_eq!(table.period(), None);
            table.value(pile).unwrap().0 as u32
        });
        observed_arithmetic_period(&Vec::from_iter(values))
    };
    let seen = observe(&table("0.3F"), 300).unwrap();
    assert_eq!((seen.length, seen.saltus), (6, 3));
    let trap = table("0.F6");
    let seen = observe(&trap, 1928).unwrap();
    assert_eq!((seen.length, seen.saltus), (43, 32));
    assert_ne!(observe(&trap, 1929), Some(seen));
}
