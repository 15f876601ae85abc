//! Face-down strategies, their search and their bounds, held against the rules' own listing.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use cardtrick::cards::{Card, Notation};
use cardtrick::rules::{Answer, Laid, Message, Play, Rules, Situation};
use cardtrick::search::face_down::{Found, search};
use cardtrick::strategy::{Mulcahy, OrbitTable, Strategy};
use cardtrick::verify::{sample, shard, verify};
use cardtrick::{Control, Error};
use itertools::{Itertools, iproduct};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn rules(hand: usize, orientations: u32, deck: u64) -> Rules {
    let builder = Rules::builder().hand(hand).orientations(orientations).deck(deck);
    builder.face_down(true).build().unwrap()
}

fn find(rules: &Rules, seed: u64) -> Found {
    search(rules, seed, &Control::default()).unwrap()
}

fn always_wins(strategy: &dyn Strategy) -> bool {
    let replay = verify(strategy, &Control::default()).unwrap();
    replay.wins() == replay.hands()
}

/// Every row of the right length, with cards and turns from one past what the rules have.
fn rows_of_any_cards(rules: &Rules) -> Vec<Message> {
    let deck = u32::try_from(rules.deck().size()).unwrap();
    let faces = (0..=deck).map(|card| Laid::up(Card::from_index(card))).chain([Laid::DOWN]);
    let laid = iproduct!(faces, 0..=rules.orientations()).map(|(face, turn)| face.turned(turn));
    let rows = std::iter::repeat_n(laid, rules.shown()).multi_cartesian_product();
    rows.map(|row| Message::new(&row).unwrap()).collect()
}

/// The assistant plays exactly the hands that have a legal layout which decodes rightly, and the
/// guesser answers only what some hand can hide.
fn assert_plays_all_that_it_can(strategy: &dyn Strategy) {
    let rules = strategy.rules();
    let mut possible = BTreeSet::new();
    for situation in rules.situations().unwrap() {
        let wins = |play: &Play| {
            strategy
                .decode(play.message())
                .unwrap()
                .is_some_and(|said| said.is_right(&situation, play))
        };
        let winning = rules.plays(&situation).map(Result::unwrap).filter(wins).collect_vec();
        match strategy.encode(&situation).unwrap() {
            Some(play) => assert!(winning.contains(&play), "{rules}: {situation:?}"),
            None => assert!(winning.is_empty(), "{rules}: {situation:?}"),
        }
        possible.extend(winning.iter().map(|play| play.message().clone()));
    }
    for message in rows_of_any_cards(rules) {
        assert_eq!(
            strategy.decode(&message).unwrap().is_some(),
            possible.contains(&message),
            "{message:?}"
        );
    }
}

#[test]
fn mulcahy_reaches_the_published_decks_and_no_further() {
    // OEIS A371217 for one orientation.
    for (hand, orientations, reach) in [(2, 1, 4), (3, 1, 15), (4, 1, 52), (2, 3, 10), (3, 2, 54)] {
        let on = |deck| Mulcahy::new(&rules(hand, orientations, deck)).unwrap();
        assert_eq!(on(reach).reach(), Some(reach.into()));
        assert!(always_wins(&on(reach)) && !always_wins(&on(reach + 1)));
    }
    let five = Mulcahy::new(&rules(5, 1, 197)).unwrap();
    assert_eq!(five.reach(), Some(197_u32.into()));
}

#[test]
fn mulcahy_wins_sampled_hands_of_large_games() {
    for (hand, orientations, deck) in
        [(5, 1, 197), (4, 2, 395), (12, 1, 50_000_000), (20, 1, 4_000_000_000), (20, u32::MAX, 99)]
    {
        let strategy = Mulcahy::new(&rules(hand, orientations, deck)).unwrap();
        let replay = sample(&strategy, 20_000, 1, &Control::default()).unwrap();
        assert_eq!(replay.wins(), 20_000, "{}", strategy.rules());
    }
}

#[test]
fn mulcahy_plays_all_that_it_can_on_any_deck() {
    for (hand, orientations, most) in [(2, 1, 9), (2, 3, 13), (3, 1, 20), (3, 2, 9), (4, 1, 11)] {
        for deck in hand as u64..=most {
            assert_plays_all_that_it_can(&Mulcahy::new(&rules(hand, orientations, deck)).unwrap());
        }
    }
}

#[test]
fn mulcahy_explains_itself() {
    let rules = rules(4, 1, 52);
    let (strategy, notation) = (Mulcahy::new(&rules).unwrap(), Notation::new(rules.deck()));
    let hand = notation.parse_cards("AC 3C 7H QD").unwrap();
    let situation = rules.situation(&hand, &[], 0).unwrap();
    let working = strategy.explain_encode(&situation, &notation).unwrap();
    assert!(working[0].text().contains("3C is card 9. So 3C is 8 steps after AC"));
    assert_eq!(working[3].text(), "AC QD 7H has the pattern K21, which stands for 8.");
    let message = strategy.encode(&situation).unwrap().unwrap().message().clone();
    assert!(
        strategy
            .explain_decode(&message, &notation)
            .unwrap()
            .last()
            .unwrap()
            .text()
            .ends_with("gives 3C.")
    );
}

