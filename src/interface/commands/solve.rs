//! The `solve` command: search, write, and replay every hand.

use std::time::Duration;

use super::rules;
use crate::files::Destination;
use crate::output::{Column, Row, Type};
use crate::request::{Command, Key, Kind, Params, Report, Sweep, keys};
use crate::solve::{Found, Outcome, Settings};
use crate::verify::Coverage;
use crate::{Control, Error, Result};

/// A face-down search that cannot succeed has no natural end.
const FACE_DOWN_TIME: Duration = Duration::from_secs(120);

pub(super) const COMMANDS: &[Command] = &[Command {
    name: "solve",
    about: "Search for a best strategy, then replay every hand",
    examples: &[
        "cardtrick solve --deck 27 --hand 4 --out table.csv",
        "cardtrick solve --deck 16 --hand 3 --face-down --seed 1",
    ],
    keys: &[
        rules::RULES,
        &[
            Key::new(
                "out",
                Kind::Path,
                "Write the strategy to this .csv or .strategy file; if a face-down search is interrupted, its \
                 best so far goes to NAME.unfinished.strategy",
            ),
            Key::new(
                "time_limit",
                Kind::Seconds,
                "Stop the search and keep its best so far [default: none, or 120 with ‹face_down›]",
            ),
            keys::SEED,
            rules::FIRST,
            keys::MAX_MEMORY,
            keys::MAX_HANDS,
        ],
    ],
    columns: &[
        rules::RULE_COLUMNS,
        &[
            Column::new("verdict", Type::Text, "feasible, infeasible or unknown"),
            Column::new("hands", Type::Count, "The situations that the assistant can face"),
            Column::new("wins", Type::Count, "The hands that the strategy won in the replay"),
            keys::WIN_RATE,
            Column::new(
                "optimal",
                Type::Bool,
                "Whether no strategy does better; empty if that is not known",
            ),
            Column::new("verified", Type::Bool, "Whether every hand was replayed, each play legal"),
        ],
    ],
    sweep: Sweep::SideBySide,
    run,
}];

fn run(params: &Params, control: &Control) -> Result<Report> {
    let rules = params.rules()?;
    let out = params.path("out").map(|path| Destination::create_in(params.store(), &path));
    let out = out.transpose()?;
    let time = params.seconds("time_limit").or(rules.face_down().then_some(FACE_DOWN_TIME));
    let settings = Settings::default().seed(params.number(keys::SEED.name)?);
    let timed = time.into_iter().fold(control.clone(), Control::with_time_limit);
    let found = Found::search(&rules, &settings, &timed)?;
    let outcome = found.replay(control);
    // Annealing can take hours and is not repeated by the same command, so its table is kept.
    let kept = params.path("out").filter(|path| rules.face_down() && path.extension().is_some());
    if let (Err(Error::Interrupted), Some(path)) = (&outcome, kept) {
        let path = params.unused_path(&path, "unfinished", "strategy");
        let file = Destination::create_in(params.store(), &path)?;
        found.write(file, &params.notation(&rules), &control.rearmed())?;
        control.note_partial_result(format!("the best table so far is in {}", path.display()));
    }
    let Outcome { verdict, replay, optimal, reason } = outcome?;
    if let Some(file) = out {
        if replay.wins() == 0 {
            let cause = "the search served no hand, so nothing was written";
            return Err(Error::StrategyFailed(cause.into()));
        }
        found.write(file, &params.notation(&rules), control)?;
    }
    let row = Row::of(&rules)
        .with_replay(&replay)
        .with("verdict", verdict.to_string())
        .with("optimal", optimal)
        .with("verified", replay.coverage() == Coverage::Exhaustive && replay.illegal() == 0)
        .with("reason", reason);
    Ok(rules::remarks(&rules).fold(row.into(), Report::note))
}
