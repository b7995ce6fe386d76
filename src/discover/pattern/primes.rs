//! Entries that depend on the pile's prime factors.

use std::sync::OnceLock;

use super::feature::{self, Feature};
use super::valuation::V2;
use super::{Candidate, Family, LONGEST_PREFIX, Sequence};

const FEATURES: [&Feature; 6] = [
    &V2,
    &Feature {
        text: "omega($)",
        of: |n| factors(n).len(),
    },
    &Feature {
        text: "(omega($)-v2($))",
        of: |n| factors(n).iter().filter(|&&index| index > 1).count(),
    },
    &Feature {
        text: "primeindex(spf($))",
        of: |n| factors(n).first().copied().unwrap_or(0),
    },
    &Feature {
        text: "primeindex(max([1]+[d for d in divisors($) if isprime(d)]))",
        of: |n| factors(n).last().copied().unwrap_or(0),
    },
    &Feature {
        text: "len([d for d in divisors($) if isprime(d)])",
        of: |n| factors(n).chunk_by(|a, b| a == b).count(),
    },
];

pub fn fit(sequence: Sequence) -> Vec<Candidate> {
    feature::fit(sequence, Family::Primes, &FEATURES)
}

/// The prime factors of a pile of the prefix, ascending, each as its index: 1 for 2, 2 for 3.
fn factors(mut n: usize) -> Vec<usize> {
    /// For each number, a least prime factor and its index.
    static SIEVE: OnceLock<Vec<[usize; 2]>> = OnceLock::new();
    let sieve = SIEVE.get_or_init(|| {
        let (mut sieve, mut index) = (vec![[0; 2]; LONGEST_PREFIX], 0);
        for prime in 2..LONGEST_PREFIX {
            if sieve[prime][0] == 0 {
                index += 1;
                let multiples = sieve[prime..].iter_mut().step_by(prime);
                multiples
                    .filter(|it| it[0] == 0)
                    .for_each(|it| *it = [prime, index]);
            }
        }
        sieve
    });
    let mut indices = Vec::new();
    while n > 1 {
        let [prime, index] = sieve[n];
        indices.push(index);
        n /= prime;
    }
    indices
}
