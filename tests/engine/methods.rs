//! Each method under each variation: held against brute force if `methods` lists the pair as
//! admitted, and refused by name if not.

use std::collections::{BTreeMap, BTreeSet};

use cardtrick::petgraph::algo::ford_fulkerson;
use cardtrick::petgraph::graph::DiGraph;
use cardtrick::rules::{
    Answer, Chooser, Face, Heckler, Layout, Message, Percept, Play, Rules, RulesBuilder, Signal,
    Situation,
};
use cardtrick::script::Script;
use cardtrick::solve::{Settings, solve};
use cardtrick::strategy::own::OwnStrategy;
use cardtrick::strategy::{Convention, Cyclic, Direct, Mulcahy, Offset, Strategy, Sum};
use cardtrick::verify::verify;
use cardtrick::{Control, Error, Result, count, decide, mend, search};
use itertools::Itertools;

use crate::program::run_in;

/// A script for each function of a user's variant, which is empty for a built-in variation.
fn script(variation: &str) -> &'static str {
    match variation {
        "legal" => "fn legal(shown, hidden) { shown[0].index <= shown[-1].index }",
        "seen" => {
            "fn views(shown) { let r = shown; if r[0].suit == 0 { r.reverse(); } [shown, r] }"
        }
        "answer" => "fn answer(hidden) { hidden[0].index % 3 }",
        "weight" => "fn weight(hand) { 1 + hand[0].index }",
        _ => "",
    }
}

/// A hand of 3 from two suits under one `variation` and a `script`, as rules and as flags.
fn game(variation: &str, script: &str, deck: u64) -> (RulesBuilder, String) {
    let plain = Rules::builder().deck(deck).suits(2).hand(3);
    let (rules, flags) = match variation {
        "copies" => (plain.copies(2), "--copies 2"),
        "hidden" => (plain.hidden(2), "--hidden 2"),
        "audience" => (plain.chooser(Chooser::Audience), "--chooser audience"),
        "circle" => (plain.layout(Layout::Circle), "--layout circle"),
        "gap" => (plain.layout(Layout::Gap), "--layout gap"),
        "orientations" => (plain.orientations(2), "--orientations 2"),
        "face-down" => (plain.face_down(true), "--face-down"),
        "signal" => (plain.signal(Signal::Suit), "--signal suit"),
        "extra" => (plain.extra(2), "--extra 2"),
        "guesses" => (plain.guesses(2), "--guesses 2"),
        "heckler" => (plain.heckler(Heckler::Reverse), "--heckler reverse"),
        _ if !script.is_empty() => (plain, ""),
        other => panic!("the variation {other} needs an example"),
    };
    let flags = format!("--deck {deck} --suits 2 --hand 3 {flags}");
    if script.is_empty() {
        return (rules, flags);
    }
    (
        rules.rule(Script::new("own.rhai", script).unwrap().rule().unwrap()),
        flags + " --rule own.rhai",
    )
}

/// For each situation, its legal plays that `keeps` keeps.
fn plays(rules: &Rules, keeps: impl Fn(&Situation, &Play) -> bool) -> Vec<Vec<Play>> {
    let of = |it: Situation| rules.plays(&it).flatten().filter(|play| keeps(&it, play)).collect();
    rules.situations().unwrap().map(of).collect()
}

/// The most hands won with these `plays`, by petgraph. Layouts that reversal confuses are one.
fn most_wins(rules: &Rules, plays: &[Vec<Play>]) -> u64 {
    let (mut graph, mut messages) = (DiGraph::new(), BTreeMap::new());
    let (source, sink) = (graph.add_node(()), graph.add_node(()));
    for plays in plays {
        let hand = graph.add_node(());
        graph.add_edge(source, hand, 1);
        for play in plays {
            let view = rules.views(play.message()).into_iter().min();
            let message = *messages.entry(view).or_insert_with(|| graph.add_node(()));
            graph.add_edge(hand, message, 1);
        }
    }
    messages.values().for_each(|&message| _ = graph.add_edge(message, sink, rules.guesses()));
    ford_fulkerson(&graph, source, sink).0
}

/// The most of these hands that can be won, where each play requires an answer to each of its views,
/// and those that are `said` already.
fn most_wins_by_search(
    guesses: usize,
    hands: &[Vec<Vec<(Percept, Percept)>>],
    said: &BTreeSet<&(Percept, Percept)>,
) -> u64 {
    let Some((first, rest)) = hands.split_first() else { return 0 };
    let mut most = 0;
    for required in first {
        let said: BTreeSet<_> = said.iter().copied().chain(required).collect();
        if said.iter().counts_by(|it| &it.0).values().all(|&answers| answers <= guesses) {
            most = most.max(1 + most_wins_by_search(guesses, rest, &said));
        }
        if most == hands.len() as u64 {
            return most;
        }
    }
    if most == rest.len() as u64 {
        most
    } else {
        most.max(most_wins_by_search(guesses, rest, said))
    }
}

