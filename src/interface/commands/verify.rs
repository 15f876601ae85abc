//! The `verify` command: replay a strategy in full, in part or on a sample, or prove it.

use itertools::{Itertools, chain};

use super::conventions::CONVENTIONS;
use super::decide::CERTIFICATE;
use crate::combinatorics::ratio;
use crate::commands::rules;
use crate::commands::strategies::{Resolved, STRATEGY, Source, resolve};
use crate::decide::decide;
use crate::output::{Column, Row, Type};
use crate::proof::{Proof, prove};
use crate::request::{Command, Key, Kind, Params, Report, Shard, Sweep, keys};
use crate::rules::Rules;
use crate::verify::{self, Coverage, Loss, Replay};
use crate::words::grouped;
use crate::{Control, Error, Result, certificate};

const PLAYERS: Key =
    Key::new(STRATEGY.name, Kind::Words, "Files, or names such as cyclic, sum or matching")
        .positional()
        .required();

const PROVE: Key =
    Key::new("prove", Kind::Switch, "Prove or refute a rule by an argument, listing no hands");
const EXPLAIN: Key =
    Key::new("explain", Kind::Switch, "With ‹prove›, give the table of load against capacity");

pub(super) const PROVED: Column = Column::new(
    "proved",
    Type::Bool,
    "Whether an argument shows that the rule wins every hand, or else a hand that it loses; empty if none was made",
);

/// A replay's win rate, and how far it can be trusted.
pub(super) const RATE_COLUMNS: &[Column] = &[
    Column::new("win_rate", Type::Rate, "The share of the deals played that were won")
        .whole_if("exhaustive"),
    Column::new("exhaustive", Type::Bool, "Whether every situation was played"),
    Column::new("win_low", Type::Decimal, "For a sample, the lower end of a 95% interval"),
    Column::new("win_high", Type::Decimal, "The upper end of that interval"),
];

impl Row {
    /// Sets `hands`, `wins` and the [`RATE_COLUMNS`].
    pub(super) fn with_replay(self, replay: &Replay) -> Self {
        self.with("hands", replay.hands())
            .with("wins", replay.wins())
            .with("win_rate", replay.win_rate())
            .with("exhaustive", replay.coverage() == Coverage::Exhaustive)
            .with("win_low", replay.interval().map(|(low, _)| low))
            .with("win_high", replay.interval().map(|(_, high)| high))
    }
}

pub(super) const COMMANDS: &[Command] = &[Command {
    name: "verify",
    about: "Replay a strategy on every hand, prove it, or mark tables\n\n\
        It exits with 1 if a hand is lost or a row of a table is at fault. Of several files each \
        gets a row, even if it cannot be read, and the exit code is the worst.",
    examples: &[
        "cardtrick verify cyclic --deck 56 --suits 4",
        "cardtrick verify sum --deck 725 --hand 6 --sample 100000",
        "cardtrick verify sum --deck 5046 --hand 7 --prove --explain",
    ],
    keys: &[
        &[PLAYERS],
        rules::RULES,
        CONVENTIONS,
        &[PROVE, EXPLAIN, keys::MAX_CLASSES],
        CERTIFICATE,
        &[
            Key::new("sample", Kind::Integer, "Play only this many random deals"),
            keys::SEED,
            keys::SHARD,
            keys::MAX_HANDS,
            keys::MAX_MEMORY,
        ],
    ],
    columns: &[
        rules::RULE_COLUMNS,
        &[
            Column::new("strategy", Type::Text, "The strategy's name, or its file").parameter(),
            Column::new("hands", Type::Count, "The situations that were played"),
            Column::new("wins", Type::Count, "Those that were won"),
        ],
        RATE_COLUMNS,
        &[
            PROVED,
            Column::new("deals", Type::Count, "The equally likely deals behind `hands`").detail(),
            Column::new("deals_won", Type::Count, "The deals behind `wins`").detail(),
            Column::new("faults", Type::Count, "The rows of a file that had to be left out"),
            Column::new("counterexample", Type::Text, "The first hand that was lost"),
            Column::new("reason", Type::Text, "How it was lost, or why there is no mark"),
            Column::new("marks", Type::Text, "The faulty rows and the lost hands, a line each")
                .detail(),
        ],
    ],
    sweep: Sweep::EveryRow,
    run,
}];

