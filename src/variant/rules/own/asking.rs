//! What the rules ask of a user's functions, and what holds where there is no such function.

use std::sync::OnceLock;

use arrayvec::ArrayVec;
use itertools::Itertools;

use super::face::Face;
use super::functions::{Argument, Role};
use super::masks::Partitions;
use super::reply::{Form, Percept};
use super::rule::OwnRule;
use super::term::Reads;
use super::tree::{Call, Tree};
use crate::cards::{Card, Notation};
use crate::rules::{Answer, Laid, Layout, MAX_HAND, Message, Play, Rules, Situation};
use crate::{Error, Result};

type Faces = ArrayVec<Face, MAX_HAND>;

impl Rules {
    /// The user's variant, if it has the function of this `role`.
    #[inline]
    fn own(&self, role: Role) -> Option<&OwnRule> {
        self.rule().filter(|rule| rule.has(role))
    }

    /// Whether the user's variant has the function of this `role`.
    #[inline]
    pub(crate) fn has(&self, role: Role) -> bool {
        self.own(role).is_some()
    }

    /// Whether the user's variant changes what the guesser sees or must say.
    #[inline]
    pub(crate) fn changes_guesser(&self) -> bool {
        self.has(Role::Seen) || self.has(Role::Views) || self.has(Role::Answer)
    }

    /// These rules without the user's functions of these `roles`.
    pub(crate) fn without(&self, roles: &[Role]) -> Self {
        self.with_rule(self.rule().and_then(|rule| rule.without(roles)).as_ref())
    }

    /// Whether the user's constraint allows `play`.
    #[inline]
    pub(crate) fn allows(&self, play: &Play) -> Result<bool> {
        if !self.has(Role::Legal) {
            return Ok(true);
        }
        let hidden = play.hidden.iter().copied().map(Laid::up);
        let places = play.message.0.iter().copied().chain(hidden);
        self.with_faces(places, |faces| self.allows_faces(faces))
    }

    /// [`allows`](Self::allows), given the faces in the order laid and then the hidden cards.
    #[inline]
    pub(crate) fn allows_faces(&self, faces: &[Face]) -> Result<bool> {
        let allowed =
            self.ask(Role::Legal, |tree, call| tree.read(faces, call, |it, _| it.is_true()));
        Ok(allowed?.unwrap_or(true))
    }

    /// Those of the `open` sets of `hidden` cards that the constraint allows behind the `shown` ones.
    #[inline]
    pub(crate) fn allowed_among(
        &self,
        shown: &[Face],
        open: u64,
        hidden: &mut Partitions,
    ) -> Result<u64> {
        let allowed = self
            .ask(Role::Legal, |tree, call| tree.holds_for(&tree.root, shown, open, hidden, call));
        Ok(allowed?.unwrap_or(open))
    }

    /// All that the guesser may perceive when `message` is laid, once each.
    pub fn percepts(&self, message: &Message) -> Result<Vec<Percept>> {
        let shown = || message.0.iter().copied();
        if let Some(Percept::List(views)) = self.value(Role::Views, shown())? {
            return Ok(views.into_iter().sorted_unstable().dedup().collect());
        }
        Ok(match self.value(Role::Seen, shown())? {
            Some(seen) => vec![seen],
            None => self.views(message).into_iter().map(|view| Percept::of_cards(view.0)).collect(),
        })
    }

    /// What the guesser must say where naming the cards would be `answer`. With an extra value it is a
    /// list of that and the value.
    pub fn required(&self, answer: &Answer) -> Result<Percept> {
        let said = self.said(&answer.hidden)?;
        Ok(if self.extra() > 1 {
            Percept::List(vec![said, Percept::Number(answer.extra as i64)])
        } else {
            said
        })
    }

    /// What the guesser must say of the `hidden` cards.
    pub(crate) fn said(&self, hidden: &[Card]) -> Result<Percept> {
        let hidden = || hidden.iter().copied().map(Laid::up);
        Ok(self.value(Role::Answer, hidden())?.unwrap_or_else(|| Percept::of_cards(hidden())))
    }

    /// The user's weight of the hand of `situation`, which multiplies its [deals](Self::weight).
    #[inline]
    pub fn own_weight(&self, situation: &Situation) -> Result<u64> {
        let weight = self.value(Role::Weight, situation.hand.iter().copied().map(Laid::up))?;
        Ok(if let Some(Percept::Number(weight)) = weight { weight as u64 } else { 1 })
    }

    /// All that the results of the user's functions have depended on under these rules so far.
    pub(crate) fn reads(&self) -> Reads {
        self.cache
            .trees
            .iter()
            .filter_map(OnceLock::get)
            .fold(Reads::NOTHING, |all, it| all | it.reads())
    }

