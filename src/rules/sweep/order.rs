//! An order for the positions of a box, in which options come before the positions that have them.

use std::ops::Range;

use crate::lang::tree::Binary;
use crate::rules::columns::{Column, Frame, View};

/// A batch stops at the end of a run of this many positions, so that the outer axes do not vary in it.
const LONG_RUN: u64 = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Axis {
    index: usize,
    /// Whether it is gone through from the top, since moves raise it.
    descends: bool,
}

/// The axes, from the outermost.
#[derive(Clone, PartialEq, Eq)]
pub struct Order(Vec<Axis>);

impl Order {
    /// Every axis ascends, and the last is the innermost.
    pub fn by_rows(axes: usize) -> Self {
        let descends = false;
        Self((0..axes).map(|index| Axis { index, descends }).collect())
    }

    /// An order in which each of `steps`, which a move adds to a position, leads back.
    pub fn against(mut steps: Vec<Vec<i64>>, axes: usize) -> Option<Self> {
        let (mut order, mut left) = (Vec::new(), Vec::from_iter(0..axes));
        while !left.is_empty() {
            let mut choices = (left.iter())
                .flat_map(|&index| [false, true].map(|descends| Axis { index, descends }));
            let axis = choices.find(|axis| {
                let onwards = if axis.descends { -1 } else { 1 };
                steps.iter().all(|it| it[axis.index].signum() != onwards)
            })?;
            order.push(axis);
            left.retain(|&index| index != axis.index);
            steps.retain(|step| step[axis.index] == 0);
        }
        Some(Self(order))
    }

    /// The positions in a box of `sides` but not in the box `done`. A slab whose innermost axis is
    /// no longer than `most_layers` has a layer for each of its numbers.
    pub fn slabs(&self, sides: &[u64], done: &[u64], most_layers: u64) -> Vec<Slab> {
        let mut rest = Vec::from_iter(self.0.iter().map(|&axis| (axis, 0..sides[axis.index])));
        let (mut before, mut after) = (Vec::new(), Vec::new());
        for (depth, axis) in self.0.iter().enumerate() {
            let mut axes = rest.clone();
            (axes[depth].1.start, rest[depth].1.end) = (done[axis.index], done[axis.index]);
            if axes.iter().all(|(_, range)| !range.is_empty()) {
                let slabs = if axis.descends {
                    &mut before
                } else {
                    &mut after
                };
                slabs.push(Slab::new(axes, most_layers));
            }
        }
        before.extend(after.into_iter().rev());
        before
    }
}

/// A box of positions. They are numbered in order, apart from the axis of the layers.
pub struct Slab {
    /// From the innermost.
    axes: Vec<(Axis, Range<u64>)>,
    layered: Option<(Axis, Range<u64>)>,
    /// Of one layer.
    pub size: u64,
    run: u64,
    room: [Column; 3],
}

fn length(range: &Range<u64>) -> u64 {
    range.end - range.start
}

impl Slab {
    fn new(mut axes: Vec<(Axis, Range<u64>)>, most_layers: u64) -> Self {
        let has_several = axes.len() > 1;
        let layered = axes.pop_if(|(_, range)| has_several && length(range) <= most_layers);
        axes.reverse();
        let lengths = || axes.iter().map(|(_, range)| length(range));
        let lengthen = |run, length| if run < LONG_RUN { run * length } else { run };
        Self {
            size: lengths().product(),
            run: lengths().fold(1, lengthen),
            axes,
            layered,
            room: Default::default(),
        }
    }

    pub fn layers(&self) -> usize {
        self.layered.as_ref().map_or(1, |it| length(&it.1) as usize)
    }

    /// The most positions, from this number on, that should go in one batch.
    pub fn most_from(&self, first: u64) -> usize {
        (self.run - first % self.run) as usize
    }

    /// Writes `size` positions of one layer into `frame`, from the number `first` on.
    pub fn load(&mut self, first: u64, size: usize, layer: usize, frame: &mut Frame) {
        let mut write = |(axis, range): &(Axis, Range<u64>), offsets: View| {
            let (op, end) = match axis.descends {
                true => (Binary::Subtract, range.end - 1),
                false => (Binary::Add, range.start),
            };
            frame.columns[1 + axis.index].binary(op, View::same(end as i64), offsets);
        };
        if let Some(layered) = &self.layered {
            write(layered, View::same(layer as i64));
        }
        let [numbers, offsets, outer] = &mut self.room;
        numbers.fill((0..size).map(move |row| first as i64 + row as i64));
        for axis in &self.axes {
            let (all, length) = (numbers.view(), length(&axis.1) as i64);
            let [low, high] = [0, size - 1].map(|row| all.at(row) / length);
            if low == high {
                offsets.binary(Binary::Subtract, all, View::same(low * length));
                outer.set_same(low);
            } else {
                offsets.binary(Binary::Modulo, all, View::same(length));
                outer.binary(Binary::Divide, all, View::same(length));
            }
            write(axis, offsets.view());
            std::mem::swap(numbers, outer);
        }
        frame.size = size;
    }
}
