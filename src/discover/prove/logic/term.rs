//! Whole numbers that depend on tracks, and exact arithmetic on them.

use std::cmp::Ordering;
use std::rc::Rc;

use super::atoms::{Count, sum};
use super::automaton::Automaton;
use super::space::{Attempt, Digits, Space, Track, outside};
use crate::lang::simplify::Linear;

/// A sum that would overflow with numbers of this size is refused, as a search would refuse it.
const PILES_THAT_MUST_FIT: i128 = 1_000_000_000_000_000;

#[derive(Clone)]
pub enum Term {
    /// It has finitely many values, as a condition or a remainder has, and this gives them.
    Finite(Automaton),
    /// Exactly one of these applies.
    Cases(Vec<Case>),
}

/// `value` may use helper tracks, such as a quotient. `when` then says what they hold.
#[derive(Clone)]
pub struct Case {
    pub when: Automaton,
    pub value: Linear,
}

/// A case of a term as a track, which holds the term or, where that is negative, its complement.
struct Bits {
    when: Automaton,
    track: Track,
    is_negative: bool,
}

/// The tracks that terms are functions of: the coordinates, and the variables of open loops.
#[derive(Clone)]
pub struct Terms {
    pub space: Rc<Space>,
    pub free: Vec<Track>,
}

impl Term {
    pub fn as_constant(&self) -> Option<i128> {
        match self {
            Self::Finite(automaton) => automaton.as_constant(),
            Self::Cases(_) => None,
        }
    }

    pub fn cases(&self) -> Attempt<Vec<Case>> {
        match self {
            Self::Cases(cases) => Ok(cases.clone()),
            Self::Finite(automaton) => {
                let case = |value| {
                    let when = automaton.select(|it| it == value)?;
                    let value = Linear::number(value);
                    Ok(Case { when, value })
                };
                automaton.outputs().into_iter().map(case).collect()
            }
        }
    }

    /// The track that it simply is.
    pub fn as_track(&self) -> Option<Track> {
        match self {
            Self::Cases(cases) if cases.len() == 1 && cases[0].when.as_constant() == Some(1) => {
                plain_track(&cases[0].value)
            }
            _ => None,
        }
    }
}

fn plain_track(form: &Linear) -> Option<Track> {
    match (form.terms(), form.constant) {
        (&[(track, 1)], 0) => Some(track),
        _ => None,
    }
}

impl Terms {
    pub fn constant(&self, value: i128) -> Term {
        Term::Finite(Automaton::constant(&self.space, value))
    }

    pub fn track(&self, track: Track) -> Term {
        let (when, value) = (self.space.truth(true), Linear::unknown(track));
        Term::Cases(vec![Case { when, value }])
    }

    pub fn hide_helpers(&self, automaton: &Automaton) -> Attempt<Automaton> {
        automaton.project(|track| self.free.contains(&track))
    }

    /// Adds a case, unless it never applies.
    fn push(&self, cases: &mut Vec<Case>, when: &Automaton, value: Linear) -> Attempt<()> {
        if !when.is_empty() {
            let when = when.project(|it| self.free.contains(&it) || value.weight(it) != 0)?;
            cases.push(Case { when, value });
        }
        Ok(())
    }

    /// `left + factor * right`.
    pub fn add(&self, left: &Term, factor: i128, right: &Term) -> Attempt<Term> {
        let (mut cases, right) = (Vec::new(), right.cases()?);
        for a in left.cases()? {
            for b in &right {
                let value = sum(&a.value, factor, &b.value)?;
                let weight: i128 = value.terms().iter().map(|term| term.1.abs()).sum();
                if weight > (i128::from(i64::MAX) - value.constant.abs()) / PILES_THAT_MUST_FIT {
                    return outside("its numbers may pass 64 bits");
                }
                self.push(&mut cases, &a.when.and(&b.when)?, value)?;
            }
        }
        Ok(Term::Cases(cases))
    }

    pub fn scale(&self, factor: i128, term: &Term) -> Attempt<Term> {
        self.add(&self.constant(0), factor, term)
    }

