//! Looks into the buffers of a value that its type has read, for the keys that the type passed over.
//! It also finds the variables that the type has read without a fault, but not as they were meant.

use super::notes::{Absence, Request};
use super::offer::variant_name;
use super::reading::SerdeReading;
use super::walk::{Finding, ProbeChange};
use crate::merge::stepwise::{SerdeFieldName, Split};
use crate::merge::{NodeId, Outcome};
use crate::name;
use crate::schema::without_file_suffix;

/// Of a longer flat key, only so many words are tried as the name of a field.
const WORDS: usize = 6;

impl SerdeReading<'_, '_, '_> {
    /// Looks at the buffers at and below a node. Gives whether that changed how something is read, so
    /// that the type must read it again.
    pub fn survey(&mut self, node: NodeId) -> bool {
        if self.take_null_as_name(node) || self.split_off_file(node) {
            return true;
        }
        let note = self.walk.note(node);
        let is_list = matches!(self.walk.tree()[node].outcome, Outcome::List(_));
        let is_buffer = note.may_be_buffer() || (is_list && note.request == Some(Request::Any));
        if self.drop_other_tags(node) || (is_buffer && self.survey_buffer(node)) {
            return true;
        }
        self.survey_below(node, is_buffer) || self.remove_if_only_unknown(node)
    }

    /// Whether the strongest source gives a node the word `null`.
    pub fn is_given_null(&self, node: NodeId) -> bool {
        let strongest = self.walk.merge.strongest_claim(node);
        strongest.is_some_and(|claim| claim.key.is_none() && self.walk.is_word_for_null(claim))
    }

    pub fn has_null_variant(&self, node: NodeId) -> bool {
        matches!(self.walk.note(node).request, Some(Request::Enum(_, variants)) if variant_name("null", variants).is_some())
    }

    /// Asks the type inside an `Option` whether the word `null` is one of its variants.
    fn take_null_as_name(&mut self, node: NodeId) -> bool {
        if self.walk.tree()[node].outcome != Outcome::Null
            || self.walk.note(node).request.is_some()
            || !self.is_given_null(node)
        {
            return false;
        }
        let (note, own) = (self.walk.note(node).clone(), self.walk.tree()[node]);
        self.walk.revise(node).null_is_name = true;
        self.probe_with(node, ProbeChange::None);
        let is_name = self.has_null_variant(node);
        if !is_name {
            (*self.walk.note_mut(node), self.walk.merge.tree_mut()[node]) = (note, own);
            self.walk.revise(node);
            self.walk.is_none(node);
        }
        is_name
    }

    /// Divides the keys of a map of secrets anew if a variable `NAME_FILE` has made an entry of it.
    fn split_off_file(&mut self, map: NodeId) -> bool {
        let (tree, merge) = (self.walk.tree(), &self.walk.merge);
        let names_file = |entry: NodeId| {
            without_file_suffix(&tree.step_text(entry)).is_some()
                && matches!(tree[entry].outcome, Outcome::Text(_))
                && merge.is_in_secret(entry)
                && tree.claims(entry).all(|claim| claim.style.is_variables())
        };
        let is_split = self.walk.is_read_as_map(map)
            && self.walk.note(map).names.split.is_none()
            && merge.children(map).iter().any(names_file);
        if is_split {
            self.walk.revise(map).names.split = Some(Split::BeforeFile);
        }
        is_split
    }

    /// Surveys the children that were read directly, and not from the buffer around them.
    fn survey_below(&mut self, node: NodeId, is_buffer: bool) -> bool {
        self.children(node)
            .into_iter()
            .fold(false, |is_changed, child| {
                let is_buffered = is_buffer && self.walk.note(child).request == Some(Request::Any);
                is_changed
                    | match is_buffered {
                        true => self.drop_other_tags(child) || self.survey_below(child, true),
                        false => self.survey(child),
                    }
            })
    }

    fn survey_buffer(&mut self, buffer: NodeId) -> bool {
        if std::mem::replace(&mut self.walk.note_mut(buffer).is_surveyed, true) {
            return false;
        }
        let Some(usual) = self.probe(buffer).filter(|finding| finding.error.is_none()) else {
            return false;
        };
        let unused = self.unused(buffer, &usual);
        // A new name has its table merged again, so all probes come first.
        let field_of =
            |&entry: &NodeId| Some((entry, self.field_in_flat_key(buffer, entry, &usual)?));
        let fields: Vec<_> = unused.iter().filter_map(field_of).collect();
        let mut is_changed = false;
        for (entry, field) in fields {
            is_changed |= self.add_name_beside(entry, SerdeFieldName::new(&field));
        }
        if is_changed || (!unused.is_empty() && self.drop_weaker_sources(buffer)) {
            self.walk.note_mut(buffer).is_surveyed = false;
            return true;
        }
        for entry in unused {
            self.walk.note_mut(entry).absence = Some(Absence::Unknown(&[]));
        }
        false
    }

    /// The field that a flat key starts with, such as `maxWait` for `MAX_WAIT` or `retry` for `retry.max`.
    fn field_in_flat_key(
        &mut self,
        buffer: NodeId,
        entry: NodeId,
        usual: &Finding,
    ) -> Option<String> {
        let written = self.walk.tree().step_text(entry).into_owned();
        let words: Vec<&str> = name::words(&written).take(WORDS).collect();
        let starts = (1..=words.len())
            .rev()
            .filter(|_| self.is_loosely_named(entry));
        let mut names: Vec<String> = starts
            .flat_map(|count| spellings(&words[..count]))
            .collect();
        names.dedup();
        names.into_iter().find(|name| {
            let renamed = ProbeChange::Renamed(entry, name.clone());
            *name != written
                && (self.probe_with(buffer, renamed)).is_some_and(|it| it.differs_from(usual))
        })
    }
}

/// The names that serde's `rename_all` can make of some words.
fn spellings(words: &[&str]) -> [String; 8] {
    let capitalized = |word: &&str| {
        let (first, rest) = word.split_at(word.chars().next().map_or(0, char::len_utf8));
        first.to_ascii_uppercase() + rest
    };
    let later: String = words[1..].iter().map(capitalized).collect();
    [
        words.join("_"),
        words.join("-"),
        words[0].to_owned() + &later,
        words.concat(),
        capitalized(&words[0]) + &later,
        words.join("_").to_ascii_uppercase(),
        words.join("-").to_ascii_uppercase(),
        words.concat().to_ascii_uppercase(),
    ]
}
