//! Who wins.

/// Who wins with best play. `First` is the player who starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    Second,
    First,
    Draw,
}

impl Outcome {
    pub const ALL: [Self; 3] = [Self::First, Self::Second, Self::Draw];

    pub fn first_if(first_wins: bool) -> Self {
        if first_wins {
            Self::First
        } else {
            Self::Second
        }
    }

    /// The number that stands for it in expressions. Like a score, it is the first player's.
    pub fn score(self) -> i64 {
        match self {
            Self::First => 1,
            Self::Second => -1,
            Self::Draw => 0,
        }
    }

    pub fn of_score(score: i64) -> Self {
        match score {
            1.. => Self::First,
            0 => Self::Draw,
            _ => Self::Second,
        }
    }

    /// As rules write it.
    pub fn word(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Second => "second",
            Self::Draw => "draw",
        }
    }

    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.word() == word)
    }
}
