//! Trees as text, for people. What is printed reads back as a tree with the same meaning.

use super::tree::{Binary, Clause, Expr, Kind, Unary};
use super::{Function, Scope, Slot, Type};
use crate::base::text::joined;

/// How tightly a text holds together, from the loosest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Choice,
    Or,
    And,
    Not,
    Comparison,
    Range,
    /// Languages disagree on where these stand, so they are always bracketed.
    Bits,
    Sum,
    Product,
    Sign,
    Power,
    Atom,
}

struct Text(Binding, String);

pub struct Printer<'a> {
    /// Without one, each variable is a letter.
    scope: Option<&'a Scope>,
    /// The variables whose numbers are the codes of characters.
    words: &'a [Slot],
}

impl<'a> Printer<'a> {
    /// For measuring a tree that has no scope yet.
    pub const NAMELESS: Self = Self {
        scope: None,
        words: &[],
    };

    pub fn new(scope: &'a Scope, words: &'a [Slot]) -> Self {
        let scope = Some(scope);
        Self { scope, words }
    }

    pub fn print(&self, expr: &Expr) -> String {
        self.text(expr).1
    }

    fn within(&self, least: Binding, expr: &Expr) -> String {
        match self.text(expr) {
            Text(binding, text) if binding >= least => text,
            Text(_, text) => format!("({text})"),
        }
    }

    fn text(&self, expr: &Expr) -> Text {
        let atom = |text| Text(Binding::Atom, text);
        match &expr.kind {
            Kind::Number(score) if expr.ty == Type::Outcome => {
                atom(["second", "draw", "first"][(score.signum() + 1) as usize].into())
            }
            Kind::Number(i64::MIN) => Text(Binding::Sum, format!("{}-1", -i64::MAX)),
            Kind::Number(number @ ..0) => Text(Binding::Sign, number.to_string()),
            Kind::Number(number) => atom(number.to_string()),
            Kind::Variable(slot) => atom(self.name(*slot)),
            Kind::Shared(_, term) => self.text(term),
            Kind::Unary(op, operand) => self.unary(*op, operand),
            Kind::Binary(op, left, right) => self.binary(*op, left, right),
            Kind::If(condition, then, otherwise) => {
                let [then, condition] = [then, condition].map(|it| self.within(Binding::Or, it));
                let text = format!("{then} if {condition} else {}", self.print(otherwise));
                Text(Binding::Choice, text)
            }
            Kind::In(item, list) => self.relation(item, "in", self.within(Binding::Sum, list)),
            Kind::Same(left, right) => self.binary(Binary::Equal, left, right),
            Kind::Range(low, high) => {
                let [low, high] = [low, high].map(|it| self.within(Binding::Sum, it));
                Text(Binding::Range, format!("{low}..{high}"))
            }
            Kind::Tuple(items) => atom(format!("({})", self.items(items))),
            Kind::List(items) => atom(format!("[{}]", self.items(items))),
            Kind::Comprehension(item, clauses) => {
                let clauses = joined(clauses.iter().map(|it| self.clause(it)), " ");
                atom(format!("[{} {clauses}]", self.print(item)))
            }
            Kind::Concat(left, right) => self.binary(Binary::Add, left, right),
            Kind::Index(list, index) => {
                let list = self.within(Binding::Atom, list);
                atom(format!("{list}[{}]", self.print(index)))
            }
            Kind::Slice(list, bounds) => {
                let given = &bounds[..if bounds[2].is_some() { 3 } else { 2 }];
                let bound = |it: &Option<Expr>| it.as_ref().map(|it| self.print(it));
                let bounds = joined(given.iter().map(|it| bound(it).unwrap_or_default()), ":");
                atom(format!("{}[{bounds}]", self.within(Binding::Atom, list)))
            }
            Kind::Call(function, arguments) => match self.as_set(*function, arguments) {
                Some(set) => self.relation(&arguments[0], "in", set),
                None => atom(self.call(*function, arguments)),
            },
            Kind::Recur(arguments) => atom(format!("g({})", self.items(arguments))),
            Kind::Result(arguments) => atom(format!("result({})", self.items(arguments))),
        }
    }

