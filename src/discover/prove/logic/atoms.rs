//! The automata that all others are made from: comparisons and remainders of linear forms, bit
//! operators, and counts of digits.

use std::cmp::Ordering;
use std::rc::Rc;

use super::automaton::Automaton;
use super::space::{Attempt, Digits, Letter, Obstacle, Prefix, Space, Track, outside};
use crate::lang::simplify::Linear;

/// A comparison takes states in proportion to its constant, so a larger one gets a track.
const LARGEST_CONSTANT: i128 = 24;
/// No 64-bit number has this many digits to count.
const COUNT_CEILING: i128 = 64;

/// What can be counted among binary digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    Digits,
    Ones,
    /// None, for the number 0.
    TrailingZeros,
}

/// `left + factor * right`.
pub fn sum(left: &Linear, factor: i128, right: &Linear) -> Attempt<Linear> {
    let sum = left.clone().plus(factor, right);
    sum.map_or_else(|| outside("its numbers may pass 64 bits"), Ok)
}

fn tracks_of(form: &Linear) -> Vec<Track> {
    form.terms().iter().map(|term| term.0).collect()
}

/// The weighted sum of a letter's digits.
fn weigh(form: &Linear, letter: Letter) -> i128 {
    let terms = form.terms().iter().enumerate();
    let ones = terms.filter(|(bit, _)| letter >> bit & 1 == 1);
    ones.map(|(_, term)| term.1).sum()
}

impl Space {
    pub fn truth(self: &Rc<Self>, holds: bool) -> Automaton {
        Automaton::constant(self, holds.into())
    }

    /// The set in which each track holds its number.
    pub fn point(self: &Rc<Self>, tracks: &[Track], numbers: &[i128]) -> Attempt<Automaton> {
        let word = self.digits.word(numbers);
        let step = |read: &Option<usize>, letter| match (*read)? {
            0 if letter == 0 => Some(0),
            read => (word.get(read) == Some(&letter)).then_some(read + 1),
        };
        let is_whole = |read: &Option<usize>| (*read == Some(word.len())).into();
        Automaton::build(self, tracks, Some(0), step, is_whole)
    }

    /// The set where `left` and `right` compare as is `wanted`.
    pub fn compare(
        self: &Rc<Self>,
        left: &Linear,
        wanted: fn(Ordering) -> bool,
        right: &Linear,
    ) -> Attempt<Automaton> {
        let mut form = sum(left, -1, right)?;
        let constant = form.constant;
        if form.terms().is_empty() {
            return Ok(self.truth(wanted(constant.cmp(&0))));
        }
        if constant.abs() > LARGEST_CONSTANT {
            let track = self.new_track();
            form.constant = 0;
            form.set_weight(track, constant.signum());
            let general = self.compare(&form, wanted, &Linear::number(0))?;
            let fixed = general.and(&self.point(&[track], &[constant.abs()])?)?;
            return fixed.project(|it| it != track);
        }
        // No digit moves the sum by more than `reach`. So from `far` on it can only grow.
        let reach: i128 = form.terms().iter().map(|term| term.1.abs()).sum();
        let far = |sign: i128| Prefix {
            value: sign * (2 * reach).max(constant.abs() + 1),
            lower: sign * reach,
        };
        let (above, below) = (far(1), far(-1));
        let step = |&prefix: &Prefix, letter| match self.digits.append(prefix, weigh(&form, letter))
        {
            it if it.value >= above.value && it.lower >= above.lower => above,
            it if it.value <= below.value && it.lower <= below.lower => below,
            it => it,
        };
        let output = |prefix: &Prefix| wanted((prefix.value + constant).cmp(&0)).into();
        Automaton::build(self, &tracks_of(&form), Prefix::default(), step, output)
    }

    /// Gives `form` modulo a positive number.
    pub fn remainder(self: &Rc<Self>, form: &Linear, modulus: i128) -> Attempt<Automaton> {
        let step = |&prefix: &Prefix, letter| {
            let Prefix { value, lower } = self.digits.append(prefix, weigh(form, letter));
            Prefix {
                value: value.rem_euclid(modulus),
                lower: lower.rem_euclid(modulus),
            }
        };
        let output = |prefix: &Prefix| (prefix.value + form.constant).rem_euclid(modulus);
        Automaton::build(self, &tracks_of(form), Prefix::default(), step, output)
    }

    /// The set where each digit of the third track is `digit` of those of the first two, which
    /// must give 0 for two zeros.
    pub fn bitwise(
        self: &Rc<Self>,
        tracks: [Track; 3],
        digit: impl Fn(bool, bool) -> bool,
    ) -> Attempt<Automaton> {
        self.need(Digits::Binary)?;
        let step = |&holds: &bool, letter: Letter| {
            holds && digit(letter & 1 != 0, letter & 2 != 0) == (letter & 4 != 0)
        };
        Automaton::build(self, &tracks, true, step, |&holds| holds.into())
    }

    /// Gives a count of a track's digits, or its remainder by `modulus`.
    pub fn count_digits(
        self: &Rc<Self>,
        count: Count,
        track: Track,
        modulus: Option<i128>,
    ) -> Attempt<Automaton> {
        self.need(Digits::Binary)?;
        // `None` until the first 1.
        let step = |&so_far: &Option<i128>, digit: Letter| {
            let so_far = so_far.or((digit == 1).then_some(0))?;
            let now = match (count, digit) {
                (Count::Ones, 0) => so_far,
                (Count::TrailingZeros, 1) => 0,
                _ => so_far + 1,
            };
            Some(modulus.map_or(now.min(COUNT_CEILING), |modulus| now % modulus))
        };
        Automaton::build(self, &[track], None, step, |it| it.unwrap_or(0))
    }

    /// The numbers written as a 1 and then zeros, whose count is a multiple of `stride`.
    pub fn lone_one(self: &Rc<Self>, track: Track, stride: u32) -> Attempt<Automaton> {
        #[derive(Clone, PartialEq, Eq, Hash)]
        enum Seen {
            Nothing,
            OneAndZeros(u32),
            More,
        }
        let step = |seen: &Seen, digit| match (seen, digit) {
            (Seen::Nothing, 0) => Seen::Nothing,
            (Seen::Nothing, _) => Seen::OneAndZeros(0),
            (Seen::OneAndZeros(zeros), 0) => Seen::OneAndZeros((zeros + 1) % stride),
            _ => Seen::More,
        };
        let output = |seen: &Seen| (*seen == Seen::OneAndZeros(0)).into();
        Automaton::build(self, &[track], Seen::Nothing, step, output)
    }

    /// The set where the second track has the digits of the first, and then a 0.
    pub fn shift(self: &Rc<Self>, tracks: [Track; 2]) -> Attempt<Automaton> {
        let step = |due: &Option<Letter>, letter: Letter| {
            (*due == Some(letter & 1)).then_some(letter >> 1)
        };
        Automaton::build(self, &tracks, Some(0), step, |due| (*due == Some(0)).into())
    }

    pub fn need(&self, digits: Digits) -> Attempt<()> {
        (self.digits == digits)
            .then_some(())
            .ok_or(Obstacle::Unsuited)
    }
}
