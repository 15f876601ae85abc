//! The moves of many hands at once. [`HandGraph::moves_of`] is the plain version.
//!
//! A colex rank is a sum with a term for each card, and the hands that share their higher cards are
//! numbered consecutively. A run of *depth* j is such hands that differ only in their lowest j
//! cards. A move that shows all of those leads to consecutive nodes. The first moves hide the highest
//! cards, so they come in the deepest runs, and in most games few hands need any others.

use std::num::NonZeroU8;
use std::ops::Range;

use super::hands::{HandGraph, Move};
use crate::cards::Card;
use crate::matching::{Cycle, Edge, Layer, Reading, Run, Stride};
use crate::rules::{self, Indices, repeats, takes_first};

/// With fewer situations in an average stage, threads would spend their time waiting for each other.
const LEAST_STAGE: usize = 256;

impl HandGraph {
    /// The [layers](crate::matching::sweep) of the graph: the situations and the nodes by their highest card.
    /// A hand's second highest card is its stage, since any shown set has one of those two, unless
    /// several cards are hidden.
    pub(crate) fn layers(&self) -> Vec<Layer> {
        let (rules, colex, each) = (self.rules(), self.colex(), self.situations().each() as usize);
        let cards = rules.deck().len();
        if rules.hidden() > 1 || self.len() / LEAST_STAGE / (cards as usize) < cards as usize / 2 {
            return Vec::new();
        }
        let layer = |top: u32| {
            let [hands, sets] = [rules.hand(), rules.shown()]
                .map(|size| colex.below(top, size) as usize..colex.below(top + 1, size) as usize);
            let nodes = |lead| self.led(sets.start, lead)..self.led(sets.end, lead);
            Layer {
                lefts: hands.start * each..hands.end * each,
                stage: sets.len() * each,
                rights: (0..self.leads()).map(nodes).collect(),
            }
        };
        (0..cards).map(layer).collect()
    }

    /// Visits the situations with these `numbers` in runs. A step of a run is a hand, with a group
    /// for each pick of the audience and a member for each extra value.
    #[inline]
    pub(crate) fn for_each_run(
        &self,
        numbers: Range<usize>,
        reading: Reading,
        visit: impl FnMut(Run<Move>) -> Option<usize>,
    ) {
        let each = self.situations().each() as usize;
        let mut reader = Reader { graph: self, visit, moves: Vec::new(), uppers: Vec::new() };
        let whole = numbers.start.next_multiple_of(each).min(numbers.end)..numbers.end;
        reader.one_by_one(numbers.start..whole.start, 0);
        if whole.is_empty() {
            return;
        }
        let depth = match self.stride().filter(|_| reading == Reading::Lazy) {
            Some(Stride::ONE) => self.rules().shown(),
            // Such runs are served one by one, so each further depth would be a pass over them.
            Some(Stride { groups: 1, .. }) => self.rules().shown().min(2),
            _ => 1,
        };
        reader.descend(whole, depth, 0);
    }

    /// What the move that hides `part` owes to the cards of `hand` above the second.
    #[inline(always)]
    fn upper(&self, hand: &[u32], part: u32) -> Move {
        let hidden = (part & 1) as usize + (part >> 1 & 1) as usize;
        let (mut sizes, mut ranks) = ([2 - hidden, hidden], [0; 2]);
        for (i, &card) in hand.iter().enumerate().skip(2) {
            let side = (part >> i & 1) as usize;
            sizes[side] += 1;
            ranks[side] += self.situations().colex().below(card, sizes[side]);
        }
        let lead = hand[part.trailing_zeros() as usize];
        let suit =
            self.rules().signalled(Card(lead)).filter(|_| hidden == 0 && self.leads_by_suit());
        let right = self.led(ranks[0] as usize, suit.unwrap_or(0) as usize) as u32;
        Move {
            edge: Edge { right, consecutive: part & 1 == 0, cycle: None },
            answer: ranks[1] as u32,
        }
    }
}

struct Reader<'a, V> {
    graph: &'a HandGraph,
    visit: V,
    moves: Vec<Move>,
    /// What the node and the answer of each move owe to the cards above the second.
    uppers: Vec<[u32; 2]>,
}

