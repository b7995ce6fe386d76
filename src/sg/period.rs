//! Periods, and the theorems that prove them.

/// g(n + length) = g(n) + saltus for every n >= preperiod.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    pub preperiod: u64,
    pub length: u64,
    pub saltus: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theorem {
    /// The game's own formula is periodic.
    ClosedForm,
    /// A window as long as the largest take repeats.
    Window,
    GuySmith,
    Austin,
}

/// The least period and preperiod, with the theorem whose conditions were checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProvedPeriod {
    pub period: Period,
    pub theorem: Theorem,
}
