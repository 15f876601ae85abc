//! Text as LaTeX source. Mathematics is set only where the program wrote it, never in a user's text.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::text_table::Content;

/// A word of more characters than this is given places at which a line may break.
const LONG_WORD: usize = 30;
/// The most characters between two such places.
const UNBROKEN: usize = 10;

/// Signs that only the fonts for mathematics have.
const SIGNS: &str = "− - · \\cdot × \\times ÷ \\div ± \\pm ≤ \\le ≥ \\ge ≠ \\ne ≈ \\approx ≡ \\equiv \
    → \\to ← \\gets ∞ \\infty ⌊ \\lfloor ⌋ \\rfloor ⌈ \\lceil ⌉ \\rceil ‹ \\langle › \\rangle \
    ♣ \\clubsuit ♧ \\clubsuit ♦ \\diamondsuit ♢ \\diamondsuit ◊ \\diamondsuit ♥ \\heartsuit \
    ♡ \\heartsuit ♠ \\spadesuit ♤ \\spadesuit α \\alpha β \\beta γ \\gamma δ \\delta ε \\epsilon \
    θ \\theta λ \\lambda μ \\mu π \\pi ρ \\rho σ \\sigma τ \\tau φ \\phi ω \\omega Δ \\Delta \
    Π \\Pi Σ \\Sigma Ω \\Omega";

/// Characters that are written as a command.
const COMMANDS: &str = "\\ textbackslash ~ textasciitilde ^ textasciicircum < textless \
    > textgreater | textbar … dots – textendash — textemdash ’ textquoteright \
    “ textquotedblleft ” textquotedblright ß ss æ ae Æ AE œ oe Œ OE ø o Ø O ł l \
    Ł L ı i ¡ textexclamdown ¿ textquestiondown § S £ pounds ° textdegree € texteuro";

const ACCENTS: &str = "\u{300} ` \u{301} ' \u{302} ^ \u{303} ~ \u{304} = \u{306} u \u{307} . \
    \u{308} \" \u{30a} r \u{30b} H \u{30c} v \u{323} d \u{327} c";

/// The source that prints any `text`, on one line.
pub(crate) fn latex_text(text: &str) -> String {
    source(text, Content::Words)
}

/// The source that prints `text`.
pub(super) fn source(text: &str, content: Content) -> String {
    String::from_iter(text.nfc()).split_whitespace().map(|it| word(it, content)).join(" ")
}

fn word(word: &str, content: Content) -> String {
    let is_formula = content == Content::Formulas && is_formula(word);
    let (is_long, mut letters) = (word.chars().count() > LONG_WORD, word.chars().peekable());
    let (mut source, mut last, mut unbroken) = (String::new(), None, 0);
    while let Some(letter) = letters.next() {
        if is_long && (matches!(last, Some(',' | '/' | '_')) || unbroken == UNBROKEN) {
            source += r"\allowbreak ";
            unbroken = 0;
        }
        unbroken += 1;
        source += &match (last.replace(letter), letter) {
            (_, '^') if is_formula => {
                let power: String = letters.peeking_take_while(char::is_ascii_digit).collect();
                // TeX refuses two superscripts on one base.
                format!("^{{{power}}}{}", if letters.peek() == Some(&'^') { "{}" } else { "" })
            }
            (_, ',') if is_formula => "{,}".into(),
            _ if is_formula => find(SIGNS, letter).map_or(letter.into(), |sign| format!("{sign} ")),
            (None, '-') if content == Content::Numbers => character('−'),
            (None, '~') if content == Content::Numbers => character('≈'),
            // Two of these would be a ligature.
            (Some(last), '-' | ',' | '\'') if last == letter => format!("{{}}{letter}"),
            _ => character(letter),
        };
    }
    if is_formula { format!("${source}$") } else { source }
}

/// Whether `word` is arithmetic on numbers, such as `C(125,4)·24` or `2^10`.
fn is_formula(word: &str) -> bool {
    let digits = word.replace("C(", "(");
    digits.chars().all(|letter| letter.is_ascii_digit() || "(),;.!/+−·×^".contains(letter))
        && digits.contains(|letter: char| letter.is_ascii_digit())
        && (word.contains(['!', '−', '·', '×', '^']) || word.contains("C("))
        && word.split('^').skip(1).all(|power| power.starts_with(|it: char| it.is_ascii_digit()))
}

/// The source of `letter` in text. One that the standard fonts lack is given by its number.
pub(super) fn character(letter: char) -> String {
    let lowered = || String::from_iter([letter].into_iter().nfkc()).replace('−', "-");
    match letter {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!(r"\{letter}"),
        // At the start of a row these would be read as options of the line break before it.
        '[' | ']' | '*' => format!("{{{letter}}}"),
        // Only the typewriter font has a straight one.
        '"' => r"\texttt{\char34}".into(),
        // The braces before a quote keep it from joining `!` or `?` in a ligature.
        '`' | '‘' => r"{}\textquoteleft{}".into(),
        '¹' | '²' | '³' | '⁰' | '⁴'..='⁹' => format!(r"\textsuperscript{{{}}}", lowered()),
        '₀'..='₎' | 'ₕ'..='ₜ' | 'ᵢ' => format!(r"\textsubscript{{{}}}", lowered()),
        _ if letter.is_ascii_alphanumeric() => letter.into(),
        _ => match (find(COMMANDS, letter), find(SIGNS, letter), accented(letter)) {
            (Some(command), ..) => format!(r"\{command}{{}}"),
            (_, Some(sign), _) => format!("${sign}$"),
            (.., Some(accented)) => accented,
            _ if letter.is_ascii_graphic() => letter.into(),
            _ => format!("{{[}}U+{:04X}{{]}}", u32::from(letter)),
        },
    }
}

fn accented(letter: char) -> Option<String> {
    let mut parts = [letter].into_iter().nfd();
    let base = parts.next().filter(|base| base.is_ascii_alphabetic())?;
    parts.try_fold(base.into(), |inner: String, mark| {
        Some(format!(r"\{}{{{inner}}}", find(ACCENTS, mark)?))
    })
}

/// What follows `letter` in a `table` of pairs.
fn find(table: &'static str, letter: char) -> Option<&'static str> {
    table.split(' ').tuples().find_map(|(key, value)| key.starts_with(letter).then_some(value))
}
