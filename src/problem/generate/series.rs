//! A numbered set of inputs: the edges first, and then inputs of growing size.

use std::rc::Rc;

use super::{Case, Generator, InputFormat, Scale, Size};
use crate::base::Result;
use crate::problem::Problem;

/// The cases in an input of edges.
const EDGE_CASES: u64 = 100;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Smallest,
    Small,
    Medium,
    /// Numbers up to their limits, in short lists.
    LargeNumbers,
    Crowded,
    Max,
}

pub struct Series<'p> {
    generator: Generator<'p>,
    format: InputFormat<'p>,
    smallest: Box<dyn Iterator<Item = Case> + 'p>,
    size: Option<Size>,
    count: u64,
    largest: Kind,
}

impl<'p> Series<'p> {
    /// With no `size`, it has inputs of every size.
    pub fn new(problem: &'p Problem, seed: u64, size: Option<Size>, count: u64) -> Self {
        let format = InputFormat::new(problem);
        Self {
            generator: Generator::new(problem, seed),
            smallest: Box::new(format.smallest()),
            format,
            size,
            count,
            largest: Kind::Max,
        }
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    /// Numbers count from 1.
    fn kind(&self, number: u64) -> Kind {
        // Where an input is one case, the smallest cases need an input each.
        let smallest = if self.format.most_cases() == 1 {
            self.count / 5
        } else {
            1
        };
        let progress = (u128::from(number) * 20 / u128::from(self.count)) as u64;
        let kind = match self.size {
            Some(Size::Max) => return Kind::Max,
            Some(Size::Crowded) => return Kind::Crowded,
            _ if number <= smallest.max(1) => Kind::Smallest,
            Some(Size::Small) => return Kind::Small,
            Some(Size::Medium) => return Kind::Medium,
            None if number + 2 == self.count && self.format.most_cases() > 1 => Kind::Crowded,
            None => match progress {
                ..=7 => Kind::Small,
                8..=11 => Kind::Medium,
                12..=17 => Kind::LargeNumbers,
                _ => Kind::Max,
            },
        };
        kind.min(self.largest)
    }

    /// Makes this input and the later ones smaller, if their size was not asked for.
    pub fn give_up_size(&mut self, number: u64) -> bool {
        self.largest = match self.kind(number) {
            _ if self.size.is_some() => return false,
            Kind::Smallest | Kind::Small => return false,
            Kind::Medium => Kind::Small,
            Kind::LargeNumbers | Kind::Crowded | Kind::Max => Kind::Medium,
        };
        true
    }

    pub fn input(&mut self, number: u64) -> Result<Vec<Rc<Case>>> {
        let size = match self.kind(number) {
            Kind::Smallest => match self.generator.solvable(&mut self.smallest, EDGE_CASES) {
                cases if cases.is_empty() || self.format.check(&cases).is_err() => Size::Small,
                cases => return Ok(cases),
            },
            Kind::LargeNumbers => {
                let cases = self.generator.cases(Scale::new(u64::MAX, 10), EDGE_CASES)?;
                return Ok(cases.into_iter().map(Rc::new).collect());
            }
            Kind::Small => Size::Small,
            Kind::Medium => Size::Medium,
            Kind::Crowded => Size::Crowded,
            Kind::Max => Size::Max,
        };
        self.generator.input(size)
    }
}
