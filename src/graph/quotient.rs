//! The game up to turning the cards round cycles: a graph many times smaller.
//!
//! Replacing every card by the next, cyclically, leaves the game the same, so the whole deck is one cycle.
//! Under a signal each suit is a cycle instead, and so are the jokers, and each turns on its own. Orbits of
//! hands are matched to orbits of nodes, and each hand then hides what the representative of its orbit
//! hides, turned. Nodes, slots and moves are defined in [`hands`](super::hands).
//!
//! The hands that an orbit's move sends to one node differ only on the cycle of the hidden cards, and there
//! by a turn that fixes the node's cards. So a node that f such turns fix is given ⌊capacity / f⌋ orbits.
//!
//! Where no turn fixes the cards that a hand has on a cycle, and each f divides its capacity, this loses
//! nothing. A legal move keeps the set of cycles, so the orbits that compete for a node have equally many
//! hands. The mean of the turns of a best matching is a flow of the same size and weight between orbits,
//! and with whole capacities a whole flow does as well. Otherwise some slots may go unused, and the exact
//! phase on the whole graph makes up the difference.

use num_bigint::BigUint;
use num_integer::Integer;
use rayon::prelude::*;

use super::hands::HandGraph;
use super::symmetry::product::{Multisets, Product, cycle_of, parts};
use super::symmetry::{Orbits, Rotation};
use super::tiers::Weights;
use crate::arrays::{Cells, Width, count_nonzero, with_cell};
use crate::cards::Card;
use crate::matching::{Bounds, Graph, MAX_VERTICES, RunGraph};
use crate::rules::Variation::*;
use crate::rules::{MAX_HAND, Rules, Situation, cards, repeats, takes_first};
use crate::{BigRational, Limits, Result};

/// So many bytes are not worth counting.
const SMALL: u32 = 1 << 18;

/// Orbits of hands, once for each extra value, on the left, and orbits of nodes on the right.
pub(crate) struct Quotient<'a> {
    pub(super) graph: &'a HandGraph,
    /// The number of suits, if each is a cycle.
    pub(super) suits: Option<u32>,
    pub(super) hands: Product,
    weights: Weights,
    /// For each orbit of hands, where each move of its representative leads.
    neighbours: Vec<u32>,
    /// The last is for illegal moves.
    capacities: Vec<usize>,
    /// Whether each node's capacity is a multiple of the number of turns that fix it.
    divides: bool,
}

/// The number of suits, if a signal tells them apart.
fn suits(rules: &Rules) -> Option<u32> {
    rules.signalled(Card(0)).and(rules.deck().suits())
}

/// The lengths of the cycles whose turns leave the game the same, if the assistant has a choice.
fn cycles(rules: &Rules) -> Option<Vec<u32>> {
    let admitted = [Copies, Hidden, Circle, Gap, Orientations, SuitSignal, Extra, Guesses, Heckled];
    let deck = rules.deck();
    (rules.varies_only_by(&admitted) && deck.len() <= Rotation::MAX_LENGTH).then_some(())?;
    let by_suit = |suits| (0..=suits).map(|suit| deck.suit_size(suit)).collect();
    Some(suits(rules).map_or(vec![deck.len()], by_suit))
}

impl<'a> Quotient<'a> {
    /// The quotient, if the game has the symmetry and that makes it smaller.
    ///
    /// Only the rules decide, so that a table does not depend on the memory limit.
    pub(crate) fn if_smaller(graph: &'a HandGraph, limits: &Limits) -> Result<Option<Self>> {
        let Some(lengths) = cycles(graph.rules()) else { return Ok(None) };
        let bytes = Self::bytes(graph, &lengths).max(SMALL.into()) - SMALL;
        if bytes > BigUint::from(graph.len()) * 4_u32 {
            return Ok(None);
        }
        let width = Width::holding(graph.moves().max(graph.slots()) as u32);
        limits.check_memory(
            "the exact phase",
            &(bytes + BigUint::from(graph.len()) * 2_u32 * width.bytes()),
            "`decide` needs no table",
        )?;
        Ok(Self::new(graph, &lengths))
    }