    fn name(&self, slot: Slot) -> String {
        match self.scope {
            Some(scope) => scope.name(slot).into(),
            None => char::from(b'a' + (slot.0 % 26) as u8).into(),
        }
    }

    fn items(&self, items: &[Expr]) -> String {
        joined(items.iter().map(|it| self.print(it)), ",")
    }

    fn clause(&self, clause: &Clause) -> String {
        let expr = self.within(Binding::Or, clause.expr());
        match clause {
            Clause::If(_) => format!("if {expr}"),
            Clause::For(slots, _) => {
                let names = joined(slots.iter().map(|&it| self.name(it)), ",");
                format!("for {names} in {expr}")
            }
        }
    }

    fn unary(&self, op: Unary, operand: &Expr) -> Text {
        let set = match &operand.kind {
            Kind::In(item, list) => Some((&**item, self.within(Binding::Sum, list))),
            Kind::Call(function, all) => self.as_set(*function, all).map(|set| (&all[0], set)),
            _ => None,
        };
        let prefixed = |binding, sign| {
            Text(
                binding,
                format!("{sign}{}", self.within(Binding::Atom, operand)),
            )
        };
        match (op, set, &operand.kind) {
            (Unary::Not, Some((item, set)), _) => self.relation(item, "not in", set),
            (Unary::Not, _, Kind::Same(left, right)) => self.binary(Binary::NotEqual, left, right),
            (Unary::Not, _, Kind::Number(0)) => Text(Binding::Atom, "True".into()),
            (Unary::Not, _, Kind::Number(1)) => Text(Binding::Atom, "False".into()),
            (Unary::Not, ..) => prefixed(Binding::Not, "not "),
            (Unary::Negate, ..) => prefixed(Binding::Sign, "-"),
            (Unary::Invert, ..) => prefixed(Binding::Sign, "~"),
        }
    }

    fn relation(&self, left: &Expr, relation: &str, right: String) -> Text {
        let left = self.within(Binding::Sum, left);
        Text(Binding::Comparison, format!("{left} {relation} {right}"))
    }

    fn binary(&self, op: Binary, left: &Expr, right: &Expr) -> Text {
        use Binding::{And, Atom, Bits, Or, Power, Product, Sign, Sum};
        let compared = |relation| self.relation(left, relation, self.beside(left, right));
        let (sign, binding, [left_least, right_least]) = match op {
            Binary::Equal => return compared("=="),
            Binary::NotEqual => return compared("!="),
            Binary::Less => return compared("<"),
            Binary::LessOrEqual => return compared("<="),
            Binary::Greater => return compared(">"),
            Binary::GreaterOrEqual => return compared(">="),
            Binary::Or => (" or ", Or, [Or, Or]),
            Binary::And => (" and ", And, [And, And]),
            Binary::BitOr => (" | ", Bits, [Sign, Sign]),
            Binary::BitXor => (" ^ ", Bits, [Sign, Sign]),
            Binary::BitAnd => (" & ", Bits, [Sign, Sign]),
            Binary::ShiftLeft => (" << ", Bits, [Sign, Sign]),
            Binary::ShiftRight => (" >> ", Bits, [Sign, Sign]),
            Binary::Add => ("+", Sum, [Sum, Product]),
            Binary::Subtract => ("-", Sum, [Sum, Product]),
            Binary::Multiply => ("*", Product, [Product, Sign]),
            Binary::Divide => ("/", Product, [Product, Sign]),
            Binary::Modulo => ("%", Product, [Product, Sign]),
            Binary::Power => ("**", Power, [Atom, Sign]),
        };
        let continues = binding == Bits && matches!(left.kind, Kind::Binary(it, ..) if it == op);
        let left = self.within(if continues { Bits } else { left_least }, left);
        let right = self.within(right_least, right);
        Text(binding, format!("{left}{sign}{right}"))
    }

    /// An operand, as a character if it is a code that is matched with the letters of `other`.
    fn beside(&self, other: &Expr, operand: &Expr) -> String {
        match operand.kind {
            Kind::Number(code @ 33..=126) if self.is_text(other) && ![39, 92].contains(&code) => {
                format!("'{}'", char::from(code as u8))
            }
            _ => self.within(Binding::Sum, operand),
        }
    }