#[test]
fn face_up_rules_are_refused_by_name() {
    let rules = Rules::builder().hand(4).build().unwrap();
    let search = search(&rules, 0, &Control::default());
    for error in [Mulcahy::new(&rules).unwrap_err(), search.unwrap_err()] {
        assert!(matches!(&error, Error::Unsupported(text) if text.contains("‹face_down›")));
    }
}

#[test]
fn the_search_serves_every_small_deck() {
    for (hand, orientations, most) in [
        (2, 1, 4),
        (2, 5, 16),
        (3, 1, 16),
        (3, 2, 61),
        (4, 1, 30),
        (4, 3, 33),
        (5, 1, 16),
        (9, 1, 13),
    ] {
        for deck in hand as u64..=most {
            let found = find(&rules(hand, orientations, deck), 1);
            assert!(found.is_complete && !found.was_stopped, "{}", found.table.rules());
            assert!(always_wins(&found.table), "{}", found.table.rules());
        }
    }
}

#[test]
fn the_search_passes_mulcahy_with_a_hand_of_four() {
    for deck in [53, 71, 85, 92] {
        assert!(always_wins(&find(&rules(4, 1, deck), 1).table));
    }
}

#[test]
fn mending_a_longer_cycle_wins_where_no_cycle_does() {
    let table = find(&rules(4, 1, 95), 2).table;
    assert!(always_wins(&table));
    assert_eq!(table.to_bytes()[..3], [1, 94, 94], "94 places with no symmetry");
}

#[test]
fn tables_play_all_that_they_can_and_list_what_they_decode() {
    for (hand, orientations, deck) in
        [(2, 1, 4), (2, 2, 12), (3, 1, 16), (3, 1, 25), (3, 2, 3), (3, 2, 14), (4, 1, 13)]
    {
        let whole = find(&rules(hand, orientations, deck), 2).table;
        let cut = whole.clone().restricted(&rules(hand, orientations, (deck - 2).max(hand as u64)));
        for table in [whole, cut.unwrap()] {
            assert_plays_all_that_it_can(&table);
            let decoded: BTreeMap<_, _> = rows_of_any_cards(table.rules())
                .into_iter()
                .filter_map(|message| Some((message.clone(), table.decode(&message).unwrap()?)))
                .collect();
            assert_eq!(table.rows().sorted().collect_vec(), decoded.into_iter().collect_vec());
        }
    }
}

#[test]
fn a_table_is_cut_down_but_never_stretched() {
    let table = find(&rules(3, 1, 15), 1).table;
    assert!(always_wins(&table.clone().restricted(&rules(3, 1, 9)).unwrap()));
    for other in [rules(3, 1, 16), rules(4, 1, 9), rules(3, 2, 9)] {
        assert!(matches!(table.clone().restricted(&other), Err(Error::Invalid(_))));
    }
}

#[test]
fn the_result_depends_on_the_seed_and_not_on_the_threads() {
    let on = |threads, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| find(&rules(4, 1, 90), seed).table.to_bytes())
    };
    assert_eq!(on(1, 5), on(4, 5));
    assert_ne!(on(1, 5), on(1, 6));
}

#[test]
fn a_search_that_is_stopped_gives_a_legal_table() {
    let rules = rules(4, 1, 40);
    let cancelled = Control::default();
    cancelled.cancel();
    for found in [
        search(&rules, 0, &cancelled).unwrap(),
        search(&rules, 0, &Control::default().with_time_limit(Duration::ZERO)).unwrap(),
    ] {
        assert!(found.was_stopped && !found.is_complete);
        // The special card alone wins the C(39, 3) hands that hold it.
        assert_eq!(verify(&found.table, &Control::default()).unwrap().wins(), 9139);
    }
    let endless = Control::default().with_time_limit(Duration::MAX);
    assert!(search(&rules, 0, &endless).unwrap().is_complete);
}

#[test]
fn a_search_that_fails_ends_by_itself() {
    for rules in [rules(2, 1, 5), rules(3, 1, 23), rules(3, 1, 200)] {
        let found = find(&rules, 1);
        assert!(!found.is_complete && !found.was_stopped && !always_wins(&found.table));
    }
}

#[test]
fn a_search_past_the_limits_is_refused() {
    for rules in [rules(6, 1, 1000), rules(2, 1, 100_000), rules(20, 1, 60_000), rules(21, 1, 30)] {
        let error = search(&rules, 0, &Control::default()).unwrap_err();
        assert!(matches!(&error, Error::TooBig(text) if text.starts_with("too big:")), "{error}");
    }
}

