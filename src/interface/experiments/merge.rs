//! Joining shards into the rows that one run would have given.

use std::path::Path;

use itertools::Itertools;
use num_bigint::BigUint;

use super::shard_file::{SUMMED, ShardFile};
use crate::combinatorics::ratio;
use crate::files::Store;
use crate::output::{Column, Row, Value};
use crate::request::{Report, Tally};
use crate::{Error, Result};

/// Every shard of one job, once each and in order.
pub(crate) struct Merge {
    files: Vec<ShardFile>,
}

impl Merge {
    /// Reads the shards, and refuses them if any is missing, repeated, cut short or of another job.
    pub(crate) fn read(
        store: &dyn Store,
        paths: impl Iterator<Item = impl AsRef<Path>>,
    ) -> Result<Self> {
        let invalid = |cause: String| Err(Error::Invalid(cause));
        let mut files: Vec<ShardFile> =
            paths.map(|path| ShardFile::read(store, path.as_ref())).try_collect()?;
        files.sort_by_key(|file| file.shard.place);
        for (one, other) in files.iter().tuple_windows() {
            let both = format!("{} and {}", one.path.display(), other.path.display());
            if (&one.job, one.points) != (&other.job, other.points) {
                return invalid(format!(
                    "{both} come from different commands, flags or files, or from different \
                     releases: the jobs are `{}` and `{}`",
                    one.job, other.job
                ));
            } else if let Some(name) = one.saved.symmetric_difference(&other.saved).next() {
                return invalid(format!("the column `{name}` is missing from one of {both}"));
            } else if one.shard.count != other.shard.count {
                let (one, other) = (one.shard, other.shard);
                return invalid(format!("{both} are of different splits: {one} and {other}"));
            } else if one.shard == other.shard {
                return invalid(format!("shard {} is repeated, in {both}", one.shard));
            }
        }
        let count = files.first().map_or(1, |file| file.shard.count);
        let is_missing =
            |place: &u64| files.binary_search_by_key(place, |file| file.shard.place).is_err();
        match count - files.len() as u64 {
            0 => Ok(Self { files }),
            missing => invalid(format!(
                "missing {missing} of {count} shards: {}{}",
                (1..=count).filter(is_missing).take(20).join(", "),
                if missing > 20 { ", ..." } else { "" },
            )),
        }
    }

    /// The columns of the joined rows.
    pub(crate) fn columns(&self) -> Vec<Column> {
        self.files[0].columns.clone()
    }

    /// An empty tally for the joined rows.
    pub(crate) fn tally(&self) -> Tally {
        Tally::new(self.files[0].command, self.files[0].points > 1)
    }

    /// Hands the report of each point to `sink`, in order.
    pub(crate) fn run(mut self, mut sink: impl FnMut(Report) -> Result<()>) -> Result<()> {
        let splits = self.files[0].command.splits_rows();
        let owners = (0..self.files.len()).cycle();
        (0..self.files[0].points).zip(owners).try_for_each(|(_, owner)| {
            sink(if splits {
                joined(self.files.iter_mut().map(ShardFile::next).collect())
            } else {
                self.files[owner].next()
            })
        })
    }
}

/// The replay of all hands, from the replays of consecutive ranges of them.
fn joined(parts: Vec<Report>) -> Report {
    let failed = parts.iter().any(|part| part.failed);
    let rows = parts.into_iter().flat_map(|part| part.rows).collect_vec();
    if let Some(refusal) = rows.iter().find(|row| *row.get("hands") == Value::Null) {
        return Report::from(refusal.clone()).failed(failed);
    }
    let sum = |column: &str| -> BigUint {
        let count = |row: &Row| match row.get(column) {
            Value::Whole(count) => count.magnitude().clone(),
            _ => BigUint::ZERO,
        };
        rows.iter().map(count).sum()
    };
    let mut whole = rows.first().cloned().unwrap_or_default();
    for (column, cell) in &mut whole.cells {
        *cell = match *column {
            "win_rate" => ratio(sum("deals_won"), sum("deals")).into(),
            "exhaustive" => true.into(),
            column if SUMMED.contains(&column) => sum(column).into(),
            // The first loss is in the first shard that has one.
            column => {
                rows.iter().map(|row| row.get(column)).find(|cell| **cell != Value::Null).into()
            }
        };
    }
    Report::from(whole).failed(failed)
}