    fn is_text(&self, expr: &Expr) -> bool {
        match &expr.kind {
            Kind::Variable(slot) => self.words.contains(slot),
            Kind::Index(list, _) | Kind::Slice(list, _) => self.is_text(list),
            _ => false,
        }
    }

    /// The endless set whose members `function` tests for, unless a variable has taken its name.
    fn as_set(&self, function: Function, arguments: &[Expr]) -> Option<String> {
        let (name, rest) = match function {
            Function::IsSquare => ("squares", String::new()),
            Function::IsFibonacci => ("fibonacci", String::new()),
            Function::IsPower => ("powers", format!("({})", self.print(&arguments[1]))),
            _ => return None,
        };
        let is_taken = |scope: &Scope| (0..scope.size()).any(|it| scope.name(Slot(it)) == name);
        (!self.scope.is_some_and(is_taken)).then(|| format!("{name}{rest}"))
    }

    fn call(&self, function: Function, arguments: &[Expr]) -> String {
        let arguments = match (function, arguments) {
            (Function::Digits, [number, base]) if matches!(base.kind, Kind::Number(10)) => {
                self.print(number)
            }
            (Function::Count | Function::Runs, [word, letter]) => {
                format!("{},{}", self.print(word), self.beside(word, letter))
            }
            _ => self.items(arguments),
        };
        format!("{}({arguments})", function.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Budget, Random};
    use crate::lang::eval::Evaluator;

    fn read(text: &str) -> Evaluator {
        let read = Evaluator::parse("a test", text, &["x", "y"], Budget::default());
        read.unwrap_or_else(|error| panic!("{error}"))
    }

    fn printed(formula: &Evaluator) -> String {
        let formula = formula.tree();
        Printer::new(&formula.signature.scope, &[]).print(&formula.body)
    }

    #[test]
    fn plain_formulas_print_as_they_were_written() {
        for text in [
            "x%2 == 0 or y%2 == 0 and not (x < y or isprime(x))",
            "x/2 if x%2 == 0 else (1 if y else -2) if x else g(x-(y-1),y)",
            "x+1 not in powers(2) and (x,y) in [(1,2)] and y in squares",
            "(x ^ y ^ (x%3)) != (-x)**2",
            "sum([u*v for u,v in [(x,y)] if u > 0 for _ in 1..x+1])",
            "(digits(x)+digits(y,2))[1:][::2][-1]",
            "True",
            "(first if [x] != [y] else draw) == second",
        ] {
            assert_eq!(printed(&read(text)), text);
        }
    }

    fn random_text(random: &mut Random, depth: u32) -> String {
        const SIGNS: [&str; 20] = [
            "+", "-", "*", "/", "%", "**", "<<", ">>", "&", "|", "^", "==", "!=", "<", "<=", ">",
            ">=", "and", "or", "-",
        ];
        if depth == 0 {
            return random.pick(&["x", "y", "1", "2", "(-3)"]).to_string();
        }
        let [a, b, c] = [1, 1, 2].map(|less| random_text(random, depth.saturating_sub(less)));
        match random.between(0, 7) {
            0 => format!("({a} if {b} else {c})"),
            1 => format!("({} {a})", random.pick(&["-", "~", "not"])),
            2 => format!("({a} {} [{b},{c}])", random.pick(&["in", "not in"])),
            3 => format!(
                "({a} in {})",
                random.pick(&["squares", "powers(2)", "1..y"])
            ),
            _ => format!("({a} {} {b})", random.pick(&SIGNS)),
        }
    }

    #[test]
    fn any_tree_reads_back_with_the_same_meaning() {
        let mut random = Random::new(1);
        for _ in 0..1500 {
            let mut original = read(&random_text(&mut random, 3));
            let text = printed(&original);
            let mut again = read(&text);
            assert_eq!(printed(&again), text);
            for position in [[0, 1], [2, 2], [5, 3], [4, 9]] {
                assert_eq!(
                    again.at(&position).ok(),
                    original.at(&position).ok(),
                    "{text}"
                );
            }
        }
    }
}
