//! The rule `n-k for k in l..r`, whose values have a closed form whatever its parameters are.

use super::Known;
use crate::lang::tree::{Binary, Expr, Kind, Rule};
use crate::lang::{Function, Slot};

/// A move takes any number from `least` to `most`. Neither reads the pile.
#[derive(Clone)]
pub struct TakeRange {
    pub least: Expr,
    pub most: Option<Expr>,
}

impl TakeRange {
    pub fn of_known(known: &Known) -> Option<Self> {
        let number = |take: u64| Some(Expr::number(i64::try_from(take).ok()?, 0));
        let (least, most) = match *known {
            Known::Nim => (number(1)?, None),
            Known::Range(least, most) => (number(least)?, number(most)),
            _ => return None,
        };
        Some(Self { least, most })
    }

    /// `rule` is simplified, so that its filters have become the ends of its range.
    pub fn of(rule: &Rule) -> Option<Self> {
        let ([only], &[pile]) = (&rule.moves[..], &rule.signature.coordinates[..]) else {
            return None;
        };
        let ([each], [part]) = (&only.clauses[..], &only.parts[..]) else {
            return None;
        };
        let (take, least, most) = each.range()?;
        let takes = |from: &Expr, taken: &Expr| from.is_variable(pile) && taken.is_variable(take);
        let is_take =
            matches!(&part.position[0].kind, Kind::Binary(Binary::Subtract, a, b) if takes(a, b));
        let (least, most) = (least.clone(), without(most, pile));
        let is_fixed = most.iter().chain([&least]).all(|end| !end.uses(pile));
        (part.is_plain() && is_take && is_fixed).then_some(Self { least, most })
    }
}

/// The end of a range, apart from its stopping at the pile.
fn without(end: &Expr, pile: Slot) -> Option<Expr> {
    let Kind::Call(Function::Min, both) = &end.kind else {
        return (!end.is_variable(pile)).then(|| end.clone());
    };
    let ends = both.iter().filter_map(|end| without(end, pile));
    ends.reduce(|a, b| Expr::int(Kind::Call(Function::Min, vec![a, b]), end.at))
}
