//! Whether what was printed for a sample is right.

use super::report::{Checked, Failure};
use super::sample::Sample;
use crate::base::Result;
use crate::io::compare::{Leniency, first_difference};
use crate::problem::{Checker, Mistake};

pub struct Judgement<'a> {
    pub sample: &'a Sample,
    pub printed: &'a str,
    pub expected: Option<&'a str>,
    pub leniency: Leniency,
}

impl Judgement<'_> {
    /// The problem decides, and an expected file must agree with it. The file alone decides where
    /// the problem cannot answer.
    pub fn by_problem(&self, checker: &mut Checker) -> Checked {
        match (self.mistake(checker, self.printed), self.expected) {
            (Err(error), None) => Err(error.into()),
            (Err(_), Some(_)) => self.by_file(None),
            (Ok(Some(mistake)), _) if self.fits_the_file() => Err(disagreement(mistake)),
            (Ok(Some(mistake)), _) => Err(Failure::new("WRONG", mistake)),
            (Ok(None), Some(expected)) if !self.fits_the_file() => {
                let mistake = self.mistake(checker, expected)?;
                mistake.map_or(Ok(()), |mistake| Err(disagreement(mistake)))
            }
            (Ok(None), _) => Ok(()),
        }
    }

    /// The expected file decides. A problem can name the case, and accept another right move.
    pub fn by_file(&self, checker: Option<&mut Checker>) -> Checked {
        let expected = self.expected.ok_or_else(no_expected_file)?;
        let Some(difference) = first_difference(expected, self.printed, self.leniency) else {
            return Ok(());
        };
        let mistakes =
            checker.map(|it| [expected, self.printed].map(|text| self.mistake(it, text)));
        let details = match mistakes {
            Some([Ok(None), Ok(None)]) => return Ok(()),
            Some([Ok(None), Ok(Some(mistake))]) => mistake.to_string(),
            Some([Ok(Some(mistake)), Ok(None)]) => match mistake.case {
                _ if mistake.difference.line() != difference.line() => {
                    return Err(disagreement(mistake));
                }
                Some(case) => format!("case {case}, {difference}"),
                None => difference.to_string(),
            },
            _ => difference.to_string(),
        };
        Err(Failure::new("WRONG", details))
    }

    pub fn fits_the_file(&self) -> bool {
        let fits = |expected| first_difference(expected, self.printed, self.leniency).is_none();
        self.expected.is_some_and(fits)
    }

    fn mistake(&self, checker: &mut Checker, output: &str) -> Result<Option<Mistake>> {
        checker.check(self.sample.input.open()?, output, self.leniency)
    }
}

pub fn no_expected_file() -> Failure {
    let details = "no expected file: its name has \"out\" or \"ans\" where the input's has \"in\"";
    Failure::new("MISSING", details)
}

fn disagreement(mistake: Mistake) -> Failure {
    let details = format!("the problem does not accept the expected file, at {mistake}");
    Failure::new("ANSWER", details)
}
