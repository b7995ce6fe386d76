//! The built-in functions on lists, whose items may be numbers, tuples or lists.

use super::builtin::Call;
use super::list::offset;
use super::{Flow, Value};

pub fn len(call: &mut Call) -> Flow<Value> {
    Ok(Value::Int(call.arguments[0].length(call.width) as i64))
}

pub fn count(call: &mut Call) -> Flow<Value> {
    let [list, item, _] = &call.arguments;
    call.env.spend(list.length(call.width) as u64)?;
    let count = match (call.width, item.numbers()) {
        (Some(1), [number]) => list.numbers().iter().filter(|it| *it == number).count(),
        (Some(width), tuple) => (list.numbers().chunks(width).filter(|it| *it == tuple)).count(),
        (None, _) => list.rows().iter().filter(|it| *it == item).count(),
    };
    Ok(Value::Int(count as i64))
}

/// The lengths of the longest stretches of a number.
pub fn runs(call: &mut Call) -> Flow<Value> {
    let (numbers, member) = (call.arguments[0].numbers(), call.int(1));
    call.env.spend(numbers.len() as u64)?;
    let stretches = numbers.split(|&number| number != member);
    let lengths = stretches.map(|stretch| stretch.len() as i64);
    Ok(Vec::from_iter(lengths.filter(|&length| length > 0)).into())
}

/// Runs a table over the digits of a few numbers. A row is a state's output, and then its next
/// state for each choice of digits. The weights of the digits ascend.
pub fn automaton(call: &mut Call) -> Flow<Value> {
    const MOST_NUMBERS: usize = 16;
    if call.arguments[2].numbers().len() > MOST_NUMBERS {
        return Err(call.fail(&format!(
            "an automaton reads at most {MOST_NUMBERS} numbers"
        )));
    }
    let [table, weights, numbers] = call.arguments.each_ref().map(Value::numbers);
    call.env.spend((4 * weights.len() * numbers.len()) as u64)?;
    let (mut rests, width) = (numbers.to_vec(), 1 + (1 << numbers.len()));
    let row = |state: i64| table.chunks_exact(width).nth(state.try_into().ok()?);
    let last = weights.iter().rev().fold(row(0), |here, &weight| {
        let mut letter = 0;
        for (bit, rest) in rests.iter_mut().enumerate() {
            if 0 < weight && weight <= *rest {
                *rest -= weight;
                letter += 1 << bit;
            }
        }
        row(here?[1 + letter])
    });
    match last {
        Some(row) => Ok(Value::Int(row[0])),
        None => Err(call.fail("the automaton's table has no row for a state")),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Repeats {
    Kept,
    Dropped,
}

pub fn sorted(call: &mut Call) -> Flow<Value> {
    ordered(call, Repeats::Kept)
}

pub fn set(call: &mut Call) -> Flow<Value> {
    ordered(call, Repeats::Dropped)
}

pub fn distinct(call: &mut Call) -> Flow<Value> {
    let different = set(call)?.length(call.width);
    Ok((different == call.arguments[0].length(call.width)).into())
}

fn ordered(call: &mut Call, repeats: Repeats) -> Flow<Value> {
    fn in_order<T: Ord>(mut items: Vec<T>, repeats: Repeats) -> Vec<T> {
        items.sort_unstable();
        if repeats == Repeats::Dropped {
            items.dedup();
        }
        items
    }
    let list = &call.arguments[0];
    call.env.hold(list.bytes())?;
    call.env.spend(2 * list.bytes())?;
    Ok(match call.width {
        Some(1) => in_order(list.numbers().to_vec(), repeats).into(),
        Some(width) => (in_order(list.numbers().chunks(width).collect(), repeats).concat()).into(),
        None => in_order(list.rows().to_vec(), repeats).into(),
    })
}

pub fn increasing(call: &mut Call) -> Flow<Value> {
    let list = &call.arguments[0];
    call.env.spend(list.bytes() / 8)?;
    let rises = match call.width {
        Some(width) => list.numbers().chunks(width).is_sorted_by(|a, b| a < b),
        None => list.rows().is_sorted_by(|a, b| a < b),
    };
    Ok(rises.into())
}

pub fn letters(call: &mut Call) -> Flow<Value> {
    let [text, allowed, _] = &call.arguments;
    let work = (text.bytes() / 8).saturating_mul(1 + allowed.numbers().len() as u64 / 8);
    call.env.spend(work)?;
    let mut codes = (text.rows().iter().chain([text])).flat_map(Value::numbers);
    Ok(codes.all(|code| allowed.numbers().contains(code)).into())
}

pub fn put(call: &mut Call) -> Flow<Value> {
    let index = index_to_change(call)?;
    let [list, _, item] = &call.arguments;
    Ok(match call.width {
        Some(width) => {
            let mut numbers = list.numbers().to_vec();
            numbers[index * width..][..width].copy_from_slice(item.numbers());
            numbers.into()
        }
        None => {
            let mut rows = list.rows().to_vec();
            rows[index] = item.clone();
            rows.into()
        }
    })
}

pub fn drop(call: &mut Call) -> Flow<Value> {
    let index = index_to_change(call)?;
    let (numbers, rows) = (call.arguments[0].numbers(), call.arguments[0].rows());
    Ok(match call.width {
        Some(width) => {
            ([&numbers[..index * width], &numbers[(index + 1) * width..]].concat()).into()
        }
        None => [&rows[..index], &rows[index + 1..]].concat().into(),
    })
}

/// Also pays for the copy.
fn index_to_change(call: &mut Call) -> Flow<usize> {
    let length = call.arguments[0].length(call.width);
    call.env.hold(8 * length as u64)?;
    call.env.spend(length as u64 / 2)?;
    offset(call.int(1), length, call.env, call.at)
}

/// In the order of their bit masks, where the first item is the lowest bit.
pub fn subsets(call: &mut Call) -> Flow<Value> {
    let list = &call.arguments[0];
    let length = list.length(call.width);
    let count = 1u64 << length.min(63);
    let bytes = count.saturating_mul(list.bytes() / 2 + 64);
    if bytes > call.env.budget().memory {
        let what = format!("the subsets of {length} items are past the budget");
        return Err(call.env.refuse(call.at, &what));
    }
    call.env.hold(bytes)?;
    call.env.spend(bytes / 2)?;
    let subset = |mask: u64| list.pick(call.width, (0..length).filter(|it| mask >> it & 1 == 1));
    Ok(Vec::from_iter((0..count).map(subset)).into())
}
