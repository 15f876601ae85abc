//! Strategies: the trait, the hand-built constructions, searched tables and users' own code.

mod argument;
mod constructions;
mod definition;
mod face_down;
pub mod own;
mod recipe;
mod table;
mod view_table;
mod working;

pub use argument::Argument;
pub(crate) use argument::{Form, Pigeonhole, Progression};
pub use constructions::*;
pub use definition::Strategy;
pub use face_down::OrbitTable;
pub(crate) use face_down::{Level, check_rules, slot_count, special_count};
pub use recipe::Recipe;
pub(crate) use recipe::{Effort, steps};
pub use table::Table;
pub use view_table::ViewTable;
pub(crate) use working::Finding;
pub use working::{Player, Step};
