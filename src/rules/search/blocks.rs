//! A rule on numbers with no loops, run on a block of positions at a time.

use super::graph::Side;
use super::memo::Table;
use crate::lang::Slot;
use crate::lang::eval::{Env, Flow, Stop};
use crate::lang::tree::{Binary, Clause, Expr, Kind, Move, Players, Rule, Unary};
use crate::rules::columns::{BLOCK, Column, Frame, Node, Rows, View};

/// In place of an option's cell: the move cannot be made, or it leads out of the table.
pub const NO_OPTION: i64 = -1;
pub const OUTSIDE: i64 = i64::MAX;
/// Each term takes a column.
const MOST_TERMS: usize = 4000;

pub struct Blocks {
    /// Each condition, and its result.
    ends: Vec<[Node; 2]>,
    pub moves: Vec<MoveBlock>,
    mover: Option<Node>,
    stuck: Node,
    /// The rows where the game goes on, and those of them that a clause is about.
    open: Selection,
    chosen: Selection,
    mask: Column,
    /// By row: `None` where the game is over, and its result there.
    pub sides: [Option<Side>; BLOCK],
    pub results: [i64; BLOCK],
}

pub struct MoveBlock {
    filters: Vec<Node>,
    /// With the next turn, where positions hold it.
    position: Vec<Node>,
    gain: Option<Node>,
    /// By row.
    pub cells: [i64; BLOCK],
    pub gains: [i64; BLOCK],
}

/// Some of the rows of a block.
struct Selection {
    frame: Frame,
    spare: Frame,
}

impl Selection {
    fn new(variables: usize) -> Self {
        let [frame, spare] = [(); 2].map(|()| Frame::with_variables(variables));
        Self { frame, spare }
    }

    /// Becomes the rows of `from`, or of itself, for which `keep` is not 0. Says whether any are left.
    #[inline(always)]
    fn select(&mut self, from: Option<&Frame>, keep: View) -> bool {
        let source = from.unwrap_or(&self.frame);
        let size = match keep.rows {
            Rows::Same(keep) => source.size * usize::from(keep != 0),
            Rows::Each(keep) => keep.iter().filter(|&&it| it != 0).count(),
        };
        if size == 0 || (size == source.size && from.is_none()) {
            self.frame.size = size;
            return size > 0;
        }
        for (kept, column) in self.spare.columns.iter_mut().zip(&source.columns) {
            match keep.rows {
                Rows::Each(keep) if size < source.size => kept.compress(column.view(), keep),
                _ => kept.copy(column.view()),
            }
        }
        self.spare.size = size;
        std::mem::swap(&mut self.frame, &mut self.spare);
        true
    }

    /// Works out `node`, and keeps it apart from the frame.
    fn evaluate(&self, node: &mut Node, result: &mut Column, env: &mut Env) -> Flow {
        node.run(&self.frame, env)?;
        result.copy(node.view(&self.frame));
        Ok(())
    }

    /// Gives `write` each row of the block that is selected, and its number of `values`.
    #[inline(always)]
    fn scatter(&self, values: View, mut write: impl FnMut(usize, i64)) {
        let rows = self.frame.columns[0].view();
        match (rows.rows, values.rows) {
            (_, Rows::Each(values)) if values.len() == BLOCK => {
                (0..BLOCK).for_each(|row| write(row, values[row]));
            }
            (Rows::Each(rows), Rows::Each(values)) => {
                (rows.iter().zip(values)).for_each(|(&row, &it)| write(row as usize % BLOCK, it));
            }
            (Rows::Each(rows), Rows::Same(value)) => {
                rows.iter()
                    .for_each(|&row| write(row as usize % BLOCK, value));
            }
            (Rows::Same(row), _) => write(row as usize, values.at(0)),
        }
    }

    #[inline(always)]
    fn write(&self, node: &mut Node, by_row: &mut [i64; BLOCK], env: &mut Env) -> Flow {
        node.run(&self.frame, env)?;
        self.scatter(node.view(&self.frame), |row, value| by_row[row] = value);
        Ok(())
    }
}

impl Blocks {
    pub fn suit(rule: &Rule) -> bool {
        let is_plain = |it: &Move| {
            it.clauses
                .iter()
                .all(|clause| matches!(clause, Clause::If(_)))
                && matches!(&it.parts[..], [part] if part.is_plain())
        };
        let terms = || rule.expressions().flat_map(Expr::descendants).count();
        rule.signature.layout.is_fixed() && rule.moves.iter().all(is_plain) && terms() <= MOST_TERMS
    }

    pub fn new(rule: &Rule) -> Self {
        let mut variables: Vec<Slot> = rule.signature.coordinates.clone();
        let (mover, next_turn) = match &rule.players {
            Players::Alike => (None, None),
            Players::Scheduled(mover) => (Some(mover.clone()), None),
            &Players::Alternating(slot) => {
                variables.push(slot);
                let turn = Expr::int(Kind::Variable(slot), 0);
                (Some(turn.clone()), Some(Expr::unary(Unary::Not, turn, 0)))
            }
        };
        let node = |expr: &Expr| Node::new(expr, &variables);
        let block = |it: &Move| MoveBlock {
            filters: it.clauses.iter().map(Clause::expr).map(node).collect(),
            position: it.parts[0]
                .position
                .iter()
                .chain(&next_turn)
                .map(node)
                .collect(),
            gain: it.gain.as_ref().map(node),
            cells: [NO_OPTION; BLOCK],
            gains: [0; BLOCK],
        };
        Self {
            ends: (rule
                .ends
                .iter()
                .map(|end| [&end.condition, &end.result].map(node)))
            .collect(),
            moves: rule.moves.iter().map(block).collect(),
            mover: mover.as_ref().map(node),
            stuck: node(&rule.stuck),
            open: Selection::new(variables.len()),
            chosen: Selection::new(variables.len()),
            mask: Column::default(),
            sides: [None; BLOCK],
            results: [0; BLOCK],
        }
    }

