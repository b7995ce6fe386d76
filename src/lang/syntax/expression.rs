//! Expressions, by precedence climbing. Operators and their precedence are Python's, and `..`
//! binds just tighter than a comparison.

use super::token::{BAD_ESCAPE, unescaped};
use super::{ClauseNode, Form, Name, Node, Parser, Relation, TokenKind};
use crate::base::{Error, Result};
use crate::lang::tree::{Binary, Unary};

/// How deep an expression may nest. Each operator of a chain such as `a+b+c` is a level.
pub const MAX_DEPTH: usize = 200;

/// A blank may stand between one of these and its bracket. Any other name needs to touch it, so
/// that `game bash count (m+1)` has two arguments whatever functions there come to be.
const CALLED_ACROSS_A_BLANK: &str = "abs bitlen copies digits divisors fibonacci gcd isfibonacci \
    ispower isprime isqrt issquare len max min omega popcount powers primeindex primes runs sorted \
    spf squares sum v2 xor";

/// From the loosest binding to the tightest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Or,
    And,
    Not,
    Comparison,
    Range,
    BitOr,
    BitXor,
    BitAnd,
    Shift,
    Sum,
    Product,
    Sign,
    Power,
}

/// Each operator with its own level and that of its right operand.
const OPERATORS: &[(&str, Binary, Level, Level)] = &[
    ("or", Binary::Or, Level::Or, Level::And),
    ("and", Binary::And, Level::And, Level::Not),
    ("|", Binary::BitOr, Level::BitOr, Level::BitXor),
    ("^", Binary::BitXor, Level::BitXor, Level::BitAnd),
    ("&", Binary::BitAnd, Level::BitAnd, Level::Shift),
    ("<<", Binary::ShiftLeft, Level::Shift, Level::Sum),
    (">>", Binary::ShiftRight, Level::Shift, Level::Sum),
    ("+", Binary::Add, Level::Sum, Level::Product),
    ("-", Binary::Subtract, Level::Sum, Level::Product),
    ("*", Binary::Multiply, Level::Product, Level::Sign),
    ("/", Binary::Divide, Level::Product, Level::Sign),
    ("//", Binary::Divide, Level::Product, Level::Sign),
    ("%", Binary::Modulo, Level::Product, Level::Sign),
    ("**", Binary::Power, Level::Power, Level::Sign),
];

const RELATIONS: &[(&str, Relation)] = &[
    ("==", Relation::Compare(Binary::Equal)),
    ("!=", Relation::Compare(Binary::NotEqual)),
    ("<", Relation::Compare(Binary::Less)),
    ("<=", Relation::Compare(Binary::LessOrEqual)),
    (">", Relation::Compare(Binary::Greater)),
    (">=", Relation::Compare(Binary::GreaterOrEqual)),
    ("in", Relation::In),
    ("not", Relation::NotIn),
];

