//! The expressions of Python. By now every cast is of a truth value.

use crate::export::ir::{Binary, Expr, Type, Unary};
use crate::export::print::reading::number_read;
use crate::export::print::{Printer, Reading, text};

pub fn spelt(printer: &Printer, expr: &Expr) -> Option<String> {
    Some(match expr {
        Expr::Number(number) | Expr::Typed(number, _) if *number == u64::MAX.into() => {
            "(2**64 - 1)".into()
        }
        Expr::Bool(true) => "True".into(),
        Expr::Bool(false) => "False".into(),
        Expr::Char(c) => format!("ord({})", printer.expr(&Expr::Text(c.to_string()))),
        Expr::Text(text) => {
            if !text.is_ascii() {
                printer.need("utf8_output");
            }
            text::quoted(text, |c| match u32::from(c) {
                _ if c == '?' => c.into(),
                code @ ..=0xffff => format!("\\u{code:04x}"),
                code => format!("\\U{code:08x}"),
            })
        }
        Expr::Unary(Unary::Not, a) => match &**a {
            Expr::Call(name, both) if name == "has_key" || name == "contains" => {
                format!(
                    "{} not in {}",
                    printer.tight(&both[1]),
                    printer.tight(&both[0])
                )
            }
            _ => format!("not {}", printer.side(a, |_| false)),
        },
        Expr::Select(condition, a, b) => {
            let side = |expr| printer.side(expr, |_| true);
            format!(
                "{} if {} else {}",
                side(a),
                side(condition),
                printer.expr(b)
            )
        }
        Expr::Cast(truth, _) => format!("int({})", printer.expr(truth)),
        Expr::Length(list) => format!("len({})", printer.expr(list)),
        Expr::Tuple(numbers, _) if numbers.len() == 1 => format!("({},)", printer.list(numbers)),
        Expr::Tuple(numbers, _) => format!("({})", printer.list(numbers)),
        Expr::Filled(length, ..) if length.constant() == Some(0) => "[]".into(),
        Expr::Filled(length, item, Type::List(_)) => {
            format!(
                "[{} for _ in range({})]",
                printer.expr(item),
                printer.expr(length)
            )
        }
        Expr::Filled(length, item, _) if length.constant() == Some(1) => {
            format!("[{}]", printer.expr(item))
        }
        Expr::Filled(length, item, _) => {
            format!("[{}] * {}", printer.expr(item), printer.tight(length))
        }
        Expr::Copy(list) => format!("{}[:]", printer.tight(list)),
        Expr::Call(name, arguments) if name == "sliced" => slice(printer, arguments),
        Expr::Index(list, index) => {
            // Python checks an index itself, and counts a negative one from the end.
            if let Expr::Call(name, both) = &**index
                && name == "checked_index"
            {
                return Some(format!(
                    "{}[{}]",
                    printer.tight(list),
                    printer.expr(&both[0])
                ));
            }
            let Expr::Binary(Binary::Subtract, length, back) = &**index else {
                return None;
            };
            let back = back
                .constant()
                .filter(|&it| it > 0 && **length == Expr::Length(list.clone()))?;
            format!("{}[-{back}]", printer.tight(list))
        }
        Expr::Io("write", pieces) => super::write::write(printer, pieces),
        Expr::Io(name, _) => match (&printer.reading, number_read(name)) {
            (Reading::Careful, _) => return None,
            (Reading::Numbers(_), _) => "next(tokens)".into(),
            (Reading::Words, Some(_)) => "int(tokens.pop())".into(),
            (Reading::Words, None) => return None,
        },
        _ => return None,
    })
}

/// Leaves out the ends that are as far as can be, and a step of 1.
fn slice(printer: &Printer, arguments: &[Expr]) -> String {
    let [Expr::Borrow(whole), start, end, step] = arguments else {
        unreachable!("a slice has a list and three numbers");
    };
    let (first, beyond) = match step.constant() {
        Some(..0) => (-1, Expr::Number(-1).minus(whole.clone().length())),
        _ => (0, whole.clone().length()),
    };
    let unless = |usual: Expr, end: &Expr| match *end == usual && step.constant().is_some() {
        true => String::new(),
        false => printer.expr(end),
    };
    let (start, end) = (unless(Expr::Number(first), start), unless(beyond, end));
    let step = match step.constant() {
        Some(1) => String::new(),
        _ => format!(":{}", printer.expr(step)),
    };
    format!("{}[{start}:{end}{step}]", printer.tight(whole))
}
