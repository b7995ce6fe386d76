//! How a formula, or a number such as a period, depends on a parameter. Formulas of one shape
//! differ only in their numbers, and each of those is fitted as a line in the parameter, with one
//! shape for each residue of the parameter if need be.

use super::Of;
use crate::discover::compose::sum;
use crate::lang::tree::{Expr, Kind};

const LARGEST_MODULUS: i64 = 6;
/// Two settle a line; the others test it.
const SAMPLES_PER_CLASS: usize = 4;

/// What was found at one value of the parameter.
pub struct Sample {
    pub parameter: i64,
    pub formula: Expr,
}

/// Formulas in the parameter, simplest first. `samples` ascend, and only the largest of each class
/// are fitted, since small ones take shorter shapes: the caller checks the rest.
pub fn fit(parameter: &Expr, samples: &[Sample]) -> Vec<Expr> {
    let by_modulus = |modulus: i64| {
        let mut classes: Vec<(Expr, Vec<i64>)> = Vec::new();
        for residue in 0..modulus {
            let class = samples
                .iter()
                .filter(|it| it.parameter.rem_euclid(modulus) == residue);
            let class: Vec<&Sample> = class.rev().take(SAMPLES_PER_CLASS).collect();
            let formula = fit_class(parameter, modulus, &class)?;
            match classes.iter_mut().find(|it| it.0 == formula) {
                Some((_, residues)) => residues.push(residue),
                None => classes.push((formula, vec![residue])),
            }
        }
        classes.sort_by_key(|(_, residues)| residues.len());
        let mut formula = classes.pop()?.0;
        for (own, residues) in classes.iter().rev() {
            let test = parameter.modulo(modulus).is_among(residues);
            formula = test.choose(Of::Values, own, &formula);
        }
        Some(formula)
    };
    let mut formulas: Vec<Expr> = (1..=LARGEST_MODULUS).filter_map(by_modulus).collect();
    formulas.sort_by_cached_key(Expr::written_length);
    formulas.dedup();
    formulas
}

fn fit_class(parameter: &Expr, modulus: i64, class: &[&Sample]) -> Option<Expr> {
    let (shapes, numbers): (Vec<Expr>, Vec<Vec<i64>>) =
        class.iter().map(|it| taken_apart(&it.formula)).unzip();
    if class.len() < SAMPLES_PER_CLASS || !shapes.iter().all(|it| *it == shapes[0]) {
        return None;
    }
    let mut formula = class[0].formula.clone();
    for (index, place) in places_of_numbers(&mut formula).into_iter().enumerate() {
        let points = class.iter().zip(&numbers);
        let points = points.map(|(sample, numbers)| (sample.parameter, numbers[index]));
        *place = line_through(parameter, modulus, &Vec::from_iter(points))?;
    }
    Some(formula)
}

/// The formula with zeros for its numbers, and those numbers.
fn taken_apart(formula: &Expr) -> (Expr, Vec<i64>) {
    let mut shape = formula.clone();
    let take = |place: &mut Expr| match &mut place.kind {
        Kind::Number(number) => Some(std::mem::take(number)),
        _ => None,
    };
    let numbers = places_of_numbers(&mut shape)
        .into_iter()
        .filter_map(take)
        .collect();
    (shape, numbers)
}

fn places_of_numbers(expr: &mut Expr) -> Vec<&mut Expr> {
    match expr.kind {
        Kind::Number(_) => vec![expr],
        _ => expr
            .children_mut()
            .into_iter()
            .flat_map(places_of_numbers)
            .collect(),
    }
}

/// The line, in the parameter or in its quotient by `modulus`, that passes through all `points`.
fn line_through(parameter: &Expr, modulus: i64, points: &[(i64, i64)]) -> Option<Expr> {
    [1, modulus].into_iter().find_map(|unit| {
        let wide = |&(x, y): &(i64, i64)| (i128::from(x.div_euclid(unit)), i128::from(y));
        let ((x0, y0), (x1, y1)) = (wide(&points[0]), wide(&points[1]));
        let slope = (y1 - y0).checked_div(x1 - x0)?;
        let constant = y0 - slope * x0;
        let fits = points
            .iter()
            .map(wide)
            .all(|(x, y)| y == slope * x + constant);
        let multiple = (slope.try_into().ok()?, &parameter.over(unit));
        fits.then_some(sum(&[multiple], constant.try_into().ok()?))
    })
}
