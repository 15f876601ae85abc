//! Classes and Hall violators in words, with each size as a product that can be checked by hand.

use std::cmp::Reverse;

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::One;
use petgraph::graph::{DiGraph, NodeIndex};

use super::class_graph::ClassGraph;
use super::classes::{Classes, Shape};
use super::holding::{Holding, Repeat, Role};
use crate::cards::suit_letter;
use crate::matching::flow::Terminal;
use crate::rules::{Capacity, Chooser, Heckler, Signal};
use crate::words::{brief, counted, grouped};

/// The most equal terms that are written one by one.
const LISTED_TERMS: usize = 6;
/// The most classes of hands that a sentence spells out.
const SPELLED_OUT: usize = 3;

/// A node of the [class graph](super::Decision::class_graph).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Class {
    /// Whether these are hands, or else messages.
    pub is_hands: bool,
    /// What its members have, to follow "hands with" or "messages with": `suit counts 2-1-1-1`.
    pub label: String,
    /// How many members it has.
    pub size: BigUint,
    /// The size as a product: `4·C(14,2)·14^3`.
    pub product: String,
    /// The hands that a best strategy wins, or the messages that it uses.
    pub used: BigUint,
    /// Whether it is part of the Hall violator, or of the messages that the violator reaches.
    pub in_cut: bool,
}

/// `a`, `a and b`, `a, b and c`.
fn listed(parts: &[String]) -> String {
    match parts {
        [before @ .., last] if !before.is_empty() => format!("{} and {last}", before.join(", ")),
        _ => parts.concat(),
    }
}

/// `1-1-1` for three `suits` with the count `term`, or `1×98` if that would be long.
fn repeated(term: &str, suits: usize) -> String {
    if suits > LISTED_TERMS { format!("{term}×{suits}") } else { vec![term; suits].join("-") }
}

/// C(`from`, `count`) as people write it, or nothing if it is 1.
fn choice(from: &BigUint, count: usize) -> Option<String> {
    let from_text = brief(from).replace(',', "");
    match count {
        _ if *from == count.into() => None,
        1 => Some(from_text),
        _ => Some(format!("C({from_text},{count})")),
    }
}

/// `3 singles`, `1 pair (1 picked)`.
fn sets(repeat: &Repeat) -> String {
    let sets = match repeat.held {
        1 => counted(repeat.values, "single"),
        2 => counted(repeat.values, "pair"),
        3 => counted(repeat.values, "triple"),
        held => format!("{} of {held}", counted(repeat.values, "set")),
    };
    match repeat.picked {
        0 => sets,
        picked if picked == repeat.held => format!("{sets} (picked)"),
        picked if repeat.values == 1 => format!("{sets} ({picked} picked)"),
        picked => format!("{sets} ({picked} of each picked)"),
    }
}

/// The cards of a holding: `5 cards`, or with copies `1 pair and 3 singles`.
fn cards(holding: &Holding, copies: usize) -> String {
    match copies {
        1 => counted(holding.cards(), "card"),
        _ => listed(&holding.repeats.iter().map(sets).collect_vec()),
    }
}

/// The count of a suit, with its repeats if it has any: `3`, `3(1 pair)`.
fn suit_count(holding: &Holding) -> String {
    let repeats = holding.repeats.iter().filter(|repeat| repeat.held > 1).map(sets).join(", ");
    let count = holding.cards();
    if repeats.is_empty() { count.to_string() } else { format!("{count}({repeats})") }
}

impl ClassGraph {
    /// The class graph with its words; each edge has the hands that are played along it.
    pub(super) fn described(&self) -> DiGraph<Class, BigUint> {
        let layouts = Capacity::new(&self.classes.rules);
        let class = |node: NodeIndex, terminal: &Terminal| {
            let shape = &self.classes.shapes[node.index()];
            Class {
                is_hands: shape.is_hands(),
                label: self.classes.label(shape),
                size: terminal.size.clone(),
                product: self.classes.product(shape, &layouts),
                used: BigUint::ZERO,
                in_cut: self.flow.closed[node.index()].is_some(),
            }
        };
        let mut graph = self.network.map(class, |edge, ()| self.flow.amounts[edge.index()].clone());
        for (&(hands, messages), amount) in self.classes.edges.iter().zip(&self.flow.amounts) {
            graph[NodeIndex::new(hands)].used += amount;
            graph[NodeIndex::new(messages)].used += amount;
        }
        graph
    }

