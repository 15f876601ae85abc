//! The search for short rules: what it finds, what it claims, and that it can be repeated.

use std::sync::Arc;
use std::time::Duration;

use cardtrick::decide::{Verdict, decide};
use cardtrick::invent::{Family, InventOptions, Invented, Invention, invent, trade};
use cardtrick::rules::{Chooser, Heckler, Layout, OwnRule, Rules, RulesBuilder, Signal};
use cardtrick::strategy::{Convention, Direct, Strategy, Sum};
use cardtrick::verify::{self, Coverage};
use cardtrick::{Control, Error, Limits, Progress};

use crate::{game, options, search};

fn signal(deck: u64, hand: usize, suits: u32) -> RulesBuilder {
    game(deck, hand).suits(suits).signal(Signal::Suit)
}

fn picks() -> InventOptions {
    options(|it| it.family = Some(Family::Pick))
}

fn size(found: &Invention) -> u64 {
    found.strategy.recipe().unwrap().size
}

#[test]
fn it_reaches_the_limit_of_many_games() {
    let not_highest = OwnRule::new("not the highest", |shown, hidden| {
        shown.iter().any(|card| card.index() > hidden[0].index())
    });
    let colour = OwnRule::new("colour", |shown, hidden| shown[0].red() == hidden[0].red());
    for rules in [
        game(27, 4),
        game(7, 4).hidden(2),
        game(14, 5).hidden(2),
        signal(15, 4, 3),
        game(11, 4).layout(Layout::Circle),
        game(5, 2).orientations(2),
        game(9, 4).extra(4),
        game(9, 4).chooser(Chooser::Audience),
        game(14, 3).guesses(2),
        game(20, 3).layout(Layout::Gap),
        game(11, 4).heckler(Heckler::Neighbours),
        game(6, 3).rule(not_highest),
        game(10, 4).suits(4).rule(colour),
    ] {
        let found = search(rules, InventOptions::default());
        let (rules, replay) = (found.strategy.rules(), &found.replay);
        assert_eq!(found.verdict, Verdict::Feasible, "{rules}: {}", found.reason);
        assert_eq!(
            (replay.coverage(), rules.hands()),
            (Coverage::Exhaustive, replay.wins().into())
        );
        assert!(found.optimal == Some(true) && !found.stopped && size(&found) <= 6);
    }
}

#[test]
fn no_claim_goes_beyond_what_decide_proves() {
    let small = |rules: &Rules| crate::mixes::is_small(rules, 100);
    for rules in
        crate::mixes::mixes(16, 9, 5).map(|mix| mix.build().unwrap()).filter(small).take(25)
    {
        let control = &Control::default();
        let found = invent(&rules, &options(|it| it.depth = Some(1)), control).unwrap();
        let (decision, wins) = (decide(&rules, control).unwrap(), found.replay.wins().into());
        assert_eq!(found.replay, verify::verify(&found.strategy, control).unwrap());
        assert!(Some(&wins) <= decision.matched(), "{rules}");
        let is_best = Some(&found.replay.win_rate()) == decision.win_rate();
        assert_eq!(found.optimal, Some(is_best), "{rules}");
        let verdict = match decision.verdict() {
            Verdict::Feasible if wins < rules.hands() => Verdict::Unknown,
            verdict => verdict,
        };
        assert_eq!(found.verdict, verdict, "{rules}");
    }
}

#[test]
fn past_the_limit_it_finds_the_best_that_can_be_done() {
    for (rules, wins) in [(game(9, 3), 72), (game(30, 4), 24_360), (signal(18, 4, 3), 3_060 - 324)]
    {
        let found = search(rules, InventOptions::default());
        assert_eq!((found.verdict, found.replay.wins()), (Verdict::Infeasible, wins));
        assert_eq!(found.optimal, Some(true));
    }
}

#[test]
fn a_failed_search_is_unknown_and_gives_its_best() {
    let found = search(game(27, 4), options(|it| it.max_size = 1));
    assert_eq!((found.verdict, found.optimal), (Verdict::Unknown, Some(false)));
    assert!(size(&found) == 1 && (1..17_550).contains(&found.replay.wins()));
}

