//! Decides what a type gets when it asks for the value of a node.

use super::error::{Fault, SerdeError, with_folders};
use super::guess::{guess, of_integer};
use super::notes::Request;
use super::walk::Walk;
use super::{TOML_DATE, is_duration};
use crate::declare::same_choice;
use crate::format::Format;
use crate::format::entries::{Content, Marks};
use crate::merge::{Claim, Flags, NodeId, Outcome};
use crate::scalar::{self, Number, Numeric, Unit};
use crate::types::numbers;
use serde::de::Unexpected;
use std::path::Path;
use std::time::Duration;

/// One value, in the terms of a serde visitor.
pub(super) enum Offer {
    Unit,
    Bool(bool),
    Unsigned(u64),
    Signed(i64),
    WideUnsigned(u128),
    WideSigned(i128),
    Float(f64),
    Text(String),
    TomlDate(String),
    Duration(Duration),
    List(Vec<NodeId>),
    Table(Vec<NodeId>),
    /// The name of a variant, and the node of its data.
    Variant(String, Option<NodeId>),
    /// Stands in for a value, to show whether the type reads it.
    Marker,
}

impl Offer {
    /// The words in which serde names this value when a type refuses it.
    pub fn as_unexpected(&self) -> Option<String> {
        let unexpected = match *self {
            Self::Unit => Unexpected::Unit,
            Self::Bool(value) => Unexpected::Bool(value),
            Self::Unsigned(value) => Unexpected::Unsigned(value),
            Self::Signed(value) => Unexpected::Signed(value),
            Self::Float(value) => Unexpected::Float(value),
            Self::Text(ref text) => Unexpected::Str(text),
            Self::List(_) => Unexpected::Seq,
            Self::Table(_) | Self::TomlDate(_) | Self::Duration(_) => Unexpected::Map,
            _ => return None,
        };
        Some(unexpected.to_string())
    }
}

impl Walk<'_, '_> {
    pub fn offer(&mut self, node: NodeId, asked: Request) -> Result<Offer, SerdeError> {
        if self.change().marks(node) {
            return Ok(Offer::Marker);
        }
        let note = self.note_mut(node);
        if note.request.replace(asked) != Some(asked) {
            note.layout = None;
        }
        let keeps_type = self.keeps_type(node);
        let request = match self.note(node).conversion.filter(|_| !keeps_type) {
            Some(conversion) => conversion,
            None if self.has_toml_type(node, asked) => Request::Any,
            None if asked == Request::Any && self.has_yaml_tag(node) => Request::Enum("", &[]),
            None if keeps_type && !matches!(asked, Request::Enum(..)) => Request::Any,
            None => asked,
        };
        self.merge_as(node, request);
        let offer = self.offer_merged(node, request)?;
        if let Offer::List(children) | Offer::Table(children) = &offer {
            self.steps += children.len();
        }
        let is_text = matches!(offer, Offer::Text(_) | Offer::Variant(_, None));
        let flags = &mut self.merge.tree_mut()[node].flags;
        flags.set(Flags::READ_AS_TEXT, is_text);
        flags.set(Flags::READ_AS_BOOL, matches!(offer, Offer::Bool(_)));
        let is_known = match (&offer, asked) {
            (Offer::Variant(name, None), Request::Enum(_, variants)) => variants.contains(&&**name),
            (Offer::Text(_) | Offer::List(_) | Offer::Table(_), _) => false,
            (offer, _) => {
                matches!(asked, Request::Bool | Request::Number(_))
                    || matches!(offer, Offer::Duration(_))
            }
        };
        self.flag(
            node,
            if is_known {
                Flags::KNOWN
            } else {
                Flags::empty()
            },
        );
        Ok(offer)
    }

    /// The value of a node that goes into a buffer, from which some other type is read later.
    pub fn offer_to_buffer(&mut self, node: NodeId) -> Result<Offer, SerdeError> {
        self.flag(node, Flags::UNSEEN);
        let offer = self.offer(node, Request::Any)?;
        if let Offer::Text(text) = &offer {
            with_folders(|folders| folders.add(text, self.folder(node, text)));
        }
        Ok(offer)
    }

