//! Suits arithmetic to the target: `--short` checks nothing, and Python has numbers of its own.

use super::inline::fold;
use crate::export::Language;
use crate::export::ir::{Binary, Demands, Expr, Program, Stmt, Type, Unary, Var};
use crate::export::library::Library;

pub fn suit(program: &mut Program, library: &Library, demands: Demands) {
    let target = library.target;
    if !demands.needs_sieve {
        do_without_sieve(program);
    }
    for body in program.bodies() {
        match target.language {
            Language::Python => Stmt::each_block(body, &mut |block| drop_calls(block, "reserve")),
            Language::Rust | Language::Cpp => Stmt::rewrite(body, &mut use_bits),
        }
    }
    if target.is_short {
        program.fallible.clear();
        program.is_unchecked = true;
        for body in program.bodies() {
            Stmt::rewrite(body, &mut drop_check);
            Stmt::each_block(body, &mut |block| drop_calls(block, "require"));
        }
        if demands.fits_signed {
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
            Stmt::rewrite(body, &mut |expr| drop_cast(expr, &is_number));
        }
    }
}

/// A comment on one goes with it.
fn drop_calls(block: &mut Vec<Stmt>, dropped: &str) {
    for stmt in std::mem::take(block) {
        match stmt {
            Stmt::Do(Expr::Call(name, _)) if name == dropped => {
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

/// A mask or a shift rounds down as the language does.
fn use_bits(expr: &mut Expr) {
    if let Expr::Call(name, both) = expr
        && let [number, Expr::Number(by @ 2..)] = &both[..]
        && by.count_ones() == 1
    {
        let number = number.clone();
        match &name[..] {
            "floor_mod" => *expr = number.masked(by - 1),
            "floor_div" => *expr = number.lowered(Expr::Number(by.ilog2().into())),
            _ => {}
        }
    }
}

fn do_without_sieve(program: &mut Program) {
    let types = program.variables.clone();
    let is_sieve = |var: &Var| matches!(&types[var.0].ty, Type::Named(name) if name == "Sieve");
    for function in &mut program.functions {
        function.parameters.retain(|var| !is_sieve(var));
    }
    for body in program.bodies() {
        Stmt::rewrite(body, &mut |expr| {
            if let Expr::Call(_, given) | Expr::Apply(_, given) = expr {
                given.retain(|it| !matches!(it, Expr::Lend(var) if is_sieve(var)));
            }
            if let Expr::Call(name, _) = expr
                && name == "spf"
            {
                *name = "smallest_factor".into();
            }
        });
    }
    if program.fallible.contains("spf") {
        program.fallible.insert("smallest_factor".into());
    }
}

/// Python has one type of number.
fn drop_cast(expr: &mut Expr, is_number: &dyn Fn(&Expr) -> bool) {
    if let Expr::Cast(number, _) = expr
        && is_number(number)
    {
        *expr = (**number).clone();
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
