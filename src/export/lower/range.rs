//! The rule `n-k for k in l..r`, whose values have a closed form whatever `l` and `r` are.

use super::piles::{Demand, RULE, heading};
use super::{Binary, Expr, Lowering, Stmt, Type};
use crate::base::Result;
use crate::lang::Function;
use crate::lang::tree::{self, Clause, Kind, Rule};

impl<'a> Lowering<'a> {
    /// Writes the rule's function, and says so, if it is such a rule and no take can be 0.
    pub(super) fn range_function(&mut self, rule: &'a Rule, demand: &Demand) -> Result<bool> {
        let Some([least, most]) = takes(rule) else {
            return Ok(false);
        };
        let comment = format!(
            "The Grundy value of one pile, under the rule {}",
            rule.signature.text
        );
        let mut takes_some = false;
        let function = self.function(
            heading("grundy", comment, Type::I64),
            &rule.signature,
            demand,
            |this, _, pile| {
                this.stand_at(&rule.signature, pile, &demand.spans);
                let (least, most) = (this.int(least)?, this.int(most)?);
                let (least, most) = (this.settled("least", least), this.settled("most", most));
                takes_some = this.span(&least).low > 0;
                let has_moves = this.ordered(&least, &most);
                let worth = |this: &mut Self| {
                    let period = this.arithmetic(Binary::Add, least.clone(), most);
                    let place = this.arithmetic(Binary::Modulo, Expr::Var(pile[0]), period);
                    let value = if least.constant() == Some(1) {
                        place
                    } else {
                        this.arithmetic(Binary::Divide, place, least)
                    };
                    Ok(this.number(value))
                };
                let value =
                    this.choose(has_moves, worth, |this| Ok(this.number(Expr::Number(0))))?;
                this.emit(Stmt::Return(value.code));
                Ok(())
            },
        )?;
        if takes_some {
            self.program.functions[RULE] = function;
            self.note("Idea: where a move takes l..r, a pile n is worth (n mod (l + r)) / l. Piles add by xor.".into());
            self.note("Cost: O(1) a pile.".into());
        }
        Ok(takes_some)
    }
}

/// `l` and `r`.
fn takes(rule: &Rule) -> Option<[&tree::Expr; 2]> {
    let ([kind], &[pile]) = (&rule.moves[..], &rule.signature.coordinates[..]) else {
        return None;
    };
    let ([Clause::For(take, list)], [part]) = (&kind.clauses[..], &kind.parts[..]) else {
        return None;
    };
    let (Kind::Range(least, most), Kind::Binary(Binary::Subtract, from, taken)) =
        (&list.kind, &part.position[0].kind)
    else {
        return None;
    };
    let is = |expr: &tree::Expr, slot| matches!(expr.kind, Kind::Variable(it) if it == slot);
    let most = match &most.kind {
        Kind::Call(Function::Min, pair) if is(&pair[0], pile) => &pair[1],
        Kind::Call(Function::Min, pair) if is(&pair[1], pile) => &pair[0],
        _ => most,
    };
    let is_fixed = !least.uses(pile) && !most.uses(pile);
    (part.is_plain() && is(from, pile) && is(taken, take[0]) && is_fixed).then_some([least, most])
}
