//! Readies a winning text for its type: reads its file, resolves its references, and tells `None`.

use super::cursor::Cursor;
use super::{At, Merger, Outcome};
use crate::declare::Kind;
use crate::format::entries::{Content, EntryId, Marks};
use crate::plan::{Body, Node};
use crate::report::messages::reference::ReferenceMessage;
use crate::report::secrecy::Shown;
use crate::source::reference::{Holder, Resolution};

impl Merger<'_> {
    /// What a winning null or text comes to, once its file is read and its references are
    /// resolved. `None` for anything else.
    #[inline(always)]
    pub(super) fn settle(&mut self, at: At, winner: Cursor) -> Option<Outcome> {
        match winner.content(&self.contents.store)? {
            Content::Bare | Content::Null => return Some(Outcome::Null),
            Content::List | Content::Table => return None,
            Content::Text => {}
        }
        let (node, marks) = (&self.plan[at.node], self.contents.store[winner.entry].marks);
        let may_change = self.has_dollars || marks.intersects(Marks::GARBLED | Marks::NAMES_FILE);
        if may_change && !self.resolve(at, winner.entry) {
            return Some(Outcome::Failed);
        }
        let store = &self.contents.store;
        let text = store[winner.entry].text;
        let is_none =
            node.shape.optional && !marks.contains(Marks::TYPED) && means_none(node, &store[text]);
        Some(if is_none {
            Outcome::Null
        } else {
            Outcome::Text(text)
        })
    }

    /// Makes the text of a winning claim final. Gives whether it could.
    #[inline(never)]
    fn resolve(&mut self, at: At, entry: EntryId) -> bool {
        let marks = self.contents.store[entry].marks;
        if marks.contains(Marks::GARBLED) {
            self.reject(at, entry, "It is not valid Unicode.");
            return false;
        }
        let names_file = marks.contains(Marks::NAMES_FILE);
        if !marks.contains(Marks::RESOLVED)
            && (names_file || has_dollar(self.contents.store.text(entry)))
            && let Err(message) = self.replace_text(at, entry, names_file)
        {
            self.report_reference(at, entry, message);
            return false;
        }
        true
    }

    fn report_reference(&mut self, at: At, entry: EntryId, message: ReferenceMessage) {
        let problem = message.problem(&Shown::own(self.key(at)));
        self.problems
            .push(self.contents.at_value(problem, entry, true));
    }

    fn replace_text(
        &mut self,
        at: At,
        entry: EntryId,
        names_file: bool,
    ) -> Result<(), ReferenceMessage> {
        let (node, text) = (&self.plan[at.node], self.contents.store.text(entry));
        let resolution = if names_file {
            let variable = Shown::own(self.contents.written_key(entry));
            self.resolver.read_named_file(text, variable)?
        } else {
            let free_form = node.free_form || matches!(node.body, Body::Any(_));
            let source = &self.contents[self.contents.source_of(entry)];
            let holder = Holder {
                secret: node.secret || (node.hidden && !free_form),
                free_form,
                keeps_references: node.extra.keeps_references,
                in_file: source.lines.is_some() && !source.style.is_variables(),
                author: source.author,
            };
            self.resolver.resolve(text, holder)?
        };
        match resolution {
            Resolution::Unchanged => {}
            Resolution::Doubtful(warning) => self.report_reference(at, entry, warning),
            Resolution::Replaced { text, hidden } => {
                let store = &mut self.contents.store;
                if store.is_full(text.len()) {
                    return Err(ReferenceMessage::TooMuchText);
                }
                store[entry].text = store.add_text(&text);
                store[entry].marks |= Marks::RESOLVED | Marks::HIDDEN.when(hidden);
            }
        }
        Ok(())
    }
}

/// Whether a text may hold a reference. Few do, and a loop with no early end is vectorised.
pub(super) fn has_dollar(text: &str) -> bool {
    text.bytes()
        .fold(u8::MAX, |least, byte| least.min(byte ^ b'$'))
        == 0
}

/// Whether a text stands for `None`: it is the field's `none`, or empty where that is no value.
pub(super) fn means_none(node: &Node, text: &str) -> bool {
    if !node.shape.optional {
        return false;
    }
    let may_be_empty = match node.shape.kind {
        Kind::Text | Kind::List(_) | Kind::Set(_) | Kind::Any => true,
        Kind::Char => !text.is_empty(),
        _ => false,
    };
    let text = crate::scalar::trim(text);
    node.extra.none == Some(text) || (text.is_empty() && !may_be_empty)
}
