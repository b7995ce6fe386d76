//: Positions
/// Numbers each position, from 0, when it is first met. They lie end to end, and then the one that
/// is being put together. A slot of the hash table holds 1 more than a position's number.
#[derive(Default)]
struct Positions {
    numbers: Vec<i64>,
    ends: Vec<usize>,
    slots: Vec<u32>,
}

//: add_number needs Positions
fn add_number(positions: &mut Positions, number: i64) {
    positions.numbers.push(number);
}

//: add_list needs Positions
fn add_list(positions: &mut Positions, list: &[i64]) {
    positions.numbers.extend_from_slice(list);
}

//: count_of needs Positions
fn count_of(positions: &mut Positions) -> i64 {
    positions.ends.len() as i64
}

//: numbers_at needs Positions
fn numbers_at(positions: &Positions, index: usize) -> &[i64] {
    let start = if index == 0 { 0 } else { positions.ends[index - 1] };
    &positions.numbers[start..positions.ends[index]]
}

//: position_at needs numbers_at
fn position_at(positions: &mut Positions, index: i64) -> Vec<i64> {
    numbers_at(positions, index as usize).to_vec()
}

//: slot_of needs numbers_at
/// The slot that holds a position like this one, or else a free one.
fn slot_of(positions: &Positions, index: usize) -> usize {
    let (own, mask) = (numbers_at(positions, index), positions.slots.len() - 1);
    let mix = |hash: u64, &number: &i64| (hash ^ hash >> 32 ^ number as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mut slot = (own.iter().fold(1, mix) >> 32) as usize & mask;
    while positions.slots[slot] != 0 && numbers_at(positions, positions.slots[slot] as usize - 1) != own {
        slot = (slot + 1) & mask;
    }
    slot
}

//: number_of needs slot_of
/// The number of the position that has been put together.
fn number_of(positions: &mut Positions) -> i64 {
    let count = positions.ends.len();
    if 2 * count >= positions.slots.len() {
        positions.slots = vec![0; (4 * count).max(16)];
        for index in 0..count {
            let slot = slot_of(positions, index);
            positions.slots[slot] = index as u32 + 1;
        }
    }
    positions.ends.push(positions.numbers.len());
    let slot = slot_of(positions, count);
    if positions.slots[slot] == 0 {
        positions.slots[slot] = count as u32 + 1;
    } else {
        positions.ends.pop();
        positions.numbers.truncate(positions.ends[count - 1]);
    }
    positions.slots[slot] as i64 - 1
}

offers!(add_number, add_list, count_of, position_at, number_of);
