//! Key rules, the form of most tricks that people perform.
//!
//! One shown card is the *key*. The layout carries a number N in some *digits*, such as the order of
//! the other cards or their turns. A *target* says which card N names, for instance the one that lies
//! N steps after the key round its suit. A rule with several targets gives its first numbers to the
//! first of them, the next to the second, and so on.
//!
//! [`Keyed`] puts such parts together, and gives the rule its play, words, steps, working and script.

mod backs;
mod channel;
mod counting;
mod cycles;
mod digits;
mod key;
mod naming;
mod parts;
mod playing;
mod rule;
mod script;
mod words;
mod working;

pub(crate) use backs::Backs;
pub(crate) use channel::Channel;
pub(crate) use counting::CountOn;
pub(crate) use cycles::Cycles;
pub(crate) use digits::{Arrangement, Place, Turns};
pub(crate) use key::Key;
pub(crate) use naming::{MissingSuit, Special};
pub(crate) use parts::Choice;
pub use parts::{Digit, Row, Setting, Shown, Steps, Target, Words, Working};
pub(crate) use playing::KeyRule;
pub(crate) use rule::{Keyed, Reading};
