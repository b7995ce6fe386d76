//! Expressions: their meaning, which is Python's, and their errors.

use super::evaluate;
use crate::base::primes;
use crate::base::{ErrorKind, Random};

#[test]
fn numbers_follow_python() {
    #[rustfmt::skip]
    let cases: &[(&str, i64)] = &[
        ("2+3*4", 14), ("-2**2", -4), ("2**3**2", 512), ("10-3-2", 5), ("1<<2+1", 8), ("6&3==2", 1), ("1|2^3&5", 3),
        ("-7/2", -4), ("7//-2", -4), ("-7%3", 2), ("7%-3", -2), ("-7%4", 1), ("~5", -6), ("-1>>99", -1), ("(-1)**999", -1),
        ("1<2<3", 1), ("3>2>2", 0), ("not 1 == 2", 1), ("0 or 5", 5), ("2 and 3", 3), ("0 and 1/0", 0), ("True+True", 2),
        ("1 if 0 else 2 if 0 else 3", 3), ("4 if 1 else 1/0", 4), ("1e9+1_000", 1_000_001_000), ("0<<99", 0),
        ("3 in 1..10**18", 1), ("3 not in [1, 2]", 1), ("(1,2) in [(2,1), (1,2)]", 1), ("(1,2) != (1,3)", 1),
        ("49 in squares", 1), ("0 in squares", 0), ("13 in fibonacci", 1), ("18 in powers(3)", 0), ("97 in primes", 1),
        ("[5,6,7][-1]", 7), ("[(1,2),(3,4)][1][0]", 3), ("len([[1],[2,3]][1])", 2), ("len([(1,2)])", 1),
        ("min(3,1,2)", 1), ("max([3,9,2])", 9), ("sum(k*k for k in 1..3)", 14), ("sum([])", 0), ("gcd(-12,18,0)", 6),
        ("isqrt(10**18-1)", 999_999_999), ("bitlen(8)", 4), ("popcount(7)", 3), ("v2(24)", 3), ("abs(-3)", 3),
        ("v2(0)+omega(0)+spf(0)+spf(1)+len(divisors(0))", 0), ("omega(10**18)", 36), ("primeindex(9999991)", 664_579),
        ("spf(999999937*999999929)", 999_999_929), ("isprime(2**61-1)", 1), ("isprime(3215031751)", 0),
    ];
    for &(text, expected) in cases {
        assert_eq!(evaluate(text).unwrap().int(), expected, "{text}");
    }
}

#[test]
fn lists_follow_python() {
    #[rustfmt::skip]
    let cases: &[(&str, &[i64])] = &[
        ("2..4", &[2, 3, 4]), ("4..2", &[]), ("[1]+(3..4)", &[1, 3, 4]), ("sorted([(2,1),(1,5)])", &[1, 5, 2, 1]),
        ("(0..5)[1::2]", &[1, 3, 5]), ("(0..3)[::-1]", &[3, 2, 1, 0]), ("(0..5)[-2:99]", &[4, 5]), ("(0..5)[4:1:-2]", &[4, 2]),
        ("[a*b for a in 1..3 if a != 2 for b in a..3]", &[1, 2, 3, 9]), ("[b-a for a,b in [(1,5),(2,3)]]", &[4, 1]),
        ("[sum(row) for row in [[1,2],[3]]]", &[3, 3]), ("divisors(36)", &[1, 2, 3, 4, 6, 9, 12, 18, 36]),
        ("digits(120)", &[1, 2, 0]), ("digits(0)", &[0]), ("digits(6, 2)", &[1, 1, 0]), ("squares(9)", &[1, 4, 9]),
        ("primes(11)", &[2, 3, 5, 7, 11]), ("fibonacci(8)", &[1, 2, 3, 5, 8]), ("powers(3, 26)", &[1, 3, 9]),
    ];
    for &(text, expected) in cases {
        assert_eq!(evaluate(text).unwrap().numbers(), expected, "{text}");
    }
}

