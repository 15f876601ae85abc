//! Splitting a request over machines.
//!
//! A shard's output is the command's own rows with a few columns added, from which a merge can tell
//! that it has every piece of one job. Shard I of N has every Nth point from the Ith, unless the
//! command declares the key `shard`: then it has every point, and the command splits the work.

use crate::output::{Column, Row, Type, Value};
use crate::request::{Command, Report, Request, Shard, keys};
use crate::{Control, Result};

/// The columns that follow the command's own.
pub(crate) const SHARD_COLUMNS: [Column; 6] = [
    Column::new("shard", Type::Text, "Which shard this is, as I/N").parameter(),
    Column::new(
        "job",
        Type::Text,
        "The command, the version, a checksum of the request, and its scripts",
    )
    .detail(),
    Column::new("point", Type::Integer, "The place of the combination in the sweep").detail(),
    Column::new("points", Type::Integer, "Combinations in the whole sweep").detail(),
    Column::new("point_rows", Type::Integer, "Rows of the combination; 0 marks a filler").detail(),
    Column::new("failed", Type::Bool, "Whether a strategy failed").detail(),
];

impl Shard {
    /// The points that it answers, out of the `points` of a sweep of `command`.
    pub(super) fn points(
        self,
        points: u64,
        command: &Command,
    ) -> impl Iterator<Item = u64> + use<> {
        let (first, step) =
            if command.splits_rows() { (0, 1) } else { (self.place - 1, self.count) };
        (first..points).step_by(usize::try_from(step).unwrap_or(usize::MAX))
    }
}

impl Request {
    /// [`run`](Self::run) for one shard, whose rows end with [`SHARD_COLUMNS`].
    pub(crate) fn run_shard(
        &self,
        shard: Shard,
        control: &Control,
        mut sink: impl FnMut(Report) -> Result<()>,
    ) -> Result<()> {
        let (points, running) = (self.points()?, self.for_run(control).0);
        // Each machine may have a memory of its own.
        let job = running.fingerprint(&[keys::SHARD.name, keys::MAX_MEMORY.name])?;
        let columns = self.columns();
        let mut labelled = |point: u64, mut report: Report| {
            let rows = report.rows.len();
            // A point without rows leaves a filler, or it would look lost.
            if rows == 0 {
                let cells = columns.iter().map(|column| (column.name, Value::Null));
                report.rows.push(Row { cells: cells.collect() });
            }
            let label = Row::new()
                .with("shard", shard.to_string())
                .with("job", &job)
                .with("point", point)
                .with("points", points)
                .with("point_rows", rows)
                .with("failed", report.failed);
            report.rows.iter_mut().for_each(|row| row.cells.extend(label.cells.clone()));
            sink(report)
        };
        if shard.points(points, self.command()).next().is_none() {
            return labelled(points, Report::default());
        }
        running.run_points(shard.points(points, self.command()), &columns, control, labelled)
    }
}
