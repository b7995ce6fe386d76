//! `game` lines.

use super::statement::{Statement, at_line_end};
use super::steps::Draft;
use crate::base::text::{joined, quoted};
use crate::base::{Budget, Error, Result};
use crate::games::catalogue;
use crate::games::model::{Entry, Field, PileForm, Solved, no_value};
use crate::lang::syntax::{Name, Parser};
use crate::lang::tree::{Expr, Kind, Payoff};
use crate::lang::{Slot, Type};
use crate::problem::{Game, Operand, Play, Step};

impl Draft<'_> {
    /// Also reads a `wins` line that stands in place of a game.
    pub fn game(&mut self, line: &Statement, parser: &mut Parser) -> Result<()> {
        if self.play.is_some() {
            return Err(line.error("a problem has one game, and this is a second"));
        }
        let game = if line.keyword == "wins" {
            Game::Condition(self.number(parser)?)
        } else if ["rule", "value", "wins"]
            .iter()
            .any(|word| parser.eat(word))
        {
            self.pile_game(line, parser)?
        } else {
            self.catalogue_game(parser)?
        };
        let settled = self.parameters(&game).into_iter();
        let depth = settled.filter_map(|slot| self.depths.get(&slot)).max();
        self.blocks[depth.copied().unwrap_or(0)].push(Step::Prepare);
        self.push(Step::Play);
        let (value, take) = (self.result("value"), self.result("take"));
        let is_scored = game.payoff() == Payoff::Score && self.scope.find("score").is_none();
        let score = is_scored.then(|| self.declare("score", Type::Int));
        let at = line.at;
        self.play = Some(Play {
            game,
            at,
            value,
            take,
            score,
            answer: None,
        });
        self.played = true;
        Ok(())
    }

    fn parameters(&self, game: &Game) -> Vec<Slot> {
        match game {
            Game::Catalogue {
                entry, arguments, ..
            } => {
                let position = Game::position_index(entry, arguments);
                let others = arguments.iter().enumerate().filter(|it| it.0 != position);
                others.flat_map(|(_, it)| it.expr.variables()).collect()
            }
            Game::Piles { formulas, .. } | Game::Positions { formulas, .. } => {
                Vec::from_iter(formulas.parameters())
            }
            Game::Condition(_) => Vec::new(),
        }
    }

    fn catalogue_game(&mut self, parser: &mut Parser) -> Result<Game> {
        let name = parser.raw(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
        if name.text.is_empty() {
            return Err(parser.expected("the name of a game, or \"rule\""));
        }
        let unknown = || self.source.locate(name.at, catalogue::unknown(name.text));
        let entry = catalogue::find(name.text).ok_or_else(unknown)?;
        if entry.layout.contains(&Field::Cases) {
            let message = "a problem has one game; state a sum of different games as a rule";
            return Err(self.source.error(name.at, message));
        }
        let has_colon = parser.eat(":");
        let code = entry
            .layout
            .contains(&Field::Code)
            .then(|| self.code(entry, parser));
        let code = code.transpose()?;
        let mut fields: Vec<Field> = entry.layout.to_vec();
        fields.retain(|field| !matches!(field, Field::Length(_) | Field::Code));

        let mut parameters = Vec::new();
        while has_colon && code.is_none() && (parameters.is_empty() || parser.eat(",")) {
            parameters.push(self.checked(&parser.complete_expression()?)?);
        }
        let mut given = Vec::new();
        while !at_line_end(parser) {
            given.push(self.checked(&parser.complete_expression()?)?);
            parser.eat(",");
        }
        let given = in_layout_order(&fields, parameters, given);
        if given.len() != fields.len() {
            return Err(self.wrong_count(name, &fields));
        }
        let mut arguments = Vec::new();
        let is_one_pile = entry.piles.is_some() && matches!(fields.last(), Some(Field::Number(_)));
        for (index, (field, expr)) in fields.iter().zip(given).enumerate() {
            let is_sum = is_one_pile && index == 0 && expr.ty == Type::numbers();
            if is_sum && entry.solved == Solved::ForOutcome && !plays_several_piles(entry) {
                return Err(self.source.locate(expr.at, no_value(entry.name)));
            }
            arguments.push(self.argument(*field, expr, is_sum)?);
        }
        Ok(Game::Catalogue {
            entry,
            code,
            arguments,
        })
    }

    fn code(&self, entry: &Entry, parser: &mut Parser) -> Result<String> {
        let code = parser.raw(|c| !c.is_whitespace() && c != '#');
        if let Some(form) = &entry.piles {
            let built = (form.build)(code.text, Budget::default());
            built.map_err(|error| self.source.locate(code.at, error))?;
        }
        Ok(code.text.into())
    }

    fn wrong_count(&self, name: Name, fields: &[Field]) -> Error {
        let names = fields.iter().map(|field| match field {
            Field::Number(name) => (*name).to_owned(),
            Field::List(name) | Field::Pairs(name) | Field::TreeEdges(name) => format!("[{name}]"),
            Field::Length(_) | Field::Code | Field::Cases => String::new(),
        });
        let form = format!("game {} {}", name.text, joined(names, " "));
        let message = format!("expected {}, where a list needs no length", quoted(&form));
        self.source.error(name.at, message)
    }

    fn argument(&mut self, field: Field, expr: Expr, is_sum: bool) -> Result<Operand> {
        let expr = match field {
            Field::Number(_) if is_sum || expr.ty == Type::Int => expr,
            Field::Number(_) => return Err(self.mismatch(Type::Int, &expr)),
            Field::List(_) => self.list_of(1, expr)?,
            _ => self.list_of(2, expr)?,
        };
        Ok(self.operand(expr))
    }

    /// `expr` as a list whose items have `width` numbers each. One item stands for a list of one.
    pub fn list_of(&self, width: usize, mut expr: Expr) -> Result<Expr> {
        let item = Type::of_width(width);
        let (ty, at) = (Type::list_of(item.clone()), expr.at);
        let kind = match &mut expr.kind {
            _ if expr.ty == ty => return Ok(expr),
            Kind::List(items) if items.is_empty() => Kind::List(Vec::new()),
            Kind::Tuple(numbers) if width == 1 => Kind::List(std::mem::take(numbers)),
            _ if expr.ty == item => Kind::List(vec![expr]),
            _ => return Err(self.mismatch(format!("{item} or {ty}"), &expr)),
        };
        Ok(Expr { kind, ty, at })
    }
}

/// Whether a game without values says who wins several piles all the same, as `count:m` does.
fn plays_several_piles(entry: &Entry) -> bool {
    let example = |form: &PileForm| (form.build)(form.example?, Budget::default()).ok();
    let game = entry.piles.as_ref().and_then(example);
    game.is_some_and(|game| game.fixed_piles().is_none())
}

/// Puts the parameters of `NAME:PARAMETERS PILES` where the game's layout has them.
fn in_layout_order(fields: &[Field], mut parameters: Vec<Expr>, piles: Vec<Expr>) -> Vec<Expr> {
    let all_numbers = parameters.iter().all(|it| it.ty == Type::Int);
    if let ([Field::List(_), _], Some(first), true) = (fields, parameters.first(), all_numbers) {
        let (ty, at) = (Type::numbers(), first.at);
        let kind = Kind::List(parameters);
        parameters = vec![Expr { kind, ty, at }];
    }
    match fields.last() {
        Some(Field::Number(_)) => [piles, parameters].concat(),
        _ => [parameters, piles].concat(),
    }
}
