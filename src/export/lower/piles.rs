//! A game that a rule or a formula states: `main` calls functions that are written afterwards,
//! when it is known which piles they are asked about.

use std::collections::BTreeMap;

use super::number::compare;
use super::{Binary, Expr, Frame, Function, Lowering, Span, Type, Value, Var};
use crate::base::{Error, Result};
use crate::lang::Slot;
use crate::lang::tree::{self, Kind, Signature};
use crate::problem::{Formulas, Game, Play, States};

/// The places in `Program::functions`.
pub const FORMULA: usize = 0;
pub const ATTEMPT: usize = 1;
pub const RULE: usize = 2;
pub const PERIOD: usize = 3;
pub const FUNCTIONS: usize = 4;

/// What each of those functions but `PERIOD` takes before the pile. Most of it is pruned.
#[derive(Clone)]
pub struct Tables {
    pub values: Var,
    pub search: Var,
    pub memo: Var,
    /// By the problem's slots.
    parameters: BTreeMap<Slot, Value>,
}

/// What `main` asks of the functions.
#[derive(Clone)]
pub struct Demand {
    tables: Tables,
    /// The largest number in any pile.
    pub largest: i128,
    /// For each coordinate.
    pub spans: Vec<Span>,
    pub piles: f64,
    /// How often the tables are built.
    pub builds: f64,
    pub is_constant: bool,
    /// False while all that is asked is who wins a lone pile.
    pub needs_values: bool,
}

impl<'a> Lowering<'a> {
    pub(super) fn prepare_piles(&mut self, formulas: &Formulas) {
        let slots = formulas.parameters();
        let is_constant = slots.iter().all(|slot| self.constants.contains_key(slot));
        let define = if is_constant {
            Self::define_lasting
        } else {
            Self::define_empty
        };
        let search = Type::Named(format!("Search<{}>", formulas.coordinates));
        let tables = Tables {
            values: define(self, "values", Type::U32.list()),
            search: define(self, "search", search.clone()),
            memo: define(self, "memo", search),
            parameters: slots
                .iter()
                .map(|slot| (*slot, self.frame.values[slot].clone()))
                .collect(),
        };
        let builds = if is_constant {
            1.0
        } else {
            self.work.likely_passes(0)
        };
        self.frame.tables = Some(tables.clone());
        self.piles = Some(Demand {
            tables,
            largest: 0,
            spans: Vec::new(),
            piles: 0.0,
            builds,
            is_constant,
            needs_values: false,
        });
    }

    pub(super) fn play_piles(
        &mut self,
        play: &Play,
        formulas: &Formulas,
        piles: &tree::Expr,
    ) -> Result<()> {
        let worth = |this: &mut Self, pile: Value| {
            let pile = this
                .components(pile)
                .into_iter()
                .map(|it| it.code)
                .collect();
            this.pile_value(formulas, pile)
        };
        if play.value.is_some() || !matches!(&piles.kind, Kind::List(piles) if piles.len() == 1) {
            self.need_values();
        }
        let value = match &piles.kind {
            Kind::List(piles) if piles.len() == 1 => {
                let pile = self.value(&piles[0])?;
                worth(self, pile)?
            }
            _ => {
                let value = self.define("value", Type::I64, Expr::Number(0));
                self.each(piles, "pile", &mut |this, pile| {
                    let worth = worth(this, pile)?;
                    this.accumulate(value, Binary::BitXor, worth.code);
                    Ok(())
                })?;
                Value::plain(
                    self.known(Expr::Var(value), Span::NATURAL),
                    Type::I64,
                    Span::NATURAL,
                )
            }
        };
        match value.ty {
            Type::Bool => self.decide(value.code),
            _ => self.decide_by_value(value, play.value),
        }
        Ok(())
    }

    fn need_values(&mut self) {
        self.piles
            .iter_mut()
            .for_each(|demand| demand.needs_values = true);
    }

    /// `g(..)`.
    pub(super) fn recur(&mut self, mut pile: Vec<Expr>) -> Result<Expr> {
        if self.frame.recursion.is_some() {
            return Ok(self.recur_in_formula(pile));
        }
        self.need_values();
        let value = match self.problem.play.as_ref().map(|play| &play.game) {
            Some(Game::Piles { formulas, .. }) => self.pile_value(formulas, pile)?,
            _ => {
                let pile = self.settled("pile", pile.swap_remove(0));
                let pile = self.number(pile);
                self.catalogue_pile(pile)?
            }
        };
        Ok(self.narrowed(value).code)
    }

    /// A number, or under `wins` a truth value.
    fn pile_value(&mut self, formulas: &Formulas, pile: Vec<Expr>) -> Result<Value> {
        let pile = self.position(pile);
        let spans: Vec<Span> = pile.iter().map(|number| self.span(number)).collect();
        let passes = self.work.likely_passes(0);
        let demand = self
            .piles
            .as_mut()
            .ok_or_else(|| Error::new("no game has been played here"))?;
        demand.piles += passes;
        demand.spans = match demand.spans.is_empty() {
            true => spans,
            false => demand
                .spans
                .iter()
                .zip(spans)
                .map(|(old, new)| old.union(new))
                .collect(),
        };
        demand.largest = demand.spans.iter().map(|span| span.high).max().unwrap_or(0);
        let Some(stated) = &formulas.formula else {
            return Ok(self.apply_for_value(RULE, &pile));
        };
        let answer = |this: &mut Self, function| match stated.states {
            States::Value => this.apply_for_value(function, &pile),
            States::Wins if function == FORMULA && super::formula::gives_truth(stated) => {
                Value::truth(this.apply(function, &pile))
            }
            States::Wins => Value::truth(this.apply(function, &pile).nonzero()),
        };
        let Some(covered) = &stated.piles else {
            return Ok(answer(self, FORMULA));
        };
        let end = |op, end: &i64| compare(op, pile[0].clone(), Expr::Number((*end).into()));
        let is_covered = end(Binary::GreaterOrEqual, covered.start())
            .with(Binary::And, end(Binary::LessOrEqual, covered.end()));
        self.choose(
            is_covered,
            |this| Ok(answer(this, FORMULA)),
            |this| Ok(answer(this, RULE)),
        )
    }

