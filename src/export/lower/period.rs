//! A proved period, as a small table and a modulo.

use super::piles::PERIOD;
use super::{Binary, Expr, Function, Lowering, Stmt, Type};
use crate::base::Budget;
use crate::base::text::grouped;
use crate::games::model::HeapGame;
use crate::sg::{Period, ProvedPeriod, Theorem};

/// The bytes of source that a table of values may take.
const LARGEST_TABLE: usize = 30_000;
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

    /// Writes the function `PERIOD`, on numbers of type `ty`, if the table is small enough.
    pub(super) fn tabulate_period(
        &mut self,
        game: &dyn HeapGame,
        proved: ProvedPeriod,
        ty: &Type,
    ) -> Option<()> {
        let Period {
            preperiod,
            length,
            saltus,
        } = proved.period;
        let size = preperiod
            .checked_add(length)
            .filter(|&size| size <= LARGEST_TABLE as u64 / 3)?;
        let values: Vec<u64> = (0..size)
            .map(|pile| game.value(&[pile]).ok()?.to_u64())
            .collect::<Option<_>>()?;
        let bytes: usize = values.iter().map(|value| value.to_string().len() + 2).sum();
        // A value that never exceeds its pile cannot overflow.
        let overflows = saltus > length
            || saltus > 0 && values.iter().zip(0..).any(|(&value, pile)| value > pile);
        if bytes > LARGEST_TABLE || overflows {
            return None;
        }
        let table = self.table(
            "values",
            ty.clone(),
            values.iter().map(|&it| Expr::Number(it.into())).collect(),
        );
        let n = self.variable("n", ty.clone());
        let (pile, start) = (Expr::Var(n), Expr::Number(preperiod.into()));
        let mut value = table.clone().index(folded(&pile, proved.period));
        if saltus > 0 {
            let rounds = pile
                .clone()
                .plus(-i128::from(preperiod))
                .with(Binary::Divide, Expr::Number(length.into()));
            value = value.with(
                Binary::Add,
                rounds.with(Binary::Multiply, Expr::Number(saltus.into())),
            );
        }
        let early = Stmt::If(
            pile.clone().with(Binary::Less, start),
            vec![Stmt::Return(table.index(pile))],
            Vec::new(),
        );
        let body = Some(early)
            .filter(|_| preperiod > 0)
            .into_iter()
            .chain([Stmt::Return(value)])
            .collect();
        let comment = "The Grundy value of one pile.".into();
        self.program.functions[PERIOD] = Function {
            hint: "grundy",
            comment,
            parameters: vec![n],
            result: ty.clone(),
            body,
        };
        self.note(format!("Idea: {} Piles add by xor.", statement(proved)));
        self.note("Cost: O(1) a pile.".into());
        Some(())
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
            .with(Binary::Modulo, Expr::Number(length.into()))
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
