//! Rules: `[state NAMES:] ITEM {; ITEM}`, where an item is a move or says how the game ends or who
//! moves.

use super::{CoordinateNode, MoveNode, Name, Node, Parser, RuleNode, TokenKind};
use crate::base::{Outcome, Result};
use crate::lang::Coordinate;

const KEYWORDS: [&str; 4] = ["end", "stuck", "endless", "mover"];

impl<'a> Parser<'a> {
    /// Reads all that is left.
    pub fn rule(&mut self) -> Result<RuleNode<'a>> {
        let at = self.at();
        let pile = || CoordinateNode {
            name: "n",
            kind: Coordinate::Number,
        };
        let mut rule = RuleNode {
            coordinates: self.state()?.unwrap_or_else(|| vec![pile()]),
            ..RuleNode::default()
        };
        loop {
            match self.sees_keyword() {
                true => self.keyword_item(&mut rule)?,
                false => rule.moves.push(self.option()?),
            }
            let continues = self.eat(";");
            match self.peek() {
                TokenKind::End => break,
                _ if continues => {}
                TokenKind::Symbol(",") => {
                    let list = "a list goes in brackets, as in \"n-k for k in [1,3,4]\"";
                    return Err(self.expected("\";\" between moves").with_hint(list));
                }
                _ => return Err(self.expected("an operator, \"for\", \"if\", \";\" or the end")),
            }
        }
        rule.text = self.text_since(at);
        Ok(rule)
    }

    fn option(&mut self) -> Result<MoveNode<'a>> {
        let start = self.clone();
        let option = self.expression()?;
        if KEYWORDS.iter().any(|it| start.sees(it))
            && matches!(self.peek(), TokenKind::Name(word) if !["for", "if", "gain"].contains(&word))
        {
            let message =
                "expected a \":\" in this clause, as in \"end n == 0: lose\" or \"stuck: win\"";
            return Err(self.source().error(start.at(), message));
        }
        let gain = self.eat("gain").then(|| self.expression()).transpose()?;
        let clauses = self.clauses()?;
        if self.sees("gain") {
            let message =
                "\"gain\" goes straight after the option, as in \"n-k gain k for k in 1..3\"";
            return Err(self.source().error(self.at(), message));
        }
        Ok(MoveNode {
            option,
            gain,
            clauses,
        })
    }

    /// The keywords are free as names, so it takes a `:` outside brackets to make one.
    fn sees_keyword(&self) -> bool {
        if !KEYWORDS.iter().any(|keyword| self.sees(keyword)) {
            return false;
        }
        let (mut ahead, mut open) = (self.clone(), 0);
        loop {
            match ahead.advance().kind {
                TokenKind::Symbol("(" | "[") => open += 1,
                TokenKind::Symbol(")" | "]") => open -= 1,
                TokenKind::Symbol(":") if open == 0 => return true,
                TokenKind::Symbol(";") | TokenKind::End => return false,
                _ => {}
            }
        }
    }

    fn keyword_item(&mut self, rule: &mut RuleNode<'a>) -> Result<()> {
        let keyword = self.name("a keyword")?;
        let is_repeated = match keyword.text {
            "end" => {
                let condition = self.complete_expression()?;
                rule.ends.push([condition, self.after_colon()?]);
                false
            }
            "stuck" => rule.stuck.replace(self.after_colon()?).is_some(),
            "mover" => rule.mover.replace(self.after_colon()?).is_some(),
            _ => {
                self.expect(":")?;
                let Some(outcome) = Outcome::ALL.into_iter().find(|it| self.eat(it.word())) else {
                    return Err(self.expected("draw, first or second"));
                };
                rule.endless.replace((outcome, keyword.at)).is_some()
            }
        };
        if is_repeated {
            let message = format!("the rule has \"{}\" already", keyword.text);
            return Err(self.source().error(keyword.at, message));
        }
        Ok(())
    }

    fn after_colon(&mut self) -> Result<Node<'a>> {
        self.expect(":")?;
        self.complete_expression()
    }

    /// The coordinates in `state x,a[],b{}:`, if that comes next.
    pub fn state(&mut self) -> Result<Option<Vec<CoordinateNode<'a>>>> {
        if !self.eat("state") {
            return Ok(None);
        }
        let mut kinds = Vec::new();
        let names = self.names_with("a name for a coordinate", |parser| {
            kinds.push(if parser.eat("[") {
                parser.expect("]").map(|()| Coordinate::List)?
            } else if parser.eat("{") {
                parser.expect("}").map(|()| Coordinate::Multiset)?
            } else {
                Coordinate::Number
            });
            Ok(())
        })?;
        self.expect(":")?;
        self.skip_line_ends();
        let coordinate = |(Name { text: name, .. }, kind)| CoordinateNode { name, kind };
        Ok(Some(names.into_iter().zip(kinds).map(coordinate).collect()))
    }

    pub fn skip_line_ends(&mut self) {
        while self.peek() == TokenKind::LineEnd {
            self.advance();
        }
    }
}
