//! The `invent` command: search for a rule, replay it, and put it in words and in a script.

use std::path::Path;
use std::time::Duration;

use itertools::Itertools;

use super::rules;
use crate::draw::worked_round;
use crate::files::AtomicFile;
use crate::invent::{Family, InventOptions, Invented, Invention, invent, trade};
use crate::output::{Column, Row, Type};
use crate::request::{Command, Key, Kind, Params, Report, Sweep, keys};
use crate::rules::{Dealer, OwnRule};
use crate::strategy::Strategy;
use crate::verify::Coverage;
use crate::words::grouped;
use crate::{BigUint, Control, Error, Result};

const OUT: Key = Key::new("out", Kind::Path, "Write the rule to this .rhai script");
const TIME_LIMIT: Key = Key::new(
    "time_limit",
    Kind::Seconds,
    "End the search and the replay, and keep the best rule so far",
);
const FAMILY: Key = Key::choice(
    "family",
    &["any", "key", "pick"],
    "The kind of rule: one that counts from a key card, or one that picks what to hide by a sum or the like",
);
const MAX_SIZE: Key =
    Key::new("max_size", Kind::Integer, "The largest size of a rule").default("40");
const DEPTH: Key = Key::new(
    "depth",
    Kind::Integer,
    "How far into the grammar of pick rules to go, from 1 to 5 [default: 3, or a quick search past the proved limit]",
);
const TRADE: Key = Key::new(
    "trade",
    Kind::Switch,
    "List the rules that trade ease for reach, each with its largest deck",
);
const MAX_HANDS: Key = Key::new(
    keys::MAX_HANDS.name,
    Kind::Integer,
    "Replay a rule in full on up to this many hands, and prove or sample it beyond [default: up to 500000000, by what a round costs]",
);

/// The deals among which a won one is sought, to serve as the example.
const EXAMPLES: usize = 40;

/// The place of the user's own rule among the rule columns. Here `rule` is the invented one.
const OWN_RULE: usize = {
    let mut place = 0;
    while !matches!(rules::RULE_COLUMNS[place].name.as_bytes(), b"rule") {
        place += 1;
    }
    place
};

pub(super) const COMMANDS: &[Command] = &[Command {
    name: "invent",
    about: "Search for the easiest rule that a person can learn, then replay or prove it",
    examples: &[
        "cardtrick invent --hand 4 --face-down",
        "cardtrick invent --deck 27 --hand 4 --out rule.rhai",
        "cardtrick invent --deck 14 --hidden 2",
        "cardtrick invent --trade --hand 4 --suits 2 --signal suit",
    ],
    keys: &[
        rules::RULES,
        &[OUT, TRADE, FAMILY, MAX_SIZE, DEPTH, TIME_LIMIT, keys::SEED, MAX_HANDS, keys::MAX_MEMORY],
    ],
    columns: &[
        rules::RULE_COLUMNS.split_at(OWN_RULE).0,
        &[Column::new("own_rule", Type::Text, rules::RULE.help).parameter()],
        rules::RULE_COLUMNS.split_at(OWN_RULE + 1).1,
        &[
            Column::new(
                "verdict",
                Type::Text,
                "feasible if the rule is proved or won a full replay, infeasible if no strategy can, or unknown",
            ),
            Column::new("hands", Type::Count, "The situations that were played"),
            Column::new("wins", Type::Count, "Those that the rule won"),
        ],
        super::verify::RATE_COLUMNS,
        &[
            super::verify::PROVED,
            Column::new(
                "optimal",
                Type::Bool,
                "Whether the rule has the best win rate of any strategy; empty if that is not known",
            ),
            Column::new(
                "rule_family",
                Type::Text,
                "key if the rule counts from a key card, or else pick",
            )
            .heading("family"),
            Column::new("size", Type::Integer, "The things to remember in the rule"),
            Column::new(
                "assistant_steps",
                Type::Count,
                "The most small steps that the assistant takes",
            )
            .heading("assistant\nsteps"),
            Column::new("guesser_steps", Type::Count, "The most that the guesser takes")
                .heading("guesser\nsteps"),
            Column::new("rule", Type::Text, "The assistant's rule, in words"),
            Column::new("reason", Type::Text, "The grounds for the verdict"),
        ],
    ],
    sweep: Sweep::InTurn,
    run,
}];

fn run(params: &Params, control: &Control) -> Result<Report> {
    let limit = params.seconds(TIME_LIMIT.name).unwrap_or(Duration::MAX);
    let (options, control) = (options(params)?, &control.clone().with_time_limit(limit));
    if params.switch(TRADE.name) {
        return run_trade(params, &options, control);
    }
    let rules = params.rules()?;
    let path = params.path(OUT.name);
    if let Some(path) = path.as_ref().filter(|path| !may_be_script(path, params)) {
        let cause = format!("‹out› names a script, so {} must end in .rhai", path.display());
        return Err(Error::Invalid(cause));
    }
    let file = params.create(OUT.name)?;
    let found = invent(&rules, &options, control)?;
    let write =
        |mut file: AtomicFile| file.put(found.strategy.script()).and_then(|()| file.commit());
    if control.is_cancelled() {
        control.note_partial_result(summary(&found));
        // Work that was broken off does not take the place of work that was finished.
        if let Some(path) = path.filter(|path| params.store().identity(path).is_some()) {
            let other = params.unused_path(&path, "stopped", "rhai");
            write(AtomicFile::create(params.store(), &other)?)?;
            control.note_partial_result(format!("its script is {}", other.display()));
        }
        return Err(Error::Interrupted);
    }
    file.map(write).transpose()?;
    let report = Report::from(row(&found));
    Ok(match params.in_sweep() {
        true => report,
        false => report.explained(lesson(&found.strategy, params, control)?),
    })
}

