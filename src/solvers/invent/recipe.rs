//! Both players' instructions for a program, and the most steps that each can take.

use itertools::chain;
use num_bigint::BigUint;

use super::language::{ClosedForm, Program, remainder};
use crate::combinatorics::{factorial, multisets};
use crate::rules::{Chooser, Layout, Rules, Signal};
use crate::strategy::{Effort, Recipe, agreed, steps};
use crate::words::{counted, grouped};

pub(super) fn recipe(program: &Program, rules: &Rules) -> Recipe {
    let (closed_form, chooses) =
        (program.closed_form(rules), rules.chooser() == Chooser::Assistant);
    let afresh =
        "After each card is hidden, sums and lists are made afresh from the cards that are left.";
    let mut agreed = program.glossary(rules.deck());
    if closed_form.is_none() {
        agreed.extend((rules.hidden() > 1 && chooses).then(|| afresh.into()));
        agreed.push(candidates(rules));
    } else if rules.hidden() > 1 {
        agreed.push(agreed::SEVERAL_INDICES.into());
    }
    agreed.extend(layouts(rules));

    let (count, name) = numbering(program, rules);
    // Under a constraint the layouts are given out one by one, so there is no N to send.
    let (lay, read) = rules.rule().is_none().then(|| sending(rules)).unzip();
    let choice = if chooses { program.steps(rules.hand(), rules.hidden()) } else { 0 };
    let effort = most_steps(closed_form, rules, choice);
    Recipe {
        agreed,
        assistant: chain!(program.sentences(rules), [count], lay).collect(),
        guesser: chain!(read, name).collect(),
        first_number: program.reads_numbers().then_some(1),
        size: if chooses { program.size() as u64 } else { 0 },
        assistant_steps: effort.assistant,
        guesser_steps: effort.guesser,
    }
}

/// All the assistant's steps and all the guesser's, if the `choice` of what to hide takes so many.
fn most_steps(closed_form: Option<ClosedForm>, rules: &Rules, choice: u64) -> Effort {
    let (assistant, guesser) = match (closed_form, rules.signal()) {
        (Some(ClosedForm::Each), _) => return steps::direct(rules),
        (Some(ClosedForm::Stride), Signal::None) => return steps::sum(rules, choice),
        // The assistant adds a quotient to the choice. The guesser adds a difference and a product,
        // and then one sum for each guess.
        (Some(ClosedForm::Stride), Signal::Suit) => {
            let each = steps::index(rules) + 1;
            (choice + each, each.saturating_mul(rules.guesses()).saturating_add(choice + 2))
        }
        (None, _) => {
            let trials = u64::try_from(answers_to_try(rules) * (choice + 1)).unwrap_or(u64::MAX);
            (choice.saturating_add(trials), trials)
        }
    };
    // Each also sorts the cards, and goes between a number and a layout.
    let [laying, reading] =
        [rules.hand(), rules.shown()].map(|it| steps::sort(it) + steps::layout(rules));
    Effort { assistant: assistant.saturating_add(laying), guesser: guesser.saturating_add(reading) }
}

fn answers_to_try(rules: &Rules) -> BigUint {
    let cards = match rules.signal() {
        Signal::Suit => rules.deck().suit_size(0).max(rules.deck().jokers()).into(),
        Signal::None if rules.copies() == 1 => rules.deck().size() - rules.shown(),
        Signal::None => rules.deck().size().clone(),
    };
    multisets(&cards, rules.hidden(), rules.copies()) * rules.extra()
}

/// The sentences that go from N, the place of the answer, to the layout and back.
fn sending(rules: &Rules) -> (String, String) {
    let (guesses, more) = (rules.guesses(), rules.guesses() - 1);
    if guesses == 1 {
        return (
            "Lay the other cards in layout number N.".into(),
            "Let N be the layout's number.".into(),
        );
    }
    (
        format!(
            "Divide N by {guesses}, round down, and lay the other cards in the layout of that number."
        ),
        format!(
            "Multiply the layout's number by {guesses}. Take as N that number and the next {more}, for a guess each."
        ),
    )
}

