//! The one graph of a face-up game: situations on the left, groups of messages on the right.
//!
//! A strategy is a matching in it, since each message can stand for only one situation, or for one
//! with each guess. Messages that serve the same situations are interchangeable, so they make one
//! right vertex with a capacity. Every method that lists hands works on this graph.
//!
//! | file | what it adds |
//! | --- | --- |
//! | [`hands`] | the vertices and edges as numbers, under the built-in rules |
//! | [`groups`] | the finer groups that a user's constraint makes |
//! | [`layouts`] | edges to single layouts, and the way between their numbers and plays |
//! | [`capacities`], [`tiers`] | the capacity of each node, and the precedence of likelier hands |
//! | [`runs`] | the edges of many consecutive hands at once, and the layers that threads share |
//! | [`bipartite`] | the graph as the matching engine reads it |
//! | [`quotient`], [`symmetry`], [`unfolding`] | the same graph up to rotations of the cards, and the way back |

mod bipartite;
mod capacities;
mod groups;
mod hands;
mod layouts;
mod quotient;
mod runs;
mod symmetry;
mod tiers;
mod unfolding;

pub(crate) use bipartite::Bipartite;
pub(crate) use groups::Groups;
pub(crate) use hands::{HandGraph, Move};
pub(crate) use layouts::LayoutEdge;
pub(crate) use quotient::Quotient;
pub(crate) use symmetry::{Located, Orbits, Rotation, Set};
pub(crate) use tiers::Weights;
