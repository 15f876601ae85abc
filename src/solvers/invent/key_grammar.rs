//! The parts from which key rules are put together.

use std::sync::Arc;

use itertools::{Itertools, chain, iproduct};
use serde::{Deserialize, Serialize};

use crate::rules::{Layout, Rules, methods};
use crate::strategy::keyed::{
    Arrangement, Backs, Channel, CountOn, Cycles, Digit, Key, Keyed, MissingSuit, Place, Special,
    Target, Turns,
};
use crate::strategy::{Direction, KeyPosition};

/// The parts of the key rules for one game. [`InventOptions::parts`](super::InventOptions::parts)
/// adds to them or takes some away.
///
/// A rule has a key, at most one digit of each group, and at most one target of each of the three
/// lists, in their order. Among rules that are equally easy, those of earlier parts are tried first.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Grammar {
    /// Groups of digits that are alternatives to each other, in the order in which they are written.
    pub digits: Vec<Vec<Arc<dyn Digit>>>,
    /// The targets that are tried first, for a few hands such as those that hold a joker.
    pub exceptions: Vec<Arc<dyn Target>>,
    /// The targets that may serve most hands.
    pub targets: Vec<Arc<dyn Target>>,
    /// The targets for the hands that are left.
    pub fallbacks: Vec<Arc<dyn Target>>,
    keys: Vec<Key>,
}

/// A key rule as a script stores it, by the names of its parts.
#[derive(Serialize, Deserialize)]
struct Names {
    key: String,
    digits: Vec<String>,
    targets: Vec<String>,
}

fn digit(digit: impl Digit) -> Arc<dyn Digit> {
    Arc::new(digit)
}

fn target(target: impl Target) -> Arc<dyn Target> {
    Arc::new(target)
}

/// Each way to take at most one part from each of the `groups`.
fn at_most_one_of_each<'a, T: Clone + 'a>(
    groups: impl IntoIterator<Item = &'a Vec<T>>,
) -> impl Iterator<Item = Vec<T>> {
    let groups = groups.into_iter().map(|group| chain!([None], group.iter().map(Some)));
    groups.multi_cartesian_product().map(|parts| parts.into_iter().flatten().cloned().collect())
}

/// The parts of the `groups` that have these `names`, if there is one for each.
fn named<'a, T: Clone + 'a>(
    groups: impl IntoIterator<Item = &'a Vec<T>>,
    names: &[String],
    name: impl Fn(&T) -> String,
) -> Option<Vec<T>> {
    let find = |group: &Vec<T>| group.iter().find(|part| names.contains(&name(part))).cloned();
    Some(groups.into_iter().filter_map(find).collect_vec()).filter(|it| it.len() == names.len())
}

fn keys(rules: &Rules) -> Vec<Key> {
    // One place is as good as another, unless a constraint tells them apart. A circle has no places.
    let places = match (rules.layout(), rules.rule()) {
        (Layout::Circle, _) => 0,
        (_, None) => 1,
        (_, Some(_)) => rules.shown(),
    };
    let places = (1..=places).map(|place| Key::At(KeyPosition::Place(place)));
    chain!(places, [Key::Highest, Key::Lowest]).collect()
}

fn digits(rules: &Rules) -> Vec<Vec<Arc<dyn Digit>>> {
    let (shown, face_down) = (rules.shown(), rules.face_down());
    let orders = (2..=shown).map(|count| digit(Arrangement::plain(rules, count)));
    let backs = [false, true].into_iter().filter(|_| face_down);
    let turns = (1..=shown).filter(|_| rules.orientations() > 1);
    vec![
        chain!(orders, backs.map(|is_ordered| digit(Backs::new(rules, is_ordered)))).collect(),
        Vec::from_iter((shown > 1 && !face_down).then(|| digit(Place::Key(shown)))),
        Vec::from_iter((rules.layout() == Layout::Gap).then(|| digit(Place::Gap(rules.places())))),
        turns.map(|count| digit(Turns::new(rules, count))).collect(),
    ]
}

/// The numbers of special cards that the rows of backs can name.
fn named_by_backs(rules: &Rules) -> impl Iterator<Item = u32> {
    let powers =
        (0..=rules.shown() as u32).map_while(|turned| rules.orientations().checked_pow(turned));
    powers.filter(|&count| rules.face_down() && count < rules.deck().len()).dedup()
}