    pub fn compare(&self, a: &Term, wanted: fn(Ordering) -> bool, b: &Term) -> Attempt<Automaton> {
        if let (Term::Finite(a), Term::Finite(b)) = (a, b) {
            return a.zip(b, |a, b| wanted(a.cmp(&b)).into());
        }
        let (mut set, b) = (self.space.truth(false), b.cases()?);
        for a in a.cases()? {
            for b in &b {
                let holds = self.space.compare(&a.value, wanted, &b.value)?;
                set = set.or(&self.hide_helpers(&a.when.and(&b.when)?.and(&holds)?)?)?;
            }
        }
        Ok(set)
    }

    pub fn is_true(&self, term: &Term) -> Attempt<Automaton> {
        self.compare(term, Ordering::is_ne, &self.constant(0))
    }

    pub fn is_negative(&self, term: &Term) -> Attempt<Automaton> {
        self.compare(term, Ordering::is_lt, &self.constant(0))
    }

    /// The set where `track`, which is new, holds `term`. So that is not negative there.
    pub fn equate(&self, track: Track, term: &Term) -> Attempt<Automaton> {
        let mut wider = self.clone();
        wider.free.push(track);
        wider.compare(&self.track(track), Ordering::is_eq, term)
    }

    pub fn choose(&self, condition: &Automaton, then: &Term, otherwise: &Term) -> Attempt<Term> {
        if let (Term::Finite(then), Term::Finite(otherwise)) = (then, otherwise) {
            let then = condition.zip(then, |holds, it| holds * it)?;
            let otherwise = condition.zip(otherwise, |holds, it| (1 - holds) * it)?;
            return Ok(Term::Finite(then.zip(&otherwise, |a, b| a + b)?));
        }
        let mut cases = Vec::new();
        for (side, term) in [(condition.clone(), then), (condition.not()?, otherwise)] {
            for Case { when, value } in term.cases()? {
                self.push(&mut cases, &when.and(&side)?, value)?;
            }
        }
        Ok(Term::Cases(cases))
    }

    /// The first, where it compares with the second as is `wanted`, and else the second.
    pub fn prefer(&self, a: &Term, wanted: fn(Ordering) -> bool, b: &Term) -> Attempt<Term> {
        self.choose(&self.compare(a, wanted, b)?, a, b)
    }

    /// By a positive number.
    pub fn remainder(&self, term: &Term, modulus: i128) -> Attempt<Automaton> {
        if let Term::Finite(automaton) = term {
            return automaton.map(|it| it.rem_euclid(modulus));
        }
        let mut all = self.space.truth(false);
        for Case { when, value } in term.cases()? {
            let remainder = self.space.remainder(&value, modulus)?;
            all = all.or(&self.hide_helpers(&when.zip(&remainder, |holds, it| holds * it)?)?)?;
        }
        Ok(all)
    }

    /// By a positive number, rounding down.
    pub fn quotient(&self, term: &Term, divisor: i128) -> Attempt<Term> {
        let mut cases = Vec::new();
        for Case { when, value } in term.cases()? {
            for is_negative in signs(&value) {
                let quotient = signed(self.space.new_track(), is_negative)?;
                let rest = sum(&value, -divisor, &quotient)?;
                let bound = |wanted, by| self.space.compare(&rest, wanted, &Linear::number(by));
                let fits = bound(Ordering::is_ge, 0)?.and(&bound(Ordering::is_lt, divisor)?)?;
                self.push(&mut cases, &when.and(&fits)?, quotient)?;
            }
        }
        Ok(Term::Cases(cases))
    }

    fn bits(&self, term: &Term) -> Attempt<Vec<Bits>> {
        let mut all = Vec::new();
        for case in term.cases()? {
            for is_negative in signs(&case.value) {
                let track = plain_track(&case.value).unwrap_or_else(|| self.space.new_track());
                let number = signed(track, is_negative)?;
                let holds = self.space.compare(&number, Ordering::is_eq, &case.value)?;
                let is_kept = |it| it == track || self.free.contains(&it);
                let when = case.when.and(&holds)?.project(is_kept)?;
                all.extend((!when.is_empty()).then_some(Bits {
                    when,
                    track,
                    is_negative,
                }));
            }
        }
        Ok(all)
    }

