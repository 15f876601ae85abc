//! A user's variant that only compares and rearranges the shown cards, as a code.
//!
//! Such a variant treats every shown set alike, and only changes how many of its layouts can be told
//! apart. That is what a heckler does, so it is decided in the same way, on classes and at any size.
//!
//! The functions are run on every order of one shown set. If their [trees](super::own) have tested
//! nothing but which of two shown cards is the lower, then any other set takes the same paths, which
//! proves the symmetry. Each view must also hold all the shown cards, so that no two sets share one.

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::code_search::MAX_ROWS;
use super::heckler_code::HecklerCode;
use super::own::{Percept, Reads};
use super::parameters::Variation::*;
use super::{Cards, Laid, MAX_HAND, Play, Rules, ShownSet};
use crate::cards::Card;
use crate::{Control, Result};

/// The most shown cards whose orders are all tried.
const MAX_SHOWN: usize = 9;

/// The orders that are tried first. Most variants that read more show it at once.
const FIRST_ORDERS: u64 = 24;

/// The views of one order, by their [keys](Percept::key).
type Ball = Vec<Box<[u8]>>;

impl Rules {
    /// The same game under built-in rules, with a code in place of the user's functions, if they
    /// have that symmetry. Its tables are not strategies for the user's variant until their guesser is
    /// taught its views.
    pub(crate) fn as_code(&self, control: &Control) -> Result<Option<Self>> {
        let admitted = [Hidden, Audience, Orientations, Extra, Guesses, Constraint, Seen];
        let is_small = self.shown() <= MAX_SHOWN && self.hand() <= MAX_HAND;
        if self.rule().is_none() || !self.varies_only_by(&admitted) || !is_small {
            return Ok(None);
        }
        // New trees, so that what they have read is what these orders make them read.
        let (rules, plain) = (self.with_rule(self.rule()), self.with_rule(None));
        let shown: Cards = (0..self.shown() as u32).map(Card).collect();
        let set = ShownSet::new(&plain, &shown, None);
        // An index may stand for its card, if that has no turn to show and no other number can equal it.
        let gives_indices = || {
            self.orientations() == 1 && !rules.reads().is_within(Reads::ORDER | Reads::GIVES_NUMBER)
        };
        let has_symmetry = || {
            let given = if gives_indices() { Reads::GIVES_INDEX } else { Reads::GIVES_NUMBER };
            rules.reads().is_within(Reads::ORDER | given) && rules.ignores_hidden_cards()
        };
        let views = |order: u64| -> Result<Option<Ball>> {
            control.advance(0)?;
            let hidden = (self.shown()..self.hand()).map(|card| Card(card as u32)).collect();
            let play = set.compose(order, 0).map(|message| Play { hidden, message });
            let Some(play) = play.filter(|_| has_symmetry()) else { return Ok(None) };
            let views =
                if rules.allows(&play)? { rules.percepts(&play.message)? } else { Vec::new() };
            let holds_all = |view: &Percept| {
                let items = view.items();
                shown.iter().all(|&card| {
                    items.contains(&&Percept::Card(Laid::up(card)))
                        || (gives_indices() && items.contains(&&Percept::Number(card.0.into())))
                })
            };
            Ok(views.iter().all(holds_all).then(|| views.iter().map(Percept::key).collect()))
        };
        let orders = set.arrangements();
        let first: Option<Vec<_>> = (0..orders.min(FIRST_ORDERS)).map(views).try_collect()?;
        let Some(mut balls) = first else { return Ok(None) };
        let rest: Result<Option<Vec<_>>> =
            (FIRST_ORDERS..orders).into_par_iter().map(views).collect();
        let Some(rest) = rest?.filter(|_| has_symmetry()) else { return Ok(None) };
        balls.extend(rest);

        let (words, most) = if let Some(words) = disjoint(&balls) {
            let most = words.len() as u128 * u128::from(self.guesses());
            (words, most)
        } else if let Some(balls) = as_orders(&balls, &set) {
            plain.pack(&balls, control)
        } else {
            return Ok(None);
        };
        control.advance(0)?;
        let alone = |word| Some(vec![word]);
        let code = HecklerCode::new(words, alone, balls.len(), self.guesses(), most);
        Ok(code.map(|code| plain.using(code)))
    }
}

/// A largest code, if any two `balls` of views are the same or apart: one order for each ball.
fn disjoint(balls: &[Ball]) -> Option<Vec<u32>> {
    let (mut owners, mut words) = (FxHashMap::<&[u8], usize>::default(), Vec::new());
    for (order, ball) in balls.iter().enumerate().filter(|(_, ball)| !ball.is_empty()) {
        match owners.get(&*ball[0]) {
            Some(&owner) => (balls[owner] == *ball).then_some(())?,
            None => {
                ball.iter().all(|view| owners.insert(view, order).is_none()).then_some(())?;
                words.push(order as u32);
            }
        }
    }
    Some(words)
}

/// The `balls` as a heckler's, if each is some of the orders of `set`, and has its own among them.
fn as_orders(balls: &[Ball], set: &ShownSet) -> Option<Vec<Vec<u32>>> {
    let entry = |order| Some((Percept::of_cards(set.compose(order, 0)?.0).key(), order as u32));
    let orders: FxHashMap<_, _> = (0..MAX_ROWS.min(balls.len() as u64)).filter_map(entry).collect();
    let numbered = |(ball, own): (&Ball, u32)| {
        let ball = ball.iter().map(|view| orders.get(view).copied()).sorted();
        ball.collect::<Option<Vec<_>>>().filter(|ball| ball.contains(&own))
    };
    balls.iter().zip(0..).map(numbered).collect()
}
