//! States a catalogue game or a bare rule as a problem, so that other code need know only problems.

mod rule;

use std::collections::BTreeSet;

use crate::base::{Budget, Error, Result};
use crate::games::catalogue::{self, GameName};
use crate::games::model::{Entry, Field, Parameters};
use crate::io::parse_number;
use crate::lang::tree::{Binary, Expr, Kind, Payoff};
use crate::lang::{Scope, Slot, Source, Type};
use crate::problem::{
    Dimension, Game, Heading, Limits, Operand, Piece, Play, Problem, Shape, Step,
};
use crate::solve::{Framing, Words};
pub use rule::{assume, misere, rule};

/// What the command line says in place of a problem file.
#[derive(Clone)]
pub struct Format {
    pub framing: Option<Framing>,
    /// `None` prints the Grundy value.
    pub words: Option<Words>,
    pub largest_pile: Option<u64>,
}

struct Draft<'a> {
    format: &'a Format,
    scope: Scope,
    limits: Limits,
    wide: BTreeSet<Slot>,
    case: Vec<Step>,
}

pub fn game(name: &GameName, format: &Format) -> Result<Problem> {
    let entry = name.entry;
    let mut draft = Draft::new(format);
    let mut code = None;
    let arguments = match &name.parameters {
        None => draft.layout(entry)?,
        Some(text) if entry.layout.contains(&Field::Code) => {
            code = Some(text.clone());
            vec![draft.piles(1, Width::Wide)]
        }
        Some(text) => {
            let arguments = draft.with_parameters(entry, text)?;
            if let Some(count) = name.pile_game(Budget::default())?.fixed_piles() {
                draft.fix_count(count as i128);
            }
            arguments
        }
    };
    let has_parameters = entry.kernel.parameters != Parameters::Any;
    let piles = match entry.layout.last() {
        Some(Field::Number(_)) if has_parameters => &arguments[..1],
        Some(Field::Number(_)) => &arguments[..],
        _ => &arguments[arguments.len() - 1..],
    };
    piles.iter().for_each(|it| draft.limit_to_largest_pile(it));
    let arguments = arguments
        .into_iter()
        .map(|expr| Operand {
            expr,
            straight: true,
        })
        .collect();
    let about = format!("A move: {}.", entry.rule);
    Ok(draft.finish(
        name.to_string(),
        about,
        Game::Catalogue {
            entry,
            code,
            arguments,
        },
    ))
}

