//! The `decide`, `limit` and `classes` commands: answers that list no hands.

use itertools::Itertools;
use petgraph::visit::EdgeRef;

use crate::certificate::{self, Certificate};
use crate::commands::rules;
use crate::decide::{Obstruction, decide, for_each_in_violator, limit};
use crate::output::{Column, Row, Type, Value};
use crate::request::{Command, Key, Kind, Params, Report, Sweep, keys};
use crate::{Control, Result};

pub(super) const CERTIFICATE: &[Key] = &[Key::new(
    "certificate",
    Kind::Path,
    "Write the evidence to this JSON file, for data/check.py",
)
.output()];

const VIOLATOR: Key =
    Key::new("violator", Kind::Path, "Write the hands of the Hall violator to this CSV file")
        .output();

const TIME_LIMIT: Key = Key::new(
    "time_limit",
    Kind::Seconds,
    "Stop the general solver, or the search for a code, and keep its best so far [default: 60 for the solver]",
);

const LIMITS: &[Key] = &[keys::MAX_CLASSES, keys::MAX_MEMORY, keys::MAX_STATES];

pub(super) const COMMANDS: &[Command] = &[
    Command {
        name: "decide",
        about: "Say whether the trick can be done, how well and why, at any size",
        examples: &[
            "cardtrick decide --deck 125",
            "cardtrick decide --deck 50..56 --suits 4 --signal suit",
            "cardtrick decide --deck 125 --certificate 125.json",
        ],
        keys: &[rules::RULES, CERTIFICATE, &[VIOLATOR, TIME_LIMIT], LIMITS],
        columns: &[
            rules::RULE_COLUMNS,
            &[
                Column::new("verdict", Type::Text, "feasible, infeasible or unknown"),
                Column::new("hands", Type::Count, "The situations that the assistant can face"),
                Column::new(
                    "messages",
                    Type::Count,
                    "The layouts that some hand can show, or their views under a user's `seen`",
                ),
                Column::new("matched", Type::Count, "The most hands that a strategy wins"),
                Column::new(
                    "at_most",
                    Type::Count,
                    "If `matched` is only the best found, a bound on it",
                ),
                keys::WIN_RATE,
                Column::new("method", Type::Text, "How a rule of one's own was decided"),
                Column::new("obstruction_hands", Type::Count, "The hands of the Hall violator")
                    .detail(),
                Column::new("obstruction_messages", Type::Count, "The messages that they can show")
                    .detail(),
                Column::new("reason", Type::Text, "The grounds for the verdict"),
            ],
        ],
        sweep: Sweep::SideBySide,
        run: run_decide,
    },
    Command {
        name: "limit",
        about: "Find the largest deck that works\n\n\
            The numbers of suits and jokers stay fixed as the deck grows, and there are no jokers \
            unless ‹jokers› is given. A limit of 0 means that no deck works.",
        examples: &[
            "cardtrick limit --hand 2..8",
            "cardtrick limit --hand 6 --suits 4 --signal suit",
        ],
        keys: &[rules::RULES_BUT_DECK, CERTIFICATE, LIMITS],
        columns: &[
            rules::RULE_COLUMNS_BUT_DECK,
            &[
                Column::new("lower", Type::Count, "The largest deck known to work; 0 if none does"),
                Column::new("upper", Type::Count, "The largest deck that is not ruled out"),
                Column::new("reason", Type::Text, "What each end rests on"),
            ],
        ],
        sweep: Sweep::SideBySide,
        run: run_limit,
    },
    Command {
        name: "classes",
        about: "List the classes of hands and messages behind a verdict, with their flow and cut",
        examples: &["cardtrick classes --deck 56 --suits 4 --signal suit"],
        keys: &[rules::RULES, LIMITS],
        columns: &[
            rules::RULE_COLUMNS,
            &[
                Column::new("class", Type::Integer, "The number of the class, from 1"),
                Column::new("side", Type::Text, "hands or messages"),
                Column::new("label", Type::Text, "What its members have").heading("with"),
                Column::new("size", Type::Count, "How many members it has"),
                Column::new("product", Type::Text, "The size as a product").detail(),
                Column::new("used", Type::Count, "The members that a best strategy wins or shows"),
                Column::new("in_cut", Type::Bool, "Whether it is in or reached by the violator"),
                Column::new("flow", Type::Text, "CLASS:HANDS for each class that these can show")
                    .detail(),
            ],
        ],
        sweep: Sweep::Never,
        run: run_classes,
    },
];

/// The answer by `plain`, or by `certified` if the certificate is to be written.
pub(super) fn answer<T>(
    params: &Params,
    plain: impl FnOnce() -> Result<T>,
    certified: impl FnOnce() -> Result<(T, Certificate)>,
) -> Result<T> {
    let Some(mut file) = params.create("certificate")? else { return plain() };
    let (answer, certificate) = certified()?;
    file.put(certificate.to_json())?;
    file.commit()?;
    Ok(answer)
}

fn run_decide(params: &Params, control: &Control) -> Result<Report> {
    let rules = params.rules()?;
    let timed =
        params.seconds(TIME_LIMIT.name).into_iter().fold(control.clone(), Control::with_time_limit);
    let violator = params.create(VIOLATOR.name)?;
    let decision =
        answer(params, || decide(&rules, &timed), || certificate::decide(&rules, &timed))?;
    let row = Row::of(&rules)
        .with("verdict", decision.verdict().to_string())
        .with("hands", decision.hands())
        .with("messages", decision.messages())
        .with("matched", decision.matched())
        .with("at_most", decision.at_most())
        .with("win_rate", decision.win_rate())
        .with("method", rules.rule().map(|_| Value::word(decision.method)))
        .with("obstruction_hands", decision.obstruction().map(Obstruction::hands))
        .with("obstruction_messages", decision.obstruction().map(Obstruction::messages))
        .with("reason", decision.reason());
    if let Some(mut file) = violator {
        let notation = params.notation(&rules);
        file.put("hand\n")?;
        // A pick or a value follows the hand after a comma.
        let row =
            |text: String| if text.contains(',') { format!("\"{text}\"\n") } else { text + "\n" };
        for_each_in_violator(&rules, control, |it| file.put(row(it.describe(&rules, &notation))))?;
        file.commit()?;
    }
    Ok(rules::remarks(&rules).fold(row.into(), Report::note))
}

fn run_limit(params: &Params, control: &Control) -> Result<Report> {
    let rules = params.rules_builder()?.any_deck().build()?;
    let limit = answer(params, || limit(&rules, control), || certificate::limit(&rules, control))?;
    let row = Row::of(&rules)
        .with("lower", limit.lower())
        .with("upper", limit.upper())
        .with("reason", limit.reason());
    Ok(row.into())
}

fn run_classes(params: &Params, control: &Control) -> Result<Report> {
    let rules = params.rules()?;
    let graph = decide(&rules, control)?.class_graph(control)?;
    Ok(Report::new(graph.node_indices().map(|node| {
        let class = &graph[node];
        let edges = graph.edges(node).sorted_by_key(EdgeRef::target);
        let mut flow = edges.map(|edge| format!("{}:{}", edge.target().index() + 1, edge.weight()));
        Row::of(&rules)
            .with("class", node.index() + 1)
            .with("side", if class.is_hands { "hands" } else { "messages" })
            .with("label", &class.label)
            .with("size", &class.size)
            .with("product", &class.product)
            .with("used", &class.used)
            .with("in_cut", class.in_cut)
            .with("flow", flow.join(" "))
    })))
}
