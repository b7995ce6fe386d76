//! A game of the catalogue: a call of its kernel, or of the table of its proved period.

use super::output::Verdict;
use super::piles::PERIOD;
use super::{Binary, Expr, Lowering, Span, Stmt, Type, Value, hint_of};
use crate::base::text::joined;
use crate::base::{Error, Result};
use crate::games::model::{Entry, Field, Solved};
use crate::lang::problem::{Game, Operand, Play};
use crate::lang::tree::{self, Kind};
use crate::sg::{Code, Period};

/// The largest pile of a subtraction game whose outcome comes from a table of bits.
const LARGEST_PILE_BY_BITS: f64 = 1e8;

/// A game whose parameters are known.
#[derive(Clone)]
pub struct Prepared {
    entry: &'static Entry,
    /// The start of its kernel's names.
    stem: String,
    /// What its kernel takes before the fields of a case.
    state: Vec<Expr>,
    /// In the order of its arguments, without the position.
    parameters: Vec<Value>,
    method: Method,
    /// How often its tables are built.
    builds: f64,
}

#[derive(Clone)]
enum Method {
    Formula,
    Period,
    /// `by_bits` holds what the kernel for outcomes takes before the pile.
    Subtraction {
        by_bits: Vec<Expr>,
        period: Option<Period>,
    },
    /// A table of n values costs `factor * n^degree` steps.
    Splits {
        factor: f64,
        degree: i32,
    },
}

