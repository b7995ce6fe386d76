//! A recurrence as a memoised search: by plain recursion, or on a stack of its own.

use super::super::{Binary, Expr, Function, Lowering, Span, Stmt, Type, Value, Var};
use super::places::Grid;
use super::{Gives, Job, Memory, Patience, Recurrence, Survey, Way, heading, item_for};
use crate::base::Result;

/// The most cells of a grid that a search keeps its values in, and that it clears in all.
const MOST_CELLS: f64 = 1.7e7;
const MOST_CLEARED: f64 = 2e8;
/// A position with patience meets so many values for each unknown one.
const MET_FOR_EACH_UNKNOWN: i128 = 8;

struct Memo {
    /// Without one, positions are numbered as they are met.
    grid: Option<Grid>,
    item: Type,
    /// Two numbers that are no value.
    unknown: i128,
    waiting: i128,
}

/// What a position on the stack needs to look up another.
#[derive(Clone)]
pub struct Waiting {
    look_up: usize,
    arguments: Vec<Expr>,
    /// How many unknown positions it has put on the stack.
    pushed: Expr,
    /// How many values it has met, if it has patience.
    met: Option<Var>,
}

impl Survey {
    /// Whether a search keeps its values in an array, and needs no hashing.
    pub fn fits_a_grid(&self, recurrence: &Recurrence) -> bool {
        let fits = |cells| cells <= MOST_CELLS && cells * recurrence.builds <= MOST_CLEARED;
        self.cells().is_some_and(fits)
    }
}

impl<'a> Lowering<'a> {
    fn memo(&mut self, job: Job) -> Memo {
        let order = Vec::from_iter(0..job.survey.highs.len());
        let span = job.definition.gives.span();
        let item = item_for(Span::new(span.low, span.high + 2));
        self.program.variables[job.recurrence.memory.values.0].ty = item.clone().list();
        let low = span.low.max(Span::I64.low + 3);
        let unknown = if item == Type::I64 {
            low - 2
        } else {
            span.high + 1
        };
        Memo {
            grid: job
                .survey
                .fits_a_grid(job.recurrence)
                .then(|| Grid::new(order, job.survey)),
            item,
            unknown,
            waiting: unknown + 1,
        }
    }

    /// Finds room for the value of `position`, and gives its index.
    fn place(&mut self, job: Job, memo: &Memo, memory: Memory, position: &[Value]) -> Expr {
        let place = match &memo.grid {
            Some(grid) => {
                self.require_within(job, grid, position);
                grid.cell(position)
            }
            None => self.numbered(memory.positions, position),
        };
        let place = match place {
            Expr::Var(_) => place,
            _ => Expr::Var(self.define("place", Type::I64, place)),
        };
        self.emit(Stmt::Comment(format!(
            "{} stands for a value that is not yet known.",
            memo.unknown
        )));
        self.grow_past(memory.values, place.clone(), memo.unknown);
        place
    }

    /// A definition that needs no other position.
    pub(super) fn direct(&mut self, job: Job<'a, '_>) -> Result<Function> {
        self.function_of_position(job.recurrence, job.definition, "", |this, _, position| {
            let value = this.evaluated(
                job,
                &position,
                Way::Call(job.recurrence.function, Vec::new()),
            )?;
            this.emit(Stmt::Return(value));
            Ok(())
        })
    }

    pub(super) fn recursive(&mut self, job: Job<'a, '_>) -> Result<Function> {
        let (recurrence, gives, memo) = (job.recurrence, job.definition.gives, self.memo(job));
        self.function_of_position(recurrence, job.definition, "", |this, memory, position| {
            let place = this.place(job, &memo, memory, &position);
            let kept = Expr::Var(memory.values).index(place);
            let is_known = kept
                .clone()
                .with(Binary::NotEqual, Expr::Number(memo.unknown));
            let known = Stmt::Return(gives.loaded(kept.clone(), &memo.item));
            this.emit(Stmt::when(is_known, [known]));
            let way = Way::Call(recurrence.function, recurrence.arguments(memory, this));
            let value = match this.evaluated(job, &position, way)? {
                value @ Expr::Var(_) => value,
                value => Expr::Var(this.define("value", gives.ty(), value)),
            };
            this.emit(Stmt::Store(kept, gives.stored(value.clone(), &memo.item)));
            this.emit(Stmt::Return(value));
            Ok(())
        })
    }

