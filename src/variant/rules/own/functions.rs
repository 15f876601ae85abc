//! What code of one's own looks like from here, whatever its language.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use arrayvec::ArrayVec;

use self::Role::*;
use super::face::Face;
use super::reply::{Form, Percept, Reply};
use crate::rules::{Laid, MAX_HAND};

/// A function that a user may define. The first five make a variant, and the rest a strategy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Legal,
    Seen,
    Views,
    Answer,
    Weight,
    Hide,
    Encode,
    Decode,
}

impl Role {
    pub(crate) const ALL: [Self; 8] = [Legal, Seen, Views, Answer, Weight, Hide, Encode, Decode];

    /// Those of a variant, each with the names of its parameters.
    pub(crate) const OF_RULES: [(Self, &'static [&'static str]); 5] = [
        (Legal, &["shown", "hidden"]),
        (Seen, &["shown"]),
        (Views, &["shown"]),
        (Answer, &["hidden"]),
        (Weight, &["hand"]),
    ];

    pub(crate) fn name(self) -> &'static str {
        ["legal", "seen", "views", "answer", "weight", "hide", "encode", "decode"][self as usize]
    }

    /// What the function must give.
    fn result(self) -> &'static str {
        match self {
            Legal => "true or false",
            Seen | Answer => "cards, numbers, truth values, text or lists of them",
            Views => "a list of at least one view",
            Weight => "a whole number from 0",
            Hide | Encode | Decode => "cards or their indices",
        }
    }

    /// Whether `value` is such a [result](Self::result).
    fn accepts(self, value: &Percept) -> bool {
        let is_card = |item: &&Percept| matches!(item, Percept::Card(_) | Percept::Number(_));
        match self {
            Legal => matches!(value, Percept::Truth(_)),
            // A function that ends in a semicolon, or has no `return`, would show the guesser nothing.
            Seen | Answer => *value != Percept::Card(Laid::DOWN),
            Views => matches!(value, Percept::List(views) if !views.is_empty()),
            Weight => matches!(value, Percept::Number(0..)),
            Hide | Encode | Decode => value.items().iter().all(is_card),
        }
    }
}