    /// `None` if the orbits cannot be numbered.
    fn new(graph: &'a HandGraph, lengths: &[u32]) -> Option<Self> {
        let rules = graph.rules();
        let of_size = |size| Multisets { lengths, size, copies: rules.copies() };
        let (hands, sets) = rayon::join(
            || of_size(rules.hand()).orbits(|orbits| orbits),
            || of_size(rules.shown()).orbits(Orbits::indexed),
        );
        let nodes = Nodes { graph, sets, leads: Nodes::leads(rules) };
        let count = Some(nodes.sets.len() * nodes.leads).filter(|&count| count < MAX_VERTICES)?;
        let (mut capacities, remainders): (Vec<_>, Vec<_>) =
            (0..count).into_par_iter().map(|it| nodes.capacity(it)).unzip();
        capacities.push(0);
        let mut neighbours = vec![0; hands.len() * graph.moves()];
        neighbours.par_chunks_mut(graph.moves()).enumerate().for_each(|(orbit, neighbours)| {
            let hand = hands.representative(orbit);
            for (right, &hidden) in neighbours.iter_mut().zip(graph.situations().parts()) {
                *right = nodes.reached(&hand, hidden).unwrap_or(count) as u32;
            }
        });
        Some(Self {
            graph,
            suits: suits(rules),
            hands,
            weights: Weights::of_shapes(graph),
            neighbours,
            capacities,
            divides: remainders.into_iter().all(|remainder| remainder == 0),
        })
    }

    /// About the most that the graph and its matching take.
    fn bytes(graph: &HandGraph, lengths: &[u32]) -> BigUint {
        let (rules, copies) = (graph.rules(), graph.rules().copies());
        let orbits = |size| BigUint::from(Multisets { lengths, size, copies }.estimate());
        let each = 4 * graph.moves() + (4 + 2 * rules.extra() as usize) * rules.hand();
        orbits(rules.hand()) * each + orbits(rules.shown()) * 64_u32 * Nodes::leads(rules)
    }

    pub(super) fn extra(&self) -> usize {
        self.graph.rules().extra() as usize
    }

    /// Whether a best matching here unfolds to a best one of the game, in size and in weight.
    pub(crate) fn loses_nothing(&self) -> bool {
        self.divides && self.hands.is_free()
    }

    /// The chance of winning with these `choices` of the whole game.
    pub(crate) fn win_rate(&self, choices: &Cells) -> BigRational {
        let (graph, rules) = (self.graph, self.graph.rules());
        let won = with_cell!(choices.width(), C => match rules.copies() {
            1 => count_nonzero(choices.slice::<C>()).into(),
            _ => self.weights.of_served(graph, &choices.slice::<C>()[..graph.len()]),
        });
        BigRational::new(won.into(), rules.deals().into())
    }

    /// Whether each tier of weight is split in two, so that the orbits that a turn fixes, which have
    /// fewer hands, come last. With a single cycle there are too few of those to matter.
    fn splits_tiers(&self) -> bool {
        self.suits.is_some() && !self.hands.is_free()
    }
}

/// The orbits of nodes. Under a signal, the orbit of a shown set has one for each index at which the
/// signalled suit may start. Those where no suit starts have no capacity.
struct Nodes<'a> {
    graph: &'a HandGraph,
    sets: Product,
    leads: usize,
}

impl Nodes<'_> {
    fn leads(rules: &Rules) -> usize {
        suits(rules).map_or(1, |_| rules.shown())
    }

    /// The orbit of the node that `hand` reaches by hiding the members in the mask `hidden`, if that is legal.
    #[inline]
    fn reached(&self, hand: &[u32], hidden: u32) -> Option<usize> {
        takes_first(repeats(hand), hidden).then_some(())?;
        let (mut shown, mut len) = ([0; MAX_HAND], 0);
        for (place, &card) in hand.iter().enumerate() {
            shown[len] = card;
            len += usize::from(hidden >> place & 1 == 0);
        }
        let cycle = cycle_of(hand[hidden.trailing_zeros() as usize]);
        let lead = shown[..len].iter().position(|&card| cycle_of(card) == cycle)?;
        Some(self.sets.orbit_of(&shown[..len]) * self.leads + lead)
    }

    /// The orbits of hands that `right` can take, and the slots left over.
    fn capacity(&self, right: usize) -> (usize, usize) {
        let (orbit, lead) = right.div_rem(&self.leads);
        let set = self.sets.representative(orbit);
        let Some((_, part)) = parts(&set).find(|it| it.0 == lead) else { return (0, 0) };
        let leaders = suits(self.graph.rules()).map(|_| ((1 << part.len()) - 1) << lead);
        // A capacity depends only on which cards are equal and which may lead, so positions serve as cards.
        self.graph.capacity_of(&cards(&set), leaders).div_rem(&self.sets.stabiliser(part))
    }
}

