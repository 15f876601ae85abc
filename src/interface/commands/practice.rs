//! `practice`: the keys of a drill, and its worksheet. The terminal holds the live drill itself.

use itertools::Itertools;

use super::choice::{STRATEGY, chosen};
use super::conventions::{CONVENTIONS, convention};
use crate::commands::rules;
use crate::commands::strategies::Resolved;
use crate::practice::Drill;
use crate::practice::worksheet::{self, Page};
use crate::request::{Command, Key, Kind, Params, Report, Sweep, keys};
use crate::strategy::{Player, agreed};
use crate::words::{grouped, with_flags};
use crate::{Control, Error, Result};

const MOST_ROUNDS: usize = 100_000;

pub(super) const ROLE: Key = Key::choice("role", &["guesser", "assistant"], "The part to practise");
const ROUNDS: Key = Key::new("rounds", Kind::Integer, "How many questions").default("10");
const WORKSHEET: Key =
    Key::new("worksheet", Kind::Switch, "Print the questions instead of asking them");
const ANSWERS: Key =
    Key::new("answers", Kind::Switch, "Print the answer key, on a page of its own");
const EXPLAIN: Key = Key::new("explain", Kind::Switch, "Show the working of right answers too");
const FORMAT: Key =
    Key::choice("format", &["text", "latex"], "How the worksheet or the key is set");
const OUT: Key = Key::new("out", Kind::Path, "Write the worksheet or the key to this file");

pub(super) const COMMANDS: &[Command] = &[Command {
    name: "practice",
    about: "Drill either role in the terminal, or print a worksheet and its answer key\n\n\
            The same flags and ‹seed› give the same questions.",
    examples: &[
        "cardtrick practice --role assistant --seed 7",
        "cardtrick practice --worksheet --rounds 12 --out sheet.txt",
        "cardtrick practice --answers --rounds 12 --explain",
        "cardtrick practice --worksheet --answers --format latex",
    ],
    keys: &[
        &[ROLE, STRATEGY, ROUNDS, keys::SEED, WORKSHEET, ANSWERS, EXPLAIN, FORMAT, OUT],
        CONVENTIONS,
        rules::RULES,
        &[keys::MAX_MEMORY],
    ],
    columns: &[],
    sweep: Sweep::Never,
    run: on_paper,
}];

/// What a drill needs, on paper or in the terminal.
pub(crate) struct Lesson {
    resolved: Resolved,
    role: Player,
    seed: u64,
    pub(crate) rounds: usize,
    /// Whether right answers come with their working.
    pub(crate) explain: bool,
    /// Whole lines that state the strategy, the rules and the convention.
    pub(crate) heading: String,
    pub(crate) notes: Vec<String>,
}

impl Lesson {
    /// Whether `params` ask for a worksheet or a key rather than a live drill.
    pub(crate) fn is_on_paper(params: &Params) -> bool {
        [WORKSHEET, ANSWERS, OUT].iter().any(|key| params.given(key.name))
            || params.text(FORMAT.name) == Some("latex")
    }

    pub(crate) fn new(params: &Params, control: &Control) -> Result<Self> {
        let rounds = match params.number(ROUNDS.name) {
            Ok(0) => return Err(Error::Invalid("‹rounds› must be at least 1".into())),
            Ok(rounds @ ..=MOST_ROUNDS) => rounds,
            _ => {
                return Err(Error::TooBig(format!(
                    "too big: ‹rounds› is past the limit of {}; run again with another ‹seed› for more",
                    grouped(&MOST_ROUNDS)
                )));
            }
        };
        let seed = params.number(keys::SEED.name)?;
        let resolved = chosen(params, false, control)?;
        Ok(Self {
            role: params.choice(ROLE.name).unwrap_or_default(),
            seed,
            rounds,
            explain: params.switch(EXPLAIN.name),
            heading: heading(&resolved, seed, params)?,
            notes: resolved.notes(params),
            resolved,
        })
    }

    pub(crate) fn drill(&self) -> Result<Drill<'_>> {
        Drill::new(&*self.resolved.strategy, &self.resolved.notation, self.role, self.seed)
    }
}

fn heading(resolved: &Resolved, seed: u64, params: &Params) -> Result<String> {
    let rules = resolved.strategy.rules();
    let followed = CONVENTIONS.iter().filter(|key| resolved.source.follows(key)).collect_vec();
    let flags = followed.iter().filter(|key| params.given(key.name)).map(|key| {
        let value = params.text(key.name).unwrap_or_default().split_whitespace().join(" ");
        format!(", {} {value}", with_flags(&key.mention()))
    });
    let mut text = format!("{}: {rules}{}; seed {seed}\n", resolved.name, flags.format(""));
    // Every strategy follows --first, and those that follow more compare cards.
    if followed.len() > 1 {
        text +=
            &format!("Cards compare {}.\n", agreed::comparison(rules.deck(), &convention(params)?));
    }
    Ok(text)
}

fn on_paper(params: &Params, control: &Control) -> Result<Report> {
    let out = params.path(OUT.name);
    let extension = out.as_deref().and_then(std::path::Path::extension);
    let ends = |wanted: &str| extension.is_some_and(|end| end.eq_ignore_ascii_case(wanted));
    if extension.is_some() && !["txt", "md", "tex"].into_iter().any(ends) {
        let cause = "a worksheet is plain text or LaTeX, so ‹out› must end in .txt or .tex";
        return Err(Error::Invalid(cause.into()));
    }
    let is_latex = ends("tex") || params.text(FORMAT.name) == Some("latex");
    let file = params.create(OUT.name)?;
    let lesson = Lesson::new(params, control)?;
    let mut drill = lesson.drill()?;
    let rounds = worksheet::deal(&mut drill, lesson.rounds, lesson.explain, control)?;
    let pages: &[Page] = match (params.switch(WORKSHEET.name), params.switch(ANSWERS.name)) {
        (_, false) => &[Page::Questions],
        (false, true) => &[Page::Answers],
        (true, true) => &[Page::Questions, Page::Answers],
    };
    let set = if is_latex { worksheet::latex } else { worksheet::text };
    let text = set(&lesson.heading, &drill.task(), &rounds, pages);
    let report = match file {
        Some(mut file) => {
            file.put(text)?;
            file.commit().map(|()| Report::default())?
        }
        None => Report::document(text),
    };
    Ok(lesson.notes.into_iter().fold(report, Report::note))
}
