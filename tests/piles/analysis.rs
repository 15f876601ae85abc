//! The counting-pile tricks give their published constants, and refuse what has no meaning.
//!
//! `docs/piles.md` names the source of each preset.

use cardtrick::pile::{self, Analysis, Count, Deal, Failure, Heads, Reveal, Short, Trick, Variant};
use cardtrick::{BigRational, Control, Error, Result};

fn variant(preset: &str, change: impl FnOnce(&mut Variant)) -> Result<Trick> {
    let mut settings = Variant::preset(preset)?;
    change(&mut settings);
    Trick::new(settings)
}

fn analysis(trick: &Trick) -> Analysis {
    pile::analyse(trick, &Control::default()).unwrap()
}

fn win_rate(preset: &str, change: impl FnOnce(&mut Variant)) -> String {
    analysis(&variant(preset, change).unwrap()).win_rate().to_string()
}

fn failures(trick: &Trick) -> Vec<Failure> {
    analysis(trick).losses.iter().map(|loss| loss.failure).collect()
}

#[test]
fn every_preset_has_its_constant() {
    let expected = [
        ("sixteenth", 42, Some(16), "16th card of the reserve"),
        ("fourteenth", 42, Some(14), "14th card of the reserve"),
        ("seventh", 33, Some(7), "7th card of the reserve"),
        ("thirty-third", 33, Some(6), "6th from the bottom of the reserve"),
        ("thirteen", 42, Some(1), "1st card of the reserve"),
        ("countdown", 44, Some(1), "1st card of the reserve"),
        ("three-piles-left", 10, None, "last head = leftover − 10 − other heads"),
        ("dudeney", 13, None, "sum = 13·(piles − 4) + leftover"),
        ("piquet", 16, None, "sum = leftover + 16"),
    ];
    assert!(pile::presets().eq(expected.map(|row| row.0)));
    for (name, constant, position, rule) in expected {
        let trick = Trick::preset(name).unwrap();
        assert_eq!(
            (trick.constant(), trick.position(), &*trick.rule()),
            (constant, position, rule)
        );
        assert_eq!(failures(&trick).is_empty(), name != "countdown", "{name}");
    }
}

#[test]
fn the_derivation_says_where_to_look() {
    let last_line = |name| Trick::preset(name).unwrap().derivation().pop().unwrap();
    assert!(last_line("sixteenth").contains("the 11th if it is turned up as a block"));
    assert!(last_line("thirty-third").contains("33rd from the bottom"));
    assert!(last_line("thirteen").contains("1st from the bottom"));
    assert!(last_line("countdown").contains("44th from the top"));
}

#[test]
fn without_borrowing_low_heads_run_out() {
    let sixteenth = analysis(&variant("sixteenth", |s| s.short = Short::Fail).unwrap());
    assert_eq!(sixteenth.cases, 22_100_u32.into());
    assert_eq!(sixteenth.losses[0].cases, 4_468_u32.into());
    assert_eq!(sixteenth.win_rate().to_string(), "4408/5525");
    assert_eq!(win_rate("seventh", |s| s.short = Short::Fail), "5483/5525");
}

#[test]
fn courts_at_their_rank_pass_a_target_of_ten() {
    assert_eq!(win_rate("sixteenth", |s| s.target = 10), "38/85");
}

#[test]
fn a_joker_may_be_called_anything_up_to_the_target() {
    for value in 1..=13 {
        assert_eq!(win_rate("fourteenth", |s| s.joker = Some(value)), "1");
    }
    let too_high = variant("fourteenth", |s| s.joker_max = 14).unwrap();
    assert_eq!(failures(&too_high), [Failure::OverTarget]);
    assert!(analysis(&too_high).losses[0].deal.to_text(&too_high).contains("JOKER1=14"));
}

#[test]
fn a_countdown_has_a_zero_sum_on_1342_deals_in_100000() {
    let trick = Trick::preset("countdown").unwrap();
    assert_eq!(failures(&trick), [Failure::ZeroSum]);
    let scale = BigRational::from_integer(100_000.into());
    assert_eq!((&scale - analysis(&trick).win_rate() * &scale).round().to_string(), "1342");
}

#[test]
fn a_shared_value_does_not_name_a_rank() {
    assert_eq!(win_rate("three-piles-left", |s| s.court = Some(10)), "9/13");
    assert_eq!(
        win_rate("three-piles-left", |s| (s.court, s.reveal) = (Some(10), Reveal::Value)),
        "1"
    );
}

#[test]
fn a_place_that_was_not_seen_never_wins() {
    for (piles, failure) in [(1, Failure::Unseen), (4, Failure::BeyondDeck)] {
        let trick = variant("sixteenth", |s| s.piles = Some(piles)).unwrap();
        assert_eq!(failures(&trick), [failure]);
        assert_eq!(analysis(&trick).win_rate().to_string(), "0");
    }
}

