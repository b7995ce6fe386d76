//! Writes what a `print` or `write` line says.

use crate::base::{Error, Result};
use crate::games::model::Outcome;
use crate::io::Output;
use crate::lang::eval::{Code, Env, Value};
use crate::problem::Piece;

pub struct Text(Vec<Part>);

enum Part {
    Bytes(Box<[u8]>),
    Numbers {
        code: Code,
        unsigned: bool,
    },
    Word(Code),
    If(Code, Text, Text),
    /// In the order of `Outcome`.
    Verdict(Vec<Text>),
}

impl Text {
    pub fn new(pieces: &[Piece]) -> Self {
        let part = |piece: &Piece| match piece {
            Piece::Text(text) => Part::Bytes(text.as_bytes().into()),
            Piece::Numbers(operand) => Part::Numbers {
                code: Code::new(&operand.expr),
                unsigned: operand.straight,
            },
            Piece::Word(word) => Part::Word(Code::new(word)),
            Piece::If(condition, then, otherwise) => {
                Part::If(Code::new(condition), Self::new(then), Self::new(otherwise))
            }
            Piece::Verdict {
                first,
                second,
                draw,
            } => {
                let texts = [second, first].into_iter().chain(draw);
                Part::Verdict(texts.map(|pieces| Self::new(pieces)).collect())
            }
        };
        Self(pieces.iter().map(part).collect())
    }

    pub fn write(&self, outcome: Outcome, env: &mut Env, output: &mut Output) -> Result<()> {
        for part in &self.0 {
            match part {
                Part::Bytes(bytes) => output.write(bytes)?,
                Part::Numbers { code, unsigned } => {
                    write_numbers(&code.value(env)?, *unsigned, &mut false, output)?
                }
                Part::Word(codes) => {
                    let character = |&code: &i64| char::from_u32(code as u32);
                    let word: String = codes
                        .value(env)?
                        .numbers()
                        .iter()
                        .filter_map(character)
                        .collect();
                    output.write(word.as_bytes())?;
                }
                Part::If(condition, then, otherwise) => {
                    let chosen = if condition.int(env)? != 0 {
                        then
                    } else {
                        otherwise
                    };
                    chosen.write(outcome, env, output)?;
                }
                Part::Verdict(texts) => texts
                    .get(outcome as usize)
                    .ok_or_else(unworded_draw)?
                    .write(outcome, env, output)?,
            }
        }
        Ok(())
    }
}

fn write_numbers(
    value: &Value,
    unsigned: bool,
    begun: &mut bool,
    output: &mut Output,
) -> Result<()> {
    for &number in value.numbers() {
        if std::mem::replace(begun, true) {
            output.write(b" ")?;
        }
        if number < 0 && !unsigned {
            output.write(b"-")?;
            output.number(number.unsigned_abs())?;
        } else {
            output.number(number as u64)?;
        }
    }
    value
        .rows()
        .iter()
        .try_for_each(|row| write_numbers(row, unsigned, begun, output))
}

#[cold]
fn unworded_draw() -> Error {
    Error::new("this case is a draw, and the problem has no third text after \"|\" for one")
}
