//! First fit and the table builder, which work in runs, against going hand by hand.

use super::*;
use crate::graph::Bipartite;
use crate::matching::{Graph, Matcher};
use crate::rules::{Chooser, ShownSet, Signal, split};

/// Long stretches, scattered set, wide cells, several situations to a hand, and jokers. The larger
/// games are in layers, which three threads share.
#[test]
fn first_fit_and_the_filling_do_what_going_hand_by_hand_does() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let overdue = Control::default().with_time_limit(std::time::Duration::ZERO);
    let game = |deck, hand| Rules::builder().deck(deck).hand(hand);
    for rules in [
        game(40, 2).orientations(9),
        game(90, 3).orientations(3),
        game(60, 3).orientations(2).copies(2),
        game(20, 3).orientations(13).extra(40),
        game(70, 3).orientations(8),
        game(45, 4),
        game(60, 4),
        game(28, 5).copies(2),
        game(28, 5).suits(3).signal(Signal::Suit),
        game(28, 5).suits(7).jokers(2).signal(Signal::Suit),
        game(26, 4).chooser(Chooser::Audience).extra(2),
        game(22, 6).hidden(2),
        game(25, 4).copies(3),
        game(30, 4).extra(3),
        game(14, 5).chooser(Chooser::Audience).extra(3),
        game(42, 4).suits(3).signal(Signal::Suit),
        game(24, 4).suits(2).jokers(4).signal(Signal::Suit).copies(2),
        game(24, 4).suits(8).signal(Signal::Suit),
        // With so many suits, the nodes of a shown set go by place.
        game(70, 3).suits(45).signal(Signal::Suit),
        game(40, 4).suits(28).jokers(3).signal(Signal::Suit),
    ] {
        let (rules, control) = (rules.build().unwrap(), Control::default());
        let graph = HandGraph::new(&rules, &control).unwrap();
        assert!(rules.deck().suits() < Some(20) || !graph.leads_by_suit(), "{rules}");
        let game = Bipartite::new(&graph, None);
        let (size, table) = pool.install(|| {
            let matching =
                Matcher::first_fit(&game, None, &control).unwrap().complete(&overdue).unwrap();
            (matching.size(), Table::of_choices(graph.clone(), matching.choices, &control).unwrap())
        });

        let mut loads = vec![0; game.right_count()];
        for number in 0..graph.len() {
            let (situation, mut nodes) = (graph.situations().get(number as u64), Vec::new());
            game.neighbours(number, &mut nodes);
            let place = nodes.iter().position(|&node| loads[node] < graph.capacity(node));
            let expected = place.map(|place| {
                let (hidden, shown) = split(situation.hand(), graph.parts(&situation)[place]);
                loads[nodes[place]] += 1;
                let set = ShownSet::new(&rules, &shown, rules.signalled(hidden[0]));
                (hidden, set.layout(loads[nodes[place]] as u64 - 1).unwrap())
            });
            let play = table.play(&situation).map(|play| (play.hidden, play.message));
            assert_eq!(play, expected, "{rules}: {situation:?}");
            if let Some((hidden, message)) = play {
                let answer = table.decode(&message).unwrap().unwrap();
                assert_eq!((answer.hidden, answer.extra), (hidden, situation.extra));
            }
        }
        assert_eq!(size, loads.iter().sum::<usize>(), "{rules}");
    }
}
