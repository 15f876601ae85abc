//! Performing by hand: playing one round, and drills in either role.

mod drill;
mod layouts;
mod mistake;
pub(crate) mod worksheet;

pub(crate) use drill::Drill;
pub(crate) use layouts::winning_plays;
