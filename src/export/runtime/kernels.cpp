typedef std::pair<u64, u64> Pair;

Pair pair_of(u64 a, u64 b) { return Pair(a, b); }

// -1 stands for no answer.
i64 answer_code(int answer) { return answer; }
