//! Recognises a rule as a game that has an engine or a closed form, and so a proof. It reasons
//! about the rule's text for all piles at once, and never from sample piles.

mod curves;
mod moves;
mod region;
mod take_range;

use std::cell::RefCell;
use std::rc::Rc;

pub use take_range::TakeRange;

use super::walk::OptionWalker;
use crate::base::Result;
use crate::games::catalogue::{BASH, GameName, LASKER, NIM, RANGE};
use crate::games::model::HeapGame;
use crate::games::{octal, subtraction, unequal_split};
use crate::lang::Slot;
use crate::lang::eval::{Env, Stop};
use crate::lang::tree::Move;
use crate::sg::{Code, EndlessSet};
use moves::{LARGEST_BREAKING_TAKE, Moves, Takes, patterns};
use region::{Explorer, FixedRanges, Region};

/// The most members of a finite set that are listed in advance.
const MOST_LISTED: u64 = 1 << 20;
/// The work that the parts of a rule which ignore the pile may take.
const MOST_WORK: u64 = 1 << 26;

/// A game that a rule is the same as.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Known {
    Nim,
    /// Take any number from the first to the second.
    Range(u64, u64),
    /// Take a member of this set, which is in order.
    Subtraction(Vec<u64>),
    /// Take a member of a set that is endless, or too large to list, and the same for every pile.
    EndlessSubtraction,
    Octal(Code),
    UnequalSplit,
    Lasker,
}

impl Known {
    pub(super) fn of(walker: &mut OptionWalker) -> Option<Self> {
        let rule = walker.rule.clone();
        let [pile] = rule.tree.signature.coordinates[..] else {
            return None;
        };
        walker.env.pause_after(MOST_WORK);
        let mut all = Moves::default();
        let analysed = rule.tree.moves.iter().try_for_each(|written| {
            let moves = analyse(written, pile, &mut walker.env)?;
            all.takes.extend(moves.takes);
            all.breaks.extend(moves.breaks);
            Some(())
        });
        let known = analysed.and_then(|()| match all.breaks.is_empty() {
            true => subtraction_game(merged(all.takes), walker),
            false => breaking_game(all),
        });
        walker.env.pause_after(u64::MAX);
        walker.env.failure();
        known
    }

    /// Whether every move just takes from the pile.
    pub(super) fn only_takes(&self) -> bool {
        !matches!(self, Self::Octal(_) | Self::UnequalSplit | Self::Lasker)
    }

    /// `walker` has the rule that was recognised as this.
    pub(super) fn game(self, walker: OptionWalker) -> Result<Option<Rc<dyn HeapGame>>> {
        let budget = walker.env.budget();
        let named = |entry, parameters| {
            Ok(GameName { entry, parameters }
                .pile_game(budget)?
                .heap_game())
        };
        Ok(Some(match self {
            Self::Nim => return named(&NIM, None),
            Self::Lasker => return named(&LASKER, None),
            Self::Range(1, most) => return named(&BASH, Some(most.to_string())),
            Self::Range(least, most) => return named(&RANGE, Some(format!("{least},{most}"))),
            Self::Subtraction(members) => subtraction::finite(members, budget),
            Self::EndlessSubtraction => {
                subtraction::endless(walker.rule.name(), RefCell::new(walker), budget)
            }
            Self::Octal(code) => octal::from_code(code, budget),
            Self::UnequalSplit => unequal_split::game(budget),
        }))
    }
}

fn analyse(written: &Move, pile: Slot, env: &mut Env) -> Option<Moves> {
    let start = Region {
        unknowns: vec![pile],
        ..Region::default()
    };
    let mut attempt = |fixed_ranges| {
        let mut moves = Moves::default();
        let mut explorer = Explorer {
            env,
            fixed_ranges,
            steps: 0,
        };
        let mut add = |region: &Region, parts: &[_]| moves.add(region, parts);
        explorer.explore(written, &written.clauses, &start, &mut add)?;
        Some(moves)
    };
    let is_short = |takes: &Takes| takes.is_thinned && takes.most <= LARGEST_BREAKING_TAKE as u64;
    match attempt(FixedRanges::Unknown) {
        Some(moves) if !moves.takes.iter().any(is_short) => Some(moves),
        thinned => attempt(FixedRanges::Unrolled).or(thinned).or_else(|| {
            curves::takes_along_curve(written, pile)?;
            let (least, most, is_thinned) = (1, u64::MAX, true);
            Some(Moves {
                takes: vec![Takes {
                    least,
                    most,
                    is_thinned,
                }],
                ..Moves::default()
            })
        }),
    }
}

