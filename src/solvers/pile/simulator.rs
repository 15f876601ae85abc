//! Performing the trick with real cards, moved one at a time.
//!
//! Nothing here knows the size of a pile in advance. The derived constant enters only as what the
//! performer believes, which the cards then bear out or not.

use std::collections::VecDeque;

use itertools::Itertools;

use super::deal::Picks;
use super::derivation::ordinal;
use super::trace::{Performance, Trace};
use super::{Count, Deal, Discard, Failure, Heads, Misses, Reveal, Setup, Short, Trick};
use crate::cards::Card;
use crate::{Error, Result};

/// Plays `deal` card by card.
///
/// ```
/// use cardtrick::pile::{self, Deal, Trick};
///
/// let trick = Trick::preset("fourteenth")?;
/// let performance = pile::perform(&trick, &Deal::shuffled(&trick, 7))?;
/// assert_eq!(performance.failure(), None);
/// println!("{performance}");
/// # Ok::<(), cardtrick::Error>(())
/// ```
pub fn perform(trick: &Trick, deal: &Deal) -> Result<Performance> {
    let mut table = Table::new(trick, deal, true)?;
    let failure = table.play()?;
    table.trace.tell("result", &[], |_| match failure {
        None => "The trick works.".into(),
        Some(failure) => format!("The trick fails: {failure}."),
    });
    Ok(Performance { scenes: table.trace.scenes, failure })
}

/// A pile, with its cards in the order dealt.
#[derive(Default)]
pub(super) struct Pile {
    cards: Vec<Card>,
    value: u32,
    borrowed: usize,
}

/// Whether what the performer names is right, or why there is nothing definite to say.
type Claim = Result<bool, Failure>;

/// The cards not in piles. Each packet is held with the next card to be used in front.
pub(super) struct Table<'a> {
    trick: &'a Trick,
    deal: &'a Deal,
    hand: VecDeque<Card>,
    /// The reserve, then any cards put under it.
    reserve: VecDeque<Card>,
    /// The cards that were passed over, until they go back on the hand.
    passed: Vec<Card>,
    /// The cards taken from the reserve, and not given back.
    borrowed: usize,
    trace: Trace<'a>,
}

impl<'a> Table<'a> {
    /// The cards of `deal`, with the reserve set apart.
    pub(super) fn new(trick: &'a Trick, deal: &'a Deal, is_traced: bool) -> Result<Self> {
        deal.check(trick)?;
        let mut trace = Trace { deck: is_traced.then_some(&trick.deck), scenes: Vec::new() };
        trace.tell("deck", &deal.cards, |cards| format!("From the top: {cards}"));
        let (mut hand, n) = (VecDeque::from(deal.cards.clone()), trick.variant.reserve as usize);
        let reserve: Vec<Card> = match trick.variant.setup {
            Setup::Top => hand.drain(..n).collect(),
            Setup::Bottom => hand.drain(hand.len() - n..).collect(),
            Setup::Aside => hand.drain(..n).rev().collect(),
        };
        if n > 0 {
            trace.tell("reserve", &reserve, |cards| match trick.variant.setup {
                Setup::Top => format!("Deal {n} face up and turn them over; from the top: {cards}"),
                Setup::Bottom => format!("Look at the bottom {n}; from the top: {cards}"),
                Setup::Aside => format!("Set the top {n} aside; from the bottom: {cards}"),
            });
        }
        let reserve = reserve.into();
        Ok(Self { trick, deal, hand, reserve, passed: Vec::new(), borrowed: 0, trace })
    }

