//! A rule as automata: its moves, and the positions where play is over.

use super::logic::{Attempt, Automaton, Term, Track, outside};
use super::translate::Item;
use super::translate::Translator;
use crate::lang::eval::Value;
use crate::lang::simplify::Linear;
use crate::lang::tree::{Move, Part, Players, Rule};

/// A rule, exact on the positions of `domain`.
pub struct Game {
    pub coordinates: usize,
    pub domain: Automaton,
    /// One for each value of `turn`, or only one where the rule does not alternate it.
    pub sides: Vec<Side>,
    /// Whether an option's result counts with the opposite sign.
    pub players_are_alike: bool,
    /// The positions at which the rule may fail.
    pub failures: Automaton,
}

pub struct Side {
    pub steps: Vec<Step>,
    /// Where an `end` holds or there is no move.
    pub over: Automaton,
    /// The result there.
    pub result: Automaton,
    /// 1 where the mover wants a large result, and -1 where a small one.
    pub aim: Automaton,
}

/// One kind of move.
pub struct Step {
    /// Holds of a position and an option of it, and reads no other track.
    pub relation: Automaton,
    pub piles: Vec<Pile>,
}

/// One part of an option.
#[derive(Clone)]
pub struct Pile {
    /// For each coordinate. One that the move leaves alone keeps its track.
    pub tracks: Vec<Track>,
    /// `None` for exactly one.
    pub copies: Option<Copies>,
}

#[derive(Clone, Copy)]
pub struct Copies {
    pub track: Track,
    pub are_odd: bool,
}

impl Pile {
    /// Whether it adds to the option's value: equal piles cancel in pairs.
    pub fn counts(&self) -> bool {
        self.copies.is_none_or(|it| it.are_odd)
    }

    /// `automaton`, reading this pile where it read the position.
    pub fn seen_by(&self, automaton: &Automaton) -> Attempt<Automaton> {
        automaton.rename(|track| self.tracks.get(track).copied().unwrap_or(track))
    }
}

