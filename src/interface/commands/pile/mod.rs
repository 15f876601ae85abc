//! The `pile` command.

mod options;

use itertools::Itertools;
use num_bigint::BigUint;
use serde_json::json;

use self::options::*;
use crate::combinatorics::ratio;
use crate::output::{Row, Value};
use crate::pile::{self, Analysis, Deal, Failure, Heads, Performance, Trick, Variant};
use crate::request::{Command, Kind, Params, Report, Sweep, keys};
use crate::words::{grouped, percentage};
use crate::{Control, Error, Result};

pub(super) const COMMANDS: &[Command] = &[Command {
    name: "pile",
    about: "Analyse, trace or design a counting-pile trick\n\n\
            The preset gives every setting, and the other flags change it. The values in brackets \
            are those of the default preset, the 16th-card trick.",
    examples: &[
        "cardtrick pile --short fail",
        "cardtrick pile --preset countdown --trace --seed 1",
        "cardtrick pile --force 20 --reserve 20..35 --target 10..15 --piles 2..4",
    ],
    keys: &[SETTINGS, QUESTIONS, &[keys::SEED, keys::MAX_STATES, keys::MAX_MEMORY]],
    columns: &[SETTING_COLUMNS, RESULT_COLUMNS, FAILURE_COLUMNS, TRACE_COLUMNS],
    sweep: Sweep::SideBySide,
    run,
}];

fn run(params: &Params, control: &Control) -> Result<Report> {
    let presets = presets(params)?;
    let alone = !params.in_sweep() && presets.len() == 1;
    let force: Option<u32> = params.optional("force")?;
    let seed = params.big(keys::SEED.name).filter(|_| traces(params) && !params.given("deal"));
    let mut report = Report::default();
    for preset in presets {
        let variant = variant(params, preset)?;
        let row = |variant| setting_row(variant).with("preset", preset).with("seed", seed);
        let trick = match trick(&variant, params) {
            Ok(trick) if force.is_none_or(|it| trick.position() == Some(it.into())) => trick,
            Err(error) if alone => return Err(error),
            Ok(_) => continue,
            Err(Error::Invalid(_) | Error::Unsupported(_)) if force.is_some() => continue,
            Err(error) => {
                report.rows.push(row(&variant).with("reason", error.to_string()));
                continue;
            }
        };
        // A deal that cannot be played is refused before the count, which may be long.
        let performance = performance(params, &trick)?;
        let analysis = pile::analyse(&trick, control)?;
        if force.is_some() && !analysis.losses.is_empty() {
            continue;
        }
        let trace = performance.as_ref().map(|it| it.to_string().trim_end().to_owned());
        let outcome = performance.map(|it| it.failure().map_or("wins", name));
        let row = result_row(row(trick.variant()), &trick, &analysis);
        report.rows.push(row.with("outcome", outcome).with("trace", &trace));
        report.explanation = alone.then(|| {
            let ending = trace.unwrap_or_else(|| verdict(&trick, &analysis));
            format!("{}\n\n{ending}", trick.derivation().join("\n"))
        });
    }
    if let (Some(position), true) = (force, report.rows.is_empty() && !params.in_sweep()) {
        report = report.note(format!(
            "these settings do not force position {position} without fail; give ranges to search, \
             such as ‹reserve=1..51› ‹target=10..15›"
        ));
    }
    Ok(report)
}

fn presets(params: &Params) -> Result<Vec<&'static str>> {
    let mut presets = Vec::new();
    for name in params.words("preset").iter().flat_map(|names| names.split(',')) {
        if name.trim().eq_ignore_ascii_case("all") {
            presets.extend(pile::presets());
        } else {
            presets.push(pile::preset(name)?.0);
        }
    }
    Ok(if presets.is_empty() { pile::presets().take(1).collect() } else { presets })
}

/// The preset, with whatever the flags change. Each field of a variant has the name of its key.
fn variant(params: &Params, preset: &str) -> Result<Variant> {
    let mut fields = json!(Variant::preset(preset)?);
    for key in SETTINGS.iter().filter(|key| params.given(key.name)) {
        fields[key.name] = match key.kind {
            // The word that may stand in place of a number is `None`.
            Kind::Numbers => params.optional::<u32>(key.name)?.into(),
            _ => params.text(key.name).into(),
        };
    }
    serde_json::from_value(fields).map_err(|fault| Error::Invalid(fault.to_string()))
}

/// The trick of `variant`, unless its pack has overruled a flag.
fn trick(variant: &Variant, params: &Params) -> Result<Trick> {
    let trick = Trick::new(variant.clone())?;
    for (key, used) in [("deck", trick.variant().deck), ("lowest", trick.variant().lowest)] {
        if params.optional(key)?.is_some_and(|given: u32| given != used) {
            let cause = format!("‹{key}› contradicts the pack of {}; leave it out", trick.deck);
            return Err(Error::Invalid(cause));
        }
    }
    Ok(trick)
}

