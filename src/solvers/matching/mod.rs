//! Maximum matching in a bipartite graph with capacities. Nothing here knows of cards.
//!
//! Each *left* vertex wants one of its neighbours, and each *right* vertex has capacity for a number
//! of them. Describe a game by implementing [`Graph`], whose edges are never stored, and call
//! [`maximum_matching`]. If some left vertices stay unmatched, [`Matching::hall_violator`] says why.
//!
//! ```
//! use cardtrick::Control;
//! use cardtrick::matching::{Graph, maximum_matching};
//!
//! /// Give each of the numbers 2..=13 one of its divisors from 2..=7, none more than twice.
//! struct Divisors;
//!
//! impl Graph for Divisors {
//!     fn left_count(&self) -> usize { 12 }
//!     fn right_count(&self) -> usize { 6 }
//!     fn capacity(&self, _right: usize) -> usize { 2 }
//!     fn neighbours(&self, left: usize, out: &mut Vec<usize>) {
//!         out.extend((0..6).filter(|right| (left + 2) % (right + 2) == 0));
//!     }
//! }
//!
//! let control = Control::default();
//! let matching = maximum_matching(&Divisors, &control)?;
//! assert_eq!(matching.size(), 10);
//! let violator = matching.hall_violator(&Divisors, &control)?.unwrap();
//! assert_eq!(violator.lefts(), [11 - 2, 13 - 2]);
//! # Ok::<(), cardtrick::Error>(())
//! ```

mod assignment;
mod augment;
mod first_fit;
pub(crate) mod flow;
mod graph;
mod layers;
mod matcher;
mod occupants;
mod runs;
mod violator;

pub use assignment::Matching;
pub(crate) use first_fit::first_fit;
pub use graph::Graph;
pub(crate) use graph::{Bounds, Listed, MAX_VERTICES, RunGraph};
pub(crate) use layers::{Layer, sweep};
pub use matcher::maximum_matching;
pub(crate) use matcher::{Matcher, best_matching};
pub(crate) use runs::{Cycle, Edge, Reading, Run, Stride, batches};
pub use violator::HallViolator;
