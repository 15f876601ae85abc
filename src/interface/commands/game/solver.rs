//! An installed SAT solver, run on a game's formula in a temporary folder.

use std::fs::{self, File};
use std::io::{BufReader, BufWriter, Write};
use std::path::{self, Path};
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::game::{Question, Solution};
use crate::request::Params;
use crate::words::quoted;
use crate::{Control, Error, Result};

/// How often the solver is looked in on.
const POLL: Duration = Duration::from_millis(5);

/// The arguments with which a solver reads the file `formula` and writes the file `proof`. MiniSat has no
/// proofs, and Z3's may have gaps. MiniSat writes its answer to `model`, where the others print it.
fn arguments(program: &Path) -> &'static [&'static str] {
    match program.file_stem().and_then(|name| name.to_str()) {
        Some("minisat") => &["formula", "model"],
        Some("picosat") => &["-R", "proof", "formula"],
        Some("z3") => &["-dimacs", "formula"],
        _ => &["formula", "proof"],
    }
}

/// Puts the `question` to the program of this `name`, and checks its model or its proof.
pub(super) fn ask(
    params: &Params,
    name: &str,
    question: &Question,
    control: &Control,
) -> Result<Solution> {
    // A bare name is looked for on the PATH.
    let program = &match name.contains(path::is_separator) {
        true => path::absolute(params.resolve(name)).map_err(Error::io("run", name.as_ref()))?,
        false => name.into(),
    };
    let folder = tempfile::tempdir().map_err(Error::io("write", &std::env::temp_dir()))?;
    let (path, failed) = (|name| folder.path().join(name), Error::io("write", folder.path()));
    let create = |name| File::create(path(name)).map_err(&failed);
    let mut formula = BufWriter::new(create("formula")?);
    question.write_dimacs(&mut formula).and_then(|()| formula.flush()).map_err(&failed)?;

    let mut command = Command::new(program);
    command.args(arguments(program)).current_dir(folder.path()).stdin(Stdio::null());
    command.stdout(create("output")?).stderr(create("errors")?);
    let mut solver = command.spawn().map_err(Error::io("run", program))?;
    let status = loop {
        if let Some(status) = solver.try_wait().map_err(Error::io("run", program))? {
            break status;
        }
        if control.should_stop() {
            // It may have ended by itself in the meantime.
            _ = solver.kill().and_then(|()| solver.wait());
            return question.remarked("the ‹time_limit› ran out before the solver answered");
        }
        std::thread::sleep(POLL);
    };
    control.advance(0)?;
    // By convention 10 is for a model, and 20 for a refutation.
    if !matches!(status.code(), Some(0 | 10 | 20)) {
        let errors = fs::read_to_string(path("errors")).unwrap_or_default();
        let said = errors.lines().next().map_or(String::new(), |it| format!(": {}", quoted(it)));
        return Err(Error::Invalid(format!("the ‹solver› {name} failed with {status}{said}")));
    }
    let open = |name| File::open(path(name)).map(BufReader::new);
    let output =
        open("model").or_else(|_| open("output")).map_err(Error::io("read", folder.path()))?;
    question.check_output(&format!("the answer of {name}"), output, open("proof").ok())
}
