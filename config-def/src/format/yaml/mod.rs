//! YAML 1.2, with anchors and `<<`. `granit_parser` checks the grammar.

mod aliases;
mod explain;

use super::advice;
use crate::document::{
    Builder, Content, Entry, EntryId, Item, Marks, Place, SyntaxError, Token, Tree,
};
use aliases::Aliases;
use granit_parser::{ErrorKind, Event, Parser, ScalarKind, ScalarStyle, ScanError, StrInput, Tag};
use std::borrow::Cow;
use std::ops::Range;

const SECOND_DOCUMENT: &str = "A second YAML document starts here. Remove the --- before it, or move it to a file of its own.";
const NESTED_KEY: &str = "A list or map stands where a key belongs. Write the key as text, and \
    put a value that starts with { or [ in quotes.";
const SECOND_MERGE: &str =
    "This map has << twice. Write it once, with a list: <<: [*first, *second].";
const IGNORED_TAG: &str = "has a YAML tag, which is ignored. Remove the tag, or put the value in quotes if the ! is part of it.";

/// An event and the bytes that spell it.
struct Node<'t> {
    event: Event<'t>,
    at: Range<usize>,
}

struct Reader<'b, 'a, 't> {
    text: &'t str,
    parser: Parser<'t, StrInput<'t>>,
    /// How many events the parser has given, for as long as it is the strict one.
    replay: Option<usize>,
    tree: Tree<'b, 'a>,
    aliases: Aliases,
    /// Where the last thing that is written in the text ends.
    end: usize,
}

pub(super) fn read(text: &str, builder: &mut Builder<'_>) -> Result<(), SyntaxError> {
    let mut reader = Reader {
        text,
        parser: parser(text, true),
        replay: Some(0),
        tree: Tree::new(builder),
        aliases: Aliases::default(),
        end: 0,
    };
    let mut documents = 0;
    loop {
        let node = reader.next()?;
        match node.event {
            Event::StreamEnd { .. } => return Ok(()),
            Event::DocumentStart { .. } => documents += 1,
            _ if !node.event.is_node() || documents > 1 && node.is_empty() => {}
            _ if documents > 1 => return Err(SyntaxError::new(SECOND_DOCUMENT, node.at.start)),
            _ => drop(reader.value(&node, Place::Root)?),
        }
    }
}

fn parser(text: &str, strict: bool) -> Parser<'_, StrInput<'_>> {
    let options = granit_parser::options! { strict_indentation: strict, emit_comments: false };
    Parser::new_from_str_with_options(text, options)
}

impl Node<'_> {
    /// Whether nothing is written for a value, as after `key:`.
    fn is_empty(&self) -> bool {
        self.at.is_empty() && self.event.tag().is_none() && self.plain().is_some()
    }

    /// The text of a scalar that is not in quotes or a block.
    fn plain(&self) -> Option<&str> {
        let (text, style) = self.event.scalar()?;
        (style.kind() == ScalarKind::Plain).then_some(if self.at.is_empty() { "" } else { text })
    }

    /// The value that the event starts, if it is no alias.
    fn item(&self) -> Item<'_> {
        let at = self.at.clone();
        let tag = self.event.tag();
        let is_text = tag.is_some_and(|tag| tag.core_suffix() == Some("str") || is_bare_tag(tag));
        let mut item = match (&self.event, self.plain()) {
            (_, Some(text)) if is_text => Item::text(Token { text, at }, Marks::QUOTED),
            (_, Some("")) if tag.and_then(Tag::core_suffix) != Some("null") => {
                Item::of(Content::Bare, at)
            }
            (_, Some("" | "~" | "null" | "Null" | "NULL")) => Item::of(Content::Null, at),
            (_, Some(text)) => Item::text(Token { text, at }, Marks::NONE),
            (Event::Scalar { value, .. }, _) => {
                Item::text(Token { text: value, at }, Marks::QUOTED)
            }
            (Event::SequenceStart { .. }, _) => Item::of(Content::List, at),
            _ => Item::of(Content::Table, at),
        };
        item.marks
            .add(Marks::ANCHORED.when(self.event.anchor_id().is_some()));
        item
    }
}

/// Whether the tag is `!` alone, which says that a scalar is text.
fn is_bare_tag(tag: &Tag) -> bool {
    matches!(tag.parts(), ("", "!") | ("!", ""))
}

