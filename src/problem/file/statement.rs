//! A file cut into statements, and those statements that only describe it.

use crate::base::text::{quoted, suggestion};
use crate::base::{Error, Result};
use crate::lang::Source;
use crate::lang::syntax::{Parser, TokenKind};
use crate::problem::Heading;
use crate::solve::Framing;

/// The version of the format that this program reads. A file that names none is of version 1.
const FORMAT: i64 = 1;

const KEYWORDS: &[&str] = &[
    "format", "title", "also", "about", "unseen", "cases", "limits", "read", "let", "repeat",
    "rule", "value", "wins", "game", "print", "write",
];
/// A move on a line of its own may start with a name spelt like one of these.
const WEAK_KEYWORDS: &[&str] = &["answer", "assume", "choose"];

#[derive(Clone)]
pub struct Statement<'a> {
    pub keyword: &'a str,
    pub at: usize,
    /// In columns.
    pub indent: usize,
    /// Stands just after the keyword.
    pub parser: Parser<'a>,
}

impl Statement<'_> {
    pub fn error(&self, message: impl Into<String>) -> Error {
        self.parser.source().error(self.at, message)
    }
}

/// The heading alone, which is much less work than the whole problem.
pub fn read_heading(source: &Source) -> Result<Heading> {
    Ok(split(source)?.0)
}

/// The heading, and the other statements, of which only the extent has been read.
pub fn split(source: &Source) -> Result<(Heading, Vec<Statement<'_>>)> {
    let mut parser = Parser::new(source);
    let (mut heading, mut statements) = (Heading::default(), Vec::new());
    loop {
        parser.skip_line_ends();
        if parser.peek() == TokenKind::End {
            return Ok((heading, statements));
        }
        let keyword = parser.name("a statement such as title, read, game or print")?;
        match keyword.text {
            "format" => format(&mut parser)?,
            "title" => heading.title = prose(&mut parser).into(),
            "about" => {
                let space = if heading.about.is_empty() { "" } else { " " };
                heading.about += &format!("{space}{}", prose(&mut parser));
            }
            "also" => drop(prose(&mut parser)),
            "unseen" => heading.unseen = true,
            known if KEYWORDS.contains(&known) || WEAK_KEYWORDS.contains(&known) => {
                let mut line = Statement {
                    keyword: known,
                    at: keyword.at,
                    indent: indent(&source.text()[..keyword.at]),
                    parser: parser.clone(),
                };
                skip_statement(&mut parser, &line);
                if known == "rule" {
                    line.parser = line.parser.joining_lines_to(parser.at());
                }
                statements.push(line);
            }
            unknown => {
                let mut advice = suggestion(unknown, KEYWORDS.iter().chain(WEAK_KEYWORDS).copied());
                if advice.is_empty() {
                    advice += "; most lines start with limits, read, rule, game or print";
                }
                let message = format!("unknown statement {}{advice}", quoted(unknown));
                return Err(source.error(keyword.at, message));
            }
        }
        end_line(&parser)?;
    }
}

pub fn at_line_end(parser: &Parser) -> bool {
    matches!(parser.peek(), TokenKind::LineEnd | TokenKind::End)
}

pub fn end_line(parser: &Parser) -> Result<()> {
    if at_line_end(parser) {
        return Ok(());
    }
    Err(parser.expected("the end of the line"))
}

/// A rule goes on after a `;` or a `:`, and on lines that are indented deeper than it.
fn skip_statement(parser: &mut Parser, line: &Statement) {
    let mut is_unfinished = false;
    loop {
        while !at_line_end(parser) {
            is_unfinished = parser.sees(";") || parser.sees(":");
            parser.advance();
        }
        let mut next = parser.clone();
        next.skip_line_ends();
        let is_deeper = || indent(&next.source().text()[..next.at()]) > line.indent;
        if line.keyword != "rule"
            || starts_statement(next.clone())
            || !(is_unfinished || is_deeper())
        {
            return;
        }
        *parser = next;
    }
}

fn starts_statement(mut parser: Parser) -> bool {
    if WEAK_KEYWORDS.iter().any(|keyword| parser.eat(keyword)) {
        return match parser.peek() {
            TokenKind::Name(word) => !["for", "if", "and", "or", "in"].contains(&word),
            TokenKind::Number(_) | TokenKind::Text(_) => true,
            _ => !parser.touches() && (parser.sees("(") || parser.sees("[")),
        };
    }
    parser.peek() == TokenKind::End || KEYWORDS.iter().any(|keyword| parser.sees(keyword))
}

/// The width of the last line of `before`.
fn indent(before: &str) -> usize {
    const TAB_STOP: usize = 8;
    let line = before.rsplit('\n').next().unwrap_or_default();
    line.chars().fold(0, |column, c| match c {
        '\t' => (column + 1usize).next_multiple_of(TAB_STOP),
        '\u{feff}' => column,
        _ => column + 1,
    })
}

/// The rest of the line. Only a `#` with a blank on both sides starts a comment in it, so that
/// "Round #334" is text.
fn prose<'a>(parser: &mut Parser<'a>) -> &'a str {
    let line = parser.raw(|_| true).text;
    let is_comment = |&(at, _): &(usize, &str)| {
        line[..at].ends_with(char::is_whitespace) && line[at + 1..].starts_with(char::is_whitespace)
    };
    let comment = line.match_indices('#').find(is_comment);
    line[..comment.map_or(line.len(), |(at, _)| at)].trim_end()
}

fn format(parser: &mut Parser) -> Result<()> {
    match parser.peek() {
        TokenKind::Number(FORMAT) => {
            parser.advance();
            Ok(())
        }
        TokenKind::Number(later) if later > FORMAT => Err(parser.source().error(
            parser.at(),
            format!("this file is in format {later}, and this grundy reads only format {FORMAT}; a later grundy is needed"),
        )),
        _ => Err(parser.expected(&format!("the format's number, which is {FORMAT}"))),
    }
}

/// What follows `cases`.
pub fn framing(parser: &mut Parser) -> Result<Framing> {
    if parser.eat("until") {
        return Ok(Framing::Until(terminator(parser)?));
    }
    let named = [
        ("counted", Framing::Counted),
        ("once", Framing::Once),
        ("eof", Framing::ToEnd),
    ];
    let found = named.into_iter().find(|(word, _)| parser.eat(word));
    let found = found.ok_or_else(|| parser.expected("counted, once, eof or until 0"))?;
    Ok(found.1)
}

/// What follows `until`: `0 0`, or as on the command line, `:0,0`.
pub fn terminator(parser: &mut Parser) -> Result<Vec<u64>> {
    parser.eat(":");
    let mut numbers = Vec::new();
    while let TokenKind::Number(number) = parser.peek() {
        numbers.push(number.unsigned_abs());
        parser.advance();
        parser.eat(",");
    }
    if numbers.is_empty() {
        return Err(parser.expected("the numbers that mark the end, such as 0"));
    }
    Ok(numbers)
}
