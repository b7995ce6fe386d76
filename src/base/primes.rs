//! Primes and factors. Small numbers are looked up in a sieve, which grows once it has been missed
//! often enough to pay for itself. Others go to Miller-Rabin, with bases that are exact for 64
//! bits, and to Pollard's rho (1975), at about n^(1/4) steps.

use std::cell::RefCell;
use std::rc::Rc;

/// The most that the table of smallest factors covers. It takes a byte a number.
const LARGEST_TABLED: u64 = 1 << 24;
/// One number factored without the table costs about as much as sieving this many.
const COST_OF_A_MISS: u64 = 128;
const SMALL_PRIMES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

#[derive(Default)]
struct Sieve {
    /// For each odd number, its smallest factor, or 0 if it is prime.
    factors: Vec<u16>,
    missed: u64,
    primes: Rc<Vec<i64>>,
    listed_to: u64,
}

thread_local! {
    static SIEVE: RefCell<Sieve> = RefCell::default();
}

impl Sieve {
    /// The smallest prime factor of an odd `n` above 1, if the table has it.
    #[inline]
    fn smallest_factor(&mut self, n: u64) -> Option<u64> {
        if n >= LARGEST_TABLED {
            return None;
        }
        if n / 2 >= self.factors.len() as u64 {
            self.missed += COST_OF_A_MISS;
            if self.missed < n {
                return None;
            }
            self.factors = odd_factors((2 * n).min(LARGEST_TABLED));
            self.missed = 0;
        }
        match self.factors[n as usize / 2] {
            0 => Some(n),
            factor => Some(factor.into()),
        }
    }

    /// Gives `found` the prime factors of an odd `n`.
    fn factor(&mut self, mut n: u64, found: &mut impl FnMut(u64)) {
        while n > 1 {
            if let Some(prime) = self.smallest_factor(n) {
                found(prime);
                n = u64::from(n as u32 / prime as u32);
            } else if let Some(prime) = small_factor(n) {
                found(prime);
                n /= prime;
            } else if passes_miller_rabin(n) {
                return found(n);
            } else {
                let divisor = rho(n);
                self.factor(divisor, found);
                n /= divisor;
            }
        }
    }
}

#[cold]
fn odd_factors(limit: u64) -> Vec<u16> {
    let mut factors = vec![0; limit as usize / 2 + 1];
    let odd_primes = (3..=(limit + 1).isqrt()).filter(|&n| passes_trial(n));
    // Largest first, so that the smallest factor is the one left standing.
    for prime in odd_primes.rev().map(|prime| prime as usize) {
        let multiples = factors[prime * prime / 2..].iter_mut().step_by(prime);
        multiples.for_each(|factor| *factor = prime as u16);
    }
    factors
}

fn small_factor(n: u64) -> Option<u64> {
    SMALL_PRIMES.into_iter().find(|&p| n.is_multiple_of(p))
}

fn passes_trial(n: u64) -> bool {
    small_factor(n).map_or_else(|| n > 1 && passes_miller_rabin(n), |factor| factor == n)
}