/// The suits, unless they are so many that a hand need have neither two of one nor one of each.
fn suits(rules: &Rules) -> Option<u32> {
    rules.deck().suits().filter(|&suits| suits as usize <= rules.hand())
}

/// With as many cycles as cards in a hand, no two cards need share one.
fn cycles(rules: &Rules) -> Vec<Cycles> {
    let (deck, counts) = (rules.deck(), 2..rules.hand() as u32);
    let special = chain!([0, deck.jokers()], named_by_backs(rules)).unique().collect_vec();
    let cuts =
        iproduct!(special, counts.clone()).map(|(special, count)| (count, deck.len() - special));
    let has_suits = |count| suits(rules).is_some_and(|suits| count <= suits);
    let longer = cuts.clone().filter(|&(count, _)| has_suits(count));
    chain!(
        suits(rules).map(|_| Cycles::suits(deck)),
        [Cycles::deck(deck, Default::default())],
        has_suits(3).then(|| Cycles::colours(deck)),
        longer.map(|(count, cards)| Cycles::longer_suits(deck, count, cards)),
        cuts.map(|(count, cards)| Cycles::stretches(deck, count, cards)),
        counts.map(|count| Cycles::residues(deck, count)),
    )
    .collect()
}

impl Grammar {
    pub(super) fn new(rules: &Rules) -> Self {
        let counting = iproduct!([Direction::Forwards, Direction::Backwards], cycles(rules));
        let jokers = Some(rules.deck().jokers()).filter(|&jokers| jokers > 0);
        let missing = [false, true].into_iter().filter(|_| suits(rules) > Some(1));
        let exceptions = chain!(
            named_by_backs(rules).map(|count| target(Special::new(rules, count, true))),
            jokers.map(|count| target(Special::new(rules, count, false))),
        );
        Self {
            digits: digits(rules),
            targets: counting
                .map(|(way, cycles)| target(CountOn::new(rules, cycles, way)))
                .collect(),
            exceptions: exceptions.collect(),
            fallbacks: missing.map(|by_sum| target(MissingSuit::new(rules, by_sum))).collect(),
            keys: keys(rules),
        }
    }

    /// Each key with each choice of digits that can be read back.
    pub(super) fn channels<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = Channel> + 'a {
        let choices = iproduct!(&self.keys, at_most_one_of_each(&self.digits).collect_vec());
        let channels =
            choices.map(|(&key, digits)| Channel::new(rules, Default::default(), key, digits));
        channels.filter(Channel::reads_back)
    }

    /// Each list of targets that a rule may have.
    pub(super) fn target_lists(&self) -> Vec<Vec<Arc<dyn Target>>> {
        let lists = at_most_one_of_each([&self.exceptions, &self.targets, &self.fallbacks]);
        lists.filter(|targets| !targets.is_empty()).collect()
    }

    /// The parts of `rule`, as JSON.
    pub(super) fn store(rule: &Keyed) -> String {
        let names = Names {
            key: rule.channel.key.name(rule.rules()),
            digits: rule.channel.digits.iter().map(|digit| digit.name()).collect(),
            targets: rule.targets.iter().map(|target| target.name()).collect(),
        };
        serde_json::to_string(&names).expect("names are plain text")
    }

    /// The rule that was [stored](Self::store) as `json`, if the search could make it under `rules`.
    pub(super) fn load(rules: &Rules, json: &str) -> Option<Keyed> {
        let names: Names = serde_json::from_str(json).ok()?;
        rules.admitted_by(&methods::KEY_RULES).and_then(|()| rules.check_playable()).ok()?;
        let grammar = Self::new(rules);
        let key = *grammar.keys.iter().find(|key| key.name(rules) == names.key)?;
        let digits = named(&grammar.digits, &names.digits, |digit| digit.name())?;
        let lists = [&grammar.exceptions, &grammar.targets, &grammar.fallbacks];
        let targets = named(lists, &names.targets, |target| target.name())?;
        let channel = Channel::new(rules, Default::default(), key, digits);
        (!targets.is_empty() && channel.reads_back()).then(|| Keyed::new(channel, targets))
    }
}
