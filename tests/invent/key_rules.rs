//! Rules that count from a key card: which are found, and that all their forms agree.

use cardtrick::Control;
use cardtrick::cards::Notation;
use cardtrick::decide::Verdict;
use cardtrick::invent::{Family, InventOptions, Invented, Invention, trade};
use cardtrick::rules::{Layout, OwnRule, Signal};
use cardtrick::script::Script;
use cardtrick::strategy::{Convention, Cyclic, Offset, Strategy, Sum};
use itertools::Itertools;

use crate::{game, options, search};

/// Leaves large games to the proofs.
fn quick() -> InventOptions {
    options(|it| it.max_replay = Some(2000))
}

fn steps(strategy: &dyn Strategy) -> (u64, u64) {
    strategy.recipe().map(|it| (it.assistant_steps, it.guesser_steps)).unwrap()
}

#[test]
fn it_rediscovers_the_tricks_that_people_perform() {
    let usual = &Convention::default();
    for rules in [game(52, 5), game(52, 5).signal(Signal::Suit), game(245, 6).suits(5)] {
        let found = search(rules, quick());
        let cyclic = Cyclic::new(found.strategy.rules(), usual).unwrap();
        assert_eq!((found.verdict, found.strategy.recipe()), (Verdict::Feasible, cyclic.recipe()));
    }
    let on_the_deck =
        quick().parts(|_, grammar| grammar.targets.retain(|it| it.name().ends_with("deck")));
    let found = search(game(52, 5), on_the_deck);
    let offset = Offset::new(found.strategy.rules(), usual).unwrap();
    assert_eq!((found.verdict, found.strategy.recipe()), (Verdict::Feasible, offset.recipe()));
}

#[test]
fn the_guesser_has_few_steps_in_many_games() {
    for (rules, most) in [
        (game(52, 5), 11),
        (game(52, 4).orientations(2), 14),
        (game(52, 4).face_down(true), 11),
        (game(54, 3).face_down(true).orientations(2), 12),
        (game(54, 5).orientations(2), 15),
        (game(52, 5).layout(Layout::Gap), 9),
        (game(16, 5).layout(Layout::Circle), 14),
        (game(32, 6).suits(4), 11),
    ] {
        let found = search(rules, quick());
        let (rule, rules) = (&found.strategy, found.strategy.rules());
        assert_eq!((found.verdict, rule.family()), (Verdict::Feasible, Family::Key), "{rules}");
        assert!(steps(rule).1 <= most, "{rules}: {:?}", steps(rule));
    }
}

#[test]
fn two_jokers_get_a_rule_that_is_easier_than_the_sum() {
    let found = search(
        game(54, 5),
        options(|it| (it.family, it.max_replay) = (Some(Family::Key), Some(2000))),
    );
    let sum = Sum::new(found.strategy.rules(), &Convention::default()).unwrap();
    let (ours, theirs) = (steps(&found.strategy), steps(&sum));
    assert!(ours.0 <= theirs.0 && ours.1 < theirs.1, "{ours:?} against {theirs:?}");
    assert_eq!((found.verdict, found.replay.first_loss()), (Verdict::Unknown, None));

    // A rule that is proved is preferred to one that is only sampled.
    let found = search(game(54, 5), quick());
    assert_eq!((found.verdict, found.strategy.family()), (Verdict::Feasible, Family::Pick));
    assert!(found.reason.contains("‹family=key›"));
}

#[test]
fn a_constraint_of_the_users_is_obeyed() {
    let colour = OwnRule::new("colour", |shown, hidden| shown[0].red() == hidden[0].red());
    let last = OwnRule::new("last", |shown, hidden| shown[2].suit() == hidden[0].suit());
    for rules in [game(10, 4).suits(4).rule(colour), game(15, 4).suits(3).rule(last)] {
        let found = search(rules, InventOptions::default());
        assert_eq!((found.verdict, found.strategy.family()), (Verdict::Feasible, Family::Key));
    }
}

#[test]
fn it_says_so_if_no_key_rule_is_found() {
    let found = search(game(27, 4), InventOptions::default());
    assert!(found.reason.contains("no rule with a key card was found"));
    let found = search(game(16, 3).face_down(true), InventOptions::default());
    assert_eq!((found.verdict, found.strategy.family()), (Verdict::Unknown, Family::Key));
    assert!((500..560).contains(&found.replay.wins()));
}

