//! A list that is read or built only to be walked once is never stored.

use super::footprint::Footprint;
use super::forward::is_certain;
use crate::export::ir::{Expr, Program, Stmt, Type, Var, Variable};

pub fn fuse(program: &mut Program) {
    let mut variables = std::mem::take(&mut program.variables);
    for body in program.bodies() {
        sink(body, &mut variables);
        Stmt::each_block(body, &mut |block| {
            for index in (0..block.len()).rev() {
                if let Some(&Stmt::Empty(list)) = block.get(index) {
                    let rest = &block[index + 1..];
                    let fused = streamed(rest, list, &mut variables)
                        .or_else(|| unbuilt(rest, list, &variables));
                    if let Some(fused) = fused {
                        block.splice(index.., fused);
                    }
                }
            }
        });
    }
    program.variables = variables;
}

/// The list that `stmt` fills anew from the input, and how.
fn reading(stmt: &Stmt) -> Option<(Var, &'static str, &[Expr])> {
    match stmt {
        Stmt::Do(Expr::Io(reader, arguments)) => match arguments.split_last()? {
            (Expr::Lend(list), rest) => Some((*list, reader, rest)),
            _ => None,
        },
        _ => None,
    }
}

/// Moves the declaration of each list that is read down to where it is read. One that must
/// stay is given a new list.
fn sink(body: &mut Vec<Stmt>, variables: &mut Vec<Variable>) {
    let whole = Footprint::of(body);
    let mut moved = Vec::new();
    Stmt::each_block(body, &mut |block| {
        for index in (0..block.len()).rev() {
            if let Some((list, ..)) = reading(&block[index])
                && Footprint::of(&block[index..]).changes_of(list) == whole.changes_of(list)
                && Footprint::of(&block[index..]).uses_of(list) == whole.uses_of(list)
            {
                moved.push(list);
            }
        }
    });
    Stmt::each_block(body, &mut |block| {
        block.retain(|stmt| !matches!(stmt, Stmt::Empty(list) if moved.contains(list)));
        for index in (0..block.len()).rev() {
            let Some((list, reader, count)) = reading(&block[index]) else {
                continue;
            };
            if moved.contains(&list) {
                block.insert(index, Stmt::Empty(list));
            } else if block[..index].last() != Some(&Stmt::Empty(list)) {
                variables.push(variables[list.0].clone());
                let new = Var(variables.len() - 1);
                let read = Stmt::Do(Expr::Io(reader, [count, &[Expr::Lend(new)]].concat()));
                block.splice(
                    index..=index,
                    [Stmt::Empty(new), read, Stmt::Assign(list, Expr::Var(new))],
                );
            }
        }
    });
}

/// The one statement in `block` that uses `list`, if it walks it: its place, its item and its body.
fn only_walk(block: &[Stmt], list: Var) -> Option<(usize, Var, &[Stmt])> {
    let whole = Footprint::of(block);
    let is_alone = whole.uses_of(list) == 1 && whole.changes_of(list) == 0;
    block
        .iter()
        .enumerate()
        .find_map(|(index, stmt)| match stmt {
            Stmt::Each(item, walked, body) if is_alone && *walked == Expr::Var(list) => {
                Some((index, *item, &body[..]))
            }
            _ => None,
        })
}

/// `block` starts by reading `list`. Instead, the walk reads each item.
fn streamed(block: &[Stmt], list: Var, variables: &mut Vec<Variable>) -> Option<Vec<Stmt>> {
    let (first, rest) = block.split_first()?;
    let (_, reader, [count]) = reading(first).filter(|it| it.0 == list)? else {
        return None;
    };
    let (walk, item, body) = only_walk(rest, list)?;
    let is_free = Footprint::of(&rest[..=walk]).commutes_with(&Footprint {
        has_io: true,
        ..Footprint::of_expr(count)
    });
    if !is_free || count.has_calls() || Footprint::of(body).jumps {
        return None;
    }
    // A list of one letter is named after its items, as in a statement's a_i.
    if variables[list.0].hint.len() == 1 {
        variables[item.0].hint = variables[list.0].hint.clone();
    }
    variables.push(Variable {
        hint: "i".into(),
        ty: Type::I64,
    });
    let read = Stmt::Let(item, Expr::Io(reader.trim_end_matches('s'), Vec::new()));
    let last = count.clone().minus(1);
    let each = Stmt::For(
        Var(variables.len() - 1),
        Expr::Number(0),
        last,
        [&[read], body].concat(),
    );
    Some([&rest[..walk], &[each], &rest[walk + 1..]].concat())
}

/// `block` starts by pushing to `list`. Instead, the walk's body follows each push.
fn unbuilt(block: &[Stmt], list: Var, variables: &[Variable]) -> Option<Vec<Stmt>> {
    let pushes = |stmt: &Stmt| Footprint::of(std::slice::from_ref(stmt)).changes_of(list) > 0;
    let (builder, rest) = block.split_at(block.iter().rposition(pushes)? + 1);
    let (walk, item, body) = only_walk(rest, list)?;
    let (building, walking) = (Footprint::of(builder), Footprint::of(body));
    let is_one_line = matches!(body, [Stmt::Assign(_, value)] if is_certain(&mut value.clone(), item))
        && walking.uses_of(item) == 1;
    let ty = &variables[item.0].ty;
    let can_move = ty.is_plain()
        && building.uses_of(list) == 0
        && (building.changes_of(list) == 1 || is_one_line)
        && building.commutes_with(&Footprint::of(&rest[..walk]))
        && building.commutes_with(&walking);
    if !can_move {
        return None;
    }
    let (mut builder, mut has_only_pushes) = (builder.to_vec(), true);
    Stmt::each_block(&mut builder, &mut |block| {
        for index in (0..block.len()).rev() {
            match block[index].clone() {
                Stmt::Push(to, pushed) if to == list => {
                    let mut body = body.to_vec();
                    match building.changes_of(list) > 1 {
                        true => Stmt::rewrite(&mut body, &mut |expr| {
                            if *expr == Expr::Var(item) {
                                *expr = pushed.clone().pinned(ty);
                            }
                        }),
                        false => body.insert(0, Stmt::Let(item, pushed)),
                    }
                    block.splice(index..=index, body);
                }
                other => has_only_pushes &= other.changed() != Some(list),
            }
        }
    });
    has_only_pushes.then(|| [&rest[..walk], &builder, &rest[walk + 1..]].concat())
}
