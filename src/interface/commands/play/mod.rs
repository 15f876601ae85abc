//! `encode` and `decode`: rounds as the assistant or as the guesser.

mod typed;

use itertools::{Itertools, chain};
use num_bigint::BigUint;

use self::typed::{Entry, PICK, VALUE, with_strategy};
use super::choice::STRATEGY;
use super::conventions::CONVENTIONS;
use crate::cards::Card;
use crate::commands::rules;
use crate::commands::strategies::Resolved;
use crate::output::{Column, Row, Type};
use crate::practice;
use crate::request::{Command, Key, Kind, Params, Report, Sweep, keys};
use crate::rules::{Message, Play};
use crate::strategy::Step;
use crate::verify::round;
use crate::words::{numbered, with_flags};
use crate::{Control, Error, Result};

const fn cards(help: &'static str) -> Key {
    Key::new("cards", Kind::Words, help).positional().required()
}

const EXPLAIN: Key = Key::new("explain", Kind::Switch, "Show the working step by step");
const ALL: Key = Key::new("all", Kind::Switch, "List every layout that the guesser reads rightly");
const MAX_LAYOUTS: Key =
    Key::new("max_layouts", Kind::Integer, "Layouts that ‹all› may try").default("50000000");

/// The place of the rule `--hidden` among the rule columns. Here `hidden` holds the cards.
const HIDDEN_RULE: usize = {
    let mut place = 0;
    while !matches!(rules::RULE_COLUMNS[place].name.as_bytes(), b"hidden") {
        place += 1;
    }
    place
};
const COLUMNS: &[&[Column]] = &[
    rules::RULE_COLUMNS.split_at(HIDDEN_RULE).0,
    &[Column::new("hidden_count", Type::Integer, rules::HIDDEN.help)
        .parameter()
        .usually(Some("1"))],
    rules::RULE_COLUMNS.split_at(HIDDEN_RULE + 1).1,
    &[
        Column::of(&STRATEGY).usually(None),
        Column::new("shown", Type::Text, "The layout, in order"),
        Column::new("hidden", Type::Text, "The hidden cards"),
        Column::new("value", Type::Count, "The extra value, from 0, where the rules have one"),
    ],
];

pub(super) const COMMANDS: &[Command] = &[
    Command {
        name: "encode",
        about: "Play the assistant: say what to hide and how to lay out the rest",
        examples: &[
            "cardtrick encode 7S QH 8C 3D KS --explain",
            "cardtrick encode 23 27 59 87 93 --deck 124",
            "cardtrick encode 2H 9H 2D 9D KD --all --key-position sum",
        ],
        keys: &[
            &[
                cards("The hand, in any order, or `-` for a hand to each line of standard input"),
                STRATEGY,
                ALL,
                EXPLAIN,
                PICK,
                VALUE,
            ],
            CONVENTIONS,
            rules::RULES,
            &[keys::MAX_MEMORY, MAX_LAYOUTS],
        ],
        columns: COLUMNS,
        sweep: Sweep::InTurn,
        run: |params, control| run(encode, params, control),
    },
    Command {
        name: "decode",
        about: "Play the guesser: name the hidden cards from a layout",
        examples: &[
            "cardtrick decode 7S QH 8C 3D --explain",
            "cardtrick decode 10H KD 3S 7C --suit-order DCHS",
            "cardtrick decode 5H down 9C --strategy mulcahy --hand 4",
        ],
        keys: &[
            &[
                cards(
                    "The layout, in order; `?` lies face down and 7S:1 is turned. `-` reads a layout from each line of standard input",
                ),
                STRATEGY,
                EXPLAIN,
            ],
            CONVENTIONS,
            rules::RULES,
            &[keys::MAX_MEMORY],
        ],
        columns: COLUMNS,
        sweep: Sweep::InTurn,
        run: |params, control| run(decode, params, control),
    },
];

/// What a row of output takes, generously.
const BYTES_PER_ROW: u64 = 2048;

/// What comes of one entry.
struct Round {
    /// Empty if the strategy fails.
    rows: Vec<Row>,
    /// The steps, if they are asked for or explain a failure.
    working: Vec<Step>,
    /// What the strategy lacks if it fails: `no answer to 2C 3C 4D 5H`.
    lack: String,
    /// The layout, if that is what was given.
    shown: Option<String>,
}

type Part = fn(&Resolved, &Entry, &Params, &Control) -> Result<Round>;

fn run(part: Part, params: &Params, control: &Control) -> Result<Report> {
    with_strategy(params, control, |it, entries, params| play(part, it, entries, params, control))
}

