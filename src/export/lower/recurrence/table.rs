//! A recurrence as an array and loops.

use super::super::number::compare;
use super::super::work::Pass;
use super::super::{Binary, Expr, Function, Lowering, Span, Stmt, Type, Value, Var};
use super::guesses::Invariant;
use super::places::{Grid, grown, times};
use super::survey::sizes;
use super::{Axis, Job, Recurrence, Stamps, Survey, Way, item_for};
use crate::base::Result;

/// A larger table keeps only two rows, where that will do.
const MOST_CELLS_KEPT: f64 = 1e6;

struct TableLoops<'t> {
    axes: &'t [Axis],
    grid: Grid,
    values: Var,
    seen: Var,
    /// The one position that is wanted, at whose row the loops end.
    start: Option<&'t [Value]>,
}

impl Survey {
    /// How many values a table holds at once. Its outermost loop needs no bound if that rises,
    /// since it then goes only as far as is asked.
    pub fn table_size(&self, recurrence: &Recurrence, axes: &[Axis]) -> Option<f64> {
        let is_bounded = |axis: &Axis| self.corner[axis.coordinate].is_some();
        let width = |axis: &Axis| self.highs[axis.coordinate] as f64 + 1.0;
        let row: f64 = axes[1..].iter().map(width).product();
        let rows = if self.rolls(recurrence, axes) {
            2.0
        } else {
            width(&axes[0])
        };
        let is_possible =
            axes[1..].iter().all(is_bounded) && (axes[0].rises || is_bounded(&axes[0]));
        is_possible.then_some(rows * row)
    }

