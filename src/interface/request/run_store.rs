//! The files of one run of a request.
//!
//! A pipe is read once however many points ask for it, and no output takes its place after a
//! cancellation, since the work behind it may have been cut short.

use std::collections::HashMap;
use std::io::{self, Cursor, Read, Write};
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, PoisonError};

use crate::Control;
use crate::files::{PendingFile, Store};

#[derive(Debug)]
pub(super) struct RunStore {
    pub(super) store: Arc<dyn Store>,
    pub(super) control: Control,
    pub(super) outputs: Vec<PathBuf>,
    /// What each held, unless that was too much.
    pub(super) streams: Mutex<HashMap<PathBuf, Option<Bytes>>>,
}

impl RunStore {
    /// Does `work` on `path`. A pipe or a terminal can keep it from noticing a cancellation.
    fn waiting_for<T>(&self, path: &Path, work: impl FnOnce() -> T) -> T {
        self.control.waiting.store(self.store.identity(path).is_none(), Ordering::SeqCst);
        let outcome = work();
        self.control.waiting.store(false, Ordering::SeqCst);
        outcome
    }
}

impl Store for RunStore {
    fn open(&self, path: &Path) -> io::Result<(Box<dyn Read>, u64)> {
        self.open_at_most(path, self.control.limits().memory)
    }

    fn open_at_most(&self, path: &Path, most: u64) -> io::Result<(Box<dyn Read>, u64)> {
        let mut streams = self.streams.lock().unwrap_or_else(PoisonError::into_inner);
        if !streams.contains_key(path) {
            // A point that has only its share of the memory may come back with all of it.
            let all = most.saturating_add(1).saturating_mul(rayon::current_num_threads() as u64);
            let most = all.min(self.control.limits().memory).max(most);
            let (reader, length) =
                self.waiting_for(path, || self.store.open_at_most(path, most))?;
            if length > 0 {
                return Ok((reader, length));
            }
            let (mut reader, mut bytes) = (reader.take(most.saturating_add(1)), Vec::new());
            let is_whole =
                self.waiting_for(path, || reader.read_to_end(&mut bytes))? as u64 <= most;
            streams.insert(path.to_owned(), is_whole.then(|| Bytes(Arc::new(bytes))));
        }
        Ok(match &streams[path] {
            Some(bytes) => (Box::new(Cursor::new(bytes.clone())), bytes.0.len() as u64),
            None => (Box::new(io::empty()), u64::MAX),
        })
    }

    fn create(&self, path: &Path) -> io::Result<Box<dyn PendingFile>> {
        let pending = self.waiting_for(path, || self.store.create(path))?;
        if self.outputs.iter().all(|output| output != path) {
            return Ok(pending);
        }
        Ok(Box::new(Guarded { pending, control: AssertUnwindSafe(self.control.clone()) }))
    }

    fn exists(&self, path: &Path) -> bool {
        self.store.exists(path)
    }

    fn identity(&self, path: &Path) -> Option<PathBuf> {
        self.store.identity(path)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Bytes(Arc<Vec<u8>>);

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

struct Guarded {
    pending: Box<dyn PendingFile>,
    control: AssertUnwindSafe<Control>,
}

impl Write for Guarded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.pending.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.pending.flush()
    }
}

impl PendingFile for Guarded {
    fn commit(self: Box<Self>) -> io::Result<()> {
        self.control.advance(0).map_err(io::Error::other)?;
        self.pending.commit()
    }
}
