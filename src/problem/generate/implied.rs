//! What a catalogue game needs of its arguments, as if the problem had said it.

use crate::games::model::{Field, Parameters};
use crate::lang::tree::{Expr, Kind};
use crate::lang::{Function, Slot};
use crate::problem::{Assumption, Game, Limits, Order, Problem};

/// The problem's limits, and those on any field that is handed straight to such a game.
pub fn limits(problem: &Problem) -> Limits {
    let mut limits = problem.limits.clone();
    let game = problem.play.as_ref().map(|play| &play.game);
    let Some(Game::Catalogue {
        entry, arguments, ..
    }) = game
    else {
        return limits;
    };
    let slot_of = |index: usize| match arguments.get(index)?.expr.kind {
        Kind::Variable(slot) => Some(slot),
        _ => None,
    };
    let position = Game::position_index(entry, arguments);
    let parameters = (0..arguments.len()).filter(|&index| index != position);
    let parameters: Vec<Slot> = parameters.filter_map(slot_of).collect();
    let mut positive = Vec::new();
    let mut order = |smaller, larger| {
        limits.orders.push(Order {
            smaller,
            gap: 0,
            larger,
        })
    };
    match entry.kernel.parameters {
        Parameters::Positive => positive = parameters,
        Parameters::Rising => {
            parameters
                .windows(2)
                .for_each(|pair| order(pair[0], pair[1]));
            positive = parameters;
        }
        _ if has_vertices(entry.layout) => {
            positive.extend((0..arguments.len()).filter_map(slot_of));
            let vertices = (1..arguments.len()).filter_map(slot_of);
            vertices
                .filter_map(|it| Some((it, slot_of(0)?)))
                .for_each(|(it, count)| order(it, count));
        }
        _ => {}
    }
    for slot in positive {
        let least = &mut limits.bounds.entry(slot).or_default().least;
        *least = (*least).max(Some(1));
    }
    if let ([_, Field::TreeEdges(_)], Some(after)) = (entry.layout, slot_of(1)) {
        let edges = &arguments[1].expr;
        let text = format!("tree({})", problem.scope.name(after));
        limits.assumptions.retain(|it| it.text != text);
        limits.assumptions.push(Assumption {
            condition: Expr::int(Kind::Call(Function::Tree, vec![edges.clone()]), edges.at),
            text,
            after,
        });
    }
    limits
}

/// Whether the game is played on a directed graph, and so may be drawn.
pub fn is_on_a_graph(problem: &Problem) -> bool {
    let game = problem.play.as_ref().map(|play| &play.game);
    matches!(game, Some(Game::Catalogue { entry, .. }) if has_vertices(entry.layout) && entry.layout.len() > 2)
}

/// Whether a case starts with a count of vertices, and goes on with edges.
fn has_vertices(layout: &[Field]) -> bool {
    let is_edges = |field: &Field| matches!(field, Field::Pairs(_) | Field::TreeEdges(_));
    matches!(layout, [Field::Number(_), rest @ ..] if rest.iter().any(is_edges))
}
