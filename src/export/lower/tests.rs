//! The solver and the exporter accept the same rules.

use crate::base::{Budget, Random};
use crate::export::{Exporter, Language, Target};
use crate::lang::Source;
use crate::lang::tests::random::expand;
use crate::problem;
use crate::rules::{GivenRule, Play};

#[rustfmt::skip]
const GRAMMAR: &[(&str, &[&str])] = &[
    ("rule", &["{move}", "{move}; {move}"]),
    ("move", &[
        "n-{a}", "n-k for k in {a}..{b}", "n-k for k in 1..1e9 if k <= {b}", "n-k for k in [{a}, {b}]",
        "n/{b} if n > 0", "[n/{b}, n/4] if n > 0", "n-k for k in 1..n/{b}", "n-(1+{a})*k for k in 1..1e12",
        "n-k for k in 1..n", "n-k for k in 0..{b} if 60%k == 0 and k > 0", "n-1-n%{b}", "m for m in n-{b}..n-{a}",
        "n-k for k in 1..n; [j, n-j] for j in 1..n-1", "[j, n-{a}-j] for j in 0..n-1", "n-max(digits(n)) if n > 0",
    ]),
    ("a", &["1", "2", "3"]),
    ("b", &["3", "4", "6"]),
];

/// At a small limit every search fits. At a huge one, only a closed form, a period or few positions do.
#[test]
fn random_rules_are_exported_just_where_they_are_solved() {
    let budget = Budget::default().counted(20_000_000);
    let exporter = Exporter {
        target: Target {
            language: Language::Cpp,
            is_short: false,
        },
        budget,
        is_forced: false,
    };
    let (mut random, mut counts) = (Random::new(3), [0; 2]);
    for _ in 0..40 {
        let rule = expand("{rule}", GRAMMAR, &mut random);
        let compiled = GivenRule::read(&rule, &[""; 0]).unwrap().rule;
        for largest in [200, 10u64.pow(18)] {
            let game = compiled.game(&[], Play::Normal, budget).unwrap();
            let is_solved = game.heap_game().unwrap().value(&[largest]).is_ok();
            let text = format!(
                "cases once\nlimits a <= {largest}\nread a\nrule {rule}\ngame rule a\nprint value"
            );
            let problem = problem::read(&Source::new("the test", &text)).unwrap();
            let is_exported = super::lower(&problem, "", &exporter).is_ok();
            assert_eq!(is_solved, is_exported, "{rule}, to {largest}");
            counts[usize::from(is_solved)] += 1;
        }
    }
    assert!(counts[0] >= 8 && counts[1] >= 48, "{counts:?}");
}