impl<'a> Parser<'a> {
    /// Reads as much as makes one expression. An `if` with no `else` is left for the caller.
    pub fn expression(&mut self) -> Result<Node<'a>> {
        let first = self.operation(Level::Or)?;
        if !self.sees("if") {
            return Ok(first);
        }
        let before_if = self.clone();
        let at = self.advance().start;
        let condition = self.operation(Level::Or)?;
        if !self.eat("else") {
            *self = before_if;
            return Ok(first);
        }
        let otherwise = self.nested(Self::expression)?;
        self.node(Form::If(Box::new([condition, first, otherwise])), at)
    }

    /// An expression in a place where no filter can follow.
    pub fn complete_expression(&mut self) -> Result<Node<'a>> {
        let node = self.expression()?;
        if self.eat("if") {
            self.operation(Level::Or)?;
            return Err(self.expected("\"else\""));
        }
        Ok(node)
    }

    /// Any number of `for` and `if` clauses.
    pub fn clauses(&mut self) -> Result<Vec<ClauseNode<'a>>> {
        let mut clauses = Vec::new();
        loop {
            if self.eat("for") {
                let names = self.names("a name for the loop's variable")?;
                self.expect("in")?;
                clauses.push(ClauseNode::For(names, self.operation(Level::Or)?));
            } else if self.eat("if") {
                clauses.push(ClauseNode::If(self.operation(Level::Or)?));
            } else {
                return Ok(clauses);
            }
            if clauses.len() > MAX_DEPTH {
                return Err(self.too_deep(self.at()));
            }
        }
    }

    /// `a`, `a,b` or `(a,b)`.
    pub fn names(&mut self, what: &str) -> Result<Vec<Name<'a>>> {
        self.names_with(what, |_| Ok(()))
    }

    /// `names`, where `suffix` reads what follows each.
    pub(super) fn names_with(
        &mut self,
        what: &str,
        mut suffix: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<Vec<Name<'a>>> {
        let bracketed = self.eat("(");
        let mut names = Vec::<Name>::new();
        while names.is_empty() || self.eat(",") {
            let name = self.name(what)?;
            suffix(self)?;
            if name.text != "_" && names.iter().any(|earlier| earlier.text == name.text) {
                let message = format!("{} is named twice", name.text);
                return Err(self.source().error(name.at, message));
            }
            names.push(name);
        }
        if bracketed {
            self.expect(")")?;
        }
        Ok(names)
    }

    fn node(&self, form: Form<'a>, at: usize) -> Result<Node<'a>> {
        let height = form.height();
        if height > MAX_DEPTH {
            return Err(self.too_deep(at));
        }
        Ok(Node { form, at, height })
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Result<Node<'a>>) -> Result<Node<'a>> {
        if self.nesting == MAX_DEPTH {
            return Err(self.too_deep(self.at()));
        }
        self.nesting += 1;
        let node = read(self);
        self.nesting -= 1;
        node
    }

    fn too_deep(&self, at: usize) -> Error {
        let message = format!("this is nested or chained more than {MAX_DEPTH} deep");
        self.source().locate(at, Error::limit(message))
    }

    /// An expression whose operators all bind at least as tightly as `loosest`.
    fn operation(&mut self, loosest: Level) -> Result<Node<'a>> {
        self.nested(|parser| {
            let mut left = parser.prefixed(loosest)?;
            loop {
                let at = parser.at();
                let operator = OPERATORS.iter().find(|row| parser.sees(row.0));
                let form = if let Some(&(_, op, _, right)) = operator.filter(|row| row.2 >= loosest)
                {
                    parser.advance();
                    Form::Binary(op, Box::new(left), Box::new(parser.operation(right)?))
                } else if loosest <= Level::Range && parser.eat("..") {
                    Form::Range(Box::new(left), Box::new(parser.operation(Level::BitOr)?))
                } else if loosest <= Level::Comparison && parser.relation().is_some() {
                    parser.chain(left)?
                } else {
                    return Ok(left);
                };
                left = parser.node(form, at)?;
            }
        })
    }

    fn relation(&self) -> Option<Relation> {
        let row = RELATIONS.iter().find(|row| self.sees(row.0));
        row.map(|row| row.1)
    }

    fn chain(&mut self, first: Node<'a>) -> Result<Form<'a>> {
        let (mut operands, mut relations) = (vec![first], Vec::new());
        while let Some(relation) = self.relation() {
            self.advance();
            if relation == Relation::NotIn {
                self.expect("in")?;
            }
            relations.push(relation);
            operands.push(self.operation(Level::Range)?);
        }
        Ok(Form::Chain(operands, relations))
    }

    fn prefixed(&mut self, loosest: Level) -> Result<Node<'a>> {
        let at = self.at();
        let (op, level) = if loosest <= Level::Not && self.eat("not") {
            (Unary::Not, Level::Not)
        } else if self.eat("-") {
            (Unary::Negate, Level::Sign)
        } else if self.eat("~") {
            (Unary::Invert, Level::Sign)
        } else if self.eat("+") {
            return self.operation(Level::Sign);
        } else {
            return self.subscripted();
        };
        let operand = self.operation(level)?;
        self.node(Form::Unary(op, Box::new(operand)), at)
    }

    /// A bracket after a blank starts something new, so that `k [a, b]` can be two arguments.
    fn subscripted(&mut self) -> Result<Node<'a>> {
        let mut node = self.atom()?;
        while self.touches() && self.sees("[") {
            let at = self.advance().start;
            let form = self.subscript(Box::new(node))?;
            self.expect("]")?;
            node = self.node(form, at)?;
        }
        Ok(node)
    }

    fn subscript(&mut self, list: Box<Node<'a>>) -> Result<Form<'a>> {
        let mut bounds = Box::new([None, None, None]);
        if !self.sees(":") {
            let index = self.complete_expression()?;
            if !self.sees(":") {
                return Ok(Form::Index(list, Box::new(index)));
            }
            bounds[0] = Some(index);
        }
        for bound in &mut bounds[1..] {
            if self.eat(":") && !self.sees(":") && !self.sees("]") {
                *bound = Some(self.complete_expression()?);
            }
        }
        Ok(Form::Slice(list, bounds))
    }

    fn atom(&mut self) -> Result<Node<'a>> {
        let at = self.at();
        let form = if let TokenKind::Number(value) = self.peek() {
            self.advance();
            Form::Number(value)
        } else if let TokenKind::Text(text) = self.peek() {
            self.advance();
            Form::Word(unescaped(text).ok_or_else(|| self.source().error(at, BAD_ESCAPE))?)
        } else if self.eat("(") {
            match self.bracketed(")")? {
                Form::List(mut items) if items.len() == 1 => return Ok(items.remove(0)),
                Form::List(items) => Form::Tuple(items),
                comprehension => comprehension,
            }
        } else if self.eat("[") {
            self.bracketed("]")?
        } else {
            let name = self.name("a number, a name or a bracket")?;
            self.after_name(name.text)?
        };
        self.node(form, at)
    }

    fn after_name(&mut self, name: &'a str) -> Result<Form<'a>> {
        let is_function = || CALLED_ACROSS_A_BLANK.split(' ').any(|it| it == name);
        if !(self.sees("(") && (self.touches() || is_function())) {
            return Ok(Form::Name(name));
        }
        let at = self.advance().start;
        Ok(match self.bracketed(")")? {
            Form::List(arguments) => Form::Call(name, arguments),
            comprehension => Form::Call(name, vec![self.node(comprehension, at)?]),
        })
    }

    /// What follows an opening bracket: a list of items, or a comprehension.
    fn bracketed(&mut self, closer: &str) -> Result<Form<'a>> {
        let mut items = Vec::new();
        while !self.eat(closer) {
            let item = self.complete_expression()?;
            if items.is_empty() && self.sees("for") {
                let clauses = self.clauses()?;
                self.expect(closer)?;
                return Ok(Form::Comprehension(Box::new(item), clauses));
            }
            items.push(item);
            if !self.eat(",") && !self.sees(closer) {
                return Err(self.expected(&format!("\",\" or \"{closer}\"")));
            }
        }
        Ok(Form::List(items))
    }
}