#[test]
fn mistakes_say_what_and_where() {
    #[rustfmt::skip]
    let cases = [
        ("1 +", 4, "expected a number, a name or a bracket, found the end"), ("(1", 3, "expected \",\" or \")\""),
        ("1 && 2", 3, "write \"and\""), ("2k", 2, "write * to multiply"), ("1 if 2", 7, "expected \"else\""),
        ("gdc(1,2)", 1, "did you mean \"gcd\""), ("gcd(1)", 1, "at least 2 arguments"), ("1+[2]", 3, "found a list of numbers"),
        ("1e19", 1, "past 2^63-1"), ("1 ≈ 2", 3, "no meaning"), ("squares", 1, "no pile here"), ("g(1)", 1, "only in a formula"),
        ("1/0", 2, "division by zero"), ("2**63", 2, "overflow"), ("1<<63", 2, "overflow"), ("(-2**62*2)/-1", 11, "overflow"),
        ("2**-1", 2, "negative exponent"), ("[1][1]", 4, "index 1 is outside"), ("min([])", 1, "empty list"),
        ("isqrt(-1)", 1, "negative number"), ("[1][::0]", 4, "step of 0"), ("sum([2**62, 2**62])", 1, "overflow"),
    ];
    for (text, column, phrase) in cases {
        let message = evaluate(text).unwrap_err().to_string();
        let place = format!("column {column}:");
        assert!(
            message.contains(&place) && message.contains(phrase),
            "{text}: {message}"
        );
    }
}

#[test]
fn what_is_too_large_is_refused_at_once() {
    let doubling = (0..30).fold("1".to_string(), |inner, _| format!("0<({inner})<2"));
    let cases = [
        ("(".repeat(100_000), "200 deep"),
        ("-".repeat(100_000) + "1", "200 deep"),
        ("1+".repeat(100_000) + "1", "200 deep"),
        ("1<".repeat(100_000) + "1", "200 deep"),
        ("1 if 1 else ".repeat(100_000), "200 deep"),
        (
            format!("[1 for k in [] {}]", "if 1 ".repeat(100_000)),
            "200 deep",
        ),
        (format!("max({}1)", "1,".repeat(100_000)), "200 deep"),
        (doubling, "200000 terms"),
        ("len(1..10**12)".into(), "past the budget"),
        ("sum(1 for k in 1..10**15)".into(), "past the budget"),
        ("primeindex(10**7+1)".into(), "stops at 10,000,000"),
        ("len(primes(10**8+1))".into(), "too many primes"),
    ];
    for (text, phrase) in cases {
        let error = evaluate(&text).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Limit && error.to_string().contains(phrase),
            "{phrase}: {error}"
        );
    }
    let deep = format!("{}1{}", "(1+".repeat(95), ")".repeat(95));
    assert_eq!(evaluate(&deep).unwrap().int(), 96);
}

#[test]
fn factors_agree_with_trial_division() {
    let mut random = Random::new(1);
    let large = (0..600).map(|_| random.between(1 << 23, 1 << 33));
    let powers = [
        41 * 41,
        41u64.pow(5),
        4099 * 4099,
        65_521 * 65_521,
        4_759_123_141,
    ];
    for n in powers.into_iter().chain(2..5000).chain(large) {
        let small = (1..=n.isqrt()).filter(|d| n % d == 0);
        let mut expected: Vec<i64> = small.flat_map(|d| [d as i64, (n / d) as i64]).collect();
        expected.sort_unstable();
        expected.dedup();
        let mut found = Vec::new();
        primes::push_divisors(n, &mut found);
        found.sort_unstable();
        assert_eq!(found, expected);
        assert_eq!(primes::is_prime(n), expected.len() == 2, "{n}");
        assert_eq!(primes::smallest_factor(n), expected[1] as u64);
    }
}
