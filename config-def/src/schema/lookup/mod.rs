//! Follows a written key through the graph.
//!
//! A key may be flat (`db.pool.size`), and a declared name may have dots of its own, so several fields
//! of a section can start the same key. The one in which the rest of the key fits best gets it.

mod search;

use super::{
    Enum, FieldId, Graph, KeySyntax, Kind, SectionId, TypeId, end_of_name, index_at, name_ends,
    start_of_step,
};
use crate::declare::same_choice;
use crate::name::skip_separators;

/// How well a key fits a type, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    /// It is only the start of longer names.
    Prefix,
    /// A flattened map takes it, as it takes any key.
    PassedThrough,
    /// It leads into a list, map or enum that has no such key.
    UnknownInside,
    /// It leads through a list, map or enum to something inside.
    Inside,
    /// It is made of declared names alone.
    Declared,
}

/// Where a key leads.
#[derive(Clone, Copy)]
pub(crate) struct Found {
    pub fit: Fit,
    /// The last field on the way. Its rules and attributes apply.
    pub field: FieldId,
    /// The type of what the key names. For a tag, that is its enum.
    pub ty: TypeId,
    /// The last step of the key is a declared name, and not an index or the name of an entry.
    pub ends_in_name: bool,
    /// How many names that users choose are on the way.
    pub chosen_names: u8,
    /// A `Secret` or a field with `secret` is on the way.
    pub secret: bool,
    /// One of the chosen names lies inside a secret, and so is one itself.
    pub has_secret_name: bool,
    /// A field with `trusted` is on the way.
    pub trusted: bool,
}

/// A field whose name starts a key.
#[derive(Clone, Copy)]
pub(crate) struct Start {
    pub field: FieldId,
    /// The alias that the key uses, if it does not use the field's own name.
    pub alias: Option<u16>,
    /// Where the rest of the key starts.
    pub rest: usize,
}

/// What a section does with one key of a source.
pub(crate) enum Route {
    Field(Start),
    /// The key starts the names of several fields, or only a part of one. If it holds a table, each
    /// key in that is routed on its own.
    Shared,
    Unknown,
}

impl Found {
    /// Whether the key names something that can be set.
    pub fn is_key(&self) -> bool {
        !matches!(self.fit, Fit::Prefix | Fit::UnknownInside)
    }

    fn at_most(self, fit: Fit) -> Self {
        Self {
            fit: self.fit.min(fit),
            ..self
        }
    }
}

impl Graph {
    /// What a full key names, inside whatever sections, lists, maps and enums.
    pub fn find(&self, key: &str, syntax: KeySyntax) -> Option<Found> {
        self.look_up(Self::ROOT, self.root_type(), key, syntax)
            .filter(|found| found.is_key() && !key.is_empty())
    }

    /// As [`Self::find`], for a key that is made of declared names alone.
    pub fn find_declared(&self, key: &str, syntax: KeySyntax) -> Option<Found> {
        self.find(key, syntax)
            .filter(|found| found.fit == Fit::Declared)
    }