    /// The Hall violator as a sentence, for rules that have one. If it has too many classes to
    /// spell out, its smallest connected part serves as an example.
    pub(super) fn violator(&self) -> String {
        let cut = self.cut();
        let (hands, messages) = self.totals(cut.iter().copied());
        let (crowding, lost) = (self.crowding(&cut), brief(&(hands - messages)));
        let mut text = format!("{crowding}, which leaves {lost} unserved");
        if !self.is_few(&cut)
            && let Some(part) = self.cut_parts().into_iter().min_by_key(Vec::len)
            && self.is_few(&part)
        {
            text += &format!("; among them, {}", self.crowding(&part));
        }
        text
    }

    /// Whether a sentence can spell out these classes.
    fn is_few(&self, nodes: &[usize]) -> bool {
        let hands = nodes.iter().filter(|&&node| self.classes.shapes[node].is_hands()).count();
        hands <= SPELLED_OUT && nodes.len() <= 3 * SPELLED_OUT
    }

    /// Says how many hands, and how few messages, some classes have.
    fn crowding(&self, nodes: &[usize]) -> String {
        let (classes, rules) = (&self.classes, &self.classes.rules);
        let (hands, messages): (Vec<_>, Vec<_>) =
            nodes.iter().map(|&node| &classes.shapes[node]).partition(|shape| shape.is_hands());
        let (hand_total, message_total) = self.totals(nodes.iter().copied());
        let layouts = Capacity::new(rules);
        let sum = |shapes: &[&Shape], total: &BigUint| {
            let products = || shapes.iter().map(|it| classes.product(it, &layouts)).join(" + ");
            match self.is_few(nodes).then(products) {
                Some(sum) if sum.contains(['·', '+', '^', 'C']) && !sum.contains('…') => {
                    format!("{sum} = {}", brief(total))
                }
                _ => brief(total),
            }
        };
        let who = if classes.shapes.get(hands.len()).is_none_or(|next| !next.is_hands()) {
            "the hands".to_owned()
        } else if self.is_few(nodes) {
            format!("hands with {}", hands.iter().map(|it| classes.label(it)).join(", or with "))
        } else {
            format!("the hands of {} classes (`classes` lists them)", grouped(&hands.len()))
        };
        let counting = match (rules.chooser() == Chooser::Audience, rules.extra() > 1) {
            (false, false) => "",
            (true, false) => ", counted once for each pick,",
            (false, true) => ", counted once for each extra value,",
            (true, true) => ", counted once for each pick and extra value,",
        };
        let apart = match rules.code().map(|_| rules.heckler()) {
            None => "",
            Some(Heckler::None) => " that the rule allows and keeps apart",
            Some(_) => " that the heckler cannot confuse",
        };
        let plural = if message_total.is_one() { "" } else { "s" };
        let guesses = if rules.guesses() > 1 { ", counted once for each guess" } else { "" };
        let reach = match (&messages[..], rules.rule()) {
            ([], Some(_)) => "no message at all, since the rule allows none".into(),
            ([], None) => "no message at all, since no card can signal the hidden suit".into(),
            _ => format!("only {} message{plural}{apart}{guesses}", sum(&messages, &message_total)),
        };
        format!("{who}{counting} number {} and can reach {reach}", sum(&hands, &hand_total))
    }
}

