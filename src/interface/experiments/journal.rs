//! The finished points of a run, kept so that it can resume after a kill.
//!
//! Each line is a JSON string: first what is being computed, then the CSV of each point in order.
//! A kill can only tear the last line, which is dropped on resuming.

use std::fs::{self, File, TryLockError};
use std::io::{BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::{Error, Result};

pub(super) struct Journal {
    path: PathBuf,
    file: File,
}

impl Journal {
    /// Whether the `text` of a file is that of a journal, whole or torn.
    pub(super) fn is_journal(text: &str) -> bool {
        let is_entry = |(line, _)| serde_json::from_str::<String>(line).is_ok();
        text.split_once('\n').map_or(text.starts_with('"'), is_entry)
    }

    /// Opens the journal and counts its points. One that has points of another `identity` starts
    /// afresh, and gives no count.
    pub(super) fn open(path: &Path, identity: &str) -> Result<(Self, Option<u64>)> {
        let failed = Error::io("write", path);
        // Not for appending: Windows lets no such handle shorten or lock its file.
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let mut journal = Self { path: path.to_owned(), file: file.map_err(&failed)? };
        // Some shared file systems have no locks, which is no reason to refuse the run.
        if let Err(TryLockError::WouldBlock) = journal.file.try_lock() {
            return Err(Error::Invalid(format!("another run is writing {}", path.display())));
        }
        let (mut lines, mut length) = (0_u64, 0);
        let (mut reader, mut line) = (BufReader::new(&journal.file), Vec::new());
        while reader.read_until(b'\n', &mut line).map_err(&failed)? > 0 && line.ends_with(b"\n") {
            match serde_json::from_slice::<String>(&line) {
                Ok(entry) if lines > 0 || entry == identity => lines += 1,
                _ => break,
            }
            length += line.len() as u64;
            line.clear();
        }
        let is_foreign = lines == 0 && !reader.fill_buf().map_err(&failed)?.is_empty();
        journal.file.set_len(length).map_err(&failed)?;
        journal.file.seek(SeekFrom::Start(length)).map_err(&failed)?;
        if lines == 0 {
            journal.push(identity)?;
        }
        Ok((journal, (!is_foreign).then_some(lines.saturating_sub(1))))
    }

    pub(super) fn push(&mut self, entry: &str) -> Result<()> {
        let line = format!("{}\n", serde_json::Value::from(entry));
        self.file.write_all(line.as_bytes()).map_err(Error::io("write", &self.path))
    }

    /// The CSV of all its points.
    pub(super) fn lines(&mut self) -> Result<String> {
        let failed = Error::io("read", &self.path);
        self.file.rewind().map_err(&failed)?;
        let entries = serde_json::Deserializer::from_reader(BufReader::new(&self.file)).into_iter();
        entries
            .skip(1)
            .map(|entry: Result<String, _>| entry.map_err(|error| failed(error.into())))
            .collect()
    }

    pub(super) fn remove(self) -> Result<()> {
        fs::remove_file(&self.path).map_err(Error::io("remove", &self.path))
    }
}
