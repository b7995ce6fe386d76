//! What a generator finds out by playing, before it draws large cases.

use super::draw::{UNSTATED, Weight};
use super::hunt::Playing;
use super::plan::Field;
use super::{Generator, Scale, notable};

/// What is tried, in turn, in place of a limit that is not stated.
const NUMBERS: [u64; 7] = [
    30,
    100,
    1000,
    10_000,
    1_000_000,
    1_000_000_000,
    UNSTATED.number,
];
const LENGTHS: [u64; 5] = [8, 20, 100, 1000, UNSTATED.length];

impl Generator<'_> {
    /// Learns what large cases need: stand-ins for unstated limits, and the game's landmarks.
    pub(super) fn survey(&mut self) {
        let plan = self.walker.plan.clone();
        let is_length = |it: &&Field| it.is_size || it.variable.is_text;
        let (lengths, numbers): (Vec<_>, Vec<_>) = plan.fields().into_iter().partition(is_length);
        let open_lengths = lengths.iter().filter(|it| !it.has_most).count();
        let most_length = if open_lengths > 1 { 1000 } else { u64::MAX };
        self.hunter.draw.unstated = Scale::new(Scale::SMALL.number, 4);
        self.hunter.deadline = u64::MAX;
        let piles = numbers
            .iter()
            .filter(|it| it.is_position)
            .map(|it| it.variable.span.most);
        let largest_pile = piles.max().map(|most| most.max(1) as u64);
        // A parameter with no limit goes as far as the piles do.
        let is_stated = numbers.iter().any(|it| it.is_position && it.has_most);
        let stated = largest_pile.filter(|_| is_stated);
        let smaller = NUMBERS
            .into_iter()
            .filter(|&it| stated.is_none_or(|most| it < most));
        for number in smaller.chain(stated) {
            let scale = Scale::new(number, 4);
            if numbers.iter().all(|it| it.has_most) || self.can_play(scale, Scale::new(u64::MAX, 4))
            {
                self.hunter.draw.unstated = scale;
            } else {
                break;
            }
        }
        for length in LENGTHS.into_iter().filter(|&it| it <= most_length) {
            let unstated = Scale::new(self.hunter.draw.unstated.number, length);
            if open_lengths == 0 || self.can_play(unstated, Scale::new(u64::MAX, length)) {
                self.hunter.draw.unstated = unstated;
            } else {
                break;
            }
        }
        if let Some(most) = largest_pile
            && self.lone_case(Scale::SMALL, Playing::Always).is_ok()
        {
            let landmarks = notable::landmarks(&mut self.walker, most);
            self.hunter.draw.numbers.notable.extend(landmarks);
        }
    }

    /// Whether some heavy cases at `scale` are within the budget, given `unstated`.
    fn can_play(&mut self, unstated: Scale, scale: Scale) -> bool {
        let before = std::mem::replace(&mut self.hunter.draw.unstated, unstated);
        self.hunter.playing = Playing::Never;
        let can = [Weight::Heaviest, Weight::Heavy, Weight::Heavy]
            .into_iter()
            .all(|weight| {
                self.walker.totals.fill(0);
                self.next(1, scale, weight)
                    .is_ok_and(|case| self.walker.results_of(&case).is_ok())
            });
        self.hunter.draw.unstated = before;
        can
    }
}
