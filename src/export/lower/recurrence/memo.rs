//! Where a search keeps its values: in a grid, at the number that a position got when it was first
//! met, or in the language's own map.

use super::super::list::tuple;
use super::super::{Binary, Expr, Lowering, Span, Stmt, Type, Value, Var};
use super::places::Grid;
use super::{Gives, Job, Memory, Recurrence, Search, Survey, item_for};
use crate::base::Result;
use crate::export::Language;

/// The most cells of a grid that a search keeps its values in, and that it clears in all.
const MOST_CELLS: f64 = 1.7e7;
const MOST_CLEARED: f64 = 2e8;
/// Where no bound is proved, the positions of so many bits in all still have a grid.
const SMALL_BITS: usize = 22;

enum Store {
    Grid(Grid),
    Numbered,
    /// Small positions have the even places, by a grid. The others are numbered, at the odd ones.
    Mixed(Grid),
    /// Python's keys cannot be lists, so there they are frozen.
    Map {
        freezes: bool,
    },
}

pub struct Memo {
    store: Store,
    gives: Gives,
    /// The type of a key.
    pub key: Type,
    item: Type,
    /// In a list, this is no value.
    unknown: i128,
    /// Nor is this. It marks a position on the stack, where one might reach itself.
    pub waiting: Option<i128>,
}

impl Survey {
    /// Whether a search keeps its values in an array, and needs no hashing.
    pub fn fits_a_grid(&self, recurrence: &Recurrence) -> bool {
        let fits = |cells| cells <= MOST_CELLS && cells * recurrence.builds <= MOST_CLEARED;
        self.cells().is_some_and(fits)
    }
}

impl Memo {
    fn in_map(&self, function: &str, values: Var, key: &Value) -> Option<Expr> {
        let key = match self.store {
            Store::Map { freezes: true } => Expr::call("frozen", [key.code.clone()]),
            Store::Map { .. } if function == "remember" => key.owned(),
            Store::Map { .. } => key.code.clone().borrowed(),
            Store::Grid(_) | Store::Numbered | Store::Mixed(_) => return None,
        };
        Some(Expr::call(function, [Expr::Lend(values), key]))
    }

    /// Whether the list holds `mark` at `key`.
    pub fn holds(mark: i128, values: Var, key: &Value) -> Expr {
        item(values, key).equals(mark)
    }

    /// A position that is waiting has been met.
    pub fn has_met(&self, values: Var, key: &Value) -> Expr {
        let in_list = || Self::holds(self.unknown, values, key).negated();
        self.in_map("has_key", values, key).unwrap_or_else(in_list)
    }

    pub fn load(&self, values: Var, key: &Value) -> Expr {
        let in_list = || self.gives.loaded(item(values, key), &self.item);
        self.in_map("value_at", values, key).unwrap_or_else(in_list)
    }

    pub fn save(&self, values: Var, key: &Value, value: Expr) -> Stmt {
        match self.in_map("remember", values, key) {
            Some(Expr::Call(name, given)) => Stmt::call(&name, [given, vec![value]].concat()),
            _ => Stmt::Store(item(values, key), self.gives.stored(value, &self.item)),
        }
    }

    /// Whether `value` is sure not to be taken for a mark.
    pub fn is_no_mark(&self, value: &Expr) -> Expr {
        match self.unknown < 0 && self.gives.span().low <= self.unknown {
            true => value.clone().above(self.unknown),
            false => Expr::Bool(true),
        }
    }
}

fn natural(code: Expr) -> Value {
    Value::int(code, Span::NATURAL)
}

pub fn item(values: Var, key: &Value) -> Expr {
    Expr::Var(values).index(key.code.clone())
}

