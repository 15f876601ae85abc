//! Random programs of the grammar, each held against the plain definition of what it does.

use itertools::{Itertools, iproduct};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::language::Attribute::Suit;
use super::language::Filter::{All, Alone, Commonest, OneEach, Shared};
use super::language::{
    Case, ClosedForm, Hand, List, Measure, Number, Order, Pick, Program, Selection, Test,
};
use super::picking::Picking;
use super::search::Objective;
use super::search::grammar::Grammar;
use super::search::sample::Sample;
use super::strategy::{Invented, audit};
use crate::Control;
use crate::cards::{Card, Notation};
use crate::proof::{Proof, prove};
use crate::rules::{Chooser, Face, Heckler, Layout, OwnRule, Rules, RulesBuilder, Signal};
use crate::strategy::Strategy;
use crate::verify::verify;

fn game(deck: u64, hand: usize) -> RulesBuilder {
    Rules::builder().deck(deck).hand(hand)
}

/// Small games that between them use every part and every kind of capacity.
fn games() -> Vec<Rules> {
    let colour = OwnRule::new("colour", |shown, hidden| shown[0].red() == hidden[0].red());
    let rising =
        OwnRule::new("rising", |shown: &[Face], hidden| shown[0].index() < hidden[0].index());
    let games = [
        game(11, 3),
        game(9, 5).hidden(2),
        game(6, 5).copies(3).hidden(2),
        game(7, 4).copies(2).layout(Layout::Circle),
        game(13, 4).suits(2).jokers(2).signal(Signal::Suit),
        game(6, 4).suits(2).copies(2).signal(Signal::Suit),
        game(9, 3).extra(3).orientations(2),
        game(12, 4).heckler(Heckler::Swap).guesses(2),
        game(9, 4).hidden(2).layout(Layout::Gap).extra(2),
        game(10, 4).suits(4).rule(colour.clone()),
        game(8, 3).suits(2).jokers(2).rule(colour),
        game(9, 3).rule(rising),
    ];
    games.map(|game| game.build().unwrap()).into()
}

/// So many programs for one game, of up to three cases, from all over the grammar.
fn some_programs(rules: &Rules, count: usize) -> Vec<Program> {
    let situations = rules.situations().unwrap().step_by(7).take(30).collect_vec();
    let probe = situations.iter().map(|it| Hand::of(rules.deck(), it)).collect_vec();
    let grammar = Grammar::new(rules, &Control::default());
    let (selections, tests) = (grammar.selections(&probe, 20_000), grammar.tests(&probe, 500));
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let program = |_| {
        let cases = (0..random.random_range(0..3)).map(|_| {
            let count = random.random_range(1..=2);
            let when = tests.choose_multiple(random, count).copied().collect();
            Case { when, selection: *selections.choose(random).unwrap() }
        });
        Program { cases: cases.collect(), otherwise: *selections.choose(random).unwrap() }
    };
    (0..count).map(program).collect()
}

/// A program of three cases that has a closed form under a suit signal.
fn program_by_suit(random: &mut ChaCha8Rng) -> Program {
    let filters = [All, Shared(Suit), Commonest(Suit), Alone(Suit), OneEach(Suit)];
    let mut case = || {
        let listed = *filters[..3].choose(random).unwrap();
        let sum = Number::sum(Measure::Rank, *[listed, All].choose(random).unwrap());
        let number = Number { plus: random.random_range(0..4), ..sum };
        let selection = Selection::of(Pick(List::of(listed, Order::By(Suit)), number));
        let test = Test::Count(*filters.choose(random).unwrap(), random.random_range(0..5));
        Case { when: vec![test], selection }
    };
    Program { otherwise: case().selection, cases: vec![case(), case()] }
}

/// Asserts that the proof of `rule` has a counterexample just if its replay has, and gives the proof.
fn checked_proof(rule: &Invented) -> Proof {
    let proof = prove(rule, &Control::default()).unwrap().unwrap();
    let loses = verify(rule, &Control::default()).unwrap().first_loss().is_some();
    assert_eq!(proof.counterexample().is_some(), loses, "{rule:?}");
    proof
}

