//! The names that a formula may use: the coordinates of a position, and parameters or fields.

use crate::base::text::{joined, quoted};
use crate::base::{Budget, Result};
use crate::lang::eval::{Env, Value};
use crate::lang::print::Printer;
use crate::lang::syntax::Parser;
use crate::lang::tree::{Clause, Expr, Formula, Kind, Parameter, Signature};
use crate::lang::{Layout, Scope, Slot, Source, Type, check};

const ORIGIN: &str = "the pattern";

#[derive(Clone)]
pub struct Variables {
    signature: Signature,
    /// Those whose numbers are the codes of characters.
    words: Vec<Slot>,
}

impl Variables {
    /// The coordinates take the first slots, in order.
    pub fn new(coordinates: &[&str], layout: Layout) -> Self {
        let mut scope = Scope::default();
        let named = coordinates.iter().zip(&layout.0);
        let coordinates = named
            .map(|(name, it)| scope.declare(name, it.ty()))
            .collect();
        let signature = Signature {
            source: Source::new(ORIGIN, ""),
            text: String::new(),
            scope,
            coordinates,
            layout,
            parameters: Vec::new(),
        };
        let words = Vec::new();
        Self { signature, words }
    }

    pub fn of_numbers(coordinates: &[&str]) -> Self {
        Self::new(coordinates, Layout::numbers(coordinates.len()))
    }

    /// Those of a formula that has no words.
    pub fn of(signature: &Signature) -> Self {
        let (signature, words) = (signature.clone(), Vec::new());
        Self { signature, words }
    }

    /// Leaves the next slot unused.
    pub fn skip_slot(&mut self) {
        self.signature.scope.declare_hidden("", Type::Int);
    }

    /// `outer` is the problem's variable that it stands for.
    pub fn add_parameter(
        &mut self,
        name: &str,
        ty: Type,
        outer: Option<Slot>,
        is_text: bool,
    ) -> Slot {
        let slot = self.signature.scope.declare(name, ty);
        self.signature
            .parameters
            .push(Parameter { slot, outer, at: 0 });
        self.words.extend(is_text.then_some(slot));
        slot
    }

    pub fn scope(&self) -> &Scope {
        &self.signature.scope
    }

    /// The coordinates, and then the parameters.
    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        let parameters = self.signature.parameters.iter().map(|it| it.slot);
        self.signature.coordinates.iter().copied().chain(parameters)
    }

    pub fn is_text(&self, slot: Slot) -> bool {
        self.words.contains(&slot)
    }

    /// A name for a loop's variable that hides no other.
    pub fn free_name(&self, liked: [&str; 2]) -> String {
        let numbered = (1..).map(|number| format!("{}{number}", liked[0]));
        let mut names = liked.into_iter().map(String::from).chain(numbered);
        let free = names.find(|name| self.scope().find(name).is_none());
        free.expect("a scope is finite")
    }

    pub fn read(&mut self, text: &str) -> Result<Expr> {
        let (source, scope) = (Source::new(ORIGIN, text), &mut self.signature.scope);
        let expr = Parser::whole(&source, |parser: &mut Parser| {
            check::expression(parser, scope)
        })?;
        self.note_words(&expr);
        Ok(expr)
    }

    /// The items of a list of words are words too.
    fn note_words(&mut self, expr: &Expr) {
        if let Kind::Comprehension(_, clauses) = &expr.kind
            && let [Clause::For(slots, list), ..] = &clauses[..]
            && matches!(list.kind, Kind::Variable(slot) if self.is_text(slot))
        {
            self.words.extend(slots);
        }
        expr.children()
            .into_iter()
            .for_each(|it| self.note_words(it));
    }

    pub fn env(&self, budget: Budget) -> Env {
        Env::new(&self.signature.source, self.scope(), budget)
    }

    /// `values` has one for each of the slots.
    pub fn bind(&self, values: &[Value], env: &mut Env) {
        for (slot, value) in self.slots().zip(values) {
            env.set(slot, value.clone());
        }
    }

    /// As `n` or `(n,a)`.
    pub fn names(&self) -> String {
        bracketed(
            self.slots()
                .map(|it| self.scope().name(it).into())
                .collect(),
        )
    }

    /// `values` has one for each of the slots.
    pub fn written(&self, values: &[Value]) -> String {
        fn written(value: &Value, ty: &Type, is_text: bool) -> String {
            let letters = value
                .numbers()
                .iter()
                .filter_map(|&it| char::from_u32(it as u32));
            let items = match ty.item() {
                None => return joined(value.numbers(), ","),
                Some(Type::Int) if is_text => return quoted(&String::from_iter(letters)),
                Some(row @ Type::List(_)) => {
                    joined(value.rows().iter().map(|it| written(it, row, is_text)), ",")
                }
                Some(item) => {
                    let items = value.numbers().chunks(item.width().unwrap_or(1));
                    joined(
                        items.map(|it| bracketed(it.iter().map(i64::to_string).collect())),
                        ",",
                    )
                }
            };
            format!("[{items}]")
        }
        let each = self.slots().zip(values);
        bracketed(
            each.map(|(slot, it)| written(it, self.scope().ty(slot), self.is_text(slot)))
                .collect(),
        )
    }

    pub fn print(&self, expr: &Expr) -> String {
        Printer::new(self.scope(), &self.words).print(expr)
    }

    /// Its parameters are those that `body` uses, and its errors point at its printed text.
    pub fn formula(&self, mut body: Expr) -> Formula {
        body.point_at(0);
        let mut signature = self.signature.clone();
        signature.parameters.retain(|it| body.uses(it.slot));
        signature.text = self.print(&body);
        signature.source = Source::new(ORIGIN, &signature.text);
        Formula { signature, body }
    }
}

fn bracketed(items: Vec<String>) -> String {
    match &items[..] {
        [only] => only.clone(),
        _ => format!("({})", items.join(",")),
    }
}