fn traces(params: &Params) -> bool {
    params.switch("trace") || params.given("deal") || params.given("picks")
}

/// The traced deal, if one is asked for.
fn performance(params: &Params, trick: &Trick) -> Result<Option<Performance>> {
    let cards = |key| params.given(key).then(|| params.words(key).join(" "));
    let mut deal = match cards("deal") {
        Some(text) if text.trim().is_empty() => {
            return Err(Error::Invalid("‹deal› names no cards".into()));
        }
        Some(text) => Deal::parse(trick, &text)?,
        None if traces(params) => Deal::shuffled(trick, params.number(keys::SEED.name)?),
        None => return Ok(None),
    };
    if let Some(text) = cards("picks") {
        deal = deal.picking(trick, &text)?;
    }
    pile::perform(trick, &deal).map(Some)
}

fn setting_row(variant: &Variant) -> Row {
    let fields = json!(variant);
    let number_or = |number: Option<u32>, word: &str| number.map_or(word.into(), |n| n.to_string());
    let row = SETTINGS.iter().fold(Row::new(), |row, key| match key.kind {
        Kind::Numbers => row.with(key.name, fields[key.name].as_u64()),
        _ => row.with(key.name, fields[key.name].as_str()),
    });
    row.with("court", number_or(variant.court, "rank"))
        .with("joker", number_or(variant.joker, "free"))
        .with("heads", Value::word(variant.heads_used()))
}

/// What the spectator chooses freely, in words. Empty if the shuffle decides everything.
fn choices(trick: &Trick) -> Vec<&'static str> {
    let heads = match trick.variant().heads_used() {
        Heads::Picked => Some("heads"),
        Heads::Kept => Some("kept piles"),
        Heads::Dealt => None,
    };
    heads.into_iter().chain((trick.deck.free_jokers() > 0).then_some("joker calls")).collect()
}

fn result_row(row: Row, trick: &Trick, analysis: &Analysis) -> Row {
    let (choices, losses) = (choices(trick), &analysis.losses);
    let misplaced = trick.misplaced().map(|failure| failure.to_string());
    let failures = losses.iter().map(|loss| name(loss.failure));
    let row = row
        .with("suits", trick.deck.suits())
        .with("jokers", trick.deck.jokers())
        .with("constant", trick.constant())
        .with("position", trick.position())
        .with("rule", trick.rule())
        .with("cases", &analysis.cases)
        .with("wins", &analysis.wins)
        .with("win_rate", analysis.win_rate())
        .with("failures", failures.pad_using(1, |_| "none").join(" "))
        .with("choices", (!choices.is_empty()).then(|| choices.join(", ")))
        .with("breakable", (!choices.is_empty()).then_some(!losses.is_empty()))
        .with("derivation", trick.derivation().join(" "))
        .with("reason", misplaced);
    FAILURES.iter().fold(row, |row, &(failure, _, rate, deal)| {
        let loss = losses.iter().find(|loss| loss.failure == failure);
        let cases = loss.map_or(BigUint::ZERO, |loss| loss.cases.clone());
        row.with(rate, ratio(cases, analysis.cases.clone()))
            .with(deal, loss.map(|loss| loss.deal.to_text(trick)))
    })
}

fn name(failure: Failure) -> &'static str {
    FAILURES.iter().find(|kind| kind.0 == failure).map_or("fails", |kind| kind.1)
}

/// Each kind of failure with its share and its deal, and what a spectator's choice can do.
fn verdict(trick: &Trick, analysis: &Analysis) -> String {
    /// Longer counts, and longer deals, are left to CSV and JSON.
    const READABLE_BITS: u64 = 64;
    const READABLE_CARDS: u32 = 300;
    let (cases, choices) = (&analysis.cases, choices(trick).join(" or "));
    if analysis.losses.is_empty() && choices.is_empty() {
        return "It works on every deal.".into();
    } else if analysis.losses.is_empty() {
        return format!("It works on every deal, and no choice of {choices} can break it.");
    } else if let Some(failure) = trick.misplaced() {
        return format!("Every deal fails: {failure}.");
    }
    let mut lines = Vec::new();
    for loss in &analysis.losses {
        let mut share = percentage(&ratio(loss.cases.clone(), cases.clone()), 3) + " of deals";
        if cases.bits() <= READABLE_BITS {
            share += &format!(" ({} of {} cases)", grouped(&loss.cases), grouped(cases));
        }
        lines.push(format!("On {share} {}.", loss.failure));
        if trick.variant().deck <= READABLE_CARDS {
            lines.push(format!("  --deal \"{}\"", loss.deal.to_text(trick)));
        }
    }
    if !choices.is_empty() {
        lines
            .push(format!("Some choice of {choices} can break it; the rates are for random ones."));
    }
    lines.join("\n")
}
