//! Suits arithmetic to the target: `--short` checks nothing, and Python has numbers of its own.

use super::inline::fold;
use crate::export::Language;
use crate::export::ir::{Binary, Expr, Program, Stmt, Type, Unary};
use crate::export::library::Library;

pub fn suit(program: &mut Program, library: &Library, fits_signed: bool) {
    let target = library.target;
    if target.is_short {
        program.fallible.clear();
        for body in program.bodies() {
            Stmt::rewrite(body, &mut drop_check);
            Stmt::each_block(body, &mut drop_requirements);
            if target.language != Language::Python {
                Stmt::each_block(body, &mut sort_in_place);
            }
        }
        if fits_signed {
            make_signed(program, library);
        }
    }
    if target.language == Language::Python {
        let types = program.clone();
        let is_number = |expr: &Expr| {
            library
                .type_in(&types, expr)
                .is_some_and(|ty| ty != Type::Bool)
        };
        for body in program.bodies() {
            Stmt::rewrite(body, &mut |expr| use_pythons_own(expr, &is_number));
        }
    }
}

/// A comment on one goes with it.
fn drop_requirements(block: &mut Vec<Stmt>) {
    for stmt in std::mem::take(block) {
        match stmt {
            Stmt::Do(Expr::Call(name, _)) if name == "require" => {
                block.pop_if(|above| matches!(above, Stmt::Comment(_)));
            }
            _ => block.push(stmt),
        }
    }
}

fn drop_check(expr: &mut Expr) {
    let Expr::Call(name, arguments) = expr else {
        return;
    };
    let op = match &name[..] {
        "natural" => return *expr = arguments.remove(0).pinned(&Type::I64),
        "checked_sub" if arguments[0] == Expr::Number(0) && !arguments[1].is_untyped() => {
            return *expr = Expr::Unary(Unary::Negate, Box::new(arguments.remove(1)));
        }
        "checked_add" => Binary::Add,
        "checked_sub" => Binary::Subtract,
        "checked_mul" => Binary::Multiply,
        "shift_left" => Binary::ShiftLeft,
        _ => return,
    };
    *expr = arguments.remove(0).with(op, arguments.remove(0));
}

fn sort_in_place(block: &mut Vec<Stmt>) {
    for index in (0..block.len()).rev() {
        if let Stmt::Let(sorted, Expr::Call(name, arguments)) = &block[index]
            && let ("sorted", [Expr::Borrow(list)]) = (&name[..], &arguments[..])
        {
            let (sorted, copy) = (*sorted, Expr::Copy(list.clone()));
            let sort = Stmt::call("sort", [Expr::Lend(sorted)]);
            block.splice(index..=index, [Stmt::Let(sorted, copy), sort]);
        }
    }
}

/// Python has one type of number, and counts a negative index from the end.
fn use_pythons_own(expr: &mut Expr, is_number: &dyn Fn(&Expr) -> bool) {
    match expr {
        Expr::Cast(number, _) if is_number(number) => *expr = (**number).clone(),
        Expr::Index(_, index) => {
            if let Expr::Call(name, arguments) = &mut **index
                && name == "checked_index"
            {
                **index = arguments.remove(0);
            }
        }
        _ => {}
    }
}

/// Leaves one type of number where there were two, and none of the guards for the largest u64.
fn make_signed(program: &mut Program, library: &Library) {
    let variables = program.variables.iter_mut().map(|it| &mut it.ty);
    let tables = program.tables.iter_mut().map(|it| &mut it.item);
    let results = program.functions.iter_mut().map(|it| &mut it.result);
    variables.chain(tables).chain(results).for_each(sign);
    let types = program.clone();
    let is_wide =
        |expr: &Expr| matches!(library.type_in(&types, expr), Some(Type::I64 | Type::U64));
    let is_largest = |expr: &Expr| expr.constant() == Some(u64::MAX.into());
    let change = &mut |expr: &mut Expr| {
        if let Expr::Typed(_, ty) | Expr::Cast(_, ty) | Expr::Tuple(_, ty) | Expr::Filled(.., ty) =
            expr
        {
            sign(ty);
        }
        match expr {
            Expr::Cast(inner, Type::I64) if is_wide(inner) => *expr = (**inner).clone(),
            Expr::Binary(Binary::Equal | Binary::Greater, _, bound) if bound.any(&is_largest) => {
                *expr = Expr::Bool(false)
            }
            Expr::Select(..) => fold(expr),
            Expr::Io(name @ "read_u64", _) => *name = "read_i64",
            Expr::Io(name @ "read_u64s", _) => *name = "read_i64s",
            Expr::Io(name @ "write_u64", _) => *name = "write_i64",
            _ => {}
        }
    };
    for body in program.bodies() {
        Stmt::rewrite(body, change);
    }
    for item in program.tables.iter_mut().flat_map(|it| &mut it.items) {
        item.rewrite(change);
    }
}

fn sign(ty: &mut Type) {
    match ty {
        Type::U64 => *ty = Type::I64,
        Type::List(item) | Type::Tuple(item, _) => sign(item),
        _ => {}
    }
}
