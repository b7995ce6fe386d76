//! The patterns that `grundy table` reports for games of each family, and the near misses that it
//! must not fall for. Every formula is also given back to `--guess`.

use crate::common::assert_mentions;
use crate::table::table;

/// The text after `"key": "` in a JSON object.
fn text_of<'a>(object: &'a str, key: &str) -> Option<&'a str> {
    object
        .split_once(&format!("\"{key}\": \""))?
        .1
        .split('"')
        .next()
}

/// The kind and formula of the last pattern of values or of outcomes.
fn pattern(game: &[&str], of: &str) -> Option<(String, String)> {
    let json = table(&[game, &["--json"]].concat());
    let own = json.split(r#""edges""#).next()?;
    let mut starts = own.rmatch_indices(r#"{"kind""#).map(|(at, _)| &own[at..]);
    let object = starts
        .find(|object| text_of(object, "of") == Some(of))?
        .split('}')
        .next()?;
    Some((
        text_of(object, "kind")?.into(),
        text_of(object, "formula")?.into(),
    ))
}

#[track_caller]
fn assert_found(game: &[&str], of: &str, kind: &str, formula: &str) {
    assert_eq!(
        pattern(game, of),
        Some((kind.into(), formula.into())),
        "{game:?}"
    );
    assert_mentions(
        &table(&[game, &["--guess", formula, "--to", "40"]].concat()),
        &["That is no proof"],
    );
}

#[track_caller]
fn assert_values(rule: &str, kind: &str, formula: &str) {
    assert_found(&["--rule", rule], "values", kind, formula);
}

#[track_caller]
fn assert_outcomes(rule: &str, kind: &str, formula: &str) {
    assert_found(&["--rule", rule], "outcomes", kind, formula);
}

#[test]
fn periods_are_found_with_their_saltus() {
    assert_values("n-k for k in powers(4)", "period", "[0,1,0,1,2][n%5]");
    assert_found(&["octal:0.3F"], "values", "period", "3*(n/6)+n%6%3");
    assert_outcomes("n-d for d in digits(n) if d > 0", "period", "n%10 != 0");
}

#[test]
fn recurrences_are_found() {
    assert_values(
        "n-k for k in 1..n/3",
        "self-similar",
        "n/3 if n%3 == 0 else g(n-n/3-1)",
    );
    assert_values(
        "n-1; copies(3, n/2) if n > 0 and n%2 == 0",
        "self-similar",
        "[0,1,0,1,2][n] if n < 5 else 0 if n%2 == 1 else [1,2,1][g(n/2)]",
    );
}

#[test]
fn thresholds_are_found() {
    assert_values("k for k in 0..n/2 if n > 0", "threshold", "bitlen(n)");
    assert_values(
        "k for k in 0..2*n/3 if n > 0",
        "threshold",
        "0 if n == 0 else g(2*n/3)+1",
    );
    let once = "state n,u: (n-k, u|(1<<k)) for k in 1..n if (u>>k)&1 == 0";
    assert_found(
        &["--rule", once, "--at", "u=0"],
        "values",
        "threshold",
        "(isqrt(8*n+1)-1)/2",
    );
}

#[test]
fn features_of_the_pile_are_found() {
    assert_values("n-d for d in divisors(n) if d < n", "valuation", "v2(n)");
    assert_values("n&(n-1) if n > 0", "digits", "popcount(n)%2");
    assert_values(
        "d for d in divisors(n) if d < n",
        "prime-structure",
        "omega(n)",
    );
    assert_values(
        "n-k for k in 1..n if gcd(n,k) == 1",
        "prime-structure",
        "n if n < 2 else n%2+primeindex(spf(n))-1",
    );
}

#[test]
fn losing_sets_are_found() {
    assert_found(
        &["fibonacci"],
        "outcomes",
        "losing-set",
        "n != 0 and n not in fibonacci",
    );
    assert_outcomes(
        "0 if n > 0 and n not in squares",
        "losing-set",
        "n != 0 and n not in squares",
    );
    let text = table(&["unequal-split", "--to", "20"]);
    assert_mentions(
        &text,
        &[
            "no losing pile after 1,222 (observed",
            "Values:   no pattern",
        ],
    );
}

#[test]
fn tiles_and_bands_are_found() {
    assert_outcomes(
        "state x,y: (x-1,y); (x,y-1); (x-1,y-1)",
        "tile",
        "x%2 != 0 or y%2 != 0",
    );
    let transfer = "state x,y: (x-2*i,y+i) for i in 1..x/2; (x+i,y-2*i) for i in 1..y/2";
    assert_outcomes(transfer, "band", "abs(x-y) > 1");
    let rook = "state x,y: (x-k,y) for k in 1..x; (x,y-k) for k in 1..min(y,2)";
    assert_values(rook, "independent-coordinates", "x ^ (y%3)");
}

#[test]
fn a_sweep_is_fitted_in_its_parameter() {
    let range = [
        "--rule",
        "n-k for k in L..R",
        "--with",
        "L=3",
        "--with",
        "R=3..6",
    ];
    assert_found(&range, "values", "parameter", "n%(R+3)/3");
    let json = table(&["--rule", "n-1; n-K", "--with", "K=1..4", "--json"]);
    assert_mentions(&json, &[r#""period": "K+1 if K%2 == 0 else 2""#]);
}

#[test]
fn a_sweep_is_held_against_values_that_it_does_not_show() {
    let game = ["--rule", "n-k for k in 1..K+K*K/100", "--with", "K=1..8"];
    assert_mentions(
        &table(&game),
        &["In terms of K:\nValues:   no pattern found"],
    );
}

#[test]
fn near_misses_get_no_pattern() {
    let games: [(&[&str], &str); 8] = [
        // Period 43 with saltus 32, up to 1,929.
        (&["octal:0.F6", "--to", "1500"], "values"),
        (&["--rule", "n-k for k in squares"], "outcomes"),
        // Constant from 256 to 65,535.
        (&["--rule", "isqrt(n) if n > 1"], "values"),
        (
            &["--rule", "[n/2, n/5] if n > 0; isqrt(n) if n > 1"],
            "outcomes",
        ),
        // Like n%2 wherever a table can reach.
        (&["--rule", "n-1; n-K", "--with", "K=1000000000"], "values"),
        // Each of these has one late exception to its family.
        (
            &[
                "--rule",
                "n-d for d in divisors(n) if d < n; 16 if n == 6000",
            ],
            "values",
        ),
        (
            &["--rule", "d for d in divisors(n) if d < n and n != 6000"],
            "values",
        ),
        (
            &[
                "--rule",
                "state x,y: (x-1,y); (x,y-1); (0,0) if x*y == 15*15",
            ],
            "values",
        ),
    ];
    for (game, of) in games {
        assert_eq!(pattern(game, of), None, "{game:?}");
    }
}
