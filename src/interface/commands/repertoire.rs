//! The `repertoire` command: what can be performed with a pack, easiest first.

use itertools::{Itertools, iproduct};

use super::choice::game_parameters;
use super::compare::EASE;
use super::registry::{Named, learnable};
use super::rules;
use super::verify::PROVED;
use crate::decide::{Verdict, decide};
use crate::identify::flags;
use crate::output::{Column, Row, Type};
use crate::proof::prove;
use crate::request::{Command, Key, Kind, Params, Report, Sweep, keys};
use crate::strategy::{Effort, Strategy};
use crate::verify::{sample, verify};
use crate::words::counted;
use crate::{Control, Error, Result};

pub(super) const COMMANDS: &[Command] = &[Command {
    name: "repertoire",
    about: "List the tricks that can be performed with a pack from a rule, easiest first\n\n\
            Each named rule is tried in each form of the trick, with the smallest hand at which it \
            loses no hand that is played. Any rule that is given, such as ‹hand› or ‹hidden›, is kept to.",
    examples: &["cardtrick repertoire --pack piquet", "cardtrick repertoire --deck 20 --hand 4"],
    keys: &[rules::RULES, &[SAMPLE, keys::SEED]],
    columns: &[&RULE_COLUMNS, COLUMNS, EASE],
    sweep: Sweep::InTurn,
    run,
}];

const SAMPLE: Key = Key::new(
    "sample",
    Kind::Integer,
    "Play only this many random deals of each trick [default: every hand up to 3 million, and past that a proof where there is one]",
);

/// A table has the flags in their place.
const RULE_COLUMNS: [Column; rules::RULE_COLUMNS.len()] = {
    let mut columns = *rules::RULE_COLUMNS.first_chunk().unwrap();
    let mut place = 0;
    while place < columns.len() {
        columns[place] = columns[place].detail();
        place += 1;
    }
    columns
};

const COLUMNS: &[Column] = &[
    Column::new("strategy", Type::Text, "The rule").detail(),
    Column::new("flags", Type::Text, "What to give `draw crib` or `practice` for it").parameter(),
    Column::new("checked", Type::Text, "The replay in which it lost no hand, or `proved`")
        .heading("won"),
    Column::new(
        "verdict",
        Type::Text,
        "feasible after a proof or a full replay, and unknown after a sample",
    )
    .detail(),
    PROVED.detail(),
    Column::new("agreed", Type::Text, "What both players must know, a point to a line").detail(),
    Column::new("assistant", Type::Text, "The assistant's instructions, a step to a line").detail(),
    Column::new("guesser", Type::Text, "The guesser's instructions, a step to a line").detail(),
];

const MAX_HAND: usize = 7;
/// The most hands that are replayed in full, and the deals that are tried first, or instead.
const FULL: u64 = 3_000_000;
const FEW: u64 = 200;
const MANY: u64 = 200_000;
/// The most steps that a person could take in a round, in either part.
const MOST_STEPS: u64 = 100;

/// A form of the trick: a key with its value, and whether that only helps the performers.
type Form = Option<((&'static str, &'static str), bool)>;

/// The plain trick comes first.
const FORMS: &[Form] = &[
    None,
    Some((("face_down", "true"), true)),
    Some((("layout", "gap"), true)),
    Some((("chooser", "audience"), false)),
    Some((("hidden", "2"), false)),
    Some((("layout", "circle"), false)),
    Some((("signal", "suit"), false)),
    Some((("extra", "2"), false)),
];