/// The assistant's sentence that goes from the answer to N, and the guesser's that go back.
fn numbering(program: &Program, rules: &Rules) -> (String, Vec<String>) {
    let (cards, hand) = (pool(rules), rules.hand() as u64);
    let most = format!("There are at most {} to try.", counted(answers_to_try(rules), "answer"));
    let name_at = |position: &str| {
        format!(
            "Among the {cards} that are not shown, from low to high, name the one at position \
             {position}, counted from 0."
        )
    };
    match (program.closed_form(rules), rules.signal()) {
        (Some(ClosedForm::Each), _) if rules.hidden() == 1 => (
            format!("Let N be how many {cards} are lower than the hidden card and not shown."),
            vec![name_at("N")],
        ),
        (Some(ClosedForm::Each), _) => (
            "A hidden card's index is how many cards are lower and not shown. Let N be the number \
             of the indices."
                .into(),
            vec![format!("From N you have the indices. Let U be each in turn. {}", name_at("U"))],
        ),
        (Some(ClosedForm::Stride), Signal::None) => {
            let count = format!(
                "From the hidden card's number take its place in the hand, counted from 1: so many \
                 lower cards are not shown. Divide by {hand}, and round down: that is N."
            );
            let start = format!(
                "Add up the numbers of the shown cards. Let R be the least that must be added to \
                 leave the remainder {} on division by {hand}.",
                remainder(program.otherwise.first.1, hand)
            );
            (count, vec![start, name_at(&format!("{hand} × N + R"))])
        }
        (Some(ClosedForm::Stride), Signal::Suit) => {
            let count = "Count the cards of the signalled suit that are lower than the hidden card \
                and not shown. Divide by L, the number of cards from which the hidden one was \
                picked, and round down: that is N.";
            let start = "Imagine a stand-in for the hidden card: the card of rank 1 in the suit of \
                the first card, even if that card is shown too. On the hand that it makes with the \
                shown cards, make the assistant's list and work out T, the number that would be the \
                position. Let L be the length of the list, and Q the position of the stand-in in it, \
                which goes before all others of its suit. Let R be (Q − T) mod L, from 0 to L − 1.";
            (count.into(), vec![start.into(), name_at("L × N + R")])
        }
        (None, _) if rules.rule().is_some() => {
            let count = "List the candidates of the other cards as far as the true answer, give each \
                its layout, and use that of the true answer.";
            let name = "List the candidates of the shown cards and give each its layout, until one \
                gets the layout that you see. Name it.";
            (count.into(), vec![format!("{name} {most}")])
        }
        (None, _) => {
            let count = "List the candidates of the other cards, and let N be how many come before \
                the true answer.";
            let name = "List the candidates of the shown cards, and name the one at position N, \
                counted from 0.";
            (count.into(), vec![format!("{name} {most}")])
        }
    }
}

/// The cards among which the guesser must choose.
fn pool(rules: &Rules) -> &'static str {
    if rules.signal() == Signal::Suit { "cards of the signalled suit" } else { "cards of the deck" }
}

/// What a candidate is.
fn candidates(rules: &Rules) -> String {
    let cards = pool(rules);
    let (answers, order) = match rules.hidden() {
        1 => (format!("the {cards}"), "from low to high"),
        hidden => (
            format!("the ways to choose {hidden} {cards}"),
            "from low to high by their highest card, then by their next highest, and so on",
        ),
    };
    let unshown = match rules.copies() {
        1 => "Leave out the cards that are shown.".into(),
        copies => {
            format!("A card that is shown counts too, but a hand has at most {copies} of it.")
        }
    };
    let values = match rules.extra() {
        1 => String::new(),
        extra => format!(
            " Take each with every extra value in turn, from 0 to {}.",
            grouped(&(extra - 1))
        ),
    };
    let test = match rules.chooser() {
        Chooser::Assistant => {
            "Put each of these answers with the shown cards to make a hand. It is a candidate if \
             the assistant's rule would hide just that answer from that hand."
        }
        Chooser::Audience => "Each of these answers is a candidate.",
    };
    format!(
        "To list the candidates of some shown cards, go through {answers}, {order}. {unshown}{values} {test}"
    )
}

/// Which layout has which number.
fn layouts(rules: &Rules) -> Vec<String> {
    let (by_suit, repeats) =
        (rules.signal() == Signal::Suit, rules.copies() > 1 && rules.shown() > 1);
    let signal = "The signalled suit is that of the hidden card, and of the first card laid.";
    let equal = "If some shown cards are equal, the orders are fewer. Give equal cards the same digit, \
        strike out each order that then repeats an earlier one, and number the rest afresh from 0. \
        They stay as in a dictionary: for three cards, 112=0 121=1 211=2.";
    let circle = "A circle with equal cards is read from its lowest card that is not repeated, and only \
        the orders that start there count. If all are repeated, each circle counts once, as it reads \
        from the place that puts it first in the dictionary.";
    let mut leading =
        "Only the orders whose first card is of the signalled suit are used. Strike out \
        the others, and number the rest afresh from 0."
            .to_owned();
    if rules.copies() == 1 && rules.layout() == Layout::Row {
        let block = grouped(&factorial(rules.shown() - 1));
        leading += &format!(
            " So the first {block} start with the lowest shown card of that suit, the next {block} \
             with its next lowest, and so on."
        );
    }
    let turns = "What the turns spell is then multiplied by the number of orders that are left.";
    let narrowed = [
        repeats.then(|| equal.into()),
        (repeats && rules.layout() == Layout::Circle).then(|| circle.into()),
        by_suit.then_some(leading),
        ((repeats || by_suit) && rules.orientations() > 1).then(|| turns.into()),
    ];
    let own = rules.rule().map(|constraint| {
        let (name, takers) = (constraint.name(), counted(rules.guesses(), "candidate"));
        format!(
            "The candidates take layouts in turn: each takes the one of lowest number that {name} \
             allows for it, among those not yet taken by {takers}."
        )
    });
    let signal = by_suit.then(|| signal.into());
    chain!(signal, agreed::layouts(rules), narrowed.into_iter().flatten(), own).collect()
}
