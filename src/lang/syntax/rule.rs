//! Rules: `[state NAMES:] MOVE {; MOVE}`, where a move is an option and its clauses.

use super::{MoveNode, Name, Parser, RuleNode, TokenKind};
use crate::base::Result;

impl<'a> Parser<'a> {
    /// Reads up to the end of a line, unless that line ends with `;` or `:`.
    pub fn rule(&mut self) -> Result<RuleNode<'a>> {
        let at = self.at();
        let coordinates = self.state()?;
        let mut moves = Vec::new();
        loop {
            let option = self.expression()?;
            let clauses = self.clauses()?;
            moves.push(MoveNode { option, clauses });
            let continues = self.eat(";");
            if continues {
                self.skip_line_ends();
            }
            match self.peek() {
                TokenKind::End | TokenKind::LineEnd => break,
                _ if continues => {}
                _ => return Err(self.expected("an operator, \"for\", \"if\", \";\" or the end")),
            }
        }
        Ok(RuleNode {
            text: self.text_since(at),
            coordinates: coordinates.unwrap_or_else(|| vec![Name { text: "n", at }]),
            moves,
        })
    }

    /// The names in `state x,y:`, if that comes next.
    pub fn state(&mut self) -> Result<Option<Vec<Name<'a>>>> {
        if !self.eat("state") {
            return Ok(None);
        }
        let names = self.names("a name for a coordinate")?;
        self.expect(":")?;
        self.skip_line_ends();
        Ok(Some(names))
    }

    pub fn skip_line_ends(&mut self) {
        while self.peek() == TokenKind::LineEnd {
            self.advance();
        }
    }
}
