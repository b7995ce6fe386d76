//! Several statements that Python says in one.

use super::loop_head;
use crate::base::text::joined;
use crate::export::ir::{Binary, Expr, Stmt, Type, Var};
use crate::export::print::reading::{ListRead, ReadingLoop, first_reads};
use crate::export::print::{Place, Printer, Reading, text};
use crate::export::tidy::Footprint;

/// More reads than this make a long line.
const READS_IN_A_LINE: usize = 4;

pub fn idiom(printer: &mut Printer, block: &[Stmt]) -> Option<usize> {
    read_list(printer, block)
        .or_else(|| read_numbers(printer, block))
        .or_else(|| read_to_the_end(printer, &block[0]))
        .or_else(|| unpack(printer, &block[0]))
        .or_else(|| sorted_copy(printer, block))
        .or_else(|| list_of_items(printer, block))
        .or_else(|| print_all(printer, block))
        .or_else(|| comprehension(printer, block))
}

fn define(printer: &mut Printer, var: Var, value: &str) {
    let name = printer.declare(var);
    printer.lines(&format!("{name} = {value}"));
}

fn read_list(printer: &mut Printer, block: &[Stmt]) -> Option<usize> {
    let ListRead { list, items } = ListRead::of(block)?;
    let value = match items {
        Some((item, count)) => format!(
            "[{} for _ in range({})]",
            printer.expr(&item),
            printer.expr(count)
        ),
        None if printer.is_short() => "list(map(ord, tokens.pop().decode()))".into(),
        None => format!("list(map(ord, {}))", printer.call("read_text", &[])),
    };
    define(printer, list, &value);
    Some(2)
}

fn read_numbers(printer: &mut Printer, block: &[Stmt]) -> Option<usize> {
    let numbers =
        Some(first_reads(block)).filter(|it| (2..=READS_IN_A_LINE).contains(&it.len()))?;
    let reads = block
        .iter()
        .take(numbers.len())
        .flat_map(|stmt| stmt.clone().parts().0.pop().cloned());
    let reads = printer.list(&Vec::from_iter(reads));
    let names = joined(numbers.iter().map(|&var| printer.declare(var)), ", ");
    printer.lines(&format!("{names} = {reads}"));
    Some(numbers.len())
}

fn read_to_the_end(printer: &mut Printer, stmt: &Stmt) -> Option<usize> {
    let reading =
        ReadingLoop::of(stmt).filter(|_| matches!(printer.reading, Reading::Numbers(_)))?;
    let mark = printer.names.enter();
    let head = format!("for {} in tokens:", printer.declare(reading.first));
    printer.braced(&head, &reading.rest, Place::Inner);
    printer.names.leave(mark);
    Some(1)
}

/// `for a, b in pairs`, where the loop starts by naming all the numbers of its tuple.
fn unpack(printer: &mut Printer, stmt: &Stmt) -> Option<usize> {
    let Stmt::Each(tuple, list, body) = stmt else {
        return None;
    };
    let Type::Tuple(_, width @ 2..) = *printer.type_of(*tuple) else {
        return None;
    };
    let (naming, rest) = body.split_at_checked(width)?;
    let number = |(stmt, index): (&Stmt, i128)| match stmt {
        Stmt::Let(var, value) if *value == Expr::Var(*tuple).index(Expr::Number(index)) => {
            Some(*var)
        }
        _ => None,
    };
    let numbers: Vec<Var> = naming.iter().zip(0..).map(number).collect::<Option<_>>()?;
    if Footprint::of(rest).mentions(*tuple) {
        return None;
    }
    let mark = printer.names.enter();
    let names = joined(numbers.iter().map(|&var| printer.declare(var)), ", ");
    printer.braced(
        &format!("for {names} in {}:", printer.expr(list)),
        rest,
        Place::Inner,
    );
    printer.names.leave(mark);
    Some(1)
}

fn sorted_copy(printer: &mut Printer, block: &[Stmt]) -> Option<usize> {
    let [Stmt::Let(copy, Expr::Copy(list)), next, ..] = block else {
        return None;
    };
    (*next == Stmt::call("sort", [Expr::Lend(*copy)])).then_some(())?;
    define(printer, *copy, &format!("sorted({})", printer.expr(list)));
    Some(2)
}

