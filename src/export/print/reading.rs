//! How a program reads, and the shapes of its reading that languages have idioms for.

use std::collections::BTreeSet;

use crate::export::Language;
use crate::export::ir::{Expr, Program, Stmt, Type, Var};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reading {
    /// By the runtime's reader, which forgives much and can look ahead.
    Careful,
    /// Numbers of one type, and each loop that ends with the input starts by reading one.
    Numbers(Type),
    Words,
}

impl Reading {
    /// The plainest that will do.
    pub fn of(program: &Program, language: Language) -> Self {
        let (mut main, mut names, mut is_regular) = (program.main.clone(), BTreeSet::new(), true);
        Stmt::each_block(&mut main, &mut |block| {
            let mut loops = block
                .iter()
                .filter(|it| matches!(it, Stmt::While(Expr::Io(..), _)));
            is_regular &= loops.all(|stmt| ReadingLoop::of(stmt).is_some());
        });
        Stmt::rewrite(&mut main, &mut |expr| {
            if let Expr::Io(name, _) = expr {
                names.insert(name.trim_end_matches('s'));
            }
        });
        let has = |name| names.contains(name);
        match (has("read_u64"), has("read_i64") || has("read_signed")) {
            _ if has("terminator_follow") => Self::Careful,
            (true, true) if language != Language::Python => Self::Words,
            _ if has("read_word") || has("read_name") || !is_regular => Self::Words,
            (true, _) => Self::Numbers(Type::U64),
            (false, _) => Self::Numbers(Type::I64),
        }
    }
}

/// The type of number that a reader gives, if it gives one number.
pub fn number_read(name: &str) -> Option<Type> {
    match name {
        "read_i64" | "read_signed" => Some(Type::I64),
        "read_u64" => Some(Type::U64),
        _ => None,
    }
}

/// The numbers that `block` starts by reading.
pub fn first_reads(block: &[Stmt]) -> Vec<Var> {
    let read = |stmt: &Stmt| match stmt {
        Stmt::Let(var, Expr::Io(name, _)) => number_read(name).map(|_| *var),
        _ => None,
    };
    block.iter().map_while(read).collect()
}

/// A list that is declared and then read, as two statements.
pub struct ListRead<'a> {
    pub list: Var,
    /// The reader of one item, and how many there are. A word has neither.
    pub items: Option<(Expr, &'a Expr)>,
}

impl<'a> ListRead<'a> {
    pub fn of(block: &'a [Stmt]) -> Option<Self> {
        let [Stmt::Empty(list), Stmt::Do(Expr::Io(name, arguments)), ..] = block else {
            return None;
        };
        let items = match &arguments[..] {
            [Expr::Lend(read)] if read == list => None,
            [count, Expr::Lend(read)] if read == list => {
                Some((Expr::Io(name.trim_end_matches('s'), Vec::new()), count))
            }
            _ => return None,
        };
        Some(Self { list: *list, items })
    }
}

/// A loop to the end of the input, whose passes start by reading numbers.
pub struct ReadingLoop {
    pub first: Var,
    /// What follows the first read.
    pub rest: Vec<Stmt>,
}

impl ReadingLoop {
    pub fn of(stmt: &Stmt) -> Option<Self> {
        let Stmt::While(Expr::Io(..), body) = stmt else {
            return None;
        };
        // The count of cases may as well go up after the reads.
        let (counting, rest) = body.split_at(usize::from(
            matches!(body.first()?, Stmt::Assign(_, count) if !count.has_calls()),
        ));
        let reads = first_reads(rest);
        let first = *reads.first()?;
        Some(Self {
            first,
            rest: [&rest[1..reads.len()], counting, &rest[reads.len()..]].concat(),
        })
    }
}
