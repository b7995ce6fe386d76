//! Fills in the `templates` that suit each variable. The results are the leaves of the grammar.

use std::collections::BTreeSet;

use super::templates::*;
use super::{Cost, Example};
use crate::discover::{Clues, Variables};
use crate::lang::eval::Value;
use crate::lang::tree::Expr;
use crate::lang::{Function, Type};

pub struct Feature {
    pub expr: Expr,
    pub cost: Cost,
}

/// The letters of a larger alphabet are not looked at one by one.
const MOST_LETTERS: usize = 4;
/// More variables of one kind than this are not looked at in pairs.
const MOST_PAIRED: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Number,
    List,
    Word,
    Words,
    Pairs,
    Rows,
    Other,
}

/// The features of `variables`, whose scope gains those of their loops.
pub fn of(variables: &mut Variables, clues: &Clues, examples: &[Example]) -> Vec<Feature> {
    let mut draft = Draft {
        variables,
        examples,
        texts: Vec::new(),
    };
    draft.numbers(clues);
    draft.lists(clues);
    draft.words();
    draft.pairs(clues);
    let mut texts = draft.texts;
    texts.sort_by_key(|(cost, _)| *cost);
    let [u, v, i] = [["x", "u"], ["y", "v"], ["i", "j"]].map(|it| variables.free_name(it));
    let read = |(cost, text): (Cost, String)| {
        let text = text.replace("$u", &u).replace("$v", &v).replace("$i", &i);
        // A field may have taken the name of a function.
        let expr = variables.read(&text).ok()?;
        Some(Feature { expr, cost })
    };
    texts.into_iter().filter_map(read).collect()
}

struct Draft<'a> {
    variables: &'a Variables,
    examples: &'a [Example],
    texts: Vec<(Cost, String)>,
}

