// In a program that needs no sieve, these lose that parameter, and `spf` is `smallest_factor`.

/// By trial division. It is 0 for 0 and 1.
fn smallest_factor(n: i64) -> i64 {
    require(n >= 0);
    let mut factor: i64 = 2;
    while factor <= n / factor {
        if n % factor == 0 {
            return factor;
        }
        factor += 1;
    }
    if n < 2 { 0 } else { n }
}

fn is_prime(sieve: &mut Sieve, n: i64) -> bool {
    n > 1 && spf(sieve, n) == n
}

/// How many prime factors n has, with multiplicity.
fn omega(sieve: &mut Sieve, mut n: i64) -> i64 {
    require(n >= 0);
    let mut count: i64 = 0;
    while n > 1 {
        n /= spf(sieve, n);
        count += 1;
    }
    count
}

fn unsorted_divisors(sieve: &mut Sieve, mut n: i64) -> Vec<i64> {
    require(n >= 0);
    let mut divisors: Vec<i64> = Vec::new();
    divisors.reserve(64);
    if n > 0 {
        divisors.push(1);
    }
    while n > 1 {
        let prime = spf(sieve, n);
        let count = divisors.len();
        while n % prime == 0 {
            n /= prime;
            for _ in 0..count {
                divisors.push(divisors[divisors.len() - count] * prime);
            }
        }
    }
    divisors
}

offers!(is_prime, omega, unsorted_divisors);
