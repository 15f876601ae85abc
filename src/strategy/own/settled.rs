//! The guesser's answers, fixed before the assistant plays.
//!
//! Invariant: when `encode` is shown a hand, `decode` has already answered every layout that the
//! hand could make, and is held to those answers. So nothing that the two share can win it.
//!
//! Layouts are settled a *set* at a time: all that have the same cards face up.

use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use arrayvec::ArrayVec;
use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::caller::Caller;
use crate::cards::Card;
use crate::combinatorics::{binomial, falling, order_count, order_rank};
use crate::rules::{Answer, Laid, MAX_HAND, Message, Rules};
use crate::words::{brief, grouped};
use crate::{Error, Result};

/// The most calls of `decode` that one hand may cost.
const MAX_LAYOUTS: u32 = 10_000_000;
/// Roughly what a set takes, besides its answers.
const SET_BYTES: u64 = 160;

/// The guesses for one layout, or `None` if `decode` failed. That is a fault only if it is laid.
type Said = Option<Vec<Answer>>;

pub(super) struct Settled {
    orientations: usize,
    memory: RwLock<Memory>,
}

#[derive(Default)]
struct Memory {
    /// By a set's places, sorted and unturned: for each order and turning, an index into `said`.
    sets: FxHashMap<Box<[Laid]>, Box<[u32]>>,
    said: Vec<Said>,
    indices: FxHashMap<Said, u32>,
    bytes: u64,
}

impl Settled {
    pub(super) fn new(caller: &Caller) -> Result<Self> {
        let rules = &caller.rules;
        let turns = BigUint::from(rules.orientations()).pow(rules.places() as u32);
        let orders = |up| binomial(&rules.hand().into(), up) * falling(&rules.places().into(), up);
        let layouts = face_up(rules).map(orders).sum::<BigUint>() * turns;
        if layouts > MAX_LAYOUTS.into() {
            return Err(Error::TooBig(format!(
                "too big: before encode sees a hand, decode is asked about its {} layouts, which \
                 is past the limit of {}; write {} as a script, which needs no such guard",
                brief(&layouts),
                grouped(&MAX_LAYOUTS),
                caller.functions.name,
            )));
        }
        Ok(Self { orientations: rules.orientations() as usize, memory: RwLock::default() })
    }

    /// Asks `decode` about each layout of `hand` that it has not answered yet.
    pub(super) fn settle(&self, caller: &Caller, hand: &[Card]) -> Result<()> {
        let rules = &caller.rules;
        let cards = || hand.iter().copied().map(Laid::up);
        for mut set in face_up(rules).flat_map(|up| cards().combinations(up)) {
            set.resize(rules.places(), Laid::DOWN);
            if self.read().sets.contains_key(&*set) {
                continue;
            }
            let turnings = self.orientations.pow(set.len() as u32);
            let mut answers = vec![self.write().index(None); order_count(&set) as usize * turnings];
            for message in rules.rearranged(Message::new(&set)?) {
                // No lock is held while the user's code runs.
                let said = caller.decode(&message).ok();
                caller.control.advance(0)?;
                answers[self.number(&message)] = self.write().index(said);
            }
            let mut memory = self.write();
            memory.bytes += SET_BYTES + size_of_val(&*answers) as u64;
            // Another thread may have been first.
            memory.sets.entry(set.into()).or_insert(answers.into());
            if memory.bytes > caller.control.limits().memory {
                let cause = "too big: the answers of decode are past the memory limit \
                    (‹max_memory›); play fewer hands, or write the strategy as a script";
                return Err(Error::TooBig(cause.into()));
            }
        }
        Ok(())
    }

    /// What `decode` said to `message`, which the rules can show, if it has been asked.
    pub(super) fn get(&self, message: &Message) -> Option<Said> {
        let (mut set, memory) = (unturned(message), self.read());
        set.sort_unstable();
        Some(memory.said[memory.sets.get(&*set)?[self.number(message)] as usize].clone())
    }

    /// The place of `message` among the orders and turnings of its set.
    fn number(&self, message: &Message) -> usize {
        let digit = |number, laid: &Laid| number * self.orientations + laid.turn() as usize;
        message.places().iter().fold(order_rank(&unturned(message)) as usize, digit)
    }

    fn read(&self) -> RwLockReadGuard<'_, Memory> {
        self.memory.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self) -> RwLockWriteGuard<'_, Memory> {
        self.memory.write().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Memory {
    fn index(&mut self, said: Said) -> u32 {
        *self.indices.entry(said).or_insert_with_key(|said| {
            self.bytes += 2 * said.as_deref().map_or(0, size_of_val) as u64;
            self.said.push(said.clone());
            self.said.len() as u32 - 1
        })
    }
}

fn unturned(message: &Message) -> ArrayVec<Laid, MAX_HAND> {
    message.places().iter().map(|laid| laid.turned(0)).collect()
}

/// How many cards of a layout may lie face up.
fn face_up(rules: &Rules) -> impl Iterator<Item = usize> + use<> {
    (if rules.face_down() { 0 } else { rules.shown() })..=rules.shown()
}