#[test]
fn a_sample_gives_no_verdict_on_the_rule() {
    let found = search(game(14, 5).hidden(2), options(|it| it.max_replay = Some(1000)));
    assert_eq!((found.replay.coverage(), found.replay.wins()), (Coverage::Sampled, 1000));
    assert_eq!((found.verdict, found.optimal), (Verdict::Unknown, None));
    assert!(found.reason.contains("only sampled") && found.reason.contains("‹max_hands›"));

    // The best rule here loses 25,995 hands, and a table loses none.
    let found = search(
        game(31, 6).hidden(2),
        options(|it| (it.max_replay, it.depth) = (Some(10), Some(1))),
    );
    assert_eq!(found.verdict, Verdict::Unknown);
    assert_ne!(found.optimal, Some(true));
}

#[test]
fn a_rule_with_a_closed_form_is_proved_past_the_limit_on_replays() {
    for rules in [game(5046, 7), signal(52, 5, 4)] {
        let found = search(rules, options(|it| it.max_replay = Some(1000)));
        assert_eq!((found.verdict, found.optimal), (Verdict::Feasible, Some(true)));
        assert_eq!(found.proof.unwrap().counterexample(), None);
    }
}

#[test]
fn with_copies_a_rule_is_optimal_only_if_it_wins_as_many_deals_as_a_table() {
    let found = search(game(7, 3).copies(2), InventOptions::default());
    let best = decide(found.strategy.rules(), &Control::default()).unwrap();
    assert_eq!(Some(&found.replay.wins().into()), best.matched());
    assert_eq!(best.win_rate().unwrap().to_string(), "11/13");
    assert!(Some(&found.replay.win_rate()) < best.win_rate());
    assert_eq!(found.optimal, Some(false));
}

#[test]
fn one_capacity_gives_one_rule_whether_it_comes_from_guesses_or_from_orientations() {
    for (rules, wins) in [(game(30, 4).hidden(2), 3480), (game(40, 3), 6240)] {
        let [guessed, turned] = [rules.clone().guesses(4), rules.orientations(2)]
            .map(|rules| search(rules, InventOptions::default()));
        assert_eq!((guessed.replay.wins(), turned.replay.wins()), (wins, wins));
        assert_eq!(guessed.strategy.to_string(), turned.strategy.to_string());
    }
}

#[test]
fn a_rule_that_is_a_construction_has_the_steps_of_that_construction() {
    let ease = |strategy: &dyn Strategy| {
        strategy.recipe().map(|it| (it.size, it.assistant_steps, it.guesser_steps))
    };
    let (options, usual) = (
        options(|it| (it.family, it.max_replay) = (Some(Family::Pick), Some(100))),
        &Convention::default(),
    );
    for rules in [
        game(52, 5),
        game(11, 4).layout(Layout::Circle),
        game(26, 3).orientations(2),
        game(14, 3).guesses(2),
        game(20, 3).layout(Layout::Gap),
    ] {
        let found = search(rules, options.clone());
        let sum = Sum::new(found.strategy.rules(), usual).unwrap();
        assert_eq!(ease(&found.strategy), ease(&sum), "{}", sum.rules());
    }
    for rules in [
        game(9, 4),
        game(6, 3).guesses(2),
        game(9, 4).chooser(Chooser::Audience),
        game(7, 6).hidden(2),
        game(8, 6).hidden(2).chooser(Chooser::Audience),
    ] {
        let found = search(rules, options.clone());
        let direct = Direct::new(found.strategy.rules(), usual).unwrap();
        assert_eq!(ease(&found.strategy), ease(&direct), "{}", direct.rules());
    }
}

#[test]
fn the_memory_limit_holds_and_is_named() {
    let within = |rules: RulesBuilder, mebibytes: u64| {
        let mut limits = Limits::default();
        limits.memory = mebibytes << 20;
        let control = Control::default().with_limits(limits);
        invent(&rules.build().unwrap(), &InventOptions::default(), &control)
    };
    let found = within(game(90, 5), 20).unwrap();
    assert_eq!((found.verdict, found.replay.coverage()), (Verdict::Feasible, Coverage::Sampled));
    // No proof applies with an extra value.
    let found = within(game(64, 5).extra(2), 20).unwrap();
    assert_eq!(found.verdict, Verdict::Unknown);
    assert!(found.reason.contains("a full replay needs a larger ‹max_memory›"));
    assert!(within(game(90, 5), 2).unwrap_err().parameters().contains(&"max_memory".into()));
}

