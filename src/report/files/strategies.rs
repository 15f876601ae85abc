//! The one way to read a strategy from a file, and the one way to write it.

use std::path::Path;

use super::compact::{self, Kind};
use super::csv::{self, StrategyFile};
use super::{AtomicFile, Disk, Spreadsheet, Store, read};
use crate::cards::Notation;
use crate::rules::Rules;
use crate::strategy::{OrbitTable, Strategy, Table};
use crate::{Control, Error, Result};

/// Reads the strategy in the file `path`.
///
/// A `.strategy` file carries its own rules, and of `rules` only a rule of one's own plays a part:
/// a file that was made under one needs the same again.
///
/// A table, in CSV or in a workbook, is read under `rules`, with cards named as in `notation`. Its
/// faulty rows are left out and listed. The error is for a file that is not such a table at all.
pub fn read_strategy(
    path: &Path,
    rules: &Rules,
    notation: &Notation,
    control: &Control,
) -> Result<StrategyFile> {
    read_for_deck(&Disk, path, rules, notation, &|_| None, control)
}

/// [`read_strategy`], with a say in the deck of a `.strategy` file.
pub(crate) fn read_for_deck(
    store: &dyn Store,
    path: &Path,
    rules: &Rules,
    notation: &Notation,
    other: compact::OtherDeck<'_>,
    control: &Control,
) -> Result<StrategyFile> {
    let bytes = read(store, path, control.limits().memory, "raise ‹max_memory›")?;
    if !bytes.starts_with(compact::SIGNATURE) && !is_compact(path) {
        return csv::read(&Spreadsheet::parse(path, bytes, control)?, rules, notation, control);
    }
    match compact::read(&bytes, rules.rule(), other, control) {
        Ok(strategy) => {
            Ok(StrategyFile { strategy, faults: vec![], fault_count: 0, notes: vec![] })
        }
        Err(Error::Invalid(cause)) => Err(Error::Invalid(format!("{} {cause}", path.display()))),
        Err(other) => Err(other),
    }
}

/// Whether the name of `path` says that it is in the compact form.
pub(crate) fn is_compact(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("strategy"))
}

/// A file that is ready to take a strategy.
///
/// Create it before the search, so that a path which cannot be written is reported first. Any
/// earlier file stays as it is until a write has succeeded.
pub struct Destination(AtomicFile);

impl Destination {
    /// Opens `path`, whose extension, `.csv` or `.strategy`, chooses the form. A device or a pipe
    /// with no extension gets CSV.
    pub fn create(path: &Path) -> Result<Self> {
        Self::create_in(&Disk, path)
    }

    /// [`create`](Self::create), in any `store`.
    pub(crate) fn create_in(store: &dyn Store, path: &Path) -> Result<Self> {
        let is_stream = || store.identity(path).is_none();
        let is_csv = path.extension().map_or_else(is_stream, |it| it.eq_ignore_ascii_case("csv"));
        if !is_csv && !is_compact(path) {
            return Err(Error::Invalid(format!(
                "cannot tell the form of {}: its name must end in .csv or .strategy",
                path.display()
            )));
        }
        AtomicFile::create(store, path).map(Self)
    }

    /// Writes a searched table, in either form.
    pub fn write_table(self, table: &Table, notation: &Notation, control: &Control) -> Result<()> {
        // The layouts that a rule of one's own allows cannot be told from the moves alone.
        if !is_compact(self.0.path()) || table.rules().rule().is_some() {
            return self.write(table, notation, control);
        }
        compact::write(self.0, Kind::Moves, table.rules(), &compact::pack_moves(table, control)?)
    }

    /// Writes a searched face-down table, in either form.
    pub(crate) fn write_face_down(
        self,
        table: &OrbitTable,
        notation: &Notation,
        control: &Control,
    ) -> Result<()> {
        match is_compact(self.0.path()) {
            true => compact::write(self.0, Kind::Orbits, table.rules(), &table.to_bytes()),
            false => csv::write_orbits(self.0, table, notation, control),
        }
    }

    /// Writes any strategy, in either form, as the rows of the rounds that it wins.
    pub fn write(self, table: &dyn Strategy, notation: &Notation, control: &Control) -> Result<()> {
        if !is_compact(self.0.path()) {
            return csv::write(self.0, table, notation, control);
        }
        compact::write(self.0, Kind::Rows, table.rules(), &compact::pack_rows(table, control)?)
    }
}
