//! Each kernel against its strategy, on every hand and every row of small games.

use itertools::{Itertools, iproduct};

use super::{Column, Form, LANES, NONE};
use crate::cards::Card;
use crate::rules::{Chooser, Heckler, Layout, Message, Rules, RulesBuilder, Signal, Situations};
use crate::strategy::{Convention, Cyclic, Strategy, Sum};
use crate::{Control, search};

fn columns(rows: &[Vec<u16>]) -> Vec<Column> {
    let mut columns = vec![Column::of(0); rows[0].len()];
    for (place, column) in columns.iter_mut().enumerate() {
        column.update(|lane, _| rows[lane.min(rows.len() - 1)][place]);
    }
    columns
}

fn numbers(cards: &[Card]) -> Vec<u16> {
    cards.iter().map(|card| card.index() as u16).collect()
}

fn row(form: Form, message: &Message) -> Vec<u16> {
    let turns = message.places().iter().take(form.turns).map(|laid| laid.turn() as u16);
    turns
        .chain(
            message
                .places()
                .iter()
                .map(|laid| laid.card().map_or(NONE, |card| card.index() as u16)),
        )
        .collect()
}

fn assert_kernels(strategy: &dyn Strategy) {
    let rules = strategy.rules();
    let (kernel, form) = super::choose::kernel_of(strategy)
        .zip(Form::new(rules))
        .unwrap_or_else(|| panic!("{rules}"));
    let situations = Situations::new(rules).unwrap();
    let lane =
        |columns: &[Column], lane: usize| columns.iter().map(|column| column[lane]).collect_vec();
    for first in (0..situations.len()).step_by(LANES) {
        let dealt = (first..situations.len()).take(LANES).map(|n| situations.get(n)).collect_vec();
        let mut cards = vec![Column::of(0); form.row() + form.hidden];
        super::deal(
            &situations,
            first..first + dealt.len() as u64,
            &mut cards[form.turns..][..rules.hand()],
        );
        kernel.encode(first, &mut cards);
        for (place, situation) in dealt.iter().enumerate() {
            let (laid, play) = (lane(&cards, place), strategy.encode(situation).unwrap());
            let expected =
                play.map(|play| [row(form, play.message()), numbers(play.hidden())].concat());
            assert_eq!(
                (laid[form.row()] != NONE).then_some(laid),
                expected,
                "{rules}: {situation:?}"
            );
        }
    }
    let some =
        rules.situations().unwrap().step_by(1 + situations.len() as usize / 150).collect_vec();
    let messages = some
        .iter()
        .flat_map(|it| rules.plays(it))
        .map(|play| play.unwrap().message)
        .unique()
        .collect_vec();
    for (messages, nth) in iproduct!(messages.chunks(LANES), 0..rules.guesses()) {
        let mut named = vec![Column::of(0); form.hidden + form.values];
        kernel.guess(
            &mut columns(&messages.iter().map(|it| row(form, it)).collect_vec()),
            nth as u16,
            &mut named,
        );
        for (place, message) in messages.iter().enumerate() {
            let answer = strategy.guess(message, nth).unwrap();
            let expected = answer
                .map(|it| [numbers(it.hidden()), vec![it.extra() as u16; form.values]].concat());
            assert_eq!(
                (named[0][place] != NONE).then(|| lane(&named, place)),
                expected,
                "{rules}: {message:?}"
            );
        }
    }
}

const GAMES: [(u64, usize); 8] =
    [(3, 2), (170, 2), (8, 3), (70, 3), (15, 4), (29, 4), (14, 5), (8, 6)];

fn assert_table_kernels(rules: &Rules) {
    assert_kernels(search::solve(rules, &Control::default()).unwrap().table());
}

#[test]
fn tables_and_their_kernels_agree() {
    let with_copies = [(18, 4, 2), (5, 5, 3), (300, 2, 1)];
    for (deck, hand, copies) in
        GAMES.map(|(deck, hand)| (deck, hand, 1)).into_iter().chain(with_copies)
    {
        assert_table_kernels(
            &Rules::builder().deck(deck).hand(hand).copies(copies).build().unwrap(),
        );
    }
}

#[test]
fn tables_and_their_kernels_agree_under_every_pair_of_rules() {
    let variations: [fn(RulesBuilder) -> RulesBuilder; 12] = [
        |rules| rules.copies(2),
        |rules| rules.hidden(2),
        |rules| rules.chooser(Chooser::Audience),
        |rules| rules.layout(Layout::Circle),
        |rules| rules.layout(Layout::Gap),
        |rules| rules.orientations(2),
        |rules| rules.signal(Signal::Suit).suits(2),
        |rules| rules.signal(Signal::Suit).suits(3).jokers(2),
        |rules| rules.extra(5),
        |rules| rules.guesses(3),
        |rules| rules.heckler(Heckler::Neighbours),
        |rules| rules.heckler(Heckler::Turn).orientations(2),
    ];
    let pairs = variations.iter().combinations_with_replacement(2);
    let games = pairs.flat_map(|pair| pair[0](pair[1](Rules::builder().deck(8).hand(4))).build());
    let tested =
        games.filter(|rules| Form::new(rules).is_some()).inspect(assert_table_kernels).count();
    assert!(tested > 60, "{tested}");
}

#[test]
fn constructions_and_their_kernels_agree() {
    for (deck, hand) in GAMES {
        let rules = Rules::builder().deck(deck).hand(hand);
        assert_kernels(&Sum::new(&rules.clone().build().unwrap(), &Convention::default()).unwrap());
        for suits in 1..=3 {
            let rules = rules.clone().suits(suits).build().unwrap();
            assert_kernels(&Cyclic::new(&rules, &Convention::default()).unwrap());
        }
    }
}

#[test]
fn face_down_tables_and_their_kernels_agree() {
    for (hand, deck) in [(2, 9), (3, 16), (3, 30), (4, 45), (5, 24), (6, 9)] {
        let rules = Rules::builder().hand(hand).deck(deck).face_down(true).build().unwrap();
        assert_kernels(&search::face_down::search(&rules, 0, &Control::default()).unwrap().table);
    }
}