#[test]
fn the_payload_of_the_manual_means_what_it_says() {
    let rules = rules(3, 1, 16);
    let notation = Notation::new(rules.deck());
    let bytes = [1, 15, 1, 0b1, 1, 2, 2, 0b10, 0, 7];
    let table = OrbitTable::from_bytes(&rules, &bytes, &Control::default()).unwrap();
    assert_eq!((table.to_bytes(), table.entries()), (bytes.to_vec(), Some(4)));
    let decode = |row| {
        let answer = table.decode(&notation.parse_message(row).unwrap()).unwrap();
        answer.map(|answer| notation.names(answer.hidden()))
    };
    for (row, hidden) in [("? ?", "1"), ("16 ?", "4"), ("? 16", "7"), ("2 ?", "5"), ("3 16", "9")] {
        assert_eq!(decode(row).as_deref(), Some(hidden), "{row}");
    }
    assert_eq!(decode("4 6").as_deref(), Some("12"));
    assert_eq!((decode("16 3"), decode("2 16")), (None, None));
}

#[test]
fn damaged_payloads_are_refused_or_still_make_legal_tables() {
    let (mut rng, control) = (ChaCha8Rng::seed_from_u64(1), Control::default());
    for rules in [rules(2, 2, 7), rules(3, 1, 16), rules(3, 2, 20), rules(4, 1, 12)] {
        let bytes = find(&rules, 1).table.to_bytes();
        let read = |bytes: &[u8]| OrbitTable::from_bytes(&rules, bytes, &control);
        assert!(always_wins(&read(&bytes).unwrap()));
        assert!((0..bytes.len()).all(|end| read(&bytes[..end]).is_err()));
        assert!(read(&[&bytes[..], &[0]].concat()).is_err());
        for _ in 0..2000 {
            let mut damaged = bytes.clone();
            for _ in 0..rng.random_range(1..4) {
                let at = rng.random_range(0..damaged.len());
                match rng.random_range(0..4) {
                    0 => damaged.insert(at, rng.random()),
                    1 => damaged[at] = rng.random(),
                    _ => damaged[at] ^= 1 << rng.random_range(0..8),
                }
            }
            let Ok(table) = read(&damaged) else { continue };
            for situation in rules.situations().unwrap().step_by(7) {
                let Some(play) = table.encode(&situation).unwrap() else { continue };
                assert_eq!(rules.violation(&situation, &play).unwrap(), None);
                assert!(table.decode(play.message()).unwrap().unwrap().is_right(&situation, &play));
            }
        }
    }
}

#[test]
fn a_payload_that_claims_a_huge_cycle_or_a_new_group_is_refused() {
    let read = |bytes: &[u8]| OrbitTable::from_bytes(&rules(5, 1, 52), bytes, &Control::default());
    let huge = read(&[1, 0xff, 0xff, 3, 1, 0, 0, 0]).unwrap_err();
    assert_eq!(huge.to_string(), "the face-down table is damaged: it ends too soon");
    assert!(matches!(read(&[1, 60, 0]), Err(Error::Invalid(_))));
    assert!(matches!(read(&[2, 60, 1]), Err(Error::Unsupported(_))));
}

/// A strategy without its kernel, so that it is replayed hand by hand in colex order.
struct Plain(OrbitTable);

impl Strategy for Plain {
    fn rules(&self) -> &Rules {
        self.0.rules()
    }

    fn encode(&self, situation: &Situation) -> cardtrick::Result<Option<Play>> {
        self.0.encode(situation)
    }

    fn decode(&self, message: &Message) -> cardtrick::Result<Option<Answer>> {
        self.0.decode(message)
    }
}

#[test]
fn a_replay_by_translates_finds_the_losses_of_a_plain_one_in_their_order() {
    let control = Control::default();
    // A search with no time leaves a table that loses most hands, and one past the bound a few.
    let hasty = |rules| search(&rules, 0, &Control::default().with_time_limit(Duration::ZERO));
    let past = find(&rules(4, 1, 100), 0).table;
    let tables = [
        hasty(rules(5, 1, 30)).unwrap().table,
        past.clone().restricted(&rules(4, 1, 74)).unwrap(),
        past.restricted(&rules(4, 1, 45)).unwrap(),
    ];
    for table in tables {
        let whole = verify(&table, &control).unwrap();
        assert!(whole.wins() < whole.hands());
        assert_eq!(whole, verify(&Plain(table.clone()), &control).unwrap());
        let parts = (1..=97).map(|part| shard(&table, part, 97, &control).unwrap()).collect_vec();
        assert_eq!(parts.iter().map(|part| part.wins()).sum::<u64>(), whole.wins());
        assert_eq!(parts.iter().find_map(|part| part.first_loss()), whole.first_loss());
    }
}
