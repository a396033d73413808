//! A claim is what one entry of a source says about a key, together with how strong that source is.

use crate::format::entries::{Content, EntryId, Marks, Span, Store};
use crate::name;
use crate::report::Layer;
use crate::schema::{KeySyntax, end_of_name, start_of_step};
use crate::source::contents::{Contents, SourceId, Style};

/// An entry on its way from the root to the key that it sets.
#[derive(Clone, Copy)]
pub(crate) struct Claim {
    pub entry: EntryId,
    /// The part of the entry's key that no field, index or name has used up yet. Once there is none,
    /// the claim is the entry's value.
    pub key: Option<Span>,
    pub rank: Rank,
    pub layer: Layer,
    pub style: Style,
    /// The alias by which the claim entered the nearest field that has a name.
    pub alias: Option<u16>,
    /// The claim has come through a deprecated alias, and nothing has warned of that yet.
    pub is_outdated: bool,
    /// The text is the path of a file that holds the value, as for `NAME_FILE`.
    pub names_file: bool,
    /// An enum has taken the entry's tag as the name of its variant.
    pub tag_is_read: bool,
    /// A program gave the text among pairs in the file layer. It then keeps its spaces and is never the
    /// word for null, so that `pairs()` reads back.
    pub is_exact_text: bool,
}

/// The strength of a claim. The fields compare in this order, and the greater rank wins. Layers,
/// legacy orders, profiles and prefix overrides have no merging code besides this.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Rank {
    /// The strength of the prefix override that the key stands below, or 0.
    pub prefix: u16,
    /// The place of the layer in the order of priority, counted from 1 for the weakest. It is 0 for a
    /// layer that a legacy order leaves out.
    pub place: u8,
    /// The file's place among those that the user named with `--config`, or 0. Such a file beats the
    /// profiles of weaker files too.
    pub explicit: u8,
    pub in_profile: bool,
    pub source: SourceId,
    /// How many list indexes lead to the claim. A patch beats the list of its own source.
    pub patches: u8,
}

impl Rank {
    pub fn new(layer: Layer, source: SourceId) -> Self {
        Self {
            prefix: 0,
            place: layer as u8 + 1,
            explicit: 0,
            in_profile: false,
            source,
            patches: 0,
        }
    }

    /// Whether a legacy order leaves the claim's layer out.
    pub fn is_ignored(self) -> bool {
        self.place == 0
    }

    /// Whether the claim stands in a profile or below a prefix override.
    pub fn is_overlay(self) -> bool {
        self.prefix > 0 || self.in_profile
    }
}

impl Claim {
    /// The claim of a whole source, or of a default.
    pub fn new(entry: EntryId, layer: Layer, source: SourceId, style: Style) -> Self {
        let rank = Rank::new(layer, source);
        Self {
            entry,
            key: None,
            rank,
            layer,
            style,
            alias: None,
            is_outdated: false,
            names_file: false,
            tag_is_read: false,
            is_exact_text: style == Style::Pairs && layer == Layer::File,
        }
    }

    /// This claim, moved to the value of another entry of the same source.
    pub fn at_value(self, entry: EntryId) -> Self {
        Self {
            entry,
            key: None,
            tag_is_read: false,
            ..self
        }
    }

    /// The claim from which those on the items of `list` are made. `list` is the claim's own entry, or
    /// one that was parsed from its text.
    pub fn on_items_of(self, list: EntryId, store: &Store) -> Self {
        // The keys inside JSON are exact, whatever source the text stood in.
        let is_json = list != self.entry && store[list].value_at.len() > 0;
        Self {
            style: if is_json { Style::Nested } else { self.style },
            ..self
        }
    }

    /// What is left of the key. It is empty at the value.
    pub fn key_text(self, store: &Store) -> &str {
        self.key.map_or("", |key| &store[key])
    }

    /// The claim with `bytes` more of its key used up.
    pub fn advance(self, bytes: usize) -> Self {
        let key = self.key.filter(|key| bytes == 0 || bytes < key.len());
        Self {
            key: key.map(|key| key.part(bytes..key.len())),
            ..self
        }
    }

    /// What the claim gives, if it has reached its value.
    pub fn content(self, store: &Store) -> Option<Content> {
        self.key.is_none().then(|| store[self.entry].content)
    }