impl Lowering<'_> {
    pub(super) fn prepare_catalogue(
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
        match (game.entry.name, &game.parameters[..]) {
            ("wythoff" | "euclid" | "graph" | "tree", _) => {}
            ("subtraction", [takes]) => self.each_of(takes, "take", &mut |this, take| {
                let is_move = this.ordered(&least, &take.code);
                this.require(is_move);
                Ok(())
            })?,
            (_, numbers) => {
                for number in numbers {
                    let holds = self.ordered(&least, &number.code);
                    self.require(holds);
                    least = number.code.clone();
                }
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
                let opening = kernel
                    .rust
                    .lines()
                    .map_while(|line| line.strip_prefix("//!"))
                    .take_while(|line| !line.is_empty());
                self.note(format!("Idea and cost:{}", opening.collect::<String>()));
                return Ok(());
            }
        };
        self.note(format!("Idea: {idea}"));
        self.note(format!("Cost: {cost}"));
        Ok(())
    }

    /// `expr` as a kernel takes it. In a graph or a tree, `vertices` is their number.
    fn argument(
        &mut self,
        field: Field,
        expr: &tree::Expr,
        entry: &Entry,
        vertices: Option<&Value>,
    ) -> Result<Value> {
        let vertices = vertices.filter(|_| ["graph", "tree"].contains(&entry.name));
        let (hint, item) = match field {
            Field::List(name) => (name, Type::U64),
            Field::Pairs(name) | Field::TreeEdges(name) => (name, Type::Named("Pair".into())),
            _ => {
                let number = self.operand(expr)?;
                let number = self.widened(number);
                let is_cheap =
                    number.code.constant().is_some() || matches!(number.code, Expr::Var(_));
                let hint = if let Field::Number(name) = field {
                    name
                } else {
                    "number"
                };
                return Ok(if is_cheap {
                    number
                } else {
                    self.named(hint, number)
                });
            }
        };
        if let Kind::Variable(slot) = &expr.kind
            && self.frame.values[slot].ty == item.clone().list()
            && vertices.is_none()
        {
            return self.operand(expr);
        }
        let list = self.define_empty(hint, item.clone().list());
        let (depth, mut first, mut span, mut length) = (self.work.depth(), None, None, 0);
        self.each_operand(
            expr,
            hint_of(expr, self.frame.scope, "item").trim_end_matches('s'),
            &mut |this, number| {
                let mut number = this.widened(number);
                if let Some(vertices) = vertices {
                    number = this.named("vertex", number);
                    let (above, below) = (
                        this.ordered(&Expr::Number(1), &number.code),
                        this.ordered(&number.code, &vertices.code),
                    );
                    this.require(above.with(Binary::And, below));
                }
                this.afford_items(expr.at, "this list", this.work.likely_passes(depth))?;
                span = Some(span.map_or(number.span, |span| number.span.union(span)));
                length = (length + this.work.most_passes(depth)).min(Span::I64.high);
                match first.take() {
                    Some(first) => this.emit(Stmt::Push(
                        list,
                        Expr::call("pair_of", [first, number.code]),
                    )),
                    None if item == Type::U64 => this.emit(Stmt::Push(list, number.code)),
                    None => first = Some(number.code),
                }
                Ok(())
            },
        )?;
        Ok(Value {
            code: Expr::Var(list),
            ty: item.list(),
            span: span.unwrap_or(Span::point(0)),
            lengths: vec![length],
        })
    }

    fn prepared(&self) -> Result<Prepared> {
        self.catalogue
            .clone()
            .ok_or_else(|| Error::new("no game has been played here"))
    }

    pub(super) fn play_catalogue(&mut self, play: &Play, arguments: &[Operand]) -> Result<()> {
        let game = self.prepared()?;
        let (entry, position) = (
            game.entry,
            &arguments[Game::position_index(game.entry, arguments)].expr,
        );
        let field = entry.layout[if game.starts_with_its_pile() {
            0
        } else {
            entry.layout.len() - 1
        }];
        let is_sum_of_cases = game.starts_with_its_pile() && position.ty.item().is_some();
        if is_sum_of_cases && entry.solved == Solved::ForOutcome {
            return self.play_counting(&game, position);
        }
        if is_sum_of_cases || matches!(game.method, Method::Period) {
            let value = self.define("value", Type::U64, Expr::Number(0));
            let mut span = Span::point(0);
            self.each_operand(position, "pile", &mut |this, pile| {
                let worth = this.catalogue_pile(pile)?;
                span = span.union(worth.span.bits());
                this.accumulate(value, Binary::BitXor, worth.code);
                Ok(())
            })?;
            self.decide_by_value(Value::plain(Expr::Var(value), Type::U64, span), play.value);
            return Ok(());
        }
        if let (Method::Subtraction { by_bits, .. }, Kind::List(piles), None) =
            (&game.method, &position.kind, play.value)
            && let [pile] = &piles[..]
        {
            let pile = self.operand(pile)?;
            if let Some(largest) = self
                .work
                .stated(pile.span.high)
                .filter(|&it| it <= LARGEST_PILE_BY_BITS)
            {
                let takes = self.work.likely(game.parameters[0].lengths[0]);
                self.afford(
                    play.at,
                    "the table of piles",
                    game.builds * largest * (takes / 64.0 + 0.5),
                )?;
                let pile = self.widened(pile).code;
                self.decide(Expr::call(
                    "subtraction_first_wins",
                    [&by_bits[..], &[pile]].concat(),
                ));
                return Ok(());
            }
        }
        let position = self.argument(field, position, entry, game.parameters.first())?;
        self.afford_tables(&game, position.span.high)?;
        self.call_kernel(&game, play, &position);
        Ok(())
    }

    /// Several piles of `count:m` are misère Nim on the piles mod (m + 1).
    fn play_counting(&mut self, game: &Prepared, piles: &tree::Expr) -> Result<()> {
        let residues = self.define_empty("residues", Type::U64.list());
        self.each_operand(piles, "pile", &mut |this, pile| {
            let pile = this.widened(pile);
            this.emit(Stmt::Push(
                residues,
                Expr::call("bash_value", game.arguments(&pile)),
            ));
            Ok(())
        })?;
        self.decide(Expr::call(
            "misere_nim_first_wins",
            [Expr::Var(residues).borrowed()],
        ));
        Ok(())
    }

    fn call_kernel(&mut self, game: &Prepared, play: &Play, position: &Value) {
        let call = |entry_point| {
            Expr::call(
                &format!("{}_{entry_point}", game.stem),
                game.arguments(position),
            )
        };
        let unsigned = |code| Value::plain(code, Type::U64, game.values_for(position.span));
        match (game.entry.name, play.value) {
            _ if play.take.is_some() => {
                let take = self.named(
                    "take",
                    Value::plain(call("take"), Type::U64, Span::up_to(position.span.high)),
                );
                self.decide_by_value(take, play.take);
            }
            ("graph", Some(_)) => {
                let value = Expr::call("natural", [Expr::call("answer_code", [call("value")])]);
                self.decide_by_value(Value::plain(value, Type::I64, Span::NATURAL), play.value);
            }
            ("graph", None) => {
                let answer = Expr::Var(self.define(
                    "answer",
                    Type::I64,
                    Expr::call("answer_code", [call("first_wins")]),
                ));
                let is_draw = answer.clone().with(Binary::Less, Expr::Number(0));
                let is_alone = Expr::Length(Box::new(position.code.clone()))
                    .with(Binary::Equal, Expr::Number(1));
                self.require(is_draw.clone().negated().with(Binary::Or, is_alone));
                self.verdict = Some(Verdict {
                    first_wins: answer.is_nonzero(),
                    is_draw: Some(is_draw),
                });
            }
            (name, None) if name == "lasker" || game.entry.solved == Solved::ForOutcome => {
                self.decide(call("first_wins"))
            }
            (name, _) => {
                if name == "lasker" && position.span.high == Span::U64.high {
                    self.require(call("carry").negated());
                }
                self.decide_by_value(unsigned(call("value")), play.value);
            }
        }
    }

    /// The value of one pile, as a u64.
    pub(super) fn catalogue_pile(&mut self, pile: Value) -> Result<Value> {
        let game = self.prepared()?;
        let mut pile = self.widened(pile);
        let span = game.values_for(pile.span);
        self.afford_tables(&game, pile.span.high)?;
        if let Method::Period = game.method {
            return Ok(Value::plain(
                Expr::Apply(PERIOD, vec![pile.code]),
                Type::U64,
                span,
            ));
        }
        if !game.starts_with_its_pile() {
            let alone = self.define_empty("alone", Type::U64.list());
            self.emit(Stmt::Push(alone, pile.code));
            (pile.code, pile.ty) = (Expr::Var(alone), Type::U64.list());
        }
        Ok(Value::plain(
            Expr::call(&format!("{}_value", game.stem), game.arguments(&pile)),
            Type::U64,
            span,
        ))
    }

    fn afford_tables(&mut self, game: &Prepared, largest: i128) -> Result<()> {
        let at = self.problem.play.as_ref().map_or(0, |play| play.at);
        let Some(largest) = self.work.stated(largest) else {
            self.lacks_limit |= matches!(
                game.method,
                Method::Splits { .. } | Method::Subtraction { .. }
            );
            return Ok(());
        };
        let (size, steps) = match &game.method {
            Method::Formula if game.entry.name == "dynamic" => {
                // Its kernel lists about min(n / k, k ln n) runs of losing piles, for each case.
                let factor = game.parameters[0].span.high as f64;
                let runs = (factor * largest.ln()).min((largest * largest.ln()).sqrt());
                self.afford_items(at, "the list of losing piles", runs)?;
                return self.afford_each(at, "listing the losing piles", runs);
            }
            Method::Formula | Method::Period => return Ok(()),
            Method::Splits { factor, degree } => (largest, factor * largest.powi(*degree)),
            Method::Subtraction { period, .. } => {
                let (takes, window) = (
                    &game.parameters[0],
                    self.work.likely(game.parameters[0].span.high),
                );
                // No theorem says so, but periods seldom exceed the cube of the largest take.
                let needed = period.map_or(window.powi(3), |it| {
                    2.0 * (it.preperiod as f64 + it.length as f64 + window)
                });
                (
                    largest.min(needed),
                    largest.min(needed) * self.work.likely(takes.lengths[0]),
                )
            }
        };
        self.afford(at, "the table of piles", steps * game.builds)?;
        self.afford_items(at, "the table of piles", size)
    }
}

impl Prepared {
    fn starts_with_its_pile(&self) -> bool {
        matches!(self.entry.layout.last(), Some(Field::Number(_)))
    }

    fn arguments(&self, position: &Value) -> Vec<Expr> {
        let mut arguments: Vec<Expr> = self.parameters.iter().map(Value::lent).collect();
        arguments.insert(
            if self.starts_with_its_pile() {
                0
            } else {
                arguments.len()
            },
            position.lent(),
        );
        [self.state.clone(), arguments].concat()
    }

    /// What a position of such numbers may be worth.
    fn values_for(&self, numbers: Span) -> Span {
        match self.entry.name {
            "nim" | "staircase" | "bash" | "bash-sum" | "range" | "subtraction" | "prime-power" => {
                numbers.bits()
            }
            _ => Span::U64,
        }
    }
}