impl<V: FnMut(Run<Move>) -> Option<usize>> Reader<'_, V> {
    /// Visits the situations with these `numbers`, from the first one of a hand, in runs of `depth`.
    /// Each has those moves after the `skipped` that come before any that hides one of its low cards.
    fn descend(&mut self, numbers: Range<usize>, depth: usize, skipped: usize) {
        let (graph, colex, parts) =
            (self.graph, self.graph.colex(), self.graph.situations().parts());
        let Some(stride) = graph.stride().filter(|_| depth > 1) else {
            return self.lowest_runs(numbers, skipped);
        };
        let end = parts.iter().take_while(|part| part.trailing_zeros() as usize >= depth).count();
        let (mut start, mut hand) =
            (numbers.start, Indices::from_iter(std::iter::repeat_n(0, graph.rules().hand())));
        colex.unrank((start / stride.members) as u64, &mut hand);
        while start < numbers.end {
            // With copies, the hands in which a low card repeats a high one follow in shorter runs.
            let low = (1..=depth).rfind(|&low| hand[low - 1] < hand[low]).unwrap_or(0);
            let len = colex.below(hand[low], low) - colex.rank(hand[..low].iter().copied());
            let lefts = start..numbers.end.min(start + len as usize * stride.members);
            let (repeats, lowest) = (repeats(&hand[low..]) << low, colex.rank([hand[0], hand[1]]));
            self.moves.clear();
            self.moves.extend(parts[skipped..end].iter().map(|&part| {
                let mut next = graph.upper(&hand, part);
                next.edge.right += lowest as u32;
                if takes_first(repeats, part) { next } else { graph.illegal() }
            }));
            start = lefts.end;
            let run = Run { lefts: lefts.clone(), stride, skipped, edges: &self.moves };
            if let Some(offset) = (self.visit)(run) {
                self.descend(
                    lefts.start + offset - offset % stride.members..lefts.end,
                    depth - 1,
                    end,
                );
            }
            colex.advance_from(&mut hand, low);
        }
    }

    /// Visits the runs of depth 1, with all the moves after the `skipped`. From one to the next, mostly
    /// the second card alone changes.
    fn lowest_runs(&mut self, numbers: Range<usize>, skipped: usize) {
        let (graph, situations) = (self.graph, self.graph.situations());
        let (each, parts) = (situations.each() as usize, &situations.parts()[skipped..]);
        let (mut start, signals) = (numbers.start, graph.rules().signalled(Card(0)).is_some());
        situations.for_each_run(
            (start / each) as u64..numbers.end.div_ceil(each) as u64,
            #[inline(always)]
            |run| {
                let lefts = start..numbers.end.min(start + run.len * each);
                start = lefts.end;
                self.update(run, parts);
                match graph.stride().filter(|_| !signals || self.signal(run).is_some()) {
                    Some(stride) => {
                        self.forbid_later_copies(run.hand, parts);
                        (self.visit)(Run { lefts, stride, skipped, edges: &self.moves });
                    }
                    None => self.one_by_one(lefts, skipped),
                }
            },
        );
    }

    /// Visits each situation as a run of its own.
    fn one_by_one(&mut self, numbers: Range<usize>, skipped: usize) {
        let (graph, mut number, mut moves) = (self.graph, numbers.start, Vec::new());
        graph.situations().for_each_number(number as u64..numbers.end as u64, |situation| {
            moves.clear();
            graph.moves_of(situation, |next| moves.push(next));
            (self.visit)(Run { skipped, ..Run::single(number, &moves[skipped..]) });
            number += 1;
        });
    }

    /// Finds the moves of `run` that hide these `parts`. It follows the run of the last call unless it
    /// is fresh.
    #[inline(always)]
    fn update(&mut self, run: rules::Run<'_>, parts: &[u32]) {
        let (graph, hand) = (self.graph, run.hand);
        if run.fresh {
            self.moves.clear();
            self.moves.extend(parts.iter().map(|&part| graph.upper(hand, part)));
            self.uppers.clear();
            self.uppers.extend(self.moves.iter().map(|upper| [upper.edge.right, upper.answer]));
        }
        let both = hand[0].wrapping_add(graph.colex().below(hand[1], 2) as u32);
        // What the lowest two cards add to the rank of a set, by which of them it has.
        let terms = [0, hand[0], hand[1], both];
        for ((next, upper), part) in self.moves.iter_mut().zip(&self.uppers).zip(parts) {
            let hidden = (part & 3) as usize;
            (next.edge.right, next.edge.consecutive) =
                (upper[0] + terms[3 - hidden], hidden & 1 == 0);
            next.answer = upper[1] + terms[hidden];
        }
    }

    #[inline(always)]
    fn forbid_later_copies(&mut self, hand: &[u32], parts: &[u32]) {
        let repeats = if self.graph.colex().copies() > 1 { repeats(hand) } else { 0 };
        if repeats != 0 {
            let moves = self.moves.iter_mut().zip(parts);
            moves
                .filter(|&(_, &part)| !takes_first(repeats, part))
                .for_each(|(next, _)| *next = self.graph.illegal());
        }
    }

    /// Leads the last two moves, which hide the second card and the lowest, to the nodes of their
    /// suits. The lowest card goes through the suits in turn, until the jokers, which are out of step.
    #[inline(always)]
    fn signal(&mut self, run: rules::Run<'_>) -> Option<()> {
        let (graph, deck) = (self.graph, self.graph.rules().deck());
        let regular = run.hand[0] + run.len as u32 <= deck.len() - deck.jokers();
        let [second, lowest] = self.moves.last_chunk_mut().filter(|_| regular)?;
        let (stride, suit) =
            (graph.led(0, 1) as u32, |place: usize| deck.suit(Card(run.hand[place])));
        second.edge.right += stride * suit(1);
        let len = NonZeroU8::new(deck.suits()? as u8)?;
        lowest.edge.cycle = Some(Cycle { stride, len, phase: suit(0) as u8 });
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::*;
    use crate::Control;
    use crate::rules::{Chooser, Rules, RulesBuilder, Signal};

    #[test]
    fn runs_of_every_depth_have_the_moves_of_each_situation() {
        let variations: [fn(RulesBuilder) -> RulesBuilder; 9] = [
            |rules| rules,
            |rules| rules.copies(2),
            |rules| rules.copies(3),
            |rules| rules.hidden(2),
            |rules| rules.chooser(Chooser::Audience),
            |rules| rules.extra(3),
            |rules| rules.signal(Signal::Suit).suits(3),
            |rules| rules.signal(Signal::Suit).suits(2).jokers(3),
            |rules| rules.signal(Signal::Suit).suits(9),
        ];
        let mut tested = 0;
        for (hand, first, second) in iproduct!(2..=5, variations, variations) {
            let Ok(rules) = first(second(Rules::builder().deck(9).hand(hand))).build() else {
                continue;
            };
            let graph = HandGraph::new(&rules, &Control::default()).unwrap();
            let usable =
                |node: usize, answer: usize| (graph.capacity(node) > 0).then_some((node, answer));
            for reading in [Reading::Whole, Reading::Lazy] {
                let mut met = vec![0; graph.len()];
                let mut check = |Run { lefts, stride, skipped, edges }: Run<Move>| {
                    stride.walk(0..lefts.len(), edges, |offset, step, moves, member| {
                        let (number, mut plain) = (lefts.start + offset, Vec::new());
                        let situation = graph.situations().get(number as u64);
                        graph.moves_of(&situation, |it| {
                            plain.push(usable(it.edge.at(0), it.answer as usize))
                        });
                        let tuned = |it: &Move| {
                            usable(it.edge.at(step), it.answer_at(step, stride, member))
                        };
                        let tuned = moves.iter().map(tuned).collect_vec();
                        assert_eq!(tuned, plain[skipped..][..moves.len()], "{rules}: {number}");
                        assert_eq!(met[number], skipped);
                        met[number] += moves.len();
                    });
                    Some(0)
                };
                for start in (0..graph.len()).step_by(47) {
                    graph.for_each_run(start..graph.len().min(start + 47), reading, &mut check);
                }
                assert!(met.iter().all(|&moves| moves == graph.moves()), "{rules}");
            }
            tested += 1;
        }
        assert!(tested > 200, "{tested}");
    }
}
