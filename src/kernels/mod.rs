//! All the vector code. Nothing here defines anything: each kernel does on many hands at once what a
//! plain function elsewhere does on one, and the tests hold it against that function.
//!
//! For the replay, hands are stored a [`Column`] to a place, so each step is one short loop over the
//! *lanes* that the compiler turns into vector code, whatever the hand size. Each loop is compiled
//! for several instruction sets, chosen at run time.
//!
//! | kernel | plain version |
//! | --- | --- |
//! | [`table`], [`cyclic`], [`sum`], [`orbit_table`], [`translated`], each a [`Kernel`](kernel::Kernel) | that strategy's `encode` and `decode` |
//! | [`replay`], with [`legality`], [`views`] and [`order`] | [`round`](crate::verify::round) |
//! | [`deal`](mod@deal) and [`ranks`] | the colex order of hands and of shown sets |
//! | [`survey`] | the survey of [`compare`](crate::compare) |
//! | [`first_fit`] | [`first_fit`](crate::matching::first_fit()) |
//! | [`fill`] | `Filler::one_by_one`, beside it |

mod audit;
mod choose;
mod codes;
mod columns;
mod cyclic;
mod deal;
pub(crate) mod fill;
pub(crate) mod first_fit;
mod kernel;
mod legality;
mod orbit_table;
mod order;
mod ranks;
pub(crate) mod replay;
mod simd;
mod sum;
pub(crate) mod survey;
mod table;
#[cfg(test)]
mod tests;
mod translated;
mod views;

use columns::{Column, LANES, Suits, across};
use deal::deal;
use kernel::{Form, Kernel, NONE, is_plain_row};
