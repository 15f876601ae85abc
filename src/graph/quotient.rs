//! The game up to turning the deck round a cycle: a graph as many times smaller as there are cards.
//!
//! If the rules cannot tell a card from the next, orbits of hands can be matched to orbits of nodes,
//! and each hand then hides what the representative of its orbit hides, turned. Where no hand is
//! fixed by a turn, and the turns that fix a node divide its capacity, this loses nothing: the mean of
//! the turns of a best matching is a flow of the same size and weight between orbits, and with whole
//! capacities a whole flow does as well. Otherwise some slots may go unused, and the exact phase on the
//! whole graph makes up the difference. Nodes, slots and moves are defined in [`hands`](super::hands).
//!
//! A signal tells a card from the next if the suits are unequal, or if there are jokers. The cycle
//! then leaves out the jokers and makes the suits equal. It fills them up with cards that are never
//! dealt, if every hand of that larger game can be won. If not, that game would lose the wrong hands,
//! so the cycle leaves out the last few cards instead. The hands with a card outside the cycle come
//! last in colex order, and get no choice here.

use itertools::Itertools;
use num_bigint::BigUint;
use num_integer::Integer;
use rayon::prelude::*;

use super::hands::HandGraph;
use super::symmetry::{Located, Orbits, Rotation, Set};
use super::tiers::Weights;
use crate::arrays::{Cell, Cells, Shared, Width, with_cell};
use crate::cards::Card;
use crate::combinatorics::multisets;
use crate::matching::{Bounds, Graph, MAX_VERTICES, Matching, RunGraph};
use crate::rules::Variation::*;
use crate::rules::{MAX_HAND, Rules, Situation, cards, repeats, takes_first};
use crate::{Limits, Result};

/// The hands that a thread unfolds at a time.
const TASK: usize = 1 << 16;

/// So many bytes are not worth counting.
const SMALL: u32 = 1 << 18;

/// Orbits of hands, once for each extra value, on the left, and orbits of nodes on the right.
pub(crate) struct Quotient<'a> {
    graph: &'a HandGraph,
    weights: Weights,
    hands: Orbits,
    /// For each orbit of hands, where each move of its representative leads.
    neighbours: Vec<u32>,
    /// The last is for illegal moves.
    capacities: Vec<usize>,
    /// Whether the turns that fix each node divide its capacity.
    divides: bool,
}

/// The suits that the nodes of a shown set tell apart, if there is a signal.
fn suits(rules: &Rules) -> Option<u32> {
    rules.signalled(Card(0)).and(rules.deck().suits())
}

/// How many of the cards the rules treat alike, apart from their suits.
fn plain_cards(rules: &Rules) -> u32 {
    rules.deck().len() - rules.signalled(Card(0)).map_or(0, |_| rules.deck().jokers())
}

/// The cycle on which the game stays the same when each card becomes the next, if there is one and the
/// assistant has a choice.
fn cycle(rules: &Rules, is_feasible: impl Fn(&Rules) -> bool) -> Option<Rotation> {
    let admitted = [Copies, Hidden, Circle, Gap, Orientations, SuitSignal, Extra, Guesses, Heckled];
    rules.varies_only_by(&admitted).then_some(())?;
    let (cards, suits) = (plain_cards(rules), suits(rules).unwrap_or(1));
    let (fewer, more) = (cards - cards % suits, cards.checked_next_multiple_of(suits)?);
    let larger =
        Rules::builder().parameters(rules.parameters().clone()).deck(more.into()).suits(suits);
    let fills_up = fewer < more && larger.build().is_ok_and(|it| is_feasible(&it));
    let length = if fills_up { more } else { fewer };
    Rotation::new(length, 1).filter(|_| length as usize * rules.copies() >= rules.hand())
}

impl<'a> Quotient<'a> {
    /// The quotient, if the game has the symmetry and that makes it smaller. `is_feasible` says whether
    /// every hand of a game can be won.
    ///
    /// Only the rules decide, so that a table does not depend on the memory limit.
    pub(crate) fn if_smaller(
        graph: &'a HandGraph,
        is_feasible: impl Fn(&Rules) -> bool,
        limits: &Limits,
    ) -> Result<Option<Self>> {
        let Some(rotation) = cycle(graph.rules(), is_feasible) else { return Ok(None) };
        let bytes = Self::bytes(graph, rotation).max(SMALL.into()) - SMALL;
        if bytes > BigUint::from(graph.len()) * 4_u32 {
            return Ok(None);
        }
        let width = Width::holding(graph.moves().max(graph.slots()) as u32);
        limits.check_memory(
            "the exact phase",
            &(bytes + BigUint::from(graph.len()) * 2_u32 * width.bytes()),
            "`decide` needs no table",
        )?;
        Ok(Self::new(graph, rotation))
    }

