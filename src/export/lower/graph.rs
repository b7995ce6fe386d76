//! The functions on a list of edges. They work on each vertex's neighbours, which are listed once.

use super::{Expr, Lowering, Span, Type, Value, Var};
use crate::base::Result;
use crate::lang::tree;

/// What is kept beside a list of edges.
#[derive(Clone, Copy)]
pub struct Graph {
    pub adjacent: Var,
    /// The distances from the vertex that was last asked about.
    pub distances: Var,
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

    fn new_graph(&mut self, edges: &Value) -> Graph {
        let lists = Expr::call("neighbours_in", [edges.lent()]);
        Graph {
            adjacent: self.define("adjacent", Type::I64.list().list(), lists),
            distances: self.define_empty("distances", Type::I64.list()),
        }
    }

    /// `cost` is that of the caller's own work, for each edge.
    fn graph(&mut self, edges: &tree::Expr, cost: f64) -> Result<(Value, Graph)> {
        let list = self.value(edges)?;
        if let Some(vertices) = self.work.stated(list.span.high) {
            self.afford_items(edges.at, "this graph", vertices)?;
        }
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
        let code = Expr::call("neighbours_of", [lent(graph), vertex]);
        Ok(self.numbers("neighbours", code, edges.span, edges.lengths[0]))
    }

    pub(super) fn distance(&mut self, arguments: &[tree::Expr]) -> Result<Value> {
        let (edges, graph) = self.graph(&arguments[0], 0.0)?;
        let (u, v) = (self.int(&arguments[1])?, self.int(&arguments[2])?);
        let (u, v) = (self.settled("from", u), self.settled("to", v));
        let code = Expr::call("distance", [lent(graph), Expr::Lend(graph.distances), u, v]);
        let code = self.known(code, Span::new(-1, edges.lengths[0]));
        Ok(self.number(code))
    }

    pub(super) fn diameter(&mut self, edges: &tree::Expr) -> Result<Value> {
        let (edges, graph) = self.graph(edges, 20.0)?;
        let code = self.known(
            Expr::call("diameter", [lent(graph)]),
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
        let code = self.call_that(true, "component_sizes", [lent(graph), count.code]);
        let most = count.span.high.max(1);
        Ok(self.numbers("sizes", code, Span::new(1, most), most))
    }

    pub(super) fn is_acyclic(&mut self, edges: &tree::Expr) -> Result<Value> {
        let (edges, _) = self.graph(edges, 20.0)?;
        Ok(Value::truth(Expr::call("is_acyclic", [edges.lent()])))
    }

    pub(super) fn is_tree(&mut self, edges: &tree::Expr) -> Result<Value> {
        let (edges, graph) = self.graph(edges, 20.0)?;
        Ok(Value::truth(Expr::call(
            "is_tree",
            [lent(graph), self.length(&edges)],
        )))
    }
}

fn lent(graph: Graph) -> Expr {
    Expr::Var(graph.adjacent).borrowed()
}
