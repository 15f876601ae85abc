//! The direct construction, the conventions on any pack, and what `compare` makes of them.

use cardtrick::Control;
use cardtrick::cards::{Notation, Pack};
use cardtrick::compare::measure;
use cardtrick::decide::decide;
use cardtrick::rules::{Chooser, Heckler, Layout, Rules, RulesBuilder};
use cardtrick::strategy::{Convention, Cyclic, Direct, Strategy};
use cardtrick::verify::{sample, verify};

fn game(deck: u64, hand: usize) -> RulesBuilder {
    Rules::builder().deck(deck).hand(hand)
}

fn always_wins(strategy: &dyn Strategy) -> bool {
    verify(strategy, &Control::default()).unwrap().first_loss().is_none()
}

fn decoded(rules: RulesBuilder, convention: &Convention, row: &str) -> String {
    let cyclic = Cyclic::new(&rules.build().unwrap(), convention).unwrap();
    let notation = Notation::new(cyclic.rules().deck());
    notation.names(cyclic.decode(&notation.parse_message(row).unwrap()).unwrap().unwrap().hidden())
}

#[test]
fn direct_wins_all_that_can_be_won_against_an_audience() {
    let forms: [fn(RulesBuilder) -> RulesBuilder; 9] = [
        |game| game,
        |game| game.hand(5).hidden(2),
        |game| game.hand(5).hidden(3).layout(Layout::Gap),
        |game| game.layout(Layout::Circle),
        |game| game.hand(3).orientations(2),
        |game| game.extra(2),
        |game| game.hand(3).guesses(3).extra(2),
        |game| game.hand(3).layout(Layout::Gap),
        |game| game.heckler(Heckler::Reverse).suits(2),
    ];
    for form in forms {
        let direct = |deck| {
            let rules = form(game(deck, 4).chooser(Chooser::Audience)).build().unwrap();
            let ace = if rules.deck().suits().is_some() { "high" } else { "low" };
            Direct::new(&rules, &Convention::default().with("ace", ace).unwrap()).unwrap()
        };
        let reach = u64::try_from(direct(6).reach().unwrap()).unwrap();
        for deck in [reach, reach + 1] {
            let (direct, control) = (direct(deck), Control::default());
            let best = decide(direct.rules(), &control).unwrap();
            let replay = verify(&direct, &control).unwrap();
            assert_eq!(Some(&replay.wins().into()), best.matched(), "{}", direct.rules());
            assert_eq!(replay.first_loss().is_none(), deck == reach, "{}", direct.rules());
        }
    }
}

#[test]
fn the_reach_of_cyclic_keeps_the_jokers() {
    let cyclic =
        |game: RulesBuilder| Cyclic::new(&game.build().unwrap(), &Convention::default()).unwrap();
    assert_eq!(cyclic(game(54, 5)).reach(), Some(41_u32.into()));
    assert_eq!(cyclic(Rules::builder().pack(Pack::Tarot)).reach(), Some(35_u32.into()));
    for (hand, jokers) in itertools::iproduct!(3..5, 1..8) {
        let wins = |deck: &u64| {
            (1..4).any(|suits| {
                let game = game(*deck, hand).suits(suits).jokers(jokers);
                game.clone().build().is_ok() && always_wins(&cyclic(game))
            })
        };
        let reach = cyclic(game(20, hand).jokers(jokers)).reach();
        assert_eq!(reach, (1..18).rfind(wins).map(Into::into), "{hand} {jokers}");
    }
}

#[test]
fn the_king_may_be_lowest_and_the_count_may_go_backwards() {
    let (usual, back) =
        (Convention::default(), Convention::default().with("direction", "backwards").unwrap());
    assert_eq!(decoded(game(52, 5), &usual, "2S KH 3D 8C"), "7S");
    assert_eq!(
        decoded(game(52, 5), &usual.clone().with("king", "low").unwrap(), "2S KH 3D 8C"),
        "3S"
    );
    assert_eq!(decoded(game(52, 5), &back, "2S KH 3D 8C"), "10S");
    for deck in [12, 14, 15] {
        assert!(always_wins(
            &Cyclic::new(&game(deck, 4).suits(3).build().unwrap(), &back).unwrap()
        ));
    }
    let no_king = Cyclic::new(&game(24, 5).build().unwrap(), &usual.with("king", "low").unwrap());
    assert!(no_king.unwrap_err().to_string().contains("lacks"));
}

#[test]
fn a_real_pack_has_its_own_ace_and_values() {
    let (piquet, usual) = (|| Rules::builder().pack(Pack::Piquet), Convention::default);
    assert_eq!(decoded(piquet(), &usual(), "7C 10D KH AS"), "8C");
    assert_eq!(decoded(piquet(), &usual().with("ace", "high").unwrap(), "7C 10D KH AS"), "8C");
    assert_eq!(decoded(piquet(), &usual().with("ace", "low").unwrap(), "7C AS 10D KH"), "8C");
    assert_eq!(decoded(piquet(), &usual().with("king", "low").unwrap(), "7C KH 10D AS"), "8C");
    // 10 + 13 + 1 + 7 is 3 mod 4.
    assert_eq!(
        decoded(piquet(), &usual().with("key_position", "sum").unwrap(), "10D KH AS 7C"),
        "8C"
    );
    for pack in [Pack::Short36, Pack::Spanish40, Pack::Tarot] {
        let rules = Rules::builder().pack(pack).hand(6).build().unwrap();
        let odd = usual()
            .with("king", "low")
            .unwrap()
            .with("direction", "backwards")
            .unwrap()
            .with("key_position", "sum")
            .unwrap();
        let replay = sample(&Cyclic::new(&rules, &odd).unwrap(), 2000, 0, &Control::default());
        assert!(replay.unwrap().first_loss().is_none(), "{pack}");
    }
}

#[test]
fn cyclic_leaks_as_much_wherever_the_key_lies() {
    let rules = game(15, 4).suits(3).build().unwrap();
    let leaks = [1, 2, 3].map(|place| {
        let convention = Convention::default().with("key_position", &place.to_string()).unwrap();
        let measures = measure(&Cyclic::new(&rules, &convention).unwrap(), &Control::default());
        measures.unwrap().suit_leak_bits.unwrap()
    });
    assert!(leaks[0] > 1.58 && leaks == [leaks[0]; 3], "{leaks:?}");
}
