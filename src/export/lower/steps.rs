//! The loop over cases, and the steps of one case.

use super::loops::leave_loops;
use super::output::is_decisive;
use super::work::Pass;
use super::{Binary, Expr, Lowering, Span, Stmt, Type, Value};
use crate::base::Result;
use crate::io::Syntax;
use crate::lang::Slot;
use crate::lang::eval::{Code, Env};
use crate::lang::tree::{self, Kind};
use crate::problem::{Game, Play, Shape, Step, Times};
use crate::solve::Framing;

impl Lowering<'_> {
    pub(super) fn cases(&mut self) -> Result<()> {
        let problem = self.problem;
        let most = problem
            .limits
            .cases
            .map_or(Span::I64.high, i128::from)
            .min(Span::I64.high);
        let terminator = match &problem.framing {
            Framing::Once => {
                let first = self.number(Expr::Number(1));
                self.frame.values.insert(problem.case_number, first);
                return self.steps(&problem.case);
            }
            Framing::Counted => {
                let count = self.read_number("cases", Type::I64, Span::up_to(most));
                return self.count(
                    "case_number",
                    Expr::Number(1),
                    count.code,
                    Pass::Reading,
                    &mut |this, case| {
                        this.frame.values.insert(problem.case_number, case);
                        this.steps(&problem.case)
                    },
                );
            }
            Framing::ToEnd => &[][..],
            Framing::Until(terminator) => terminator,
        };
        let case = self.define("case_number", Type::I64, Expr::Number(0));
        self.until(terminator, &problem.case, most, |this| {
            this.accumulate(case, Binary::Add, Expr::Number(1));
            let case = this.known(Expr::Var(case), Span::new(1, most.max(1)));
            let case = this.number(case);
            this.frame.values.insert(problem.case_number, case);
        })
    }

    /// Repeats `steps` up to the end of the input, or to a pass that starts with `terminator`.
    fn until(
        &mut self,
        terminator: &[u64],
        steps: &[Step],
        most: i128,
        begin: impl FnOnce(&mut Self),
    ) -> Result<()> {
        let field = |step: &Step| match step {
            Step::Read(slot, Shape::Number | Shape::Word) => Some(*slot),
            _ => None,
        };
        let fields: Vec<Slot> = steps
            .iter()
            .map_while(field)
            .take(terminator.len())
            .collect();
        let expected = terminator.iter().map(|&number| Expr::Number(number.into()));
        let (body, ()) = self.repeated(Pass::Reading(most), |this| {
            begin(this);
            let (ends, read) = if fields.len() == terminator.len()
                && terminator.iter().all(|&it| it <= i64::MAX as u64)
            {
                this.steps(&steps[..fields.len()])?;
                let equal = fields.iter().zip(terminator).map(|(slot, &number)| {
                    let field = this.frame.values[slot].clone();
                    match field.ty.is_list() {
                        true => {
                            let digits = number.to_string();
                            let digits = digits.chars().map(|it| this.number(Expr::Char(it)));
                            let digits = Vec::from_iter(digits);
                            this.consists_of(
                                &Value {
                                    span: Span::NATURAL,
                                    ..field
                                },
                                &digits,
                            )
                        }
                        false => field.code.equals(Expr::Number(number.into())),
                    }
                });
                (equal.reduce(|all, next| all.and(next)), fields.len())
            } else {
                let length = terminator.len();
                let terminator = this.table("terminator", Type::U64, expected.collect());
                let (opening, places) = (Step::opening(steps), 0..length);
                let is_word =
                    places.map(|at| opening.get(at).or(opening.last()) == Some(&Syntax::Text));
                let is_word = this.table("is_word", Type::Bool, is_word.map(Expr::Bool).collect());
                let arguments = vec![terminator.borrowed(), is_word.borrowed()];
                (Some(Expr::Io("terminator_follows", arguments)), 0)
            };
            this.code
                .extend(ends.map(|ends| Stmt::when(ends, [Stmt::Break])));
            this.steps(&steps[read..])
        })?;
        let follows = match Step::opening(steps)[..] {
            [Syntax::Text, ..] => "word_follows",
            _ => "number_follows",
        };
        if !Step::any(steps, &|step| matches!(step, Step::Read(..))) {
            return Err(crate::base::Error::new(
                "a \"repeat until\" that reads nothing would never end",
            ));
        }
        self.emit(Stmt::While(Expr::Io(follows, Vec::new()), body));
        Ok(())
    }

    pub(super) fn steps(&mut self, steps: &[Step]) -> Result<()> {
        let play = self.problem.play.as_ref();
        for step in steps {
            match (step, play) {
                (Step::Read(slot, shape), _) => {
                    self.read(*slot, shape)?;
                    self.learn_promises(*slot);
                }
                (Step::Let(slot, expr), _) => {
                    self.definition(*slot, expr)?;
                    self.learn_promises(*slot);
                }
                (Step::Repeat(times, body), _) => self.repeat(times, body)?,
                (Step::Write(pieces), _) => self.write(pieces)?,
                (Step::Prepare, Some(play)) => match &play.game {
                    Game::Catalogue {
                        entry,
                        code,
                        arguments,
                    } => self.prepare_catalogue(entry, code.as_deref(), arguments)?,
                    Game::Piles { .. } | Game::Positions { .. } => self.prepare_positions()?,
                    Game::Condition(_) => {}
                },
                (Step::Play, Some(play)) => self.play(play)?,
                (Step::Prepare | Step::Play, None) => {}
            }
        }
        Ok(())
    }

    fn play(&mut self, play: &Play) -> Result<()> {
        match &play.game {
            _ if play.answer.is_some() && play.value.or(play.take).is_none() => {}
            Game::Catalogue { arguments, .. } => self.play_catalogue(play, arguments)?,
            Game::Piles { formulas, piles } => self.play_piles(play, formulas, piles)?,
            Game::Positions { formulas, start } => self.play_positions(play, formulas, start)?,
            Game::Condition(condition) => {
                let wins = self.test(condition)?;
                self.decide(wins);
            }
        }
        match &play.answer {
            Some(answer) if is_decisive(answer) => {
                self.is_for_first(answer).map(|it| self.decide(it))
            }
            Some(answer) => self
                .value(answer)
                .map(|it| self.decide_by_score(it, play.score)),
            None => Ok(()),
        }
    }

    /// Runs `body` for the first item of `list`. The others are made only if one might fail.
    fn first_of(&mut self, slots: &[Slot], list: &tree::Expr, body: &[Step]) -> Result<()> {
        let mut draft = self.clone();
        draft.measured(|it| it.bind_each(slots, list, &mut |_| Ok(())))?;
        let chosen = self.define("chosen", Type::Bool, Expr::Bool(false));
        let may_fail = draft.hazards > self.hazards;
        let (mut code, ()) = self.block(|this| {
            this.bind_each(slots, list, &mut |this| {
                let is_first = if may_fail {
                    Expr::Var(chosen).negated()
                } else {
                    Expr::Bool(true)
                };
                let (mut steps, ()) = this.branch(&is_first, |this| this.steps(body))?;
                steps.push(Stmt::Assign(chosen, Expr::Bool(true)));
                this.when(is_first, |this| {
                    this.code.extend(steps);
                    Ok(())
                })
            })
        })?;
        if !may_fail {
            leave_loops(&mut code, chosen, &Expr::Var(chosen));
        }
        self.code.extend(code);
        Ok(())
    }

    fn repeat(&mut self, times: &Times, body: &[Step]) -> Result<()> {
        let reads = Step::any(body, &|step| matches!(step, Step::Read(..)));
        match times {
            Times::Count(expr) => {
                let count = self.int(expr)?;
                let count = self.natural(count);
                self.count(
                    "pass",
                    Expr::Number(1),
                    count,
                    if reads { Pass::Reading } else { Pass::Loop },
                    &mut |this, _| {
                        this.afford_each(expr.at, "this loop", f64::from(!reads))?;
                        this.steps(body)
                    },
                )
            }
            Times::Each(slots, list) => self.bind_each(slots, list, &mut |this| this.steps(body)),
            Times::Choose(slots, list) => self.first_of(slots, list, body),
            Times::Until(terminator) => self.until(terminator, body, Span::I64.high, |_| {}),
        }
    }

    fn definition(&mut self, slot: Slot, expr: &tree::Expr) -> Result<()> {
        let name = self.problem.scope.name(slot);
        let (variables, tables) = (self.program.variables.len(), self.program.tables.len());
        let mut value = self.value(expr)?;
        self.call_new(&value, variables, name);
        if let Expr::Table(index) = value.code
            && index >= tables
        {
            self.program.tables[index].hint = format!("list_{name}");
        }
        if let Some(constant) = self.constant(expr) {
            self.constants.insert(slot, constant);
        }
        value.span = self.limited(slot, value.span);
        self.bind(slot, value);
        Ok(())
    }

    /// Gives `name` to the variable that `value` is, unless it is one of the first `older`.
    pub(super) fn call_new(&mut self, value: &Value, older: usize, name: &str) {
        if let Expr::Var(var) = value.code
            && var.0 >= older
        {
            self.program.variables[var.0].hint = name.into();
        }
    }

    /// What `expr` is in every case, if it is the same in all.
    pub(super) fn constant(&self, expr: &tree::Expr) -> Option<crate::lang::eval::Value> {
        // A slot that has no value yet belongs to a comprehension inside `expr`.
        let is_free = |slot: &Slot| {
            let binds = |part: &tree::Expr| match &part.kind {
                Kind::Comprehension(_, clauses) => clauses
                    .iter()
                    .any(|it| matches!(it, tree::Clause::For(slots, _) if slots.contains(slot))),
                _ => false,
            };
            !self.constants.contains_key(slot) && !expr.any(&binds)
        };
        if expr.any(&|part| {
            matches!(&part.kind, Kind::Variable(slot) if is_free(slot))
                || matches!(part.kind, Kind::Recur(_) | Kind::Result(_))
        }) {
            return None;
        }
        let mut env = Env::new(
            &self.problem.source,
            &self.problem.scope,
            self.brief_budget(),
        );
        for (&slot, value) in &self.constants {
            env.set(slot, value.clone());
        }
        Code::new(expr).value(&mut env).ok()
    }
}
