//! Cases that each start with their game's name: one dispatch over the games' own cases.

use super::work::Pass;
use super::{Binary, Expr, Lowered, Lowering, Span, Stmt, Type};
use crate::base::Result;
use crate::export::Exporter;
use crate::problem::{Game, Problem};
use crate::solve::Framing;

/// `problems` are not empty, and each is a game of the catalogue. With no `framing`, a leading
/// number is the count of cases.
pub fn lower_named(
    problems: &[Problem],
    framing: Option<&Framing>,
    exporter: &Exporter,
) -> Result<Lowered> {
    let mut lowering = Lowering::new(&problems[0], exporter);
    let io = |name| Expr::Io(name, Vec::new());
    // Counting down from -1 never reaches 0.
    let cases = if let Some(Framing::Once) = framing {
        1
    } else {
        -1
    };
    let left = lowering.define("cases_left", Type::I64, Expr::Number(cases));
    let is_counted = match framing {
        None => io("count_follows"),
        Some(framing) => Expr::Bool(matches!(framing, Framing::Counted)),
    };
    lowering.when(is_counted, |this| {
        let count = this.read_number("count", Type::I64, Span::NATURAL);
        this.emit(Stmt::Assign(left, count.code));
        Ok(())
    })?;
    let (body, ()) = lowering.repeated(Pass::Reading(Span::I64.high), |this| {
        this.accumulate(left, Binary::Subtract, Expr::Number(1));
        if let Some(Framing::Until(_)) = framing {
            this.emit(Stmt::when(io("count_follows"), [Stmt::Break]));
        }
        let name = Expr::Var(this.define("name", Type::Text, io("read_name")));
        let mut dispatch = vec![Stmt::call("require", [Expr::Bool(false)])];
        for problem in problems.iter().rev() {
            let Some(Game::Catalogue { entry, .. }) = problem.play.as_ref().map(|play| &play.game)
            else {
                continue;
            };
            (this.problem, this.frame.scope) = (problem, &problem.scope);
            let is_called = entry
                .names()
                .map(|known| name.clone().equals(Expr::Text(known.into())));
            let is_called = is_called.fold(Expr::Bool(false), |any, next| any.or(next));
            let (case, ()) = this.block(|this| {
                this.steps(&problem.prologue)
                    .and_then(|()| this.steps(&problem.case))
            })?;
            dispatch = vec![Stmt::If(is_called, case, dispatch)];
        }
        this.code.extend(dispatch);
        Ok(())
    })?;
    lowering.emit(Stmt::While(
        Expr::Var(left).nonzero().and(io("name_follows")),
        body,
    ));
    lowering.notes = vec![
        "Idea: each game has a closed form.".into(),
        "Cost: O(1) for each number read.".into(),
    ];
    Ok(lowering.finish())
}
