//! What is written for one case.

use crate::base::{Error, Result, text};
use crate::games::model::{Case, Found, Game, Move, Outcome};
use crate::io::Reader;

/// `--moves` is cut off after this many.
const MOST_MOVES: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Verdict,
    Value,
    Move,
    Moves,
    Explanation,
}

/// The text of each verdict, without its line end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Words {
    pub first: String,
    pub second: String,
    pub draw: String,
    /// Where there is one, a verdict comes after this label and the number of its case.
    pub numbering: Option<String>,
}

impl Default for Words {
    fn default() -> Self {
        Self::new("First", "Second")
    }
}

impl Words {
    pub fn new(first: &str, second: &str) -> Self {
        Self {
            first: first.into(),
            second: second.into(),
            draw: "Draw".into(),
            numbering: None,
        }
    }

    /// Reads `Yes,No`, or `Yes,No,Tie`.
    pub fn parse(list: &str) -> Result<Self> {
        let comma = if list.contains(',') { ',' } else { '，' };
        let words: Vec<&str> = list.split(comma).collect();
        match words[..] {
            [first, second] if !words.contains(&"") => Ok(Self::new(first, second)),
            [first, second, draw] if !words.contains(&"") => Ok(Self {
                draw: draw.into(),
                ..Self::new(first, second)
            }),
            _ => Err(Error::new(format!(
                "expected two words as in Yes,No (or three, with one for a draw), found {}",
                text::quoted(list)
            ))),
        }
    }

    fn of(&self, outcome: Outcome) -> &str {
        match outcome {
            Outcome::First => &self.first,
            Outcome::Second => &self.second,
            Outcome::Draw => &self.draw,
        }
    }
}

impl Answer {
    /// Reads one case and writes its answer, whole or not at all.
    pub(super) fn give(
        self,
        game: &dyn Game,
        case: u64,
        words: &Words,
        reader: &mut Reader,
    ) -> Result<()> {
        match self {
            Self::Verdict => {
                let verdict = words.of(game.read_outcome(reader)?);
                if let Some(label) = &words.numbering {
                    write!(reader.output(), "{label}{case}")?;
                }
                reader.output().write(verdict.as_bytes())?;
            }
            Self::Value if game.is_scored() => {
                let score = game.read(reader)?.score()?;
                write!(reader.output(), "{score}")?;
            }
            Self::Value => {
                let value = game.read_value(reader)?;
                match value.to_u64() {
                    Some(value) => reader.output().number(value)?,
                    None => write!(reader.output(), "{value}")?,
                }
            }
            Self::Move | Self::Moves | Self::Explanation => {
                let case = game.read(reader)?;
                let text = self.with_moves(&*case, words)?;
                reader.output().write(text.as_bytes())?;
            }
        }
        reader.output().write(b"\n")
    }

    pub fn with_moves(self, case: &dyn Case, words: &Words) -> Result<String> {
        let outcome = case.outcome()?;
        let mut found = Found::up_to(if self == Self::Moves {
            MOST_MOVES + 1
        } else {
            1
        });
        case.advised_moves(outcome, &mut found)?;
        let moves = found.into_vec();
        let mut text = words.of(outcome).to_owned();
        for (index, winning) in moves.iter().enumerate() {
            text += &match index {
                0 => format!(" {winning}"),
                MOST_MOVES => "; ...".into(),
                _ => format!("; {winning}"),
            };
        }
        if self == Self::Explanation {
            let last = case
                .conclusion()?
                .unwrap_or_else(|| conclusion(outcome, moves.first()));
            for line in case.explain()?.into_iter().chain([last]) {
                text += "\n  ";
                text += &line;
            }
        }
        Ok(text)
    }
}

fn conclusion(outcome: Outcome, winning: Option<&Move>) -> String {
    match (outcome, winning) {
        (Outcome::First, Some(winning)) => format!("The first player wins by the move {winning}."),
        (Outcome::First, None) => {
            "The first player has no move, and in misère play that wins.".into()
        }
        (Outcome::Second, _) => "The first player has no winning move, so the second wins.".into(),
        (Outcome::Draw, _) => "Neither player can force a win.".into(),
    }
}