/// The games that named cases may call for in an export.
pub fn named(format: &Format) -> Result<Vec<Problem>> {
    catalogue::CLASSICS
        .into_iter()
        .map(|entry| {
            game(
                &GameName {
                    entry,
                    parameters: None,
                },
                format,
            )
        })
        .collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Width {
    Wide,
    Narrow,
}

impl<'a> Draft<'a> {
    fn new(format: &'a Format) -> Self {
        Self {
            format,
            scope: Scope::default(),
            limits: Limits::default(),
            wide: BTreeSet::new(),
            case: Vec::new(),
        }
    }

    fn read(&mut self, name: &str, shape: Shape, width: Width) -> Expr {
        let ty = match shape {
            Shape::List(_) => Type::numbers(),
            Shape::Rows(..) => Type::list_of(Type::numbers()),
            Shape::Tuples(_, width) => Type::list_of(Type::Tuple(width)),
            _ => Type::Int,
        };
        let slot = self.scope.declare(name, ty.clone());
        self.wide.extend((width == Width::Wide).then_some(slot));
        self.case.push(Step::Read(slot, shape));
        Expr {
            kind: Kind::Variable(slot),
            ty,
            at: 0,
        }
    }

    /// `n a1..an`.
    fn piles(&mut self, coordinates: usize, width: Width) -> Expr {
        let count = Dimension::Given(self.read("count", Shape::Number, Width::Narrow));
        let shape = if coordinates == 1 {
            Shape::List(count)
        } else {
            Shape::Tuples(count, coordinates)
        };
        self.read("piles", shape, width)
    }

    /// Of the piles in a case.
    fn fix_count(&mut self, count: i128) {
        if let Some(slot) = self.scope.find("count") {
            let bounds = self.limits.bounds.entry(slot).or_default();
            (bounds.least, bounds.most) = (Some(count), Some(count));
        }
    }

    fn limit_to_largest_pile(&mut self, field: &Expr) {
        for slot in field.variables() {
            self.limits.bounds.entry(slot).or_default().most =
                self.format.largest_pile.map(i128::from);
        }
    }

    /// Reads a game's own case, and gives the arguments.
    fn layout(&mut self, entry: &Entry) -> Result<Vec<Expr>> {
        let (mut arguments, mut length) = (Vec::new(), Expr::number(0, 0));
        let is_tree = entry
            .layout
            .iter()
            .any(|field| matches!(field, Field::TreeEdges(_)));
        for field in entry.layout {
            let given = Dimension::Given(length.clone());
            match *field {
                Field::Length(name) => length = self.read(name, Shape::Number, Width::Narrow),
                Field::Number(name) if is_tree => {
                    let vertices = self.read(name, Shape::Number, Width::Narrow);
                    length =
                        Expr::binary(Binary::Subtract, vertices.clone(), Expr::number(1, 0), 0);
                    arguments.push(vertices);
                }
                Field::Number(name) => arguments.push(self.read(name, Shape::Number, Width::Wide)),
                Field::List(name) => {
                    arguments.push(self.read(name, Shape::List(given), Width::Wide))
                }
                Field::Pairs(name) | Field::TreeEdges(name) => {
                    arguments.push(self.read(name, Shape::Tuples(given, 2), Width::Wide))
                }
                Field::Code => {
                    return Err(Error::new("this needs a fixed code, as in octal:0.77"));
                }
                Field::Cases => {
                    let error =
                        Error::new("a sum of different games cannot be exported or generated");
                    return Err(error.with_hint(
                        "state it as one rule, with a coordinate that says which game a pile is in",
                    ));
                }
            }
        }
        Ok(arguments)
    }

    /// The arguments of `NAME:PARAMETERS`, whose cases are `n a1..an`.
    fn with_parameters(&mut self, entry: &Entry, text: &str) -> Result<Vec<Expr>> {
        let parameter = |word: &str| {
            let number = i64::try_from(parse_number(word.trim(), "a parameter")?);
            let number = number.map_err(|_| {
                Error::limit("in an export, a parameter after a colon stops at 2^63-1")
            })?;
            Ok(Expr::number(number, 0))
        };
        let mut parameters = text
            .split_terminator(',')
            .map(parameter)
            .collect::<Result<Vec<_>>>()?;
        if entry
            .layout
            .iter()
            .filter(|field| matches!(field, Field::List(_)))
            .count()
            > 1
        {
            parameters = vec![Expr {
                kind: Kind::List(parameters),
                ty: Type::numbers(),
                at: 0,
            }];
        }
        let piles = self.piles(1, Width::Wide);
        let first = matches!(entry.layout.last(), Some(Field::Number(_)));
        parameters.insert(if first { 0 } else { parameters.len() }, piles);
        Ok(parameters)
    }

    fn finish(mut self, title: String, about: String, game: Game) -> Problem {
        let is_scored = game.payoff() == Payoff::Score;
        let value = self
            .scope
            .declare_hidden(if is_scored { "score" } else { "value" }, Type::Int);
        self.wide.extend((!is_scored).then_some(value));
        let text = |word: &String| vec![Piece::Text(word.clone())];
        let answer = match &self.format.words {
            Some(words) => Piece::Verdict {
                first: text(&words.first),
                second: text(&words.second),
                draw: Some(text(&words.draw)),
            },
            None => Piece::Numbers(Operand {
                expr: Expr::int(Kind::Variable(value), 0),
                straight: !is_scored,
            }),
        };
        self.case.extend([
            Step::Prepare,
            Step::Play,
            Step::Write(vec![answer, Piece::Text("\n".into())]),
        ]);
        Problem {
            source: Source::new("", ""),
            heading: Heading {
                title,
                about,
                unseen: false,
            },
            framing: self.format.framing.clone().unwrap_or(Framing::Counted),
            limits: self.limits,
            case_number: self.scope.declare_hidden("case", Type::Int),
            scope: self.scope,
            wide: self.wide,
            line_starts: BTreeSet::new(),
            play: Some(Play {
                game,
                at: 0,
                value: (self.format.words.is_none() && !is_scored).then_some(value),
                take: None,
                score: is_scored.then_some(value),
                answer: None,
            }),
            prologue: Vec::new(),
            case: self.case,
        }
    }
}
