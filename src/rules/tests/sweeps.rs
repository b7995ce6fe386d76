//! Sweeps against the naive twin, on seeded random rules and formulas. Every cell that a sweep sets
//! must be right, and it must set none where the twin fails. The twin follows the simplified rule,
//! since a pass that is spared does not fail.

use std::collections::HashMap;

use super::naive::Naive;
use super::searches::{Node, Vertex, examine};
use crate::base::{Budget, Random};
use crate::lang::eval::memo::Store;
use crate::lang::eval::position_table::{Cell, PositionTable, position_in};
use crate::lang::eval::{Env, Evaluator};
use crate::lang::simplify;
use crate::lang::tests::random::expand;
use crate::lang::tree::{Payoff, Rule, Signature};
use crate::rules::solver::Solver;
use crate::rules::sweep::{BestFiller, Recurrence};
use crate::rules::walk::OptionWalker;
use crate::rules::{GivenRule, Play, tabulating_evaluator};

#[rustfmt::skip]
const GRAMMAR: &[(&str, &[&str])] = &[
    ("impartial", &["state x,y: {move}", "state x,y: {move}; {move}", "state x,y: {move}; {split}", "state x,y: (x,y-1-{term}**2); {move}"]),
    ("unequal", &[
        "state x,y: {move}; {move}{verdicts}", "state x,y: {move}; {move}; (x,y-1) if turn == {bit}{verdicts}",
        "state x,y: {gainful}; {gainful}{scores}", "state x,y: {gainful}; {move}{scores}",
    ]),
    ("move", &["{option}{if}", "{option}{if}", "{looped} for k in {list}{if}"]),
    ("gainful", &["{option} gain {term}{if}", "{looped} gain {term}+k for k in {list}{if}"]),
    ("option", &["(x,y-1)", "(x,y/2-1)", "(x-1,y)", "(min(x+1,13),y-1)", "((x+y)%14,y-2)", "(x-{term}%3,y-1)"]),
    ("looped", &["(x,y-k)", "(x,y-k)", "(x-k,y)", "(x-k,y-1)", "(k%14,y-2*k)", "(x,y-gcd(y,k)-gcd(y,k))"]),
    ("list", &[
        "1..2", "1..5", "1..12", "1..y", "1..y/2", "max(1,x-9)..4", "[1,3,x+1]", "sorted([4,1,2])", "divisors(y)",
        "divisors(y) if isprime(k)", "primes(y) if y%k == 0", "1..3 if y>>k&1 for j in 0..k", "1..x for j in 1..2",
        "1..2 for j in 1..x/4",
    ]),
    ("split", &[
        "[(x,k), (x,y-1-k), (x/2,y-1)] for k in 0..y-1{if}", "[(x,k), (x,y-1-k)] for k in 0..y-1{if}",
        "[(a,b) for a in [k,x-1-k] for b in [j,y-1-j]] for k in 0..x/5 for j in 0..y-1",
    ]),
    ("if", &["", "", " if {test}"]),
    ("test", &["x < y", "y > 3", "(x+y)%3", "{term} > 1", "{term}%2 == 0"]),
    ("term", &[
        "x", "y", "-y", "3", "x*y%7", "1<<x", "(y<<3*x)", "(y>>x%4)", "[3,-1,4][y%3]", "[3,-1,4][y%5-3]", "[2,0,5][y/6]",
        "[[1,2],[5],[0,7,3]][x%3][y%2-1]", "[[1,2],[4,0]][y%3-1][x/7]", "[(1,2),(4,0)][y%2][1]", "100/(y-17)",
    ]),
    ("bit", &["0", "1"]),
    ("verdicts", &["; stuck: win", "; stuck: {verdict}{mover}", "; end {test}: {verdict}{mover}", "; end x >= y or y == 5: lose"]),
    ("scores", &["", "{mover}", "; stuck: {term}{mover}", "; end x >= y: 0", "; end {test}: {term}", "; stuck: 2**62-x"]),
    ("verdict", &["win", "lose", "first", "draw", "win if {test} else second"]),
    ("mover", &["", "", "; mover: x%2", "; mover: y%3 == 1", "; mover: [0,1,1,0][y/4]", "; mover: (x+y)%9/4"]),
    ("formula", &["{term} if x >= y else {branch}", "{branch} if x < y and y > 0 else {term}"]),
    ("branch", &["{best}", "{best}", "{term} + {best}", "{term} - {best}", "(-{best})", "({best} if {test} else {best})"]),
    ("best", &[
        "{fold}({term} - {call}, {term} - {call})", "{fold}({call} + {term}, {call} - {term}, {call})", "{fold}({call}, {call})",
        "{fold}({term} - g(x,y-k) for k in {list}{if})", "{fold}(g(k,y) + k for k in x+1..y)", "{call}",
    ]),
    ("fold", &["min", "max"]),
    ("call", &["g(x+1,y)", "g(x+1,y)", "g(x,y-1)", "g(x,y-1)", "g(x+1,y-1)", "g(x,y/2)", "g(x,y-2)"]),
];

