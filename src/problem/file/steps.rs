//! Reads a problem: its statements in order, with the blocks and names that they make.

use std::collections::{BTreeMap, BTreeSet};

use super::limits;
use super::statement::{self, Statement, end_line};
use crate::base::{Error, Result};
use crate::lang::syntax::{MAX_DEPTH, Node, Parser};
use crate::lang::tree::{Expr, Kind};
use crate::lang::{Layout, Scope, Slot, Source, Type, check};
use crate::problem::{Assumption, Game, Limits, Operand, Play, Problem, Step, Times};
use crate::solve::Framing;

/// How many `repeat` blocks may stand one inside another.
pub const MAX_REPEAT_DEPTH: usize = 16;

/// What is known part of the way through a file.
pub struct Draft<'a> {
    pub source: &'a Source,
    /// The `rule`, `value` and `wins` lines, which are read where the game is played.
    pub pile_lines: Vec<Statement<'a>>,
    pub scope: Scope,
    /// The steps so far of each open block: the prologue, the case, then each `repeat`.
    pub blocks: Vec<Vec<Step>>,
    /// The block in which each variable is set.
    pub depths: BTreeMap<Slot, usize>,
    /// The fields that the limits allow to be negative.
    pub signed: BTreeSet<Slot>,
    /// The other fields, and what a game gives.
    pub unsigned: BTreeSet<Slot>,
    /// The fields that hold a word, or a list of words.
    pub texts: BTreeSet<Slot>,
    /// The variables that arithmetic is done on.
    pub narrow: BTreeSet<Slot>,
    /// The variables that are handed on or printed as they stand.
    pub passed: BTreeSet<Slot>,
    pub assumptions: Vec<Assumption>,
    pub line_starts: BTreeSet<Slot>,
    pub play: Option<Play>,
    /// Whether the game has been played in this block or in one around it.
    pub played: bool,
}

pub fn read(source: &Source) -> Result<Problem> {
    // Limits can be read only once the fields are known, and may then show some to be signed.
    let problem = read_with_signs(source, BTreeSet::new())?;
    let signed = problem.limits.bounds.iter().filter(|it| it.1.is_signed());
    match BTreeSet::from_iter(signed.map(|it| *it.0)) {
        signed if signed.is_empty() => Ok(problem),
        signed => read_with_signs(source, signed),
    }
}

fn read_with_signs(source: &Source, signed: BTreeSet<Slot>) -> Result<Problem> {
    let (heading, mut statements) = statement::split(source)?;
    let mut take = |keywords: &[&str]| -> Vec<Statement> {
        let wanted = |line: &mut Statement| keywords.contains(&line.keyword);
        statements.extract_if(.., wanted).collect()
    };
    let framing = framing(take(&["cases"]))?;
    let limit_lines = take(&["limits"]);
    let mut draft = Draft::new(source, signed);
    if (statements.iter()).any(|line| matches!(line.keyword, "game" | "rule" | "value")) {
        let of_a_pile = |line: &mut Statement| matches!(line.keyword, "rule" | "value" | "wins");
        draft.pile_lines = statements.extract_if(.., of_a_pile).collect();
    }

    draft.blocks.push(Vec::new());
    let case_number = draft.declare("case", Type::Int);
    draft.block(&statements)?;
    draft.refuse_unplayed_lines()?;
    let case = draft.blocks.pop().unwrap_or_default();
    draft.refuse_idle_case(&case)?;
    let declared = draft.depths.keys().filter(|&&slot| slot != case_number);
    let declared = Vec::from_iter(declared.copied());
    if let Some(play) = &mut draft.play {
        let used = |slot: &Slot| draft.narrow.contains(slot) || draft.passed.contains(slot);
        play.value = play.value.filter(used);
        play.take = play.take.filter(used);
    }
    let mut problem = Problem {
        source: source.clone(),
        heading,
        framing,
        limits: Limits {
            assumptions: draft.assumptions,
            ..Limits::default()
        },
        case_number,
        wide: &draft.unsigned - &draft.narrow,
        line_starts: draft.line_starts,
        play: draft.play,
        prologue: draft.blocks.remove(0),
        scope: draft.scope,
        case,
    };
    if let Some(answer) = problem.play.as_mut().and_then(|it| it.answer.take()) {
        let at = answer.at;
        (problem.set_answer(answer)).map_err(|error| source.locate(at, error))?;
    }
    limits::read(limit_lines, &mut problem, &declared)?;
    Ok(problem)
}