impl Graph for Quotient<'_> {
    fn left_count(&self) -> usize {
        self.hands.len() * self.extra()
    }

    fn right_count(&self) -> usize {
        self.capacities.len()
    }

    #[inline]
    fn neighbours(&self, left: usize, out: &mut Vec<usize>) {
        let (orbit, moves) =
            (if self.extra() == 1 { left } else { left / self.extra() }, self.graph.moves());
        out.extend(self.neighbours[orbit * moves..][..moves].iter().map(|&right| right as usize));
    }

    fn capacity(&self, right: usize) -> usize {
        self.capacities[right]
    }

    fn tier_count(&self) -> usize {
        self.weights.tier_count() << u8::from(self.splits_tiers())
    }

    fn tier(&self, left: usize) -> usize {
        let hand = self.hands.representative(left / self.extra());
        let tier = self.weights.tier(left, || Situation { hand: cards(&hand), pick: 0, extra: 0 });
        let is_fixed = || parts(&hand).any(|(_, part)| self.hands.stabiliser(part) > 1);
        if self.splits_tiers() { 2 * tier + usize::from(is_fixed()) } else { tier }
    }
}

impl RunGraph for Quotient<'_> {
    fn bounds(&self) -> Result<Bounds> {
        Ok(Bounds { degree: self.graph.moves(), capacity: self.graph.slots() })
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;
    use crate::Control;
    use crate::decide::decide;
    use crate::matching::maximum_matching;
    use crate::rules::{Layout, RulesBuilder, Signal};

    /// Suits of even length have pairs that a half turn fixes, and those must not take a whole orbit's slot.
    #[test]
    fn orbits_that_a_turn_fixes_come_last_and_so_waste_no_slot() {
        let control = Control::default();
        for (deck, suits) in [(20, 2), (21, 2), (22, 2), (31, 3), (32, 3)] {
            let rules = Rules::builder().deck(deck).suits(suits).hand(4).signal(Signal::Suit);
            let rules = rules.build().unwrap();
            let graph = HandGraph::new(&rules, &control).unwrap();
            let quotient = Quotient::new(&graph, &cycles(&rules).unwrap()).unwrap();
            let matching = maximum_matching(&quotient, &control).unwrap();
            let choices = quotient.unfold(&matching, Width::One).unwrap();
            let served = (0..graph.len()).filter(|&number| choices.get(number) > 0).count();
            assert_eq!(
                decide(&rules, &control).unwrap().matched(),
                Some(&served.into()),
                "{rules}"
            );
        }
    }

    #[test]
    fn unfolding_keeps_every_capacity_and_loses_nothing_where_it_says_so() {
        let variations: [fn(RulesBuilder) -> RulesBuilder; 9] = [
            |rules| rules,
            |rules| rules.copies(2),
            |rules| rules.copies(4),
            |rules| rules.hidden(2),
            |rules| rules.layout(Layout::Circle),
            |rules| rules.extra(3),
            |rules| rules.signal(Signal::Suit).suits(2),
            |rules| rules.signal(Signal::Suit).suits(6),
            |rules| rules.signal(Signal::Suit).suits(2).jokers(2),
        ];
        let (control, mut tested, mut exact) = (Control::default(), 0, 0);
        for (deck, hand, first, second) in
            iproduct!([6, 8, 11, 12, 14], 2..=5, variations, variations)
        {
            let Ok(rules) = first(second(Rules::builder().deck(deck).hand(hand))).build() else {
                continue;
            };
            let graph = HandGraph::new(&rules, &control).unwrap();
            let Some(quotient) = cycles(&rules).and_then(|it| Quotient::new(&graph, &it)) else {
                continue;
            };
            let matching = maximum_matching(&quotient, &control).unwrap();
            let choices = quotient.unfold(&matching, Width::Two).unwrap();
            let (mut loads, mut won) = (vec![0; graph.node_count() + 1], BigUint::ZERO);
            for number in (0..graph.len()).filter(|&number| choices.get(number) > 0) {
                let (situation, mut nodes) = (graph.situations().get(number as u64), Vec::new());
                won += rules.weight(&situation);
                graph.moves_of(&situation, |it| nodes.push(it.edge.at(0)));
                loads[nodes[choices.get(number) - 1]] += 1;
            }
            assert!(
                loads.iter().enumerate().all(|(node, &load)| load <= graph.capacity(node)),
                "{rules}"
            );
            let all: BigUint = rules.situations().unwrap().map(|it| rules.weight(&it)).sum();
            let rate = BigRational::new(won.into(), all.into());
            assert_eq!(quotient.win_rate(&choices), rate, "{rules}");
            if quotient.loses_nothing() {
                let best = decide(&rules, &control).unwrap();
                assert_eq!(best.matched(), Some(&loads.iter().sum::<usize>().into()), "{rules}");
                assert_eq!(best.win_rate(), Some(&rate), "{rules}");
                exact += 1;
            }
            tested += 1;
        }
        assert!(tested > 500 && exact > 200, "{tested}, {exact}");
    }
}