impl Draft<'_> {
    fn named(&self, role: Role) -> Vec<String> {
        let scope = self.variables.scope();
        let role_of = |slot| match (scope.ty(slot), self.variables.is_text(slot)) {
            (Type::Int, _) => Role::Number,
            (ty, is_text) => match (ty.item(), is_text) {
                (Some(Type::Int), false) => Role::List,
                (Some(Type::Int), true) => Role::Word,
                (Some(Type::Tuple(2)), _) => Role::Pairs,
                (Some(Type::List(_)), true) => Role::Words,
                (Some(Type::List(_)), false) => Role::Rows,
                _ => Role::Other,
            },
        };
        let slots = self.variables.slots().filter(|&slot| role_of(slot) == role);
        slots.map(|slot| scope.name(slot).into()).collect()
    }

    fn add(&mut self, templates: &[(Cost, &str)], extra: Cost, fillings: &[(&str, &str)]) {
        for &(cost, template) in templates {
            let fill = |text: String, (hole, name): &(&str, &str)| text.replace(hole, name);
            let text = fillings.iter().fold(template.into(), fill);
            self.texts.push((cost + extra, text));
        }
    }

    fn numbers(&mut self, clues: &Clues) {
        let numbers = self.named(Role::Number);
        for k in &numbers {
            self.add(&[(1, "$k")], 0, &[("$k", k)]);
            self.add(OF_A_NUMBER, 0, &[("$k", k)]);
            if clues.functions.contains(&Function::Digits) {
                let digits = format!("digits({k})");
                self.add(OF_ANY_LIST, 1, &[("$a", &digits)]);
                self.add(&OF_A_LIST[..5], 1, &[("$a", &digits)]);
            }
        }
        // The lines of a grid. Enumeration would reach the steep ones too late.
        if let [k, m] = &numbers[..] {
            for (a, b) in [(1, 3), (1, 4), (2, 3), (3, 4)] {
                for (a, b, sign) in [(a, b, '+'), (b, a, '+'), (a, b, '-'), (b, a, '-')] {
                    let times = |factor| ["", "", "2*", "3*", "4*"][factor];
                    let line = format!("{}{k}{sign}{}{m}", times(a), times(b));
                    self.texts.push((6, line));
                }
            }
        }
    }

    fn lists(&mut self, clues: &Clues) {
        let lists = self.named(Role::List);
        let mut items: Vec<(Cost, String)> = Vec::new();
        items.extend(OF_AN_ITEM.iter().map(|&(cost, text)| (cost, text.into())));
        items.extend(clues.moduli().iter().map(|it| (5, format!("$u%{it}"))));
        let numbers = self.named(Role::Number);
        for k in &numbers {
            let filled = |&(cost, text): &(Cost, &str)| (cost, text.replace("$k", k));
            items.extend(OF_AN_ITEM_AND_A_NUMBER.iter().map(filled));
        }
        for a in &lists {
            for templates in [
                OF_ANY_LIST,
                OF_A_LIST,
                OF_A_LIST_OR_WORD,
                BY_PARITY,
                OF_ALTERNATE_PLACES,
            ] {
                self.add(templates, 0, &[("$a", a)]);
            }
            for share in GREEDY_SHARES {
                self.add(BY_PARITY, 2, &[("$a", &share.replace("$a", a))]);
            }
            for (cost, item) in &items {
                let list = format!("[{item} for $u in {a}]");
                self.add(&[(0, "xor($a)"), (0, "sum($a)")], *cost, &[("$a", &list)]);
                self.add(
                    &[(1, "count($a,0)"), (1, "count($a,1)")],
                    *cost,
                    &[("$a", &list)],
                );
            }
            for k in &numbers {
                self.add(OF_A_LIST_AND_A_NUMBER, 0, &[("$a", a), ("$k", k)]);
            }
        }
        for [a, b] in pairs_of(&lists) {
            self.add(OF_TWO_LISTS, 0, &[("$a", a), ("$b", b)]);
            self.add(OF_TWO_LISTS_OF_NUMBERS, 0, &[("$a", a), ("$b", b)]);
            for item in OF_AN_INDEX {
                let list = format!("[{item} for $i in 0..len($a)-1]");
                self.add(OF_ANY_LIST, 4, &[("$a", &list), ("$a", a), ("$b", b)]);
            }
        }
        for rows in self.named(Role::Rows) {
            self.add(
                OF_ANY_LIST,
                2,
                &[("$a", &format!("[sum($v) for $v in {rows}]"))],
            );
        }
    }

    /// The codes of the letters of a word, or of a list of words.
    fn alphabet(&self, name: &str) -> BTreeSet<i64> {
        let scope = self.variables.scope();
        let index = self.variables.slots().position(|it| scope.name(it) == name);
        let values = self.examples.iter().filter_map(|it| it.values.get(index?));
        let words = values.flat_map(|it| it.rows().iter().chain([it]));
        words.flat_map(Value::numbers).copied().collect()
    }

    /// The same as text, if they are few.
    fn letters(&self, name: &str) -> Vec<String> {
        let codes = self.alphabet(name);
        let few = codes.iter().filter(|_| codes.len() <= MOST_LETTERS);
        few.map(i64::to_string).collect()
    }

    fn words(&mut self) {
        let (words, lists) = (self.named(Role::Word), self.named(Role::Words));
        for a in &words {
            self.add(OF_A_WORD, 0, &[("$a", a)]);
            self.add(OF_A_LIST_OR_WORD, 0, &[("$a", a)]);
            let is_digit = |code: &i64| (b'0'.into()..=b'9'.into()).contains(code);
            if self.letters(a).is_empty() && self.alphabet(a).iter().all(is_digit) {
                self.add(OF_ALTERNATE_PLACES, 0, &[("$a", a)]);
                self.add(
                    OF_ANY_LIST,
                    2,
                    &[("$a", &format!("[$v-'0' for $v in {a}]"))],
                );
            }
            for c in self.letters(a) {
                self.add(OF_A_WORD_AND_A_LETTER, 0, &[("$a", a), ("$c", &c)]);
            }
        }
        for [a, b] in pairs_of(&words) {
            self.add(OF_TWO_LISTS, 1, &[("$a", a), ("$b", b)]);
            for c in self.letters(a) {
                for d in self.letters(b) {
                    let fillings = [("$a", a), ("$b", b), ("$c", &c), ("$d", &d)];
                    self.add(OF_TWO_WORDS_AND_LETTERS, 0, &fillings);
                }
            }
        }
        for a in &lists {
            self.add(&OF_A_WORD[..2], 0, &[("$a", a)]);
            for c in self.letters(a) {
                self.add(OF_WORDS_AND_A_LETTER, 0, &[("$a", a), ("$c", &c)]);
            }
        }
        for [a, b] in pairs_of(&lists) {
            self.add(OF_TWO_LISTS, 0, &[("$a", a), ("$b", b)]);
        }
    }

    fn pairs(&mut self, clues: &Clues) {
        use Function::{Components, Diameter, Dist, Neighbours, Tree};
        let numbers = self.named(Role::Number);
        let of_graphs = [Components, Diameter, Dist, Neighbours, Tree];
        let is_graph = of_graphs.iter().any(|it| clues.functions.contains(it));
        for a in self.named(Role::Pairs) {
            self.add(&[(2, "len($a)")], 0, &[("$a", &a)]);
            let of_two = match is_graph {
                true => OF_A_GRAPH_AND_TWO_NUMBERS,
                false => OF_PAIRS_AND_A_POINT,
            };
            for [k, m] in pairs_of(&numbers) {
                self.add(of_two, 0, &[("$a", &a), ("$k", k), ("$m", m)]);
            }
            if is_graph {
                self.add(OF_A_TREE, 0, &[("$a", &a)]);
                for k in &numbers {
                    self.add(OF_A_GRAPH_AND_A_NUMBER, 0, &[("$a", &a), ("$k", k)]);
                }
                continue;
            }
            for item in OF_A_PAIR {
                self.add(
                    OF_ANY_LIST,
                    2,
                    &[("$a", &format!("[{item} for $u,$v in {a}]"))],
                );
            }
        }
    }
}

fn pairs_of(names: &[String]) -> impl Iterator<Item = [&str; 2]> {
    let names = &names[..names.len().min(MOST_PAIRED)];
    let with_later = move |at: usize| names[at + 1..].iter().map(move |b| [&*names[at], &**b]);
    (0..names.len()).flat_map(with_later)
}