/// In order, with whole ranges that touch made one.
fn merged(mut takes: Vec<Takes>) -> Vec<Takes> {
    takes.sort_unstable();
    takes.dedup_by(|next, last| {
        let touches = !last.is_thinned && !next.is_thinned && next.least - 1 <= last.most;
        if touches {
            last.most = last.most.max(next.most);
        }
        touches
    });
    takes
}

fn subtraction_game(takes: Vec<Takes>, walker: &mut OptionWalker) -> Option<Known> {
    let largest = takes.iter().map(|takes| takes.most).max().unwrap_or(0);
    let count = takes
        .iter()
        .map(|takes| u128::from(takes.most - takes.least) + 1);
    let is_thinned = takes.iter().any(|takes| takes.is_thinned);
    Some(match takes[..] {
        _ if is_thinned && largest <= MOST_LISTED => {
            Known::Subtraction(members(walker, largest).ok()?)
        }
        _ if is_thinned => Known::EndlessSubtraction,
        [
            Takes {
                least: 1,
                most: u64::MAX,
                ..
            },
        ] => Known::Nim,
        [Takes { least, most, .. }] if most < u64::MAX => Known::Range(least, most),
        _ if count.sum::<u128>() > MOST_LISTED.into() => Known::EndlessSubtraction,
        _ => Known::Subtraction(
            takes
                .iter()
                .flat_map(|takes| takes.least..=takes.most)
                .collect(),
        ),
    })
}

impl EndlessSet for RefCell<OptionWalker> {
    fn members_up_to(&self, bound: u64) -> Result<Vec<u64>> {
        members(&mut self.borrow_mut(), bound)
    }

    fn work(&self) -> u64 {
        self.borrow().env.all_work()
    }
}

/// The members up to `largest` of a rule known to be a subtraction game: what that pile may lose.
fn members(walker: &mut OptionWalker, largest: u64) -> Result<Vec<u64>> {
    let pile = i64::try_from(largest).unwrap_or(i64::MAX);
    let mut members = Vec::new();
    let walked = walker.walk(&[pile], |options, env| {
        env.hold(
            options
                .count
                .saturating_add(members.len() as u64)
                .saturating_mul(16),
        )?;
        options.each(|option| {
            members.push((pile - option.first.iter().sum::<i64>()) as u64);
            Ok(())
        })
    });
    walked.map_err(|Stop| walker.env.take_error())?;
    members.sort_unstable();
    members.dedup();
    Ok(members)
}

fn breaking_game(Moves { takes, mut breaks }: Moves) -> Option<Known> {
    let takes = merged(takes);
    let splits_only = |patterns: &[&[i128]]| {
        breaks
            .iter()
            .map(|(take, left)| (*take, &left[..]))
            .eq(patterns.iter().map(|&left| (0, left)))
    };
    match takes[..] {
        [] if splits_only(&[&[1, 2]]) => return Some(Known::UnequalSplit),
        [
            Takes {
                least: 1,
                most: u64::MAX,
                is_thinned: false,
            },
        ] if splits_only(&[&[1, 1], &[1, 2]]) => {
            return Some(Known::Lasker);
        }
        _ => {}
    }
    let is_short = |take: u64| i128::from(take) <= LARGEST_BREAKING_TAKE;
    for takes in takes {
        (!takes.is_thinned && is_short(takes.most)).then_some(())?;
        breaks
            .extend((takes.least..=takes.most).flat_map(|take| [(take, vec![]), (take, vec![1])]));
    }
    let mut digits = vec![0u32; breaks.last().filter(|last| is_short(last.0))?.0 as usize + 2];
    let all_patterns = patterns(&[], region::UNKNOWNS);
    for (take, pattern) in &breaks {
        let mut alike = all_patterns
            .iter()
            .filter(|other| other.len() == pattern.len());
        alike
            .all(|other| breaks.contains(&(*take, other.clone())))
            .then_some(())?;
        digits[*take as usize] |= 1 << pattern.len();
    }
    if digits.iter().all(|&digit| digit == 0 || digit == 3) && digits[0] == 0 {
        let members = (0..).zip(digits).filter(|&(_, digit)| digit == 3);
        return Some(Known::Subtraction(members.map(|(take, _)| take).collect()));
    }
    let mut text: String = digits
        .iter()
        .filter_map(|&digit| char::from_digit(digit, 16))
        .collect();
    text.insert(1, '.');
    Code::parse(&text).ok().map(Known::Octal)
}
