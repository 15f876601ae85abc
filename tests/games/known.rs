//! The presets. Their values were computed apart from this project, by brute force or by CP-SAT.

use cardtrick::decide::Verdict;
use cardtrick::game::{Evidence, Listing, Method, Settings, Symmetry, check_table, solve};
use cardtrick::rules::Rules;
use cardtrick::{Control, Error, Result};

use crate::{best, glanced, solved};

#[test]
fn coins_can_be_won_exactly_when_they_number_a_power_of_two() {
    for size in [1, 2, 4, 8] {
        assert_eq!(best(Listing::coins(size, &Control::default())), (size << size, size << size));
    }
    assert_eq!(best(Listing::coins(3, &Control::default())), (20, 24));
    for size in [5, 6, 7, 9] {
        let solution = glanced(&Listing::coins(size, &Control::default()).unwrap());
        assert_eq!(solution.evidence, Some(Evidence::Counting));
        assert_eq!((solution.verdict, solution.is_optimal()), (Verdict::Infeasible, false));
        assert!(0 < solution.wins && solution.reason.contains("the best is from"));
    }
}

#[test]
fn covered_digits_are_a_matching_that_needs_one_more_than_the_square_of_the_base() {
    assert_eq!(best(Listing::digits(4, 2, &Control::default())), (12, 16));
    for (size, base) in [(2, 2), (4, 2), (5, 2), (6, 2), (9, 3), (10, 3), (4, 4)] {
        let solution =
            solved(&Listing::digits(size, base, &Control::default()).unwrap(), Symmetry::First);
        let evidence = if size > base * base { Evidence::Replay } else { Evidence::Hall };
        assert_eq!((solution.method, solution.evidence), (Method::Matching, Some(evidence)));
    }
}

#[test]
fn boxes_have_their_known_values_with_and_without_their_symmetry() {
    let known = [(7, 3, 21, 21), (8, 3, 24, 28), (12, 4, 66, 66), (13, 4, 78, 78), (14, 4, 84, 91)];
    for (size, opens, wins, situations) in known {
        assert_eq!(best(Listing::boxes(size, opens, &Control::default())), (wins, situations));
        let plain =
            solved(&Listing::boxes(size, opens, &Control::default()).unwrap(), Symmetry::None);
        let evidence = if wins == situations { Evidence::Replay } else { Evidence::Counting };
        assert_eq!((plain.wins, plain.evidence), (wins, Some(evidence)));
    }
}

#[test]
fn the_suit_of_one_of_twelve_cards_can_be_named_if_there_are_few_suits() {
    for (suits, wins) in [(4, 220), (6, 220), (12, 132)] {
        let rules = Rules::builder().deck(12).hand(3).suits(suits).build().unwrap();
        assert_eq!(best(Listing::suit(&rules, &Control::default())), (wins, 220));
    }
}

#[test]
fn the_replay_scores_a_poor_table_and_refuses_one_that_cheats() {
    let game = Listing::coins(2, &Control::default()).unwrap();
    let played = |rows: &[(&str, &str)]| {
        check_table(
            &game,
            rows.iter().map(|row| (row.0.into(), row.1.into())).collect(),
            &Control::default(),
        )
    };
    assert_eq!(played(&[("HH", "1"), ("HT", "1"), ("TH", "2"), ("TT", "2")]).unwrap().wins, 8);
    assert_eq!(played(&[("HH", "1"), ("HT", "1"), ("TH", "2"), ("TT", "7")]).unwrap().wins, 6);
    assert!(played(&[("HH", "1"), ("HH", "2")]).unwrap_err().to_string().contains("more than"));
    assert!(played(&[("H", "1")]).unwrap_err().to_string().contains("never shows: `H`"));
}

#[test]
fn a_search_is_repeatable_and_can_be_cancelled() {
    let game = Listing::boxes(11, 4, &Control::default()).unwrap();
    assert_eq!(solved(&game, Symmetry::None).table, solved(&game, Symmetry::None).table);
    let control = Control::default();
    control.cancel();
    assert!(matches!(solve(&game, &Settings::default(), &control), Err(Error::Interrupted)));
}

#[test]
fn games_past_the_limit_are_refused_before_they_are_listed() {
    let is_too_big = |game: Result<Listing>| matches!(game, Err(Error::TooBig(_)));
    assert!(
        is_too_big(Listing::coins(20, &Control::default()))
            && is_too_big(Listing::coins(usize::MAX, &Control::default()))
    );
    assert!(is_too_big(Listing::digits(101, 10, &Control::default())));
    assert!(is_too_big(Listing::boxes(usize::MAX, usize::MAX / 2, &Control::default())));
    assert!(is_too_big(Listing::trick(&Rules::builder().build().unwrap(), &Control::default())));
    let one_hand = Rules::builder().deck(20).hand(20).build().unwrap();
    assert!(matches!(Listing::trick(&one_hand, &Control::default()), Err(Error::TooBig(_))));
}
