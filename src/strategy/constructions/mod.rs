//! The hand-built strategies: rules that two people can learn, with no table to memorise.
//!
//! There are two families. [`Cyclic`], [`Offset`] and [`Mulcahy`] count on from a key card, and
//! [`Sum`] and [`Direct`] send the hidden card's index among those not shown.

pub(crate) mod agreed;
mod code;
mod convention;
mod cyclic;
mod indexed;
pub(crate) mod keyed;
mod mulcahy;
mod offset;
mod order;
mod shared;

pub use convention::Convention;
pub(crate) use convention::{Direction, KeyPosition, OrderBy};
pub use cyclic::Cyclic;
pub use indexed::{Direct, Sum};
pub use mulcahy::Mulcahy;
pub use offset::Offset;
