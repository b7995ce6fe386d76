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
        Expr::Unary(Unary::Not, a) => format!("not {}", printer.side(a, |_| false)),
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
        Expr::Filled(length, item, Type::List(_)) => {
            format!(
                "[{}[:] for _ in range({})]",
                printer.tight(item),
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
            (Reading::Words, None) => "tokens".into(),
        },
        _ => return None,
    })
}

/// Leaves out the ends that are as far as can be, and a step of 1.
fn slice(printer: &Printer, arguments: &[Expr]) -> String {
    let [list, start, end, step] = arguments else {
        unreachable!("a slice has a list and three numbers");
    };
    let direction = step.constant().unwrap_or(0).signum();
    let is_far =
        |end: &Expr, way: i128| end.constant().is_some_and(|it| it * way >= i64::MAX.into());
    let unless = |is_usual: bool, expr| {
        if is_usual {
            String::new()
        } else {
            printer.expr(expr)
        }
    };
    let start = unless(
        is_far(start, -direction) || direction > 0 && start.constant() == Some(0),
        start,
    );
    let step = match step.constant() {
        Some(1) => String::new(),
        _ => format!(":{}", printer.expr(step)),
    };
    format!(
        "{}[{start}:{}{step}]",
        printer.tight(list),
        unless(is_far(end, direction), end)
    )
}
