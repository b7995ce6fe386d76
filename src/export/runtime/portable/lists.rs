/// A negative index counts from the end.
fn checked_index(index: i64, length: i64) -> i64 {
    require(-length <= index && index < length);
    if index < 0 { index + length } else { index }
}

/// The lengths of the longest stretches of `member`.
fn runs_of(items: &[i64], member: i64) -> Vec<i64> {
    let mut lengths: Vec<i64> = Vec::new();
    let mut length: i64 = 0;
    for i in 0..=items.len() {
        if i < items.len() && items[i] == member {
            length += 1;
        } else if length > 0 {
            lengths.push(length);
            length = 0;
        }
    }
    lengths
}

fn all_natural(items: &[i64]) -> bool {
    for &item in items.iter() {
        if item < 0 {
            return false;
        }
    }
    true
}

/// Runs a table over the digits of a few numbers, from the largest weight down. A row is a state's
/// output, and then its next state for each choice of digits.
fn automaton(table: &[i64], weights: &[i64], numbers: &[i64]) -> i64 {
    require(numbers.len() <= 16);
    let width = 1 + (1 << numbers.len());
    let mut rests: Vec<i64> = Vec::new();
    for i in 0..numbers.len() {
        rests.push(numbers[i]);
    }
    let mut state: usize = 0;
    require(width <= table.len());
    for place in (0..weights.len()).rev() {
        let mut letter: usize = 0;
        for i in 0..rests.len() {
            if 0 < weights[place] && weights[place] <= rests[i] {
                rests[i] -= weights[place];
                letter += 1 << i;
            }
        }
        let next = table[state * width + 1 + letter];
        require(0 <= next && next < (table.len() / width) as i64);
        state = next as usize;
    }
    table[state * width]
}

offers!(all_natural, automaton, checked_index, runs_of);
