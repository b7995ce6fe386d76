// The first player to have a choice, or to meet equal piles, wins. Until then moves are forced.
bool euclid_first_wins(u64 a, u64 b) {
    u64 smaller = a < b ? a : b, larger = a < b ? b : a;
    if (smaller == 0) return false;
    bool first_to_move = true;
    while (larger != smaller && larger - smaller < smaller) {
        const u64 left = larger - smaller;
        larger = smaller;
        smaller = left;
        first_to_move = !first_to_move;
    }
    return first_to_move;
}
