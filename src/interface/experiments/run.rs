//! The `run` command.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use itertools::Itertools;

use super::experiment::Experiment;
use crate::files::Store;
use crate::output::{Column, Row, Type};
use crate::request::{Command, Key, Kind, Params, Report, Sweep};
use crate::{Control, Error, Result};

pub(super) const RUN: Command = Command {
    name: "run",
    about: "Run saved experiments, or check their results\n\
            An experiment is a TOML file with `command`, that command's flags as keys, and \
            optionally `output`, the CSV to write. A run that is killed resumes where it stopped.",
    examples: &[
        "cardtrick run experiments/limits.toml",
        "cardtrick run --check experiments/*.toml",
    ],
    keys: &[&[
        Key::new("files", Kind::Words, "Experiment files")
            .placeholder("FILE")
            .positional()
            .required(),
        Key::new("check", Kind::Switch, "Write nothing: recompute, and exit 1 if a result differs"),
    ]],
    columns: &[&[
        Column::new("experiment", Type::Text, "The experiment file"),
        Column::new("output", Type::Text, "Its CSV file"),
        Column::new("points", Type::Integer, "Combinations of parameters"),
        Column::new("resumed", Type::Integer, "How many of them an earlier run had finished"),
        Column::new("status", Type::Text, "`written`, or with ‹check› `same` or `differs`"),
        Column::new("difference", Type::Text, "The first field that differs, or a changed script"),
    ]],
    sweep: Sweep::Never,
    run,
};

fn run(params: &Params, control: &Control) -> Result<Report> {
    let files = params.words("files").iter().unique().collect_vec();
    let paths = files.iter().map(|file| params.resolve(file)).collect_vec();
    let experiments: Vec<_> =
        paths.iter().map(|path| Experiment::read(params.shared_store(), path)).try_collect()?;
    check_outputs(params.store(), &paths, &experiments)?;
    if !params.switch("check") {
        experiments.iter().try_for_each(|experiment| experiment.check_replaceable(control))?;
    }
    let mut report = Report::default();
    for (file, experiment) in files.into_iter().zip(experiments) {
        let output = tidy(&experiment.output).display().to_string();
        let row = Row::new().with("experiment", file).with("output", &output);
        let row = row.with("points", experiment.points()?);
        let row = if params.switch("check") {
            let difference = experiment.check(control, &mut report.notes)?;
            report.failed |= difference.is_some();
            let status = if difference.is_some() { "differs" } else { "same" };
            row.with("status", status).with("difference", difference)
        } else {
            let (resumed, tally) = experiment.run(control, &mut report.notes)?;
            if let Err(error) = tally.check() {
                report = report.note(format!("in {output}, {error}")).refused(&error);
            }
            row.with("status", "written").with("resumed", (resumed > 0).then_some(resumed))
        };
        report.rows.push(row);
    }
    Ok(report)
}

/// Refuses to write a file twice, or over one that is read. A later experiment may read the
/// strategy that an earlier one stores.
fn check_outputs(store: &dyn Store, files: &[PathBuf], experiments: &[Experiment]) -> Result<()> {
    let identity = |path: PathBuf| store.identity(&path);
    let mut written = HashMap::new();
    for (place, experiment) in experiments.iter().enumerate() {
        for (key, path) in experiment.outputs() {
            let Some(file) = store.identity(&path) else { continue };
            let readers = if key == "output" { experiments } else { &experiments[..=place] };
            let read = files.iter().cloned().chain(readers.iter().flat_map(Experiment::inputs));
            let path = tidy(&path);
            let path = path.display();
            let cause = match written.insert(file.clone(), (place, key)) {
                _ if read.filter_map(identity).contains(&file) => format!(
                    "{path} is an input, and the results would replace it; set `{key}` to another file"
                ),
                Some((other, _)) if other != place => format!("two experiments would write {path}"),
                Some((_, other)) if other == key => {
                    format!("two parts would write {path} as `{key}`")
                }
                Some((_, other)) => format!("`{other}` and `{key}` would both write {path}"),
                None => continue,
            };
            return Err(Error::Invalid(cause));
        }
    }
    Ok(())
}

/// `path` without its detours through `..`, for people to read.
fn tidy(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut tidy, step| {
        if step == Component::ParentDir && tidy.file_name().is_some() && !tidy.is_symlink() {
            tidy.pop();
        } else {
            tidy.push(step);
        }
        tidy
    })
}