impl Classes {
    /// What the members of `shape` have.
    fn label(&self, shape: &Shape) -> String {
        let holdings = &self.holdings;
        let held = shape.holdings().map(|(holding, suits)| (&holdings.list[holding], suits));
        let held = held.collect_vec();
        let copies = self.rules.copies();
        if self.rules.rule().is_some() {
            let name = |suit: usize| match holdings.kinds[suit].role {
                Role::Jokers => "jokers".to_owned(),
                _ if self.rules.deck().suits().is_none() => "the deck".to_owned(),
                _ => suit_letter(suit as u32).to_string(),
            };
            let count = |it: &Holding| match copies == 1 && !it.has_pick() {
                true => it.cards().to_string(),
                false => cards(it, usize::MAX),
            };
            let held = held.iter().sorted_by_key(|(holding, _)| holding.kind);
            let held = held.map(|(it, _)| format!("{} of {}", count(it), name(it.kind))).join(", ");
            let Some(bundle) = shape.bundle else { return held };
            let hidden = self.bundles[bundle].hidden.iter();
            let hidden = hidden.map(|it| it.iter().map(|&suit| name(suit)).join("+")).join(" or ");
            return format!("{held}, laid for {hidden}");
        }
        if self.rules.signal() == Signal::None {
            return cards(held[0].0, copies);
        }
        let uneven = holdings.kinds.iter().filter(|kind| kind.role == Role::Suits).count() > 1;
        if self.rules.chooser() == Chooser::Audience {
            let suit = if shape.lead.is_some() { "first card's" } else { "picked card's" };
            let parts =
                held.iter().sorted_by_key(|(holding, _)| holding.kind).map(|(holding, _)| {
                    let kind = &holdings.kinds[holding.kind];
                    let place = match kind.role {
                        Role::Pool => "in other suits".to_owned(),
                        Role::Jokers => format!("in the {suit} suit, the jokers,"),
                        Role::Suits if uneven => {
                            format!("in the {suit} suit of {}", brief(&kind.values))
                        }
                        Role::Suits => format!("in the {suit} suit"),
                    };
                    format!("{} {place}", cards(holding, copies))
                });
            return { parts }.join(" and ").trim_end_matches(',').to_owned();
        }

        // The leading suit of a message is starred.
        let terms = held.iter().enumerate().map(|(place, &(holding, suits))| {
            let star = if place == 0 && shape.lead.is_some() { "*" } else { "" };
            (holding, repeated(&format!("{}{star}", suit_count(holding)), suits))
        });
        let terms = terms.sorted_by_key(|(h, _)| (h.kind, Reverse(h.cards())));
        let by_kind = terms.chunk_by(|(holding, _)| holding.kind);
        let parts = by_kind.into_iter().map(|(kind, terms)| {
            let (kind, counts) = (&holdings.kinds[kind], terms.map(|(_, term)| term).join("-"));
            match kind.role {
                Role::Jokers => format!("{counts} in the jokers"),
                _ if uneven => {
                    let suits = if kind.suits == 1 { "the suit" } else { "suits" };
                    format!("{counts} in {suits} of {}", brief(&kind.values))
                }
                _ => counts,
            }
        });
        format!("suit counts {}", listed(&parts.collect_vec()))
    }

    /// The choices of suits, then of values in each suit, then of layouts or extra values.
    fn product(&self, shape: &Shape, layouts: &Capacity) -> String {
        let holdings = &self.holdings;
        let mut shape = shape.clone();
        shape.suits.sort_by_key(|&(holding, _)| {
            (holdings.list[holding].kind, Reverse(holdings.list[holding].cards()))
        });
        let shape = &shape;
        let suits = self.suit_choices(shape);
        let mut factors = suits.filter_map(|(from, n)| choice(&from.into(), n)).collect_vec();
        let mut values = Vec::new();
        for (holding, suits) in shape.holdings() {
            let holding = &holdings.list[holding];
            let mut free = holdings.kinds[holding.kind].values.clone();
            for repeat in &holding.repeats {
                values.extend(choice(&free, repeat.values).map(|factor| (factor, suits)));
                free -= repeat.values;
            }
        }
        let powers = values
            .into_iter()
            .coalesce(|a, b| if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) });
        factors.extend(powers.map(|(base, n)| if n == 1 { base } else { format!("{base}^{n}") }));
        factors.extend(choice(&self.each(shape, layouts), 1));
        if factors.is_empty() { "1".to_owned() } else { factors.join("·") }
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;
    use crate::Control;
    use crate::combinatorics::binomial;
    use crate::rules::Rules;

    /// Multiplies out a product as a reader would.
    fn value(product: &str) -> BigUint {
        let factor = |factor: &str| {
            let (base, power) = factor.split_once('^').unwrap_or((factor, "1"));
            let base = match base.trim_matches(['C', '(', ')']).split_once(',') {
                Some((from, count)) => binomial(&from.parse().unwrap(), count.parse().unwrap()),
                None => base.parse().unwrap(),
            };
            base.pow(power.parse().unwrap())
        };
        product.split('·').map(factor).product()
    }

    #[test]
    fn products_give_the_sizes_and_labels_tell_classes_apart() {
        let signals = [(Signal::None, 1), (Signal::None, 3), (Signal::Suit, 1)];
        let choosers = [Chooser::Assistant, Chooser::Audience];
        for ((signal, hidden), chooser, copies, deck) in
            iproduct!(signals, choosers, [1, 4], [9, 20, 4000])
        {
            let builder = Rules::builder().deck(deck).suits(3).jokers(2).hand(8).extra(3);
            let rules = builder.signal(signal).hidden(hidden).chooser(chooser).copies(copies);
            let (rules, control) = (rules.build().unwrap(), Control::default());
            let graph = ClassGraph::new(&rules, &[], &control).unwrap().described();
            for class in graph.node_weights() {
                assert_eq!(value(&class.product), class.size, "{rules}: {class:?}");
            }
            let names = graph.node_weights().map(|class| (class.is_hands, &class.label));
            assert_eq!(names.duplicates().next(), None, "{rules}");
        }
    }
}
