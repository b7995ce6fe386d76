use std::cmp::min;

use std::cmp::max;

/// A crash is better than a wrong answer.
fn require(condition: bool) {
    assert!(condition);
}

fn natural(number: i64) -> i64 {
    assert!(number >= 0);
    number
}

fn checked_add(a: i64, b: i64) -> i64 {
    a.checked_add(b).unwrap()
}

fn checked_sub(a: i64, b: i64) -> i64 {
    a.checked_sub(b).unwrap()
}

fn checked_mul(a: i64, b: i64) -> i64 {
    a.checked_mul(b).unwrap()
}

fn magnitude(a: i64) -> i64 {
    a.checked_abs().unwrap()
}

fn floor_div(a: i64, b: i64) -> i64 {
    a / b - (a % b != 0 && (a ^ b) < 0) as i64
}

/// Has the sign of b.
fn floor_mod(a: i64, b: i64) -> i64 {
    let rest = a.wrapping_rem(b);
    if rest != 0 && (rest ^ b) < 0 { rest + b } else { rest }
}

fn checked_pow(base: i64, exponent: i64) -> i64 {
    base.checked_pow(natural(exponent).min(64 + exponent % 2) as u32).unwrap()
}

fn shift_left(a: i64, bits: i64) -> i64 {
    let shifted = (a as i128) << natural(bits).min(64);
    assert!(shifted == shifted as i64 as i128);
    shifted as i64
}

fn shift_right(a: i64, bits: i64) -> i64 {
    a >> natural(bits).min(63)
}

fn gcd(mut a: i64, mut b: i64) -> i64 {
    while b != 0 {
        a = a.wrapping_rem(b);
        std::mem::swap(&mut a, &mut b);
    }
    magnitude(a)
}

fn isqrt(n: i64) -> i64 {
    let mut root = (natural(n) as f64).sqrt() as u64 + 1;
    while root * root > n as u64 {
        root -= 1;
    }
    root as i64
}

fn bitlen(n: i64) -> i64 {
    64 - natural(n).leading_zeros() as i64
}

fn popcount(n: i64) -> i64 {
    natural(n).count_ones() as i64
}

/// The trailing zero bits of n, or 0 for 0.
fn v2(n: i64) -> i64 {
    n.trailing_zeros() as i64 % 64
}

fn is_square(n: i64) -> bool {
    n > 0 && isqrt(n) * isqrt(n) == n
}

fn fibonacci_to(limit: i64) -> Vec<i64> {
    let (mut list, mut previous, mut member) = (Vec::new(), 1, 1);
    while member <= limit {
        list.push(member);
        if previous > limit - member {
            break;
        }
        member += previous;
        previous = member - previous;
    }
    list
}

fn is_fibonacci(n: i64) -> bool {
    fibonacci_to(n).last() == Some(&n)
}

fn powers_to(base: i64, limit: i64) -> Vec<i64> {
    assert!(base >= 1);
    let next = |&power: &i64| power.checked_mul(base).filter(|_| base > 1);
    std::iter::successors(Some(1), next).take_while(|&power| power <= limit).collect()
}

fn is_power(n: i64, base: i64) -> bool {
    powers_to(base, n).last() == Some(&n)
}

/// The most significant first.
fn digits_of(mut n: i64, base: i64) -> Vec<i64> {
    assert!(n >= 0 && base >= 2);
    let mut list = vec![n % base];
    while n >= base {
        n /= base;
        list.push(n % base);
    }
    list.reverse();
    list
}