#[test]
fn one_seed_gives_one_rule_on_any_number_of_threads() {
    let scripts = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let options = options(|it| (it.seed, it.depth) = (7, Some(1)));
        pool.install(|| {
            search(game(4, 4).copies(2).layout(Layout::Circle), options).strategy.script()
        })
    });
    assert_eq!(scripts[0], scripts[1]);
    assert!(scripts[0].contains("Otherwise"), "the game needs cases");
}

/// Cancels the work when a stage with this name begins.
struct CancelAt(&'static str, Control);

impl Progress for CancelAt {
    fn begin(&self, stage: &str, _: u64) {
        if stage == self.0 {
            self.1.cancel();
        }
    }

    fn advance(&self, _: u64) {}
}

#[test]
fn a_search_that_is_cancelled_keeps_its_best() {
    let (rules, control) = (game(27, 4).build().unwrap(), Control::default());
    let control = control.clone().with_progress(Arc::new(CancelAt("improving the rule", control)));
    let found = invent(&rules, &InventOptions::default(), &control).unwrap();
    assert!(found.stopped && size(&found) == 2);
    assert_eq!(found.replay.first_loss(), None);
}

#[test]
fn the_time_limit_ends_the_search_and_the_replay() {
    // To replay these 146 million hands takes far longer than the moment that is left.
    let rules = game(110, 5).copies(2).build().unwrap();
    let control = &Control::default().with_time_limit(Duration::ZERO);
    let found = invent(&rules, &InventOptions::default(), control).unwrap();
    assert!(found.stopped && found.reason.contains("‹time_limit›"), "{}", found.reason);
    assert_eq!((found.verdict, found.replay.coverage()), (Verdict::Unknown, Coverage::Sampled));
    assert!(trade(&rules, &InventOptions::default(), control).unwrap().is_empty());
}

#[test]
fn a_row_of_the_trade_is_proved_where_it_is_not_replayed() {
    let options = options(|it| (it.family, it.max_replay) = (Some(Family::Pick), Some(200)));
    let front = trade(&game(1000, 4).build().unwrap(), &options, &Control::default()).unwrap();
    let claims = front.iter().map(|found| (found.verdict, found.optimal));
    assert!(claims.eq([(Verdict::Feasible, Some(true)); 2]));
}

#[test]
fn the_trade_runs_from_the_easiest_rule_to_the_limit() {
    let front = trade(&game(1000, 4).build().unwrap(), &picks(), &Control::default());
    let point = |found: &Invention| {
        assert_eq!(found.verdict, Verdict::Feasible);
        (size(found), found.strategy.rules().deck().size().to_string())
    };
    assert_eq!(
        front.unwrap().iter().map(point).collect::<Vec<_>>(),
        [(1, "9".into()), (2, "27".into())]
    );
}

#[test]
fn the_named_rules_win_as_far_as_they_say() {
    type Named = fn(&Rules) -> cardtrick::Result<Invented>;
    let named: [(Named, RulesBuilder, u64); 4] = [
        (Invented::repeated_sum, game(14, 5).hidden(2), 14),
        (Invented::suit_sum, signal(75, 5, 3), 75),
        (Invented::long_suit, signal(98, 5, 2), 98),
        (Invented::pairs, game(109, 5).copies(2), 109),
    ];
    for (build, rules, reach) in named {
        let loses = |deck| {
            let strategy = build(&rules.clone().deck(deck).build().unwrap()).unwrap();
            verify::sample(&strategy, 500, 0, &Control::default()).unwrap().first_loss().is_some()
        };
        assert!(!loses(reach) && loses(reach + 6), "{reach}");
        assert!(matches!(build(&game(52, 5).build().unwrap()), Err(Error::Unsupported(_))));
    }
}

#[test]
fn what_cannot_be_searched_is_refused_by_name() {
    let refusal = |rules: RulesBuilder, options| {
        invent(&rules.build().unwrap(), &options, &Control::default()).unwrap_err().parameters()
    };
    assert_eq!(refusal(game(16, 3).face_down(true), picks()), ["face_down"]);
    assert_eq!(
        refusal(game(7, 4).hidden(2), options(|it| it.family = Some(Family::Key))),
        ["hidden"]
    );
    assert_eq!(refusal(game(10_000_000, 11), InventOptions::default()), ["deck"]);
    assert_eq!(refusal(game(8, 3), options(|it| it.depth = Some(0))), ["depth"]);
    assert_eq!(refusal(game(8, 3), options(|it| it.max_size = 0)), ["max_size"]);
}