#[test]
fn the_examples_account_for_the_hands_that_a_replay_loses() {
    for rules in games() {
        let sample = Sample::new(&rules, 0, &Control::default()).unwrap();
        assert!(sample.holdout.is_empty(), "{rules} is listed in full");
        for program in some_programs(&rules, 8) {
            let cost: u64 =
                sample.examples.iter().map(|it| Objective::NoLoss.cost_of(&program, it)).sum();
            let rule = Invented::new(&rules, program.clone()).unwrap();
            let lost = verify(&rule, &Control::default()).map(|it| it.hands() - it.wins()).unwrap();
            // Nested sets of layouts count a lost hand once in each.
            if rules.rule().is_some_and(|constraint| constraint.name() == "rising") {
                assert!(cost >= lost && (cost == 0) == (lost == 0), "{rules}: {program:?}");
            } else {
                assert_eq!(cost, lost, "{rules}: {program:?}");
            }
        }
    }
}

#[test]
fn a_table_plays_as_its_rule_does_and_that_of_another_rule_is_withheld() {
    let audience = game(5, 4).copies(2).hidden(2).extra(2).chooser(Chooser::Audience).build();
    let control = &Control::default();
    for rules in games().into_iter().chain(audience) {
        let lowest = Invented::new(&rules, Program::lowest()).unwrap();
        for program in some_programs(&rules, 2) {
            let rule = Invented::new(&rules, program).unwrap();
            let table = rule.tabulated(control).unwrap().unwrap();
            let plays_as = |rule: &Invented| {
                let mut situations = rules.situations().unwrap();
                situations.all(|it| table.encode(&it).unwrap() == rule.encode(&it).unwrap())
            };
            assert!(plays_as(&rule), "{rule:?}");
            assert_eq!(audit(&*table, &lowest, control).is_ok(), plays_as(&lowest), "{rule:?}");
        }
    }
}

#[cfg(feature = "script")]
#[test]
fn a_script_plays_as_its_rule_does() {
    for rules in games() {
        let situations = rules.situations().unwrap().collect_vec();
        for program in some_programs(&rules, 12) {
            let invented = Invented::new(&rules, program).unwrap();
            let text = invented.script();
            let script = crate::script::Script::new("rule.rhai", &text).unwrap();
            let scripted = script.strategy().under(&rules, &Control::default()).unwrap();
            for situation in situations.iter().step_by(situations.len() / 6) {
                let play = scripted.encode(situation).unwrap_or_else(|it| panic!("{it}\n{text}"));
                assert_eq!(play, invented.encode(situation).unwrap(), "{situation:?}\n{text}");
            }
            assert_eq!(Invented::from_script(&rules, &text).unwrap().script(), text);
            assert!(Invented::from_script(&rules, &text.replace("position %", "0 *")).is_none());
        }
    }
}

#[test]
fn every_rule_has_words_and_working() {
    for rules in games() {
        let notation = &Notation::new(rules.deck());
        for program in some_programs(&rules, 6) {
            let strategy = Invented::new(&rules, program.clone()).unwrap();
            assert!(strategy.recipe().unwrap().assistant.len() > program.cases.len() + 1);
            for situation in rules.situations().unwrap().step_by(41) {
                let working = strategy.explain_encode(&situation, notation).unwrap();
                let Some(play) = strategy.encode(&situation).unwrap() else { continue };
                assert!(working.last().unwrap().text().contains(&play.message().to_text(notation)));
                let reading = strategy.explain_decode(play.message(), notation).unwrap();
                let reading = reading.iter().join(" ");
                assert!(reading.contains(&notation.names(play.hidden())), "{rules}: {reading}");
            }
        }
    }
}

