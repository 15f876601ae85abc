//! `draw`: the pictures of the manual are what it draws, and every other one is whole.

use std::fs;

use crate::program::run_in;
use cardtrick::cards::Notation;
use cardtrick::decide::decide;
use cardtrick::draw::{self, Format};
use cardtrick::rules::{Chooser, Layout, Rules, Signal};
use cardtrick::strategy::Convention;
use cardtrick::{Control, Error};
use itertools::iproduct;

#[test]
fn the_pictures_of_the_manual_are_what_its_commands_draw() {
    let (folder, page) = (tempfile::tempdir().unwrap(), include_str!("../../docs/pictures.md"));
    fs::create_dir(folder.path().join("examples")).unwrap();
    fs::copy("examples/colour.rhai", folder.path().join("examples/colour.rhai")).unwrap();
    for line in page.lines().filter_map(|line| line.strip_prefix("$ cardtrick ")) {
        assert_eq!(run_in(&folder, line).0, 0, "{line}");
    }
    for name in ["matching", "violator", "classes", "cycle", "crib", "mulcahy", "figure", "colour"]
    {
        let drawn = fs::read_to_string(folder.path().join(format!("{name}.svg"))).unwrap();
        let kept = fs::read_to_string(format!("docs/images/{name}.svg")).unwrap();
        assert!(drawn.lines().eq(kept.lines()), "docs/images/{name}.svg is out of date");
    }
}

#[test]
fn what_cannot_be_drawn_is_refused_with_its_cause_and_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    for (line, code, cause) in [
        ("matching --out a.svg", 3, "draw classes"),
        ("violator --deck 10 --hand 3", 3, "draw classes"),
        ("classes --face-down", 2, "--face-down"),
        ("classes --out a.png", 2, ".svg or .dot"),
        ("classes --out missing/a.svg", 2, "missing/a.svg"),
        ("crib --out a.dot", 2, "no DOT form"),
        ("crib AS", 2, "takes no cards"),
        ("cycle AS 2S", 2, "5"),
        ("cycle --deck 4000", 3, "too big"),
        ("cycle AC 8C 2D 3H 4S --deck 56", 1, "no layout"),
    ] {
        let ended = run_in(&folder, &format!("draw {line}"));
        assert!(ended.0 == code && ended.2.contains(cause), "{line}: {ended:?}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

fn is_whole(svg: &str) -> bool {
    let mut tags = svg.lines().filter(|line| line.starts_with('<') && !line.starts_with("<title"));
    svg.ends_with("</svg>\n") && tags.all(|tag| !tag.contains("NaN") && !tag.contains("inf"))
}

#[test]
fn a_graph_has_every_edge_and_a_matching_as_large_as_decide_finds() {
    let (control, mut drawn) = (Control::default(), 0);
    for (deck, hand, variant) in iproduct!(1..8, 2..5, 0..6) {
        let game = Rules::builder().deck(deck).hand(hand);
        let game = match variant {
            0 => game,
            1 => game.suits(3).signal(Signal::Suit),
            2 => game.copies(2).chooser(Chooser::Audience),
            3 => game.layout(Layout::Circle).orientations(2),
            4 => game.hidden(2),
            _ => game.extra(2),
        };
        let Ok(rules) = game.build() else { continue };
        assert!(is_whole(&draw::classes(&rules, Format::Svg, &control).unwrap()), "{rules}");
        let notation = Notation::new(rules.deck());
        let dot = match draw::violator(&rules, &notation, Format::Dot, &control) {
            Err(Error::TooBig(_)) => continue,
            dot => dot.unwrap(),
        };
        let edges: Vec<&str> = dot.lines().filter(|line| line.contains("->")).collect();
        let plays: usize = rules.situations().unwrap().map(|hand| rules.plays(&hand).count()).sum();
        let matched = edges.iter().filter(|edge| edge.contains("penwidth = 2.5")).count();
        assert_eq!(edges.len(), plays, "{rules}");
        assert_eq!(decide(&rules, &control).unwrap().matched(), Some(&matched.into()), "{rules}");
        for picture in [draw::matching, draw::violator] {
            assert!(
                is_whole(&picture(&rules, &notation, Format::Svg, &control).unwrap()),
                "{rules}"
            );
        }
        drawn += 1;
    }
    assert!(drawn > 40, "{drawn}");
}

#[test]
fn any_deck_with_two_cards_in_a_suit_has_a_crib_sheet() {
    for (deck, hand, suits, jokers) in iproduct!([2, 3, 6, 15, 54], 2..7, [1, 3, 5], [0, 2]) {
        let game = Rules::builder().deck(deck).hand(hand).suits(suits).jokers(jokers);
        let Ok(rules) = game.build() else { continue };
        let has_pair = jokers > 0 || deck > suits.into();
        let crib = draw::crib(&rules, &Convention::default());
        assert_eq!(crib.is_ok_and(|svg| is_whole(&svg)), has_pair, "{rules}");
    }
}

#[test]
fn the_crib_sheet_of_a_game_with_backs_is_mulcahys() {
    let rules = Rules::builder().hand(4).face_down(true).build().unwrap();
    let svg = draw::crib(&rules, &Convention::default()).unwrap();
    assert!(svg.contains("Crib sheet for mulcahy") && !svg.contains("Beware"));
}
