//! Pictures for slides, handouts and papers. Each function returns a whole document as a string.
//!
//! A picture has one layout, which takes the size of a slide or of a column in print.
//! The SVG is on white, needs no other file, and is the same for the same input.
//!
//! ```
//! use cardtrick::draw::{self, Format};
//! use cardtrick::{Control, rules::Rules};
//!
//! let rules = Rules::builder().deck(125).build()?;
//! let svg = draw::classes(&rules, Format::Svg, &Control::default())?;
//! assert!(svg.starts_with("<svg") && svg.contains("234,531,275"));
//! # Ok::<(), cardtrick::Error>(())
//! ```

mod canvas;
mod class_graph;
mod crib;
mod cycle;
mod dot;
mod faces;
mod font;
mod hand_graph;
mod mending;
mod panel;
mod rows;
mod size;
mod worked_round;

pub use class_graph::classes;
pub(crate) use crib::no_recipe;
pub use crib::{crib, recipe};
pub use cycle::cycle;
pub use hand_graph::{matching, violator};
pub use mending::mending;
pub use size::Format;
pub(crate) use worked_round::worked_round;