impl Lowering<'_> {
    pub(super) fn memo(&mut self, job: Job, search: Search) -> Memo {
        let (survey, gives) = (job.survey, job.definition.gives);
        let language = self.target.language;
        let (span, width) = (gives.span(), survey.highs.len());
        let (item, unknown, step) = match item_for(Span::new(span.low, span.high + 2)) {
            Type::U8 => (Type::U8, span.high + 1, 1),
            _ => (item_for(span), span.low.clamp(Span::I64.low + 3, 0) - 1, -1),
        };
        let (store, key) = if survey.fits_a_grid(job.recurrence) {
            let grid = Grid::new((0..width).collect(), survey);
            (Store::Grid(grid), Type::I64)
        } else if search.allows_a_map {
            let key = match width {
                _ if survey.has_lists() => Type::I64.list(),
                1 => Type::I64,
                // C++98 has no wider tuple than a pair.
                3.. if language == Language::Cpp => Type::I64.list(),
                _ => Type::Tuple(Box::new(Type::I64), width),
            };
            let freezes = key.is_list() && language == Language::Python;
            (Store::Map { freezes }, key)
        } else if !survey.has_lists()
            && width <= 3
            && job.recurrence.is_kept_throughout()
            && language != Language::Python
        {
            (
                Store::Mixed(Grid::cube(width, 1 << (SMALL_BITS / width))),
                Type::I64,
            )
        } else {
            (Store::Numbered, Type::I64)
        };
        let values = &mut self.program.variables[job.recurrence.memory.values.0];
        values.hint = "memo".into();
        values.ty = match store {
            Store::Map { .. } => Type::Map(Box::new(key.clone()), Box::new(gives.ty())),
            Store::Grid(_) | Store::Numbered | Store::Mixed(_) => item.clone().list(),
        };
        self.keep_beside(job.recurrence, "stack", key.clone().list());
        let may_cycle = survey.order.is_none() && survey.depth.is_none() && !self.target.is_short;
        let waiting = may_cycle.then_some(unknown + step);
        Memo {
            store,
            gives,
            key,
            item,
            unknown,
            waiting,
        }
    }

    /// Finds room for the value of `position`, and gives its key.
    pub(super) fn key(
        &mut self,
        job: Job,
        memo: &Memo,
        memory: Memory,
        position: &[Value],
    ) -> Result<Value> {
        let place = match &memo.store {
            Store::Map { .. } => return Ok(self.packed(position, &memo.key)),
            Store::Numbered => self.numbered(memory.positions, position),
            Store::Mixed(grid) => {
                let side = Expr::Number(1 << (SMALL_BITS / position.len()));
                let each = position
                    .iter()
                    .map(|it| it.code.clone().below(side.clone()));
                let is_small = Expr::all(each);
                let twice = |it: Expr| it.times(2);
                let small = |_: &mut Self| Ok(natural(twice(grid.cell(position))));
                let large = |this: &mut Self| {
                    Ok(natural(
                        twice(this.numbered(memory.positions, position)).plus(1),
                    ))
                };
                let older = self.program.variables.len();
                let place = self.choose(is_small, small, large)?;
                self.call_new(&place, older, "place");
                place.code
            }
            Store::Grid(grid) => {
                self.require_within(job, grid, position);
                grid.cell(position)
            }
        };
        let place = match place {
            Expr::Var(_) => place,
            _ => self.define_int("place", place),
        };
        let unknown = memo.unknown;
        self.emit(Stmt::Comment(format!(
            "{unknown} stands for a value that is not yet known."
        )));
        let is_new = Expr::Var(memory.values).length().at_most(place.clone());
        let room = match memo.store {
            Store::Numbered => Stmt::Push(memory.values, Expr::Number(unknown)),
            _ => super::places::grown(memory.values, place.clone().shifted(1), unknown),
        };
        self.emit(Stmt::when(is_new, [room]));
        Ok(natural(place))
    }

    /// The position that has `key`, with these names and types.
    pub(super) fn position_with(
        &mut self,
        key: &Value,
        memo: &Memo,
        memory: Memory,
        like: &[(String, Type)],
    ) -> Result<Vec<Value>> {
        let in_grid =
            |grid: &Grid, cell| Vec::from_iter(grid.position(cell).into_iter().map(natural));
        Ok(match &memo.store {
            Store::Map { .. } if like.len() == 1 => vec![key.clone()],
            Store::Map { .. } => self.unpacked(key.code.clone(), like),
            Store::Numbered => self.position_numbered(memory.positions, key.code.clone(), like),
            Store::Grid(grid) => in_grid(grid, &key.code),
            Store::Mixed(grid) => {
                let [half, odd] = [Binary::Divide, Binary::Modulo]
                    .map(|op| key.code.clone().with(op, Expr::Number(2)));
                let whole = |mut numbers: Vec<Value>| {
                    if like.len() == 1 {
                        numbers.remove(0)
                    } else {
                        tuple(numbers)
                    }
                };
                let small = |_: &mut Self| Ok(whole(in_grid(grid, &half)));
                let large = |this: &mut Self| {
                    Ok(whole(this.position_numbered(
                        memory.positions,
                        half.clone(),
                        like,
                    )))
                };
                let position = self.choose(odd.zero(), small, large)?;
                self.components(position)
            }
        })
    }
}