fn framing(mut lines: Vec<Statement>) -> Result<Framing> {
    match &mut lines[..] {
        [] => Ok(Framing::Counted),
        [line] => {
            let framing = statement::framing(&mut line.parser)?;
            end_line(&line.parser)?;
            Ok(framing)
        }
        [_, second, ..] => Err(second
            .error("there is a \"cases\" line already; use \"repeat\" for cases within a case")),
    }
}

impl<'a> Draft<'a> {
    fn new(source: &'a Source, signed: BTreeSet<Slot>) -> Self {
        Self {
            source,
            pile_lines: Vec::new(),
            scope: Scope::default(),
            blocks: vec![Vec::new()],
            depths: BTreeMap::new(),
            signed,
            assumptions: Vec::new(),
            line_starts: BTreeSet::new(),
            unsigned: BTreeSet::new(),
            texts: BTreeSet::new(),
            narrow: BTreeSet::new(),
            passed: BTreeSet::new(),
            play: None,
            played: false,
        }
    }

    pub fn depth(&self) -> usize {
        self.blocks.len() - 1
    }

    pub fn push(&mut self, step: Step) {
        let depth = self.depth();
        self.blocks[depth].push(step);
    }

    pub fn declare(&mut self, name: &str, ty: Type) -> Slot {
        let slot = self.scope.declare(name, ty);
        self.depths.insert(slot, self.depth());
        slot
    }

