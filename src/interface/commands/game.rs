//! The `game` command: any game of an assistant and a guesser, solved or checked.

mod open;
#[cfg(feature = "cli")]
mod solver;

use std::io::{BufReader, Empty};

use itertools::Itertools;

use super::rules;
use crate::decide::Verdict;
use crate::files::{self, AtomicFile};
use crate::game::{Listing, Question, Settings, Solution, best_so_far, check_table};
use crate::output::{Column, Row, Type, Value, csv_lines};
use crate::request::{Command, Key, Kind, Params, Report, Sweep, keys};
use crate::{Control, Error, Result};

pub(super) const COMMANDS: &[Command] = &[Command {
    name: "game",
    about: "Solve any game of an assistant and a guesser\n\n\
            GAME is a CSV file or a workbook with the columns situation, move, seen, answer and \
            perhaps weight; a .rhai script; or a preset: coins, digits, boxes, suit or trick. The \
            last two take the rules of the card trick.",
    examples: &[
        "cardtrick game puzzle.csv --out table.csv",
        "cardtrick game boxes --size 12..14 --opens 4",
        "cardtrick game trick --deck 16 --hand 3 --face-down",
        "cardtrick game coins --size 5 --target 137 --dimacs coins.cnf",
    ],
    keys: &[GAME, rules::RULES, SEARCH],
    columns: &[
        GAME_COLUMNS,
        rules::RULE_COLUMNS,
        &[
            Column::new("verdict", Type::Text, "feasible, infeasible or unknown"),
            Column::new("situations", Type::Count, "The situations that the assistant can face"),
            Column::new("wins", Type::Count, "The situations that the table won in the replay"),
            Column::new("at_most", Type::Count, "The wins that no table can pass, as is proved"),
            Column::new("win_rate", Type::Rate, "The share of the weight that the table won"),
            Column::new(
                "rate_at_most",
                Type::Rate,
                "With weights, the rate that no table can pass",
            ),
            Column::new("optimal", Type::Bool, "True if it is proved that no table does better"),
            Column::new("method", Type::Text, "matching or sat; given, if nothing was searched"),
            Column::new("evidence", Type::Text, "replay, hall, counting or proof"),
            Column::new("reason", Type::Text, "The evidence in words, or why there is no answer"),
        ],
    ],
    sweep: Sweep::SideBySide,
    run,
}];

const NAME: Key =
    Key::new("game", Kind::Text, "A table of rows, a .rhai script, or the name of a preset")
        .positional()
        .required();
const SIZE: Key =
    Key::new("size", Kind::Numbers, "How many coins, digits or boxes; in a script, size()")
        .placeholder("N");
const BASE: Key = Key::new("base", Kind::Numbers, "The base of the digits").placeholder("B");
const OPENS: Key =
    Key::new("opens", Kind::Numbers, "How many boxes the guesser opens").placeholder("M");

/// Which game it is. The deck and the hand come before those of the rules, so as to have no default.
const GAME: &[Key] = &[
    NAME,
    SIZE,
    BASE,
    OPENS,
    Key::new("deck", Kind::Numbers, "Distinct cards, jokers included").placeholder("N"),
    Key::new("hand", Kind::Numbers, "Cards dealt").placeholder("K"),
];

const GAME_COLUMNS: &[Column] = &[
    Column::new(NAME.name, Type::Text, NAME.help).parameter(),
    Column::of(&SIZE),
    Column::of(&BASE),
    Column::of(&OPENS),
];

