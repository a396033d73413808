//! Readies a text for its key: reads the file that it names, resolves its references, tells whether it
//! means null, and opens the JSON or the pairs that it holds.

use super::{Claim, Merger, NodeId, Step, Tree};
use crate::format::Format;
use crate::format::entries::{Builder, Content, Entry, EntryId, Marks, Span};
use crate::report::messages::reference::ReferenceMessage;
use crate::report::messages::{Reason, ValueMessage};
use crate::report::secrecy::{self, Shown};
use crate::scalar::list;
use crate::schema::{Kind, TypeId};
use crate::source::contents::{Author, Style};
use crate::source::reference::{Holder, Resolution};

/// What a claim gives, once its file is read and its references are resolved.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Whole {
    Null,
    /// The final text.
    Text(Span),
    List,
    /// A table, or keys inside the value.
    Keys,
    /// The report says why.
    Failed,
}

impl Merger<'_> {
    /// What a claim gives a node, once its text is final.
    pub(super) fn settle(&mut self, node: NodeId, claim: Claim) -> Whole {
        match claim.content(&self.tree.contents.store) {
            None | Some(Content::Table) => Whole::Keys,
            Some(Content::List) => Whole::List,
            Some(Content::Bare | Content::Null) => Whole::Null,
            Some(Content::Text) if self.is_null(node, claim) => Whole::Null,
            Some(Content::Text) => match self.final_text(node, claim) {
                None => Whole::Failed,
                Some(text) if self.writes_none(node, claim, text) => Whole::Null,
                Some(text) => Whole::Text(text),
            },
        }
    }

    /// Whether a claim is a null, or the word `null` in a source that has no other way to write one.
    pub(super) fn is_null(&self, node: NodeId, claim: Claim) -> bool {
        let is_entry = matches!(self.tree[node].step, Step::Entry { .. });
        self.is_null_for(node, self.tree[node].ty, is_entry, claim)
    }

    /// As [`Self::is_null`], for a value of the type `ty` at or directly inside a node.
    pub(super) fn is_null_for(
        &self,
        node: NodeId,
        ty: TypeId,
        is_entry: bool,
        claim: Claim,
    ) -> bool {
        let (graph, store) = (self.graph, &self.tree.contents.store);
        let is_a_name = || match graph[ty].kind {
            Kind::Choice(id) | Kind::Enum(id) => graph[id].find("null", true).is_some(),
            _ => self
                .tree
                .field(node)
                .rules()
                .one_of
                .iter()
                .any(|listed| listed == "null"),
        };
        match claim.content(store) {
            Some(Content::Null) => true,
            Some(Content::Text) => {
                (graph[ty].optional || is_entry)
                    && (claim.has_word_for_null()
                        || (claim.is_exact_text
                            && graph
                                .section_of(ty)
                                .is_some_and(|id| graph[id].shorthand.is_none())))
                    && self.tree.contents.store.text(claim.entry).expose() == "null"
                    && !claim.has(Marks::QUOTED, store)
                    && !claim.names_file
                    && !is_a_name()
            }
            _ => false,
        }
    }

    /// As [`Self::means_none`], for the final text of a claim. Blank text in quotes is not `None` for a
    /// type that parses its own text.
    fn writes_none(&self, node: NodeId, claim: Claim, text: Span) -> bool {
        let store = &self.tree.contents.store;
        let text = &store[text];
        let is_for_parser = || {
            let kind = self.tree.kind(node);
            (*kind == Kind::Serde || (matches!(kind, Kind::Parsed(_)) && !text.is_empty()))
                && claim.has(Marks::QUOTED, store)
        };
        !claim.has(Marks::TYPED, store)
            && self.means_none(node, text)
            && !(text.trim().is_empty() && (is_for_parser() || self.is_verbatim(node, claim)))
    }

    /// Whether a text stands for `None`: it is the field's `none`, or empty where that is no value.
    pub(super) fn means_none(&self, node: NodeId, text: &str) -> bool {
        let ty = &self.graph[self.tree[node].ty];
        if !ty.optional {
            return false;
        }
        let may_be_empty = match ty.kind {
            Kind::Text | Kind::List(_) | Kind::Set(_) | Kind::Any => true,
            Kind::Char => !text.is_empty(),
            _ => false,
        };
        let text = text.trim();
        self.tree.field(node).attributes().none.as_deref() == Some(text)
            || (text.is_empty() && !may_be_empty)
    }

    /// The text of a claim with its file read and its references resolved. `None` if that fails.
    pub(super) fn final_text(&mut self, node: NodeId, claim: Claim) -> Option<Span> {
        let (entry, contents) = (claim.entry, &self.tree.contents);
        let Entry {
            text: span, marks, ..
        } = contents.store[entry];
        if marks.contains(Marks::GARBLED) {
            self.found.problems.push(self.tree.invalid_as(
                node,
                self.tree.key(node),
                (entry, secrecy::Sensitivity::Secret),
                Reason::NotUnicode,
                None,
            ));
            return None;
        }
        if claim.style == Style::Pairs
            && claim.has_word_for_null()
            && &contents.store[span] == "\"null\""
        {
            return Some(span.part(1..span.len() - 1));
        }
        let may_have_reference =
            !marks.contains(Marks::RESOLVED) && contents.store[span].contains('$');
        if !(may_have_reference || claim.names_file) {
            return Some(span);
        } else if let Some(known) = contents.resolved_text(entry) {
            // The text may have been resolved for another variant, or before a plugin's schema was known.
            let is_kept = !claim.names_file && self.tree.keeps_references(node);
            return Some(if is_kept { span } else { known });
        }
        let text = contents.store.text(entry).expose();
        let resolution = match claim.names_file {
            // The source cannot tell that a variable names a file if the secret is a plugin's, or
            // stands below a prefix override.
            true if contents[claim.rank.source].author == Author::Project => {
                Err(ReferenceMessage::InProjectFile)
            }
            true => self
                .resolver
                .read_named_file(text, contents.written_key(entry)),
            false => self.resolver.resolve(text, holder(&self.tree, node, claim)),
        };
        let (message, text) = match resolution {
            Ok(Resolution::Unchanged) => return Some(span),
            Ok(Resolution::Replaced { text, hidden }) if !contents.store.is_full(text.len()) => {
                return Some(self.tree.contents.set_resolved_text(entry, &text, hidden));
            }
            Ok(Resolution::Replaced { .. }) => (ReferenceMessage::TooMuchText, None),
            Ok(Resolution::Doubtful(warning)) => (warning, Some(span)),
            Err(error) => (error, None),
        };
        let problem = message.problem(&self.tree.key(node));
        self.found
            .problems
            .push(contents.at_value(problem, entry, secrecy::Sensitivity::Secret));
        text
    }

    /// Finds the strongest claim that gives a section, map or enum as one value, and removes it and all
    /// weaker claims from `claims`. A text that holds keys, such as a JSON object, is replaced by its
    /// table and stays. With `keeps_values`, single values stay too, and only a null removes claims.
    pub(super) fn cut_at_whole_value(
        &mut self,
        node: NodeId,
        claims: &mut Vec<Claim>,
        keeps_values: bool,
    ) -> Option<(Claim, Whole)> {
        let mut is_strongest = true;
        for at in (0..claims.len()).rev() {
            let (claim, contents) = (claims[at], &self.tree.contents);
            if claim.is_partial(&contents.store)
                || claim.tag(&contents.store).is_some() && keeps_values
            {
                continue;
            }
            // A reference in a value that has been overridden must not be resolved.
            let is_overridden = keeps_values && !std::mem::take(&mut is_strongest);
            let is_json = contents
                .store
                .text(claim.entry)
                .expose()
                .trim_start()
                .starts_with('{');
            let problems = self.found.problems.len();
            let whole = match claim.content(&contents.store) {
                Some(Content::Text)
                    if self.leaves_unread(node, claim)
                        || (is_overridden && !is_json && !self.is_null(node, claim)) =>
                {
                    continue;
                }
                _ => self.settle(node, claim),
            };
            let whole = match whole {
                Whole::Text(text) => match self.open_table(node, claim, text) {
                    Ok(Some(table)) => {
                        claims[at] = table;
                        continue;
                    }
                    Ok(None) => whole,
                    Err(reason) => {
                        self.reject(node, claim.entry, reason);
                        Whole::Failed
                    }
                },
                whole => whole,
            };
            if !keeps_values || matches!(whole, Whole::Null | Whole::Failed) {
                let weaker: Vec<Claim> = claims.drain(..=at).take(at).collect();
                self.audit_replaced(node, claim, &weaker);
                return Some((claim, whole));
            } else if matches!(self.tree.kind(node), Kind::Section(_)) {
                // The field of the shorthand reads the text again, and gives the same warnings.
                self.found.problems.truncate(problems);
            }
        }
        if self.audit.is_some() && !keeps_values {
            claims.retain(|claim| claim.is_partial(&self.tree.contents.store));
        }
        None
    }

    /// The table that a text stands for: a JSON object or, for a map in a variable or on the command
    /// line, pairs such as `a=1,b=2`.
    pub(super) fn open_table(
        &mut self,
        node: NodeId,
        claim: Claim,
        text: Span,
    ) -> Result<Option<Claim>, Reason> {
        let written = self.tree.contents.store[text].trim();
        let is_typed_by_hand = claim.style.is_typed_by_hand();
        let is_object = written.starts_with('{');
        let (table, style) = match self.tree.kind(node) {
            Kind::Map(_) if !is_object && is_typed_by_hand => {
                (self.add_pairs(node, claim, text), Style::Pairs)
            }
            _ if !is_object || self.graph.is_plain(self.tree[node].ty) => return Ok(None),
            Kind::Section(id) if self.graph[*id].shorthand.is_none() => (
                Some(self.add_json(claim, text).map_err(Reason::NotJsonObject)?),
                Style::Nested,
            ),
            Kind::Map(_) => (
                Some(self.add_json(claim, text).map_err(Reason::NotJsonObject)?),
                Style::Nested,
            ),
            // This type also takes text. So the text is a table only if it is valid JSON and its source
            // has no tables of its own.
            _ if is_typed_by_hand => (self.add_json(claim, text).ok(), Style::Nested),
            _ => return Ok(None),
        };
        Ok(table.map(|table| {
            self.note_setting(node, claim);
            Claim {
                style,
                names_file: false,
                ..claim.at_value(table)
            }
        }))
    }

    /// The marks of the entries that are read out of another entry's text.
    pub(super) fn marks_inside(&self, claim: Claim) -> Marks {
        Marks::RESOLVED | Marks::HIDDEN.when(self.tree.contents.is_hidden(claim.entry))
    }

    /// Reads a text as JSON. Gives the entry of its value, or the reason why it is not valid.
    pub(super) fn add_json(&mut self, claim: Claim, text: Span) -> Result<EntryId, Shown> {
        let (marks, contents) = (self.marks_inside(claim), &mut self.tree.contents);
        let text = contents.store[text].to_owned();
        let mut builder = Builder::new(&mut contents.store, &text);
        let root = builder.root;
        Format::Json
            .read(&text, &mut builder)
            .map_err(|error| Shown::own(error.message))?;
        contents.store[root].parent = Some(claim.entry);
        contents.store.mark_from(root, marks);
        contents.admit_keys(root).map_err(Shown::own)?;
        Ok(root)
    }

    /// Reads a text as `name=value` pairs, if each of its items is one.
    pub(super) fn add_pairs(&mut self, node: NodeId, claim: Claim, text: Span) -> Option<EntryId> {
        let (marks, store) = (self.marks_inside(claim), &mut self.tree.contents.store);
        let pair = |item: std::ops::Range<usize>| {
            let (name, value) = store[text][item.clone()].split_once('=')?;
            let name = text.part(item.start..item.start + name.trim_end().len());
            (name.len() > 0).then(|| {
                (
                    name,
                    text.part(item.end - value.trim_start().len()..item.end),
                )
            })
        };
        let pairs: Vec<(Span, Span)> = list::items(&store[text])
            .take(crate::limits::VALUES)
            .map(pair)
            .collect::<Option<_>>()?;
        let table = (!pairs.is_empty() && !list::is_array(&store[text])).then(|| {
            store.add_detached(Entry {
                parent: Some(claim.entry),
                marks,
                ..Entry::new(Content::Table)
            })
        })?;
        for (key, text) in pairs {
            if !store.has_room() {
                self.exhausted = Some(ValueMessage::TooManyValues);
                break;
            }
            store.add(table, Entry::pair(key, text, marks));
        }
        if list::has_escaped_comma(&store[text]) {
            let message = ValueMessage::EscapedCommaInPairs {
                key: self.tree.key(node),
            };
            self.found
                .problems
                .push(self.tree.problem_at_value(node, claim.entry, message));
        }
        Some(table)
    }
}

/// What the resolver of references must know of a key and of the source of its value.
fn holder(tree: &Tree, node: NodeId, claim: Claim) -> Holder {
    let (source, free_form) = (&tree.contents[claim.rank.source], tree.is_free_form(node));
    let is_named_as_secret = || {
        !free_form
            && tree
                .graph
                .is_named_as_credential(tree[node].field, &tree.key(node))
    };
    Holder {
        secret: tree.is_declared_secret(node)
            || tree.graph.may_be_secret(tree[node].ty)
            || is_named_as_secret(),
        free_form,
        keeps_references: tree.keeps_references(node),
        in_file: source.lines.is_some() && !source.style.is_variables(),
        author: source.author,
    }
}
