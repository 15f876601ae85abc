//! The classes of hands and of messages, and which can be played as which.
//!
//! A hand is known, up to symmetry, by its holding in each suit. Every play hides its cards from
//! one suit, and leads with a card of that suit: under a signal because it must, and otherwise
//! because the whole deck counts as one suit. So a message is known by its holdings and by which of
//! them *leads*. `docs/model.md` proves that nothing is lost.
//!
//! A rule of one's own may tell any two suits apart, and let cards be hidden from several. Its
//! messages are known by their holdings and their [`Bundle`].

use itertools::{Itertools, chain, repeat_n};
use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::holding::{Holding, Holdings, Repeat};
use super::spread::{Run, spread};
use super::suited::Bundle;
use crate::rules::{Chooser, Rules};
use crate::{Control, Result};

/// A class of hands or of messages.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    /// For messages, the holding of the suit that comes first.
    pub(crate) lead: Option<usize>,
    /// The other holdings by rising number, each with the number of suits that have it.
    pub(crate) suits: Vec<(usize, usize)>,
    /// For messages under a rule of one's own, which have no lead, their place in [`Classes::bundles`].
    pub(crate) bundle: Option<usize>,
}

impl Shape {
    fn hand(holdings: impl Iterator<Item = usize>) -> Self {
        let counted = holdings.sorted_unstable().dedup_with_count();
        let suits = counted.map(|(suits, holding)| (holding, suits)).collect();
        Self { lead: None, suits, bundle: None }
    }

    /// The messages in which one suit of `self.suits[place]` is cut down to `lead`.
    fn message(&self, place: usize, lead: usize) -> Self {
        let mut suits = self.suits.clone();
        suits[place].1 -= 1;
        suits.retain(|&(_, suits)| suits > 0);
        Self { lead: Some(lead), suits, bundle: None }
    }

    pub(crate) fn is_hands(&self) -> bool {
        self.lead.is_none() && self.bundle.is_none()
    }

    /// Every holding with its number of suits, any lead first.
    pub(crate) fn holdings(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.lead.map(|lead| (lead, 1)).into_iter().chain(self.suits.iter().copied())
    }
}

/// The class graph without its numbers.
#[derive(Clone, Debug)]
pub(crate) struct Classes {
    pub(crate) rules: Rules,
    pub(crate) holdings: Holdings,
    /// The classes of hands, then those of the messages that some hand can show.
    pub(crate) shapes: Vec<Shape>,
    /// Places in `shapes`: a class of hands, and a class of messages that it can show.
    pub(crate) edges: Vec<(usize, usize)>,
    pub(crate) bundles: Vec<Bundle>,
}

impl Classes {
    /// A rule of one's own must come as its `bundles`.
    pub(super) fn list(rules: &Rules, bundles: &[Bundle], control: &Control) -> Result<Self> {
        let mut listing = Listing {
            rules,
            budget: Budget::new(rules, control)?,
            holdings: Holdings::new(rules),
            patterns: FxHashMap::default(),
            hands: Vec::new(),
            messages: FxHashMap::default(),
            edges: Vec::new(),
        };
        match (rules.rule(), rules.chooser()) {
            (None, Chooser::Audience) => listing.list_picked_hands()?,
            _ => listing.list_hands()?,
        }
        match rules.rule() {
            None => listing.list_messages()?,
            Some(_) => listing.list_bundled(bundles)?,
        }
        let Listing { budget, holdings, hands: mut shapes, messages, mut edges, .. } = listing;
        edges.iter_mut().for_each(|(_, message)| *message += shapes.len());
        shapes.extend(messages.into_iter().sorted_unstable_by_key(|it| it.1).map(|it| it.0));
        budget.check_memory(shapes.len(), edges.len())?;
        Ok(Self { rules: rules.clone(), holdings, shapes, edges, bundles: bundles.to_vec() })
    }
}

/// The classes found so far. The hands and the messages are each numbered from 0.
struct Listing<'a> {
    rules: &'a Rules,
    budget: Budget<'a>,
    holdings: Holdings,
    /// The holdings without picks, by kind and number of cards.
    patterns: FxHashMap<(usize, usize), Vec<usize>>,
    hands: Vec<Shape>,
    messages: FxHashMap<Shape, usize>,
    edges: Vec<(usize, usize)>,
}

