//! Text to an unchecked tree. Every place is a byte offset into the whole source.

mod expression;
mod node;
mod parser;
mod rule;
mod token;

pub use expression::MAX_DEPTH;
pub use node::{ClauseNode, CoordinateNode, Form, MoveNode, Name, Node, Relation, RuleNode};
pub use parser::Parser;
pub use token::{BAD_ESCAPE, ESCAPES, Token, TokenKind};