const CORNER: [i64; 2] = [13, 19];

/// What has been compared: the cells that a sweep set, and those at which the twin fails.
#[derive(Debug, Default)]
struct Tally {
    set: usize,
    failing: usize,
}

impl Tally {
    fn compare<C: Cell>(
        &mut self,
        table: &PositionTable<C>,
        text: &str,
        mut twin: impl FnMut(&[i64]) -> Option<i64>,
    ) {
        for (index, cell) in table.cells.iter().enumerate() {
            let position = position_in(&table.sides, index);
            let expected = twin(&position);
            self.failing += usize::from(expected.is_none());
            if cell.is_known() {
                assert_eq!(Some(cell.value()), expected, "{text} at {position:?}");
                self.set += 1;
            }
        }
    }

    /// Has the filler sweep `store`, as if a search had long been under way.
    fn compare_filled(
        &mut self,
        (recurrence, signature): (Recurrence, &Signature),
        (mut store, start): (Store, &[i64]),
        twin: impl FnMut(&[i64]) -> Option<i64>,
    ) {
        let (mut filler, env) = (
            BestFiller::boxed(recurrence),
            &mut Env::of(signature, Budget::default()),
        );
        for _ in 0..2 {
            assert!(filler.offer(&mut store, start, env).is_ok() && env.spend(1 << 30).is_ok());
        }
        match &store {
            Store::Numbers(table) => self.compare(table, &signature.text, twin),
            Store::Verdicts(table) => self.compare(table, &signature.text, twin),
        }
    }
}

fn random_rules(kind: &str, count: usize) -> impl Iterator<Item = GivenRule> {
    let mut random = Random::new(1);
    (0..count).map(move |_| {
        let text = expand(kind, GRAMMAR, &mut random);
        GivenRule::read(&text, &[""; 0]).unwrap_or_else(|it| panic!("{it}"))
    })
}

#[test]
fn swept_grundy_values_agree_with_the_twin() {
    let mut tally = Tally::default();
    for GivenRule { rule, .. } in random_rules("{impartial}", 100) {
        let walker = OptionWalker::new(&rule, &[], Budget::default());
        let (mut solver, mut naive) = (
            Solver::new(walker, Play::Normal),
            Naive::new(rule.simplified()),
        );
        solver.tabulate(&CORNER).unwrap();
        tally.compare(&solver.table, &rule.name(), |it| {
            Some(naive.value(it)? as i64)
        });
    }
    assert!(tally.set > 15_000 && tally.failing > 300, "{tally:?}");
}

/// The first player's result. `None` in `known` is a position that fails, or that is on the path.
fn minimax(
    rule: &Rule,
    naive: &mut Naive,
    at: Node,
    known: &mut HashMap<Node, Option<i64>>,
) -> Option<i64> {
    if let Some(&result) = known.get(&at) {
        return result;
    }
    known.insert(at.clone(), None);
    let mut options = Vec::new();
    let mut index = |option| {
        options.push(option);
        options.len() - 1
    };
    let result = match examine(rule, naive, &at.0, at.1, &mut index)? {
        Vertex::Over(result) => result,
        Vertex::Open(sign @ (1 | -1), moves) => {
            let mut best = i64::MIN;
            for (index, gain) in moves {
                let result = minimax(rule, naive, options[index].clone(), known)?;
                best = best.max(gain.checked_add(sign * result)?);
            }
            sign * best
        }
        Vertex::Open(..) => return None,
    };
    known.insert(at, Some(result));
    Some(result)
}

