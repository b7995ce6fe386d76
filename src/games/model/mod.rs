//! What a game is, at three depths. A `Game` reads cases and answers them. A `PileGame` has its
//! parameters fixed, so it can also be played and tabulated. A `HeapGame` is a pile game whose
//! piles are independent, and needs only to describe one of them.

mod closed_form;
mod counting;
mod entry;
pub mod explain;
mod game;
mod heap_game;
mod moves;
mod pair_game;
mod pile_game;
pub mod shortcut;

pub use closed_form::{FormulaCases, parameters};
pub use counting::Counting;
pub use entry::{Entry, Field, Kernel, Method, Parameters, PileForm, Solved};
pub use game::{Case, Game, Outcome, no_value};
pub use heap_game::{Header, HeapCases, HeapGame, Heaps};
pub use moves::{Change, Found, Move, MoveSeries, Parts, Series};
pub use pair_game::PairGame;
pub use pile_game::{PileCase, PileCases, PileGame, Position};
