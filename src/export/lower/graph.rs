//! The functions on a list of edges. They work on each vertex's neighbours, which are listed once.

use super::work::MOST_ITEMS;
use super::{Expr, Lowering, Span, Type, Value, Var};
use crate::base::Result;
use crate::lang::tree;

/// What is kept beside a list of edges.
#[derive(Clone, Copy)]
pub struct Graph {
    pub adjacent: Var,
    /// The distances from the vertex that was last asked about.
    pub distances: Var,
    /// Where vertices may be negative or huge, they go by their places in this list.
    labels: Option<Var>,
}

impl Graph {
    pub fn variables(&self) -> impl Iterator<Item = Var> + use<> {
        [self.adjacent, self.distances]
            .into_iter()
            .chain(self.labels)
    }

    fn lent(self) -> Expr {
        Expr::Var(self.adjacent).borrowed()
    }

    fn has_labels_up_to(self, last: Expr) -> Expr {
        let test = |labels| Expr::call("labels_are_up_to", [Expr::Var(labels).borrowed(), last]);
        self.labels.map_or(Expr::Bool(true), test)
    }

    /// `function`, or its twin that takes the labels too.
    fn call(self, function: &str, arguments: impl IntoIterator<Item = Expr>) -> Expr {
        let lists = self.labels.into_iter().chain([self.adjacent]);
        let given = lists.map(|it| Expr::Var(it).borrowed()).chain(arguments);
        let prefix = if self.labels.is_some() {
            "labelled_"
        } else {
            ""
        };
        Expr::Call(format!("{prefix}{function}"), given.collect())
    }
}

impl Lowering<'_> {
    /// Prepares for any list of pairs to be taken as edges. If it never is, this is pruned.
    pub(super) fn note_edges(&mut self, list: &Value) {
        if let Expr::Var(var) = list.code
            && list.ty == Type::Tuple(Box::new(Type::I64), 2).list()
            && !self.graphs.contains_key(&var)
        {
            let graph = self.new_graph(list);
            self.graphs.insert(var, graph);
        }
    }

    /// Edges whose vertices can index a list, and their labels if they are not the same ones.
    fn numbered_edges(&mut self, edges: &Value) -> (Expr, Option<Var>) {
        if Span::up_to(MOST_ITEMS as i128).holds(edges.span) {
            return (edges.lent(), None);
        }
        let labels = self.define(
            "labels",
            Type::I64.list(),
            Expr::call("labels_in", [edges.lent()]),
        );
        let places = Expr::call("by_places", [Expr::Var(labels).borrowed(), edges.lent()]);
        let places = self.define("places", edges.ty.clone(), places);
        (Expr::Var(places).borrowed(), Some(labels))
    }

    fn new_graph(&mut self, edges: &Value) -> Graph {
        let (edges, labels) = self.numbered_edges(edges);
        let lists = Expr::call("neighbours_in", [edges]);
        Graph {
            adjacent: self.define("adjacent", Type::I64.list().list(), lists),
            distances: self.define_empty("distances", Type::I64.list()),
            labels,
        }
    }

    /// `cost` is that of the caller's own work, for each edge.
    fn graph(&mut self, edges: &tree::Expr, cost: f64) -> Result<(Value, Graph)> {
        let list = self.value(edges)?;
        self.afford_each(
            edges.at,
            "searching this graph",
            cost * self.work.likely(list.lengths[0]),
        )?;
        let known = match list.code {
            Expr::Var(var) => self.graphs.get(&var).copied(),
            _ => None,
        };
        let graph = known.unwrap_or_else(|| self.new_graph(&list));
        Ok((list, graph))
    }

    pub(super) fn neighbours(&mut self, edges: &tree::Expr, vertex: &tree::Expr) -> Result<Value> {
        let ((edges, graph), vertex) = (self.graph(edges, 0.0)?, self.int(vertex)?);
        let code = graph.call("neighbours_of", [vertex]);
        Ok(self.numbers("neighbours", code, edges.span, edges.lengths[0]))
    }

    pub(super) fn distance(&mut self, arguments: &[tree::Expr]) -> Result<Value> {
        let (edges, graph) = self.graph(&arguments[0], 0.0)?;
        let (u, v) = (self.int(&arguments[1])?, self.int(&arguments[2])?);
        let (u, v) = (self.settled("from", u), self.settled("to", v));
        let code = graph.call("distance", [Expr::Lend(graph.distances), u, v]);
        let code = self.known(code, Span::new(-1, edges.lengths[0]));
        Ok(self.number(code))
    }

    pub(super) fn diameter(&mut self, edges: &tree::Expr) -> Result<Value> {
        let (edges, graph) = self.graph(edges, 20.0)?;
        let code = self.known(
            Expr::call("diameter", [graph.lent()]),
            Span::up_to(edges.lengths[0]),
        );
        Ok(self.number(code))
    }

    pub(super) fn component_sizes(
        &mut self,
        count: &tree::Expr,
        edges: &tree::Expr,
    ) -> Result<Value> {
        let (count, (_, graph)) = (self.value(count)?, self.graph(edges, 20.0)?);
        let last = self.settled("count", count.code);
        self.require(graph.has_labels_up_to(last.clone()));
        let code = self.call_that(true, "component_sizes", [graph.lent(), last]);
        let most = count.span.high.max(1);
        Ok(self.numbers("sizes", code, Span::new(1, most), most))
    }

    pub(super) fn is_acyclic(&mut self, edges: &tree::Expr) -> Result<Value> {
        let (edges, _) = self.graph(edges, 20.0)?;
        let (edges, _) = self.numbered_edges(&edges);
        Ok(Value::truth(Expr::call("is_acyclic", [edges])))
    }

    pub(super) fn is_tree(&mut self, edges: &tree::Expr) -> Result<Value> {
        let (edges, graph) = self.graph(edges, 20.0)?;
        let count = self.length(&edges);
        let is_tree = Expr::call("is_tree", [graph.lent(), count.clone()]);
        Ok(Value::truth(
            graph.has_labels_up_to(count.plus(1)).and(is_tree),
        ))
    }
}