#[test]
fn swept_verdicts_and_scores_agree_with_the_twin() {
    let mut tally = Tally::default();
    for GivenRule { rule, .. } in random_rules("{unequal}", 120) {
        let (tree, recurrence) = (rule.simplified(), Recurrence::of_rule(rule.simplified()));
        let width = recurrence.moves.coordinates.len();
        let store = match tree.payoff {
            Payoff::Score => Store::Numbers(PositionTable::new(width)),
            _ => Store::Verdicts(PositionTable::new(width)),
        };
        let (mut naive, mut known) = (Naive::new(tree), HashMap::new());
        let start = &[CORNER[0], CORNER[1], 1][..width];
        tally.compare_filled((recurrence, &tree.signature), (store, start), |it| {
            let turn = it.get(2).copied().unwrap_or(0);
            minimax(tree, &mut naive, (it[..2].to_vec(), turn), &mut known)
        });
    }
    assert!(tally.set > 20_000 && tally.failing > 1000, "{tally:?}");
}

#[test]
fn swept_formulas_agree_with_their_recursion() {
    let (mut random, mut tally) = (Random::new(1), Tally::default());
    for _ in 0..300 {
        let text = expand("{formula}", GRAMMAR, &mut random);
        let mut plain = Evaluator::parse("a test", &text, &["x", "y"], Budget::default()).unwrap();
        let simplified = simplify::formula(plain.tree());
        if let Some(recurrence) = Recurrence::of_formula(&simplified) {
            let (subject, store) = (
                (recurrence, &simplified.signature),
                Store::Numbers(PositionTable::new(2)),
            );
            tally.compare_filled(subject, (store, &[0, CORNER[1]]), |it| plain.at(it).ok());
        }
    }
    assert!(tally.set > 25_000 && tally.failing > 2000, "{tally:?}");
}

#[test]
fn a_formula_gives_way_to_a_sweep_and_keeps_its_errors() {
    let text = "0 if x >= y else max(x*x%17 - g(x+1,y), y%13 + 1/(y-301)**2 - g(x,y-1))";
    let mut plain = Evaluator::parse("a test", text, &["x", "y"], Budget::default()).unwrap();
    let mut swept = tabulating_evaluator(plain.tree(), Budget::default());
    for position in [
        [0, 200],
        [7, 100],
        [0, 300],
        [250, 320],
        [302, 400],
        [1, 300],
    ] {
        let [expected, found] =
            [&mut plain, &mut swept].map(|it| it.at(&position).map_err(|it| it.to_string()));
        assert_eq!(found, expected);
    }
    assert!(4 * swept.calls() < plain.calls());
}

/// The sweep must guess both the box and the order, or the search would have to visit every position.
#[test]
fn moves_that_go_upward_are_swept() {
    for (text, start, positions) in [
        ("n+k for k in 1..5 if n+k <= 100000", &[0][..], 100_000),
        ("n+1 if n < 100000; 2*n if n < 100000", &[1], 100_000),
        (
            "n+d for d in digits(n) if d > 0 and n < 100000; n+1 if n < 100000",
            &[1],
            100_000,
        ),
        (
            "state l,r: (l+1,r) if l < r; (l,r-1) if l < r",
            &[0, 450],
            100_000,
        ),
        (
            "state x,y: (x,y+1) if y < 320 and (x*y+x)%97 != 5; (x+1,y) if x < 320",
            &[0, 0],
            100_000,
        ),
    ] {
        let rule = GivenRule::read(text, &[""; 0]).unwrap().rule;
        let mut solver = Solver::new(
            OptionWalker::new(&rule, &[], Budget::default()),
            Play::Normal,
        );
        let search = rule
            .search(&[], Play::Normal, Budget::default())
            .unwrap()
            .borrow_mut()
            .value(start);
        assert_eq!(
            solver.value(start).ok().map(u64::from),
            search.ok(),
            "{text}"
        );
        assert!(
            solver.table.stores < positions / 4,
            "{text}: {}",
            solver.table.stores
        );
    }
}
