//! The `compare` command: strategies and pile tricks side by side.

use itertools::Itertools;

use super::conventions::{self, convention};
use super::registry::MATCHING;
use crate::combinatorics::ratio;
use crate::commands::rules;
use crate::commands::strategies::{self, Resolved, Source};
use crate::compare::{Measures, measure_under};
use crate::output::{Column, Row, Type, Value};
use crate::pile::{self, Trick};
use crate::request::{Command, Key, Kind, Params, Report, Sweep, keys};
use crate::rules::{Chooser, Heckler, Role, Rules};
use crate::strategy::Recipe;
use crate::words::grouped;
use crate::{Control, Error, Result, decide};

pub(super) const COMMANDS: &[Command] = &[Command {
    name: "compare",
    about: "Replay strategies on every hand and set them side by side\n\n\
            Besides the wins, the table gives how far each method reaches, what must be memorised, \
            what an audience could notice and what comes of a slip. CSV and JSON have more.",
    examples: &[
        "cardtrick compare",
        "cardtrick compare matching sum offset --deck 27 --hand 4",
        "cardtrick compare cyclic pile:seventh --format csv",
    ],
    keys: &[
        &[STRATEGIES],
        rules::RULES,
        conventions::CONVENTIONS,
        &[keys::MAX_HANDS, keys::MAX_MEMORY],
    ],
    columns: &[rules::RULE_COLUMNS, &[STRATEGY], COLUMNS, EASE],
    sweep: Sweep::InTurn,
    run,
}];

const STRATEGIES: Key = Key::new(
    "strategies",
    Kind::Words,
    "Names, files and pile:PRESET [default: matching cyclic sum, and for the usual rules \
     pile:sixteenth pile:fourteenth]",
)
.placeholder("STRATEGY")
.positional();

const STRATEGY: Column =
    Column::new("strategy", Type::Text, "The name, file or pile trick").parameter();

const fn rate(name: &'static str, meaning: &'static str) -> Column {
    Column::new(name, Type::Rate, meaning)
}

const COLUMNS: &[Column] = &[
    Column::new("hands", Type::Count, "The situations that the assistant can face").detail(),
    Column::new("wins", Type::Count, "The situations won in a full replay").heading("hands\nwon"),
    keys::WIN_RATE.heading("win\nrate"),
    Column::new("reach", Type::Count, "The largest deck on which the method always wins")
        .legend("largest\ndeck"),
    Column::new("messages_used", Type::Count, "Messages laid out for the hands won").detail(),
    Column::new("messages", Type::Count, "Messages that the rules allow").detail(),
    rate("message_use_rate", "The share of all possible layouts that the strategy uses")
        .legend("messages\nused"),
    Column::new(
        "memorise",
        Type::Text,
        "What the guesser must know: a rule, or a table of so many entries",
    )
    .legend("to\nmemorise"),
    Column::new("entries", Type::Count, "The entries to memorise; empty for a rule").detail(),
    rate("suit_match_rate", "How often the first card shown has the hidden card's suit")
        .legend("same\nsuit"),
    Column::new(
        "suit_leak_bits",
        Type::Decimal,
        "The most that the suit in any one place tells an audience about the hidden suit",
    )
    .legend("leak\nbits"),
    rate("like_cyclic_rate", "How often it hides a card that the cyclic trick could hide too")
        .legend("like\ncyclic"),
    rate("swap_right_rate", "How often the guesser is still right after a swap").detail(),
    rate("swap_noticed_rate", "How often the guesser notices a swap").detail(),
    rate(
        "swap_wrong_rate",
        "How often swapping two neighbouring cards makes the guesser wrong without noticing",
    )
    .legend("swap\nfools"),
    Column::new("description", Type::Text, "The rules or the pile trick in words").detail(),
    Column::new("reason", Type::Text, "Why the row has no measures").heading("note"),
];

/// How hard a rule is, filled by [`Row::with_ease`].
pub(super) const EASE: &[Column] = &[
    Column::new("size", Type::Integer, "The things to remember in the rule for what to hide")
        .legend("rule\nsize"),
    Column::new(
        "assistant_steps",
        Type::Count,
        "The most small mental steps, such as one addition, to lay out a hand",
    )
    .legend("assistant\nsteps"),
    Column::new("guesser_steps", Type::Count, "The most such steps to read a layout")
        .legend("guesser\nsteps"),
];

