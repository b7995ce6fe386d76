//: Sieve needs <vector>
// The sieve of Eratosthenes, as far as it has been needed.
struct Sieve {
    std::vector<unsigned short> factors;  // each number's smallest prime factor, or 0 for a prime
    std::vector<int> primes;
};

//: sieve_past needs Sieve require
void sieve_past(Sieve& sieve, i64 n) {
    if (n < i64(sieve.factors.size())) return;
    require(n < 1 << 27);
    int size = 1;
    while (size <= n) size *= 2;
    sieve.factors.assign(size, 0);
    sieve.primes.clear();
    for (int number = 2; number < size; number++) {
        if (sieve.factors[number] == 0) sieve.primes.push_back(number);
        for (size_t i = 0; i < sieve.primes.size() && i64(number) * sieve.primes[i] < size; i++) {
            sieve.factors[number * sieve.primes[i]] = (unsigned short)sieve.primes[i];
            if (sieve.primes[i] == sieve.factors[number]) break;
        }
    }
}

//: spf needs sieve_past smallest_factor
// The smallest prime factor, or 0 for 0 and 1.
i64 spf(Sieve& sieve, i64 n) {
    if (n < 2 || n >= 1 << 24) return smallest_factor(n);
    sieve_past(sieve, n);
    return sieve.factors[n] == 0 ? n : sieve.factors[n];
}

//: prime_index needs sieve_past <algorithm>
// How many primes are at most n.
i64 prime_index(Sieve& sieve, i64 n) {
    sieve_past(sieve, n);
    return std::upper_bound(sieve.primes.begin(), sieve.primes.end(), n) - sieve.primes.begin();
}

//: nth_prime needs Sieve
i64 nth_prime(Sieve& sieve, i64 index) { return sieve.primes[index - 1]; }