fn run(params: &Params, control: &Control) -> Result<Report> {
    let words = params.words(PLAYERS.name);
    check_keys(params)?;
    let check = if params.switch(PROVE.name) { argue } else { replay };
    if words.len() < 2 {
        return check(words.first().map_or("", String::as_str), params, control);
    }
    let (mut all, mut errors) = (Report::default(), Vec::new());
    for word in words {
        let report = match check(word, params, control) {
            Ok(report) => report,
            Err(error @ (Error::Interrupted | Error::SelfCheck(_) | Error::UserCode(_))) => {
                return Err(error);
            }
            // A point of a sweep may only have been short of its share of the memory.
            Err(error @ Error::TooBig(_)) if params.in_sweep() => return Err(error),
            Err(error) => {
                let row = params.rules().map_or_else(|_| Row::new(), |rules| Row::of(&rules));
                let row = row.with("strategy", word).with("reason", error.to_string());
                errors.push(error);
                Report::from(row)
            }
        };
        let marks = report.explanation.as_ref().map(|lines| textwrap::indent(lines, "  "));
        all.append(Report { explanation: marks.map(|lines| format!("{word}\n{lines}")), ..report });
    }
    // What is wrong with every file in the same words is wrong with the flags.
    if errors.len() == words.len() && errors.iter().map(Error::to_string).all_equal() {
        return Err(errors.swap_remove(0));
    }
    Ok(errors.iter().fold(all, Report::refused))
}

/// Refuses the keys of a replay in a proof, and those of a proof in a replay.
fn check_keys(params: &Params) -> Result<()> {
    let (misplaced, fault) = match params.switch(PROVE.name) {
        true => (["sample", keys::SHARD.name], "cannot be used with"),
        false => ([EXPLAIN.name, "certificate"], "needs"),
    };
    let is_set = |name: &&str| params.given(name) && params.value(name) != false.into();
    if let Some(name) = misplaced.into_iter().find(is_set) {
        return Err(Error::Invalid(format!("‹{name}› {fault} ‹prove›")));
    }
    if params.given("certificate") && params.words(PLAYERS.name).len() > 1 {
        return Err(Error::Invalid("a ‹certificate› is about one strategy".into()));
    }
    Ok(())
}

/// The proof or the refutation of the strategy that `word` stands for.
fn argue(word: &str, params: &Params, control: &Control) -> Result<Report> {
    let (file, resolved) = (params.create("certificate")?, resolve(word, params, control)?);
    let rules = resolved.strategy.rules();
    let row = Row::of(rules).with("strategy", &resolved.name);
    let Some(proof) = prove(&*resolved.strategy, control)? else {
        let cause = "no argument applies to this strategy, so nothing is proved or refuted; \
                     without ‹prove› it is replayed";
        return Ok(Report::from(row.with("reason", cause)).refused(&Error::TooBig(cause.into())));
    };
    if let Some(mut file) = file {
        file.put(certificate::of_proof(rules, &proof)?.to_json())?;
        file.commit()?;
    }
    let loss = proof.counterexample();
    let lost = loss.map(|loss| how_lost(&resolved, loss)).transpose()?;
    let row = row
        .with(PROVED.name, loss.is_none())
        .with("win_rate", loss.is_none().then(|| ratio(1_u32, 1_u32)))
        .with("counterexample", loss.map(|it| it.situation().describe(rules, &resolved.notation)))
        .with("reason", chain!([proof.reason()], lost).join("; "));
    let mut report = Report::from(row).failed(loss.is_some());
    report.notes = resolved.cautions(params).collect();
    report.explanation = params.switch(EXPLAIN.name).then(|| table_of_loads(&proof));
    Ok(report)
}