    /// `None` if the orbits cannot be numbered.
    fn new(graph: &'a HandGraph, rotation: Rotation) -> Option<Self> {
        let rules = graph.rules();
        let orbits = |size| Orbits::of_multisets(rotation, size, rules.copies());
        let (hands, nodes) = rayon::join(
            || orbits(rules.hand()),
            || Nodes::new(graph, orbits(rules.shown()).indexed()),
        );

        (nodes.node_count() < MAX_VERTICES).then_some(())?;
        let (capacities, remainders): (_, Vec<_>) =
            (0..nodes.node_count() + 1).into_par_iter().map(|it| nodes.capacity(it)).unzip();
        let divides = remainders.into_iter().all(|remainder| remainder == 0);
        let mut neighbours = vec![0; hands.len() * graph.moves()];
        neighbours.par_chunks_mut(graph.moves()).enumerate().for_each(|(orbit, neighbours)| {
            let hand = hands.representative(orbit);
            for (right, &part) in neighbours.iter_mut().zip(graph.situations().parts()) {
                *right = nodes.reached(&hand, part).unwrap_or(nodes.node_count()) as u32;
            }
        });
        Some(Self {
            graph,
            weights: Weights::of_shapes(graph),
            hands,
            neighbours,
            capacities,
            divides,
        })
    }

    /// About the most that the graph and its matching take.
    fn bytes(graph: &HandGraph, rotation: Rotation) -> BigUint {
        let (rules, cards) = (graph.rules(), BigUint::from(rotation.length()));
        let orbits = |size| multisets(&cards, size, rules.copies()) / &cards + 1_u32;
        let each = 4 * graph.moves() + (4 + 2 * rules.extra() as usize) * rules.hand();
        orbits(rules.hand()) * each + orbits(rules.shown()) * 64_u32 * suits(rules).unwrap_or(1)
    }

    fn extra(&self) -> usize {
        self.graph.rules().extra() as usize
    }

    /// Whether a best matching here unfolds to a best one of the game, in size and in weight. A turn
    /// can fix a hand only if its order divides both the cycle's length and the hand's size.
    pub(crate) fn loses_nothing(&self) -> bool {
        let (rules, length) = (self.graph.rules(), self.hands.rotation().length());
        let is_whole_deck = length == rules.deck().len() && length == plain_cards(rules);
        is_whole_deck && self.divides && length.gcd(&(rules.hand() as u32)) == 1
    }

    /// The number of situations whose cards are all in the cycle.
    pub(crate) fn covered(&self) -> usize {
        let cards = plain_cards(self.graph.rules()).min(self.hands.rotation().length());
        self.graph.situations().colex().below(cards, self.hands.size()) as usize * self.extra()
    }

    /// The choices of all the situations under `matching`, in cells of `width`.
    pub(crate) fn unfold(&self, matching: &Matching, width: Width) -> Result<Cells> {
        let mut shapes = Cells::zeros(self.hands.shapes() * self.extra(), width)?;
        let mut choices = Cells::zeros(self.graph.len(), width)?;
        with_cell!(width, C => {
            self.turn(matching, shapes.shared::<C>());
            self.translate(shapes.slice::<C>(), &mut choices.slice_mut()[..self.covered()]);
        });
        Ok(choices)
    }

    /// Writes the choices of the `shapes`, which are the hands with the highest card.
    fn turn<C: Cell>(&self, matching: &Matching, shapes: Shared<C>) {
        let (parts, size, extra) =
            (self.graph.situations().parts(), self.hands.size(), self.extra());
        // For each move of a representative, the same move when its lowest few cards are the highest.
        let turned = |(&part, low): (&u32, usize)| {
            let part = (u64::from(part) << size | u64::from(part)) >> low & ((1 << size) - 1);
            parts.partition_point(|&other| u64::from(other) > part)
        };
        let turned = parts.iter().cartesian_product(1..=size).map(turned).collect_vec();
        (0..self.hands.len()).into_par_iter().for_each(|orbit| {
            for (shape, low, _) in self.hands.shapes_of(&self.hands.representative(orbit)) {
                for value in 0..extra {
                    let choice = matching.choice(orbit * extra + value);
                    shapes.set(
                        shape * extra + value,
                        choice.map_or(0, |it| 1 + turned[it * size + low - 1]),
                    );
                }
            }
        });
    }

