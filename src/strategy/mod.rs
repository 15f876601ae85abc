//! Strategies: the trait, what it takes to win, the hand-built constructions and searched tables.

mod agreement;
mod constructions;
mod face_down;
pub(crate) mod lanes;
pub mod own;
mod recipe;
pub(crate) mod round;
mod symmetry;
mod table;

pub use agreement::Strategy;
pub use constructions::*;
pub(crate) use face_down::{Level, check_rules, slot_count, special_count};
pub use face_down::{Mulcahy, OrbitTable};
#[doc(hidden)]
pub use lanes::Lanes;
pub use recipe::Recipe;
pub(crate) use symmetry::{Located, Orbits, Rotation, Set};
pub use table::Table;
pub(crate) use table::{Board, Tiers};
