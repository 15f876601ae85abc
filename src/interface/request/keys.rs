//! The keys and columns that any command may share.

use super::{Key, Kind};
use crate::Limits;
use crate::output::{Column, Type};

pub(crate) const WIN_RATE: Column =
    Column::new("win_rate", Type::Rate, "The probability of a win over a shuffled deck");

pub(crate) const SEED: Key =
    Key::new("seed", Kind::Integer, "Where all randomness comes from").default("0");

/// For a command that splits the work of each row itself.
pub(crate) const SHARD: Key =
    Key::new("shard", Kind::Text, "Do only part I of N of the work; `merge` joins the parts")
        .placeholder("I/N");

// No command lists these two. They shape the rows of any, on their way out.
pub(crate) const COLUMNS: Key =
    Key::new("columns", Kind::Text, "Write only these fields, in this order").placeholder("A,B");
pub(crate) const PIVOT: Key =
    Key::new("pivot", Kind::Text, "Write a table of one field, by the values of two others")
        .placeholder("ROW,COLUMN,VALUE");

// A command lists the limits that apply to it, and finds them in its `Control`.
pub(crate) const MAX_MEMORY: Key =
    Key::new("max_memory", Kind::Bytes, "Memory for tables, in MiB or as a size such as 2G");
pub(crate) const MAX_HANDS: Key =
    Key::new("max_hands", Kind::Integer, "Hands that one run may replay or list");
pub(crate) const MAX_CLASSES: Key =
    Key::new("max_classes", Kind::Integer, "Symmetry classes that a decision may build");
pub(crate) const MAX_STATES: Key =
    Key::new("max_states", Kind::Integer, "States that a count may visit");

/// The one of `limits` that `key` sets, if any.
pub(crate) fn limit<'a>(key: &Key, limits: &'a mut Limits) -> Option<&'a mut u64> {
    match key.name {
        "max_memory" => Some(&mut limits.memory),
        "max_hands" => Some(&mut limits.hands),
        "max_classes" => Some(&mut limits.classes),
        "max_states" => Some(&mut limits.states),
        _ => None,
    }
}
