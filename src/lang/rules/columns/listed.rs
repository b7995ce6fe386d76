//! The options of one move for a batch of positions, as cells of the table.

use super::column::{BLOCK, Rows, View};
use crate::lang::eval::{Env, Flow, Stop};
use crate::lang::rules::solver::marks::Marks;
use crate::lang::rules::solver::table::{Line, Table, UNKNOWN};
use crate::lang::rules::walk::clip;

/// Stands for a position outside the table's box.
const OUTSIDE: u32 = u32::MAX;
/// With more options than this in a batch, its positions are walked one by one.
const MOST_LISTED: usize = 1 << 22;

struct Run {
    lines: [Line; 2],
    /// 0 if it leaves the box.
    count: u32,
}

pub struct Listed {
    /// For each part, its cell in each option.
    cells: Vec<Vec<u32>>,
    runs: Vec<Run>,
    /// For each position, where its options or runs end; 0 if it has none.
    ends: Box<[u32; BLOCK]>,
    /// Where those of the next position to be marked start.
    start: usize,
    numbers: Vec<i64>,
}

impl Listed {
    pub fn new(parts: usize) -> Self {
        Self {
            cells: vec![Vec::new(); parts],
            runs: Vec::new(),
            ends: Box::new([0; BLOCK]),
            start: 0,
            numbers: Vec::new(),
        }
    }

    pub fn clear(&mut self, positions: usize) {
        self.cells.iter_mut().for_each(Vec::clear);
        self.runs.clear();
        self.ends[..positions].fill(0);
        self.start = 0;
    }

    pub fn size(&self) -> usize {
        self.cells[0].len() + self.runs.len()
    }

    /// Adds `size` options, whose numbers are the coordinates of each part in turn.
    pub fn add_options(
        &mut self,
        owners: View,
        numbers: &[View],
        size: usize,
        table: &Table,
    ) -> Flow {
        let before = self.size();
        if !numbers.iter().all(View::is_small) {
            (0..size).for_each(|row| self.add_option(owners, numbers, row, table));
        } else {
            for (cells, part) in self.cells.iter_mut().zip(numbers.chunks(table.sides.len())) {
                add_cells(cells, part, size, &table.sides);
            }
            match owners.rows {
                Rows::Same(owner) => self.ends[owner as usize] = (before + size) as u32,
                Rows::Each(owners) => {
                    for (row, &owner) in owners.iter().enumerate() {
                        self.ends[owner as usize % BLOCK] = (before + row + 1) as u32;
                    }
                }
            }
        }
        (self.size() <= MOST_LISTED).then_some(()).ok_or(Stop)
    }

    fn load(&mut self, numbers: &[View], row: usize) {
        self.numbers.clear();
        self.numbers.extend(numbers.iter().map(|view| view.at(row)));
    }

    fn add_option(&mut self, owners: View, numbers: &[View], row: usize, table: &Table) {
        self.load(numbers, row);
        if self.numbers.iter().all(|&number| number >= 0) {
            for (cells, part) in self
                .cells
                .iter_mut()
                .zip(self.numbers.chunks(table.sides.len()))
            {
                cells.push(table.index(part).map_or(OUTSIDE, |cell| cell as u32));
            }
            self.ends[owners.at(row) as usize] = self.size() as u32;
        }
    }

    /// Adds `size` runs of one or two parts. Their numbers are the coordinates of the first
    /// option, then as many steps, then how many options follow the first.
    pub fn add_runs(
        &mut self,
        owners: View,
        numbers: &[View],
        size: usize,
        table: &Table,
        env: &mut Env,
    ) -> Flow {
        let (width, mut work) = (table.sides.len(), 0);
        for row in 0..size {
            self.load(numbers, row);
            let (first, rest) = self.numbers.split_at_mut(numbers.len() / 2);
            let (steps, more) = rest.split_at(first.len());
            let count = clip(first, steps, more[0]).ok_or(Stop)?;
            if count == 0 {
                continue;
            }
            let line = |at: usize| table.line(&first[at..], &steps[at..], count);
            let second = if first.len() > width {
                line(width)
            } else {
                Some(Line::default())
            };
            let lines = line(0)
                .zip(second)
                .filter(|_| count <= table.cells.len() as u64);
            let count = if lines.is_some() { count as u32 } else { 0 };
            let lines = lines.unwrap_or_default().into();
            self.runs.push(Run { lines, count });
            self.ends[owners.at(row) as usize] = self.runs.len() as u32;
            work += u64::from(count);
        }
        env.spend(work)?;
        (self.size() <= MOST_LISTED).then_some(()).ok_or(Stop)
    }

    /// Marks the options of the position in `row`. Rows must be taken in order.
    #[inline(always)]
    pub fn mark(&mut self, row: usize, table: &[u32], marks: &mut Marks) {
        let (start, end) = (self.start, self.ends[row % BLOCK] as usize);
        if end <= start {
            return;
        }
        self.start = end;
        if !self.runs.is_empty() {
            return self.mark_runs(start..end, table, marks);
        }
        let value = |&cell: &u32| table.get(cell as usize).copied().unwrap_or(UNKNOWN);
        let join = |(xor, or), cell| (xor ^ value(cell), or | value(cell));
        match &self.cells[..] {
            [only] if end == start + 1 => marks.mark(std::iter::once(join((0, 0), &only[start]))),
            [only] => marks.mark(only[start..end].iter().map(|cell| join((0, 0), cell))),
            [first, second] => {
                let pairs = first[start..end].iter().zip(&second[start..end]);
                marks.mark(pairs.map(|(a, b)| join(join((0, 0), a), b)))
            }
            parts => {
                let option = |index| parts.iter().map(|cells| &cells[index]).fold((0, 0), join);
                marks.mark((start..end).map(option))
            }
        };
    }

    fn mark_runs(&self, runs: std::ops::Range<usize>, table: &[u32], marks: &mut Marks) {
        for &Run { lines, count } in &self.runs[runs] {
            match (count as usize, self.cells.len()) {
                (0, _) => marks.mark(std::iter::once((0, UNKNOWN))),
                (count, 1) => marks.line(table, lines[0], count),
                (count, _) => marks.lines(table, lines, count),
            };
        }
    }
}

/// Appends the cells of `size` positions whose coordinates are small.
fn add_cells(cells: &mut Vec<u32>, position: &[View], size: usize, sides: &[u64]) {
    let start = cells.len();
    // A first coordinate past its side gives a cell past the table's end, as it should.
    match position[0].rows {
        Rows::Same(value) => cells.resize(start + size, value as u32),
        Rows::Each(values) => cells.extend(values.iter().map(|&value| value as u32)),
    }
    let (cells, mut volume) = (&mut cells[start..], sides[0] as u32);
    for (coordinate, &side) in position.iter().zip(sides).skip(1) {
        let side = side as u32;
        let extend = |cell: &mut u32, value: i64| {
            let is_inside = (*cell < volume) & ((value as u32) < side);
            let inside = cell.wrapping_mul(side).wrapping_add(value as u32);
            *cell = if is_inside { inside } else { OUTSIDE };
        };
        match coordinate.rows {
            Rows::Same(value) => cells.iter_mut().for_each(|cell| extend(cell, value)),
            Rows::Each(values) => cells
                .iter_mut()
                .zip(values)
                .for_each(|(c, &v)| extend(c, v)),
        }
        volume *= side;
    }
}