    /// Whether the claim gives keys inside a value, and not the value as a whole.
    pub fn is_partial(self, store: &Store) -> bool {
        matches!(self.content(store), None | Some(Content::Table))
    }

    /// The key for a stable sort of the claims on one node. Within a source, the whole value comes
    /// before what patches it. Pairs keep their order, since a later one overrides.
    pub fn order(self, contents: &Contents) -> (Rank, bool) {
        let is_patch =
            self.is_partial(&contents.store) && contents[self.rank.source].style != Style::Pairs;
        (self.rank, is_patch)
    }

    /// Whether the claim is `{}`, and not a header whose keys are all commented out.
    pub fn is_empty_braces(self, store: &Store) -> bool {
        let entry = &store[self.entry];
        self.content(store) == Some(Content::Table)
            && entry.first.is_none()
            && store[entry.value_at].starts_with('{')
    }

    /// Whether the claim is a YAML key with nothing after it, not even a tag.
    pub fn is_bare(self, store: &Store) -> bool {
        self.content(store) == Some(Content::Bare) && self.tag(store).is_none()
    }

    /// The YAML tag of the value, which may name a variant.
    pub fn tag(self, store: &Store) -> Option<&str> {
        let has_tag = self.key.is_none() && !self.tag_is_read && self.has(Marks::TAGGED, store);
        has_tag.then(|| store.tag(self.entry))?
    }

    /// Whether the claim is a value from code that has no text.
    pub fn is_opaque(self, store: &Store) -> bool {
        self.key.is_none() && self.has(Marks::OPAQUE, store)
    }

    /// Whether the word `null` stands for null.
    pub fn has_word_for_null(self) -> bool {
        self.style.is_typed_by_hand() && !self.is_exact_text
    }

    /// Whether the entry's text can stand for a whole section or map: it is a JSON object, or null.
    pub fn may_give_table(self, store: &Store) -> bool {
        let text = store.text(self.entry).expose();
        text.trim_start().starts_with('{') || (self.has_word_for_null() && text == "null")
    }

    /// Whether the entry has any of these marks.
    pub fn has(self, marks: Marks, store: &Store) -> bool {
        store[self.entry].marks.intersects(marks)
    }

    /// Whether what is left of the key is exactly the entry's own key.
    pub fn is_at_own_key(self, store: &Store) -> bool {
        self.key
            .is_some_and(|key| key.len() == store[self.entry].key.len())
    }

    /// The keys that the claim gives: itself if it has some key left, or else a claim for each entry of
    /// its table.
    pub fn keys(self, store: &Store) -> impl Iterator<Item = Self> + '_ {
        let table =
            (self.content(store) == Some(Content::Table)).then(|| store.children(self.entry));
        let children = table
            .into_iter()
            .flatten()
            .filter(|&child| !store[child].marks.contains(Marks::MOVED));
        let of_child = move |entry: EntryId| Self {
            key: Some(store[entry].key),
            ..self.at_value(entry)
        };
        self.key
            .map(|_| self)
            .into_iter()
            .chain(children.map(of_child))
    }

    /// For a key that holds a table: a claim for each entry of the table, with the two keys joined.
    pub fn keys_inside(self, store: &mut Store) -> Vec<Self> {
        let mut keys: Vec<Self> = self.at_value(self.entry).keys(store).collect();
        for inner in &mut keys {
            let joined = name::join(self.key_text(store), inner.key_text(store));
            inner.key = Some(store.add_text(&joined));
        }
        keys
    }

    /// Collects the claims at or below the declared name `prefix`. A source may write that name as one
    /// dotted key, as nested tables, or as a mix of both.
    pub fn below(self, store: &Store, prefix: &str, found: &mut Vec<Self>) {
        for claim in self.keys(store) {
            let key = claim.key_text(store);
            if let Some(end) = end_of_name(key, prefix) {
                found.push(claim.advance(start_of_step(key, end, KeySyntax::Variables)));
            } else if let Some(end) = end_of_name(prefix, key) {
                claim
                    .at_value(claim.entry)
                    .below(store, &prefix[end..], found);
            }
        }
    }
}
