//! The files that a request reads and writes, and a checksum of all that its rows depend on.

use std::io::Read;
use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;

use super::params::Entry;
use super::run_store::RunStore;
use super::{Key, Kind, Request, keys};
use crate::files;
use crate::{Control, Error, Result};

/// Code on which rows depend, as saved experiments and shards record it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub(crate) struct Script {
    pub(crate) name: String,
    pub(crate) checksum: String,
}

impl Request {
    /// Each word that was given to a `wanted` key, with the path that it would be.
    fn paths(&self, wanted: fn(&Key) -> bool) -> impl Iterator<Item = (&Key, &String, PathBuf)> {
        let entries = self.arguments.entries.iter().filter(move |entry| wanted(entry.key));
        entries.flat_map(move |Entry { key, given, .. }| {
            given.iter().flatten().map(move |word| (*key, word, self.arguments.resolve(word)))
        })
    }

    fn named_inputs(&self) -> impl Iterator<Item = (&Key, &String, PathBuf)> {
        // A folder may well have the name of a strategy.
        let is_file = |path: &PathBuf| self.arguments.store.exists(path) && !path.is_dir();
        self.paths(Key::may_be_input).filter(move |(.., path)| is_file(path))
    }

    /// The files that it reads.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = PathBuf> {
        self.named_inputs().map(|(.., path)| path)
    }

    /// The files that it writes, each with its key.
    pub(crate) fn outputs(&self) -> impl Iterator<Item = (&Key, PathBuf)> {
        self.paths(|key| key.output).map(|(key, _, path)| (key, path))
    }

    /// Refuses an output that is named as a workbook, or would replace an input or another output.
    pub(super) fn check_outputs(&self) -> Result<()> {
        let store = &self.arguments.store;
        for (place, (key, path)) in self.outputs().enumerate() {
            files::spreadsheet::refuse_workbook_name(&path)?;
            let Some(file) = store.identity(&path) else { continue };
            let inputs = self.named_inputs().map(|(key, _, path)| (key, path));
            let mut others = inputs.chain(self.outputs().take(place));
            if let Some((other, _)) = others.find(|it| store.identity(&it.1) == Some(file.clone()))
            {
                return Err(Error::Invalid(format!(
                    "{} is {} {}, and {} would replace it; name another file",
                    path.display(),
                    if other.output { "the output of" } else { "an input, as" },
                    other.mention(),
                    key.mention(),
                )));
            }
        }
        Ok(())
    }

    /// Stops the command from writing files of its own.
    pub(crate) fn drop_outputs(&mut self) {
        self.arguments.entries.retain(|entry| !entry.key.output);
    }

    /// The request as it is run, with a [`RunStore`] round its store, and `control` with the limits
    /// that it sets.
    pub(crate) fn for_run(&self, control: &Control) -> (Self, Control) {
        let (mut limits, params) = (*control.limits(), self.arguments.at(0));
        for key in self.command().keys() {
            if let (Some(limit), Some(value)) =
                (keys::limit(key, &mut limits), params.big(key.name))
            {
                *limit = u64::try_from(value).unwrap_or(u64::MAX);
            }
        }
        let control = control.clone().with_limits(limits);
        let store = RunStore {
            store: self.arguments.store.clone(),
            control: control.clone(),
            outputs: self.outputs().map(|(_, path)| path).collect(),
            streams: Default::default(),
        };
        (self.clone().with_store(Arc::new(store)), control)
    }

    /// The scripts among its inputs. Their checksums are those of stored strategies, and do not
    /// depend on the encoding or the line ends.
    pub(crate) fn scripts(&self) -> Result<Vec<Script>> {
        const MAX_BYTES: u64 = 1 << 26;
        let scripts = self.named_inputs().filter(|(key, word, _)| {
            key.name == "rule" || word.to_ascii_lowercase().ends_with(".rhai")
        });
        let script = |(_, name, path): (_, &String, PathBuf)| {
            let text =
                files::text(files::read(&*self.arguments.store, &path, MAX_BYTES, "shorten it")?);
            let checksum = format!("{:08x}", crc32fast::hash(text.trim().as_bytes()));
            Ok(Script { name: name.clone(), checksum })
        };
        scripts.map(script).collect()
    }

    /// The command, the version, a checksum of the inputs and of the keys that are not `ignored`,
    /// and any scripts.
    pub(crate) fn fingerprint(&self, ignored: &[&str]) -> Result<String> {
        let (scripts, mut sum) = (self.scripts()?, crc32fast::Hasher::new());
        for Entry { key, values, given } in &self.arguments.entries {
            // A default that is typed out overrides what a pack or a preset would set.
            if given.is_some() && !ignored.contains(&key.name) {
                let words = given.as_ref().filter(|_| key.kind == Kind::Words);
                sum.update(format!("{}={values} {words:?};", key.name).as_bytes());
            }
        }
        let mut buffer = vec![0; 1 << 16];
        for path in self.inputs() {
            let failed = Error::io("read", &path);
            let mut file = self.arguments.store.open(&path).map_err(&failed)?.0;
            while let read @ 1.. = file.read(&mut buffer).map_err(&failed)? {
                sum.update(&buffer[..read]);
            }
        }
        let (name, version) = (self.command().name, env!("CARGO_PKG_VERSION"));
        let job = format!("{name} {version} {:08x}", sum.finalize());
        let scripts = scripts.iter().map(|script| format!("{}:{}", script.name, script.checksum));
        Ok([job].into_iter().chain(scripts).join(" "))
    }
}
