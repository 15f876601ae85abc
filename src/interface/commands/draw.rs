//! The `draw` command.

use std::path::Path;

use super::choice::{STRATEGY, chosen};
use super::conventions;
use super::registry::MATCHING;
use super::strategies::{Source, resolve};
use crate::commands::rules;
use crate::draw::{self, Format};
use crate::request::{Command, Key, Kind, Params, Report, Sweep, keys};
use crate::rules::Dealer;
use crate::strategy::{Convention, Cyclic, Strategy};
use crate::{Control, Error, Result};

pub(super) const COMMANDS: &[Command] = &[Command {
    name: "draw",
    about: "Draw a picture for a slide, a handout or a paper, as SVG\n\n\
            `matching` is the graph of a small game's hands and messages with a maximum matching, \
            and `violator` marks its Hall violator. `classes` is the graph of symmetry classes \
            with its flow, for any size. `cycle` shows how cyclic plays one hand, and `crib` is a \
            crib sheet for any rule and convention. For PDF, pipe the picture to \
            `rsvg-convert -f pdf`.",
    examples: &[
        "cardtrick draw matching --deck 8 --hand 3 --out matching.svg",
        "cardtrick draw classes --deck 56 --signal suit --out classes.svg",
        "cardtrick draw cycle 7S KS QH 8C 3D --out cycle.svg",
        "cardtrick draw crib --suit-order DCHS --ace high --out crib.svg",
        "cardtrick draw crib --strategy sum --deck 124 --out crib.svg",
        "cardtrick draw violator --deck 9 --hand 3 --print --out figure.svg",
    ],
    keys: &[
        &[PICTURE, CARDS, OUT, DOT, PRINT, CRIB],
        rules::RULES,
        conventions::CONVENTIONS,
        &[keys::SEED, keys::MAX_CLASSES],
    ],
    columns: &[],
    sweep: Sweep::Never,
    run,
}];

const PICTURES: &[&str] = &["matching", "violator", "classes", "cycle", "crib"];
const PICTURE: Key =
    Key::new("picture", Kind::Choice(PICTURES), "What to draw").positional().required();
const CARDS: Key =
    Key::new("cards", Kind::Words, "For `cycle`, the hand [default: one dealt from ‹seed›]")
        .positional();
const OUT: Key =
    Key::new("out", Kind::Path, "Write to this .svg or .dot file, not to standard output");
const DOT: Key = Key::new("dot", Kind::Switch, "Give a graph in Graphviz's DOT language");

const PRINT: Key = Key::new(
    "print",
    Kind::Switch,
    "Draw for one column of a journal: 84 mm wide, in black and grey",
);
const CRIB: Key = Key::new(
    STRATEGY.name,
    STRATEGY.kind,
    "For `crib`, the name of a rule or a script of `invent` [default: mulcahy with ‹face_down›, \
     or else as for `encode`]",
);

/// The deals that are tried for a hand that cyclic can play.
const DEALS: usize = 10_000;

fn run(params: &Params, control: &Control) -> Result<Report> {
    let out = params.path(OUT.name);
    let format = match (format(out.as_deref(), params.switch(DOT.name))?, params.switch(PRINT.name))
    {
        (Format::Dot, true) => {
            return Err(Error::Invalid("‹print› is for SVG, not for DOT".into()));
        }
        (_, true) => Format::Print,
        (format, false) => format,
    };
    let (file, mut report) = (params.create(OUT.name)?, Report::default());
    let document = picture(params, format, &mut report.notes, control)?;
    let Some(mut file) = file else { return Ok(Report { document: Some(document), ..report }) };
    file.put(document)?;
    file.commit()?;
    Ok(report)
}

fn format(out: Option<&Path>, dot: bool) -> Result<Format> {
    let extension = out.and_then(Path::extension).map(|end| end.to_string_lossy().to_lowercase());
    match (extension.as_deref(), dot) {
        (Some("dot" | "gv"), _) | (None, true) => Ok(Format::Dot),
        (Some("svg") | None, false) => Ok(Format::Svg),
        (Some("svg"), true) => Err(Error::Invalid("‹dot› contradicts an ‹out› in .svg".into())),
        (Some(_), _) => Err(Error::Invalid(
            "‹out› must end in .svg or .dot; `rsvg-convert -f pdf -o figure.pdf figure.svg` then gives \
             PDF, and `-f png` gives PNG"
                .into(),
        )),
    }
}

fn picture(
    params: &Params,
    format: Format,
    notes: &mut Vec<String>,
    control: &Control,
) -> Result<String> {
    let (rules, convention) = (params.rules()?, conventions::convention(params)?);
    let (notation, cards) = (params.notation(&rules), params.words(CARDS.name).join(" "));
    match params.text(PICTURE.name).unwrap_or_default() {
        picture if picture != "cycle" && !cards.is_empty() => {
            Err(Error::Invalid(format!("`draw {picture}` takes no cards; `draw cycle` does")))
        }
        picture if picture != "crib" && params.given(CRIB.name) => {
            Err(Error::Invalid(format!("`draw {picture}` takes no ‹strategy›; `draw crib` does")))
        }
        "matching" => draw::matching(&rules, &notation, format, control),
        "violator" => draw::violator(&rules, &notation, format, control),
        "classes" => draw::classes(&rules, format, control),
        "cycle" => cycle(&Cyclic::new(&rules, &convention)?, &cards, format, params),
        _ if format == Format::Dot => {
            Err(Error::Invalid("`draw crib` is not a graph, so it has no DOT form".into()))
        }
        _ => crib(params, convention, notes, control),
    }
}

fn crib(
    params: &Params,
    convention: Convention,
    notes: &mut Vec<String>,
    control: &Control,
) -> Result<String> {
    // A table has no instructions, which is known without the work of finding or reading it.
    if let Some(word) = params.text(CRIB.name)
        && let source = Source::named(word, params)?
        && (source.entry().is_some_and(|it| it.names[0] == MATCHING)
            || matches!(source, Source::File(_)))
    {
        return Err(draw::no_recipe(word));
    }
    let resolved = match params.switch("face_down") && !params.given(CRIB.name) {
        true => resolve("mulcahy", params, control)?,
        false => chosen(params, false, control)?,
    };
    notes.extend(resolved.notes(params));
    if params.switch(PRINT.name) {
        notes.push(
            "‹print› has no effect on a crib sheet, which is a whole page and reads in grey".into(),
        );
    }
    let (strategy, seed) = (&*resolved.strategy, params.number(keys::SEED.name)?);
    let is_followed = conventions::ORDER.iter().all(|key| resolved.source.follows(key));
    let convention = if is_followed { convention } else { Convention::default() };
    draw::recipe(&resolved.name, strategy, &convention, &resolved.notation, seed)
}

fn cycle(cyclic: &Cyclic, cards: &str, format: Format, params: &Params) -> Result<String> {
    let (rules, notation) = (cyclic.rules(), params.notation(cyclic.rules()));
    let hand = if cards.is_empty() {
        let mut dealer = Dealer::new(rules, params.number(keys::SEED.name)?)?;
        let playable = (0..DEALS)
            .map(|_| dealer.deal())
            .find(|hand| matches!(cyclic.encode(hand), Ok(Some(_))));
        playable.unwrap_or_else(|| dealer.deal())
    } else {
        rules.situation(&rules.read_cards(&notation, cards, rules.hand(), "a hand")?, &[], 0)?
    };
    draw::cycle(cyclic, &hand, &notation, format)
}
