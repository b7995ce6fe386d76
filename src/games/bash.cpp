// Whatever one player takes, the other can make up to m + 1.
u64 bash_value(u64 n, u64 m) {
    return n <= m ? n : n % (m + 1);
}