    /// Plays to the end, and gives any failure.
    pub(super) fn play(&mut self) -> Result<Option<Failure>> {
        let (trick, noted, piles) = (self.trick, self.note(), self.make_piles()?);
        let over = piles.iter().flatten().any(|pile| pile.value > trick.variant.target);
        let claim = match (piles, trick.variant.reveal) {
            (None, _) => Err(Failure::RunsOut),
            (Some(piles), Reveal::Card | Reveal::Next) => self.count_off(&piles, noted),
            (Some(piles), _) => self.count_leftover(&piles),
        };
        Ok(match claim {
            Ok(true) => None,
            _ if trick.position().is_some() && noted.is_none() => {
                let beyond = trick.constant() > self.deal.cards.len() as i64;
                Some(if beyond { Failure::BeyondDeck } else { Failure::Unseen })
            }
            Ok(false) | Err(Failure::Overrun) if over => Some(Failure::OverTarget),
            Ok(false) => return Err(Error::SelfCheck("a pile trick failed for no cause".into())),
            Err(failure) => Some(failure),
        })
    }

    /// The card that the performer notes, if the trick has one and it is among those seen.
    fn note(&mut self) -> Option<Card> {
        let (position, seen) = (self.trick.position()?, self.reserve.len());
        let noted = usize::try_from(position - 1).ok().and_then(|i| self.reserve.get(i)).copied();
        self.trace.tell("note", noted.as_slice(), |card| match noted {
            Some(_) => format!("Note the {} of these: {card}.", ordinal(position)),
            None => format!("A reserve of {seen} has no card at position {position}."),
        });
        noted
    }

    /// The piles that count; `None` if the cards run out first.
    fn make_piles(&mut self) -> Result<Option<Vec<Pile>>> {
        let wanted = self.trick.variant.piles.map(|piles| piles as usize);
        let piles = match (self.trick.variant.heads_used(), wanted) {
            (Heads::Picked, Some(_)) => {
                let heads = self.pick_heads()?;
                heads.into_iter().map_while(|head| self.deal_pile(Some(head))).collect()
            }
            (Heads::Kept, Some(wanted)) => match self.deal_piles(None) {
                piles if piles.len() < wanted => piles,
                piles => self.keep(piles)?,
            },
            _ if matches!(self.deal.picks, Picks::Given(_)) => {
                return Err(Error::Invalid("the heads of this trick are dealt, not picked".into()));
            }
            _ => self.deal_piles(wanted),
        };
        let complete = wanted.is_none_or(|wanted| piles.len() == wanted);
        if complete && !self.passed.is_empty() {
            self.passed.iter().rev().for_each(|&card| self.hand.push_front(card));
            let text = |_| format!("Put the {} set aside back on the hand.", self.passed.len());
            self.trace.tell("return", &self.passed, text);
        }
        Ok(complete.then_some(piles))
    }

    fn pick_heads(&mut self) -> Result<Vec<Card>> {
        let pool = self.trick.variant.pool.map(|pool| pool as usize);
        let offered = self.hand.drain(..pool.unwrap_or(self.hand.len())).collect();
        let (heads, others) = self.deal.choose(self.trick, offered, |&card| card)?;
        self.trace.tell("pick", &heads, |heads| format!("The spectator picks {heads}."));
        if pool.is_none() {
            self.hand.extend(others);
        } else if !others.is_empty() {
            self.reserve.extend(&others);
            let text = |cards| format!("The rest of the pool goes underneath: {cards}");
            self.trace.tell("pick", &others, text);
        }
        Ok(heads)
    }

    fn keep(&mut self, piles: Vec<Pile>) -> Result<Vec<Pile>> {
        let (kept, others) = self.deal.choose(self.trick, piles, |pile| self.head(pile))?;
        self.hand.extend(others.into_iter().flat_map(|pile| pile.cards));
        let heads = kept.iter().map(|pile| self.head(pile)).collect_vec();
        self.trace.tell("keep", &heads, |it| format!("The spectator keeps {it}; gather the rest."));
        Ok(kept)
    }

    /// As many piles as are `wanted`, or as fit.
    pub(super) fn deal_piles(&mut self, wanted: Option<usize>) -> Vec<Pile> {
        std::iter::from_fn(|| self.deal_pile(None)).take(wanted.unwrap_or(usize::MAX)).collect()
    }

