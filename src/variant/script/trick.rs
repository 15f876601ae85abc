//! A script as a rule or a strategy of the card trick.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use itertools::{Itertools, iproduct};
use rhai::{Array, Dynamic, Engine};

use super::limits::{Limits, Outcome};
use super::program::{Program, source};
use super::terms::TRANSPARENT;
use super::words::{kind, written};
use crate::files::Disk;
use crate::rules::{Argument, Face, Fault, Form, Functions, Laid, OwnRule, Percept, Role};
use crate::strategy::own::OwnStrategy;
use crate::{Error, Result};

const LIMITS: Limits = Limits { steps: 2_000_000, time: Duration::from_secs(1), size: 10_000 };

/// A Rhai script whose syntax is right. It may define a rule, a strategy or both.
///
/// It reaches no files and prints nothing, and a call that takes too many steps, too much time or
/// too much memory is stopped with an error.
#[derive(Debug)]
pub struct Script {
    functions: Arc<Functions>,
    /// Each function that nothing calls, and where it is defined.
    unused: Vec<(String, String)>,
}

impl Script {
    /// Compiles `text`, which messages and output call `name`.
    pub fn new(name: &str, text: &str) -> Result<Self> {
        let program = Program::new(name, text, LIMITS, register)?;
        let is_own = |word: &str| word.starts_with('.') || program.arities(word).next().is_some();
        let is_transparent = |word: &str| TRANSPARENT.split_whitespace().contains(&word);
        let mut functions = Functions::named(name);
        functions.takes_terms = program.uses.iter().all(|it| is_own(it) || is_transparent(it));
        functions.mentions_suits = program.uses.contains(".suit") || program.uses.contains(".red");
        functions.script = Some(program.text().into());
        for role in Role::ALL.into_iter().filter(|role| is_own(role.name())) {
            let (name, program) = (role.name(), program.clone());
            functions.define(
                role,
                program.origin(name),
                program.arities(name).collect(),
                move |given| {
                    let value = program.call_with(name, || given.iter().map(argument).collect());
                    form(value.map_err(Fault::Failed)?).map_err(|it| Fault::Gave(kind(&it).into()))
                },
            );
        }
        let unused = program.unused_functions().map(|name| (name.into(), program.origin(name)));
        Ok(Self { functions: functions.into(), unused: unused.collect() })
    }

    /// Compiles the file at `path`.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::new(&path.as_ref().display().to_string(), &source(&Disk, path.as_ref())?)
    }

    /// The variant that its `legal`, `seen`, `views`, `answer` and `weight` define.
    pub fn rule(&self) -> Result<OwnRule> {
        let functions = &*self.functions;
        // A misspelt function would be passed over, and the verdict would be that of another variant.
        for ((unused, origin), (role, _)) in iproduct!(&self.unused, Role::OF_RULES) {
            let name = role.name();
            if !functions.defines(role) && strsim::osa_distance(&unused.to_lowercase(), name) <= 1 {
                let cause = format!("nothing calls {unused}; is it meant to be {name}?");
                return Err(Error::UserCode(format!("{origin}: {cause}")));
            }
        }
        OwnRule::of(functions.clone(), [functions.script.as_deref(), None]).checked()
    }

    /// The strategy that its `encode(hand)` and `decode(shown)`, or its `hide(hand)`, define.
    pub fn strategy(&self) -> OwnStrategy {
        OwnStrategy(self.functions.clone())
    }
}

/// Gives `engine` the type `card`. Each property is read only when the script asks for it.
fn register(engine: &mut Engine) {
    engine
        .register_type_with_name::<Face>("card")
        .register_get("index", |card: &mut Face| i64::from(card.index()))
        .register_get("rank", |card: &mut Face| i64::from(card.rank()))
        .register_get("suit", |card: &mut Face| i64::from(card.suit()))
        .register_get("red", |card: &mut Face| card.red())
        .register_get("joker", |card: &mut Face| card.joker())
        .register_get("turn", |card: &mut Face| i64::from(card.turn()))
        .register_fn("turned", |card: &mut Face, turn: i64| -> Outcome<Face> {
            let turn = turn.try_into().map_err(|_| format!("there is no orientation {turn}"))?;
            Ok(card.turned(turn))
        });
    for name in ["to_string", "to_debug"] {
        engine.register_fn(name, |card: Face| written(&Dynamic::from(card)));
    }
}

fn argument(argument: &Argument) -> Dynamic {
    match *argument {
        Argument::Cards(cards) => {
            Dynamic::from_array(cards.iter().copied().map(Dynamic::from).collect())
        }
        Argument::Places(places) => {
            let place = |face: &Option<Face>| face.map_or(Dynamic::UNIT, Dynamic::from);
            Dynamic::from_array(places.iter().map(place).collect())
        }
        Argument::Value(value) => Dynamic::from_int(value as i64),
    }
}

/// What a function returned, or else the part of it that has no meaning outside the script.
fn form(value: Dynamic) -> Result<Form, Dynamic> {
    let constant = if let Ok(truth) = value.as_bool() {
        Percept::Truth(truth)
    } else if let Ok(number) = value.as_int() {
        Percept::Number(number)
    } else if value.is_unit() {
        Percept::Card(Laid::DOWN)
    } else if value.is_string() || value.is_char() {
        Percept::Text(value.to_string())
    } else if value.is_array() {
        let parts = value.try_cast_result::<Array>()?;
        return parts.into_iter().map(form).collect::<Result<_, _>>().map(Form::List);
    } else {
        let face = value.try_cast_result().map(Form::Face);
        return face.or_else(|value| value.try_cast_result().map(Form::Term));
    };
    Ok(Form::Constant(constant))
}