    /// Whether the constraint has so far been decided by the shown cards alone.
    pub(crate) fn ignores_hidden_cards(&self) -> bool {
        self.cache.trees[Role::Legal as usize]
            .get()
            .is_none_or(|tree| tree.slots() >> self.shown() == 0)
    }

    /// For each shown card's place, the first place with which the constraint's tree so far proves that
    /// it can be exchanged.
    pub(crate) fn alike_places(&self) -> Vec<usize> {
        let tree = self.cache.trees[Role::Legal as usize].get();
        let first =
            |place| (0..place).find(|&it| tree.is_some_and(|tree| tree.is_symmetric(it, place)));
        (0..self.shown()).map(|place| first(place).unwrap_or(place)).collect()
    }

    /// Why one of the user's functions has had to be called again and again, if one has.
    pub(crate) fn slowness(&self) -> Option<String> {
        let of = |(role, _): (Role, _)| {
            self.cache.trees[role as usize].get()?.slowness(&self.rule()?.functions, role)
        };
        Role::OF_RULES.into_iter().find_map(of)
    }

    /// The faces among `places`, as a function is given them.
    pub(crate) fn faces(&self, places: impl Iterator<Item = Laid>) -> Faces {
        self.with_faces(places, Faces::clone)
    }

    /// Lends those faces to `look`, which spares the copy of a large array.
    #[inline]
    pub(crate) fn with_faces<T>(
        &self,
        places: impl Iterator<Item = Laid>,
        look: impl FnOnce(&Faces) -> T,
    ) -> T {
        let mut faces = Faces::new();
        let face = |laid: Laid| Some(Face::new(self.deck(), laid.card()?, laid.turn()));
        places.filter_map(face).for_each(|face| faces.push(face));
        look(&faces)
    }

    /// What the function of this `role` gives for `places`, if there is such a function.
    #[inline]
    fn value(&self, role: Role, places: impl Iterator<Item = Laid>) -> Result<Option<Percept>> {
        self.ask(role, |tree, call| self.with_faces(places, |it| tree.read(it, call, Form::value)))
    }

    /// The answer to a `question` about the tree of this `role`, if there is such a function.
    #[inline]
    fn ask<T>(
        &self,
        role: Role,
        question: impl FnOnce(&Tree, Call) -> Result<T, String>,
    ) -> Result<Option<T>> {
        let Some(rule) = self.own(role) else { return Ok(None) };
        let new = || Tree::new(self.deck(), self.orientations(), rule.functions.takes_terms);
        let tree = self.cache.trees[role as usize].get_or_init(new);
        let answer = question(tree, &|faces| self.call(rule, role, faces));
        if self.deck().suits().is_none() {
            rule.note_numbered(tree.reads())?;
        }
        answer.map(Some).map_err(Error::UserCode)
    }

    /// One call of the code itself. A circle is put to `legal` from each of its places.
    fn call(&self, rule: &OwnRule, role: Role, faces: &[Face]) -> Result<Form, String> {
        let parameters = Role::OF_RULES[role as usize].1;
        let call = |lists: [&[Face]; 2]| {
            let arguments = &lists.map(Argument::Cards)[..parameters.len()];
            rule.functions.call(role, arguments).map_err(|cause| {
                let notation = Notation::new(self.deck());
                let mut given = parameters.iter().zip(lists).map(|(name, faces)| {
                    let cards = Message(faces.iter().map(|it| it.laid(&[])).collect());
                    format!("{name} {}", cards.to_text(&notation))
                });
                format!("{cause} (given {})", given.join(" and "))
            })
        };
        if role != Role::Legal {
            return call([faces, &[]]);
        }
        let (shown, hidden) = faces.split_at(self.shown());
        let mut form = call([shown, hidden])?;
        let mut starts = (1..shown.len()).filter(|_| self.layout() == Layout::Circle);
        while let Some(start) = starts.next().filter(|_| !form.is_true()) {
            form = call([&[&shown[start..], &shown[..start]].concat(), hidden])?;
        }
        Ok(form)
    }

    /// `view` as a layout, if it is a list of as many cards as a layout has places.
    pub(crate) fn as_layout(&self, view: &Percept) -> Option<Message> {
        let Percept::List(places) = view else { return None };
        let laid = |it: &Percept| if let Percept::Card(laid) = it { Some(*laid) } else { None };
        (places.len() == self.places())
            .then(|| places.iter().map(laid).collect::<Option<_>>())?
            .map(Message)
    }
}