    /// A key less the longest of the prefix overrides that starts it. A key that is declared as it is
    /// stays whole.
    pub fn without_override<'k>(
        &self,
        key: &'k str,
        prefixes: &[String],
        syntax: KeySyntax,
    ) -> &'k str {
        let ends = prefixes.iter().filter_map(|it| end_of_name(key, it));
        ends.max()
            .map(|end| &key[skip_separators(key.as_bytes(), end)..])
            .filter(|rest| !rest.is_empty() && self.find_declared(key, syntax).is_none())
            .unwrap_or(key)
    }

    /// How a key fits below a value of the type `ty`, which is that of `field` or of an item in it.
    pub fn look_up(
        &self,
        field: FieldId,
        ty: TypeId,
        key: &str,
        syntax: KeySyntax,
    ) -> Option<Found> {
        self.search(syntax).below(field, ty, key)
    }

    /// The fields that a key of declared names leads through. A tag leads to its enum.
    pub fn path_of(&self, key: &str) -> Option<Vec<FieldId>> {
        self.find_declared(key, KeySyntax::Keys)?;
        Some(self.split_key(key)?.0)
    }

    /// The fields that a key leads through until it ends or leaves the sections, and the rest of it.
    pub fn split_key<'k>(&self, mut key: &'k str) -> Option<(Vec<FieldId>, &'k str)> {
        let (mut path, mut ty) = (Vec::new(), self.root_type());
        while let Some(section) = self.section_of(ty).filter(|_| !key.is_empty()) {
            let (start, _) = self.search(KeySyntax::Keys).best_field(section, key)?;
            (key, ty) = (&key[start.rest..], self[start.field].ty);
            path.push(start.field);
        }
        Some((path, key))
    }

    /// Picks the field of a section that gets a key. `is_filled_table` says that the key holds more keys.
    pub fn route(
        &self,
        section: SectionId,
        key: &str,
        syntax: KeySyntax,
        is_filled_table: bool,
    ) -> Route {
        let index = self.name_index(&self[section]);
        let (mut only, mut count) = (None, index.flattened.len());
        let goes_on = index.search(self, key, |name, end| {
            if let Some(rest) = self.rest_after(name.field, key, end, syntax) {
                only = Some(Start {
                    field: name.field,
                    alias: name.alias,
                    rest,
                });
                count += 1;
            }
        });
        if goes_on && is_filled_table {
            return Route::Shared;
        }
        // If only one field can have the key, it gets it without a search. A section reports its
        // unknown keys itself.
        if let (Some(start), 1) = (only, count)
            && (start.rest == key.len() || self.section_of(self[start.field].ty).is_some())
        {
            return Route::Field(start);
        }
        let mut search = self.search(syntax);
        if is_filled_table {
            return match search.fields(section, key).0[..] {
                [] => Route::Unknown,
                [(start, _)] => Route::Field(start),
                _ => Route::Shared,
            };
        }
        match search.best_field(section, key) {
            Some((_, found)) if found.fit == Fit::Prefix => Route::Shared,
            // A variable under the prefix may be meant for another program. So one that names no key
            // inside a list or map is unknown, and does not create an item.
            Some((_, found))
                if found.fit == Fit::UnknownInside && syntax == KeySyntax::Variables =>
            {
                Route::Unknown
            }
            Some((start, _)) => Route::Field(start),
            None if goes_on => Route::Shared,
            None => Route::Unknown,
        }
    }

    /// The offsets at which the name of an entry can end in `key`, such that the rest is a key of the
    /// entry. Each comes with what that key names. The earliest is first.
    pub fn entry_splits(
        &self,
        field: FieldId,
        item: TypeId,
        key: &str,
        syntax: KeySyntax,
    ) -> impl Iterator<Item = (usize, Found)> {
        let mut search = self.search(syntax);
        self.entry_name_ends(item, key, syntax)
            .filter_map(move |end| {
                let found = search.below(field, item, &key[start_of_step(key, end, syntax)..])?;
                found.is_key().then_some((end, found))
            })
    }

    /// The variant of an externally tagged enum that a key starts with, and where the rest starts.
    pub fn variant_at(&self, of: &Enum, key: &str, syntax: KeySyntax) -> Option<(usize, usize)> {
        if let Some(index) = of.find(key, true) {
            return Some((index, key.len()));
        }
        let ends = name_ends(key, KeySyntax::Variables).chain(key.find('['));
        let is_named = |index: usize, end: usize| {
            of.variants[index].names().any(|name| {
                same_choice(name, &key[..end], true) || end_of_name(key, name) == Some(end)
            })
        };
        // Of `x_a` and `xa`, which match loosely, the one that has the same words wins.
        let has_same_words = |index: usize, end: usize| {
            of.variants[index]
                .names()
                .any(|name| end_of_name(key, name) == Some(end))
        };
        let named = ends.filter_map(|end| {
            let candidates = (0..of.variants.len()).filter(|&index| is_named(index, end));
            Some((
                end,
                candidates.min_by_key(|&index| !has_same_words(index, end))?,
            ))
        });
        // Of `file` and `file_set`, the variant with the longer name wins if it has the rest of the key.
        let has_rest = |end: usize, index: usize| {
            let (payload, rest) = (
                of.variants[index].payload,
                &key[start_of_step(key, end, syntax)..],
            );
            payload
                .and_then(|field| self.section_of(self[field].ty))
                .is_some_and(|section| {
                    let mut is_started = false;
                    self.name_index(&self[section])
                        .search(self, rest, |_, _| is_started = true);
                    is_started
                })
        };
        let (end, index) = named.max_by_key(|&(end, index)| (has_rest(end, index), end))?;
        Some((index, start_of_step(key, end, syntax)))
    }

    fn entry_name_ends<'k>(
        &self,
        item: TypeId,
        key: &'k str,
        syntax: KeySyntax,
    ) -> impl Iterator<Item = usize> + use<'k> {
        let kind = &self[item].kind;
        let has_inside = !kind.is_scalar() && !kind.is_open();
        // In a map of plain lists, `routes.10.0` is far more often a name than a name and an index.
        let needs_bracket = kind.is_list() && self.is_plain(item);
        let ends = name_ends(if has_inside { key } else { "" }, syntax);
        ends.filter(move |&end| !needs_bracket || key.as_bytes()[end] == b'[')
    }

    /// Where the rest of a key starts after a field's name, if that field can have such a rest.
    fn rest_after(
        &self,
        field: FieldId,
        key: &str,
        end: usize,
        syntax: KeySyntax,
    ) -> Option<usize> {
        if skip_separators(key.as_bytes(), end) == key.len() {
            return Some(key.len());
        }
        let (rest, kind) = (start_of_step(key, end, syntax), &self[self[field].ty].kind);
        let starts_entry = syntax != KeySyntax::Keys || matches!(key.as_bytes()[end], b'.' | b'[');
        let fits = match kind {
            Kind::Section(_) | Kind::Enum(_) => true,
            _ if kind.is_list() => index_at(&key[rest..]).is_some(),
            _ => !kind.is_scalar() && starts_entry,
        };
        fits.then_some(rest)
    }
}