fn run(params: &Params, control: &Control) -> Result<Report> {
    let hands = match params.given("hand") {
        true => params.rules().map(|rules| rules.hand()..=rules.hand())?,
        false => 2..=MAX_HAND,
    };
    // The deck is checked at the smallest hand that has a meaning.
    let least = params.number::<usize>("hidden")?.saturating_add(1).max(*hands.start());
    params.with(&[("hand", &least.to_string())], |params| params.rules())?;
    let has_form = FORMS.iter().flatten().any(|((key, _), _)| params.given(key));
    let forms = if has_form { &FORMS[..1] } else { FORMS };
    let (mut found, mut plain) = (Vec::new(), usize::MAX);
    for (named, form) in iproduct!(learnable(), forms) {
        plain = if form.is_none() { usize::MAX } else { plain };
        // A help is worth having only if it saves a card.
        let end = if form.is_some_and(|(_, helps)| helps) { plain } else { usize::MAX };
        for hand in hands.clone().take_while(|&hand| hand < end) {
            let size = hand.to_string();
            let changes =
                [("hand", size.as_str())].into_iter().chain(form.map(|(change, _)| change));
            if let Some(trick) =
                params.with(&changes.collect_vec(), |params| trick(named, params, control))?
            {
                found.push(trick);
                plain = if form.is_none() { hand } else { plain };
                break;
            }
        }
    }
    found.sort_by_key(|(steps, _)| *steps);
    let report = Report::new(found.into_iter().map(|(_, row)| row));
    Ok(match report.rows.is_empty() {
        true => report.note(
            "no named rule that a person could perform was found to win every hand here; `invent` searches for a new one",
        ),
        false => report,
    })
}

/// The steps of both players and the row, if the rule plays just this game and is not seen to lose.
fn trick(named: &Named, params: &Params, control: &Control) -> Result<Option<(Effort, Row)>> {
    let Ok(rules) = params.rules() else { return Ok(None) };
    let strategy = match (named.build)(params, control) {
        Ok(strategy) if *strategy.rules() == rules => strategy,
        Err(Error::Interrupted) => return Err(Error::Interrupted),
        _ => return Ok(None),
    };
    let Some(recipe) =
        strategy.recipe().filter(|it| it.assistant_steps.max(it.guesser_steps) <= MOST_STEPS)
    else {
        return Ok(None);
    };
    let proof = match (!params.given(SAMPLE.name)).then(|| prove(&*strategy, control)) {
        None | Some(Err(Error::TooBig(_))) => None,
        Some(proof) => proof?,
    };
    let proved = proof.map(|proof| proof.counterexample().is_none());
    let Some((checked, verdict)) = check(&*strategy, proved, params, control)? else {
        return Ok(None);
    };
    let row = Row::of(&rules)
        .with("strategy", named.names[0])
        .with("flags", flags(named.names[0], &game_parameters(params)))
        .with("checked", checked)
        .with("verdict", verdict.to_string())
        .with(PROVED.name, proved)
        .with("agreed", recipe.agreed.join("\n"))
        .with("assistant", recipe.assistant.join("\n"))
        .with("guesser", recipe.guesser.join("\n"))
        .with_ease(Some(&recipe));
    Ok(Some((recipe.effort(), row)))
}

/// The check that `strategy` passed without a loss, and the verdict that it allows.
fn check(
    strategy: &dyn Strategy,
    proved: Option<bool>,
    params: &Params,
    control: &Control,
) -> Result<Option<(String, Verdict)>> {
    let (seed, asked) = (params.number(keys::SEED.name)?, params.optional(SAMPLE.name)?);
    let (rules, deals) = (strategy.rules(), asked.unwrap_or(MANY));
    let is_small = rules.hands() <= FULL.into();
    if proved == Some(true) && !is_small {
        return Ok(Some(("proved".into(), Verdict::Feasible)));
    }
    if proved == Some(false)
        || strategy.reach().is_some_and(|reach| reach < *rules.deck().size())
        || decide(rules, &control.quiet()).is_ok_and(|it| it.verdict() == Verdict::Infeasible)
        || sample(strategy, FEW.min(deals), seed, control)?.first_loss().is_some()
    {
        return Ok(None);
    }
    let (replay, passed) = match asked.is_none() && is_small {
        true => (verify(strategy, control)?, ("every hand".into(), Verdict::Feasible)),
        false => {
            (sample(strategy, deals, seed, control)?, (counted(deals, "deal"), Verdict::Unknown))
        }
    };
    Ok(replay.first_loss().is_none().then_some(passed))
}
