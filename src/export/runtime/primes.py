#: Sieve
# The sieve of Eratosthenes, as far as it has been needed.
class Sieve:
    factors = []  # each number's smallest prime factor, or 0 for a prime
    primes = []

#: sieve_past needs Sieve array.array math.isqrt
def sieve_past(sieve, n):
    assert n < 1 << 27
    size = 2 << n.bit_length() >> 1
    sieve.factors = array("H", [0]) * size
    for p in range(isqrt(size), 1, -1):
        if all(p % factor for factor in range(2, isqrt(p) + 1)):
            sieve.factors[p * p::p] = array("H", [p]) * len(range(p * p, size, p))
    sieve.primes = []

#: smallest_factor needs math.isqrt
def smallest_factor(n):
    assert n >= 0
    return next((factor for factor in range(2, isqrt(n) + 1) if n % factor == 0), n) if n > 1 else 0

#: spf needs sieve_past smallest_factor
# The smallest prime factor, or 0 for 0 and 1.
def spf(sieve, n):
    if not 2 <= n < 1 << 24:
        return smallest_factor(n)
    if n >= len(sieve.factors):
        sieve_past(sieve, n)
    return sieve.factors[n] or n

#: primes_in needs Sieve
def primes_in(sieve):
    if not sieve.primes:
        sieve.primes = [p for p in range(2, len(sieve.factors)) if not sieve.factors[p]]
    return sieve.primes

#: prime_index needs sieve_past primes_in bisect.bisect_right
# How many primes are at most n.
def prime_index(sieve, n):
    if n >= len(sieve.factors):
        sieve_past(sieve, n)
    return bisect_right(primes_in(sieve), n)

#: nth_prime = primes_in({0})[{1} - 1] needs primes_in
