//! Compiling a script so that Rhai's own shortcuts cannot pass over a mistake.
//!
//! Rhai evaluates the operators on its own types without looking for a registered function, finds
//! the case of a `switch` by a hash, and lets `catch` take a passed limit that arose in a closure.
//! Turning off its fast operators would cure only the first, and slow all arithmetic. So a script
//! is parsed twice. The first time gives its tokens, or a syntax error. The second time its
//! comparisons and shifts are custom operators, and each `switch` and `try` has a check written
//! into it, which leaves the numbers of the lines as they are.

use std::cell::RefCell;
use std::rc::Rc;

use itertools::Itertools;
use rhai::{AST, Dynamic, Engine, EvalAltResult, INT, Position, Token};

use super::limits::Outcome;
use super::operators::{checked, equal};
use super::terms::resolved;

/// The operators that give way to their [`checked`] forms.
const OPERATORS: [Token; 8] = [
    Token::EqualsTo,
    Token::NotEqualsTo,
    Token::LessThan,
    Token::LessThanEqualsTo,
    Token::GreaterThan,
    Token::GreaterThanEqualsTo,
    Token::LeftShift,
    Token::RightShift,
];

/// Compiles `text`, and gives `engine` what the result needs. It also gives the tokens of the text.
/// If the script `is_traced`, each index is [resolved] first.
#[allow(deprecated, reason = "Rhai marks `on_parse_token` so only to say that it may change")]
pub(super) fn compile(
    engine: &mut Engine,
    text: &str,
    is_traced: bool,
) -> Outcome<(AST, Vec<Token>)> {
    let tokens = Rc::new(RefCell::new(Vec::new()));
    let record = tokens.clone();
    engine.on_parse_token(move |token, position, _| {
        record.borrow_mut().push((token.clone(), position));
        token
    });
    engine.compile(text)?;
    let tokens = tokens.take();
    for (token, position) in &tokens {
        // Rhai reads an integer that is too large as a decimal number.
        if let Token::FloatConstant(number) = token
            && !number.1.contains(['.', 'e', 'E'])
        {
            let cause = format!("Integer overflow: {}", number.1);
            return Err(EvalAltResult::ErrorArithmetic(cause, *position).into());
        }
    }
    if tokens.iter().any(|(it, _)| matches!(it, Token::LeftShiftAssign | Token::RightShiftAssign)) {
        // An assignment cannot be a custom operator.
        engine.set_fast_operators(false);
    }

    let (text, switches) = with_checks(engine, text, &tokens, is_traced)?;
    for token in OPERATORS {
        let precedence = token.precedence().map_or(0, u8::from);
        engine.register_custom_operator(checked(token.literal_syntax()), precedence)?;
    }
    engine
        .register_custom_operator("__against", 2)?
        .register_fn("__against", move |value: Dynamic, switch: INT| {
            against(switches.get(switch as usize).map_or(&[], Vec::as_slice), resolved(value))
        })
        .register_fn("__uncatchable", uncatchable)
        .on_parse_token(|token, _, _| match OPERATORS.contains(&token) {
            true => Token::Custom(Box::new(checked(token.literal_syntax()).into())),
            false => token,
        });
    Ok((engine.compile(text)?, tokens.into_iter().map(|(token, _)| token).collect()))
}

type Placed = (Token, Position);