impl<'t> Reader<'_, '_, 't> {
    #[inline]
    fn next(&mut self) -> Result<Node<'t>, SyntaxError> {
        let (event, mut at) = match self.parser.next_event() {
            Some(Ok((event, span))) => (event, span.byte_range().unwrap_or(self.end..self.end)),
            Some(Err(error)) => return self.recover(&error),
            None => return Err(SyntaxError::new(explain::INVALID, self.end)),
        };
        self.replay = self.replay.map(|events| events + 1);
        let written = self.text.get(at.clone()).unwrap_or_default();
        // The parser makes up a `~` for an empty value, and places it on a neighbour.
        let is_made_up = |(text, style): (&str, ScalarStyle)| {
            matches!(text, "" | "~") && text != written && style.kind() == ScalarKind::Plain
        };
        if event.scalar().is_some_and(is_made_up) {
            at.start = at.end;
        } else if !written.is_empty() {
            self.end = at.end;
        }
        Ok(Node { event, at })
    }

    /// YAML 1.2 forbids a closing bracket right under its key, but people write it and other
    /// readers accept it. The parser allows it only together with loose indentation of all that is
    /// in brackets or quotes, so we change to that mode at the first such bracket.
    #[cold]
    fn recover(&mut self, error: &ScanError) -> Result<Node<'t>, SyntaxError> {
        let explained = explain::explain(error, self.text);
        let at_bracket = *error.kind() == ErrorKind::InvalidIndentation
            && self.text[explained.at..].starts_with([']', '}']);
        let events = self.replay.take().filter(|_| at_bracket).ok_or(explained)?;
        self.parser = parser(self.text, false);
        self.parser.by_ref().take(events).for_each(drop);
        self.next()
    }

    /// Reads the value that starts with `node`. The tree's nesting limit bounds the recursion.
    fn value(&mut self, node: &Node<'t>, place: Place<'_>) -> Result<EntryId, SyntaxError> {
        if let Some(anchor) = node.event.alias_id() {
            return self
                .aliases
                .copy(&mut self.tree, anchor, place, node.at.start);
        }
        let item = node.item();
        let content = item.content;
        let entry = self.tree.put(place, item)?;
        if node
            .event
            .tag()
            .is_some_and(|tag| !tag.is_yaml_core_schema() && !is_bare_tag(tag))
        {
            self.tree.builder.warn(entry, IGNORED_TAG, node.at.start);
        }
        match content {
            Content::List => self.list(entry)?,
            Content::Table => self.map(entry)?,
            _ if node.plain().is_some_and(advice::has_curly_quotes) => {
                self.tree
                    .builder
                    .warn(entry, advice::CURLY_VALUE, node.at.start);
            }
            _ => {}
        }
        if let Some(anchor) = node.event.anchor_id() {
            self.aliases.define(anchor, entry);
        }
        Ok(entry)
    }

    /// The next item of the open list or key of the open map, unless that ends here.
    #[inline]
    fn next_inside(&mut self) -> Result<Option<Node<'t>>, SyntaxError> {
        let node = self.next()?;
        Ok(node.event.is_node().then_some(node))
    }

    fn list(&mut self, list: EntryId) -> Result<(), SyntaxError> {
        while let Some(item) = self.next_inside()? {
            self.value(&item, Place::Item(list))?;
        }
        self.tree.close(list, self.end);
        Ok(())
    }

    fn map(&mut self, table: EntryId) -> Result<(), SyntaxError> {
        let mut merged = None;
        while let Some(key) = self.next_inside()? {
            if key.plain() == Some("<<") {
                if merged.is_some() {
                    return Err(SyntaxError::new(SECOND_MERGE, key.at.start));
                }
                merged = Some((self.merged(table)?, key.at.start));
                continue;
            }
            let text = self.key(&key)?;
            let value = self.next()?;
            let token = Token {
                text: &text,
                at: key.at.clone(),
            };
            let entry = self.value(&value, Place::Key(table, token))?;
            if value.is_empty()
                && !self.text[key.at.end..]
                    .trim_start_matches([' ', '\t'])
                    .starts_with(':')
            {
                self.tree.builder.store[entry].marks.add(Marks::LOOSE);
            }
        }
        self.tree.close(table, self.end);
        // The map's own keys win, also those that stand after the `<<`.
        if let Some((sources, at)) = merged {
            for source in sources {
                self.aliases.merge(&mut self.tree, source, table, at)?;
            }
        }
        Ok(())
    }

    /// The text of a key, whatever type YAML would give it.
    #[inline]
    fn key<'n>(&mut self, key: &'n Node<'t>) -> Result<Cow<'n, str>, SyntaxError> {
        if let Some(anchor) = key.event.alias_id() {
            let store = &*self.tree.builder.store;
            let entry = self.aliases.take(store, anchor, key.at.start)?;
            return match store[entry].content {
                Content::List | Content::Table => Err(SyntaxError::new(NESTED_KEY, key.at.start)),
                Content::Null => Ok(store[store[entry].value_at].to_owned().into()),
                _ => Ok(store.text(entry).to_owned().into()),
            };
        }
        let Some((text, _)) = key.event.scalar() else {
            return Err(SyntaxError::new(NESTED_KEY, key.at.start));
        };
        if let Some(anchor) = key.event.anchor_id() {
            let entry = self.tree.builder.entry(None, key.item());
            self.aliases
                .define(anchor, self.tree.builder.store.add_detached(entry));
        }
        Ok(key.plain().unwrap_or(text).into())
    }

    /// Reads the value of a `<<` in `table`, and gives what is to be merged, strongest first.
    fn merged(&mut self, table: EntryId) -> Result<Vec<EntryId>, SyntaxError> {
        // What is written in place is read into a list that no table holds.
        let store = &mut *self.tree.builder.store;
        let mut aside = Entry::new(Content::List);
        aside.depth = store[table].depth;
        let aside = store.add_detached(aside);
        let source = |reader: &mut Self, node: Node<'t>| match node.event.alias_id() {
            Some(anchor) => reader.aliases.find(anchor, node.at.start),
            None => reader.value(&node, Place::Item(aside)),
        };

        let node = self.next()?;
        if !matches!(node.event, Event::SequenceStart { anchor_id: 0, .. }) {
            return Ok(vec![source(self, node)?]);
        }
        let mut sources = Vec::new();
        while let Some(item) = self.next_inside()? {
            sources.push(source(self, item)?);
        }
        Ok(sources)
    }
}