impl Listing<'_> {
    fn add_hands(&mut self, holdings: impl Iterator<Item = usize>) -> Result<()> {
        self.hands.push(Shape::hand(holdings));
        self.budget.class()
    }

    fn join(&mut self, hand: usize, message: Shape) -> Result<()> {
        let next = self.messages.len();
        self.edges.push((hand, *self.messages.entry(message).or_insert(next)));
        self.budget.step()
    }

    /// The numbers of all holdings of so many `cards`, none picked, in a suit of `kind`.
    fn patterns(&mut self, kind: usize, cards: usize) -> Result<Vec<usize>> {
        if !self.patterns.contains_key(&(kind, cards)) {
            let mut found = Vec::new();
            spread(&[self.holdings.values(kind)], cards, &mut |runs| {
                let repeat = |run: &Run| Repeat { held: run.cards, picked: 0, values: run.slots };
                found.push(self.holdings.number(Holding::new(kind, runs.iter().map(repeat))));
                self.budget.pattern(found.len())
            })?;
            self.patterns.insert((kind, cards), found);
        }
        Ok(self.patterns[&(kind, cards)].clone())
    }

    /// Each way to spread the hand over the suits, with each choice of their patterns.
    fn list_hands(&mut self) -> Result<()> {
        let groups = (0..self.holdings.kinds.len()).map(|kind| self.holdings.suits(kind));
        spread(&groups.collect_vec(), self.rules.hand(), &mut |runs| {
            let mut choices = Vec::new();
            for run in runs {
                let patterns = self.patterns(run.group, run.cards)?;
                choices.push(patterns.into_iter().combinations_with_replacement(run.slots));
            }
            let mut choices = choices.into_iter().multi_cartesian_product();
            choices.try_for_each(|choice| self.add_hands(choice.into_iter().flatten()))
        })
    }

    /// Each holding with a pick, with each pattern of the cards outside its suit.
    fn list_picked_hands(&mut self) -> Result<()> {
        let (hand, hidden) = (self.rules.hand(), self.rules.hidden());
        let kinds = self.holdings.kinds.len() / 2;
        for (kind, pool) in (0..kinds).zip(kinds..) {
            let outside = self.holdings.suits(pool).depth;
            for cards in hand.saturating_sub(outside).max(hidden)..=hand {
                for pattern in self.patterns(kind, cards)? {
                    let others = match hand - cards {
                        0 => vec![None],
                        rest => self.patterns(pool, rest)?.into_iter().map(Some).collect(),
                    };
                    self.holdings.list[pattern].clone().picks(hidden, |picked| {
                        let picked = self.holdings.number(picked);
                        let add = |other| self.add_hands(chain(other, [picked]));
                        others.iter().copied().try_for_each(add)
                    })?;
                }
            }
        }
        Ok(())
    }

    fn list_messages(&mut self) -> Result<()> {
        let leads: Vec<_> = (0..self.holdings.list.len()).map(|it| self.leads(it)).try_collect()?;
        for hand in 0..self.hands.len() {
            for place in 0..self.hands[hand].suits.len() {
                for &lead in &leads[self.hands[hand].suits[place].0] {
                    self.join(hand, self.hands[hand].message(place, lead))?;
                }
            }
        }
        Ok(())
    }

    /// What can be left of `holding` when the hidden cards come from it. A card must be left.
    fn leads(&mut self, holding: usize) -> Result<Vec<usize>> {
        let (holding, mut leads) = (self.holdings.list[holding].clone(), Vec::new());
        if holding.cards() <= self.rules.hidden() {
            return Ok(leads);
        }
        if self.rules.chooser() == Chooser::Assistant {
            holding.picks(self.rules.hidden(), |picked| {
                leads.push(self.holdings.number(picked.shown()));
                self.budget.step()
            })?;
        } else if holding.has_pick() {
            leads.push(self.holdings.number(holding.shown()));
        }
        Ok(leads.into_iter().sorted_unstable().dedup().collect())
    }

    /// Joins each hand to the `bundles` that allow some pick from it. Where the audience chooses, each
    /// pick is a class of its own. Here a kind is one suit, and has its number.
    fn list_bundled(&mut self, bundles: &[Bundle]) -> Result<()> {
        let by_suits = (0..bundles.len()).into_group_map_by(|&it| &bundles[it].shown);
        for shape in std::mem::take(&mut self.hands) {
            let picks = self.picks(&shape)?;
            if self.rules.chooser() == Chooser::Assistant {
                self.hands.push(shape);
            }
            for picked in picks {
                let suits = |cards: fn(&Holding) -> usize| {
                    picked.iter().flat_map(|it| repeat_n(it.kind, cards(it))).sorted().collect_vec()
                };
                let shown = suits(|it| it.shown().cards());
                let hidden = suits(|it| it.cards() - it.shown().cards());
                let left = picked.iter().map(Holding::shown).filter(|it| it.cards() > 0);
                let left = Shape::hand(left.map(|it| self.holdings.number(it)));
                if self.rules.chooser() == Chooser::Audience {
                    let held = picked.into_iter().map(|it| self.holdings.number(it)).collect_vec();
                    self.add_hands(held.into_iter())?;
                }
                let showing = by_suits.get(&shown).into_iter().flatten();
                for &bundle in showing.filter(|&&it| bundles[it].hidden.contains(&hidden)) {
                    let message = Shape { bundle: Some(bundle), ..left.clone() };
                    self.join(self.hands.len() - 1, message)?;
                }
            }
        }
        self.edges.sort_unstable();
        self.edges.dedup();
        Ok(())
    }

    /// Each way to pick the hidden cards from the hands of `shape`, as its holdings with their picks.
    fn picks(&mut self, shape: &Shape) -> Result<Vec<Vec<Holding>>> {
        let mut ways = vec![(Vec::new(), self.rules.hidden())];
        for holding in shape.holdings().map(|(holding, _)| &self.holdings.list[holding]) {
            for (before, left) in std::mem::take(&mut ways) {
                for taken in 0..=left.min(holding.cards()) {
                    holding.picks(taken, |picked| {
                        ways.push(([&before[..], &[picked]].concat(), left - taken));
                        self.budget.step()
                    })?;
                }
            }
        }
        Ok(ways.into_iter().filter_map(|(picked, left)| (left == 0).then_some(picked)).collect())
    }
}
