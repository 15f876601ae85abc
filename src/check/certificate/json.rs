//! JSON with its keys in the order given, and with a choice of what stays on one line.

use std::fmt::Display;

use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

use crate::rules::Parameters;

/// Part of an indented document.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Json {
    /// Leaves out the key that it stands under.
    Absent,
    Line(Box<RawValue>),
    List(Vec<Json>),
    Object(#[serde(serialize_with = "in_order")] Vec<(&'static str, Json)>),
    /// Every rule but the size of the deck.
    Rules {
        suits: Option<u32>,
        jokers: u32,
        #[serde(flatten)]
        parameters: Box<Parameters>,
    },
}

fn in_order<S: Serializer>(entries: &[(&str, Json)], serializer: S) -> Result<S::Ok, S::Error> {
    let present = entries.iter().filter(|(_, value)| !matches!(value, Json::Absent));
    serializer.collect_map(present.map(|(key, value)| (key, value)))
}

pub(super) fn line(item: impl Serialize) -> Json {
    Json::Line(to_raw_value(&item).expect("numbers and words are JSON"))
}

/// A whole number, written as a string so that no reader of JSON rounds it.
pub(super) fn digits(number: impl Display) -> Json {
    line(number.to_string())
}

pub(super) fn list(items: impl IntoIterator<Item = Json>) -> Json {
    Json::List(items.into_iter().collect())
}

pub(super) fn object(entries: impl IntoIterator<Item = (&'static str, Json)>) -> Json {
    Json::Object(entries.into_iter().collect())
}