    fn rolls(&self, recurrence: &Recurrence, axes: &[Axis]) -> bool {
        let is_large = self.cells().is_some_and(|cells| cells > MOST_CELLS_KEPT);
        is_large && axes[0].is_adjacent && recurrence.lone_start().is_some()
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn tabulated(
        &mut self,
        job: Job<'a, '_>,
        axes: Vec<Axis>,
        checks_bounds: bool,
    ) -> Result<Function> {
        let Job {
            recurrence,
            definition,
            survey,
        } = job;
        let item = item_for(definition.gives.span());
        self.program.variables[recurrence.memory.values.0].ty = item.clone().list();
        let has_stamps = survey.takes_a_mex && !definition.gives.fits_a_word();
        if has_stamps {
            self.keep_beside(recurrence, "seen", Type::I64.list());
        }
        let mut grid = Grid::new(axes.iter().map(|it| it.coordinate).collect(), survey);
        grid.is_rolling = survey.rolls(recurrence, &axes);
        let (outer, row) = (axes[0].coordinate, grid.row_length());
        self.function_of_position(recurrence, definition, "start_", |this, memory, asked| {
            let start = recurrence.lone_start();
            let asked = start.unwrap_or(&asked);
            this.require_within(job, &grid, asked);
            let is_within = |last| compare(Binary::LessOrEqual, asked[outer].code.clone(), last);
            if checks_bounds {
                this.require(is_within(Expr::Number(survey.highs[outer])));
            }
            let mut table = TableLoops {
                axes: &axes,
                grid: grid.clone(),
                values: memory.values,
                seen: memory.beside,
                start,
            };
            if has_stamps && start.is_some() {
                table.seen = this.zeros("seen", Expr::Number(2), Type::I64);
            } else if has_stamps {
                this.grow_past(table.seen, Expr::Number(1), 0);
            }
            let last_row = match (axes[0].rises, &survey.corner[outer]) {
                (false, Some(corner)) => corner.clone(),
                _ => asked[outer].code.clone(),
            };
            if !axes[0].rises && last_row.constant().is_some() {
                this.require(is_within(last_row.clone()));
            }
            let rows = if grid.is_rolling {
                Expr::Number(2)
            } else {
                last_row.shifted(1)
            };
            let (size, mut position) = (times(rows, row.clone()), asked.to_vec());
            let length = Expr::Var(memory.values).length();
            if start.is_some() {
                table.values = this.zeros("values", size, item.clone());
                this.fill(job, &table, 0, &mut position)?;
            } else if axes[0].rises {
                let (body, ()) = this.block(|this| this.add_row(job, &table, &mut position))?;
                let is_short = length.at_most(grid.cell(asked));
                this.emit(Stmt::While(is_short, body));
            } else {
                this.when(length.zero(), |this| {
                    this.emit(grown(table.values, size, 0));
                    this.fill(job, &table, 0, &mut position)
                })?;
            }
            let kept = Expr::Var(table.values).index(grid.cell(asked));
            this.emit(Stmt::Return(definition.gives.loaded(kept, &item)));
            Ok(())
        })
    }

    fn zeros(&mut self, hint: &str, length: Expr, item: Type) -> Var {
        let zeros = Expr::Filled(Box::new(length), Box::new(Expr::Number(0)), item.clone());
        self.define(hint, item.list(), zeros)
    }

    /// Adds the row that follows those that the table has.
    fn add_row(
        &mut self,
        job: Job<'a, '_>,
        table: &TableLoops,
        position: &mut [Value],
    ) -> Result<()> {
        let (outer, row) = (table.axes[0].coordinate, table.grid.row_length());
        let length = Expr::Var(table.values).length();
        let number = match row.constant() {
            Some(1) => length,
            _ => length.over(row.clone()),
        };
        let name = self.frame.scope.name(job.definition.coordinates[outer]);
        let number = self.define_int(name, number);
        self.facts
            .bound(&number, Span::up_to(job.survey.highs[outer]));
        for invariant in &job.survey.invariants {
            match invariant {
                Invariant::Most(axis, bound) if *axis == outer => self.facts.order(&number, bound),
                _ => {}
            }
        }
        position[outer].code = number.clone();
        let (mut code, ()) = self.block(|this| this.fill(job, table, 1, position))?;
        match (row.constant(), code.last()) {
            (Some(1), Some(Stmt::Store(_, value))) => {
                *code.last_mut().expect("it was just seen") =
                    Stmt::Push(table.values, value.clone());
            }
            (Some(1), _) => self.emit(Stmt::Push(table.values, Expr::Number(0))),
            _ => self.emit(grown(table.values, times(number.shifted(1), row), 0)),
        }
        self.code.extend(code);
        Ok(())
    }

    /// Writes the loops from the one at `level` inwards. `position` has the outer ones' counters.
    fn fill(
        &mut self,
        job: Job<'a, '_>,
        table: &TableLoops,
        level: usize,
        position: &mut [Value],
    ) -> Result<()> {
        let Some(axis) = table.axes.get(level) else {
            return self.fill_cell(job, table, position);
        };
        let [from, to] = self.ends(job.survey, table, level, position);
        let name = self
            .frame
            .scope
            .name(job.definition.coordinates[axis.coordinate]);
        self.count(name, from, to, Pass::Loop, &mut |this, counter| {
            position[axis.coordinate] = counter;
            this.fill(job, table, level + 1, position)
        })?;
        if !axis.rises
            && let Some(Stmt::For(var, from, to, body)) = self.code.pop()
        {
            self.emit(Stmt::Stride(var, to, from, Expr::Number(-1), body));
        }
        Ok(())
    }

    /// The least and the most that the loop at `level` needs, given the loops around it.
    fn ends(
        &mut self,
        survey: &Survey,
        table: &TableLoops,
        level: usize,
        at: &[Value],
    ) -> [Expr; 2] {
        let (own, rises) = (table.axes[level].coordinate, table.axes[level].rises);
        let outer = |axis: usize| {
            let is_outer = table.axes[..level].iter().any(|it| it.coordinate == axis);
            is_outer.then(|| at[axis].code.clone())
        };
        let corner = survey.corner[own].clone();
        let mut ends = [Expr::Number(0), corner.unwrap_or(Expr::Number(0))];
        for invariant in &survey.invariants {
            let (low, high) = match invariant {
                Invariant::Least(axis, low) if *axis == own => (Some(low.clone()), None),
                &Invariant::Behind(a, b, gap) if b == own => {
                    (outer(a).map(|a| a.shifted(-gap)), None)
                }
                &Invariant::Behind(a, b, gap) if a == own => {
                    (None, outer(b).map(|b| b.shifted(gap)))
                }
                Invariant::Together(a, weight, b, sum) if *a == own => {
                    let taken = outer(*b).map(|b| times(Expr::Number(*weight), b));
                    (None, taken.map(|it| sum.clone().minus(it)))
                }
                Invariant::Together(a, 1, b, sum) if *b == own => {
                    (None, outer(*a).map(|it| sum.clone().minus(it)))
                }
                _ => (None, None),
            };
            if let Some(low) = low.filter(|low| self.facts.proves(&ends[0], low)) {
                ends[0] = low;
            }
            if let Some(high) = high.filter(|high| self.facts.proves(high, &ends[1])) {
                ends[1] = high;
            }
        }
        if let (0, Some(start)) = (level, table.start) {
            ends[usize::from(rises)] = start[own].code.clone();
        }
        ends
    }

    fn fill_cell(
        &mut self,
        job: Job<'a, '_>,
        table: &TableLoops,
        position: &[Value],
    ) -> Result<()> {
        let mut is_possible = Expr::Bool(true);
        for invariant in &job.survey.invariants {
            let [smaller, larger] = invariant.sides(&sizes(position));
            is_possible = is_possible.and(self.ordered(&smaller, &larger));
        }
        self.when(is_possible, |this| {
            let mut whole = table.grid.clone();
            whole.is_rolling = false;
            let (seen, stamp) = (table.seen, whole.cell(position).shifted(1));
            let way = Way::Table(table.values, table.grid.clone(), Stamps { seen, stamp });
            let value = this.evaluated(job, position, way)?;
            let gives = job.definition.gives;
            let place = Expr::Var(table.values).index(table.grid.cell(position));
            this.emit(Stmt::Store(
                place,
                gives.stored(value, &item_for(gives.span())),
            ));
            Ok(())
        })
    }
}
