//! Calling a user's functions under some rules.

use std::sync::Arc;

use arrayvec::ArrayVec;
use itertools::Itertools;

use super::choice::Choice;
use super::reply::Items;
use crate::cards::{Card, Notation};
use crate::rules::{
    Answer, Argument, Call, Cards, Chooser, Face, Form, Functions, Laid, MAX_HAND, Message, Play,
    Role, Rules, Situation, Tree,
};
use crate::{Control, Error, Result};

pub(super) struct Caller {
    pub(super) functions: Arc<Functions>,
    pub(super) rules: Rules,
    pub(super) control: Control,
    /// What stands in for the assistant's function and for the guesser's, if they can be traced.
    trees: [Tree; 2],
}

impl Caller {
    pub(super) fn new(functions: &Arc<Functions>, rules: &Rules, control: &Control) -> Self {
        let tree = || Tree::new(rules.deck(), rules.orientations(), functions.takes_terms);
        let trees = [tree(), tree()];
        Self { functions: functions.clone(), rules: rules.clone(), control: control.quiet(), trees }
    }

    /// Fails unless the function takes what these rules give it.
    pub(super) fn check(&self, role: Role) -> Result<()> {
        let mut parameters = vec![if role == Role::Decode { "shown" } else { "hand" }];
        if role == Role::Encode && self.rules.chooser() == Chooser::Audience {
            parameters.push("picked");
        }
        if role != Role::Decode && self.rules.extra() > 1 {
            parameters.push("value");
        }
        if self.functions.takes(role, parameters.len()) {
            return Ok(());
        }
        let (origin, name) = (self.functions.origin(role), role.name());
        Err(Error::Invalid(format!("{origin}: these rules call {name}({})", parameters.join(", "))))
    }

    pub(super) fn encode(&self, situation: &Situation) -> Result<Option<Play>> {
        // Functions that can share state are guarded in another way, which needs every call.
        let is_traced = !self.functions.can_remember();
        self.assist(Role::Encode, situation, is_traced, |items| items.play(&situation.hand))
    }

    /// The guesses for `message`.
    pub(super) fn decode(&self, message: &Message) -> Result<Vec<Answer>> {
        let call = |faces: &[Face]| {
            let mut faces = faces.iter().copied();
            let places = message.places().iter().map(|laid| laid.card().and_then(|_| faces.next()));
            let places: ArrayVec<_, MAX_HAND> = places.collect();
            self.functions.call(Role::Decode, &[Argument::Places(&places)])
        };
        let has_backs = self.rules.face_down() || message.cards().count() < message.0.len();
        let is_traced = !self.functions.can_remember() && !has_backs;
        let places = message.places().iter().copied();
        let answers = self.ask(Role::Decode, places, is_traced, &call, |items| items.answers());
        self.control.advance(0)?;
        answers.map_err(|cause| given(&cause, "shown", &message.to_text(&self.notation())))
    }

    #[inline]
    fn choose(&self, situation: &Situation, is_traced: bool) -> Result<Option<Cards>> {
        self.assist(Role::Hide, situation, is_traced, |items| items.hidden(&situation.hand))
    }

    /// Calls one of the assistant's functions, or its tree if it `is_traced` and takes only cards.
    #[inline]
    fn assist<T>(
        &self,
        role: Role,
        situation: &Situation,
        is_traced: bool,
        read: impl FnOnce(Items) -> Result<T, String>,
    ) -> Result<T> {
        let (has_pick, has_value) = (situation.pick != 0, self.rules.extra() > 1);
        let call = |hand: &[Face]| {
            self.rules.with_faces(situation.picked().map(Laid::up), |picked| {
                let mut arguments = ArrayVec::<_, 3>::from_iter([Argument::Cards(hand)]);
                arguments.extend(has_pick.then_some(Argument::Cards(picked)));
                arguments.extend(has_value.then_some(Argument::Value(situation.extra)));
                self.functions.call(role, &arguments)
            })
        };
        let hand = situation.hand.iter().copied().map(Laid::up);
        let result = self.ask(role, hand, is_traced && !has_pick && !has_value, &call, read);
        self.control.advance(0)?;
        result.map_err(|it| given(&it, "hand", &situation.describe(&self.rules, &self.notation())))
    }

    /// What `read` makes of the result that `call`, or its tree, gives for `places`.
    #[inline]
    fn ask<T>(
        &self,
        role: Role,
        places: impl Iterator<Item = Laid>,
        is_traced: bool,
        call: Call,
        read: impl FnOnce(Items) -> Result<T, String>,
    ) -> Result<T, String> {
        let read = |form: &Form, faces: &[Face]| {
            let misread = |it| format!("{}: {} {it}", self.functions.origin(role), role.name());
            read(Items::new(form, faces, &self.rules)).map_err(misread)
        };
        self.rules.with_faces(places, |faces| match is_traced {
            true => self.trees[usize::from(role == Role::Decode)].read(faces, call, read)?,
            false => read(&call(faces)?, &[]),
        })
    }

    fn notation(&self) -> Notation {
        Notation::new(self.rules.deck())
    }
}

/// The failure of a function whose `parameter` was these `cards`.
fn given(cause: &str, parameter: &str, cards: &str) -> Error {
    Error::UserCode(format!("{cause} (given {parameter} {cards})"))
}

impl Choice for Caller {
    fn slowness(&self) -> Option<String> {
        let assistant =
            if self.functions.defines(Role::Encode) { Role::Encode } else { Role::Hide };
        let mut trees = self.trees.iter().zip([assistant, Role::Decode]);
        trees.find_map(|(tree, role)| tree.slowness(&self.functions, role))
    }

    fn hide(&self, situation: &Situation) -> Result<Option<Cards>> {
        self.choose(situation, true)
    }

    /// A function that remembered the hand that was dealt could keep every rival off its shown set.
    /// So one that is able to remember is asked twice, with an unrelated hand in between.
    fn hide_guarded(&self, situation: &Situation) -> Result<Option<Cards>> {
        if !self.functions.can_remember() {
            return self.hide(situation);
        }
        let first = self.choose(situation, false)?;
        let deck = u64::from(self.rules.deck().len());
        let opposite = |card: &Card| Card(((u64::from(card.0) + deck / 2) % deck) as u32);
        let hand = situation.hand.iter().map(opposite).sorted().collect();
        self.choose(&Situation { hand, ..situation.clone() }, false)?;
        if self.choose(situation, false)? == first {
            return Ok(first);
        }
        Err(Error::UserCode(format!(
            "{}: hide gave two answers for the hand {}; it must depend on the hand alone",
            self.functions.origin(Role::Hide),
            situation.describe(&self.rules, &self.notation())
        )))
    }
}