    /// Examines each of `positions`, which it uses up, and says whether any has a move. It stops, with or without a
    /// failure, if the rule fails at one.
    #[inline(always)]
    pub fn examine(&mut self, positions: &mut Frame, table: &Table, env: &mut Env) -> Flow<bool> {
        let (open, chosen, mask) = (&mut self.open, &mut self.chosen, &mut self.mask);
        self.sides.fill(None);
        std::mem::swap(&mut open.frame, positions);
        for [condition, result] in &mut self.ends {
            open.evaluate(condition, mask, env)?;
            if chosen.select(Some(&open.frame), mask.view()) {
                chosen.write(result, &mut self.results, env)?;
                let ended = condition.view(&open.frame);
                mask.binary(Binary::Equal, ended, View::same(0));
                if !open.select(None, mask.view()) {
                    return Ok(false);
                }
            }
        }
        // By row, negative where no move can be made.
        let mut moved = [NO_OPTION; BLOCK];
        for it in &mut self.moves {
            it.examine(open, chosen, mask, table, env)?;
            (moved.iter_mut().zip(&it.cells)).for_each(|(moved, cell)| *moved &= cell);
        }
        let (all, any) = (moved.iter()).fold((NO_OPTION, 0), |(all, any), it| (all & it, any | it));
        if all < 0 {
            return Ok(false);
        }
        let rows = open.frame.columns[0].view();
        let is_stuck = |index| i64::from(moved[rows.at(index) as usize % BLOCK] < 0);
        match any {
            0.. => mask.set_same(0),
            _ => mask.fill((0..open.frame.size).map(is_stuck)),
        }
        if chosen.select(Some(&open.frame), mask.view()) {
            chosen.write(&mut self.stuck, &mut self.results, env)?;
            mask.fill((0..open.frame.size).map(|index| 1 - is_stuck(index)));
            open.select(None, mask.view());
        }
        let Some(mover) = &mut self.mover else {
            open.scatter(View::same(0), |row, _| self.sides[row] = Some(Side::Either));
            return Ok(true);
        };
        open.evaluate(mover, mask, env)?;
        let side = |turn| if turn == 0 { Side::First } else { Side::Second };
        open.scatter(mask.view(), |row, turn| self.sides[row] = Some(side(turn)));
        matches!(mask.view().bits, 0 | 1)
            .then_some(true)
            .ok_or(Stop)
    }
}

impl MoveBlock {
    #[inline(always)]
    fn examine(
        &mut self,
        open: &Selection,
        rows: &mut Selection,
        mask: &mut Column,
        table: &Table,
        env: &mut Env,
    ) -> Flow {
        self.cells.fill(NO_OPTION);
        mask.set_same(1);
        let mut filters = self.filters.iter_mut();
        filters
            .next()
            .map_or(Ok(()), |it| open.evaluate(it, mask, env))?;
        if !rows.select(Some(&open.frame), mask.view()) {
            return Ok(());
        }
        for filter in filters {
            rows.evaluate(filter, mask, env)?;
            if !rows.select(None, mask.view()) {
                return Ok(());
            }
        }
        // By selected row: negative if a number is, negative if one is past its side, and the cell.
        let [mut signs, mut room, mut cells] = [[0i64; BLOCK]; 3];
        let size = rows.frame.size;
        let mut stride = table.cells.len() as u64;
        for (node, &side) in self.position.iter_mut().zip(&table.sides) {
            node.run(&rows.frame, env)?;
            stride /= side;
            let mut include = |index: usize, number: i64| {
                signs[index] |= number;
                room[index] |= (side as i64 - 1).wrapping_sub(number);
                // A table has fewer than 2^32 cells, and such a product has a vector form.
                cells[index] = cells[index]
                    .wrapping_add((u64::from(number as u32) * u64::from(stride as u32)) as i64);
            };
            match node.view(&rows.frame).rows {
                Rows::Same(number) => (0..size.min(BLOCK)).for_each(|index| include(index, number)),
                Rows::Each(numbers) => (0..BLOCK)
                    .zip(numbers)
                    .for_each(|(index, &it)| include(index, it)),
            }
        }
        mask.fill(
            (0..size.min(BLOCK)).map(|index| match (signs[index], room[index]) {
                (..0, _) => NO_OPTION,
                (_, ..0) => OUTSIDE,
                _ => cells[index],
            }),
        );
        rows.scatter(mask.view(), |row, cell| self.cells[row] = cell);
        let Some(gain) = &mut self.gain else {
            return Ok(());
        };
        if mask.view().bits < 0 {
            mask.fill(signs[..size].iter().map(|&signs| i64::from(signs >= 0)));
            if !rows.select(None, mask.view()) {
                return Ok(());
            }
        }
        rows.write(gain, &mut self.gains, env)
    }
}