#[test]
fn a_closed_form_lists_the_answers_that_trying_each_card_finds() {
    let signal = |deck, suits| game(deck, 4).suits(suits).signal(Signal::Suit);
    for rules in [game(12, 4), game(11, 3).suits(4), signal(13, 3), signal(13, 2).jokers(3)] {
        let rules = &rules.build().unwrap();
        let situations = rules.situations().unwrap().collect_vec();
        let probe = situations.iter().step_by(5).map(|it| Hand::of(rules.deck(), it)).collect_vec();
        let grammar = Grammar::new(rules, &Control::default());
        let plain = grammar.selections(&probe, 20_000).into_iter().map(Program::of);
        let closed = plain.filter(|program| program.closed_form(rules).is_some()).collect_vec();
        assert!(closed.iter().any(|it| it.closed_form(rules) == Some(ClosedForm::Stride)));
        let cased = grammar.patterns(&probe).into_iter().zip(&closed[1..]).map(|(test, other)| {
            let cases = vec![Case { when: vec![test], selection: other.otherwise }];
            Program { cases, otherwise: closed[0].otherwise }
        });
        for program in cased.chain(closed.clone()) {
            let rule = Picking::new(rules, program.clone()).unwrap().completion;
            for play in situations.iter().filter_map(|it| rule.encode(it).unwrap()) {
                let (shown, suit, number) = rule.read(play.message()).unwrap();
                let cards = (0..rules.deck().len()).map(Card::from_index);
                let pool = cards.filter(|&card| rules.signalled(card) == suit).collect_vec();
                let form =
                    program.progression(rules, &shown, pool[0], &Notation::new(rules.deck()));
                let place = form.map(|it| it.first + it.step * number).unwrap() as usize;
                let named = pool.iter().filter(|card| !shown.contains(card)).nth(place);
                assert_eq!(named, play.hidden().first(), "{rules}: {program:?}");
            }
        }
    }
}

#[test]
fn the_loads_are_those_that_a_count_of_every_hand_finds() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let games = [(3, 2, 0), (4, 1, 2), (4, 2, 0), (4, 3, 0), (5, 2, 1), (5, 4, 0)];
    for ((hand, suits, jokers), deck, _) in iproduct!(games, 5..13, 0..4) {
        let rules = game(deck, hand).suits(suits).jokers(jokers).signal(Signal::Suit);
        let (rules, program) = (&rules.build().unwrap(), program_by_suit(random));
        let deck = rules.deck();
        let answers = rules.situations().unwrap().counts_by(|situation| {
            let hidden = program.hide(Hand::of(deck, &situation), 1)[0];
            let shown = situation.hand().iter().copied().filter(|&card| card != hidden);
            (shown.collect_vec(), deck.suit(hidden))
        });
        let counted = answers.into_iter().map(|((shown, suit), count)| {
            let leaders = shown.iter().filter(|&&card| deck.suit(card) == suit).count();
            (vec![deck.suit_size(suit).into(), leaders as u64], count.into())
        });
        let proof = checked_proof(&Invented::new(rules, program).unwrap());
        let stated = proof.loads().iter().map(|row| (row.class[..2].to_vec(), row.load.clone()));
        assert_eq!(stated.into_grouping_map().max(), counted.into_grouping_map().max(), "{rules}");
    }
}

#[test]
fn rules_that_read_no_suits_are_proved_just_where_they_win() {
    let number = Number { plus: 2, ..Number::sum(Measure::Number, All) };
    let by_sum = Program::of(Selection::of(Pick(List::of(All, Order::Up), number)));
    for deck in 3..11 {
        let audience = || game(deck, 3).chooser(Chooser::Audience);
        for (rules, program) in [
            (game(deck, 3), by_sum.clone()),
            (game(deck, 3).hidden(2).guesses(6), Program::lowest()),
            (audience().guesses(2), Program::lowest()),
            (audience().suits(1).signal(Signal::Suit), Program::lowest()),
            (audience().suits(2).signal(Signal::Suit), Program::lowest()),
        ] {
            checked_proof(&Invented::new(&rules.build().unwrap(), program).unwrap());
        }
    }
}