impl Game {
    pub fn new(rule: &Rule, arguments: &[Value], domain: Automaton) -> Attempt<Self> {
        let mut translator = Translator::new(&rule.signature, arguments, &domain);
        let mut sides = Vec::new();
        if let Players::Alternating(slot) = rule.players {
            for turn in 0..2 {
                translator.env.set_int(slot, turn);
                sides.push(translator.side(rule, turn)?);
            }
        } else {
            sides.push(translator.side(rule, 0)?);
        }
        Ok(Self {
            coordinates: rule.signature.coordinates.len(),
            domain,
            sides,
            players_are_alike: matches!(rule.players, Players::Alike),
            failures: translator.failures,
        })
    }

    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.sides.iter().flat_map(|side| &side.steps)
    }

    /// Whether some option is not exactly one pile.
    pub fn splits(&self) -> bool {
        let is_plain = |step: &Step| matches!(step.piles[..], [Pile { copies: None, .. }]);
        !self.steps().all(is_plain)
    }

    /// Whether no move leads from the domain out of `set`.
    pub fn stays_in(&self, set: &Automaton) -> Attempt<bool> {
        for step in self.steps() {
            for pile in &step.piles {
                if !step.relation.without(&pile.seen_by(set)?)?.is_empty() {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}

impl Translator {
    fn side(&mut self, rule: &Rule, turn: i64) -> Attempt<Side> {
        let space = self.space();
        let (mut open, mut result) = (space.truth(true), self.terms.constant(0));
        for end in &rule.ends {
            let holds = self.under(&open, |this| this.condition(&end.condition))?;
            let here = open.and(&holds.unwrap_or(space.truth(false)))?;
            if let Some(ending) = self.under(&here, |this| this.number(&end.result))? {
                result = self.terms.choose(&here, &ending, &result)?;
            }
            open = open.without(&here)?;
        }
        let (mut steps, mut can_move) = (Vec::new(), space.truth(false));
        for written in &rule.moves {
            self.under(&open, |this| this.steps(written, &mut steps))?;
        }
        for step in &steps {
            can_move = can_move.or(&self.terms.hide_helpers(&step.relation)?)?;
        }
        let stuck = open.without(&can_move)?;
        if let Some(ending) = self.under(&stuck, |this| this.number(&rule.stuck))? {
            result = self.terms.choose(&stuck, &ending, &result)?;
        }
        let mover = match &rule.players {
            Players::Scheduled(mover) => self.under(&can_move, |this| this.number(mover))?,
            Players::Alike | Players::Alternating(_) => None,
        };
        let mover = mover.unwrap_or(self.terms.constant(turn.into()));
        let mover = self.under(&can_move, |this| this.finite(&mover))?;
        let (Some(result), Some(mover)) = (
            self.finite(&result)?,
            mover.unwrap_or(Some(space.truth(false))),
        ) else {
            return outside("its mover is not always 0 or 1");
        };
        self.fail_where(&can_move.and(&mover.select(|it| it != 0 && it != 1)?)?)?;
        Ok(Side {
            steps,
            over: can_move.not()?,
            result,
            aim: mover.map(|it| if it == 0 { 1 } else { -1 })?,
        })
    }

    fn steps(&mut self, written: &Move, steps: &mut Vec<Step>) -> Attempt<()> {
        self.each_pass(&written.clauses, &mut |this| {
            let mut relation = this.guards_from(0)?;
            if relation.is_empty() {
                return Ok(());
            }
            let (mut piles, mut copies) = (Vec::new(), Vec::new());
            for part in &written.parts {
                for (position, count) in this.piles(part)? {
                    let tracks = position.iter().map(|it| this.hold(it, &mut relation));
                    let tracks = tracks.collect::<Attempt<_>>()?;
                    copies.push(count.map(|it| this.hold(&it, &mut relation)).transpose()?);
                    let copies = None;
                    piles.push(Pile { tracks, copies });
                }
            }
            let is_kept = |track| {
                track < this.coordinates
                    || copies.contains(&Some(track))
                    || piles.iter().any(|pile| pile.tracks.contains(&track))
            };
            let relation = relation.project(is_kept)?;
            let mut kinds = vec![Step { relation, piles }];
            for (index, track) in copies.iter().enumerate() {
                if let &Some(track) = track {
                    kinds = this.by_parity(&kinds, index, track)?;
                }
            }
            steps.extend(kinds.into_iter().filter(|it| !it.relation.is_empty()));
            Ok(())
        })
    }

    /// The position and the count of copies of each pile of a part.
    fn piles(&mut self, part: &Part) -> Attempt<Vec<(Item, Option<Term>)>> {
        let (guards, mut piles) = (self.guards.len(), Vec::new());
        self.each_pass(&part.clauses, &mut |this| {
            if this.guards.len() > guards {
                return outside("an option has a varying number of different parts");
            }
            let position = part.position.iter().map(|it| this.number(it));
            let position = position.collect::<Attempt<_>>()?;
            let copies = part.copies.as_ref().map(|it| this.number(it));
            piles.push((position, copies.transpose()?));
            Ok(())
        })?;
        Ok(piles)
    }

    /// A track that holds `term` within `relation`. No track is negative, so this also drops the
    /// options that the rule drops.
    pub fn hold(&self, term: &Term, relation: &mut Automaton) -> Attempt<Track> {
        if let Some(track) = term.as_track().filter(|it| self.terms.free.contains(it)) {
            return Ok(track);
        }
        let track = self.space().new_track();
        *relation = relation.and(&self.terms.equate(track, term)?)?;
        Ok(track)
    }

    /// Parts each step by whether the count on `track`, of the pile at `index`, is odd.
    fn by_parity(&self, steps: &[Step], index: usize, track: Track) -> Attempt<Vec<Step>> {
        let parity = self.space().remainder(&Linear::unknown(track), 2)?;
        let mut parted = Vec::new();
        for (step, are_odd) in steps.iter().flat_map(|it| [(it, false), (it, true)]) {
            let mut piles = step.piles.clone();
            piles[index].copies = Some(Copies { track, are_odd });
            let relation = step
                .relation
                .and(&parity.select(|it| it == are_odd.into())?)?;
            parted.push(Step { relation, piles });
        }
        Ok(parted)
    }
}
