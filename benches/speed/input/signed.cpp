// Prints the sum of each list of signed numbers, with a reader that checks nothing.
#include <cstdio>

static char buffer[1 << 16], *at = buffer, *end = buffer;

static inline int next_byte() {
    if (at == end) {
        at = buffer;
        end = at + std::fread(buffer, 1, sizeof buffer, stdin);
        if (at == end) return EOF;
    }
    return *at++;
}

static inline long long next_number() {
    int byte = next_byte();
    while (byte != EOF && byte < '-') byte = next_byte();
    bool is_negative = byte == '-';
    if (is_negative) byte = next_byte();
    long long size = 0;
    for (; byte >= '0'; byte = next_byte()) size = size * 10 + (byte - '0');
    return is_negative ? -size : size;
}

int main() {
    for (long long cases = next_number(); cases--;) {
        long long sum = 0;
        for (long long n = next_number(); n--;) sum += next_number();
        std::printf("%lld\n", sum);
    }
}
