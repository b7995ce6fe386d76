//! A list that is read only to be walked once is never stored: the walk reads it.

use super::ir::{Binary, Expr, Program, Stmt, Type, Var, Variable};

pub fn stream(program: &mut Program) {
    let mut uses = vec![0; program.variables.len()];
    Stmt::visit(&mut program.main, &mut |expr| {
        if let Expr::Var(var) | Expr::Lend(var) = expr {
            uses[var.0] += 1;
        }
    });
    stream_in(&mut program.main, &uses, &mut program.variables);
}

fn stream_in(block: &mut Vec<Stmt>, uses: &[usize], variables: &mut Vec<Variable>) {
    for inner in block.iter_mut().flat_map(|stmt| stmt.parts().1) {
        stream_in(inner, uses, variables);
    }
    for index in (0..block.len()).rev() {
        let Stmt::Do(Expr::Io(reader @ ("read_u64s" | "read_i64s"), arguments)) = &block[index]
        else {
            continue;
        };
        let [count, Expr::Lend(list)] = &arguments[..] else {
            continue;
        };
        let walk = (index + 1..block.len()).find(|&at| walks(&block[at], *list));
        let Some(walk) = walk.filter(|_| uses[list.0] == 2 && !count.has_calls()) else {
            continue;
        };
        let (count, read) = (
            count.clone(),
            Expr::Io(reader.trim_end_matches('s'), Vec::new()),
        );
        if has_io(&mut block[index + 1..=walk]) {
            continue;
        }
        variables.push(Variable {
            hint: "i".into(),
            ty: Type::I64,
        });
        let each = |body| {
            Stmt::For(
                Var(variables.len() - 1),
                Expr::Number(0),
                count.with(Binary::Subtract, Expr::Number(1)),
                body,
            )
        };
        let streamed = match block[walk].clone() {
            Stmt::Each(item, _, body) => vec![each([vec![Stmt::Let(item, read)], body].concat())],
            Stmt::Let(value, _) => {
                let add = Stmt::Assign(value, Expr::Var(value).with(Binary::BitXor, read));
                vec![Stmt::Let(value, Expr::Number(0)), each(vec![add])]
            }
            _ => unreachable!("nothing else walks a list"),
        };
        block.splice(walk..=walk, streamed);
        block.remove(index);
    }
}

/// Nim's kernel counts too, being no more than the xor by which any piles add.
fn walks(stmt: &Stmt, list: Var) -> bool {
    match stmt {
        Stmt::Each(_, walked, _) => *walked == Expr::Var(list),
        Stmt::Let(_, value) => *value == Expr::call("nim_value", [Expr::Var(list).borrowed()]),
        _ => false,
    }
}

fn has_io(block: &mut [Stmt]) -> bool {
    let mut found = false;
    Stmt::visit(block, &mut |expr| found |= matches!(expr, Expr::Io(..)));
    found
}
