//! A recurrence as a memoised search: by plain recursion, or on a stack of its own.

use super::super::{Binary, Expr, Function, Lowering, Span, Stmt, Type, Value, Var};
use super::memo::{Memo, item};
use super::{Gives, Job, Patience, Search, Way, applied};
use crate::base::Result;

/// A position with patience meets so many values for each unknown one.
const MET_FOR_EACH_UNKNOWN: i128 = 8;

/// What a position on the stack needs to look up another.
#[derive(Clone)]
pub struct Waiting {
    look_up: usize,
    arguments: Vec<Expr>,
    /// The stack's height now and when its turn began, unless it never stops to wait.
    heights: Option<[Expr; 2]>,
    /// How many values it has met, if it has patience.
    met: Option<Var>,
}

impl<'a> Lowering<'a> {
    pub(super) fn direct(&mut self, job: Job<'a, '_>) -> Result<Function> {
        self.function_of_position(job.recurrence, job.definition, "", |this, _, position| {
            let way = Way::Call(job.recurrence.function, Vec::new());
            let value = this.evaluated(job, &position, way)?;
            this.emit(Stmt::Return(value));
            Ok(())
        })
    }

    pub(super) fn search(&mut self, job: Job<'a, '_>, search: Search) -> Result<Function> {
        let (asked, memo) = (job.recurrence, self.memo(job, search));
        if let Some(patience) = search.stack {
            return self.stacked(job, &memo, patience);
        }
        self.function_of_position(asked, job.definition, "", |this, memory, position| {
            let key = this.key(job, &memo, memory, &position)?;
            let known = Stmt::Return(memo.load(memory.values, &key));
            this.emit(Stmt::when(memo.has_met(memory.values, &key), [known]));
            let way = Way::Call(asked.function, asked.arguments(memory, this));
            let value = match this.evaluated(job, &position, way)? {
                value @ Expr::Var(_) => value,
                value => Expr::Var(this.define("value", job.definition.gives.ty(), value)),
            };
            this.emit(memo.save(memory.values, &key, value.clone()));
            this.emit(Stmt::Return(value));
            Ok(())
        })
    }

    fn stacked(&mut self, job: Job<'a, '_>, memo: &Memo, patience: Patience) -> Result<Function> {
        let (asked, definition) = (job.recurrence, job.definition);
        let [attempt, look_up] = [(); 2].map(|()| self.reserve_function());
        self.program.functions[attempt] = self.attempt(job, look_up, patience)?;
        self.program.functions[look_up] = self.look_up(job, memo)?;
        self.function_of_position(asked, definition, "start_", |this, memory, start| {
            let (arguments, values) = (asked.arguments(memory, this), memory.values);
            let height = Expr::Var(memory.beside).length();
            this.emit(Stmt::Do(applied(look_up, &arguments, &start)));
            let (body, ()) = this.block(|this| {
                let top = Expr::Var(memory.beside).index(height.clone().plus(-1));
                let top = Value::plain(top, memo.key.clone(), Span::NATURAL);
                let key = this.define("top", memo.key.clone(), top.owned());
                let key = top.at(Expr::Var(key));
                let mut is_known = memo.has_met(values, &key);
                if let Some(mark) = memo.waiting {
                    is_known = is_known.and(Memo::holds(mark, values, &key).negated());
                }
                let pop = Stmt::call("drop_last", [Expr::Lend(memory.beside)]);
                this.emit(Stmt::when(is_known, [pop, Stmt::Continue]));
                let wait = |mark| Stmt::Store(item(values, &key), Expr::Number(mark));
                this.code.extend(memo.waiting.map(wait));
                let before = this.define_int("height", height.clone());
                let like = definition.names_and_types(&start);
                let position = this.position_with(&key, memo, memory, &like)?;
                let value = applied(attempt, &arguments, &position);
                let value = Expr::Var(this.define("value", definition.gives.ty(), value));
                this.require(memo.is_no_mark(&value));
                let is_whole = height.clone().equals(before);
                this.emit(Stmt::when(is_whole, [memo.save(values, &key, value)]));
                Ok(())
            })?;
            this.emit(Stmt::While(height.nonzero(), body));
            this.emit(Stmt::Return(applied(look_up, &arguments, &start)));
            Ok(())
        })
    }

    fn look_up(&mut self, job: Job<'a, '_>, memo: &Memo) -> Result<Function> {
        let (asked, definition) = (job.recurrence, job.definition);
        let written =
            self.function_of_position(asked, definition, "", |this, memory, position| {
                let key = this.key(job, memo, memory, &position)?;
                let push = Stmt::Push(memory.beside, key.owned());
                let is_new = memo.has_met(memory.values, &key).negated();
                this.emit(Stmt::when(
                    is_new,
                    [push, Stmt::Return(nothing(definition.gives))],
                ));
                if let Some(mark) = memo.waiting {
                    this.emit(Stmt::Comment(
                        "Otherwise a position can reach itself.".into(),
                    ));
                    this.require(Memo::holds(mark, memory.values, &key).negated());
                }
                this.emit(Stmt::Return(memo.load(memory.values, &key)));
                Ok(())
            })?;
        let comment = "A position's value. If that is not yet known, it goes on the stack.";
        Ok(written.called("look_up", comment))
    }

    fn attempt(
        &mut self,
        job: Job<'a, '_>,
        look_up: usize,
        patience: Patience,
    ) -> Result<Function> {
        let (asked, definition) = (job.recurrence, job.definition);
        let written =
            self.function_of_position(asked, definition, "", |this, memory, position| {
                let height = Expr::Var(memory.beside).length();
                let before = this.define_int("height", height.clone());
                let has_many = job.survey.calls > MET_FOR_EACH_UNKNOWN as f64;
                let waiting = Waiting {
                    look_up,
                    arguments: asked.arguments(memory, this),
                    heights: (patience != Patience::Endless).then_some([height, before]),
                    met: (patience == Patience::Some && has_many)
                        .then(|| this.define("met", Type::I64, Expr::Number(0))),
                };
                let value = this.evaluated(job, &position, Way::Stack(waiting))?;
                this.emit(Stmt::Return(value));
                Ok(())
            })?;
        let comment =
            "Works out a position's value. It is tried again if it puts others on the stack.";
        Ok(written.called("attempt", comment))
    }

    pub(super) fn awaited(&mut self, waiting: &Waiting, position: &[Value], gives: Gives) -> Expr {
        let value = applied(waiting.look_up, &waiting.arguments, position);
        let value = Expr::Var(self.define("worth", gives.ty(), value));
        if let Some([height, mut allowed]) = waiting.heights.clone() {
            if let Some(met) = waiting.met {
                self.accumulate(met, Binary::Add, Expr::Number(1));
                let spare = Expr::Var(met).over(MET_FOR_EACH_UNKNOWN);
                allowed = allowed.with(Binary::Add, spare);
            }
            let must_wait = height.above(allowed);
            self.emit(Stmt::when(must_wait, [Stmt::Return(nothing(gives))]));
        }
        value
    }
}

/// What stands for a value that is not yet known. It does not look like a winning move.
fn nothing(gives: Gives) -> Expr {
    match gives {
        Gives::Truth => Expr::Bool(true),
        Gives::Number(_) => Expr::Number(0),
    }
}
