//! Work that outlasts one process: saved experiments, and sweeps split into shards.
//!
//! A saved experiment is a command and its keys in a TOML file, and the CSV that they give. It is
//! run by the [`Request`] called `run`.

mod experiment;
mod journal;
mod merge;
mod parse;
mod record;
mod run;
mod shard_file;
mod split;

pub(crate) use merge::Merge;
pub(crate) use split::SHARD_COLUMNS;

use crate::Result;
use crate::commands::questions;
use crate::request::{Command, Request};

/// Every command, in the order of the help.
pub(crate) fn commands() -> impl Iterator<Item = &'static Command> {
    questions().chain([&run::RUN])
}

impl Request {
    /// A request of the command called `name`, with every key at its default.
    pub fn new(name: &str) -> Result<Self> {
        Self::of(Command::among(commands().collect(), name)?)
    }
}
