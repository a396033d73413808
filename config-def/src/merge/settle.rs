//! Readies a winning text for its type: reads its file, resolves its references, and tells `None`.

use super::cursor::Cursor;
use super::{At, Merger, Outcome};
use crate::declare::Kind;
use crate::format::entries::{Content, EntryId, Marks};
use crate::plan::{Body, Node};
use crate::report::{Problem, ProblemKind};
use crate::source::reference::Holder;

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
            && let Err(reason) = self.replace_text(&self.plan[at.node], entry, names_file)
        {
            let key = self.key(at);
            let problem = Problem::new(
                ProblemKind::Reference,
                format!("Cannot resolve {key}. {reason}"),
            );
            self.problems
                .push(self.contents.at_value(problem.with_key(key), entry, true));
            return false;
        }
        true
    }

    #[cold]
    fn replace_text(
        &mut self,
        node: &Node,
        entry: EntryId,
        names_file: bool,
    ) -> Result<(), String> {
        let text = self.contents.store.text(entry);
        let replaced = if names_file {
            let value = self.contents.disk.value(text.as_ref());
            // People put the secret itself in such a variable, so its text is not shown.
            Some(value.map_err(|error| {
                format!(
                    "Cannot read the file that {} names. {error}",
                    self.contents.written_key(entry)
                )
            })?)
        } else {
            let holds_free_form = matches!(node.body, Body::Any(_));
            let free_form = node.free_form || holds_free_form;
            self.resolver.resolve(
                text,
                Holder {
                    secret: node.secret || (node.hidden && !free_form),
                    free_form,
                },
            )?
        };
        if let Some(text) = replaced {
            if self.contents.store.is_full(text.len()) {
                return Err("All values together pass the limit on text.".into());
            }
            self.contents.store[entry].text = self.contents.store.add_text(&text);
            self.contents.store[entry]
                .marks
                .insert(Marks::HIDDEN | Marks::RESOLVED);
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
