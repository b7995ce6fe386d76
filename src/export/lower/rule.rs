//! A rule as loops over its options: in a table from pile 0 up where every move is certain to
//! shrink the pile, and otherwise in a memoised search.

use super::options::{Memory, Options, Shape};
use super::piles::{Demand, PERIOD, RULE, heading};
use super::trial::Trial;
use super::work::beyond_limits;
use super::{Binary, Expr, Lowering, Span, Stmt, Type};
use crate::base::Result;
use crate::base::text::grouped;
use crate::lang::Function;
use crate::lang::tree::{self, Clause, Kind, Move, Rule};
use crate::problem::outer_slots;
use crate::rules::{CompiledRule, Play};
use crate::sg::ProvedPeriod;

/// The bits of an index into a search's array, as in `runtime/search.rs`.
const DENSE_BITS: u32 = 22;

impl<'a> Lowering<'a> {
    pub(super) fn rule_function(&mut self, rule: &'a Rule, demand: &Demand) -> Result<()> {
        let moves: Vec<Move> = rule.moves.iter().map(|it| clipped(it, rule)).collect();
        let text = &rule.signature.text;
        let mut proved = None;
        if let Some(game) = self.constant_game(rule, demand) {
            proved = game.prove().ok().flatten();
            if proved
                .and_then(|proved| self.tabulate_period(&*game, proved, &Type::I64))
                .is_some()
            {
                // That function takes the place of this one, and ignores all but the pile.
                let period = self.program.functions[PERIOD].clone();
                let heading = heading(
                    "grundy",
                    format!("The Grundy value of one pile, under the rule {text}"),
                    Type::I64,
                );
                let mut function =
                    self.function(heading, &rule.signature, demand, |_, _, _| Ok(()))?;
                function.parameters.pop();
                function.parameters.extend(period.parameters);
                self.program.functions[RULE] = super::Function {
                    body: period.body,
                    ..function
                };
                return Ok(());
            }
        }
        if self.range_function(rule, demand)? {
            return Ok(());
        }
        let proved = proved.filter(|it| it.period.saltus == 0);
        let mut corner = Vec::from_iter(demand.spans.iter().map(|span| span.high));
        let mut draft = self.clone();
        let shape = draft.rule_search(rule, &moves, demand, &corner, None)?;
        let is_closed = shape.stays_within(&corner);
        let can_tabulate = shape.shrinks && is_closed && draft.hazards == self.hazards;
        let mut tabled = corner.clone();
        if let Some(ProvedPeriod { period, .. }) = proved {
            tabled[0] = tabled[0].min(i128::from(period.preperiod) + i128::from(period.length) - 1);
        }
        let mut trial = Trial::new(self, rule, &moves, demand);
        self.lacks_limit = tabled.iter().any(|&high| self.work.stated(high).is_none());
        let suits_a_table = |trial: &mut Trial| match self.lacks_limit {
            true => tabled.len() == 1 && !shape.halves,
            false => trial.allows_table(&tabled, demand),
        };
        if can_tabulate && suits_a_table(&mut trial) {
            return self.rule_table(rule, &moves, demand, &tabled, proved);
        }
        if self.work.stated(demand.largest).is_some() && !trial.allows_search(demand) {
            let why = format!(
                "no period is proved, and piles up to {} are too many to search by this rule",
                grouped(demand.largest as u128)
            );
            let hint = "lower the limit, state a \"value\" in a problem file, or see what --trust-pattern finds";
            return Err(beyond_limits(&why).with_hint(hint));
        }
        if !is_closed {
            corner = self.wider_corner(rule, &moves, demand)?;
        }
        self.rule_search(rule, &moves, demand, &corner, later_bits(&corner))?;
        self.note(
            "Idea: a position's Grundy value is the mex of its options, and piles add by xor."
                .into(),
        );
        self.note("Cost: the moves of each position that can be reached, at most twice.".into());
        Ok(())
    }

