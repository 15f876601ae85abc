//! `quiz`: one question as a row, and the step at which a wrong reply parts from the working.

use crate::program::run_in;
use serde_json::Value;

fn quiz(flags: &str) -> Value {
    let (code, out, errors) = run_in(".", &format!("quiz --seed 1 --format json {flags}"));
    assert_eq!(code, 0, "{errors}");
    serde_json::from_str(&out).unwrap()
}

#[test]
fn the_question_is_the_first_of_the_drill_and_keeps_its_answer_back() {
    let row = quiz("");
    assert_eq!((&row["question"], &row["solution"]), (&"10C 8H 2S 3S".into(), &Value::Null));
    assert!(run_in(".", "practice --seed 1 --worksheet").1.contains("10C 8H 2S 3S"));
    assert_eq!(quiz("--explain")["solution"], "2C");
    assert_eq!(run_in(".", "quiz --reply 11Z").0, 2);
}

/// Each slip is the reply that it leads to, the step to be named, and the steps borne out.
fn assert_slips(question: &str, slips: &[(&str, u64, u64)]) {
    for &(reply, step, right_steps) in slips {
        let row = quiz(&format!("{question} --reply '{reply}'"));
        let found = (row["wrong_step"].as_u64(), row["right_steps"].as_u64());
        assert_eq!(found, (Some(step), Some(right_steps)), "{question}: {reply}");
    }
}

#[test]
fn each_slip_in_the_cyclic_trick_is_found() {
    // The layout is 8S KH 10C QD, which counts 5 on to KS.
    let (other_suit, misread, backwards) = (("KH", 1, 0), ("AS", 3, 1), ("3S", 4, 1));
    assert_slips("--dealt '8S KH 10C QD KS'", &[other_suit, misread, backwards]);
    let key_hidden = ("KS QH 8C 3D", 2, 1);
    let (no_pair, order, place) =
        (("7S KS 8C 3D", 1, 0), ("7S 8C QH 3D", 4, 2), ("QH 8C 3D 7S", 5, 4));
    assert_slips("--role assistant --dealt '7S QH 8C 3D KS'", &[no_pair, key_hidden, order, place]);
}

#[test]
fn a_reply_is_corrected_by_the_pair_that_it_chose() {
    let question = "--role assistant --dealt '7S 6H 7H 6D 9H'";
    assert_eq!(quiz(&format!("{question} --explain"))["solution"], "6H 6D 7S 9H, hiding 7H");
    assert_slips(question, &[("7H 6H 6D 7S", 4, 2)]);
    let corrected = quiz(&format!("{question} --explain --reply '7H 6H 6D 7S'"));
    assert_eq!(corrected["solution"], "7H 6D 7S 6H, hiding 9H");
    assert_eq!(quiz(&format!("{question} --reply '7H 6D 7S 6H'"))["right"], true);
}

#[test]
fn each_slip_in_the_tricks_that_number_cards_is_found() {
    let hand = "--dealt '7S QH 8C 3D KS' --strategy";
    // The layout is 3D KS QH 8C, and the index 26 is 7S.
    let (remainder, arrangement, not_passed) = (("8D", 1, 0), ("9D", 2, 0), ("7H", 4, 0));
    assert_slips(&format!("{hand} sum"), &[remainder, arrangement, not_passed]);
    assert_slips(
        &format!("{hand} sum --role assistant"),
        &[("7S KS QH 8C", 2, 0), ("3D KS 8C QH", 5, 2)],
    );
    // The layout is 3D QH 7S 8C, which counts 5 on from QH.
    assert_slips(&format!("{hand} offset"), &[("AC", 3, 0), ("JD", 4, 0)]);
    assert_slips(
        &format!("{hand} offset --role assistant"),
        &[("KS QH 3D 8C", 1, 0), ("3D QH 8C 7S", 4, 2), ("KS QH 7S 8C", 4, 2)],
    );
    assert_slips(&format!("{hand} direct --layout gap"), &[("3H", 2, 0)]);
    let slips = [("8C QH 3D 7S ?", 2, 0), ("8C QH KS ? 7S", 4, 2)];
    assert_slips(&format!("{hand} direct --layout gap --role assistant"), &slips);
}

#[test]
fn each_slip_in_the_face_down_trick_is_found() {
    // The layout is ? 8S ?, which counts 2 on to 9D.
    let question = "--strategy mulcahy --hand 4 --dealt '8S 9H 9D 6D'";
    let (other_cycle, misread, backwards) = (("9H", 1, 0), ("9C", 3, 1), ("8D", 4, 1));
    assert_slips(question, &[other_cycle, misread, backwards]);
    let (no_pair, pattern, pattern_of_another_pair) =
        (("9H 9D 6D", 2, 1), ("? ? 8S", 4, 2), ("9D ? ?", 4, 2));
    assert_slips(
        &format!("{question} --role assistant"),
        &[no_pair, pattern, pattern_of_another_pair],
    );
}

#[test]
fn each_slip_in_an_invented_trick_is_found() {
    let question = "--strategy repeated-sum --hand 7 --hidden 2 --dealt '3S AH 9H 7C JH 2S AS'";
    let slips = [("7C 2S JH 9H AS", 2, 0), ("AH 3S JH 9H AS", 3, 2), ("AH 2S JH AS 9H", 5, 3)];
    assert_slips(&format!("{question} --role assistant"), &slips);
    assert_slips(question, &[("2C 7C", 1, 0), ("2C 2D", 3, 0)]);
    let question = "--strategy suit-sum --signal suit --dealt '5D KH 8H QD 7H'";
    assert_slips(
        &format!("{question} --role assistant"),
        &[("5D 7H 8H KH", 2, 0), ("KH 8H QD 7H", 4, 2)],
    );
    assert_slips(question, &[("10D", 1, 0), ("4D", 3, 0)]);
    let question = "--strategy long-suit --signal suit --dealt '7S QH 8C 3D KS'";
    assert_slips(
        &format!("{question} --role assistant"),
        &[("KS QH 8C 3D", 2, 0), ("7S 8C QH 3D", 4, 2)],
    );
    assert_slips(question, &[("JS", 1, 0), ("QS", 3, 0)]);
}

#[test]
fn a_value_may_follow_its_card_with_no_word_between() {
    let question = "--strategy sum --extra 2 --explain";
    let solution =
        quiz(question)["solution"].as_str().unwrap().replace("value", "").replace(',', "");
    assert_eq!(quiz(&format!("{question} --reply '{solution}'"))["right"], true);
}