    fn block(&mut self, mut lines: &[Statement<'a>]) -> Result<()> {
        let indent = lines.first().map(|line| line.indent);
        while let Some((line, rest)) = lines.split_first() {
            if Some(line.indent) != indent {
                let error = line.error("this line is not in line with those before it");
                return Err(
                    error.with_hint("indent only the lines below a \"repeat\" or a \"choose\"")
                );
            }
            let is_inside = |inner: &&Statement| {
                matches!(line.keyword, "repeat" | "choose") && inner.indent > line.indent
            };
            let body;
            (body, lines) = rest.split_at(rest.iter().take_while(is_inside).count());
            let parser = &mut line.parser.clone();
            match line.keyword {
                "read" => self.fields(parser)?,
                "let" => self.definition(parser)?,
                "repeat" | "choose" => self.repeat(line, parser, body)?,
                "assume" => self.assumption(line, parser)?,
                "answer" => self.answer(line, parser)?,
                "game" | "wins" => self.game(line, parser)?,
                keyword => self.output(parser, if keyword == "print" { "\n" } else { "" })?,
            }
            end_line(parser)?;
        }
        Ok(())
    }

    fn definition(&mut self, parser: &mut Parser) -> Result<()> {
        let name = parser.name("a name")?;
        parser.expect("=")?;
        if self
            .scope
            .find(name.text)
            .is_some_and(|slot| !self.is_result(slot))
        {
            let message = format!(
                "{} has a value already, which nothing can change",
                name.text
            );
            return Err(self.source.error(name.at, message));
        }
        let value = self.expression(parser)?;
        // One expression cannot nest so deep, but each "let" can wrap the one before.
        if std::iter::successors(Some(&value.ty), |ty| ty.item()).count() > MAX_DEPTH {
            let message = format!("these lists are nested more than {MAX_DEPTH} deep");
            return Err(self.source.locate(name.at, Error::limit(message)));
        }
        let slot = self.declare(name.text, value.ty.clone());
        self.push(Step::Let(slot, value));
        Ok(())
    }

    /// Its variables are not marked as computed with, since `solve` ignores it.
    fn assumption(&mut self, line: &Statement, parser: &mut Parser) -> Result<()> {
        let start = parser.at();
        let condition = self.checked(&parser.complete_expression()?)?;
        if condition.ty != Type::Int {
            return Err(self.mismatch("a condition", &condition));
        }
        if self.consults_the_game(&condition) {
            return Err(line.error("\"assume\" speaks of the input, and not of the game's result"));
        }
        let set_last = self
            .blocks
            .iter()
            .flatten()
            .rev()
            .find_map(|step| match step {
                Step::Read(slot, _) | Step::Let(slot, _) => Some(*slot),
                _ => None,
            });
        let of_loops = condition
            .variables()
            .filter(|slot| self.depths.contains_key(slot));
        let Some(after) = set_last.map(|slot| of_loops.fold(slot, Slot::max)) else {
            return Err(line.error("nothing has been read yet; put this after the \"read\" line"));
        };
        let text = parser.text_since(start).into();
        self.assumptions.push(Assumption {
            condition,
            text,
            after,
        });
        Ok(())
    }

    fn repeat(
        &mut self,
        line: &Statement,
        parser: &mut Parser,
        body: &[Statement<'a>],
    ) -> Result<()> {
        if self.depth() > MAX_REPEAT_DEPTH {
            let message = format!("\"repeat\" is nested more than {MAX_REPEAT_DEPTH} deep");
            return Err(self.source.locate(line.at, Error::limit(message)));
        }
        let (mark, played) = (self.scope.enter(), self.played);
        self.blocks.push(Vec::new());
        let times = match (line.keyword, self.times(parser)?) {
            ("repeat", times) => times,
            (_, Times::Each(slots, list)) => Times::Choose(slots, list),
            _ => return Err(line.error("expected \"choose NAME in LIST\"")),
        };
        let only_prints =
            |line: &&Statement| !matches!(line.keyword, "read" | "game" | "wins" | "assume");
        if let (Times::Choose(..), Some(inner)) = (&times, body.iter().find(|it| !only_prints(it)))
        {
            return Err(inner.error("only output may depend on what is chosen; move this line out"));
        }
        end_line(parser)?;
        if body.is_empty() {
            return Err(line.error(match times {
                Times::Choose(..) => "nothing uses the choice; indent the lines that should",
                _ => "nothing is repeated; indent the lines that should be",
            }));
        }
        self.block(body)?;
        let steps = self.blocks.pop().unwrap_or_default();
        self.scope.leave(mark);
        self.played = played;
        self.push(Step::Repeat(times, steps));
        Ok(())
    }

    fn times(&mut self, parser: &mut Parser) -> Result<Times> {
        if parser.eat("until") {
            return Ok(Times::Until(statement::terminator(parser)?));
        }
        let mut ahead = parser.clone();
        let names = ahead.names("a name").ok().filter(|_| ahead.eat("in"));
        let Some(names) = names else {
            return Ok(Times::Count(self.number(parser)?));
        };
        *parser = ahead;
        let list = self.expression(parser)?;
        let ty = match list.ty.item() {
            Some(item) if names.len() == 1 => item.clone(),
            Some(item) if *item == Type::Tuple(names.len()) => Type::Int,
            _ => return Err(self.mismatch(Type::list_of(Type::of_width(names.len())), &list)),
        };
        let slots = names.iter().map(|name| self.declare(name.text, ty.clone()));
        Ok(Times::Each(slots.collect(), list))
    }

    fn refuse_idle_case(&self, case: &[Step]) -> Result<()> {
        let missing = if !Step::any(case, &|step| matches!(step, Step::Read(..))) {
            "read"
        } else if !Step::any(case, &|step| matches!(step, Step::Write(_))) {
            "print"
        } else {
            return Ok(());
        };
        let end = self.source.text().trim_end().len();
        Err(self.source.error(
            end,
            format!("expected a \"{missing}\" line, found the end of the file"),
        ))
    }

    pub fn mismatch(&self, wanted: impl std::fmt::Display, found: &Expr) -> Error {
        let message = format!("expected {wanted}, found {}", found.ty);
        self.source.error(found.at, message)
    }

    pub fn number(&mut self, parser: &mut Parser) -> Result<Expr> {
        let expr = self.expression(parser)?;
        match expr.ty {
            Type::Int => Ok(expr),
            _ => Err(self.mismatch(Type::Int, &expr)),
        }
    }

    pub fn expression(&mut self, parser: &mut Parser) -> Result<Expr> {
        let expr = self.checked(&parser.complete_expression()?)?;
        self.narrow.extend(expr.variables());
        Ok(expr)
    }

    /// The caller must say how its variables are used, as `operand` does.
    pub fn checked(&mut self, node: &Node) -> Result<Expr> {
        let expr = self.checker().expression(node)?;
        self.refuse_missing_results(&expr)?;
        Ok(expr)
    }

    pub fn checker(&mut self) -> check::InProblem<'_> {
        let game = self.play.as_ref().map(|play| &play.game);
        let asked = check::Asked {
            layout: game.map_or(Layout::numbers(1), Game::layout),
            payoff: game.map(Game::payoff),
        };
        let (source, scope) = (self.source, &mut self.scope);
        check::InProblem {
            source,
            scope,
            asked,
        }
    }

    pub fn operand(&mut self, expr: Expr) -> Operand {
        let straight = !expr.any(&|part| match &part.kind {
            Kind::Variable(slot) => !self.unsigned.contains(slot),
            Kind::Number(number) => *number < 0,
            Kind::List(_) | Kind::Tuple(_) => false,
            _ => true,
        });
        let users = if straight {
            &mut self.passed
        } else {
            &mut self.narrow
        };
        users.extend(expr.variables());
        Operand { expr, straight }
    }
}
