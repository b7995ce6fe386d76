//! How a formula, or a number such as a period, depends on a parameter. Formulas of one shape
//! differ only in their numbers, and each of those is fitted as a line in the parameter, with one
//! shape for each residue of the parameter if need be.

use super::{Of, Term};

const LARGEST_MODULUS: i64 = 6;
/// Two settle a line; the others test it.
const SAMPLES_PER_CLASS: usize = 4;

/// What was found at one value of the parameter.
pub struct Sample<'a> {
    pub parameter: i64,
    pub formula: &'a str,
}

/// Formulas in the parameter, simplest first. `samples` ascend, and only the largest of each class
/// are fitted, since small ones take shorter shapes: the caller checks the rest.
pub fn fit(name: &str, samples: &[Sample]) -> Vec<String> {
    let parameter = Term::name(name);
    let by_modulus = |modulus: i64| {
        let mut classes: Vec<(String, Vec<i64>)> = Vec::new();
        for residue in 0..modulus {
            let class = samples
                .iter()
                .filter(|it| it.parameter.rem_euclid(modulus) == residue);
            let class: Vec<&Sample> = class.rev().take(SAMPLES_PER_CLASS).collect();
            let formula = fit_class(&parameter, modulus, &class)?;
            match classes.iter_mut().find(|(known, _)| *known == formula) {
                Some((_, residues)) => residues.push(residue),
                None => classes.push((formula, vec![residue])),
            }
        }
        classes.sort_by_key(|(_, residues)| residues.len());
        let mut formula = classes.pop()?.0;
        for (own, residues) in classes.iter().rev() {
            let test = parameter.modulo(modulus).is_among(residues);
            let own = if own.contains(" if ") {
                format!("({own})")
            } else {
                own.clone()
            };
            formula = test
                .choose(Of::Values, &Term::name(&own), &Term::name(&formula))
                .to_string();
        }
        Some(formula)
    };
    let mut formulas: Vec<String> = (1..=LARGEST_MODULUS).filter_map(by_modulus).collect();
    formulas.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    formulas.dedup();
    formulas
}

fn fit_class(parameter: &Term, modulus: i64, class: &[&Sample]) -> Option<String> {
    let split: Vec<Vec<&str>> = class.iter().map(|it| pieces(it.formula)).collect();
    if class.len() < SAMPLES_PER_CLASS || split.iter().any(|it| it.len() != split[0].len()) {
        return None;
    }
    let mut formula = String::new();
    for (index, &piece) in split[0].iter().enumerate() {
        if split.iter().all(|it| it[index] == piece) {
            formula += piece;
            continue;
        }
        let point = |(sample, pieces): (&&Sample, &Vec<&str>)| {
            Some((sample.parameter, pieces[index].parse::<i64>().ok()?))
        };
        let points: Vec<_> = class.iter().zip(&split).map(point).collect::<Option<_>>()?;
        let line = line_through(parameter, modulus, &points)?;
        let operand = |piece: Option<&&str>, side: fn(&str) -> Option<char>| {
            piece
                .and_then(|it| side(it))
                .is_some_and(|c| "*/%-".contains(c))
        };
        let before = split[0].get(index.wrapping_sub(1));
        let tight = operand(before, |it| it.chars().last())
            || operand(split[0].get(index + 1), |it| it.chars().next());
        formula += &if tight && line != *parameter {
            format!("({line})")
        } else {
            line.to_string()
        };
    }
    Some(formula)
}

/// The line, in the parameter or in its quotient by `modulus`, that passes through all `points`.
fn line_through(parameter: &Term, modulus: i64, points: &[(i64, i64)]) -> Option<Term> {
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
        fits.then_some(Term::sum(&[multiple], constant.try_into().ok()?))
    })
}

/// The formula cut into words, numbers and what lies between them.
fn pieces(formula: &str) -> Vec<&str> {
    let in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
    let runs = formula.as_bytes().chunk_by(|a, b| in_word(a) == in_word(b));
    runs.filter_map(|run| str::from_utf8(run).ok()).collect()
}
