//! A game of the catalogue: a call of its kernel, or of the table of its proved period.

mod argument;
mod cost;
mod play;
mod prepare;
mod takes;

use super::{Expr, Lowering, Span, Value};
use crate::games::model::{Entry, Field, Method};
use crate::lang::Slot;
use crate::problem::{Game, Step};

/// Kernels add at most two of their numbers, so up to this they could be signed.
const LARGEST_SIGNED: i128 = 4_000_000_000_000_000_000;

/// A game whose parameters are known.
#[derive(Clone)]
pub struct Prepared {
    entry: &'static Entry,
    /// What its kernel takes before the fields of a case.
    state: Vec<Expr>,
    /// In the order of its arguments, without the position.
    parameters: Vec<Value>,
    plan: Plan,
    /// How often its tables are built.
    builds: f64,
    /// The largest number in any position played.
    largest: i128,
}

#[derive(Clone)]
enum Plan {
    Kernel,
    Period,
    Takes(takes::Tables),
    /// A kernel whose table of n values costs `factor * n^degree` steps.
    Splits {
        factor: f64,
        degree: i32,
    },
}

impl Prepared {
    fn method(&self) -> Method {
        self.entry.kernel.method
    }

    fn starts_with_its_pile(&self) -> bool {
        matches!(self.entry.layout.last(), Some(Field::Number(_)))
    }

    fn arguments(&self, position: &Value) -> Vec<Expr> {
        let mut arguments: Vec<Expr> = self.parameters.iter().map(Value::lent).collect();
        let place = if self.starts_with_its_pile() {
            0
        } else {
            arguments.len()
        };
        arguments.insert(place, position.lent());
        [self.state.clone(), arguments].concat()
    }

    fn call(&self, position: &Value) -> Expr {
        let function = self.entry.kernel.function;
        Expr::call(
            function.expect("only a period stands for a kernel"),
            self.arguments(position),
        )
    }

    /// What a position of such numbers may be worth.
    fn values_for(&self, numbers: Span) -> Span {
        match self.method() {
            Method::Formula | Method::Steps | Method::Takes => numbers.bits(),
            Method::Carry => Span::up_to(numbers.high + 1).bits().within(Span::U64),
            Method::Graph | Method::Tree => Span::up_to(u32::MAX.into()),
            _ => Span::U64,
        }
    }
}

impl Lowering<'_> {
    /// Whether the limits keep all that is read as a u64, and all that kernels make, within an i64.
    pub(super) fn fits_signed(&self) -> bool {
        let (problem, play) = (self.problem, self.problem.play.as_ref());
        let is_read = |&&slot: &&Slot| {
            let reads = |step: &Step| matches!(step, Step::Read(read, _) if *read == slot);
            Step::any(&problem.prologue, &reads) || Step::any(&problem.case, &reads)
        };
        let mut fields = problem.wide.iter().filter(is_read);
        let is_limited = |&slot| {
            let most = problem.limits.of(slot).most;
            most.is_some_and(|most| most <= LARGEST_SIGNED)
        };
        let holds_vertices = |slot| match play.map(|play| &play.game) {
            Some(Game::Catalogue {
                entry, arguments, ..
            }) => entry.has_vertices() && arguments.iter().any(|it| it.expr.uses(slot)),
            _ => false,
        };
        let game_fits = |game: &Prepared| {
            let parameters = game.parameters.iter().map(|it| it.span.high);
            let largest = parameters.fold(game.largest, i128::max);
            match game.method() {
                Method::Graph | Method::Tree => true,
                Method::NimProducts => false,
                Method::GoldenRatio => largest <= play::LARGEST_SMALL_WYTHOFF,
                _ => largest <= LARGEST_SIGNED,
            }
        };
        fields.all(|slot| is_limited(slot) || holds_vertices(*slot))
            && self.catalogue.as_ref().is_none_or(game_fits)
    }
}
