// Subtraction games. The takes are in increasing order, and tables are kept from call to call.

/// A pile wins when some take leaves a losing one. The table at least doubles when it must grow.
fn pile_wins(wins: &mut Vec<bool>, takes: &[u64], pile: u64) -> bool {
    if pile as usize >= wins.len() {
        let size = max(pile as i64 + 1, 2 * wins.len() as i64) as usize;
        wins.resize(size, false);
        for n in 0..size {
            if !wins[n] {
                for &take in takes {
                    if take < (size - n) as u64 {
                        wins[n + take as usize] = true;
                    }
                }
            }
        }
    }
    wins[pile as usize]
}

/// A pile is worth the mex of the piles that a take leaves.
fn pile_value(values: &mut Vec<u32>, takes: &[u64], pile: u64) -> u64 {
    if pile as usize >= values.len() {
        let mut seen_at = vec![-1i64; takes.len() + 1];
        for n in values.len()..=pile as usize {
            for &take in takes {
                if take > n as u64 {
                    break;
                }
                seen_at[values[n - take as usize] as usize] = n as i64;
            }
            let mut least: usize = 0;
            while seen_at[least] == n as i64 {
                least += 1;
            }
            values.push(least as u32);
        }
    }
    values[pile as usize] as u64
}

/// The least shift by which the last `tail` values repeat earlier ones, or 0. It is
/// Knuth-Morris-Pratt matching, backwards.
fn repeat_of_tail(values: &[u32], tail: usize) -> usize {
    let last = values.len() - 1;
    let mut border = vec![0u32; tail];
    let mut matched: usize = 0;
    for i in 1..values.len() {
        while matched > 0 && values[last - i] != values[last - matched] {
            matched = border[matched - 1] as usize;
        }
        if values[last - i] == values[last - matched] {
            matched += 1;
        }
        if matched == tail {
            return i + 1 - tail;
        }
        if i < tail {
            border[i] = matched as u32;
        }
    }
    0
}

/// A value depends only on the window of values that the largest take spans, so a repeated
/// window proves a period. From then on `cycle` holds the values that follow the table for ever.
fn periodic_value(values: &mut Vec<u32>, cycle: &mut Vec<u32>, takes: &[u64], pile: u64) -> u64 {
    while cycle.len() == 0 && pile >= values.len() as u64 {
        let mut size: u64 = 1;
        while size <= values.len() as u64 {
            size *= 2;
        }
        if pile < size - 1 {
            return pile_value(values, takes, pile);
        }
        pile_value(values, takes, size - 1);
        let window: u64 = if takes.len() == 0 { 1 } else { takes[takes.len() - 1] };
        if window < size {
            for n in values.len() - repeat_of_tail(values, window as usize)..values.len() {
                cycle.push(values[n]);
            }
        }
    }
    if pile < values.len() as u64 {
        return values[pile as usize] as u64;
    }
    cycle[((pile - values.len() as u64) % cycle.len() as u64) as usize] as u64
}

/// Whether `takes` differ from the `known` ones, which they then replace.
fn takes_are_new(known: &mut Vec<u64>, takes: &[u64]) -> bool {
    let mut are_new = known.len() != takes.len();
    known.resize(takes.len(), 0);
    for i in 0..takes.len() {
        are_new = are_new || known[i] != takes[i];
        known[i] = takes[i];
    }
    are_new
}

offers!(pile_wins, periodic_value, takes_are_new);