/// `text` with its checks, and the cases of each `switch`, in the order in which the checks number
/// them. `switch value {` becomes `switch value __against 0 {`, and the body of a `try` is put
/// inside another, whose `catch` looks at the error first.
fn with_checks(
    engine: &Engine,
    text: &str,
    tokens: &[Placed],
    is_traced: bool,
) -> Outcome<(String, Vec<Vec<Dynamic>>)> {
    let lines = text.split('\n').collect_vec();
    let offset = |position: Position| {
        offset(text, &lines, position).ok_or_else(|| {
            let cause = "a switch or a try must stand within 65,535 lines and columns";
            Box::new(EvalAltResult::ErrorRuntime(cause.into(), position))
        })
    };
    let (mut insertions, mut switches) = (Vec::new(), Vec::new());
    // Each open bracket, followed by the tokens that stand directly inside it.
    let mut groups: Vec<Vec<&Placed>> = Vec::new();
    for placed @ (token, position) in tokens {
        if let Some(group) = groups.last_mut() {
            group.push(placed);
        }
        match token {
            Token::Try => insertions.push((offset(*position)?, "try { ".to_owned())),
            Token::Catch => {
                let inner = "catch (error) { __uncatchable(error); throw; } } ";
                insertions.push((offset(*position)?, inner.into()));
            }
            Token::LeftBrace | Token::MapStart | Token::LeftParen => groups.push(vec![placed]),
            Token::LeftBracket | Token::QuestionBracket => groups.push(vec![placed]),
            Token::RightBrace | Token::RightParen | Token::RightBracket => {
                let group = groups.pop().unwrap_or_default();
                // The bracket of an index follows a value, and that of a list does not.
                if is_traced
                    && let [(Token::LeftBracket, start), ..] = group[..]
                    && let Some([_, .., (before, _), _]) = groups.last().map(Vec::as_slice)
                    && matches!(
                        before,
                        Token::Identifier(_) | Token::LeftBracket | Token::LeftParen
                    )
                {
                    insertions.push((offset(*start)? + 1, "__resolved(".into()));
                    insertions.push((offset(*position)?, ")".into()));
                }
                let case = |(start, end)| {
                    let case: Dynamic =
                        engine.eval_expression(&text[offset(start)?..offset(end)?])?;
                    // Of the literals only a range is a custom type, and it stands for numbers.
                    Ok(if case.is_variant() { Dynamic::ZERO } else { case })
                };
                let cases: Vec<_> = cases(&group).into_iter().map(case).collect::<Outcome<_>>()?;
                if !cases.is_empty() {
                    insertions
                        .push((offset(group[0].1)?, format!(" __against {} ", switches.len())));
                    switches.push(cases);
                }
            }
            _ => {}
        }
    }
    let mut text = text.to_owned();
    for (offset, insertion) in insertions.into_iter().sorted().rev() {
        text.insert_str(offset, &insertion);
    }
    Ok((text, switches))
}

/// Where `position` is in `text`, which has those `lines`. Rhai stops counting at 65,535.
fn offset(text: &str, lines: &[&str], position: Position) -> Option<usize> {
    let index = |number: usize| number.checked_sub(1).filter(|_| number < u16::MAX.into());
    let line = lines.get(index(position.line()?)?)?;
    let (column, _) = line.char_indices().nth(index(position.position()?)?)?;
    Some(line.as_ptr().addr() - text.as_ptr().addr() + column)
}

/// The start and end of each case, if `group` is the body of a `switch`. An arm there reads
/// `case | case if guard => result`, and ends in a comma or a block.
fn cases(group: &[&Placed]) -> Vec<(Position, Position)> {
    let (mut cases, mut arm_start) = (Vec::new(), 0);
    for (index, (token, _)) in group.iter().enumerate() {
        match token {
            Token::Comma | Token::LeftBrace => arm_start = index + 1,
            Token::DoubleArrow => {
                let ends_case =
                    |it: &&Placed| matches!(it.0, Token::Pipe | Token::If | Token::DoubleArrow);
                for case in group[arm_start..=index].split_inclusive(ends_case) {
                    let ((first, start), (last, end)) = (case[0], case[case.len() - 1]);
                    if *first != Token::Underscore {
                        cases.push((*start, *end));
                    }
                    if *last == Token::If {
                        break;
                    }
                }
            }
            _ => {}
        }
    }
    cases
}

/// The `value` of a `switch`, once it has been compared with all its `cases`. A case that it equals
/// stands in for it, since the hashes of 1 and 1.0 differ.
fn against(cases: &[Dynamic], value: Dynamic) -> Outcome<Dynamic> {
    cases
        .iter()
        .try_fold(value, |value, case| Ok(if equal(&value, case)? { case.clone() } else { value }))
}

/// Raises a `caught` error again, in a form that `catch` lets through, if it is a passed limit or
/// one that makes the [sandbox](super::sandbox::Sandbox::call) repeat the call. A script is given
/// only an error's message, so that is what tells them apart.
fn uncatchable(caught: Dynamic) -> Outcome<()> {
    use EvalAltResult::*;
    let message = caught.as_map_ref().ok().and_then(|it| Some(it.get("message")?.to_string()));
    let (message, at) = (message.unwrap_or_default(), Position::NONE);
    let errors = [
        ("Stack overflow", ErrorStackOverflow(at)),
        ("Too many variables", ErrorTooManyVariables(at)),
        (" too large", ErrorDataTooLarge(String::new(), at)),
        ("Data race", ErrorDataRace(String::new(), at)),
        ("Cannot modify constant", ErrorAssignmentToConstant(String::new(), at)),
        ("called on constant", ErrorAssignmentToConstant(String::new(), at)),
    ];
    let error = errors.into_iter().find(|(words, _)| message.contains(words));
    error.map_or(Ok(()), |(_, error)| Err(ErrorSystem(String::new(), Box::new(error)).into()))
}