    /// In two's complement.
    pub fn bitwise(&self, a: &Term, digit: fn(bool, bool) -> bool, b: &Term) -> Attempt<Term> {
        let (mut cases, b) = (Vec::new(), self.bits(b)?);
        for a in self.bits(a)? {
            for b in &b {
                let track = self.space.new_track();
                let is_negative = digit(a.is_negative, b.is_negative);
                let held = |x, y| digit(x != a.is_negative, y != b.is_negative) != is_negative;
                let holds = self.space.bitwise([a.track, b.track, track], held)?;
                let when = a.when.and(&b.when)?.and(&holds)?;
                self.push(&mut cases, &when, signed(track, is_negative)?)?;
            }
        }
        Ok(Term::Cases(cases))
    }

    /// What `reader` gives on a track that holds `term`, and 0 where that is negative.
    pub fn read(
        &self,
        term: &Term,
        reader: impl Fn(Track) -> Attempt<Automaton>,
    ) -> Attempt<Automaton> {
        let mut all = self.space.truth(false);
        for bits in self.bits(term)?.iter().filter(|it| !it.is_negative) {
            let read = bits
                .when
                .zip(&reader(bits.track)?, |holds, it| holds * it)?;
            all = all.or(&self.hide_helpers(&read)?)?;
        }
        Ok(all)
    }

    pub fn count(&self, count: Count, term: &Term, modulus: Option<i128>) -> Attempt<Automaton> {
        self.read(term, |it| self.space.count_digits(count, it, modulus))
    }

    /// A natural number times the golden ratio, rounded down. From 1 on, that is one more than the
    /// number before it with a 0 added to its Fibonacci digits.
    pub fn times_golden_ratio(&self, term: &Term) -> Attempt<Term> {
        self.space.need(Digits::Fibonacci)?;
        let (one, [before, shifted]) = (self.constant(1), [0; 2].map(|_| self.space.new_track()));
        let held = self.equate(before, &self.add(term, -1, &one)?)?;
        let (mut cases, value) = (
            Vec::new(),
            sum(&Linear::number(1), 1, &Linear::unknown(shifted))?,
        );
        self.push(
            &mut cases,
            &held.and(&self.space.shift([before, shifted])?)?,
            value,
        )?;
        self.choose(&self.is_true(term)?, &Term::Cases(cases), &self.constant(0))
    }

    /// The least power of two above a natural number.
    pub fn power_above(&self, term: &Term) -> Attempt<Term> {
        let (mut cases, track) = (Vec::new(), self.space.new_track());
        let (power, is_power) = (Linear::unknown(track), self.space.lone_one(track, 1)?);
        self.space.need(Digits::Binary)?;
        for Case { when, value } in term.cases()? {
            let above = self.space.compare(&power, Ordering::is_gt, &value)?;
            let twice = sum(&Linear::number(1), 2, &value)?;
            let near = self.space.compare(&power, Ordering::is_le, &twice)?;
            let when = when.and(&is_power.and(&above)?.and(&near)?)?;
            self.push(&mut cases, &when, power.clone())?;
        }
        Ok(Term::Cases(cases))
    }
}

/// Whether a form is negative: both answers, unless its weights rule one out.
fn signs(form: &Linear) -> impl Iterator<Item = bool> + use<> {
    let may_be_negative = form.constant < 0 || form.terms().iter().any(|term| term.1 < 0);
    [false].into_iter().chain(may_be_negative.then_some(true))
}

/// What a track stands for: its own number, or the negative one with the opposite bits.
fn signed(track: Track, is_negative: bool) -> Attempt<Linear> {
    match is_negative {
        false => Ok(Linear::unknown(track)),
        true => sum(&Linear::number(-1), -1, &Linear::unknown(track)),
    }
}
