//! The arguments, derived from the tables of commands and keys.

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, ValueHint, value_parser};
use clap_complete::Shell;
use itertools::Itertools;

use crate::commands::rules;
use crate::experiments::commands;
use crate::output::{Format, Shape};
use crate::request::{Command, Key, Kind, Request, Sweep, keys};
use crate::words::with_flags;
use crate::{Limits, Result};

const FORMAT: Key = Key::new("format", Kind::Text, "How the rows are written").default("table");
const ABOUT: &str =
    "Find, prove and compare strategies for Fitch Cheney's card trick and its variants";
const EXAMPLES: &[&str] = &[
    "cardtrick compare",
    "cardtrick decide --deck 125",
    "cardtrick limit --hand 3..8 --format csv",
    "cardtrick encode AS 10H KD 3C 7S --explain",
];
const SWEEPS: &str = "A number may be a list or an inclusive range, such as 3,4,5 or 50..60, and \
                      a word may be a list: each combination gives a row.";

/// The whole command line. If `only` names a command, the others are left out to save time.
pub(super) fn app(only: Option<&str>) -> clap::Command {
    let only = only.filter(|&name| commands().any(|command| command.name == name));
    let wanted = commands().filter(|command| only.is_none_or(|name| name == command.name));
    clap::Command::new("cardtrick")
        .bin_name("cardtrick")
        .version(env!("CARGO_PKG_VERSION"))
        .about(ABOUT)
        .after_help(examples(EXAMPLES))
        .max_term_width(100)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(wanted.map(subcommand))
        .subcommand(
            clap::Command::new("merge")
                .about("Join the outputs of --shard into the rows of the whole job")
                .after_help(examples(&["cardtrick merge part-1.csv part-2.csv --format csv"]))
                .arg(
                    Arg::new("FILE")
                        .help("The output of every shard, in CSV or JSON and in any order")
                        .required(true)
                        .num_args(1..)
                        .value_parser(value_parser!(std::path::PathBuf)),
                )
                .args(output()),
        )
        .subcommand(
            clap::Command::new("completions")
                .about("Print the script that completes these commands in a shell")
                .after_help(examples(&["cardtrick completions bash"]))
                .arg(Arg::new("SHELL").required(true).value_parser(value_parser!(Shell))),
        )
}

fn examples(lines: &[&str]) -> String {
    format!("Examples:\n  {}", lines.join("\n  "))
}

fn subcommand(command: &Command) -> clap::Command {
    let summary = command.about.lines().next().unwrap_or_default();
    let more = command.about[summary.len()..].trim();
    let sweeps = if command.sweep == Sweep::Never { "" } else { SWEEPS };
    let examples = examples(command.examples);
    let after = [more, sweeps, &examples].into_iter();
    let splits_sweep = command.sweep != Sweep::Never && !command.splits_rows();
    clap::Command::new(command.name)
        .about(summary)
        .after_help(with_flags(&after.filter(|part| !part.is_empty()).join("\n\n")))
        .args_override_self(true)
        .args(command.keys().map(|key| listed(arg(key), key, command)))
        .args(splits_sweep.then(|| arg(&keys::SHARD)))
        .args(output().into_iter().filter(|_| !command.columns.is_empty()))
        .arg(threads())
}

fn output() -> [Arg; 3] {
    let formats = Format::NAMES.map(|(_, names)| PossibleValue::new(names[0]).aliases(&names[1..]));
    let format = arg(&FORMAT).value_parser(formats).ignore_case(true);
    [format, arg(&keys::COLUMNS), arg(&keys::PIVOT)].map(|arg| arg.help_heading("Output"))
}

fn threads() -> Arg {
    Arg::new("threads")
        .long("threads")
        .value_name("N")
        .value_parser(value_parser!(u16).range(1..=1024))
        .help("Threads to work on; results do not depend on it [default: one for each core]")
        .help_heading("Limits")
}

