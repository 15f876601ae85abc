//! The `identify` command.

mod games;

use itertools::Itertools;

use self::games::Examples;
use super::rules;
use crate::identify::{Explanation, Identification, identify_among};
use crate::output::{Column, Row, Type};
use crate::request::{Command, Key, Kind, Params, Report, Sweep};
use crate::words::counted;
use crate::{Control, Result};

pub(super) const COMMANDS: &[Command] = &[Command {
    name: "identify",
    about: "Find the constructions and conventions that explain some examples\n\n\
            The file has a layout and its hidden cards to a row, as a CSV table does. The size of \
            the hand, and that of a numbered deck, are worked out unless they are given.",
    examples: &[
        "cardtrick identify seen.csv",
        "cardtrick identify seen.csv --pack piquet --top 30",
    ],
    keys: &[&[FILE, TOP, rules::FIRST], rules::RULES],
    columns: &[rules::RULE_COLUMNS, COLUMNS],
    sweep: Sweep::InTurn,
    run,
}];

const FILE: Key = Key::new("file", Kind::Path, "The examples, under `shown` and `hidden`")
    .positional()
    .required();
const TOP: Key =
    Key::new("top", Kind::Integer, "The most rows for explanations that fit equally well")
        .default("10");

const COLUMNS: &[Column] = &[
    Column::new("strategy", Type::Text, "The construction").detail(),
    Column::new("flags", Type::Text, "What to give other commands for it").parameter(),
    Column::new("fits", Type::Integer, "The examples that it explains"),
    Column::new("examples", Type::Integer, "The examples that were read").heading("of"),
    Column::new("misfits", Type::Text, "The lines of the others").heading("lines that\ndo not fit"),
    Column::new("decided", Type::Bool, "Whether the examples single it out").detail(),
];

/// The most examples that a note quotes.
const QUOTED: usize = 10;

fn run(params: &Params, control: &Control) -> Result<Report> {
    let examples = Examples::read(&params.path(FILE.name).unwrap_or_default(), params, control)?;
    let found = identify_among(&examples.games, control)?;
    let (best, near) = (&found.best, &found.near);
    let top = params.number::<usize>(TOP.name)?.max(1);
    let rows = best.iter().take(top).chain(near).enumerate().map(|(place, explanation)| {
        let mut lines = explanation.misfits.iter().map(|&misfit| examples.all[misfit].0).dedup();
        Row::of(explanation.strategy.rules())
            .with("strategy", explanation.name)
            .with("flags", explanation.flags())
            .with("fits", explanation.fits)
            .with("examples", examples.all.len())
            .with("misfits", Some(lines.join(" ")).filter(|lines| !lines.is_empty()))
            .with("decided", place == 0 && found.is_decided)
    });
    let notes =
        examples.notes.iter().cloned().chain(best.first().and_then(|it| misfits(it, &examples)));
    let notes = notes.chain(undecided(&found, examples.all.len(), top));
    Ok(notes.fold(Report::new(rows), Report::note).failed(best.is_empty()))
}

/// The examples that `explanation` gets wrong.
fn misfits(explanation: &Explanation, examples: &Examples) -> Option<String> {
    let quoted = explanation.misfits.iter().take(QUOTED).map(|&misfit| &examples.all[misfit]);
    let quoted = quoted.map(|(line, text)| format!("line {line} ({text})")).join(", ");
    let count = explanation.misfits.len();
    let more = if count > QUOTED { format!(" and {} more", count - QUOTED) } else { String::new() };
    (count > 0).then(|| format!("the first row does not fit {quoted}{more}"))
}

/// Why the examples decide nothing, if they do not.
fn undecided(found: &Identification, examples: usize, top: usize) -> Option<String> {
    let (best, open) = (&found.best, &found.open);
    if best.first().is_none_or(|first| 2 * first.fits <= examples) {
        return Some(format!(
            "no construction explains {} of the examples; they may mix several tricks, or come from \
             another ‹pack› or ‹deck›, a table, or a rule that is not built in",
            if best.is_empty() { "any" } else { "most" }
        ));
    }
    let mut note = format!("too few examples to decide{}", if open.is_empty() { "" } else { " " });
    note += &open.iter().map(|name| format!("‹{name}›")).join(", ");
    note += &match best.len() {
        1 if open.is_empty() => {
            format!(": {} may fit by chance", counted(best[0].fits, "example"))
        }
        1 => ": not every order occurs in them".into(),
        tied if tied > top => {
            format!(": {tied} explanations fit equally well, and ‹top› lists the plainest {top}")
        }
        tied => format!(": {tied} explanations fit equally well"),
    };
    (!found.is_decided).then_some(note)
}
