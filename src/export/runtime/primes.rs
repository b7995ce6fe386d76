//: Sieve
/// The sieve of Eratosthenes, as far as it has been needed.
#[derive(Default)]
struct Sieve {
    /// Each number's smallest prime factor, or 0 for a prime.
    factors: Vec<u16>,
    primes: Vec<u32>,
}

//: sieve_past needs Sieve
fn sieve_past(sieve: &mut Sieve, n: i64) {
    if n < sieve.factors.len() as i64 {
        return;
    }
    assert!(n < 1 << 27);
    let size = (n as usize + 1).next_power_of_two();
    sieve.factors = vec![0; size];
    sieve.primes.clear();
    for number in 2..size {
        if sieve.factors[number] == 0 {
            sieve.primes.push(number as u32);
        }
        for &prime in &sieve.primes {
            if number * prime as usize >= size {
                break;
            }
            sieve.factors[number * prime as usize] = prime as u16;
            if prime == sieve.factors[number] as u32 {
                break;
            }
        }
    }
}

//: spf needs sieve_past smallest_factor
/// The smallest prime factor, or 0 for 0 and 1.
fn spf(sieve: &mut Sieve, n: i64) -> i64 {
    if n < 2 || n >= 1 << 24 {
        return smallest_factor(n);
    }
    sieve_past(sieve, n);
    let factor = sieve.factors[n as usize] as i64;
    if factor == 0 { n } else { factor }
}

//: prime_index needs sieve_past
/// How many primes are at most n.
fn prime_index(sieve: &mut Sieve, n: i64) -> i64 {
    sieve_past(sieve, n);
    sieve.primes.partition_point(|&prime| prime as i64 <= n) as i64
}

//: nth_prime needs Sieve
fn nth_prime(sieve: &mut Sieve, index: i64) -> i64 {
    sieve.primes[index as usize - 1] as i64
}

offers!(prime_index, nth_prime);