    /// The folder at which the text of a node starts, if it is taken as a path.
    pub fn folder(&self, node: NodeId, text: &str) -> Option<&Path> {
        let (tree, path) = (self.tree(), Path::new(text));
        let is_final =
            path.is_absolute() || path.starts_with("~") || tree.is_marked(node, Marks::TYPED);
        tree.folder(node)
            .filter(|folder| !is_final && *folder != Path::new(""))
    }

    fn has_yaml_tag(&self, node: NodeId) -> bool {
        let store = &self.tree().contents.store;
        let is_tagged = |claim: &Claim| claim.tag(store).is_some();
        store.has_tags() && self.merge.claims(node).iter().any(is_tagged)
    }

    /// Whether a text must be given just as its document has it. Where serde would drop the value for
    /// it, reading it in another way would give another result than serde's.
    fn keeps_type(&self, node: NodeId) -> bool {
        self.is_droppable
            && self.merge.strongest_claim(node).is_some_and(|claim| {
                claim.content(&self.tree().contents.store) == Some(Content::Text)
                    && self.merge.is_from_document(claim)
            })
    }

    /// The `toml` crate gives each value in its own type, whatever was asked. A type that takes a
    /// list or a string relies on that, so it must get the same here.
    fn has_toml_type(&self, node: NodeId, asked: Request) -> bool {
        let store = &self.tree().contents.store;
        !matches!(
            asked,
            Request::Struct(..) | Request::Enum(..) | Request::Map
        ) && self.merge.strongest_claim(node).is_some_and(|claim| {
            claim.content(store) == Some(Content::Text)
                && self.merge.format_of(claim) == Some(Format::Toml)
        })
    }

    fn offer_merged(&mut self, node: NodeId, request: Request) -> Result<Offer, SerdeError> {
        let tree = self.tree();
        Ok(match (tree[node].outcome, request) {
            (Outcome::Text(text), _) => {
                let winner = tree.winner(node).ok_or(SerdeError::STOP)?;
                self.offer_text(node, &tree.contents.store[text], winner, request)?
            }
            (Outcome::List(_), _) => Offer::List(self.children_to_give(node)),
            (Outcome::Map(data), Request::Enum(..)) => {
                let name = data.get(0).map(|data| tree.step_text(data).into_owned());
                Offer::Variant(name.unwrap_or_default(), data.get(0))
            }
            (Outcome::Map(_), _) => Offer::Table(self.children_to_give(node)),
            (Outcome::Null, _) => Offer::Unit,
            // All that the sources have is below the key, and a single value has nothing below it.
            (Outcome::Absent, _) if !self.merge.claims(node).is_empty() => {
                self.note_unknown(node);
                self.note_mut(node).is_withheld = true;
                return Err(SerdeError::STOP);
            }
            // A YAML key with nothing after it reads as the empty value of whatever type is asked for.
            (Outcome::Absent, Request::Text) => Offer::Text(String::new()),
            (Outcome::Absent, Request::List) => Offer::List(Vec::new()),
            (Outcome::Absent, Request::Map | Request::Struct(..)) => Offer::Table(Vec::new()),
            (Outcome::Absent, _) => Offer::Unit,
            _ => return Err(SerdeError::STOP),
        })
    }

    fn offer_text(
        &self,
        node: NodeId,
        text: &str,
        claim: Claim,
        request: Request,
    ) -> Result<Offer, SerdeError> {
        let (store, format) = (&self.tree().contents.store, self.merge.format_of(claim));
        let misread = |misread| SerdeError::new(Fault::Misread(misread));
        let as_written = || match claim.has(Marks::QUOTED, store) {
            true => Offer::Text(text.into()),
            false if self.is_word_for_null(claim) => Offer::Unit,
            false => guess(text, format),
        };
        Ok(match request {
            Request::Text if self.removes_entry(node, claim) => Offer::Unit,
            Request::Text | Request::Identifier => Offer::Text(text.into()),
            Request::Bool => Offer::Bool(scalar::boolean(text).map_err(misread)?),
            Request::Number(numeric) => match (numeric, as_written()) {
                // Serde rounds an `f32` from an `f64`, and has a word for NaN.
                (Numeric::Float32 | Numeric::Float64, float @ Offer::Float(_))
                    if format.is_some() =>
                {
                    float
                }
                _ => number(numeric, text, self.unit(node)).map_err(misread)?,
            },
            Request::Struct(name, fields) if is_duration(name, fields) => {
                number(Numeric::Duration, text, self.unit(node)).map_err(misread)?
            }
            Request::Struct(_, [TOML_DATE]) => Offer::TomlDate(text.into()),
            Request::Enum(_, variants) => {
                // In a file that serde reads, another spelling may be meant for `#[serde(other)]`.
                let is_loose = format.is_none()
                    || (self.note(node).conversion.is_some() && !self.keeps_type(node));
                let name = variant_name(text.trim(), variants).filter(|_| is_loose);
                match (self.note(node).request, name.unwrap_or(text).to_owned()) {
                    (Some(Request::Enum(..)), name) => Offer::Variant(name, None),
                    (_, name) => Offer::Text(name),
                }
            }
            _ => as_written(),
        })
    }