#[test]
fn extreme_values_are_answered() {
    let max = u32::MAX;
    assert_eq!(win_rate("sixteenth", |s| s.target = max), "0");
    assert_eq!(win_rate("countdown", |s| (s.target, s.reveal) = (max, Reveal::Sum)), "0");
    assert_eq!(win_rate("sixteenth", |s| s.court = Some(max)), "38/85");
    assert_eq!(win_rate("dudeney", |s| s.target = max), "1");
}

#[test]
fn settings_without_meaning_are_refused_by_name() {
    type Change = fn(&mut Variant);
    let cases: [(Change, &str); 10] = [
        (|s| s.reserve = 53, "reserve of 53 is larger than the deck"),
        (|s| s.reserve = 50, "3 heads cannot be picked"),
        (|s| s.deck = 0, "‹deck›"),
        (|s| s.piles = Some(0), "‹piles›"),
        (|s| s.target = 0, "‹target›"),
        (|s| s.lowest = 1, "‹lowest›"),
        (|s| s.pool = Some(2), "pool of 2"),
        (|s| s.piles = None, "‹reveal=sum›"),
        (|s| s.heads = Some(Heads::Kept), "‹heads=kept›"),
        (|s| (s.deck, s.count) = (54, Count::Down), "‹joker›"),
    ];
    for (change, cause) in cases {
        let refusal = variant("sixteenth", change);
        assert!(
            matches!(&refusal, Err(Error::Invalid(text)) if text.contains(cause)),
            "{refusal:?}"
        );
    }
}

#[test]
fn long_work_is_refused_or_stopped() {
    assert!(matches!(variant("sixteenth", |s| s.deck = u32::MAX), Err(Error::TooBig(_))));
    let heavy = variant("dudeney", |s| s.deck = 50_000).unwrap();
    assert!(matches!(pile::analyse(&heavy, &Control::default()), Err(Error::TooBig(_))));
    let control = Control::default();
    control.cancel();
    let stopped = pile::analyse(&Trick::preset("seventh").unwrap(), &control);
    assert!(matches!(stopped, Err(Error::Interrupted)));
}

#[test]
fn a_given_deal_is_played_as_given() {
    let trick = variant("thirteen", |s| s.deck = 54).unwrap();
    let deal = Deal::parse(&trick, "♠K, joker1 = 12; ten of hearts 2c").unwrap();
    let story = |deal: &Deal| pile::perform(&trick, deal).unwrap().to_string();
    assert!(story(&deal).contains("add up to 13 + 12 + 10 = 35."));
    assert!(story(&deal.picking(&trick, "2C 10H KS").unwrap()).contains("2 + 10 + 13 = 25."));
}

#[test]
fn deals_that_do_not_fit_are_refused() {
    let (piquet, jokers) = (Trick::preset("piquet").unwrap(), Trick::preset("fourteenth").unwrap());
    let refusal = |trick, text| Deal::parse(trick, text).unwrap_err().to_string();
    assert!(refusal(&piquet, "AS 6H").contains("6H is not in the deck"));
    assert!(refusal(&piquet, "10H TH").contains("twice"));
    assert!(refusal(&jokers, "AS=3").contains("cannot be called"));
    assert!(refusal(&jokers, "JOKER2=14").contains("1 to 13"));
    assert!(refusal(&jokers, "JOKER2=").contains("followed by a value"));
    assert!(pile::perform(&piquet, &Deal::shuffled(&jokers, 0)).is_err());
    for picks in ["KS KH", "KS KS KH", "AC KS KH"] {
        let deal = Deal::parse(&jokers, "AC").unwrap().picking(&jokers, picks).unwrap();
        assert!(matches!(pile::perform(&jokers, &deal), Err(Error::Invalid(_))), "{picks}");
    }
}

#[test]
fn design_keeps_what_forces_the_card_and_never_fails() {
    let candidates =
        itertools::iproduct!(1..=10, 1..=30, 0..=60).map(|(piles, target, reserve)| {
            let mut settings = Variant::default();
            (settings.piles, settings.target, settings.reserve) = (Some(piles), target, reserve);
            settings
        });
    // A king needs a target of 13, and the forced place must be in the deck.
    let expected = candidates.clone().filter(|s| {
        let (piles, place) = (s.piles.unwrap(), s.piles.unwrap() * (s.target + 1));
        s.target >= 13 && place <= 52 && place + s.reserve == 72 && piles + s.reserve <= 52
    });
    let found = pile::design(20, candidates, &Control::default()).unwrap();
    assert!(!found.is_empty());
    assert!(found.iter().map(|trick| trick.variant().clone()).eq(expected));
}

#[test]
fn a_bare_joker_in_a_deal_is_the_next_that_is_not_named() {
    let trick = Trick::preset("fourteenth").unwrap();
    let deal = |text| Deal::parse(&trick, text).map_err(|error| error.to_string());
    assert_eq!(deal("joker=5 AS joker").unwrap(), deal("JOKER1=5 AS JOKER2").unwrap());
    assert_eq!(deal("joker=5 AS JOKER1=2").unwrap(), deal("JOKER2=5 AS JOKER1=2").unwrap());
    assert!(deal("joker, joker, joker").unwrap_err().contains("one too many"));
}
