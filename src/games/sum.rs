//! A sum of named cases: move in any one of them. Their values add by xor (Sprague, 1935; Grundy,
//! 1939). Sums within sums are flattened, so their depth costs no stack.

use std::cell::RefCell;
use std::rc::Rc;

use super::catalogue;
use super::model::{
    Case, Entry, Field, Found, Game, Kernel, Method, Move, Outcome, Parameters, Solved, explain,
    no_value,
};
use crate::base::text::joined;
use crate::base::{Budget, Result};
use crate::io::Input;
use crate::sg::Nimber;

pub static SUM: Entry = Entry {
    name: "sum",
    aliases: &[],
    rule: "move in one of the k games",
    layout: &[Field::Length("k"), Field::Cases],
    solved: Solved::ForValue,
    cases: |budget| {
        Box::new(Cases {
            budget,
            started: RefCell::default(),
        })
    },
    piles: None,
    kernel: Kernel {
        source: include_str!("sum.rs"),
        function: None,
        method: Method::Formula,
        parameters: Parameters::Any,
    },
};

const COUNT: &str = "the number of games";

struct Cases {
    budget: Budget,
    /// Each game once, so that its tables serve later cases.
    started: RefCell<Vec<Started>>,
}

#[derive(Clone)]
struct Started {
    name: &'static str,
    game: Rc<dyn Game>,
}

impl Cases {
    /// Reads a game's name. `None` stands for another sum.
    fn read_game(&self, input: &mut dyn Input) -> Result<Option<Started>> {
        let mut started = self.started.borrow_mut();
        let word = input.word("a game's name")?;
        if let Some(known) = started.iter().find(|known| known.name == word) {
            return Ok(Some(known.clone()));
        }
        let entry = catalogue::find(word).ok_or_else(|| catalogue::unknown(word));
        let entry = entry.map_err(|error| input.locate(error))?;
        let name = entry.name;
        if entry.solved == Solved::ForOutcome {
            return Err(input.locate(no_value(name)));
        }
        if name != SUM.name && started.iter().all(|known| known.name != name) {
            started.push(Started {
                name,
                game: (entry.cases)(self.budget).into(),
            });
        }
        Ok(started.iter().find(|known| known.name == name).cloned())
    }
}

impl Game for Cases {
    fn read(&self, input: &mut dyn Input) -> Result<Box<dyn Case>> {
        struct Open {
            place: Option<usize>,
            read: u64,
            count: u64,
        }
        let mut sum = Sum {
            places: Vec::new(),
            parts: Vec::new(),
            budget: self.budget,
        };
        let mut open = vec![Open {
            place: None,
            read: 0,
            count: input.number(COUNT)?,
        }];
        while let Some(innermost) = open.last_mut() {
            if innermost.read == innermost.count {
                open.pop();
                continue;
            }
            let place = sum.places.len();
            sum.places.push(Place {
                within: innermost.place,
                index: innermost.read as usize,
            });
            innermost.read += 1;
            match self.read_game(input)? {
                Some(Started { name, game }) => sum.parts.push(Part {
                    name,
                    place,
                    case: game.read(input)?,
                }),
                None => open.push(Open {
                    place: Some(place),
                    read: 0,
                    count: input.number(COUNT)?,
                }),
            }
        }
        Ok(Box::new(sum))
    }

    fn read_value(&self, input: &mut dyn Input) -> Result<Nimber> {
        let (mut owed, mut sum) = (input.number(COUNT)?, Nimber::ZERO);
        while owed > 0 {
            owed -= 1;
            match self.read_game(input)? {
                Some(started) => sum ^= started.game.read_value(input)?,
                None => owed = owed.saturating_add(input.number(COUNT)?),
            }
        }
        Ok(sum)
    }

    fn read_outcome(&self, input: &mut dyn Input) -> Result<Outcome> {
        Ok(self.read_value(input)?.into())
    }
}

struct Sum {
    places: Vec<Place>,
    parts: Vec<Part>,
    budget: Budget,
}