    pub(super) fn stacked(&mut self, job: Job<'a, '_>, patience: Patience) -> Result<Function> {
        let (recurrence, gives, memo) = (job.recurrence, job.definition.gives, self.memo(job));
        let [attempt, look_up] = [(); 2].map(|()| self.reserve_function());
        self.program.functions[attempt] = self.attempt(job, look_up, patience)?;
        self.program.functions[look_up] = self.look_up(job, &memo)?;
        self.function_of_position(
            recurrence,
            job.definition,
            "start_",
            |this, memory, start| {
                let arguments = recurrence.arguments(memory, this);
                let call = |function, position: &[Value]| {
                    let position = position.iter().map(Value::lent);
                    Expr::Apply(
                        function,
                        arguments.iter().cloned().chain(position).collect(),
                    )
                };
                let height = Expr::Var(memory.beside).length();
                this.emit(Stmt::Do(call(look_up, &start)));
                let (body, ()) = this.block(|this| {
                    let top = Expr::Var(memory.beside).index(height.clone().plus(-1));
                    let place = Expr::Var(this.define("place", Type::I64, top));
                    let kept = Expr::Var(memory.values).index(place.clone());
                    let is_not = |mark| kept.clone().with(Binary::NotEqual, Expr::Number(mark));
                    let is_known = is_not(memo.unknown).with(Binary::And, is_not(memo.waiting));
                    this.emit(Stmt::when(
                        is_known,
                        [
                            Stmt::call("pop", [Expr::Lend(memory.beside)]),
                            Stmt::Continue,
                        ],
                    ));
                    this.emit(Stmt::Store(kept.clone(), Expr::Number(memo.waiting)));
                    let before = Expr::Var(this.define("height", Type::I64, height.clone()));
                    let like = job.definition.names_and_types(&start);
                    let position = match &memo.grid {
                        None => this.position_numbered(memory.positions, place, &like),
                        Some(grid) => {
                            let numbers = grid.position(&place).into_iter();
                            numbers
                                .map(|it| Value::plain(it, Type::I64, Span::NATURAL))
                                .collect()
                        }
                    };
                    let value =
                        Expr::Var(this.define("value", gives.ty(), call(attempt, &position)));
                    if gives.span().low <= memo.waiting && memo.item == Type::I64 {
                        this.require(
                            value
                                .clone()
                                .with(Binary::Greater, Expr::Number(memo.waiting)),
                        );
                    }
                    let settle = Stmt::Store(kept, gives.stored(value, &memo.item));
                    let is_whole = height.clone().with(Binary::Equal, before);
                    this.emit(Stmt::when(is_whole, [settle]));
                    Ok(())
                })?;
                this.emit(Stmt::While(height.nonzero(), body));
                this.emit(Stmt::Return(call(look_up, &start)));
                Ok(())
            },
        )
    }

    fn look_up(&mut self, job: Job<'a, '_>, memo: &Memo) -> Result<Function> {
        let gives = job.definition.gives;
        let written = self.function_of_position(
            job.recurrence,
            job.definition,
            "",
            |this, memory, position| {
                let place = this.place(job, memo, memory, &position);
                let kept = Expr::Var(memory.values).index(place.clone());
                let is = |mark| kept.clone().with(Binary::Equal, Expr::Number(mark));
                let wait = vec![
                    Stmt::Push(memory.beside, place),
                    Stmt::Return(nothing(gives)),
                ];
                this.emit(Stmt::when(is(memo.unknown), wait));
                if job.survey.order.is_none() && job.survey.depth.is_none() {
                    this.emit(Stmt::Comment(
                        "Otherwise a position can reach itself.".into(),
                    ));
                    this.require(is(memo.waiting).negated());
                }
                this.emit(Stmt::Return(gives.loaded(kept, &memo.item)));
                Ok(())
            },
        )?;
        Ok(written.called(
            "look_up",
            "A position's value. If that is not yet known, it goes on the stack.",
        ))
    }

    fn attempt(
        &mut self,
        job: Job<'a, '_>,
        look_up: usize,
        patience: Patience,
    ) -> Result<Function> {
        let written = self.function_of_position(
            job.recurrence,
            job.definition,
            "",
            |this, memory, position| {
                let height = Expr::Var(memory.beside).length();
                let before = Expr::Var(this.define("height", Type::I64, height.clone()));
                let has_many =
                    patience == Patience::Some && job.survey.calls > MET_FOR_EACH_UNKNOWN as f64;
                let waiting = Waiting {
                    look_up,
                    arguments: job.recurrence.arguments(memory, this),
                    pushed: height.with(Binary::Subtract, before),
                    met: has_many.then(|| this.define("met", Type::I64, Expr::Number(0))),
                };
                let value = this.evaluated(job, &position, Way::Stack(waiting))?;
                this.emit(Stmt::Return(value));
                Ok(())
            },
        )?;
        let comment =
            "Works out a position's value. It is tried again if it puts others on the stack.";
        Ok(written.called("attempt", comment))
    }

    pub(super) fn awaited(&mut self, waiting: &Waiting, position: &[Value], gives: Gives) -> Expr {
        let arguments = waiting
            .arguments
            .iter()
            .cloned()
            .chain(position.iter().map(Value::lent));
        let value = self.define(
            "next",
            gives.ty(),
            Expr::Apply(waiting.look_up, arguments.collect()),
        );
        let allowed = waiting.met.map_or(Expr::Number(0), |met| {
            self.accumulate(met, Binary::Add, Expr::Number(1));
            Expr::Var(met).with(Binary::Divide, Expr::Number(MET_FOR_EACH_UNKNOWN))
        });
        let must_wait = waiting.pushed.clone().with(Binary::Greater, allowed);
        self.emit(Stmt::when(must_wait, [Stmt::Return(nothing(gives))]));
        Expr::Var(value)
    }
}

impl Function {
    fn called(self, hint: &'static str, comment: &str) -> Self {
        Self {
            parameters: self.parameters,
            body: self.body,
            ..heading(hint, comment.into(), self.result)
        }
    }
}

/// What stands for a value that is not yet known. It does not look like a winning move.
fn nothing(gives: Gives) -> Expr {
    match gives {
        Gives::Truth => Expr::Bool(true),
        Gives::Number(_) => Expr::Number(0),
    }
}