/// Each view of `play`, with what the guesser must say to it.
fn required(rules: &Rules, situation: &Situation, play: &Play) -> Vec<(Percept, Percept)> {
    let answer = rules.required(&Answer::new(play.hidden(), situation.extra()).unwrap()).unwrap();
    rules.percepts(play.message()).unwrap().into_iter().map(|view| (view, answer.clone())).collect()
}

/// The ways to give each list of `plays` a message of its own that is not `used`.
fn strategies<'a>(plays: &'a [Vec<Play>], used: &mut BTreeSet<&'a Message>) -> u64 {
    let Some((first, rest)) = plays.split_first() else { return 1 };
    let mut ways = 0;
    for message in first.iter().map(Play::message) {
        if used.insert(message) {
            ways += strategies(rest, used);
            used.remove(message);
        }
    }
    ways
}

/// The hands that `strategy` wins, by the definition. `verify` must agree, and no play be illegal.
fn wins(strategy: &dyn Strategy) -> u64 {
    let rules = strategy.rules();
    let is_won = |situation: &Situation| {
        let Some(play) = strategy.encode(situation).unwrap() else { return false };
        assert_eq!(rules.violation(situation, &play).unwrap(), None, "{rules}");
        required(rules, situation, &play).iter().all(|(view, answer)| {
            let guess = |nth| strategy.guess_from(view, nth).unwrap();
            (0..rules.guesses()).filter_map(guess).contains(answer)
        })
    };
    let wins = rules.situations().unwrap().filter(is_won).count() as u64;
    assert_eq!(verify(strategy, &Control::default()).unwrap().wins(), wins, "{rules}");
    wins
}