/// Where a game stands: its index in a sum, and that sum's place unless it is the outermost.
struct Place {
    within: Option<usize>,
    index: usize,
}

struct Part {
    name: &'static str,
    place: usize,
    case: Box<dyn Case>,
}

impl Sum {
    fn path(&self, part: &Part) -> Vec<usize> {
        let places = std::iter::successors(Some(part.place), |&place| self.places[place].within);
        let mut path = Vec::from_iter(places.map(|place| self.places[place].index));
        path.reverse();
        path
    }
}

impl Case for Sum {
    fn value(&self) -> Result<Nimber> {
        self.parts
            .iter()
            .try_fold(Nimber::ZERO, |sum, part| Ok(sum ^ part.case.value()?))
    }

    fn moves_to(&self, target: Nimber, found: &mut Found) -> Result<()> {
        let (difference, mut bytes) = (self.value()? ^ target, 0);
        for part in &self.parts {
            if found.is_full() {
                break;
            }
            let mut moves = Found::up_to(found.room());
            part.case
                .moves_to(part.case.value()? ^ difference, &mut moves)?;
            for inner in moves.into_vec() {
                let path = self.path(part);
                bytes += size_of_val(&path[..]) as u64;
                self.budget
                    .hold(bytes, || format!("the moves lie {} sums deep", path.len()))?;
                found.push(Move::Within(path, Box::new(inner)));
            }
        }
        Ok(())
    }

    fn explain(&self) -> Result<Vec<String>> {
        let values: Result<Vec<Nimber>> = self.parts.iter().map(|part| part.case.value()).collect();
        let label = |index: usize| {
            let part = &self.parts[index];
            let numbers = self.path(part).into_iter().map(|index| index + 1);
            joined(["game", &explain::shortened(numbers, "."), part.name], " ")
        };
        let mut lines = vec![
            "A sum: move in any one game. Each acts as a Nim pile the size of its Grundy value."
                .into(),
        ];
        lines.extend(explain::xor(&values?, label));
        Ok(lines)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::twin::{self, Twin};
    use crate::io::{Output, Reader};

    /// The position is a Bash pile with m = 2, two steps of a staircase, and a Nim pile.
    fn moves(position: &[u64]) -> Vec<twin::Step> {
        let &[bash, low, high, nim] = position else {
            panic!("{position:?}")
        };
        let mut options = Vec::new();
        for left in (bash.saturating_sub(2)..bash).rev() {
            options.push((format!("1.1: {bash} -> {left}"), vec![left, low, high, nim]));
        }
        for left in (0..low).rev() {
            options.push((
                format!("2.1.1: {low} -> {left}"),
                vec![bash, left, high, nim],
            ));
        }
        for (raised, left) in (1..=high).map(|stones| (low + stones, high - stones)) {
            let text = format!("2.1.1: {low} -> {raised}, 2.1.2: {high} -> {left}");
            options.push((text, vec![bash, raised, left, nim]));
        }
        for left in (0..nim).rev() {
            options.push((format!("3.1: {nim} -> {left}"), vec![bash, low, high, left]));
        }
        options
    }

    #[test]
    fn agrees_with_exhaustive_search() {
        let (twin, game) = (Twin::normal(moves), (SUM.cases)(Budget::default()));
        for position in twin::lists(4, 4) {
            let [bash, low, high, nim] = position[..] else {
                continue;
            };
            let text = format!("3 bash {bash} 2 sum 2 staircase 2 {low} {high} sum 0 NIM 1 {nim} ");
            let mut sink = std::io::sink();
            let mut reader = Reader::new(
                Box::new(std::io::Cursor::new(text.repeat(2))),
                Output::new(&mut sink),
            );
            assert_eq!(
                game.read_value(&mut reader).unwrap(),
                twin.value(&position).into()
            );
            twin.check_values(&*game.read(&mut reader).unwrap(), &position, &text);
        }
    }
}
