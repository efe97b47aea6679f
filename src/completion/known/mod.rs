//! What the sheet's formulas and restrictions say about its empty cells, as those are filled in one by one.

mod board;
mod cell_set;
mod derive;
mod guard;
mod links;
mod live;
mod root;

pub use board::{Belief, Board};
pub use derive::{Checks, Derived};
pub use live::Live;
