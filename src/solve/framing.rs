//! How an input says where its cases end.

use crate::base::{Error, Result, text};
use crate::io::{Input, Reader, Syntax, parse_number};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Framing {
    /// The number of cases comes first.
    Counted,
    Once,
    ToEnd,
    /// Up to a case that starts with these numbers, or to the end.
    Until(Vec<u64>),
}

impl Framing {
    /// Reads `counted`, `once`, `eof` or `until:0,0`.
    pub fn parse(word: &str) -> Result<Self> {
        if let Some(numbers) = word.strip_prefix("until:") {
            let numbers = numbers
                .split(',')
                .map(|it| parse_number(it.trim(), "a terminator"));
            return Ok(Self::Until(numbers.collect::<Result<_>>()?));
        }
        match word {
            "counted" => Ok(Self::Counted),
            "once" => Ok(Self::Once),
            "eof" => Ok(Self::ToEnd),
            _ => Err(Error::new(format!(
                "expected counted, once, eof or until:0, found {}",
                text::quoted(word)
            ))),
        }
    }
}

/// The progress of one run through its cases.
pub struct Frames<'a> {
    framing: &'a Framing,
    /// The cases begun so far, which is also the number of the current one.
    begun: u64,
    total: u64,
    /// How a case's first tokens are written, where some may be words.
    opening: Vec<Syntax>,
}

impl<'a> Frames<'a> {
    pub fn start(framing: &'a Framing, reader: &mut Reader) -> Result<Self> {
        let total = match framing {
            Framing::Counted => reader.number("the number of cases")?,
            Framing::Once => 1,
            Framing::ToEnd | Framing::Until(_) => u64::MAX,
        };
        Ok(Self {
            framing,
            begun: 0,
            total,
            opening: Vec::new(),
        })
    }

    pub fn opening_with(self, opening: Vec<Syntax>) -> Self {
        Self { opening, ..self }
    }

    /// Begins the next case and gives its number, if there is one.
    #[inline]
    pub fn next(&mut self, reader: &mut Reader) -> Result<Option<u64>> {
        let ended = match self.framing {
            Framing::Counted | Framing::Once => Ok(self.left() == 0),
            Framing::ToEnd => reader.ends_at(&[], &self.opening),
            Framing::Until(terminator) => reader.ends_at(terminator, &self.opening),
        };
        if ended.map_err(|error| error.in_case(self.begun + 1))? {
            return Ok(None);
        }
        self.begun += 1;
        Ok(Some(self.begun))
    }

    pub fn begun(&self) -> u64 {
        self.begun
    }

    /// The most cases that may still begin.
    pub fn left(&self) -> u64 {
        self.total - self.begun
    }

    /// Counts cases that were answered in bulk.
    pub fn pass(&mut self, cases: usize) {
        self.begun += cases as u64;
    }

    /// The number that a terminator starts with.
    pub fn stop(&self) -> Option<u64> {
        match self.framing {
            Framing::Until(terminator) => terminator.first().copied(),
            _ => None,
        }
    }

    /// Refuses input left over after the last case.
    pub fn finish(self, reader: &mut Reader) -> Result<()> {
        let hint = match self.framing {
            Framing::Counted => {
                format!("after the last case (the count of cases is {})", self.total)
            }
            Framing::Until(_) => "after the terminator".into(),
            Framing::Once | Framing::ToEnd => "after the last case".into(),
        };
        reader
            .finish(&hint)
            .map_err(|error| error.in_case(self.begun + 1))
    }
}
