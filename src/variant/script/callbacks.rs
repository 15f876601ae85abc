//! Rhai's functions that call a test or a comparer, without their silence about its mistakes.
//!
//! Rhai's own `sort` and `dedup` drop the errors of a comparer, and its `filter` and the like take
//! any result but `true` for `false`.

use rhai::{
    Array, Dynamic, Engine, FnPtr, FuncRegistration, INT, ImmutableString, Map, NativeCallContext,
};

use super::limits::Outcome;
use super::operators::{decimal, equal};
use super::sizes;
use super::terms::signed;
use super::words::kind;

/// A script's function, as it was given to one of the functions below.
struct Callback<'a> {
    context: NativeCallContext<'a>,
    function: FnPtr,
}

impl Callback<'_> {
    /// What the function gives for the item at `index`. It may also take that index.
    fn of_item(&self, list: &mut Array, index: usize) -> Outcome<Dynamic> {
        let (item, index) = (Some(&mut list[index]), [Dynamic::from_int(index as INT)]);
        self.function.call_raw_with_extra_args("", &self.context, item, [], index, Some(0))
    }

    fn passes(&self, list: &mut Array, index: usize) -> Outcome<bool> {
        self.truth(&self.of_item(list, index)?)
    }

    /// Rhai's own would pass the [limit on size](sizes) before it looked.
    fn map(&self, list: &mut Array) -> Outcome<Array> {
        let (indices, mut total) = (0..list.len(), 0);
        let image = |index| {
            let mut image = self.of_item(list, index)?;
            total += sizes::size(&mut image);
            sizes::check(&self.context, total).map(|()| image)
        };
        indices.map(image).collect()
    }

    /// The first index from `start` for which the test gives `wanted`. A negative `start` counts
    /// from the end.
    fn first(&self, list: &mut Array, start: INT, wanted: bool) -> Outcome<Option<usize>> {
        let start = if start < 0 { (start + list.len() as INT).max(0) } else { start };
        for index in usize::try_from(start).unwrap_or(usize::MAX)..list.len() {
            if self.passes(list, index)? == wanted {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    fn index_of(&self, list: &mut Array, start: INT) -> Outcome<INT> {
        Ok(self.first(list, start, true)?.map_or(-1, |index| index as INT))
    }

    fn find(&self, list: &mut Array, start: INT) -> Outcome<Dynamic> {
        Ok(self.first(list, start, true)?.map_or(Dynamic::UNIT, |index| list[index].clone()))
    }

    /// The items for which the test gives `wanted`, and the others.
    fn partition(&self, list: &mut Array, wanted: bool) -> Outcome<(Array, Array)> {
        let (mut chosen, mut others) = (Array::new(), Array::new());
        for index in 0..list.len() {
            let part = if self.passes(list, index)? == wanted { &mut chosen } else { &mut others };
            part.push(list[index].clone());
        }
        Ok((chosen, others))
    }

    /// [`partition`](Self::partition) for a map, whose test takes a key and may take its value.
    fn partition_map(&self, map: &mut Map, wanted: bool) -> Outcome<(Map, Map)> {
        let (mut chosen, mut others) = (Map::new(), Map::new());
        for (key, value) in map {
            let (this, keys, context) = (Some(&mut *value), [key.into()], &self.context);
            let result =
                self.function.call_raw_with_extra_args("", context, this, keys, [], Some(1))?;
            let part = if self.truth(&result)? == wanted { &mut chosen } else { &mut others };
            part.insert(key.clone(), value.clone());
        }
        Ok((chosen, others))
    }

    /// A stable merge sort. That of the standard library may panic if a comparer is inconsistent.
    fn sorted(&self, list: &[Dynamic]) -> Outcome<Array> {
        if list.len() < 2 {
            return Ok(list.to_vec());
        }
        let (left, right) = list.split_at(list.len() / 2);
        let mut left = self.sorted(left)?.into_iter().peekable();
        let mut right = self.sorted(right)?.into_iter().peekable();
        let mut merged = Array::with_capacity(list.len());
        while let (Some(earlier), Some(later)) = (left.peek(), right.peek()) {
            merged.extend(if self.precedes(later, earlier)? { right.next() } else { left.next() });
        }
        merged.extend(left.chain(right));
        Ok(merged)
    }

    /// A comparer puts `a` first with a negative number, or with `true`.
    fn precedes(&self, a: &Dynamic, b: &Dynamic) -> Outcome<bool> {
        let result = signed(self.compare(a, b)?);
        let sign = decimal(&result).filter(|number| !number.is_nan());
        let precedes = sign.map(|number| number < 0.0).or(result.as_bool().ok());
        precedes.ok_or_else(|| self.wrong("a number, or true or false", &result).into())
    }

    fn compare(&self, a: &Dynamic, b: &Dynamic) -> Outcome<Dynamic> {
        self.function.call_raw(&self.context, None, [a.clone(), b.clone()])
    }

    fn truth(&self, result: &Dynamic) -> Outcome<bool> {
        result.as_bool().map_err(|_| self.wrong("true or false", result).into())
    }

    fn wrong(&self, wanted: &str, result: &Dynamic) -> String {
        let (name, kind) = (self.context.fn_name(), kind(result));
        format!("the function given to {name} must give {wanted}, but gave {kind}")
    }
}

/// Keeps the first of each run of items that are the `same`.
fn dedup(list: &mut Array, same: impl Fn(&Dynamic, &Dynamic) -> Outcome<bool>) -> Outcome<()> {
    let mut kept = Array::new();
    for item in list.iter_mut() {
        if !kept.last().map_or(Ok(false), |last| same(last, item))? {
            kept.push(item.clone());
        }
    }
    *list = kept;
    Ok(())
}

/// Keeps the second of `parts` in `whole`, and gives the first.
fn remove<T>(parts: Outcome<(T, T)>, whole: &mut T) -> Outcome<T> {
    let removed;
    (removed, *whole) = parts?;
    Ok(removed)
}

/// Whether a function changes the list or map that it is called on, which a constant forbids.
#[derive(Clone, Copy, PartialEq)]
enum Access {
    Reads,
    Changes,
}

/// Registers `name(collection, callback)`, for a callback that is a function or the name of one.
fn define<C: Clone + 'static, R: Clone + 'static>(
    engine: &mut Engine,
    name: &str,
    access: Access,
    body: fn(&mut C, Callback) -> Outcome<R>,
) {
    let registration = || FuncRegistration::new(name).with_purity(access == Access::Reads);
    let by_value = move |context: NativeCallContext, collection: &mut C, function: FnPtr| {
        body(collection, Callback { context, function })
    };
    let by_name = move |context: NativeCallContext, collection: &mut C, name: ImmutableString| {
        by_value(context, collection, FnPtr::new(name)?)
    };
    registration().register_into_engine(engine, by_value);
    registration().register_into_engine(engine, by_name);
}

pub(super) fn register(engine: &mut Engine) {
    use Access::{Changes, Reads};
    define(engine, "all", Reads, |list, test| Ok(test.first(list, 0, false)?.is_none()));
    define(engine, "some", Reads, |list, test| Ok(test.first(list, 0, true)?.is_some()));
    define(engine, "map", Reads, |list, function| function.map(list));
    define(engine, "find", Reads, |list, test| test.find(list, 0));
    define(engine, "filter", Reads, |list, test| Ok(test.partition(list, true)?.0));
    define(engine, "filter", Reads, |map, test| Ok(test.partition_map(map, true)?.0));
    define(engine, "drain", Changes, |list, test| remove(test.partition(list, true), list));
    define(engine, "drain", Changes, |map, test| remove(test.partition_map(map, true), map));
    define(engine, "retain", Changes, |list, test| remove(test.partition(list, false), list));
    define(engine, "retain", Changes, |map, test| remove(test.partition_map(map, false), map));
    define(engine, "dedup", Changes, |list, same| {
        dedup(list, |a, b| same.truth(&same.compare(a, b)?))
    });
    for (in_place, as_copy) in [("sort", "order"), ("sort_by", "order_by")] {
        define(engine, as_copy, Reads, |list: &mut Array, comparer| comparer.sorted(list));
        define(engine, in_place, Changes, |list: &mut Array, comparer| {
            comparer.sorted(list).map(|sorted| *list = sorted)
        });
    }
    let dedup_equal = |list: &mut Array| dedup(list, equal);
    FuncRegistration::new("dedup").with_purity(false).register_into_engine(engine, dedup_equal);
    engine
        .register_fn("find", |context: NativeCallContext, list: &mut Array, function, start| {
            Callback { context, function }.find(list, start)
        })
        .register_fn("index_of", |context: NativeCallContext, list: &mut Array, function, start| {
            Callback { context, function }.index_of(list, start)
        })
        .register_fn("index_of", |context: NativeCallContext, list: &mut Array, function| {
            Callback { context, function }.index_of(list, 0)
        });
}