/// What to do with it.
const SEARCH: &[Key] = &[
    Key::new(
        "out",
        Kind::Path,
        "Write the guesser's table, as CSV with the columns seen and answer",
    ),
    Key::new("moves", Kind::Path, "Write the assistant's move in each situation, as CSV").output(),
    Key::new(
        "time_limit",
        Kind::Seconds,
        "Stop all work and give both ends [default: 60 of search, or 3 since the bound last fell]",
    ),
    keys::SEED,
    Key::choice(
        "symmetry",
        &["first", "only", "none"],
        "Use all symmetries; try only the tables that the named ones leave unchanged; or use none",
    ),
    Key::new(
        "symmetries",
        Kind::Path,
        "More symmetries, as CSV with the columns symmetry, column, from and to",
    ),
    Key::new("table", Kind::Path, "Replay this table, or the guess(seen) of this .rhai script"),
    Key::new("solver", Kind::Text, "Run this SAT solver, and check its model or its proof")
        .placeholder("PROGRAM"),
    Key::new(
        "dimacs",
        Kind::Path,
        "Write the formula for a SAT solver, and search no more than ‹time_limit› says",
    )
    .output(),
    Key::new(
        "target",
        Kind::Integer,
        "The wins, or the weight, that the formula asks for [default: all]",
    ),
    Key::new("model", Kind::Path, "Replay the table in this output of a SAT solver"),
    Key::new(
        "proof",
        Kind::Path,
        "Check this refutation of the formula, in DRAT as text or binary",
    ),
    keys::MAX_MEMORY,
];

/// The keys that bring something to be checked, in place of a search.
const GIVEN: [&str; 4] = ["table", "model", "proof", "solver"];

fn run(params: &Params, control: &Control) -> Result<Report> {
    check_keys(params)?;
    let time = params.seconds("time_limit");
    let control = &time.into_iter().fold(control.clone(), Control::with_time_limit);
    let [out, moves, dimacs] = ["out", "moves", "dimacs"].map(|key| params.create(key));
    let (halves, dimacs, mut notes) = ([out?, moves?], dimacs?, Vec::new());
    let (game, row, table) = open::game(params, control, &mut notes)?;
    if let Some(mut file) = dimacs {
        let (mut text, question) = (Vec::new(), question(params, &game, false, control)?);
        question.write_dimacs(&mut text).map_err(Error::io("write", file.path()))?;
        file.put(text)?;
        file.commit()?;
    }
    notes.extend(table.as_ref().and_then(|table| game.unknown_answer(table)));
    let solution = match table {
        Some(table) => check_table(&game, table, control)?,
        None => answer(params, &game, control)?,
    };
    if control.is_cancelled() && !GIVEN.iter().any(|key| params.given(key)) {
        keep_unfinished(params, &solution, &game, control)?;
    }
    control.advance(0)?;
    let has_table = !solution.table.is_empty();
    for (key, file) in ["out", "moves"].into_iter().zip(halves) {
        let Some(file) = file else { continue };
        if !has_table {
            let cause = format!("there is no table to write: {}", solution.reason);
            return Err(Error::StrategyFailed(cause));
        }
        write(key, file, &solution, &game)?;
    }
    let is_optimal = solution.is_optimal();
    let has_wins = has_table || is_optimal || params.given("table");
    let loses = params.given("table") && solution.verdict != Verdict::Feasible;
    let row = row
        .with("verdict", solution.verdict.to_string())
        .with("situations", game.situations())
        .with("wins", has_wins.then_some(solution.wins))
        .with("at_most", solution.at_most)
        .with("win_rate", has_wins.then_some(solution.win_rate))
        .with("rate_at_most", game.is_weighted().then_some(solution.rate_at_most))
        .with("optimal", is_optimal.then_some(true))
        .with("method", solution.method.to_string())
        .with("evidence", solution.evidence.map(|evidence| evidence.to_string()))
        .with("reason", solution.reason);
    Ok(notes.into_iter().fold(Report::from(row), Report::note).failed(loses))
}

