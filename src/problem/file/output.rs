//! `print` and `write` lines.

use super::statement::{at_line_end, end_line};
use super::steps::Draft;
use crate::base::Result;
use crate::lang::Type;
use crate::lang::syntax::{BAD_ESCAPE, ESCAPES, MAX_DEPTH, Parser, TokenKind};
use crate::lang::tree::{Expr, Kind};
use crate::problem::{Piece, Step};

impl Draft<'_> {
    /// `ALTERNATIVE [| ALTERNATIVE [| ALTERNATIVE]] [if CONDITION]`, and then `ending`.
    pub fn output(&mut self, parser: &mut Parser, ending: &str) -> Result<()> {
        let mut pieces = self.items(parser)?;
        if parser.sees("|") {
            if !self.played {
                let message = "\"|\" chooses by who wins, and no game has been played here";
                let hint = "put a line such as \"game nim a\" or \"game rule n\" before it";
                return Err(self.source.error(parser.at(), message).with_hint(hint));
            }
            parser.advance();
            let (first, second) = (pieces, self.items(parser)?);
            let draw = parser.eat("|").then(|| self.items(parser)).transpose()?;
            pieces = vec![Piece::Verdict {
                first,
                second,
                draw,
            }];
        }
        push_text(&mut pieces, ending);
        if parser.eat("if") {
            pieces = vec![Piece::If(self.condition(parser)?, pieces, Vec::new())];
        }
        self.push(Step::Write(pieces));
        Ok(())
    }

    /// Items with commas between them, for which spaces are printed.
    fn items(&mut self, parser: &mut Parser) -> Result<Vec<Piece>> {
        if at_line_end(parser) || parser.sees("if") {
            return Ok(Vec::new());
        }
        let mut pieces = self.item(parser, 0)?;
        while parser.eat(",") {
            push_text(&mut pieces, " ");
            pieces.extend(self.item(parser, 0)?);
        }
        Ok(pieces)
    }

    /// A string or an expression, perhaps followed by `if CONDITION else ITEM`.
    fn item(&mut self, parser: &mut Parser, depth: usize) -> Result<Vec<Piece>> {
        let pieces = match parser.peek() {
            TokenKind::Text(text) if is_whole_item(parser.clone()) => {
                self.template(text, parser.advance().start + 1)?
            }
            _ => vec![self.numbers(&mut term(parser)?)?],
        };
        let mut ahead = parser.clone();
        if !(ahead.eat("if") && term(&mut ahead).is_ok() && ahead.sees("else")) {
            return Ok(pieces);
        }
        if depth == MAX_DEPTH {
            return Err(self.source.error(
                parser.at(),
                format!("this is chained more than {MAX_DEPTH} deep"),
            ));
        }
        parser.advance();
        let condition = self.condition(parser)?;
        parser.advance();
        Ok(vec![Piece::If(
            condition,
            pieces,
            self.item(parser, depth + 1)?,
        )])
    }

    fn condition(&mut self, parser: &mut Parser) -> Result<Expr> {
        let mut term = term(parser)?;
        let condition = self.number(&mut term)?;
        end_line(&term)?;
        Ok(condition)
    }

    /// Reads all that `parser` has.
    fn numbers(&mut self, parser: &mut Parser) -> Result<Piece> {
        let is_a_word = matches!(parser.peek(), TokenKind::Name(it) if it.starts_with(char::is_uppercase) && it.len() > 1);
        let expr = self.checked(&parser.complete_expression()?);
        let expr = expr.map_err(|error| match is_a_word {
            true => error.with_hint("text goes in double quotes"),
            false => error,
        })?;
        if parser.peek() != TokenKind::End {
            return Err(parser.expected("an operator, \",\" or \"|\""));
        }
        if std::iter::successors(Some(&expr.ty), |ty| ty.item()).any(|ty| *ty == Type::Outcome) {
            let error = self
                .source
                .error(expr.at, "a verdict has no text of its own");
            return Err(error.with_hint("write \"Yes\" if result(..) == first else \"No\""));
        }
        Ok(match self.is_word(&expr) {
            true => Piece::Word(expr),
            false => Piece::Numbers(self.operand(expr)),
        })
    }

    /// Whether it is a word field, or one of a list of words.
    fn is_word(&self, expr: &Expr) -> bool {
        let field = match &expr.kind {
            Kind::Index(list, _) => list,
            _ => expr,
        };
        expr.ty == Type::numbers()
            && matches!(field.kind, Kind::Variable(slot) if self.texts.contains(&slot))
    }

    /// A string's escapes and `{expressions}`. Its text starts at byte `start` of the source.
    fn template(&mut self, text: &str, start: usize) -> Result<Vec<Piece>> {
        const BRACES: [(&str, &str); 2] = [("{{", "{"), ("}}", "}")];
        let mut pieces = Vec::new();
        let mut rest = text;
        while let Some(special) = rest.find(['\\', '{', '}']) {
            push_text(&mut pieces, &rest[..special]);
            rest = &rest[special..];
            let at = start + text.len() - rest.len();
            if let Some((escape, meant)) = ESCAPES
                .iter()
                .chain(&BRACES)
                .find(|it| rest.starts_with(it.0))
            {
                push_text(&mut pieces, meant);
                rest = &rest[escape.len()..];
            } else if let Some(close) = rest.find('}').filter(|_| rest.starts_with('{')) {
                pieces.push(self.numbers(&mut Parser::within(self.source, at + 1..at + close))?);
                rest = &rest[close + 1..];
            } else if rest.starts_with('\\') {
                return Err(self.source.error(at, BAD_ESCAPE));
            } else {
                return Err(self
                    .source
                    .error(at, "this brace has no partner; double it to print it"));
            }
        }
        push_text(&mut pieces, rest);
        Ok(pieces)
    }
}

/// Whether nothing more of an expression follows the next token.
fn is_whole_item(mut parser: Parser) -> bool {
    parser.advance();
    !["==", "!=", "in", "not", "+", "["]
        .iter()
        .any(|it| parser.sees(it))
}

fn push_text(pieces: &mut Vec<Piece>, text: &str) {
    match pieces.last_mut() {
        _ if text.is_empty() => {}
        Some(Piece::Text(last)) => last.push_str(text),
        _ => pieces.push(Piece::Text(text.into())),
    }
}

/// Skips what comes before the next `|`, `,`, `if` or `else` outside brackets, and gives a parser
/// of just that. An expression would otherwise run on into them.
fn term<'a>(parser: &mut Parser<'a>) -> Result<Parser<'a>> {
    let start = parser.at();
    let mut open = 0usize;
    let stops = |parser: &Parser| ["|", ",", "if", "else"].iter().any(|it| parser.sees(it));
    while !(at_line_end(parser) || open == 0 && stops(parser)) {
        match parser.advance().kind {
            TokenKind::Symbol("(" | "[") => open += 1,
            TokenKind::Symbol(")" | "]") => open = open.saturating_sub(1),
            _ => {}
        }
    }
    match parser.text_since(start).len() {
        0 => Err(parser.expected("a string or an expression")),
        length => Ok(Parser::within(parser.source(), start..start + length)),
    }
}
