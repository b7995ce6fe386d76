//! Draws trees and acyclic graphs in many styles.

use std::collections::HashSet;

use super::numbers::Numbers;
use super::span::Span;

impl Numbers {
    /// The vertices in an order that every edge of an acyclic graph is to follow.
    fn ranking(&mut self, vertices: Span) -> Vec<i64> {
        let mut ranking = Vec::from_iter((vertices.least..=vertices.most).map(|it| it as i64));
        match self.below(4) {
            0 => {}
            1 => ranking.reverse(),
            _ => self.shuffle(&mut ranking),
        }
        ranking
    }

    /// The ends of `count` directed edges with no cycle, if there are two vertices. They differ
    /// where there are pairs enough. A spine is a path through the vertices, so that play is long.
    pub fn acyclic_edges(&mut self, count: usize, vertices: Span, has_spine: bool) -> Vec<i64> {
        let ranking = self.ranking(vertices);
        let last = ranking.len() - 1;
        let spine = (0..last).map(|from| [from, from + 1]);
        let mut edges = Vec::from_iter(spine.take(if has_spine { count } else { 0 }));
        let mut seen: HashSet<[usize; 2]> = edges.iter().copied().collect();
        if last * (last + 1) / 2 < 4 * count {
            let pairs = (0..last).flat_map(|from| (from + 1..=last).map(move |to| [from, to]));
            let mut others = Vec::from_iter(pairs.filter(|it| !seen.contains(it)));
            self.shuffle(&mut others);
            edges.extend(others);
            edges.extend((last == 0).then_some([0, 0]));
            edges = edges.into_iter().cycle().take(count).collect();
        }
        let longest = self.any_magnitude(Span::new(1, vertices.count())) as usize;
        let longest = longest.max(4 * count.div_ceil(last.max(1)));
        while edges.len() < count {
            let from = self.below(last);
            let edge = [from, from + 1 + self.below(longest.min(last - from))];
            edges.extend(seen.insert(edge).then_some(edge));
        }
        self.shuffle(&mut edges);
        (edges.as_flattened().iter().map(|&rank| ranking[rank])).collect()
    }

    /// For each vertex, up to `most` others that it leads to, with no cycle.
    pub fn acyclic_rows(&mut self, vertices: Span, most: usize) -> Vec<Vec<i64>> {
        let ranking = self.ranking(vertices);
        let mut rows = vec![Vec::new(); ranking.len()];
        for (rank, &vertex) in ranking.iter().enumerate() {
            let share = self.below(most + 1);
            let later = ranking[rank + 1..].iter().copied();
            let later = later
                .filter(|_| self.below(ranking.len() - rank) < share)
                .take(most)
                .collect();
            rows[(i128::from(vertex) - vertices.least) as usize] = later;
        }
        rows
    }

    /// The ends of `count` edges that join the vertices from 1.
    pub fn tree(&mut self, count: usize) -> Vec<i64> {
        let (style, spine) = (self.below(8), 1 + self.below(count + 1));
        let mut parents: Vec<usize> = Vec::new();
        for vertex in 1..=count {
            let parent = match style {
                0 => vertex - 1,
                1 => 0,
                2 => (vertex - 1) / 2,
                // A caterpillar.
                3 if vertex < spine => vertex - 1,
                3 => self.below(spine),
                // Two equal halves, which a player can mirror.
                4 if vertex % 2 == 1 => (2 * self.below(vertex / 2 + 1)).saturating_sub(1),
                4 => parents[vertex - 2].next_multiple_of(2),
                5 => vertex - 1 - self.below(vertex.min(3)),
                _ => self.below(vertex),
            };
            parents.push(parent);
        }
        let mut labels = Vec::from_iter(1..=count as i64 + 1);
        let mut edges = Vec::from_iter((1..=count).map(|vertex| [parents[vertex - 1], vertex]));
        if !self.one_in(4) {
            let fixed = self.below(2);
            self.shuffle(&mut labels[fixed..]);
            self.shuffle(&mut edges);
            edges.iter_mut().for_each(|edge| self.shuffle(edge));
        }
        edges
            .as_flattened()
            .iter()
            .map(|&vertex| labels[vertex])
            .collect()
    }
}
