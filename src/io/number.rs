//! A number as people spell it: `5`, `+5`, `007`, `1_000` or `1e9`.

use crate::base::{Error, Result, text};

/// Reads `token` as the u64 called `what`, wherever it came from: input, an option, a move.
pub fn parse_number(token: &str, what: &str) -> Result<u64> {
    value(token).map_err(|flaw| refusal(flaw, token, what))
}

/// `parse_number`, for an i64.
pub fn parse_signed(token: &str, what: &str) -> Result<i64> {
    let size = match token.strip_prefix(['-', '−']) {
        Some(size) if !size.starts_with('+') => value(size).map(|it| -i128::from(it)),
        _ => value(token).map(i128::from),
    };
    let number = match size {
        Err(Flaw::TooLarge) => Err(Flaw::PastSigned),
        Err(Flaw::Negative) => Err(Flaw::NotANumber),
        other => other.and_then(|it| i64::try_from(it).map_err(|_| Flaw::PastSigned)),
    };
    number.map_err(|flaw| refusal(flaw, token, what))
}

fn refusal(flaw: Flaw, token: &str, what: &str) -> Error {
    let why = match flaw {
        Flaw::Negative => ", which is negative",
        Flaw::DecimalPoint => ", which has a decimal point: only whole numbers are read",
        Flaw::TooLarge => ", which is too large: the u64 range ends at 18446744073709551615",
        Flaw::PastSigned => ", which is outside -2^63 to 2^63-1",
        Flaw::NotANumber if token.contains('\0') => {
            ", which holds a NUL byte: save the file as UTF-8, or as UTF-16 with a BOM"
        }
        Flaw::NotANumber if token.starts_with("10^") => ", which is not read: write 1e9 for 10^9",
        Flaw::NotANumber => ", which is not a whole number",
    };
    Error::new(format!(
        "expected {what}, found {}{why}",
        text::quoted(token)
    ))
}

#[derive(Debug, PartialEq)]
enum Flaw {
    Negative,
    DecimalPoint,
    TooLarge,
    PastSigned,
    NotANumber,
}

fn value(token: &str) -> std::result::Result<u64, Flaw> {
    if let Ok(plain) = token.parse() {
        return Ok(plain);
    }
    let numeric = |text: &str| {
        text.starts_with(|c: char| c.is_ascii_digit() || c == '.')
            && text.contains(|c: char| c.is_ascii_digit())
    };
    if token.strip_prefix(['-', '−']).is_some_and(numeric) {
        return Err(Flaw::Negative);
    }
    let token = token.strip_prefix('+').unwrap_or(token);
    if numeric(token) && token.contains('.') {
        return Err(Flaw::DecimalPoint);
    }
    let (mantissa, exponent) = token.split_once(['e', 'E']).unwrap_or((token, "0"));
    let exponent = digits(exponent.strip_prefix('+').unwrap_or(exponent))?;
    match digits(mantissa)? {
        Some(0) => Some(0),
        mantissa => exponent
            .and_then(|exponent| 10u64.checked_pow(exponent.try_into().ok()?))
            .and_then(|scale| mantissa?.checked_mul(scale)),
    }
    .ok_or(Flaw::TooLarge)
}

/// Digits with single underscores between them; `None` past u64.
fn digits(text: &str) -> std::result::Result<Option<u64>, Flaw> {
    let is_group = |group: &str| !group.is_empty() && group.bytes().all(|c| c.is_ascii_digit());
    if !text.split('_').all(is_group) {
        return Err(Flaw::NotANumber);
    }
    let mut digits = text.bytes().filter(|&c| c != b'_');
    Ok(digits.try_fold(0u64, |value, c| {
        value.checked_mul(10)?.checked_add((c - b'0').into())
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_give_their_value() {
        for (token, expected) in [
            ("+5", 5),
            ("007", 7),
            ("1_000", 1000),
            ("1e9", 1_000_000_000),
            ("18E+18", 18_000_000_000_000_000_000),
            ("0e99999999999999999999", 0),
            ("18_446_744_073_709_551_615", u64::MAX),
        ] {
            assert_eq!(value(token), Ok(expected), "{token}");
        }
    }

    #[test]
    fn each_flaw_is_told_apart() {
        for (flaw, tokens) in [
            (Flaw::Negative, "-3 -0 −3 -2.5"),
            (Flaw::DecimalPoint, "2.5 2. .5 1.5e3 +2.0"),
            (
                Flaw::TooLarge,
                "18446744073709551616 1e20 19e18 1e4294967296",
            ),
            (
                Flaw::NotANumber,
                "+ - ++1 _1 1_ 1__0 e9 1e 1e-3 1e1e1 0x10 12a . nim",
            ),
        ] {
            for token in tokens.split(' ') {
                assert_eq!(value(token).as_ref(), Err(&flaw), "{token}");
            }
        }
    }
}
