//! Turning the cards round one cycle or several, and the orbits of hands and shown sets under that.

mod orbits;
pub(super) mod product;
mod rotation;
mod tuples;

pub(crate) use orbits::{Located, Orbits};
pub(crate) use rotation::{Rotation, Set};
