//! The counting game in its own terms: the numbers said, where a pile holds those still to say.

use crate::base::text::progression;

#[derive(Clone, Copy)]
pub struct Counting {
    pub target: u64,
    /// The most numbers that one turn may say.
    pub most: u64,
}

impl Counting {
    /// The numbers of a move that takes the pile from `before` to `after`, as in `4, 5`.
    pub fn said(self, before: u64, after: u64) -> String {
        progression(self.target - before + 1, 1, self.target - after)
    }

    /// `left` is a pile that loses for its mover, so the number said before it is a key number.
    pub fn key_numbers(self, left: u64) -> String {
        let (reached, step) = (self.target - left, self.most.saturating_add(1));
        let last = self.target - left % step;
        let first = if reached == 0 && last > 0 {
            step
        } else {
            reached
        };
        match first == last {
            true if last == 0 => format!("You have to say {}.", self.target),
            true => format!("Whoever stops at {last} wins."),
            false => format!(
                "The key numbers are {}: whoever stops at one can always stop at the next, and wins.",
                progression(first, step, last)
            ),
        }
    }

    /// How to open, where whoever says the target loses. The target is at least 1.
    pub fn explain(self) -> Vec<String> {
        let Self { target, most } = self;
        let opening = (target - 1) % most.saturating_add(1);
        vec![
            format!(
                "Count to {target}: say the next 1 to {most} numbers; whoever says {target} loses."
            ),
            self.key_numbers(target - opening),
            match opening {
                0 => "The first player can stop at no key number.".into(),
                _ => format!(
                    "So say {}, which leaves {} of the {target} numbers.",
                    self.said(target, target - opening),
                    target - opening
                ),
            },
        ]
    }
}
