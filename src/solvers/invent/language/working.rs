//! The assistant's working on one hand, and how many steps it can take.

use itertools::{Itertools, chain};

use super::lists::{Filter, Hand, Order};
use super::program::{Number, Pick, Program, Term, Test, Total};
use super::words::Feature;
use crate::cards::Notation;
use crate::rules::Cards;
use crate::strategy::{Step, steps};

impl Program {
    /// How the `count` hidden cards are found, a step to a line.
    pub(crate) fn working(&self, hand: Hand<'_>, count: usize, notation: &Notation) -> Vec<Step> {
        let (case, sorted) = (self.case(hand), notation.names(hand.cards));
        let mut lines = vec![Step::new(format!("From low to high the hand is {sorted}."))];
        let cases = self.cases.iter().take(case + 1);
        let asked = cases.flat_map(|it| it.when.iter().take_while_inclusive(|it| it.holds(hand)));
        lines.extend(asked.unique().map(|&it| Step::new(self.test_working(it, hand, notation))));
        let mut left: Cards = hand.cards.iter().copied().collect();
        for gone in 0..count {
            let (pick, hand) = (self.selection(case).pick(gone), Hand { cards: &left, ..hand });
            let (working, place) = (self.pick_working(pick, hand, notation), pick.place(hand));
            lines.push(Step::new(format!("{working} Hide it.")).hiding(&[left[place]]));
            left.remove(place);
        }
        lines
    }

    fn test_working(&self, test: Test, hand: Hand<'_>, notation: &Notation) -> String {
        let (found, question) = match test {
            Test::Count(..) => (None, self.test_phrase(test)),
            Test::Lands(pick, filter) => {
                let found = self.pick_working(pick, hand, notation);
                (Some(found), format!("it is one of {}", filter.phrase()))
            }
            Test::Below { number, .. } => {
                (self.number_working(number, hand), self.test_phrase(test))
            }
        };
        let truth = if test.holds(hand) { "true" } else { "not true" };
        chain!(found, [format!("It is {truth} that {question}.")]).join(" ")
    }

    fn pick_working(&self, pick: Pick, hand: Hand<'_>, notation: &Notation) -> String {
        let Pick(list, number) = pick;
        let cards = list.cards(hand);
        let (value, len) = (number.of(hand), cards.len() as u64);
        let position = match value % len {
            position if position == value => position.to_string(),
            position => format!("{value} mod {len} = {position}"),
        };
        let card = notation.name(hand.cards[pick.place(hand)]);
        let found =
            format!("In the list {}, position {position} has {card}.", notation.names(&cards));
        chain!(self.number_working(number, hand), [found]).join(" ")
    }

    /// The arithmetic of `number`, unless it is a constant.
    pub(super) fn number_working(&self, number: Number, hand: Hand<'_>) -> Option<String> {
        number.terms().next()?;
        let sum = number.formula(["K × (X)", " + ", "⌊(X) / K⌋"], |total| match total {
            Total::Sum(measure, filter) => {
                measure.each(filter, hand).pad_using(1, |_| 0).join(" + ")
            }
            Total::Value => hand.value.to_string(),
        });
        let sides = [self.name(number), sum, number.of(hand).to_string()];
        Some(format!("{}.", sides.iter().dedup().join(" = ")))
    }

    /// The most [`steps`] in which `hidden` cards are chosen from a sorted hand of so many `cards`.
    pub(crate) fn steps(&self, cards: usize, hidden: usize) -> u64 {
        let paths = self.selections().enumerate().map(|(case, selection)| {
            let asked = self.cases.iter().take(case + 1).flat_map(|case| &case.when).unique();
            let tests = asked.map(|test| match *test {
                Test::Count(..) => 1,
                Test::Lands(pick, _) => 1 + pick_steps(pick, cards),
                Test::Below { number, .. } => 1 + number_steps(number, cards),
            });
            let picks = (0..hidden).map(|gone| pick_steps(selection.pick(gone), cards - gone));
            chain!(tests, picks).sum::<u64>()
        });
        // The groups of each attribute are found once, by comparing every two cards.
        let groups = self.features().into_iter().filter(|it| matches!(it, Feature::Group(_)));
        paths.max().unwrap_or(0) + groups.count() as u64 * steps::sort(cards)
    }
}

fn number_steps(number: Number, cards: usize) -> u64 {
    // Each term takes one more step: terms are added to each other, and the last takes a remainder.
    let terms = number.terms().map(|Term(_, total)| match total {
        Total::Sum(_, Filter::Lowest | Filter::Highest) | Total::Value => 2,
        Total::Sum(..) => steps::total(cards) + 1,
    });
    terms.sum::<u64>() + number.constants() as u64
}

fn pick_steps(Pick(list, number): Pick, cards: usize) -> u64 {
    let ordering = match list.order {
        Order::Up | Order::Down => 0,
        Order::By(_) => cards as u64,
        Order::Gap | Order::SuitGap => cards as u64 + steps::sort(cards),
    };
    ordering + number_steps(number, cards) + 1
}