/// Plays a `part` for each of the `entries`. In a list, one that the strategy fails on keeps a row.
fn play(
    part: Part,
    resolved: &Resolved,
    entries: &[Entry],
    params: &Params,
    control: &Control,
) -> Result<Report> {
    let mut report = resolved.notes(params).into_iter().fold(Report::default(), Report::note);
    let (name, explain, mut workings) = (&resolved.name, params.switch(EXPLAIN.name), Vec::new());
    check_rows(entries.len(), control)?;
    control.begin("playing", entries.len() as u64);
    for entry in entries {
        let round = part(resolved, entry, params, control).map_err(|error| entry.locate(error))?;
        if round.rows.is_empty() {
            let why = match &round.working[..] {
                [] => ": its table has no such entry".into(),
                all if explain && entry.line.is_none() => {
                    format!(".\n{}", numbered(all, 0).trim_end())
                }
                [.., last] => format!(". {last}"),
            };
            let failure = format!("{name} has {}{why}", round.lack);
            if entry.line.is_none() {
                return Err(Error::StrategyFailed(
                    chain!([&failure], &report.notes).join("\nnote: "),
                ));
            }
            let row = blank(resolved).with("shown", &round.shown);
            report.rows.push(row.with("reason", with_flags(&failure)));
            report = report.failed(true);
        }
        report.rows.extend(round.rows);
        check_rows(report.rows.len(), control)?;
        control.advance(1)?;
        if explain {
            let title = entry.line.map(|line| format!("Line {line}:\n")).unwrap_or_default();
            workings.push(match &round.working[..] {
                [] => format!("{title}There is no working: {name} is a table to look in.\n"),
                working => title + &numbered(working, 0),
            });
        }
    }
    Ok(if explain { report.explained(workings.join("\n")) } else { report })
}

fn check_rows(rows: usize, control: &Control) -> Result<()> {
    let instead = "`export` writes a whole table, and `verify` plays every hand";
    control.limits().check_memory("the list", &(BigUint::from(rows) * BYTES_PER_ROW), instead)
}

fn encode(resolved: &Resolved, entry: &Entry, params: &Params, control: &Control) -> Result<Round> {
    let (strategy, notation) = (&*resolved.strategy, &resolved.notation);
    let situation = entry.situation(resolved, params)?;
    let plays = match params.switch(ALL.name) {
        true => {
            let most = params.number(MAX_LAYOUTS.name).unwrap_or(u64::MAX);
            let control = if entry.line.is_some() { &control.quiet() } else { control };
            practice::winning_plays(strategy, &situation, most, control)?
        }
        false => Vec::from_iter(round::play(strategy, &situation)?.ok()),
    };
    let explain = plays.is_empty() || params.switch(EXPLAIN.name);
    let row = |play: &Play| row(resolved, play.message(), play.hidden(), situation.extra());
    Ok(Round {
        rows: plays.iter().map(row).collect(),
        working: if explain { strategy.explain_encode(&situation, notation)? } else { Vec::new() },
        lack: format!("no layout for {}", situation.describe(strategy.rules(), notation)),
        shown: None,
    })
}

/// A row for each guess.
fn decode(resolved: &Resolved, entry: &Entry, params: &Params, control: &Control) -> Result<Round> {
    let (strategy, notation) = (&*resolved.strategy, &resolved.notation);
    let message = entry.message(resolved, params)?;
    let seen = strategy.rules().seen(message.clone());
    let rows = strategy.guesses(&seen).zip(1..).map(|(answer, count)| {
        check_rows(count, control)?;
        answer.map(|answer| row(resolved, &message, answer.hidden(), answer.extra()))
    });
    let rows: Vec<Row> = rows.try_collect()?;
    let explain = rows.is_empty() || params.switch(EXPLAIN.name);
    Ok(Round {
        rows,
        working: if explain { strategy.explain_decode(&message, notation)? } else { Vec::new() },
        lack: format!("no answer to {}", message.to_text(notation)),
        shown: Some(message.to_text(notation)),
    })
}

/// A row with no cards.
fn blank(resolved: &Resolved) -> Row {
    let rules = resolved.strategy.rules();
    Row::of(rules)
        .with("hidden_count", rules.hidden())
        .with("strategy", resolved.name.as_str())
        .with("hidden", None::<String>)
        .with("value", None::<u64>)
}

fn row(resolved: &Resolved, shown: &Message, hidden: &[Card], value: u64) -> Row {
    blank(resolved)
        .with("shown", shown.to_text(&resolved.notation))
        .with("hidden", resolved.notation.names(hidden))
        .with("value", (resolved.strategy.rules().extra() > 1).then_some(value))
}