    /// Bounds on all the positions that can be reached, where moves leave the box of those asked.
    fn wider_corner(&self, rule: &'a Rule, moves: &[Move], demand: &Demand) -> Result<Vec<i128>> {
        let cube = vec![demand.largest; demand.spans.len()];
        let shape = self.clone().rule_search(rule, moves, demand, &cube, None)?;
        let bound = |(reach, asked): (&i128, &Span)| match shape.stays_within(&cube) {
            true => asked.high.max(*reach),
            false => Span::I64.high,
        };
        Ok(shape.reach.iter().zip(&demand.spans).map(bound).collect())
    }

    fn constant_game(
        &self,
        rule: &Rule,
        demand: &Demand,
    ) -> Option<std::rc::Rc<dyn crate::games::model::HeapGame>> {
        let arguments = outer_slots(&rule.signature).map(|slot| self.constants.get(&slot).cloned());
        let arguments: Vec<_> = arguments
            .collect::<Option<_>>()
            .filter(|_| demand.is_constant && demand.spans.len() == 1)?;
        CompiledRule::new(rule.clone())
            .game(&arguments, Play::Normal, self.brief_budget())
            .ok()?
            .heap_game()
    }

    fn rule_search(
        &mut self,
        rule: &'a Rule,
        moves: &[Move],
        demand: &Demand,
        corner: &[i128],
        bits: Option<u32>,
    ) -> Result<Shape> {
        let comment = format!(
            "The Grundy value of one pile, under the rule {}",
            rule.signature.text
        );
        let mut shape = None;
        self.program.functions[RULE] = self.function(
            heading("grundy", comment, Type::I64),
            &rule.signature,
            demand,
            |this, tables, start| {
                if let Some(bits) = bits {
                    let arguments = [Expr::Lend(tables.search), Expr::Number(bits.into())];
                    this.emit(Stmt::Do(Expr::call("lay_out", arguments)));
                }
                let seen = this.define_empty("seen", Type::Named("Seen".into()));
                let value = this.search(tables.search, start, |this, pile| {
                    let mut options = Options::new(pile, corner, Memory::Search(tables.search));
                    let mex = this.mex(rule, moves, seen, &mut options)?;
                    shape = Some(options.shape);
                    Ok(mex)
                })?;
                this.emit(Stmt::Return(value));
                Ok(())
            },
        )?;
        Ok(shape.expect("the options have been written"))
    }
}

/// The bits that a search's array should give each coordinate after the first, where an even
/// share would leave out some of the box.
fn later_bits(corner: &[i128]) -> Option<u32> {
    let width = |&high: &i128| i128::BITS - high.leading_zeros();
    let (later, count) = (corner[1..].iter().map(width).max()?, corner.len() as u32);
    let is_uneven = later.max(width(&corner[0])) > DENSE_BITS / count;
    (is_uneven && width(&corner[0]) + later * (count - 1) <= DENSE_BITS).then_some(later)
}

/// Ends `x-k for k in a..b` at `x`, since a larger `k` is no option and `b` may be huge.
fn clipped(kind: &Move, rule: &Rule) -> Move {
    let mut kind = kind.clone();
    let coordinates = &rule.signature.coordinates;
    for number in kind
        .parts
        .iter()
        .filter(|part| part.clauses.is_empty())
        .flat_map(|part| &part.position)
    {
        let Kind::Binary(Binary::Subtract, pile, take) = &number.kind else {
            continue;
        };
        for clause in &mut kind.clauses {
            if let (Kind::Variable(own), Kind::Variable(take), Clause::For(slots, list)) =
                (&pile.kind, &take.kind, clause)
                && let Kind::Range(_, last) = &mut list.kind
                && slots[..] == [*take]
                && coordinates.contains(own)
                && !coordinates.iter().any(|&slot| last.uses(slot))
            {
                **last = tree::Expr::int(
                    Kind::Call(Function::Min, vec![(**last).clone(), (**pile).clone()]),
                    last.at,
                );
            }
        }
    }
    kind
}
