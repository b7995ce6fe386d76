//! A numbered set of inputs: the edges first, and then inputs of growing size.

use std::rc::Rc;

use super::draw::UNSTATED;
use super::{Case, Generator, InputFormat, Scale, Size};
use crate::base::Result;
use crate::problem::Problem;

/// The cases in an input of edges.
const EDGE_CASES: u64 = 100;

/// The steps from small inputs to the largest.
const STEPS: u32 = 12;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Smallest,
    Small,
    Medium,
    /// So many of `STEPS` on the way to the limits, in binary digits.
    Growing(u32),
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
                ..=6 => Kind::Small,
                7..=17 => Kind::Growing(progress as u32 - 6),
                _ => Kind::Max,
            },
        };
        kind.min(self.largest)
    }

    /// Numbers reach their limits before lengths do, so that some short lists have large ones.
    fn scale(&self, step: u32) -> Scale {
        let fields = self.format.fields();
        let grown = |of_lengths: bool, small: u64, unstated: u64, steps: u32| {
            let fields =
                (fields.iter()).filter(|it| (it.is_size || it.variable.is_text) == of_lengths);
            let most = fields.map(|it| match it.has_most {
                true => it.variable.span.count().min(u64::MAX.into()) as u64,
                false => unstated,
            });
            let most = most.max()?;
            let doublings = (most / small).max(1).ilog2();
            Some(if step < steps {
                small << (doublings * step).div_ceil(steps)
            } else {
                u64::MAX
            })
        };
        let length = grown(true, Scale::SMALL.length, UNSTATED.length, STEPS);
        let steps = if length.is_some() { STEPS / 2 } else { STEPS };
        let number = grown(false, Scale::SMALL.number, UNSTATED.number, steps);
        Scale::new(
            number.unwrap_or(u64::MAX),
            length.unwrap_or(Scale::SMALL.length),
        )
    }

    pub fn shortfall(&self) -> Option<String> {
        self.generator.shortfall()
    }

    /// Makes this input and the later ones smaller, if their size was not asked for.
    pub fn give_up_size(&mut self, number: u64) -> bool {
        self.largest = match self.kind(number) {
            _ if self.size.is_some() => return false,
            Kind::Smallest | Kind::Small => return false,
            Kind::Medium | Kind::Growing(..=2) => Kind::Small,
            Kind::Growing(step) => Kind::Growing(step - 2),
            Kind::Crowded | Kind::Max => Kind::Growing(STEPS - 1),
        };
        true
    }

    pub fn input(&mut self, number: u64) -> Result<Vec<Rc<Case>>> {
        let size = match self.kind(number) {
            Kind::Smallest => match self.generator.solvable(&mut self.smallest, EDGE_CASES) {
                cases if cases.is_empty() || self.format.check(&cases).is_err() => Size::Small,
                cases => return Ok(cases),
            },
            Kind::Growing(step) => return self.generator.led_by(self.scale(step), EDGE_CASES),
            Kind::Small => Size::Small,
            Kind::Medium => Size::Medium,
            Kind::Crowded => Size::Crowded,
            Kind::Max => Size::Max,
        };
        self.generator.input(size)
    }
}