    /// The duration that the type has read from the text of a node.
    pub fn duration_at(&self, node: NodeId) -> Option<Number> {
        let tree = self.tree();
        match (self.note(node).request?, tree[node].outcome) {
            (Request::Struct(name, fields), Outcome::Text(text)) if is_duration(name, fields) => {
                let text = &tree.contents.store[text];
                Numeric::Duration.read(text, self.unit(node)).ok()
            }
            _ => None,
        }
    }

    /// Gives a node the canonical text of its duration, if its key has a unit.
    pub fn write_in_unit(&mut self, node: NodeId, duration: Number) {
        if let Some(unit) = self.unit(node) {
            let text = Numeric::Duration.write(duration, Some(unit));
            let tree = self.merge.tree_mut();
            let text = tree.contents.store.add_text(&text);
            tree[node].outcome = Outcome::Text(text);
        }
    }

    /// The unit that the name of a key gives to a bare number.
    fn unit(&self, node: NodeId) -> Option<Unit> {
        Unit::of_key(&self.tree().step_text(node)).or_else(|| self.tree().field(node).unit)
    }

    /// Whether a claim is the word `null` for an entry of a map.
    pub fn removes_entry(&self, node: NodeId, claim: Claim) -> bool {
        let is_map = |table| self.is_read_as_map(table);
        self.is_word_for_null(claim) && self.tree().parent(node).is_some_and(is_map)
    }

    pub fn is_word_for_null(&self, claim: Claim) -> bool {
        let store = &self.tree().contents.store;
        claim.has_word_for_null()
            && !claim.has(Marks::QUOTED, store)
            && store.text(claim.entry).expose() == "null"
    }

    /// Whether an `Option` at a node is `None`.
    pub fn is_none(&mut self, node: NodeId) -> bool {
        let store = &self.tree().contents.store;
        let is_none =
            self.merge
                .strongest_claim(node)
                .is_none_or(|claim| match claim.content(store) {
                    Some(Content::Null | Content::Bare) => claim.tag(store).is_none(),
                    Some(Content::Text) => {
                        let is_empty = store[claim.entry].text.len() == 0
                            && !claim.has(Marks::QUOTED | Marks::TYPED, store);
                        is_empty || self.is_word_for_null(claim)
                    }
                    _ => false,
                });
        if is_none && !self.tree().is_inline(node) {
            self.merge_as(node, Request::Text);
            self.merge.tree_mut()[node].outcome = Outcome::Null;
            return true;
        }
        false
    }
}

pub(super) fn number(
    numeric: Numeric,
    text: &str,
    unit: Option<Unit>,
) -> Result<Offer, scalar::Misread> {
    let number = numeric.read(text, unit.filter(|_| numeric == Numeric::Duration))?;
    Ok(match number {
        _ if numeric == Numeric::Duration => Offer::Duration(numbers::duration(number)),
        Number::Float(float) => Offer::Float(float),
        Number::Unsigned(whole) => whole
            .try_into()
            .map_or(Offer::WideUnsigned(whole), Offer::Unsigned),
        Number::Negative(_) => of_integer(number.bits().cast_signed()),
    })
}

/// The one variant that a text names, by the rule for all enums.
pub(super) fn variant_name(text: &str, variants: &[&'static str]) -> Option<&'static str> {
    let mut near = variants.iter().filter(|name| same_choice(name, text, true));
    match (near.next(), near.next()) {
        (Some(only), None) => Some(only),
        _ => None,
    }
}