fn arg(key: &Key) -> Arg {
    let placeholder = key.placeholder.map(str::to_owned).unwrap_or_else(|| match key.kind {
        _ if key.positional => key.mention(),
        Kind::Numbers | Kind::Integer => "N".into(),
        Kind::Path => "FILE".into(),
        Kind::Seconds => "SECONDS".into(),
        Kind::Bytes => "SIZE".into(),
        _ => key.name.rsplit('_').next().unwrap_or_default().to_uppercase(),
    });
    let mut arg = Arg::new(key.name).help(with_flags(key.help)).required(key.required);
    if !key.positional {
        arg = arg.long(key.name.replace('_', "-"));
    }
    if is_rule(key) {
        arg = arg.help_heading("Rules");
    } else if let Some(&mut limit) = keys::limit(key, &mut Limits::default()) {
        let limit = if key.kind == Kind::Bytes { limit >> 20 } else { limit };
        arg = arg.help_heading("Limits");
        if !key.help.contains("[default: ") {
            arg = arg.help(format!("{} [default: {limit}]", key.help));
        }
    }
    if key.kind == Kind::Switch {
        return arg.action(ArgAction::SetTrue);
    }
    arg = arg.value_name(placeholder).default_values(key.default).allow_negative_numbers(true);
    match key.kind {
        Kind::Choice(words) => arg.value_parser(PossibleValuesParser::new(words)).ignore_case(true),
        Kind::Words => arg.num_args(1..).action(ArgAction::Append),
        Kind::Path => arg.value_hint(ValueHint::FilePath),
        _ => arg,
    }
}

/// `arg`, taking a list if it is a word or a rule's switch and `command` can be swept.
fn listed(arg: Arg, key: &Key, command: &Command) -> Arg {
    match key.kind {
        _ if command.sweep == Sweep::Never => arg,
        Kind::Choice(_) => arg.value_delimiter(','),
        Kind::Switch if is_rule(key) => arg
            .action(ArgAction::Set)
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true")
            .value_name("false,true"),
        _ => arg,
    }
}

fn is_rule(key: &Key) -> bool {
    rules::RULES.iter().any(|rule| rule.name == key.name)
}

/// The request that `matches` makes of the command `name`.
pub(super) fn request(name: &str, matches: &ArgMatches) -> Result<Request> {
    let mut request = Request::new(name)?;
    for key in request.command().keys() {
        if matches.value_source(key.name) == Some(ValueSource::CommandLine) {
            let items = matches.get_raw(key.name).into_iter().flatten();
            request.set(key.name, items.map(|item| item.to_string_lossy().into()).collect())?;
        }
    }
    Ok(request)
}

/// What was typed after the flag of `key`, if the command has that flag.
pub(super) fn typed<'a>(matches: &'a ArgMatches, key: &Key) -> Option<&'a str> {
    matches.try_get_one::<String>(key.name).ok().flatten().map(String::as_str)
}

/// The format and the shape that `matches` asks for.
pub(super) fn chosen_form(matches: &ArgMatches) -> Result<(Format, Shape)> {
    let format = Format::named(&typed(matches, &FORMAT).unwrap_or_default().to_lowercase());
    Ok((format, Shape::new(typed(matches, &keys::COLUMNS), typed(matches, &keys::PIVOT))?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_help_has_examples_that_parse() {
        app(None).debug_assert();
        let whole = app(None);
        for part in whole.get_subcommands().chain([&whole]) {
            let help = part.get_after_help().unwrap().to_string();
            let examples = help.split_once("Examples:\n").unwrap().1.lines().collect_vec();
            assert!(!examples.is_empty(), "{} has no example", part.get_name());
            for example in examples {
                let matches = app(None).try_get_matches_from(shlex::split(example).unwrap());
                let matches = matches.unwrap_or_else(|error| panic!("{example}: {error}"));
                let (name, matches) = matches.subcommand().unwrap();
                if commands().any(|command| command.name == name) {
                    request(name, matches).unwrap().points().unwrap();
                }
            }
        }
    }
}
