// The winner leaves one more than a multiple of m + 1.
bool misere_bash_first_wins(u64 n, u64 m) {
    return (n <= m ? n : n % (m + 1)) != 1;
}
