//! Spots a problem that is a catalogue game in other words, which `solve`'s own loop then answers.

use crate::base::Budget;
use crate::games::model::{Entry, Field, Game as Cases, PileCases};
use crate::lang::Slot;
use crate::lang::tree::{Binary, Expr, Kind};
use crate::problem::{Dimension, Game, Operand, Piece, Problem, Shape, Step};
use crate::solve::{Answer, Games, Solver, Words};

pub fn solver(problem: &Problem, budget: Budget) -> Option<Solver> {
    let Game::Catalogue {
        entry,
        code,
        arguments,
    } = &problem.play.as_ref().filter(|it| it.answer.is_none())?.game
    else {
        return None;
    };
    let (reads, words) = verdict_lines(problem)?;
    if entry.may_draw() && words.draw.is_empty() {
        return None;
    }
    let game = match code.is_none() && follows(entry.layout, reads, arguments) {
        true => (entry.cases)(budget),
        false => with_fixed_parameters(entry, code.as_deref(), arguments, reads, budget)?,
    };
    Some(Solver {
        games: Games::One(game),
        framing: Some(problem.framing.clone()),
        answer: Answer::Verdict,
        words,
    })
}

/// As `bash:3` on the command line, whose cases are `n a1..an`.
fn with_fixed_parameters(
    entry: &Entry,
    code: Option<&str>,
    arguments: &[Operand],
    reads: &[Step],
    budget: Budget,
) -> Option<Box<dyn Cases>> {
    let position = Game::position_index(entry, arguments);
    if !follows(
        &[Field::Length(""), Field::List("")],
        reads,
        &arguments[position..=position],
    ) {
        return None;
    }
    let mut parameters = Vec::from_iter(code.map(String::from));
    for argument in arguments[..position]
        .iter()
        .chain(&arguments[position + 1..])
    {
        let numbers = match &argument.expr.kind {
            Kind::List(items) => &items[..],
            _ => std::slice::from_ref(&argument.expr),
        };
        for number in numbers {
            let Kind::Number(number) = number.kind else {
                return None;
            };
            parameters.push(number.to_string());
        }
    }
    let game = (entry.piles.as_ref()?.build)(&parameters.join(","), budget).ok()?;
    Some(Box::new(PileCases(game)))
}

/// Whether `reads` are the fields of `layout`, and `arguments` hand them on as they are.
fn follows(layout: &[Field], reads: &[Step], arguments: &[Operand]) -> bool {
    let mut arguments = arguments.iter();
    let (mut length, mut number) = (None, None);
    layout.len() == reads.len()
        && layout.iter().zip(reads).all(|(field, read)| {
            let Step::Read(slot, shape) = read else {
                return false;
            };
            let fits = match (field, shape) {
                (Field::Length(_), Shape::Number) => {
                    length = Some(*slot);
                    return true;
                }
                (Field::Number(_), Shape::Number) => {
                    number = Some(*slot);
                    true
                }
                (Field::List(_), Shape::List(Dimension::Given(count)))
                | (Field::Pairs(_), Shape::Tuples(Dimension::Given(count), 2)) => is(count, length),
                (Field::TreeEdges(_), Shape::Tuples(Dimension::Given(count), 2)) => {
                    matches!(&count.kind, Kind::Binary(Binary::Subtract, vertices, one)
                        if is(vertices, number) && matches!(one.kind, Kind::Number(1)))
                }
                _ => false,
            };
            fits && arguments.next().is_some_and(|it| is(&it.expr, Some(*slot)))
        })
}

fn is(expr: &Expr, slot: Option<Slot>) -> bool {
    matches!(expr.kind, Kind::Variable(used) if Some(used) == slot)
}

/// The steps before the game, and the verdicts, if a case ends by printing just one of those.
/// The word for a draw is empty where there is none.
pub fn verdict_lines(problem: &Problem) -> Option<(&[Step], Words)> {
    let [before @ .., Step::Play, Step::Write(pieces)] = &problem.case[..] else {
        return None;
    };
    let [
        Piece::Verdict {
            first,
            second,
            draw,
        },
        Piece::Text(ending),
    ] = &pieces[..]
    else {
        return None;
    };
    // Both verdicts, and a draw's too, must be numbered alike or not at all.
    let numbering = match &first[..] {
        [Piece::Text(label), Piece::Numbers(_), _] => Some(label.clone()),
        _ => None,
    };
    let word = |pieces: &[Piece]| match (pieces, &numbering) {
        _ if ending != "\n" => None,
        ([Piece::Text(word)], None) => Some(word.clone()),
        (
            [
                Piece::Text(label),
                Piece::Numbers(number),
                Piece::Text(word),
            ],
            Some(wanted),
        ) if label == wanted && is(&number.expr, Some(problem.case_number)) => Some(word.clone()),
        _ => None,
    };
    let words = Words {
        first: word(first)?,
        second: word(second)?,
        draw: draw.as_deref().map_or(Some(String::new()), word)?,
        numbering,
    };
    let ([steps @ .., Step::Prepare] | steps) = before;
    Some((steps, words))
}