fn multiply(a: u64, b: u64, modulus: u64) -> u64 {
    match a.checked_mul(b) {
        Some(product) => product % modulus,
        None => (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64,
    }
}

/// For an `n` with no small factor. The three bases are Jaeschke's (1993), exact below 2^32.
fn passes_miller_rabin(n: u64) -> bool {
    let twos = (n - 1).trailing_zeros();
    let agrees = |&base: &u64| {
        let (mut x, mut square, mut exponent) = (1, base % n, (n - 1) >> twos);
        while exponent > 0 {
            if exponent % 2 == 1 {
                x = multiply(x, square, n);
            }
            square = multiply(square, square, n);
            exponent /= 2;
        }
        let squarings = std::iter::successors(Some(x), |&x| Some(multiply(x, x, n)));
        base == n || x == 1 || squarings.take(twos as usize).any(|x| x == n - 1)
    };
    let bases: &[u64] = if n >> 32 == 0 {
        &[2, 7, 61]
    } else {
        &SMALL_PRIMES
    };
    bases.iter().all(agrees)
}

/// A proper divisor of a composite `n` below 2^63 with no small factor, by Floyd's cycle search.
fn rho(n: u64) -> u64 {
    let (mut offset, mut stride) = (1, 32);
    loop {
        let next = |x| multiply(x, x, n) + offset;
        let (mut slow, mut fast, mut divisor) = (2, 2, 1);
        while divisor == 1 {
            let mut product = 1;
            for _ in 0..stride {
                (slow, fast) = (next(slow), next(next(fast)));
                product = multiply(product, slow.abs_diff(fast), n);
            }
            divisor = gcd(product, n);
        }
        if divisor != n {
            return divisor;
        }
        // Every factor turned up within one stride: look more often, along another sequence.
        (offset, stride) = (offset + 1, (stride / 4).max(1));
    }
}

/// Stein's binary method.
#[inline]
pub fn gcd(mut a: u64, mut b: u64) -> u64 {
    if a == 0 || b == 0 {
        return a | b;
    }
    let twos = (a | b).trailing_zeros();
    a >>= a.trailing_zeros();
    b >>= b.trailing_zeros();
    while a != b {
        let zeros = a.wrapping_sub(b).trailing_zeros();
        (a, b) = (a.abs_diff(b) >> zeros, a.min(b));
    }
    a << twos
}

/// Gives `found` each prime factor of a positive `n`, with multiplicity, in no set order.
#[inline]
fn factor(n: u64, mut found: impl FnMut(u64)) {
    (0..n.trailing_zeros()).for_each(|_| found(2));
    SIEVE.with_borrow_mut(|sieve| sieve.factor(n >> n.trailing_zeros(), &mut found));
}

pub fn is_prime(n: u64) -> bool {
    if n < 3 || n.is_multiple_of(2) {
        return n == 2;
    }
    let tabled = SIEVE.with_borrow_mut(|sieve| sieve.smallest_factor(n));
    tabled.map_or_else(|| passes_trial(n), |factor| factor == n)
}

/// 0 for 0 and 1.
pub fn smallest_factor(n: u64) -> u64 {
    if n < 2 {
        return 0;
    }
    small_factor(n).unwrap_or_else(|| {
        let mut smallest = n;
        factor(n, |prime| smallest = smallest.min(prime));
        smallest
    })
}

/// With multiplicity; 0 for 0.
pub fn count_factors(n: u64) -> u64 {
    let mut count = 0;
    factor(n.max(1), |_| count += 1);
    count
}

/// Appends the divisors of `n`, in no set order. 0 has none.
pub fn push_divisors(n: u64, divisors: &mut Vec<i64>) {
    if n == 0 {
        return;
    }
    let (mut primes, mut count) = ([0; 64], 0);
    factor(n, |prime| {
        primes[count] = prime as i64;
        count += 1;
    });
    if !primes[..count].is_sorted() {
        primes[..count].sort_unstable();
    }
    let start = divisors.len();
    divisors.push(1);
    let (mut previous, mut block) = (0, 0);
    for &prime in &primes[..count] {
        // A new prime multiplies all the divisors so far; a repeated one, the last block of them.
        let end = divisors.len();
        if prime != previous {
            (previous, block) = (prime, end - start);
        }
        for index in end - block..end {
            divisors.push(divisors[index] * prime);
        }
    }
}

/// The primes in order, up to `limit` at least. Sieving takes a byte a number.
pub fn primes_past(limit: u64) -> Rc<Vec<i64>> {
    SIEVE.with_borrow_mut(|sieve| {
        if limit > sieve.listed_to {
            sieve.listed_to = limit + limit / 2 + 2;
            let factors = odd_factors(sieve.listed_to);
            let odd = (3..=sieve.listed_to as i64).step_by(2);
            let primes = odd.filter(|&n| factors[n as usize / 2] == 0);
            sieve.primes = Rc::new(std::iter::once(2).chain(primes).collect());
        }
        sieve.primes.clone()
    })
}
