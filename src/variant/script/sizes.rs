//! Rhai's functions that build a large value in one step, made to heed the limit on size first.
//!
//! Rhai checks a result only once it is built, which may take all the memory or never end.

use rhai::{
    Array, Dynamic, Engine, EvalAltResult, FuncRegistration, INT, ImmutableString,
    NativeCallContext, Position,
};

use super::limits::Outcome;

pub(super) fn register(engine: &mut Engine) {
    let changing = |name| FuncRegistration::new(name).with_purity(false);
    changing("pad").register_into_engine(engine, pad_list);
    changing("pad").register_into_engine(engine, pad_text);
    changing("replace").register_into_engine(engine, replace::<ImmutableString>);
    changing("replace").register_into_engine(engine, replace::<char>);
}

pub(super) fn check(context: &NativeCallContext, size: usize) -> Outcome<()> {
    if size > context.engine().max_array_size() {
        return Err(EvalAltResult::ErrorDataTooLarge(String::new(), Position::NONE).into());
    }
    Ok(())
}

/// The number of values in `value`, itself included.
pub(super) fn size(value: &mut Dynamic) -> usize {
    let mut size = 0;
    value.deep_scan(|_| size += 1);
    size
}

/// How many items must be added to `len` of them to have the `wanted` number.
fn missing(len: usize, wanted: INT) -> usize {
    usize::try_from(wanted.max(0)).unwrap_or(usize::MAX).saturating_sub(len)
}

fn pad_list(
    context: NativeCallContext,
    list: &mut Array,
    len: INT,
    mut item: Dynamic,
) -> Outcome<()> {
    let missing = missing(list.len(), len);
    check(&context, missing.saturating_mul(size(&mut item)))?;
    list.resize(list.len() + missing, item);
    Ok(())
}

fn pad_text(
    context: NativeCallContext,
    text: &mut ImmutableString,
    len: INT,
    padding: &str,
) -> Outcome<()> {
    let missing = missing(text.chars().count(), len);
    if missing > 0 && padding.is_empty() {
        return Err("text cannot be padded with empty text".into());
    }
    check(&context, missing)?;
    *text += padding.chars().cycle().take(missing).collect::<String>();
    Ok(())
}

fn replace<T: ToString>(
    context: NativeCallContext,
    text: &mut ImmutableString,
    old: T,
    new: ImmutableString,
) -> Outcome<()> {
    if !text.is_empty() {
        let old = old.to_string();
        check(&context, text.matches(&old).count().saturating_mul(new.len()))?;
        *text = text.replace(&old, &new).into();
    }
    Ok(())
}