fn run_trade(params: &Params, options: &InventOptions, control: &Control) -> Result<Report> {
    if params.given(OUT.name) {
        return Err(Error::Invalid("‹trade› gives several rules, and ‹out› holds one".into()));
    }
    // Unless the deck is given, only the proved limit bounds it.
    let rules = match params.given("deck") {
        true => params.rules()?,
        false => params.rules_builder()?.big_deck(BigUint::from(u128::MAX)).build()?,
    };
    let front = trade(&rules, options, control)?;
    if control.is_cancelled() {
        front.iter().for_each(|found| control.note_partial_result(summary(found)));
    }
    let report = Report::new(front.iter().map(row));
    Ok(match (control.is_overdue(), front.is_empty()) {
        (true, _) => report.note("the ‹time_limit› was reached, so the list may not be complete"),
        (false, true) => report.note("no rule was found for any deck"),
        (false, false) => report,
    })
}

fn options(params: &Params) -> Result<InventOptions> {
    let mut options = InventOptions::default();
    options.seed = params.number(keys::SEED.name)?;
    options.depth = params.optional(DEPTH.name)?;
    options.max_replay = params.optional(MAX_HANDS.name)?;
    options.family = params.choice(FAMILY.name);
    options.max_size = params.number(MAX_SIZE.name)?;
    Ok(options)
}

/// Whether `path` ends as a script must, or is a stream.
fn may_be_script(path: &Path, params: &Params) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("rhai"))
        || params.store().identity(path).is_none()
}

/// What a search that was cancelled leaves in place of its row.
fn summary(Invention { strategy, replay, .. }: &Invention) -> String {
    let (wins, hands) = (grouped(&replay.wins()), grouped(&replay.hands()));
    let played = if replay.coverage() == Coverage::Exhaustive { "hands" } else { "random deals" };
    let rules = strategy.rules();
    format!("the best rule so far for {rules} won {wins} of {hands} {played}: {strategy}")
}

fn row(found: &Invention) -> Row {
    let (strategy, replay) = (&found.strategy, &found.replay);
    let proved = found.proof.as_ref().map(|proof| proof.counterexample().is_none());
    let row = Row::of(strategy.rules())
        .with("own_rule", strategy.rules().rule().map(OwnRule::name))
        .with("verdict", found.verdict.to_string())
        .with("proved", proved)
        .with("optimal", found.optimal)
        .with_ease(strategy.recipe().as_ref())
        .with("rule_family", if strategy.family() == Family::Key { "key" } else { "pick" })
        .with("rule", strategy.to_string())
        .with("reason", &found.reason);
    // The few deals that check a proof are not worth reporting.
    match proved == Some(true) && replay.coverage() != Coverage::Exhaustive {
        true => row.with("win_rate", replay.win_rate()),
        false => row.with_replay(replay),
    }
}

/// The instructions for both players, and each one's working on a hand that is won.
fn lesson(strategy: &Invented, params: &Params, control: &Control) -> Result<String> {
    let (rules, recipe) = (strategy.rules(), strategy.recipe().unwrap_or_default());
    let notation = &params.notation(rules);
    let mut dealer = Dealer::new(rules, params.number(keys::SEED.name)?)?;
    let deals =
        (0..EXAMPLES).map(|_| dealer.deal()).take_while_inclusive(|_| !control.should_stop());
    let mut parts = vec![
        listed("Both agree", &recipe.agreed),
        listed("The assistant", &recipe.assistant),
        listed("The guesser", &recipe.guesser),
    ];
    if let Some(round) = worked_round(strategy, deals, notation)? {
        let (hand, layout) =
            (round.situation.describe(rules, notation), round.play.message().to_text(notation));
        parts.push(listed(&format!("The assistant, dealt {hand}"), &round.workings[0]));
        parts.push(listed(&format!("The guesser, shown {layout}"), &round.workings[1]));
    }
    Ok(parts.join("\n"))
}

/// `steps` under their `title`, numbered from 1, and wrapped as tables are.
fn listed(title: &str, steps: &[String]) -> String {
    let mut lines = steps.iter().zip(1..).map(|(step, nth)| {
        let number = format!("{nth:3}. ");
        let options =
            textwrap::Options::new(100).initial_indent(&number).subsequent_indent("     ");
        textwrap::fill(step, options) + "\n"
    });
    format!("{title}:\n{}", lines.join(""))
}