/// Holds `method` against brute force on `deck` cards, unless it refuses the `variation`.
fn check(method: &str, variation: &str, deck: u64) -> Result<()> {
    let is_viewed = method == "solve --rule, with seen" && variation != "seen";
    let text = [script(variation), script(if is_viewed { "seen" } else { "" })].concat();
    let text = match (method, variation) {
        // A certificate needs a variant that is solved on classes.
        ("decide --certificate", "legal") => "fn legal(s, h) { s[0].suit != h[0].suit }".into(),
        ("decide --certificate", "seen") => "fn views(s) { [s, [s[1], s[0]]] }".into(),
        _ => text,
    };
    let ((builder, flags), control) = (game(variation, &text, deck), &Control::default());
    let changes_guesser = is_viewed || ["seen", "answer"].contains(&variation);
    let rules = &match method {
        "solve --face-down" | "mulcahy" => builder.face_down(true),
        "solve --heckler" => builder.heckler(Heckler::Reverse),
        _ => builder,
    }
    .build()?;
    let all = plays(rules, |_, _| true);
    // Cards face down win every hand of these small decks, as the replay of `solve` shows.
    let best = if rules.face_down() {
        all.len() as u64
    } else if changes_guesser {
        let of = |(it, plays): (Situation, &Vec<Play>)| {
            plays.iter().map(|play| required(rules, &it, play)).collect()
        };
        let hands = rules.situations()?.zip(&all).map(of).collect_vec();
        most_wins_by_search(rules.guesses() as usize, &hands, &BTreeSet::new())
    } else {
        most_wins(rules, &all)
    };
    let (folder, convention) = (tempfile::tempdir().unwrap(), &Convention::default());
    std::fs::write(folder.path().join("own.rhai"), text).unwrap();
    let run = |command: &str| match run_in(&folder, &format!("{command} {flags}")) {
        (0, out, _) => Ok(out),
        (.., errors) => Err(Error::Unsupported(errors)),
    };
    let messages = |plays: &Vec<Play>| plays.iter().map(Play::message).unique().count();
    let hidden = rules.hidden();
    let lowest = OwnStrategy::hiding("lowest", move |hand: &[Face]| hand[..hidden].to_vec());
    let least = u64::from(!changes_guesser);
    let at_most_best = |strategy: &dyn Strategy| assert!((least..=best).contains(&wins(strategy)));
    match method {
        "verify" | "solve --face-down" | "solve --heckler" | "solve --rule, with seen" => {
            assert_eq!(wins(solve(rules, &Settings::default(), control)?.0.strategy()), best);
        }
        "decide" => assert_eq!(decide::decide(rules, control)?.matched(), Some(&best.into())),
        "decide --certificate" => {
            let decided = run_in(&folder, &format!("decide --certificate c.json {flags}"));
            let written = std::fs::read_to_string(folder.path().join("c.json"));
            assert!(written.map_err(|_| Error::Unsupported(decided.2))?.contains("\"version\""));
        }
        "matching" => assert_eq!(wins(search::solve(rules, control)?.table()), best),
        "count" => {
            let counted = count::count(rules, control)?;
            assert_eq!(counted, strategies(&all, &mut BTreeSet::new()).into());
        }
        "blank" => assert_eq!(run("blank")?.lines().count(), 1 + all.len()),
        "mend" => {
            let nothing = OwnStrategy::new("nothing", |_| None::<u32>, |_| None::<u32>);
            let table = match rules.face_down() {
                true => nothing.under(rules, control)?,
                false if rules.extra() > 1 => Box::new(Sum::new(rules, convention)?),
                false => lowest.under(rules, control)?,
            };
            assert_eq!(wins(&mend::mend(&*table, control)?), best);
        }
        "draw matching" => {
            let edges = run("draw matching --dot")?.matches(" -> ").count();
            assert_eq!(edges, all.iter().map(messages).sum::<usize>());
        }
        "explicit_graph" => {
            let edges = search::explicit_graph(rules, control)?.edge_count();
            assert_eq!(edges, all.iter().map(messages).sum::<usize>());
        }
        "hide" if changes_guesser => at_most_best(&*lowest.under(rules, control)?),
        "hide" if rules.extra() > 1 => {
            let script = Script::new("lowest", "fn hide(hand, value) { hand[0] }")?;
            let hiding = plays(rules, |it, play| play.hidden() == &it.hand()[..1]);
            assert_eq!(wins(&*script.strategy().under(rules, control)?), most_wins(rules, &hiding));
        }
        "hide" => {
            let picks = rules.chooser() == Chooser::Audience;
            let hiding = plays(rules, |it, play| picks || play.hidden() == &it.hand()[..hidden]);
            assert_eq!(wins(&*lowest.under(rules, control)?), most_wins(rules, &hiding));
        }
        "invent" | "invent --family key" | "invent --family pick" => {
            run(&format!("{method} --depth 1 --out short.rhai"))?;
            let script = Script::read(folder.path().join("short.rhai"))?;
            at_most_best(&*script.strategy().under(rules, control)?);
        }
        "cyclic" => at_most_best(&Cyclic::new(rules, convention)?),
        "sum" if changes_guesser || rules.face_down() => {
            at_most_best(&Sum::new(rules, convention)?)
        }
        "sum" => assert_eq!(wins(&Sum::new(rules, convention)?), best),
        "offset" => at_most_best(&Offset::new(rules, convention)?),
        "direct" => at_most_best(&Direct::new(rules, convention)?),
        "mulcahy" => assert_eq!(wins(&Mulcahy::new(rules)?), best),
        other => panic!("the method {other} needs a test"),
    }
    Ok(())
}

fn table_of_methods() -> Vec<(String, String, bool)> {
    let (_, rows, _) = run_in(".", "methods --format csv");
    csv::Reader::from_reader(rows.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[test]
fn each_admitted_pair_agrees_with_brute_force_and_each_other_is_refused_by_name() {
    let rows = table_of_methods();
    assert!(rows.len() > 200);
    for (method, variation, admitted) in &rows {
        println!("{method} under {variation}");
        let small = if variation == "copies" { 3 } else { 4 };
        if *admitted {
            let is_slow = ["count", "draw matching", "solve --rule, with seen"]
                .contains(&&**method)
                || ["seen", "answer"].contains(&&**variation);
            let large = (!is_slow).then_some(9);
            [Some(small), large]
                .into_iter()
                .flatten()
                .for_each(|it| check(method, variation, it).unwrap());
        } else {
            let refusal = check(method, variation, small).unwrap_err().to_string();
            assert!(refusal.contains("does not support"), "{refusal}");
        }
    }
}

#[test]
fn every_variation_changes_the_game() {
    let game_of = |rules: RulesBuilder| {
        let rules = rules.build().unwrap();
        let of = |it: Situation| {
            let plays = rules.plays(&it).map(|play| required(&rules, &it, &play.unwrap()));
            (plays.collect_vec(), rules.own_weight(&it).unwrap())
        };
        (rules.situations().unwrap().map(of).collect_vec(), rules.guesses())
    };
    for variation in table_of_methods().iter().map(|row| &row.1).unique() {
        let plain = Rules::builder().deck(4).suits(2).hand(3);
        assert_ne!(game_of(game(variation, script(variation), 4).0), game_of(plain), "{variation}");
    }
}
