//! A proved period, as a small table and a modulo.

use super::work::MOST_ITEMS;
use super::{Binary, Expr, Function, Lowering, Stmt, Type};
use crate::base::text::grouped;
use crate::base::{Budget, Result};
use crate::games::model::HeapGame;
use crate::sg::{Code, Period, ProvedPeriod, Theorem};

/// The place of its function in `Program::functions`.
pub const PERIOD: usize = 0;
/// The bytes of source that a table of values may take.
const LARGEST_TABLE: usize = 30_000;
const LARGEST_SPLIT_PILE: i128 = 20_000;
/// A period short enough to be of use is proved in far less than this part of the budget.
const SHARE_OF_TIME: u32 = 10;
const SHARE_OF_MEMORY: u64 = 4;

impl Lowering<'_> {
    /// For the searches that choose a method.
    pub(super) fn brief_budget(&self) -> Budget {
        Budget {
            time: self.budget.time / SHARE_OF_TIME,
            memory: self.budget.memory / SHARE_OF_MEMORY,
            ..self.budget
        }
    }

    /// Whether some number of the input may be too large for a table of every split.
    fn has_large_numbers(&self) -> bool {
        let bounds = self.problem.limits.bounds.values();
        bounds
            .filter_map(|it| it.most)
            .max()
            .is_none_or(|most| most > LARGEST_SPLIT_PILE)
    }

    /// Writes the function `PERIOD`, on numbers of type `ty`, if its table can be printed, or for
    /// the octal game `code`, built. `game` counts piles in whole `unit`s.
    /// Gives what the function takes before the pile.
    pub(super) fn tabulate_period(
        &mut self,
        game: &dyn HeapGame,
        proved: ProvedPeriod,
        code: Option<&Code>,
        unit: u64,
        ty: &Type,
    ) -> Result<Option<Vec<Expr>>> {
        let Period {
            preperiod,
            length,
            saltus,
        } = proved.period;
        // For small piles, the plain table is shorter and quicker.
        let code = code.filter(|it| !it.is_hexadecimal() && self.has_large_numbers());
        let most = if code.is_some() {
            MOST_ITEMS as u64
        } else {
            LARGEST_TABLE as u64 / 3
        };
        let size = preperiod.checked_add(length).filter(|&size| size <= most);
        let values = size.and_then(|size| {
            (0..size)
                .map(|pile| game.value(&[pile]).ok()?.to_u64())
                .collect()
        });
        let Some::<Vec<u64>>(values) = values else {
            return Ok(None);
        };
        let bytes: usize = values.iter().map(|value| value.to_string().len() + 2).sum();
        // A value that never exceeds its pile cannot overflow.
        let may_overflow = saltus > 0 && values.iter().zip(0..).any(|(&value, pile)| value > pile);
        if saltus > length || may_overflow && *ty != Type::I64 {
            return Ok(None);
        }
        let (table, built) = if bytes <= LARGEST_TABLE {
            let values = values.iter().map(|&it| Expr::Number(it.into()));
            (self.table("values", ty.clone(), values.collect()), None)
        } else if let Some(code) = code
            && let Some(built) = self.built_by_splits(code, &values)?
        {
            let parameter = self.variable("values", Type::U32.list());
            (Expr::Var(parameter), Some((built, parameter)))
        } else {
            return Ok(None);
        };
        let item = |index| match built.is_some() {
            true => table.clone().index(index).cast(ty.clone()),
            false => table.clone().index(index),
        };
        let n = self.variable("n", ty.clone());
        let (mut pile, start) = (Expr::Var(n), Expr::Number(preperiod.into()));
        if unit > 1 {
            pile = pile.over(Expr::Number(unit.into()));
            self.note(format!(
                "Piles are counted in units of {}, which divides every take.",
                grouped(unit)
            ));
        }
        let mut value = item(folded(&pile, proved.period));
        if saltus > 0 {
            let rounds = pile
                .clone()
                .plus(-i128::from(preperiod))
                .over(Expr::Number(length.into()));
            let rise = rounds.times(Expr::Number(saltus.into()));
            value = match may_overflow {
                true => Expr::call("checked_add", [value, rise]),
                false => value.with(Binary::Add, rise),
            };
        }
        let early = Stmt::when(pile.clone().below(start), [Stmt::Return(item(pile))]);
        let body = Some(early)
            .filter(|_| preperiod > 0)
            .into_iter()
            .chain([Stmt::Return(value)])
            .collect();
        let comment = "The Grundy value of one pile.".into();
        self.program.functions[PERIOD] = Function {
            hint: "grundy",
            comment,
            parameters: built.iter().map(|it| it.1).chain([n]).collect(),
            result: ty.clone(),
            body,
        };
        self.note(format!("Idea: {} Piles add by xor.", statement(proved)));
        self.note(match built {
            None => "Cost: O(1) a pile.".into(),
            Some(_) => format!(
                "Cost: a table of {} piles, built once, and then O(1) a pile. Splitting off only the \
                 listed parts gives every pile in it the same mex, which grundy checked.",
                grouped(values.len() as u64)
            ),
        });
        Ok(Some(Vec::from_iter(built.map(|it| it.0.borrowed()))))
    }
}

/// The first pile that stands where `pile` does in the period. `pile` is past the preperiod.
pub fn folded(pile: &Expr, period: Period) -> Expr {
    let preperiod = i128::from(period.preperiod);
    match period.length {
        1 => Expr::Number(preperiod),
        length => pile
            .clone()
            .plus(-preperiod)
            .modulo(Expr::Number(length.into()))
            .plus(preperiod),
    }
}

pub fn statement(proved: ProvedPeriod) -> String {
    let Period {
        preperiod,
        length,
        saltus,
    } = proved.period;
    let theorem = match proved.theorem {
        Theorem::ClosedForm => "the game's closed form",
        Theorem::Window => "a repeated window as long as the largest take",
        Theorem::GuySmith => "the Guy-Smith theorem",
        Theorem::Austin => "Austin's theorem",
    };
    let rise = if saltus > 0 {
        format!(", rising by {saltus} each time")
    } else {
        String::new()
    };
    format!(
        "from pile {} on, Grundy values have period {}{rise}. That is proved, by {theorem}.",
        grouped(preperiod),
        grouped(length)
    )
}