    /// Any other hand is a translate of a shape, and so is its whole run.
    fn translate<C: Cell>(&self, shapes: &[C], choices: &mut [C]) {
        let extra = self.extra();
        choices.par_chunks_mut(TASK.saturating_mul(extra)).enumerate().for_each(
            |(task, mut choices)| {
                let ranks = (task * TASK) as u64..(task * TASK + choices.len() / extra) as u64;
                self.graph.situations().for_each_run(ranks, |run| {
                    let (first, len) = (self.hands.shape_of(run.hand) * extra, run.len * extra);
                    let own = choices.split_off_mut(..len).expect("the runs are those of the task");
                    own.copy_from_slice(&shapes[first..first + len]);
                });
            },
        );
    }
}

/// The orbits of nodes. Under a signal, the orbit of a shown set has one for each suit.
struct Nodes<'a> {
    graph: &'a HandGraph,
    sets: Orbits,
    suits: Option<u32>,
    /// How many suits each orbit of sets can tell apart: a turn that fixes a set may change suits.
    distinct: Vec<u32>,
}

impl<'a> Nodes<'a> {
    fn new(graph: &'a HandGraph, sets: Orbits) -> Self {
        let suits = suits(graph.rules());
        let period = |orbit| sets.rotation().period(&sets.representative(orbit));
        let distinct =
            (0..sets.len()).map(|orbit| suits.map_or(1, |it| it.gcd(&period(orbit)))).collect();
        Self { graph, sets, suits, distinct }
    }

    fn leads(&self) -> u32 {
        self.suits.unwrap_or(1)
    }

    fn node_count(&self) -> usize {
        self.sets.len() * self.leads() as usize
    }

    /// The orbit of the node that `hand` reaches by hiding `part`, unless it hides a later copy.
    #[inline]
    fn reached(&self, hand: &[u32], part: u32) -> Option<usize> {
        takes_first(repeats(hand), part).then_some(())?;
        let (mut shown, mut len) = ([0; MAX_HAND], 0);
        for (place, &card) in hand.iter().enumerate() {
            shown[len] = card;
            len += usize::from(part >> place & 1 == 0);
        }
        let Located { orbit, turn } = self.sets.locate(&shown[..len]);
        let lead = (hand[part.trailing_zeros() as usize] + turn) % self.distinct[orbit as usize];
        Some(orbit as usize * self.leads() as usize + lead as usize)
    }

    /// The orbits of hands that `right` can take, and the slots left over. One of them meets a node
    /// once for each turn that fixes the node.
    fn capacity(&self, right: usize) -> (usize, usize) {
        let (orbit, lead) = right.div_rem(&(self.leads() as usize));
        if orbit == self.sets.len() {
            return (0, 0);
        }
        let (set, rotation): (Set, _) = (self.sets.representative(orbit), self.sets.rotation());
        let fixing = rotation.length() / rotation.period(&set).lcm(&self.leads());
        let has_suit =
            |(&card, place): (&u32, u32)| u32::from(card % self.leads() == lead as u32) << place;
        let leaders = self.suits.map(|_| set.iter().zip(0..).map(has_suit).sum());
        self.graph.capacity_of(&cards(&set), leaders).div_rem(&(fixing as usize))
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
        self.weights.tier_count()
    }

    fn tier(&self, left: usize) -> usize {
        let hand = cards(&self.hands.representative(left / self.extra()));
        self.weights.tier(left, || Situation { hand, pick: 0, extra: 0 })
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
    use crate::decide::decide;
    use crate::matching::maximum_matching;
    use crate::rules::{Layout, RulesBuilder, Signal};
    use crate::{BigRational, Control};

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
        for (deck, hand, first, second, is_feasible) in
            iproduct!([6, 8, 11, 12], 2..=5, variations, variations, [false, true])
        {
            let Ok(rules) = first(second(Rules::builder().deck(deck).hand(hand))).build() else {
                continue;
            };
            let graph = HandGraph::new(&rules, &control).unwrap();
            let Some(quotient) =
                cycle(&rules, |_| is_feasible).and_then(|it| Quotient::new(&graph, it))
            else {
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
            if quotient.loses_nothing() {
                let best = decide(&rules, &control).unwrap();
                assert_eq!(best.matched(), Some(&loads.iter().sum::<usize>().into()), "{rules}");
                let all: BigUint = rules.situations().unwrap().map(|it| rules.weight(&it)).sum();
                assert_eq!(
                    best.win_rate(),
                    Some(&BigRational::new(won.into(), all.into())),
                    "{rules}"
                );
                exact += 1;
            }
            tested += 1;
        }
        assert!(tested > 500 && exact > 200, "{tested}, {exact}");
    }
}