/// `a = [x, y]`.
fn list_of_items(printer: &mut Printer, block: &[Stmt]) -> Option<usize> {
    let [Stmt::Empty(list), rest @ ..] = block else {
        return None;
    };
    let items = Vec::from_iter(rest.iter().map_while(|stmt| match stmt {
        Stmt::Push(to, item) if to == list && !Footprint::of_expr(item).mentions(*list) => {
            Some(item.clone())
        }
        _ => None,
    }));
    items.first()?;
    define(printer, *list, &format!("[{}]", printer.list(&items)));
    Some(1 + items.len())
}

/// A list or a sum that loops and filters build, where that fits a line.
fn comprehension(printer: &mut Printer, block: &[Stmt]) -> Option<usize> {
    let (result, brackets) = match block.first()? {
        Stmt::Empty(list) => (*list, ["[", "]"]),
        Stmt::Let(total, Expr::Number(0)) => (*total, ["sum(", ")"]),
        _ => return None,
    };
    let footprint = Footprint::of(block.get(1..2)?);
    if footprint.changes_of(result) != 1
        || footprint.uses_of(result) != usize::from(brackets[0] != "[")
    {
        return None;
    }
    let (name, mark) = (printer.declare(result), printer.names.enter());
    let inside = clauses(printer, &block[1], result, String::new());
    let line = inside.map(|inside| match Vec::from_iter(inside.splitn(5, ' '))[..] {
        [item, "for", same, "in", list]
            if item == same && !list.contains(' ') && brackets[0] != "[" =>
        {
            format!("{name} = sum({list})")
        }
        _ => format!("{name} = {}{inside}{}", brackets[0], brackets[1]),
    });
    let line = line.filter(|line| line.len() < text::WIDTH);
    // If the loop is printed after all, the name is declared again.
    printer.names.leave(mark - usize::from(line.is_none()));
    printer.lines(&line?);
    Some(2)
}

/// `print(*numbers)`, where a flag says whether a space must go before the next.
fn print_all(printer: &mut Printer, block: &[Stmt]) -> Option<usize> {
    let write = |text: &str| Stmt::Do(Expr::Io("write", vec![Expr::Text(text.into())]));
    let [Stmt::Let(begun, Expr::Bool(false)), walk, end, ..] = block else {
        return None;
    };
    let spacing = [
        Stmt::when(Expr::Var(*begun), [write(" ")]),
        Stmt::Assign(*begun, Expr::Bool(true)),
    ];
    // It is read as if the flag were a list that the numbers go into.
    let mut walk = vec![walk.clone()];
    Stmt::each_block(&mut walk, &mut |inner| {
        if let Some([Stmt::Do(Expr::Io("write", number))]) = inner.strip_prefix(&spacing)
            && let [number] = &number[..]
        {
            *inner = vec![Stmt::Push(*begun, number.clone())];
        }
    });
    if *end != write("\n") || Footprint::of(&block[2..]).mentions(*begun) {
        return None;
    }
    let mark = printer.names.enter();
    let inside = clauses(printer, &walk[0], *begun, String::new());
    printer.names.leave(mark);
    let inside = inside?;
    let line = match &walk[0] {
        Stmt::Each(item, _, body) | Stmt::For(item, .., body)
            if *body == [Stmt::Push(*begun, Expr::Var(*item))] =>
        {
            format!("print(*{})", inside.split_once(" in ")?.1)
        }
        _ => format!("print(*[{inside}])"),
    };
    printer.lines(&line);
    Some(3)
}

/// What `stmt` adds to `result`, and then the clauses, of which `before` are the outer ones.
fn clauses(printer: &mut Printer, stmt: &Stmt, result: Var, before: String) -> Option<String> {
    let (clause, body) = match stmt {
        _ if before.is_empty() => loop_head(printer, stmt)?,
        Stmt::Push(list, item) if *list == result => return Some(printer.expr(item) + &before),
        Stmt::Assign(total, Expr::Binary(Binary::Add, old, item))
            if *total == result && **old == Expr::Var(result) =>
        {
            return Some(printer.expr(item) + &before);
        }
        Stmt::If(condition, then, otherwise) if otherwise.is_empty() => (
            format!("if {}", printer.side(condition, |_| true)),
            &then[..],
        ),
        _ => loop_head(printer, stmt)?,
    };
    match body {
        [inner] => clauses(printer, inner, result, format!("{before} {clause}")),
        _ => None,
    }
}