    /// Deals a pile that counts, on `head` if it has been picked. An unfinished pile goes back to
    /// the hand.
    fn deal_pile(&mut self, head: Option<Card>) -> Option<Pile> {
        let variant = &self.trick.variant;
        loop {
            let mut pile = Pile { cards: head.into_iter().collect(), ..Pile::default() };
            let counts = match variant.count {
                Count::Up => self.count_up(&mut pile),
                Count::Down => self.count_down(&mut pile),
            };
            self.borrowed += pile.borrowed;
            let Some(counts) = counts else {
                self.hand.extend(&pile.cards);
                let is_expected = variant.piles.is_none() || variant.heads_used() == Heads::Kept;
                self.trace.tell("pile", &pile.cards, |cards| match is_expected {
                    _ if cards.is_empty() => "No card is left for another pile.".into(),
                    true => format!("Too few for another pile: {cards}"),
                    false => format!("The cards run out in the next pile: {cards}"),
                });
                return None;
            };
            self.tell_pile(&pile, counts);
            if counts.is_ok() {
                return Some(pile);
            }
            self.passed.extend(pile.cards);
        }
    }

    /// Whether the pile counts, or why it is passed over; `None` if the cards run out.
    fn count_up(&mut self, pile: &mut Pile) -> Option<Result<(), &'static str>> {
        let (variant, deck) = (&self.trick.variant, &self.trick.deck);
        let head = pile.cards.first().copied().or_else(|| self.draw(pile))?;
        pile.value = self.deal.value(self.trick, head);
        if variant.discard == Discard::Courts && deck.is_court(head) {
            return Some(Err("A court"));
        }
        for _call in pile.value..variant.target {
            self.draw(pile)?;
        }
        Some(if pile.cards.len() < variant.min_pile as usize { Err("Too short") } else { Ok(()) })
    }

    /// The same, for a count down.
    fn count_down(&mut self, pile: &mut Pile) -> Option<Result<(), &'static str>> {
        for call in (1..=self.trick.variant.target).rev() {
            if self.deal.value(self.trick, self.draw(pile)?) == call {
                pile.value = call;
                return Some(Ok(()));
            }
        }
        match self.trick.variant.misses {
            Misses::Cap => self.draw(pile).map(|_cap| Ok(())),
            Misses::Recycle => Some(Err("No match")),
        }
    }

    /// Moves the next card onto `pile`.
    fn draw(&mut self, pile: &mut Pile) -> Option<Card> {
        let mut card = self.hand.pop_front();
        if card.is_none() && self.trick.variant.short == Short::Borrow {
            card = self.reserve.pop_front();
            pile.borrowed += usize::from(card.is_some());
        }
        pile.cards.extend(card);
        card
    }

    /// The card that gives `pile` its value.
    pub(super) fn head(&self, pile: &Pile) -> Card {
        pile.cards[if self.trick.variant.count == Count::Up { 0 } else { pile.cards.len() - 1 }]
    }

    /// Tells of `pile` with the number called on each card: `10H (10) 4C (11) AS (12) 9D (13)`.
    fn tell_pile(&mut self, pile: &Pile, counts: Result<(), &str>) {
        let (Trick { variant, deck }, Pile { cards, value, borrowed }) = (self.trick, pile);
        let calls = (0..).map(|nth| match variant.count {
            Count::Up => i64::from(*value) + nth,
            Count::Down => i64::from(variant.target) - nth,
        });
        let called = |(&card, call)| match call {
            0 if variant.count == Count::Down => format!("{} (cap)", deck.name(card)),
            call => format!("{} ({call})", deck.name(card)),
        };
        let text = |_| {
            let (size, cards) =
                (cards.len(), cards.iter().zip(calls.clone()).map(called).join(" "));
            match counts {
                Err(why) => format!("{why}, so set it aside: {cards}"),
                Ok(()) if *borrowed == 0 => format!("Size {size}, head {value}: {cards}"),
                Ok(()) => format!("Size {size}, head {value}, {borrowed} borrowed: {cards}"),
            }
        };
        self.trace.tell(if counts.is_ok() { "pile" } else { "pass" }, cards, text).calling(calls);
    }

    fn add_up(&mut self, piles: &[Pile]) -> i64 {
        let values = || piles.iter().map(|pile| i64::from(pile.value));
        let sum = values().sum();
        let text = |_| match piles.len() {
            0 | 1 => format!("The heads add up to {sum}."),
            _ => format!("The heads add up to {} = {sum}.", values().join(" + ")),
        };
        self.trace.tell("sum", &[], text).finding(sum);
        sum
    }

    /// Puts the hand and the reserve together, and counts off the sum of the heads.
    fn count_off(&mut self, piles: &[Pile], noted: Option<Card>) -> Claim {
        let (Trick { variant, deck }, sum) = (self.trick, self.add_up(piles));
        let place = sum + i64::from(variant.reveal == Reveal::Next);
        if place == 0 {
            return Err(Failure::ZeroSum);
        }
        if noted.is_some_and(|noted| !self.reserve.contains(&noted)) {
            return Err(Failure::Overrun);
        }
        let (mut stack, left) = (Vec::from(self.hand.clone()), self.hand.len());
        if variant.setup == Setup::Aside {
            stack.reverse();
        }
        stack.extend(&self.reserve);
        stack.truncate(usize::try_from(place).unwrap_or(usize::MAX));
        let reached = stack.last().copied().filter(|_| stack.len() as i64 == place);
        let text = |_| {
            let how = match variant.setup {
                Setup::Aside => format!("the reserve on the {left} left and count {sum} up"),
                _ => format!("the {left} left on the reserve and count {sum} down"),
            };
            let next = if place > sum { ", then turn the next" } else { "" };
            let end = reached.map_or("there are too few cards".into(), |card| deck.name(card));
            format!("Put {how}{next}: {end}.")
        };
        self.trace.tell("count", &stack, text).calling(1..=sum);
        Ok(reached.is_some() && reached == noted)
    }

    /// Counts the cards left in the hand, less any owed to the reserve, and applies the rule.
    fn count_leftover(&mut self, piles: &[Pile]) -> Claim {
        let (trick, constant, reveal) =
            (self.trick, self.trick.constant(), self.trick.variant.reveal);
        let leftover = self.hand.len() as i64 - self.borrowed as i64;
        self.trace.tell("count", &[], |_| match self.borrowed {
            0 => format!("The leftover is {leftover}."),
            owed => format!("With {owed} owed to the reserve, the leftover is {leftover}."),
        });
        let hidden = piles.split_last().filter(|_| reveal != Reveal::Sum);
        let said = match (hidden, trick.variant.piles) {
            (Some((_, others)), _) => {
                leftover - constant - others.iter().map(|pile| i64::from(pile.value)).sum::<i64>()
            }
            (None, Some(_)) => leftover + constant,
            (None, None) => constant * piles.len() as i64 - trick.hand() + leftover,
        };
        self.trace.tell("say", &[], |_| format!("By {}, say {said}.", trick.rule())).finding(said);
        let Some((last, _)) = hidden else { return Ok(said == self.add_up(piles)) };

        let (deck, head, value) = (&trick.deck, self.head(last), last.value);
        let by = if reveal == Reveal::Rank { "rank" } else { "value" };
        let text = |head| format!("The last head, to be named by {by}, is {head}: {value}.");
        self.trace.tell("show", &[head], text);
        // The value tells the rank if the cards worth as much as the head are just those of its rank.
        let agrees = |it| (deck.value(it) == Some(value)) == (deck.rank(it) == deck.rank(head));
        match said == i64::from(value) {
            true if reveal == Reveal::Rank && !deck.cards().all(agrees) => Err(Failure::Ambiguous),
            is_right => Ok(is_right),
        }
    }
}
