//! What is done once a game's parameters are known: checking them, and setting up its tables.

use super::{Method, Prepared};
use crate::base::text::joined;
use crate::base::{Error, Result};
use crate::export::lower::{Expr, Lowering, Stmt, Type, Value};
use crate::games::model::{Entry, Field, Parameters};
use crate::problem::{Game, Operand};
use crate::sg::{Code, Period};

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
        let mut game = Prepared {
            entry,
            stem: entry.name.replace('-', "_"),
            state: Vec::new(),
            parameters: Vec::new(),
            method: Method::Formula,
            builds: if constants.is_some() {
                1.0
            } else {
                self.work.likely_passes(0)
            },
        };
        let mut period = None;
        if let Some((constants, form)) = constants.zip(entry.piles.as_ref())
            && ["subtraction", "octal", "kayles", "dawson"].contains(&entry.name)
        {
            let text = code.map_or_else(
                || joined(constants.iter().flat_map(|it| it.numbers()), ","),
                String::from,
            );
            let heaps = (form.build)(&text, self.brief_budget())
                .ok()
                .and_then(|it| it.heap_game());
            if let Some((heaps, proved)) =
                heaps.and_then(|it| Some((it.clone(), it.prove().ok()??)))
            {
                period = Some(proved.period);
                if self.tabulate_period(&*heaps, proved, &Type::U64).is_some() {
                    self.catalogue = Some(Prepared {
                        method: Method::Period,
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
        self.prepare_state(&mut game, code, period)?;
        self.catalogue = Some(game);
        Ok(())
    }

    /// Kernels trust their parameters, so what the limits do not promise is checked here.
    fn require_parameters(&mut self, game: &Prepared) -> Result<()> {
        let mut least = Expr::Number(1);
        let allowed = game.entry.kernel.as_ref().map(|kernel| kernel.parameters);
        for parameter in &game.parameters {
            let mut require_least = |this: &mut Self, number: Value| {
                let holds = this.ordered(&least, &number.code);
                this.require(holds);
                Ok(())
            };
            match allowed {
                None | Some(Parameters::Any) => continue,
                _ if parameter.ty.is_list() => {
                    self.each_of(parameter, "take", &mut require_least)?
                }
                _ => require_least(self, parameter.clone())?,
            }
            if allowed == Some(Parameters::Rising) {
                least = parameter.code.clone();
            }
        }
        Ok(())
    }

    fn prepare_state(
        &mut self,
        game: &mut Prepared,
        code: Option<&str>,
        period: Option<Period>,
    ) -> Result<()> {
        let (idea, cost) = match game.entry.name {
            "subtraction" => {
                let table = self.define_lasting("table", Type::Named("SubtractionTable".into()));
                game.state.push(Expr::Lend(table));
                let losing = self.define_empty("losing", Type::U64.list());
                let takes = self.define(
                    "in_order",
                    Type::U64.list(),
                    Expr::call("sorted", [game.parameters[0].lent()]),
                );
                game.method = Method::Subtraction {
                    by_bits: vec![Expr::Lend(losing), Expr::Var(takes).borrowed()],
                    period,
                };
                (
                    "a table of piles, each found from those that a take leaves.",
                    "O(takes) for each pile up to the largest.",
                )
            }
            "octal" | "unequal-split" => {
                game.state
                    .push(Expr::Lend(self.define_lasting("values", Type::U32.list())));
                game.method = Method::Splits {
                    factor: 0.25,
                    degree: 2,
                };
                if let Some(code) = code.map(Code::parse).transpose()? {
                    let digits = code
                        .digits()
                        .iter()
                        .map(|&digit| Expr::Number(digit.into()));
                    game.state
                        .push(self.table("digits", Type::U8, digits.collect()).borrowed());
                    let takes = |parts| code.takes_leaving(parts).len() as f64;
                    game.method = match takes(3) > 0.0 {
                        true => Method::Splits {
                            factor: takes(3) / 36.0,
                            degree: 3,
                        },
                        false => Method::Splits {
                            factor: (takes(2) + 1.0) / 4.0,
                            degree: 2,
                        },
                    };
                }
                let is_cubic = matches!(game.method, Method::Splits { degree: 3, .. });
                (
                    "a table of Grundy values by mex. Piles add by xor.",
                    if is_cubic {
                        "O(N^3) for piles up to N."
                    } else {
                        "O(N^2) for piles up to N."
                    },
                )
            }
            name => {
                let kernel = game.entry.kernel.as_ref();
                let kernel = kernel.ok_or_else(|| {
                    Error::limit(format!(
                        "the period of {name} was not proved within the budget"
                    ))
                })?;
                if name == "corners" {
                    let table = self.variable("products", Type::U8.list());
                    self.setup
                        .push(Stmt::Let(table, Expr::call("corners_table", [])));
                    game.state.push(Expr::Var(table).borrowed());
                }
                self.note(format!("Idea and cost: {}", kernel.idea_and_cost()));
                return Ok(());
            }
        };
        self.note(format!("Idea: {idea}"));
        self.note(format!("Cost: {cost}"));
        Ok(())
    }
}
