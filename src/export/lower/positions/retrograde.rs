//! A game whose play may be endless: all that can be reached is listed, and solved from its ends.

use super::super::recurrence::{Definition, Gives, Memory, Recurrence, Survey};
use super::super::{Binary, Expr, Function, Lowering, Stmt, Type, Value, Var};
use super::OUTCOMES;
use super::turn::Valuing;
use crate::base::{Outcome, Result};
use crate::lang::tree::Players;

impl<'a> Lowering<'a> {
    pub(super) fn retrograde(
        &mut self,
        valuing: &Valuing,
        endless: Outcome,
        asked: &Recurrence,
        definition: &Definition<'a, '_>,
        survey: &Survey,
    ) -> Result<Function> {
        let valuing = Valuing {
            is_the_movers: matches!(valuing.rule.players, Players::Alike),
            gives: Gives::Number(OUTCOMES),
            ..valuing.clone()
        };
        let endless = Expr::Number(endless.score().into());
        self.keep_beside(asked, "before", Type::U32.list().list());
        self.function_of_position(asked, definition, "start_", |this, memory, start| {
            let number = this.numbered(memory.positions, &start);
            let number = this.define_int("start", number);
            let listed = Expr::Var(memory.values).length();
            let hints = ["reached", "moves_left", "sides"];
            let graph = hints.map(|hint| this.define_empty(hint, Type::I64.list()));
            let (body, ()) = this.block(|this| {
                let like = definition.names_and_types(&start);
                let position = this.position_numbered(memory.positions, listed.clone(), &like);
                this.stand_within(definition, survey, &position);
                this.measured(|this| this.list_moves(&valuing, memory, graph, &endless))
            })?;
            let met = Expr::call("count_of", [Expr::Lend(memory.positions)]);
            this.emit(Stmt::While(listed.below(met), body));
            let view = Expr::Number(if valuing.is_the_movers { -1 } else { 1 });
            let lent = [memory.values, memory.beside, graph[1]].map(Expr::Lend);
            let lent = [
                &lent[..],
                &[graph[0], graph[2]].map(|it| Expr::Var(it).borrowed()),
            ]
            .concat();
            this.emit(Stmt::call(
                "retrograde",
                [&lent[..], &[view, endless]].concat(),
            ));
            let outcome = Expr::Var(memory.values).index(number);
            this.emit(Stmt::Return(match definition.gives {
                Gives::Truth => outcome.above(0),
                Gives::Number(_) => outcome,
            }));
            Ok(())
        })
    }

    /// Adds the position to the graph. Until more is known, one with moves is worth `endless`.
    fn list_moves(
        &mut self,
        valuing: &Valuing,
        memory: Memory,
        [reached, moves_left, sides]: [Var; 3],
        endless: &Expr,
    ) -> Result<()> {
        let rule = valuing.rule;
        self.begin_position(valuing)?;
        let side = self.define("side", Type::I64, Expr::Number(1));
        let moves = self.define("moves", Type::I64, Expr::Number(0));
        let own = Expr::Var(memory.values).length();
        let value = self.unless_ended(valuing, &rule.ends, &|this| {
            let mover = this.mover(valuing)?;
            for kind in &rule.moves {
                this.each_position_after(rule, kind, &mut |this, option| {
                    this.find_mover(&mover)?;
                    let to = this.numbered(memory.positions, &option);
                    let arguments = [
                        Expr::Lend(memory.beside),
                        Expr::Lend(reached),
                        own.clone(),
                        to,
                    ];
                    this.emit(Stmt::call("add_move", arguments));
                    this.accumulate(moves, Binary::Add, Expr::Number(1));
                    Ok(())
                })?;
            }
            let second_moves = vec![Stmt::Assign(side, Expr::Number(-1))];
            this.emit(Stmt::when(mover.is_first.negated(), second_moves));
            let open = Value::int(endless.clone(), OUTCOMES);
            this.choose(
                Expr::Var(moves).nonzero(),
                |_| Ok(open),
                |this| this.result(valuing, &rule.stuck),
            )
        })?;
        self.emit(Stmt::Push(memory.values, value.code));
        self.emit(Stmt::Push(moves_left, Expr::Var(moves)));
        self.emit(Stmt::Push(sides, Expr::Var(side)));
        Ok(())
    }
}
