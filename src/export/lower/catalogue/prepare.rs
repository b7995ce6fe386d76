//! What is done once a game's parameters are known: checking them, and setting up its tables.

use super::{Plan, Prepared};
use crate::base::primes::gcd;
use crate::base::text::joined;
use crate::base::{Error, Result};
use crate::export::lower::{Expr, Lowering, Stmt, Type, Value};
use crate::games::model::{Entry, Field, Method, Parameters};
use crate::problem::{Game, Operand};
use crate::sg::Code;

const LARGE_TAKE: u64 = 100;

impl Lowering<'_> {
    pub(in crate::export::lower) fn prepare_catalogue(
        &mut self,
        entry: &'static Entry,
        code: Option<&str>,
        arguments: &[Operand],
    ) -> Result<()> {
        let position = Game::position_index(entry, arguments);
        let fields = entry
            .layout
            .iter()
            .filter(|it| !matches!(it, Field::Length(_) | Field::Code));
        let given = fields
            .zip(arguments)
            .enumerate()
            .filter(|it| it.0 != position)
            .map(|it| it.1);
        let constants: Option<Vec<_>> = given.clone().map(|it| self.constant(&it.1.expr)).collect();
        let is_constant = constants.is_some();
        let mut game = Prepared {
            entry,
            largest: 0,
            state: Vec::new(),
            parameters: Vec::new(),
            plan: Plan::Kernel,
            builds: if is_constant {
                1.0
            } else {
                self.work.likely_passes(0)
            },
        };
        let mut period = None;
        if let Some((constants, form)) = constants.zip(entry.piles.as_ref())
            && may_have_a_period(entry)
        {
            let takes = constants.iter().flat_map(|it| it.numbers());
            let unit = unit_of(takes.clone().map(|&take| take as u64));
            let text = code.map_or_else(
                || joined(takes.map(|&take| take as u64 / unit), ","),
                String::from,
            );
            let heaps = (form.build)(&text, self.brief_budget())
                .ok()
                .and_then(|it| it.heap_game());
            if let Some((heaps, proved)) =
                heaps.and_then(|it| Some((it.clone(), it.prove().ok()??)))
            {
                period = (unit == 1).then_some(proved.period);
                let code = code.map(Code::parse).transpose()?;
                if let Some(state) =
                    self.tabulate_period(&*heaps, proved, code.as_ref(), unit, &Type::U64)?
                {
                    self.catalogue = Some(Prepared {
                        plan: Plan::Period,
                        state,
                        ..game
                    });
                    return Ok(());
                }
            }
        }
        for (field, operand) in given {
            let vertices = game.parameters.first().cloned();
            let parameter = self.argument(*field, &operand.expr, entry, vertices.as_ref())?;
            game.parameters.push(parameter);
        }
        self.require_parameters(&game)?;
        if entry.kernel.function.is_none() {
            let why = format!(
                "the period of {} was not proved within the budget",
                entry.name
            );
            return Err(Error::limit(why));
        }
        match game.method() {
            Method::Takes => {
                game.plan =
                    Plan::Takes(self.prepare_takes(&game.parameters[0], is_constant, period));
                self.note(
                    "Idea: a table of piles, each found from those that a take leaves.".into(),
                );
                self.note("Cost: O(takes) for each pile up to the largest.".into());
            }
            Method::Splits => self.prepare_splits(&mut game, code)?,
            _ => self.note(entry.kernel.idea_and_cost()),
        }
        if game.method() == Method::NimProducts {
            let table = self.variable("products", Type::U64.list());
            self.setup
                .push(Stmt::Let(table, Expr::call("corners_table", [])));
            game.state.push(Expr::Var(table).borrowed());
        }
        self.catalogue = Some(game);
        Ok(())
    }

    /// Kernels trust their parameters, so what the limits do not promise is checked here.
    fn require_parameters(&mut self, game: &Prepared) -> Result<()> {
        let mut least = Expr::Number(1);
        let allowed = game.entry.kernel.parameters;
        for parameter in &game.parameters {
            let mut require_least = |this: &mut Self, number: Value| {
                let holds = this.ordered(&least, &number.code);
                this.require(holds);
                Ok(())
            };
            match allowed {
                Parameters::Any => continue,
                _ if parameter.ty.is_list() => {
                    self.each_of(parameter, "take", &mut require_least)?
                }
                _ => require_least(self, parameter.clone())?,
            }
            if allowed == Parameters::Rising {
                least = parameter.code.clone();
            }
        }
        Ok(())
    }

    fn prepare_splits(&mut self, game: &mut Prepared, code: Option<&str>) -> Result<()> {
        game.state
            .push(Expr::Lend(self.define_lasting("values", Type::U32.list())));
        let (mut factor, mut degree) = (0.25, 2);
        if let Some(code) = code.map(Code::parse).transpose()? {
            let digits = code
                .digits()
                .iter()
                .map(|&digit| Expr::Number(digit.into()));
            game.state
                .push(self.table("digits", Type::U8, digits.collect()).borrowed());
            let takes = |parts| code.takes_leaving(parts).len() as f64;
            (factor, degree) = match takes(3) > 0.0 {
                true => (takes(3) / 36.0, 3),
                false => ((takes(2) + 1.0) / 4.0, 2),
            };
        }
        game.plan = Plan::Splits { factor, degree };
        self.note("Idea: a table of Grundy values by mex. Piles add by xor.".into());
        self.note(format!("Cost: O(N^{degree}) for piles up to N."));
        Ok(())
    }
}

/// The common divisor of takes whose own table would be long. Only whole units of it matter.
fn unit_of(takes: impl Iterator<Item = u64> + Clone) -> u64 {
    let is_large = takes.clone().any(|take| take > LARGE_TAKE);
    if is_large { takes.fold(0, gcd) } else { 1 }
}

fn may_have_a_period(entry: &Entry) -> bool {
    entry.kernel.method == Method::Takes
        || entry.kernel.function.is_none()
        || entry.layout.contains(&Field::Code)
}
