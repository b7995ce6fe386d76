//! Writes each line of output in one statement, for the targets that have such a statement.

use super::footprint::Footprint;
use crate::export::ir::{Expr, Program, Stmt, Type};

/// Moves what both branches of an `If` start by writing in front of it. Where only a text is left
/// in each, the `If` becomes a choice of texts.
pub fn share_writes(program: &mut Program) {
    Stmt::each_block(&mut program.main, &mut |block| {
        for index in (0..block.len()).rev() {
            let Stmt::If(condition, then, otherwise) = &block[index] else {
                continue;
            };
            if let ([start @ .., a], [other_start @ .., b]) = (&then[..], &otherwise[..])
                && start == other_start
                && start
                    .iter()
                    .all(|stmt| piece_of(stmt).is_some_and(|it| !it.has_calls()))
                && !condition.has_calls()
                && let (Some(Expr::Text(a)), Some(Expr::Text(b))) = (piece_of(a), piece_of(b))
            {
                let common = a
                    .char_indices()
                    .rfind(|&(at, c)| c == ' ' && b.starts_with(&a[..=at]));
                let common = common.map_or(0, |it| it.0 + 1);
                let text = |text: &str| Expr::Text(text.into());
                let texts = [
                    text(&a[..common]),
                    condition
                        .clone()
                        .select(text(&a[common..]), text(&b[common..])),
                ];
                let texts = texts.into_iter().filter(|it| *it != text(""));
                let writes = texts.map(|it| Stmt::Do(Expr::Io("write_text", vec![it])));
                let shared = Vec::from_iter(start.iter().cloned().chain(writes));
                block.splice(index..=index, shared);
            }
        }
    });
}

/// Makes each run of writes, up to the end of a line, one `write` of several pieces.
pub fn join_writes(program: &mut Program) {
    Stmt::each_block(&mut program.main, &mut |block| {
        for stmt in std::mem::take(block) {
            let Some(piece) = piece_of(&stmt) else {
                block.push(stmt);
                continue;
            };
            match block.last_mut() {
                Some(Stmt::Do(Expr::Io("write", pieces))) if can_follow(pieces, &piece) => {
                    match (pieces.last_mut(), &piece) {
                        (Some(Expr::Text(text)), Expr::Text(more)) => *text += more,
                        _ => pieces.push(piece),
                    }
                }
                _ => block.push(Stmt::Do(Expr::Io("write", vec![piece]))),
            }
        }
    });
}

fn can_follow(pieces: &[Expr], piece: &Expr) -> bool {
    let earlier = Footprint::of(&Vec::from_iter(pieces.iter().cloned().map(Stmt::Do)));
    !without_newline(pieces).1 && earlier.commutes_with(&Footprint::of_expr(piece))
}

fn piece_of(stmt: &Stmt) -> Option<Expr> {
    match stmt {
        Stmt::Do(Expr::Io("write_word", codes)) => Some(Expr::call("word_of", codes.clone())),
        Stmt::Do(Expr::Io("write_u64", number)) if number[0].constant() > Some(i64::MAX.into()) => {
            Some(number[0].clone().pinned(&Type::U64))
        }
        Stmt::Do(Expr::Io("write_text" | "write_u64" | "write_i64", piece)) => {
            Some(piece[0].clone())
        }
        _ => None,
    }
}

/// The pieces without the end of the line, and whether they had one.
pub fn without_newline(pieces: &[Expr]) -> (Vec<Expr>, bool) {
    fn cut(piece: &Expr) -> Option<Expr> {
        match piece {
            Expr::Text(text) => Some(Expr::Text(text.strip_suffix('\n')?.into())),
            Expr::Select(condition, a, b) => Some(condition.clone().select(cut(a)?, cut(b)?)),
            _ => None,
        }
    }
    let mut pieces = pieces.to_vec();
    let Some(last) = pieces.last().and_then(cut) else {
        return (pieces, false);
    };
    pieces.pop();
    pieces.extend(Some(last).filter(|it| *it != Expr::Text(String::new())));
    (pieces, true)
}