impl Row {
    pub(super) fn with_ease(self, recipe: Option<&Recipe>) -> Self {
        self.with("size", recipe.map(|recipe| recipe.size))
            .with("assistant_steps", recipe.map(|recipe| recipe.assistant_steps))
            .with("guesser_steps", recipe.map(|recipe| recipe.guesser_steps))
    }
}

/// The work that may go on the largest deck of a user's variant, whose decks are solved one by one. It
/// fills one cell of the table, and `limit` goes further.
const REACH_STATES: u64 = 100_000_000;

/// A row, and the error that left it without measures.
type Measured = (Row, Option<Error>);

fn run(params: &Params, control: &Control) -> Result<Report> {
    let mut words: Vec<&str> = params.words(STRATEGIES.name).iter().map(String::as_str).collect();
    if words.is_empty() {
        words = defaults(&params.rules()?)?;
    }
    // Every word is checked before any work starts.
    let sources: Vec<_> = words.iter().map(|word| source(word, params)).try_collect()?;
    let mut report = Report::default();
    let has_pile = sources.iter().any(|source| matches!(source, Source::Pile(_)));
    if has_pile && params.rules().ok() != Some(Rules::builder().build()?) {
        report = report
            .note("the rules have no effect on pile presets; `pile` has flags that vary them");
    }
    let (mut games, mut excuses) = (Vec::new(), Vec::new());
    for (word, source) in words.into_iter().zip(sources) {
        if let Source::Pile(preset) = source {
            report
                .rows
                .push(pile_row(&Trick::preset(&preset)?, control)?.with(STRATEGY.name, word));
            continue;
        }
        let (row, excuse) = strategy_row(word, &source, params, control, &mut report.notes)?;
        games.push(["deck", "hand", "hands"].map(|name| row.get(name).clone()));
        let reason = excuse.as_ref().map(|error| match error {
            Error::Unsupported(cause) => format!("does not apply: {cause}"),
            other => other.to_string(),
        });
        report.rows.push(row.with("reason", reason));
        excuses.extend(excuse);
    }
    if !games.iter().filter(|[.., hands]| *hands != Value::Null).all_equal() {
        report = report.note(
            "the rows play different games: a .strategy file has its own rules, and the others \
             follow the flags",
        );
    }
    // If no row has a result, the first limit that was passed is the answer.
    let is_empty = excuses.len() == report.rows.len();
    excuses
        .into_iter()
        .find(|error| is_empty && matches!(error, Error::TooBig(_)))
        .map_or(Ok(report), Err)
}

/// The pile tricks ignore the rules, so they stand only beside the usual trick.
fn defaults(rules: &Rules) -> Result<Vec<&'static str>> {
    let mut words = vec!["matching", "cyclic", "sum"];
    if rules.face_down() {
        words.push("mulcahy");
    } else if rules.chooser() == Chooser::Audience {
        words.push("direct");
    } else if *rules == Rules::builder().build()? {
        words.extend(["pile:sixteenth", "pile:fourteenth"]);
    }
    Ok(words)
}

fn source(word: &str, params: &Params) -> Result<Source> {
    let source = Source::named(word, params)?;
    match &source {
        Source::Pile(preset) => drop(Trick::preset(preset)?),
        // Opening a pipe would use it up, so only a missing file is opened, for its error.
        Source::File(path) if !params.store().exists(path) => {
            drop(params.store().open(path).map_err(Error::io("read", path))?);
        }
        _ => {}
    }
    Ok(source)
}

/// Keeps apart the errors that concern one row, or one cell, from those that end the command.
fn excusable<T>(result: Result<T>) -> Result<Result<T>> {
    match result {
        Err(Error::Unsupported(_) | Error::TooBig(_)) | Ok(_) => Ok(result),
        Err(error) => Err(error),
    }
}