    /// The numbers of a pile, checked and cheap to repeat.
    pub(super) fn position(&mut self, pile: Vec<Expr>) -> Vec<Expr> {
        let checked = |number| {
            let number = self.natural(number);
            self.settled("pile", number)
        };
        pile.into_iter().map(checked).collect()
    }

    fn apply_for_value(&mut self, function: usize, pile: &[Expr]) -> Value {
        let code = self.known(self.apply(function, pile), Span::NATURAL);
        Value::plain(code, Type::I64, Span::NATURAL)
    }

    pub(super) fn apply(&self, function: usize, pile: &[Expr]) -> Expr {
        let mut arguments = vec![Expr::Lend(self.frame.sieve)];
        if let Some(tables) = &self.frame.tables {
            arguments.extend([tables.values, tables.search, tables.memo].map(Expr::Lend));
            arguments.extend(
                tables
                    .parameters
                    .values()
                    .filter(|it| is_passed(it))
                    .map(Value::lent),
            );
        }
        Expr::Apply(function, [&arguments, pile].concat())
    }

    pub(super) fn pile_functions(&mut self, provenance: &str) -> Result<()> {
        let (Some(Game::Piles { formulas, .. }), Some(mut demand)) = (
            self.problem.play.as_ref().map(|it| &it.game),
            self.piles.take(),
        ) else {
            return Ok(());
        };
        if let Some(stated) = &formulas.formula {
            self.alone(|this| this.formula_function(stated, &demand, provenance))?;
            let Some(covered) = &stated.piles else {
                return Ok(());
            };
            if demand.largest <= i128::from(*covered.end()) {
                demand.largest = demand.largest.min(i128::from(*covered.start() - 1).max(0));
                demand.spans[0] = Span::up_to(demand.largest);
            }
        }
        formulas.rule.as_ref().map_or(Ok(()), |rule| {
            self.alone(|this| this.rule_function(rule, &demand))
        })
    }

    /// Writes a function of the parameters and of a pile, whose numbers `body` is given.
    pub(super) fn function(
        &mut self,
        heading: Function,
        signature: &'a Signature,
        demand: &Demand,
        body: impl FnOnce(&mut Self, &Tables, &[Var]) -> Result<()>,
    ) -> Result<Function> {
        let (mut parameters, mut tables) = (Vec::new(), demand.tables.clone());
        let mut sieve = self.frame.sieve;
        for var in [
            &mut sieve,
            &mut tables.values,
            &mut tables.search,
            &mut tables.memo,
        ] {
            let like = self.program.variables[var.0].clone();
            *var = self.variable(&like.hint, like.ty);
            parameters.push(*var);
        }
        for (slot, value) in tables.parameters.iter_mut().filter(|it| is_passed(it.1)) {
            let var = self.variable(self.problem.scope.name(*slot), value.ty.clone());
            value.code = Expr::Var(var);
            parameters.push(var);
        }
        let names = signature.coordinate_names();
        let pile: Vec<Var> = names
            .iter()
            .map(|name| self.variable(name, Type::I64))
            .collect();
        parameters.extend(&pile);
        let values = signature
            .parameters
            .iter()
            .filter_map(|it| Some((it.slot, tables.parameters[&it.outer?].clone())));
        let (scope, source) = (&signature.scope, &signature.source);
        let frame = Frame {
            tables: Some(tables.clone()),
            ..Frame::new(scope, source, values.collect(), sieve)
        };
        let (outer_frame, outer_facts) = (
            std::mem::replace(&mut self.frame, frame),
            std::mem::take(&mut self.facts),
        );
        let written = self.block(|this| {
            for number in tables.parameters.values().filter(|it| it.ty == Type::I64) {
                this.facts.bound(&number.code, number.span);
            }
            body(this, &tables, &pile)
        });
        (self.frame, self.facts) = (outer_frame, outer_facts);
        Ok(Function {
            parameters,
            body: written?.0,
            ..heading
        })
    }

    /// Makes `pile` the position of the rule or formula being written.
    pub(super) fn stand_at(&mut self, signature: &Signature, pile: &[Var], spans: &[Span]) {
        for ((&slot, &var), &span) in signature.coordinates.iter().zip(pile).zip(spans) {
            let code = self.known(Expr::Var(var), span);
            self.frame
                .values
                .insert(slot, Value::plain(code, Type::I64, span));
        }
    }
}

impl Demand {
    pub(super) fn parameter(&self, slot: Slot) -> &Value {
        &self.tables.parameters[&slot]
    }
}

/// Constants are the same everywhere, and need not be passed.
fn is_passed(value: &Value) -> bool {
    !matches!(value.code, Expr::Table(_) | Expr::Number(_))
}

/// A function that has yet to get its parameters and its body.
pub fn heading(hint: &'static str, comment: String, result: Type) -> Function {
    Function {
        hint,
        comment,
        parameters: Vec::new(),
        result,
        body: Vec::new(),
    }
}
