//! The tree as it was written, before names and types are known.

use crate::base::Outcome;
use crate::lang::Coordinate;
use crate::lang::tree::{Binary, Unary};

#[derive(Clone, Copy, Debug)]
pub struct Name<'a> {
    pub text: &'a str,
    pub at: usize,
}

#[derive(Clone, Debug)]
pub struct Node<'a> {
    pub form: Form<'a>,
    pub at: usize,
    /// Of the tree below, which every later pass walks by recursion.
    pub(super) height: usize,
}

#[derive(Clone, Debug)]
pub enum Form<'a> {
    Number(i64),
    Name(&'a str),
    /// A string, without its escapes.
    Word(String),
    Unary(Unary, Box<Node<'a>>),
    Binary(Binary, Box<Node<'a>>, Box<Node<'a>>),
    /// `a < b <= c`: one operand more than there are relations.
    Chain(Vec<Node<'a>>, Vec<Relation>),
    /// The condition, then the two results.
    If(Box<[Node<'a>; 3]>),
    Range(Box<Node<'a>>, Box<Node<'a>>),
    Tuple(Vec<Node<'a>>),
    List(Vec<Node<'a>>),
    Comprehension(Box<Node<'a>>, Vec<ClauseNode<'a>>),
    Index(Box<Node<'a>>, Box<Node<'a>>),
    Slice(Box<Node<'a>>, Box<[Option<Node<'a>>; 3]>),
    Call(&'a str, Vec<Node<'a>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Compare(Binary),
    In,
    NotIn,
}

#[derive(Clone, Debug)]
pub enum ClauseNode<'a> {
    For(Vec<Name<'a>>, Node<'a>),
    If(Node<'a>),
}

#[derive(Clone, Debug)]
pub struct MoveNode<'a> {
    pub option: Node<'a>,
    pub gain: Option<Node<'a>>,
    pub clauses: Vec<ClauseNode<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct CoordinateNode<'a> {
    pub name: &'a str,
    pub kind: Coordinate,
}

#[derive(Clone, Debug, Default)]
pub struct RuleNode<'a> {
    pub text: &'a str,
    pub coordinates: Vec<CoordinateNode<'a>>,
    pub moves: Vec<MoveNode<'a>>,
    /// Each condition, and its result.
    pub ends: Vec<[Node<'a>; 2]>,
    pub stuck: Option<Node<'a>>,
    /// With the byte where it starts.
    pub endless: Option<(Outcome, usize)>,
    pub mover: Option<Node<'a>>,
}

impl Form<'_> {
    /// Clauses and the links of a chain nest, so each counts as a level.
    pub(super) fn height(&self) -> usize {
        fn tallest<'n, 'a: 'n>(nodes: impl IntoIterator<Item = &'n Node<'a>>) -> usize {
            nodes.into_iter().map(|node| node.height).max().unwrap_or(0)
        }
        1 + match self {
            Self::Number(_) | Self::Name(_) | Self::Word(_) => 0,
            Self::Unary(_, a) => a.height,
            Self::Binary(_, a, b) | Self::Range(a, b) | Self::Index(a, b) => a.height.max(b.height),
            Self::Chain(operands, relations) => tallest(operands) + relations.len(),
            Self::If(nodes) => tallest(nodes.iter()),
            Self::Tuple(items) | Self::List(items) => tallest(items),
            Self::Call(_, arguments) => tallest(arguments) + arguments.len(),
            Self::Comprehension(item, clauses) => {
                let nodes = clauses.iter().map(|clause| match clause {
                    ClauseNode::For(_, node) | ClauseNode::If(node) => node,
                });
                item.height.max(tallest(nodes)) + clauses.len()
            }
            Self::Slice(list, bounds) => list.height.max(tallest(bounds.iter().flatten())),
        }
    }
}