fn strategy_row(
    word: &str,
    source: &Source,
    params: &Params,
    control: &Control,
    notes: &mut Vec<String>,
) -> Result<Measured> {
    let resolved = excusable(strategies::resolve(word, params, control))?;
    let (name, rules) = match &resolved {
        Ok(resolved) => (&*resolved.name, resolved.strategy.rules().clone()),
        Err(_) => (word, params.rules()?),
    };
    let mut row = Row::of(&rules).with(STRATEGY.name, name).with("description", rules.to_string());
    if source.entry().is_some_and(|named| named.names[0] == MATCHING) {
        let mut limits = *control.limits();
        limits.states = REACH_STATES;
        let limit = excusable(decide::limit(&rules, &control.quiet().with_limits(limits)))?.ok();
        row = row.with("reach", limit.as_ref().filter(|l| l.is_exact()).map(decide::Limit::lower));
    }
    let resolved = match resolved {
        Ok(resolved) => resolved,
        Err(excuse) => return Ok((row, Some(excuse))),
    };
    notes.extend(resolved.notes(params));
    let Resolved { strategy, .. } = resolved;
    // A construction's reach is for a guesser who sees the layout and names the cards.
    if let Some(reach) = strategy.reach().filter(|_| !rules.changes_guesser()) {
        row = row.with("reach", reach);
    }
    let is_stored = matches!(source, Source::File(_)) && strategy.entries().is_some();
    let note = stored_forms(&rules).filter(|note| is_stored && !notes.iter().any(|it| it == note));
    notes.extend(note.map(String::from));
    let entries = strategy.entries();
    let memorise = entries.map_or_else(|| "a rule".to_owned(), |entries| grouped(&entries));
    row = row
        .with("entries", entries)
        .with("memorise", memorise)
        .with_ease(strategy.recipe().as_ref());
    match excusable(measure_under(&*strategy, &convention(params)?, control))? {
        Ok(measures) => Ok((measured(row, &measures, &rules, control)?, None)),
        Err(excuse) => Ok((row.with("hands", rules.hands()), Some(excuse))),
    }
}

/// Why a table may not measure alike as CSV and as a compact file.
fn stored_forms(rules: &Rules) -> Option<&'static str> {
    if rules.face_down() {
        Some(
            "with cards face down a hand may have several winning layouts. A CSV table lists every \
             message and leaves that choice open, while a .strategy file lists orbits and has its own \
             choice, so the two forms agree in their wins but may differ in other measures",
        )
    } else {
        (rules.heckler() != Heckler::None).then_some(
            "against a heckler a CSV table has an entry for every row that may be seen, and a \
             .strategy file only for those laid, so the two forms differ in what is to be memorised",
        )
    }
}

fn measured(row: Row, measures: &Measures, rules: &Rules, control: &Control) -> Result<Row> {
    let (replay, swaps, used) = (&measures.replay, measures.swaps.as_ref(), measures.messages_used);
    let decision = excusable(decide::decide(rules, &control.quiet()))?.ok();
    // `decide` counts a message once for each guess.
    let messages = decision.map(|decision| decision.messages() / rules.guesses());
    // Where the guesser sees something else than layouts it counts those views, of which no share is taken.
    let sees_layouts = !rules.has(Role::Seen) && !rules.has(Role::Views);
    let available = messages.clone().filter(|messages| sees_layouts && messages.bits() > 0);
    Ok(row
        .with_replay(replay)
        .with("messages_used", used)
        .with("messages", messages)
        .with("message_use_rate", available.map(|messages| ratio(used, messages)))
        .with("suit_match_rate", measures.suit_match.as_ref())
        .with("suit_leak_bits", measures.suit_leak_bits)
        .with("like_cyclic_rate", measures.like_cyclic.as_ref())
        .with("swap_right_rate", swaps.map(|it| &it.right))
        .with("swap_noticed_rate", swaps.map(|it| &it.noticed))
        .with("swap_wrong_rate", swaps.map(|it| &it.wrong)))
}

fn pile_row(trick: &Trick, control: &Control) -> Result<Row> {
    let blank = |row: Row, column: &Column| row.with(column.name, Value::Null);
    Ok(rules::RULE_COLUMNS
        .iter()
        .fold(Row::new(), blank)
        .with("deck", trick.variant().deck)
        .with("suits", trick.variant().suits.unwrap_or(4))
        .with("win_rate", pile::analyse(trick, &control.quiet())?.win_rate())
        .with("memorise", "a rule")
        .with("description", format!("{}: {}", trick.deck_in_words(), trick.rule())))
}