/// What a function is given.
#[derive(Clone, Copy)]
pub(crate) enum Argument<'a> {
    Cards(&'a [Face]),
    /// A layout, with `None` for a card that lies face down.
    Places(&'a [Option<Face>]),
    Value(u64),
}

/// Why a call has no result.
pub(crate) enum Fault {
    /// It failed, in these words, which start with the file and the line.
    Failed(String),
    /// It gave a value of this kind, which has no meaning outside its language.
    Gave(String),
}

type Call = dyn Fn(&[Argument]) -> Result<Form, Fault> + Send + Sync;

#[derive(Clone)]
struct Function {
    /// Where it is defined, to start a message: `mine.rhai, line 3`.
    origin: String,
    /// The numbers of arguments that it accepts.
    arities: Vec<usize>,
    call: Arc<Call>,
}

/// The functions of one script, one Python object or one set of closures.
#[derive(Clone, Default)]
pub(crate) struct Functions {
    pub(crate) name: String,
    by_role: [Option<Function>; Role::ALL.len()],
    /// Whether a call hands out terms for the fields of cards [when asked](super::is_symbolic).
    pub(crate) takes_terms: bool,
    /// Whether their text has the field `suit` or `red`, so that they need a deck with suits.
    pub(crate) mentions_suits: bool,
    /// The text that defines them, if they are a script.
    pub(crate) script: Option<String>,
}

impl Functions {
    pub(crate) fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub(crate) fn define(
        &mut self,
        role: Role,
        origin: String,
        arities: Vec<usize>,
        call: impl Fn(&[Argument]) -> Result<Form, Fault> + Send + Sync + 'static,
    ) {
        self.by_role[role as usize] = Some(Function { origin, arities, call: Arc::new(call) });
    }

    /// Adds a Rust closure of one list of cards.
    pub(crate) fn with<R: Into<Reply>>(
        self,
        role: Role,
        closure: impl Fn(&[Face]) -> R + Send + Sync + 'static,
    ) -> Self {
        self.with_fallible(role, move |cards, _| Ok(closure(cards).into()))
    }

    /// Adds a Rust closure that is given the cards, and for `legal` the hidden ones apart.
    pub(super) fn with_fallible(
        mut self,
        role: Role,
        closure: impl Fn(&[Face], &[Face]) -> Result<Reply, String> + Send + Sync + 'static,
    ) -> Self {
        // A closure can keep state, which a script alone cannot.
        self.script = None;
        let cause = "a closure takes only cards that lie face up; implement `Strategy`";
        let refusal = format!("{}: {cause}", self.name);
        let call = move |arguments: &[Argument]| {
            let reply = match *arguments {
                [Argument::Cards(cards)] => closure(cards, &[]),
                [Argument::Cards(shown), Argument::Cards(hidden)] => closure(shown, hidden),
                [Argument::Places(places)] if places.iter().all(Option::is_some) => {
                    let cards: ArrayVec<_, MAX_HAND> = places.iter().flatten().copied().collect();
                    closure(&cards, &[])
                }
                _ => Err(refusal.clone()),
            };
            reply.map(|reply| reply.0).map_err(Fault::Failed)
        };
        self.define(role, self.name.clone(), vec![1 + usize::from(role == Legal)], call);
        self
    }

    pub(crate) fn defines(&self, role: Role) -> bool {
        self.by_role[role as usize].is_some()
    }

    /// Whether the function can be called with so many `arguments`.
    pub(crate) fn takes(&self, role: Role, arguments: usize) -> bool {
        self.by_role[role as usize].as_ref().is_some_and(|it| it.arities.contains(&arguments))
    }

    /// Where the function is defined, to start a message.
    pub(crate) fn origin(&self, role: Role) -> &str {
        self.by_role[role as usize].as_ref().map_or(&self.name, |it| &it.origin)
    }

    /// Whether one call can leave something for a later one to find.
    pub(crate) fn can_remember(&self) -> bool {
        self.script.is_none()
    }

    /// Calls a function that is defined, and fails if its result is of the wrong kind. That of a
    /// strategy comes as one flat list, which is empty if it gave nothing.
    pub(crate) fn call(&self, role: Role, arguments: &[Argument]) -> Result<Form, String> {
        let function = self.by_role[role as usize].as_ref().expect("the role is defined");
        let misfit = |kind: &str| {
            let (origin, name, result) = (&function.origin, role.name(), role.result());
            format!("{origin}: {name} must give {result}, but gave {kind}")
        };
        let form = (function.call)(arguments).map_err(|fault| match fault {
            Fault::Failed(cause) => cause,
            Fault::Gave(kind) => misfit(&kind),
        })?;
        let (value, is_strategy) = (form.value(&[]), matches!(role, Hide | Encode | Decode));
        if role.accepts(&value) {
            return Ok(match value {
                Percept::Card(Laid::DOWN) => Form::List(Vec::new()),
                _ if is_strategy => Form::List(form.into_items()),
                _ => form,
            });
        }
        Err(misfit(match value.items().into_iter().find(|item| !role.accepts(item)) {
            _ if matches!(value, Percept::List(_)) && !is_strategy => "a list",
            Some(Percept::Truth(_)) => "true or false",
            Some(Percept::Number(..0)) => "a negative number",
            Some(Percept::Number(_)) => "a number",
            Some(Percept::Text(_)) => "text",
            Some(Percept::Card(laid)) if laid.card().is_some() => "a card",
            _ => "nothing",
        }))
    }
}

/// A function must depend on its cards alone, so a panic in it can leave nothing half changed.
impl RefUnwindSafe for Functions {}

impl fmt::Debug for Functions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}
