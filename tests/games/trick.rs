//! The card trick as a game: a second solver, held against `decide` and against known values.

use cardtrick::decide::{Verdict, decide};
use cardtrick::game::{Listing, Symmetry};
use cardtrick::rules::{Face, Heckler, Layout, OwnRule, Rules};
use cardtrick::{Control, Error};
use itertools::{Itertools, iproduct};

use crate::{best, glanced, mixes, solved};

#[test]
fn the_card_trick_as_a_game_agrees_with_decide() {
    let mixes = mixes::mixes(15, 10, 4).map(|mix| mix.build().unwrap());
    let mut verdicts = Vec::new();
    for rules in mixes.filter(|rules| mixes::is_small(rules, 300)).take(300) {
        let decision = decide(&rules, &Control::default()).unwrap();
        let (wins, situations) = best(Listing::trick(&rules, &Control::default()));
        assert_eq!(
            (Some(&wins.into()), &situations.into()),
            (decision.matched(), decision.hands()),
            "{rules}"
        );
        verdicts.push(decision.verdict());
    }
    assert!(verdicts.iter().counts().values().all(|&count| count > 50));
}

#[test]
fn the_card_trick_with_hecklers_gaps_and_guesses_agrees_with_decide() {
    use Heckler::{Move, Neighbours, Reverse, Swap, Turn};
    let hecklers = [Heckler::None, Neighbours, Swap, Move, Reverse, Turn];
    let changes = iproduct!(hecklers, [false, true], [1, 1, 2]).cycle();
    let mixes = mixes::mixes(16, 7, 4).zip(changes).filter_map(|(mix, (heckler, gap, guesses))| {
        let mix = if gap { mix.layout(Layout::Gap) } else { mix };
        mix.heckler(heckler).guesses(guesses).build().ok()
    });
    let (mut met, mut settled) = (Vec::new(), 0);
    for rules in mixes.filter(|rules| mixes::is_small(rules, 100)).take(400) {
        let decision = match decide(&rules, &Control::default()) {
            Err(Error::Unsupported(_)) => continue,
            decision => decision.unwrap(),
        };
        // Where `decide` has only two ends, there is nothing to agree with.
        let Some(most) = decision.matched() else { continue };
        let most = usize::try_from(most).unwrap();
        let solution = glanced(&Listing::trick(&rules, &Control::default()).unwrap());
        assert!((solution.wins..=solution.at_most).contains(&most), "{rules}");
        settled += usize::from(solution.is_optimal());
        met.push(rules.heckler());
    }
    assert!(hecklers.iter().all(|heckler| met.contains(heckler)));
    assert!(settled > 350, "{settled} of {}", met.len());
}

#[test]
fn the_card_trick_with_cards_face_down_agrees_with_decide() {
    for (deck, hand, orientations) in [(4, 2, 1), (5, 2, 1), (7, 2, 2), (16, 3, 1), (9, 4, 1)] {
        let rules = Rules::builder().deck(deck).hand(hand).orientations(orientations);
        let rules = rules.face_down(true).build().unwrap();
        let game = Listing::trick(&rules, &Control::default()).unwrap();
        let verdict = decide(&rules, &Control::default()).unwrap().verdict();
        assert_eq!(solved(&game, Symmetry::First).verdict, verdict, "{rules}");
    }
}

#[test]
fn the_card_trick_as_a_game_has_the_known_largest_decks() {
    use Heckler::{Move, Neighbours, Reverse, Swap, Turn};
    let hand = |hand| Rules::builder().hand(hand);
    let heckled = |size, heckler| hand(size).heckler(heckler);
    for (rules, largest) in [
        (hand(3).layout(Layout::Gap), 20),
        (hand(3).guesses(2), 14),
        (heckled(3, Neighbours), 5),
        (heckled(4, Neighbours), 11),
        (heckled(3, Swap), 5),
        (heckled(4, Swap), 7),
        (heckled(4, Move), 7),
        (heckled(4, Reverse), 15),
        (heckled(3, Turn).orientations(2), 8),
    ] {
        let game = |deck| {
            Listing::trick(&rules.clone().deck(deck).build().unwrap(), &Control::default()).unwrap()
        };
        assert_eq!(solved(&game(largest), Symmetry::First).verdict, Verdict::Feasible);
        assert_eq!(glanced(&game(largest + 1)).verdict, Verdict::Infeasible);
    }
}

#[test]
fn the_card_trick_as_a_game_keeps_a_rule_of_ones_own() {
    let rules = |rule| Rules::builder().deck(8).suits(4).hand(3).rule(rule).build().unwrap();
    let colour = |shown: &[Face], hidden: &[Face]| shown[0].red() == hidden[0].red();
    assert_eq!(
        best(Listing::trick(&rules(OwnRule::new("colour", colour)), &Control::default())),
        (40, 56)
    );
    let broken = OwnRule::fallible("broken", None, |shown, hidden| {
        let is_fatal = (shown[0].index(), shown[1].index(), hidden[0].index()) == (6, 1, 3);
        if is_fatal { Err("it broke".into()) } else { Ok(true) }
    });
    let listing = Listing::trick(&rules(broken), &Control::default());
    assert!(listing.unwrap_err().to_string().starts_with("it broke"));
}