#[test]
fn the_trade_has_both_families() {
    let front =
        trade(&game(1000, 4).build().unwrap(), &InventOptions::default(), &Control::default());
    let front = front.unwrap();
    let row =
        |it: &Invention| (it.strategy.rules().deck().size().to_string(), it.strategy.family());
    let rows = front.iter().map(row).collect_vec();
    assert!(rows.ends_with(&[("15".into(), Family::Key), ("27".into(), Family::Pick)]), "{rows:?}");
    let work =
        front.iter().map(|it| steps(&it.strategy)).map(|(assistant, guesser)| (guesser, assistant));
    assert!(
        work.is_sorted_by(|a, b| a < b) && front.iter().all(|it| it.verdict == Verdict::Feasible)
    );
}

/// The search gives its best rule even if that loses, so a narrow grammar yields rules of every part.
/// It also fails unless any proof agrees with the full replay.
#[test]
fn the_script_the_proof_and_the_working_of_each_part_agree_with_its_play() {
    let (mut parts, mut proofs) = (String::new(), 0);
    for (rules, seed) in [
        game(10, 5).suits(3).jokers(1),
        game(11, 4).suits(4),
        game(9, 3).suits(2).jokers(2).orientations(2),
        game(10, 4).suits(3).layout(Layout::Gap),
        game(10, 4).layout(Layout::Circle).orientations(2),
        game(11, 4).suits(4).face_down(true),
    ]
    .into_iter()
    .cartesian_product(0..14_usize)
    {
        let options = options(|it| it.family = Some(Family::Key)).parts(move |_, grammar| {
            fn keep<T>(parts: &mut Vec<T>, nth: usize) {
                *parts =
                    Vec::from_iter((!parts.is_empty()).then(|| parts.remove(nth % parts.len())));
            }
            grammar.digits.iter_mut().for_each(|group| keep(group, seed));
            keep(&mut grammar.targets, 3 * seed + seed / 6);
            keep(&mut grammar.exceptions, seed / 2);
            keep(&mut grammar.fallbacks, seed / 5);
            if seed % 5 == 4 && !grammar.fallbacks.is_empty() {
                grammar.targets.clear();
            }
        });
        let found = search(rules, options);
        let (rule, rules) = (&found.strategy, found.strategy.rules());
        let (text, notation) = (rule.script(), &Notation::new(rules.deck()));
        assert_eq!(Invented::from_script(rules, &text).map(|it| it.script()).as_ref(), Some(&text));
        assert!(Invented::from_script(rules, &text.replace("n = 1;", "n = 2;")).is_none());
        let script = Script::new("rule", &text)
            .unwrap()
            .strategy()
            .under(rules, &Control::default())
            .unwrap();
        for situation in rules.situations().unwrap().step_by(5) {
            let play = rule.encode(&situation).unwrap();
            assert_eq!(script.encode(&situation).unwrap(), play, "{text}");
            let Some(play) = play else { continue };
            let seen = rules.seen(play.message().clone());
            assert_eq!(script.decode(&seen).unwrap(), rule.decode(&seen).unwrap(), "{text}");
            let last = |working: Vec<_>| working.last().map(ToString::to_string).unwrap();
            let laid = last(rule.explain_encode(&situation, notation).unwrap());
            assert!(laid.contains(&play.message().to_text(notation)), "{laid}");
            if let Some(answer) = rule.decode(&seen).unwrap() {
                let named = last(rule.explain_decode(&seen, notation).unwrap());
                assert!(
                    named.ends_with(&format!(" {}.", notation.names(answer.hidden()))),
                    "{named}"
                );
            }
        }
        parts += text.lines().last().unwrap();
        proofs += usize::from(found.proof.is_some());
    }
    assert!(proofs > 20, "{proofs}");
    for part in [
        "highest",
        "lowest",
        "leftmost",
        "order of the other",
        "order of the shown",
        "last 2 of",
        "place of the key",
        "place of the gap",
        "turn",
        "pattern of the backs",
        "pattern of the cards",
        "count back",
        "its suit",
        "its colour",
        "the deck",
        "longer suits",
        "stretches",
        "residues",
        "special",
        "by backs",
        "missing suit\"",
        "by the sum",
    ] {
        assert!(parts.contains(part), "no rule has the part {part:?}");
    }
}