fn table_of_loads(proof: &Proof) -> String {
    let rows = proof.loads().iter().map(|row| {
        let fits = if row.load > row.capacity { "no" } else { "yes" };
        [row.label.clone(), grouped(&row.load), grouped(&row.capacity), fits.into()]
    });
    let rows =
        chain!([["class", "load", "capacity", "fits"].map(String::from)], rows).collect_vec();
    let [a, b, c] = [0, 1, 2].map(|at| rows.iter().map(|row| row[at].len()).max().unwrap_or(0));
    rows.iter()
        .map(|[class, load, most, fits]| format!("{class:a$}  {load:>b$}  {most:>c$}  {fits}"))
        .join("\n")
}

fn how_lost(Resolved { strategy, notation, .. }: &Resolved, loss: &Loss) -> Result<String> {
    let own = strategy.explain_loss(loss.situation(), notation)?;
    Ok(own.unwrap_or_else(|| loss.explain(strategy.rules(), notation)))
}

/// The report on the strategy that `word` stands for.
fn replay(word: &str, params: &Params, control: &Control) -> Result<Report> {
    let (sample, shard) =
        (params.optional("sample")?, params.text(keys::SHARD.name).map(str::parse).transpose()?);
    if sample.is_some() && shard.is_some() {
        return Err(Error::Invalid("‹sample› and ‹shard› cannot be used together".into()));
    }
    let resolved = resolve(word, params, control)?;
    let (strategy, notation) = (&*resolved.strategy, &resolved.notation);
    let replay = match (sample, shard) {
        (Some(hands), _) => verify::sample(strategy, hands, params.number("seed")?, control)?,
        (_, Some(Shard { place, count: count @ 2.. })) => {
            verify::shard(strategy, place, count, control)?
        }
        _ => verify::verify(strategy, control)?,
    };
    let (rules, loss) = (strategy.rules(), replay.first_loss());
    let marks = marks(&resolved, &replay);
    let reason = loss.map(|loss| how_lost(&resolved, loss)).transpose()?;
    let row = Row::of(rules)
        .with("strategy", &resolved.name)
        .with("marks", marks.clone())
        .with_replay(&replay)
        .with("deals", replay.deals())
        .with("deals_won", replay.deals_won())
        .with("faults", Some(resolved.fault_count).filter(|&faults| faults > 0))
        .with("counterexample", loss.map(|loss| loss.situation().describe(rules, notation)))
        .with("reason", reason);
    let mut report = Report::from(row).failed(loss.is_some() || resolved.fault_count > 0);
    report.notes = resolved.cautions(params).chain(rules::remarks(rules)).collect();
    if loss.is_none() && replay.coverage() != Coverage::Exhaustive {
        report.notes.extend(shortfall(rules, control)?);
    }
    report.explanation = marks;
    Ok(report)
}

/// A note for a replay that has met only some hands and won them, where the classes prove that no
/// strategy wins all.
fn shortfall(rules: &Rules, control: &Control) -> Result<Option<String>> {
    // A constraint only takes plays away, and may need every hand listed.
    let decision = match decide(&rules.with_rule(None), &control.quiet()) {
        Err(Error::TooBig(_)) => return Ok(None),
        decision => decision?,
    };
    let lead = "none of these hands was lost, but no strategy wins every hand of this game";
    Ok(decision.shortfall().map(|reason| format!("{lead}: {reason}")))
}

/// The faulty rows of a file and the hands that it loses, a line each.
fn marks(resolved: &Resolved, replay: &Replay) -> Option<String> {
    if !matches!(resolved.source, Source::File(_) | Source::Code) {
        return None;
    }
    let list = |lines: Vec<String>, total: u64, things: &str| {
        let more = total - lines.len() as u64;
        lines
            .into_iter()
            .chain((more > 0).then(|| format!("and {} more {things}", grouped(&more))))
            .collect_vec()
    };
    let (rules, notation) = (resolved.strategy.rules(), &resolved.notation);
    let faults = resolved.faults.iter().map(ToString::to_string).collect();
    let lost = replay
        .losses()
        .iter()
        .map(|loss| format!("lost: {}", loss.situation().describe(rules, notation)));
    let lines = [
        list(faults, resolved.fault_count, "faulty rows"),
        list(lost.collect(), replay.hands() - replay.wins(), "lost hands"),
    ];
    Some(lines.concat().join("\n")).filter(|text| !text.is_empty())
}
