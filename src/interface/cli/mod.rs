//! The command line: parse, call, print.

mod args;
mod practice;
mod print;
mod screen;
mod signals;

use std::ffi::OsString;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use clap::ArgMatches;
use clap_complete::Shell;
use print::stdout_failed;
use screen::Screen;

use crate::experiments::{Merge, SHARD_COLUMNS};
use crate::files::Disk;
use crate::output::{Format, Shape};
use crate::request::{Shard, Tally, keys, no_threads, thread_pool};
use crate::words::with_flags;
use crate::{Error, Result};

/// Runs the program on `arguments`, of which the first is its name, and gives its exit code.
pub fn main(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
    let app = args::app(arguments.get(1).and_then(|word| word.to_str()));
    let screen = Screen::new();
    let outcome = match app.try_get_matches_from(arguments) {
        Ok(matches) => matches.subcommand().map_or(Ok(false), |(name, matches)| {
            on_threads(matches, || dispatch(name, matches, &screen))
        }),
        Err(usage) if usage.use_stderr() => {
            let _ = usage.print();
            return 2;
        }
        Err(help) => help.print().map(|()| false).map_err(stdout_failed),
    };
    screen.end_progress();
    match outcome {
        Ok(failed) => failed.into(),
        Err(Error::Io { source, .. }) if source.kind() == ErrorKind::BrokenPipe => 0,
        Err(error) => {
            screen.remark(with_flags(&format!("error: {error}")));
            exit_code(&error)
        }
    }
}

fn exit_code(error: &Error) -> u8 {
    match error {
        Error::StrategyFailed(_) => 1,
        Error::Invalid(_) | Error::Unsupported(_) | Error::UserCode(_) | Error::Io { .. } => 2,
        Error::TooBig(_) => 3,
        Error::SelfCheck(_) => 70,
        Error::Interrupted => signals::INTERRUPTED,
    }
}

/// Runs `work` on `--threads`, or on one for each core.
fn on_threads(matches: &ArgMatches, work: impl FnOnce() -> Result<bool> + Send) -> Result<bool> {
    match matches.try_get_one::<u16>("threads") {
        Ok(Some(&threads)) => thread_pool(Some(threads))?.install(work),
        // Left to start when it is first needed, the global pool would panic if it could not.
        Ok(None) => match rayon::ThreadPoolBuilder::new().build_global() {
            Err(cause) if std::error::Error::source(&cause).is_some() => Err(no_threads(cause)),
            _ => work(),
        },
        Err(_) => work(),
    }
}

/// Runs the command `name`, and tells whether a strategy or a check failed.
fn dispatch(name: &str, matches: &ArgMatches, screen: &Screen) -> Result<bool> {
    if name == "completions" {
        let mut script = Vec::new();
        if let Some(&shell) = matches.get_one::<Shell>("SHELL") {
            clap_complete::generate(shell, &mut args::app(None), "cardtrick", &mut script);
        }
        return screen.clone().write_all(&script).map(|()| false).map_err(stdout_failed);
    }
    let (format, shape) = args::chosen_form(matches)?;
    if name == "merge" {
        let merge = Merge::read(&Disk, matches.get_many::<PathBuf>("FILE").into_iter().flatten())?;
        let (columns, tally) = (merge.columns(), merge.tally());
        return print::reports(screen, format, &columns, &shape, tally, |print| merge.run(print));
    }
    let (request, control) = (args::request(name, matches)?, screen.control());
    let shard: Option<Shard> = args::typed(matches, &keys::SHARD).map(str::parse).transpose()?;
    if shard.is_some() && (shape != Shape::Whole || format == Format::Bfile) {
        let cause = "a ‹shard› keeps all its fields, so shape the rows when you `merge` them";
        return Err(Error::Invalid(cause.into()));
    }
    request.check_shape(&shape, format)?;
    let mut columns = request.columns();
    columns.extend(shard.iter().flat_map(|_| SHARD_COLUMNS));
    let tally = Tally::new(request.command(), request.is_sweep() && shard.is_none());
    let outcome = print::reports(screen, format, &columns, &shape, tally, |print| {
        signals::cancel_on_signal(&control);
        if name == "practice" {
            let (request, control) = request.for_run(&control.quiet());
            if let Some(report) = practice::interact(&request.single()?, &control)? {
                return print(report);
            }
        }
        match shard {
            Some(shard) => request.run_shard(shard, &control, print),
            None => request.run(&control, print),
        }
    });
    for text in control.partial_results() {
        screen.remark(format_args!("note: {}", with_flags(text.trim_end())));
    }
    outcome
}
