//! What a user's function gives back.

use itertools::Itertools;

use super::face::Face;
use super::term::{Field, Reads, Term};
use crate::cards::{Card, Notation};
use crate::rules::Laid;

/// What a guesser perceives or says, or any other value that a function of one's own has given.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Percept {
    /// A truth value.
    Truth(bool),
    /// A whole number.
    Number(i64),
    /// A string.
    Text(String),
    /// A card as it lies, or a back, which a script writes as nothing.
    Card(Laid),
    /// A list of any of these.
    List(Vec<Percept>),
}

impl Percept {
    /// These cards as a list.
    pub(crate) fn of_cards(cards: impl IntoIterator<Item = Laid>) -> Self {
        Self::List(cards.into_iter().map(Self::Card).collect())
    }

    /// All that it holds at any depth, in order, but for the lists themselves.
    pub(crate) fn items(&self) -> Vec<&Self> {
        match self {
            Self::List(parts) => parts.iter().flat_map(Self::items).collect(),
            item => vec![item],
        }
    }

    /// The value as people write it: `[7S, true, 3]`.
    pub fn to_text(&self, notation: &Notation) -> String {
        self.written(notation, "")
    }

    /// A text that no other value has, since a number is marked where a card could look like it.
    pub(crate) fn to_typed_text(&self, notation: &Notation) -> String {
        self.written(notation, "number ")
    }

    fn written(&self, notation: &Notation, mark: &str) -> String {
        match self {
            Self::Truth(truth) => truth.to_string(),
            Self::Number(number) => format!("{mark}{number}"),
            Self::Text(text) => format!("{text:?}"),
            Self::Card(laid) => laid.to_text(notation),
            Self::List(parts) => {
                format!("[{}]", parts.iter().map(|it| it.written(notation, mark)).join(", "))
            }
        }
    }

    /// A few bytes that no other value has.
    pub(crate) fn key(&self) -> Box<[u8]> {
        let mut key = Vec::with_capacity(32);
        self.write_key(&mut key);
        key.into()
    }

    fn write_key(&self, key: &mut Vec<u8>) {
        let mut put = |kind: u8, number: i64| {
            key.push(kind);
            leb128::write::signed(key, number).expect("a vector takes any bytes");
        };
        match self {
            Self::Truth(truth) => put(0, (*truth).into()),
            Self::Number(number) => put(1, *number),
            Self::Text(text) => {
                put(2, text.len() as i64);
                key.extend(text.bytes());
            }
            Self::Card(laid) => {
                let card = laid.card().map_or(-1, |card| card.index().into());
                put(3, card);
                if laid.turn() > 0 {
                    put(4, laid.turn().into());
                }
            }
            Self::List(parts) => {
                put(5, parts.len() as i64);
                parts.iter().for_each(|part| part.write_key(key));
            }
        }
    }
}

/// What a function of one's own returns.
///
/// It is made from a [`Face`], a [`Card`], a [`Laid`] card, a number, a truth value or a string, or
/// from an array, a vector or a tuple of those. From a strategy, a number is the index of a card, and
/// `None` and an empty list say that there is no play, or no answer.
#[derive(Clone, Debug)]
pub struct Reply(pub(crate) Form);

/// A value in which the cards of the call, and numbers computed from them, are still known as such.
#[derive(Clone, Debug)]
pub(crate) enum Form {
    Constant(Percept),
    Face(Face),
    Term(Term),
    List(Vec<Form>),
}

impl Form {
    /// Its value on these `faces`. If there are none, that on the cards of the call that gave it.
    pub(crate) fn value(&self, faces: &[Face]) -> Percept {
        match self {
            Self::Constant(value) => value.clone(),
            Self::Face(face) => Percept::Card(face.laid(faces)),
            Self::Term(term) if faces.is_empty() => Percept::Number(term.value),
            Self::Term(term) => {
                Percept::Number(term.formula.value(|slot, it| faces[slot].peek(it)))
            }
            Self::List(parts) => Percept::List(parts.iter().map(|it| it.value(faces)).collect()),
        }
    }

    #[inline]
    pub(super) fn is_true(&self) -> bool {
        matches!(self, Self::Constant(Percept::Truth(true)))
    }

    /// All that it holds at any depth, in order, but for the lists themselves.
    pub(super) fn into_items(self) -> Vec<Self> {
        match self {
            Self::List(parts) => parts.into_iter().flat_map(Self::into_items).collect(),
            item => vec![item],
        }
    }

    /// Its value, for which all that is in it is read.
    #[cfg(feature = "python")]
    pub(crate) fn resolve(&self) -> Percept {
        match self {
            Self::Constant(_) => {}
            Self::Face(face) => _ = (face.index(), face.turn()),
            Self::Term(term) => _ = term.resolve(),
            Self::List(parts) => return Percept::List(parts.iter().map(Self::resolve).collect()),
        }
        self.value(&[])
    }

    /// What its numbers tell of the cards. A card that is handed back as it came has not been read.
    pub(super) fn reads(&self) -> Reads {
        match self {
            // A card that the code has made for itself is no card of the call, whichever those are.
            Self::Constant(Percept::Card(laid)) if laid.card().is_some() => Reads::of(Field::Index),
            Self::Constant(Percept::Number(_)) => Reads::GIVES_NUMBER,
            Self::Constant(_) => Reads::NOTHING,
            Self::Face(face) => face.reads_in_reply(),
            Self::Term(term) => term.reads_in_reply(),
            Self::List(parts) => parts.iter().fold(Reads::NOTHING, |all, it| all | it.reads()),
        }
    }
}

impl From<Face> for Reply {
    fn from(face: Face) -> Self {
        Self(Form::Face(face))
    }
}

/// Makes a reply from each of these types, as the constant that its expression gives.
macro_rules! from_constant {
    ($($type:ty: |$value:ident| $percept:expr;)*) => {$(
        impl From<$type> for Reply {
            fn from($value: $type) -> Self {
                Self(Form::Constant($percept))
            }
        }
    )*};
}

from_constant! {
    Laid: |laid| Percept::Card(laid);
    Card: |card| Percept::Card(Laid::up(card));
    u32: |number| Percept::Number(number.into());
    i64: |number| Percept::Number(number);
    bool: |truth| Percept::Truth(truth);
    &str: |text| Percept::Text(text.into());
    String: |text| Percept::Text(text);
}

impl<T: Into<Self>> From<Option<T>> for Reply {
    fn from(reply: Option<T>) -> Self {
        reply.map_or(Self(Form::List(Vec::new())), Into::into)
    }
}

impl<T: Into<Self>> From<Vec<T>> for Reply {
    fn from(parts: Vec<T>) -> Self {
        Self(Form::List(parts.into_iter().map(|part| part.into().0).collect()))
    }
}

impl<T: Into<Self>, const N: usize> From<[T; N]> for Reply {
    fn from(parts: [T; N]) -> Self {
        Vec::from(parts).into()
    }
}

impl<A: Into<Self>, B: Into<Self>> From<(A, B)> for Reply {
    fn from((a, b): (A, B)) -> Self {
        [a.into(), b.into()].into()
    }
}