/// Refuses the keys that would otherwise be ignored.
fn check_keys(params: &Params) -> Result<()> {
    let given =
        |keys: &[&'static str]| keys.iter().copied().filter(|key| params.given(key)).collect_vec();
    let has_formula = !given(&["dimacs", "model", "proof", "solver"]).is_empty();
    let cause = match given(&GIVEN)[..] {
        [one, other, ..] => format!("give ‹{one}› or ‹{other}›, not both"),
        [one] if params.given("seed") => {
            format!("‹seed› is for a search, and with ‹{one}› there is none")
        }
        _ if params.given("target") && !has_formula => {
            "‹target› goes with ‹solver›, ‹dimacs›, ‹model› or ‹proof›".into()
        }
        _ => return Ok(()),
    };
    Err(Error::Invalid(cause))
}

fn question<'a>(
    params: &Params,
    game: &'a Listing,
    may_prune: bool,
    control: &'a Control,
) -> Result<Question<'a>> {
    let target = params.optional("target")?.unwrap_or(game.total_weight());
    Question::new(game, target, params.choice("symmetry").unwrap_or_default(), may_prune, control)
}

/// Checks what a SAT solver says, or else searches.
fn answer(params: &Params, game: &Listing, control: &Control) -> Result<Solution> {
    let question = |may_prune| question(params, game, may_prune, control);
    if let Some(path) = params.path("model") {
        let memory = control.limits().memory;
        let output = files::text(files::read(params.store(), &path, memory, "raise ‹max_memory›")?);
        let name = path.display().to_string();
        return question(false)?.check_output(&name, output.as_bytes(), None::<Empty>);
    }
    if let Some(path) = params.path("proof") {
        let (proof, _) = params.store().open(&path).map_err(Error::io("read", &path))?;
        return question(false)?.check_proof(&path.display().to_string(), BufReader::new(proof));
    }
    if let Some(program) = params.text("solver") {
        #[cfg(not(feature = "cli"))]
        return Err(Error::Unsupported(format!("this build cannot run {program}; use ‹dimacs›")));
        #[cfg(feature = "cli")]
        return solver::ask(params, program, &question(true)?, control);
    }
    let (seed, symmetry) = (params.number("seed")?, params.choice("symmetry").unwrap_or_default());
    // Whoever asks for the formula means to search elsewhere.
    let is_brief = params.given("dimacs") && !params.given("time_limit");
    best_so_far(game, &Settings { seed, symmetry }, is_brief, control)
}

/// Keeps what an interrupted search had found, beside the files that a finished one would replace.
fn keep_unfinished(
    params: &Params,
    found: &Solution,
    game: &Listing,
    control: &Control,
) -> Result<()> {
    control.note_partial_result(format!("so far, {}", found.reason));
    for (key, what) in [("out", "the best table so far is"), ("moves", "its moves are")] {
        if let Some(path) = params.path(key)
            && params.store().identity(&path).is_some()
            && found.wins > 0
        {
            let path = path.with_extension("unfinished.csv");
            write(key, AtomicFile::create(params.store(), &path)?, found, game)?;
            control.note_partial_result(format!("{what} in {}", path.display()));
        }
    }
    Ok(())
}

/// Writes the half of the strategy that `key` asks for, as CSV. A situation that is lost has an empty move.
fn write(key: &str, mut file: AtomicFile, solution: &Solution, game: &Listing) -> Result<()> {
    let (names, rows): (_, Vec<(&str, &str)>) = if key == "out" {
        (["seen", "answer"], solution.table.iter().map(|row| (&*row.0, &*row.1)).collect())
    } else {
        (["situation", "move"], solution.moves(game).map(|it| (it.0, it.1.unwrap_or(""))).collect())
    };
    // As a number, `-1` needs no guard against being taken for a formula.
    let cell = |text: &str| match text.parse::<i64>() {
        Ok(number) if number.to_string() == text => Value::Whole(number.into()),
        _ => text.into(),
    };
    let row = |(left, right)| Row::new().with(names[0], cell(left)).with(names[1], cell(right));
    let columns = names.map(|name| Column::new(name, Type::Text, name));
    file.put(csv_lines(&columns, std::iter::once(names.into()).chain(rows).map(row)))?;
    file.commit()
}
