//! Where files come from and go to: a disk, or whatever a front end has instead.

use std::fmt::Debug;
use std::io::{self, BufWriter, Read, Write};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};

use super::spreadsheet::refuse_workbook_name;
use crate::words::grouped;
use crate::{Error, Result};

/// Readers and writers by name. The commands reach files in no other way.
pub trait Store: Debug + Send + Sync {
    /// A reader of the file, and its length in bytes, or 0 if that is not known.
    fn open(&self, path: &Path) -> io::Result<(Box<dyn Read>, u64)>;

    /// [`open`](Self::open), for a reader that will refuse a file of more than so many bytes.
    fn open_at_most(&self, path: &Path, _most: u64) -> io::Result<(Box<dyn Read>, u64)> {
        self.open(path)
    }

    /// Starts a file that will replace `path`.
    fn create(&self, path: &Path) -> io::Result<Box<dyn PendingFile>>;

    /// Whether there is anything at `path`.
    fn exists(&self, path: &Path) -> bool {
        self.open(path).is_ok()
    }

    /// What all the names of one file have in common, whether or not it exists yet. A stream or a
    /// device, which writing does not replace, has nothing of the kind.
    fn identity(&self, path: &Path) -> Option<PathBuf> {
        Some(path.to_owned())
    }
}

/// A file being written. If it is dropped, any earlier file must stay as it was.
pub trait PendingFile: Write + Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Puts it in its place.
    fn commit(self: Box<Self>) -> io::Result<()>;
}

/// The whole file, unless it has more than `most` bytes; `instead` says what to do then.
pub(crate) fn read(store: &dyn Store, path: &Path, most: u64, instead: &str) -> Result<Vec<u8>> {
    let (failed, mut bytes) = (Error::io("read", path), Vec::new());
    let (reader, length) = store.open_at_most(path, most).map_err(&failed)?;
    if length <= most {
        bytes.try_reserve_exact(length as usize + 2).map_err(|refusal| failed(refusal.into()))?;
        reader.take(most.saturating_add(1)).read_to_end(&mut bytes).map_err(&failed)?;
    }
    if length.max(bytes.len() as u64) > most {
        let (path, most) = (path.display(), grouped(&(most >> 20)));
        let cause = format!("too big: {path} is past the limit of {most} MiB; {instead}");
        return Err(Error::TooBig(cause));
    }
    Ok(bytes)
}

/// A file that takes the place of `path` only on [`commit`](Self::commit).
///
/// Dropping it instead leaves any earlier file as it was. Create it before long work, so that an
/// unwritable path is reported first.
pub(crate) struct AtomicFile {
    path: PathBuf,
    writer: BufWriter<Box<dyn PendingFile>>,
}

impl AtomicFile {
    pub(crate) fn create(store: &dyn Store, path: &Path) -> Result<Self> {
        refuse_workbook_name(path)?;
        let pending = store.create(path).map_err(Error::io("write", path))?;
        Ok(Self { path: path.to_owned(), writer: BufWriter::with_capacity(1 << 16, pending) })
    }

    /// The path that was asked for, to name in errors.
    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn put(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.writer.write_all(bytes.as_ref()).map_err(Error::io("write", &self.path))
    }

    /// Writes out what is buffered, so that a full disk shows before any of several files commits.
    pub(crate) fn flush(&mut self) -> Result<()> {
        self.writer.flush().map_err(Error::io("write", &self.path))
    }

    pub(crate) fn commit(self) -> Result<()> {
        let pending = self.writer.into_inner().map_err(io::Error::from);
        pending.and_then(PendingFile::commit).map_err(Error::io("write", &self.path))
    }
}
