//! Which variations each method admits.
//!
//! A method refuses by name any variation that is not in its list, so a new variation is refused
//! everywhere until a method has been taught it. The command `methods` prints these lists, and the
//! tests hold each admitted pair against brute force.

use super::parameters::Variation::{self, *};

/// A way to answer a question or to play.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Method {
    /// What users type for it.
    pub(crate) word: &'static str,
    /// What a message calls it.
    pub(crate) name: &'static str,
    pub(crate) admits: &'static [Variation],
}

/// Declares each method as a constant, and [`ALL`] as the list of them.
macro_rules! methods {
    ($($(#[$doc:meta])* $constant:ident = $word:literal, $name:literal, $admits:expr;)*) => {
        $($(#[$doc])* pub(crate) const $constant: Method =
            Method { word: $word, name: $name, admits: $admits };)*

        /// Every method, in the order of the manual.
        pub(crate) const ALL: &[Method] = &[$($constant),*];
    };
}

methods! {
    /// A round follows from the definition of the rules, whatever they are.
    REPLAY = "verify", "`verify`", Variation::ALL;
    DECIDE = "decide", "an exact decision", &[
        Copies, Hidden, Audience, Circle, Gap, Orientations, FaceDown, SuitSignal, Extra, Guesses,
        Heckled, Constraint, Seen, Answer, Weight,
    ];
    /// A user's variant must also be solved on classes, so that a table can state it.
    CERTIFICATE = "decide --certificate", "a ‹certificate›", &[
        Copies, Hidden, Audience, Circle, Gap, Orientations, FaceDown, SuitSignal, Extra, Guesses,
        Heckled, Constraint, Seen,
    ];
    /// With cards face down, or a guesser of the user's, hands can share a message, and a strategy is
    /// no matching.
    MATCHING = "matching", "a table of matched hands", &[
        Copies, Hidden, Audience, Circle, Gap, Orientations, SuitSignal, Extra, Guesses, Heckled,
        Constraint, Weight,
    ];
    /// This is also all that `seen` and `views` can be combined with. They are given the cards in a
    /// row, and would not know of a gap, a back or a circle's lost start.
    VIEWS = "solve --rule, with seen", "a ‹rule› with `seen` or `views`", &[
        Copies, Hidden, Audience, Orientations, SuitSignal, Extra, Guesses, Constraint, Seen, Answer,
        Weight,
    ];
    /// This is also all that cards face down can be combined with, under any method.
    FACE_DOWN = "solve --face-down", "‹face_down›", &[Orientations, FaceDown];
    /// This is also all that a heckler can be combined with. Under the other variations, which
    /// layouts can be confused depends on which cards are shown.
    HECKLER = "solve --heckler", "‹heckler›", &[
        Hidden, Audience, Circle, Gap, Orientations, Extra, Guesses, Heckled,
    ];
    /// It counts matchings in which each message has one hand.
    COUNT = "count", "`count`", &[
        Copies, Hidden, Audience, Circle, Gap, Orientations, SuitSignal, Extra, Constraint,
    ];
    /// Against a heckler a hand needs several rows.
    BLANK = "blank", "a table with a row for each hand", &[
        Copies, Hidden, Audience, Circle, Gap, Orientations, FaceDown, SuitSignal, Extra, Guesses,
        Constraint,
    ];
    /// With cards face down or a heckler, a table is not a matching of hands to layouts.
    MEND = "mend", "`mend`", &[
        Copies, Hidden, Audience, Circle, Gap, Orientations, SuitSignal, Extra, Guesses, Constraint,
    ];
    /// An edge of the picture joins one hand to one message.
    DRAW = "draw matching", "the graph of hands and messages", &[
        Copies, Hidden, Audience, Circle, Gap, Orientations, SuitSignal, Extra, Constraint,
    ];
    /// With guesses or a heckler the strategies cannot be read off this graph.
    EXPLICIT = "explicit_graph", "the explicit graph", &[
        Copies, Hidden, Audience, Circle, Gap, Orientations, FaceDown, SuitSignal, Extra, Constraint,
    ];
    /// This and the constructions play as they always do, and are judged by the user's variant.
    COMPLETION = "hide", "a strategy that only says what to hide", &[
        Copies, Hidden, Audience, Circle, Gap, Orientations, SuitSignal, Extra, Guesses, Heckled,
        Constraint, Seen, Answer, Weight,
    ];
    INVENT = "invent", "a short rule", &[
        Copies, Hidden, Audience, Circle, Gap, Orientations, FaceDown, SuitSignal, Extra, Guesses,
        Heckled, Constraint,
    ];
    /// A key rule names one card, which the assistant chooses, from cards that are all different.
    KEY_RULES = "invent --family key", "a key rule", &[
        Circle, Gap, Orientations, FaceDown, SuitSignal, Guesses, Heckled, Constraint,
    ];
    /// A pick rule numbers the layouts of cards that all lie face up.
    PICK_RULES = "invent --family pick", "a pick rule", &[
        Copies, Hidden, Audience, Circle, Gap, Orientations, SuitSignal, Extra, Guesses, Heckled,
        Constraint,
    ];
    CYCLIC = "cyclic", "cyclic", &[Orientations, FaceDown, SuitSignal, Seen, Answer, Weight];
    SUM = "sum", "sum", &[
        Circle, Gap, Orientations, FaceDown, Extra, Guesses, Heckled, Seen, Answer, Weight,
    ];
    OFFSET = "offset", "offset", &[Orientations, FaceDown, Seen, Answer, Weight];
    DIRECT = "direct", "direct", &[
        Hidden, Audience, Circle, Gap, Orientations, FaceDown, Extra, Guesses, Heckled, Seen, Answer,
        Weight,
    ];
    MULCAHY = "mulcahy", "mulcahy", FACE_DOWN.admits;
}
