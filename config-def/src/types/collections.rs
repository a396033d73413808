//! Lists, sets and maps.

use super::adapter::{Adapter, Around, container, read_checked};
use crate::declare::{Input, Invalid, Kind, Output, Shape, Written};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::convert::identity;
use std::fmt::Display;
use std::hash::{BuildHasher, Hash};
use std::str::FromStr;

/// `$from` makes the list from a `Vec`, and `$order` arranges what it writes.
macro_rules! list {
    ([$($generics:tt)*] $list:ty, $kind:ident, $from:expr, $order:expr) => {
        #[diagnostic::do_not_recommend]
        impl<A: Adapter<T, D>, D, $($generics)*> Adapter<$list, Around<D>> for A {
            const SHAPE: Shape = Shape::of(Kind::$kind(&A::SHAPE));

            fn read(input: &mut Input<'_>) -> Result<$list, Invalid> {
                let list: $list = $from(read_items::<A, T, D>(input)?);
                Ok(list)
            }

            fn write(list: &$list) -> Output {
                let mut items = Vec::with_capacity(list.len());
                for item in list {
                    items.push(A::write(item));
                }
                write_list($order(items))
            }
        }
        container!([$($generics)*] $list);
    };
}
list!([T: 'static] Vec<T>, List, identity, identity);
list!([T: 'static] Box<[T]>, List, Vec::into_boxed_slice, identity);
list!([T: 'static] VecDeque<T>, List, VecDeque::from, identity);
list!([T: Ord + 'static] BTreeSet<T>, Set, BTreeSet::from_iter, identity);
list!(
    [T: Eq + Hash + 'static, S: BuildHasher + Default + 'static] HashSet<T, S>,
    Set,
    HashSet::from_iter,
    sorted_items
);

#[cfg(feature = "indexmap")]
list!(
    [T: Eq + Hash + 'static, S: BuildHasher + Default + 'static] indexmap::IndexSet<T, S>,
    Set,
    indexmap::IndexSet::from_iter,
    identity
);

pub(super) fn write_list(items: Vec<Output>) -> Output {
    Output::of_parts(items, Written::List)
}

pub(super) fn read_items<A: Adapter<T, D>, T: 'static, D>(
    input: &mut Input<'_>,
) -> Result<Vec<T>, Invalid> {
    let mut items = Vec::with_capacity(input.0.item_count());
    input.0.items(&mut |item, _| {
        items.push(read_checked::<A, T, D>(item)?);
        Ok(())
    })?;
    Ok(items)
}

/// `$order` arranges what the map writes.
macro_rules! map {
    ([$($generics:tt)*] $map:ty, $order:expr) => {
        #[diagnostic::do_not_recommend]
        impl<A: Adapter<T, D>, D, $($generics)*> Adapter<$map, Around<D>> for A {
            const SHAPE: Shape = Shape::of(Kind::Map(&A::SHAPE, &std::any::TypeId::of::<K>()));

            fn read(input: &mut Input<'_>) -> Result<$map, Invalid> {
                let mut map = <$map>::default();
                input.0.items(&mut |entry, name| {
                    let key = name.parse::<K>().map_err(|why| entry.0.reject_name(&why));
                    let value = read_checked::<A, T, D>(entry);
                    match map.insert(key?, value?) {
                        Some(_) => Err(entry.0.reject(&SAME_NAME)),
                        None => Ok(()),
                    }
                })?;
                Ok(map)
            }

            fn write(map: &$map) -> Output {
                let entries = map.iter().map(|(key, value)| (key.to_string(), value));
                let entries = $order(entries).into_iter();
                Output::of_entries(&mut entries.map(|(name, value)| (name, A::write(value))))
            }
        }
        container!([$($generics)*] $map);
    };
}
map!([K: EntryName + Ord, T: 'static] BTreeMap<K, T>, identity);
map!(
    [K: EntryName + Eq + Hash, T: 'static, S: BuildHasher + Default + 'static] HashMap<K, T, S>,
    |entries| sorted_entries(Vec::from_iter(entries))
);
#[cfg(feature = "indexmap")]
map!(
    [K: EntryName + Eq + Hash, T: 'static, S: BuildHasher + Default + 'static]
    indexmap::IndexMap<K, T, S>,
    identity
);

/// What a map's keys need.
pub trait EntryName: FromStr<Err: Display> + Display + 'static {}

impl<K: FromStr<Err: Display> + Display + 'static> EntryName for K {}

const SAME_NAME: &str = "Another entry's name means the same as this one's. Keep one of them.";

/// Puts the entries of a hash map in one order, so that equal maps write the same.
pub(super) fn sorted_entries<V>(mut entries: Vec<(String, V)>) -> Vec<(String, V)> {
    entries.sort_by(|a, b| a.0.cmp(&b.0));
    entries
}

/// Puts the items of a hash set in one order: whole numbers by value, the rest by their text.
fn sorted_items(mut items: Vec<Output>) -> Vec<Output> {
    items.sort_by_cached_key(|Output(item, _)| {
        let mut text = String::new();
        flatten(item, &mut text);
        (
            item.as_text().and_then(|text| text.parse::<i128>().ok()),
            text,
        )
    });
    items
}

fn flatten(value: &Written, text: &mut String) {
    if let Written::Variant(union, index, _) = value {
        text.push_str(union.variants[*index].name);
    }
    match value {
        Written::Null | Written::Opaque => {}
        Written::Text(_) | Written::Quoted(_) => text.extend(value.as_text()),
        Written::List(parts) | Written::Section(_, parts) | Written::Variant(_, _, parts) => {
            parts.iter().for_each(|part| flatten(part, text));
        }
        Written::Map(entries) | Written::Struct(entries) => {
            for (name, part) in entries {
                text.push_str(name);
                flatten(part, text);
            }
        }
    }
    text.push('\0');
}
