//! A game that a rule or a formula states. `main` calls functions that are written afterwards, when
//! it is known which positions they are asked about.

mod arguments;
mod coordinates;
mod cost;
mod formula;
mod method;
mod moves;
mod retrograde;
mod subset;
mod trial;
mod turn;

pub use subset::Masked;
use turn::Valuing;

use super::number::compare;
use super::piles::Shortcut;
use super::recurrence::{Gives, Recurrence};
use super::{Binary, Expr, Lowering, Span, Stmt, Type, Value};
use crate::base::{Error, Result};
use crate::lang::tree::{self, Kind, Part, Payoff, Players, Rule};
use crate::problem::{Formulas, Game, PileFormula, Play, States};

/// What `main` has asked of the rule and of the formula.
#[derive(Clone)]
pub struct Asked {
    rule: Recurrence,
    formula: Recurrence,
    shortcut: Option<Shortcut>,
}

impl<'a> Lowering<'a> {
    fn formulas(&self) -> Option<&'a Formulas> {
        match &self.problem.play.as_ref()?.game {
            Game::Piles { formulas, .. } | Game::Positions { formulas, .. } => Some(formulas),
            Game::Catalogue { .. } | Game::Condition(_) => None,
        }
    }

    pub fn plays_positions(&self) -> bool {
        self.formulas().is_some()
    }

    pub fn prepare_positions(&mut self) -> Result<()> {
        let formulas = self.formulas().expect("the game has a rule or a formula");
        let parameters = formulas.parameters();
        let is_constant = parameters.iter().all(|it| self.constants.contains_key(it));
        let mut asked = Asked {
            rule: self.start_recurrence(is_constant),
            formula: self.start_recurrence(is_constant),
            shortcut: self.shortcut(formulas)?,
        };
        if let Some(rule) = &formulas.rule {
            asked
                .rule
                .keep(self.shared_by_positions(&rule.signature, rule.expressions())?);
        }
        if let Some(PileFormula { formula, .. }) = &formulas.formula {
            let body = std::iter::once(&formula.body);
            asked
                .formula
                .keep(self.shared_by_positions(&formula.signature, body)?);
        }
        self.positions = Some(asked);
        Ok(())
    }

    /// Decides the game by the value of its one position.
    pub fn decide_position(&mut self, play: &Play, formulas: &Formulas, value: Value) {
        match (&value.ty, formulas.payoff()) {
            (Type::Bool, _) => self.decide(value.code),
            (_, Payoff::Grundy) if play.value.is_none() => self.decide(value.code.nonzero()),
            (_, Payoff::Grundy) => self.decide_by_value(value, play.value),
            (_, Payoff::Outcome | Payoff::Score) => self.decide_by_score(value, play.score),
        }
    }

    pub fn play_positions(
        &mut self,
        play: &Play,
        formulas: &Formulas,
        start: &[Part],
    ) -> Result<()> {
        if let [part] = start
            && part.is_plain()
        {
            let value = match self.by_mask(play, formulas, &part.position)? {
                Some(value) => value,
                None => self.value_of(formulas, &part.position)?,
            };
            self.decide_position(play, formulas, value);
            return Ok(());
        }
        let sum = self.define("value", Type::I64, Expr::Number(0));
        for part in start {
            self.clauses(&part.clauses, &mut |this| {
                let copies = part.copies.as_ref().map(|it| this.int(it)).transpose()?;
                let copies = copies.map(|copies| this.natural(copies));
                let is_odd = this.is_odd(copies);
                this.when(is_odd, |this| {
                    let value = this.value_of(formulas, &part.position)?;
                    this.accumulate(sum, Binary::BitXor, value.code);
                    Ok(())
                })
            })?;
        }
        self.decide_by_sum(play, sum);
        Ok(())
    }

    /// `sum` holds the xor of the positions' values.
    pub fn decide_by_sum(&mut self, play: &Play, sum: super::Var) {
        let sum = self.known(Expr::Var(sum), Span::NATURAL);
        let sum = self.number(sum);
        self.decide_by_value(sum, play.value);
    }

    /// The value of `start`, if all the subsets of its list are few enough to search.
    fn by_mask(
        &mut self,
        play: &Play,
        formulas: &Formulas,
        start: &[tree::Expr],
    ) -> Result<Option<Value>> {
        let Some(masked) = self.masked.filter(|_| formulas.formula.is_none()) else {
            return Ok(None);
        };
        let mut draft = self.clone();
        let mut position = draft.start(formulas.layout(), start)?;
        let mut mask = Expr::Number(0);
        if let Some(slot) = masked.items {
            let length = draft.length(&position[masked.axis]);
            let count = draft.arithmetic(Binary::ShiftLeft, Expr::Number(1), length);
            mask = count.plus(-1);
            draft
                .frame
                .values
                .insert(slot, position[masked.axis].clone());
        }
        let mask = draft.number(mask);
        position[masked.axis] = if masked.items.is_some() {
            draft.named("all", mask)
        } else {
            mask
        };
        masked
            .counters
            .iter()
            .for_each(|it| drop(position.remove(it.axis)));
        let gives = match gives(&masked.rule) {
            _ if masked.rule.is_impartial() && play.value.is_none() => Gives::Truth,
            gives => gives,
        };
        let mut asked = draft.start_recurrence(false);
        let value = draft.ask_rule(&masked.rule, &mut asked, position, gives);
        let valuing = Valuing {
            counters: &masked.counters,
            ..Valuing::new(&masked.rule, gives)
        };
        let survey = draft.survey_rule(&valuing, &asked)?;
        if !draft.box_is_searchable(&asked, &survey) {
            return Ok(None);
        }
        draft.solve_rule(valuing, &asked, &survey)?;
        let name = masked.rule.signature.scope.name(masked.mask);
        draft.note(format!(
            "The list {name} is kept as a mask: a bit for each item that it may hold."
        ));
        *self = draft;
        Ok(Some(value))
    }

    /// The first player is to move.
    fn ask_rule(
        &mut self,
        rule: &Rule,
        asked: &mut Recurrence,
        mut position: Vec<Value>,
        gives: Gives,
    ) -> Value {
        if matches!(rule.players, Players::Alternating(_)) {
            position.push(self.number(Expr::Number(0)));
        }
        self.ask(asked, position, gives)
    }

    fn is_odd(&mut self, copies: Option<Expr>) -> Expr {
        copies.map_or(Expr::Bool(true), |copies| {
            self.arithmetic(Binary::BitAnd, copies, Expr::Number(1))
                .nonzero()
        })
    }

    /// `g(..)` or `result(..)`.
    pub fn position_call(&mut self, call: &tree::Expr, position: &[tree::Expr]) -> Result<Expr> {
        let formulas = self.formulas().expect("the game is played on positions");
        let value = match self.frame.recall.is_some() {
            true => self
                .start(formulas.layout(), position)
                .map(|it| self.recall(it))?,
            false => self.value_of(formulas, position)?,
        };
        Ok(match (value.ty, &call.kind) {
            (Type::Bool, Kind::Result(_)) => {
                let outcome = value.code.select(Expr::Number(1), Expr::Number(-1));
                self.known(outcome, OUTCOMES)
            }
            (Type::Bool, _) => self.counted(value.code),
            _ => value.code,
        })
    }

    fn value_of(&mut self, formulas: &Formulas, position: &[tree::Expr]) -> Result<Value> {
        let position = self.start(formulas.layout(), position)?;
        self.value_at(formulas, position)
    }

    /// Asks the formula where there is one, and otherwise the rule.
    pub fn value_at(&mut self, formulas: &Formulas, position: Vec<Value>) -> Result<Value> {
        let by_rule = |this: &mut Self| {
            let rule = formulas
                .rule
                .as_ref()
                .expect("a rule answers where no formula does");
            let shortcut = this.positions.as_ref().and_then(|it| it.shortcut.clone());
            let position = position.iter().map(|it| match it.ty.is_list() {
                true => it.clone(),
                false => this.number(it.code.clone()),
            });
            let position = position.collect();
            let value = this.by_shortcut(shortcut.as_ref(), position, |this, position| {
                this.asking(|this, it| {
                    // A closed form may be as large as its pile.
                    let is_closed_form = matches!(shortcut, Some(Shortcut::Takes(_)));
                    let gives = if is_closed_form {
                        Gives::Number(Span::NATURAL)
                    } else {
                        gives(rule)
                    };
                    this.ask_rule(rule, &mut it.rule, position, gives)
                })
            })?;
            Ok(
                match formulas.payoff() != rule.payoff && value.ty != Type::Bool {
                    true => Value::truth(compare(Binary::Greater, value.code, Expr::Number(0))),
                    false => value,
                },
            )
        };
        let Some(stated) = &formulas.formula else {
            return by_rule(self);
        };
        let by_formula = |this: &mut Self| {
            let value = this.asking(|this, it| {
                this.ask(&mut it.formula, position.clone(), formula::gives(stated))
            })?;
            Ok(match (stated.states, &value.ty) {
                (States::Wins, Type::I64) => Value::truth(value.code.nonzero()),
                _ => value,
            })
        };
        let Some(covered) = &stated.piles else {
            return by_formula(self);
        };
        let [first, last] = [covered.start(), covered.end()].map(|&end| Expr::Number(end.into()));
        let is_covered = self.ordered(&first, &position[0].code);
        let is_covered = is_covered.and(self.ordered(&position[0].code, &last));
        self.choose(is_covered, by_formula, by_rule)
    }

    fn asking(&mut self, ask: impl FnOnce(&mut Self, &mut Asked) -> Value) -> Result<Value> {
        let no_game = || Error::new("no game has been played here");
        let mut asked = self.positions.take().ok_or_else(no_game)?;
        let value = ask(self, &mut asked);
        self.positions = Some(asked);
        Ok(value)
    }

    /// Makes each call in `main` a condition, if each Grundy value is only compared with 0.
    fn ask_only_who_wins(&mut self, asked: &Recurrence) -> bool {
        let (mut code, mut others) = (self.code.clone(), 0);
        Stmt::rewrite(&mut code, &mut |expr| {
            others += usize::from(asked.is_called_by(expr));
            if let Expr::Binary(
                op @ (Binary::Equal | Binary::NotEqual | Binary::Greater),
                call,
                zero,
            ) = expr
                && asked.is_called_by(call)
                && **zero == Expr::Number(0)
            {
                others -= 1;
                *expr = call.clone().agrees_with(Expr::Bool(*op != Binary::Equal));
            }
        });
        if others == 0 {
            self.code = code;
        }
        others == 0
    }

    /// Writes the functions that `main` has called.
    pub fn position_functions(&mut self, provenance: &str) -> Result<()> {
        let (Some(formulas), Some(asked)) = (self.formulas(), self.positions.take()) else {
            return Ok(());
        };
        if let Some(stated) = formulas
            .formula
            .as_ref()
            .filter(|_| asked.formula.is_asked())
        {
            self.solve_formula(stated, &asked.formula, provenance)?;
        }
        let Some(rule) = formulas.rule.as_ref().filter(|_| asked.rule.is_asked()) else {
            return Ok(());
        };
        if let Some(Shortcut::Takes(takes)) = &asked.shortcut
            && self.solve_takes(rule, takes, &asked.rule)?
        {
            return Ok(());
        }
        let mut valuing = Valuing::new(rule, gives(rule));
        if rule.is_impartial() && !moves::has_sums(rule) && self.ask_only_who_wins(&asked.rule) {
            valuing.gives = Gives::Truth;
        }
        let survey = self.survey_rule(&valuing, &asked.rule)?;
        self.solve_rule(valuing, &asked.rule, &survey)
    }
}

const OUTCOMES: Span = Span::new(-1, 1);

/// What `main` takes the rule's function to give.
fn gives(rule: &Rule) -> Gives {
    let mut results = rule.ends.iter().map(|end| &end.result).chain([&rule.stuck]);
    let draws = rule.endless == Some(crate::base::Outcome::Draw);
    match rule.payoff {
        Payoff::Grundy => Gives::Number(Span::up_to(i32::MAX.into())),
        Payoff::Outcome if draws || !results.all(super::output::is_decisive) => {
            Gives::Number(OUTCOMES)
        }
        Payoff::Outcome => Gives::Truth,
        Payoff::Score => Gives::Number(Span::I64),
    }
}
