//! YAML 1.2, with anchors and `<<`. `granit_parser` scans it: indentation, scalars and escapes.

mod aliases;
mod explain;
mod grammar;
mod node;
mod tags;
mod tokens;

use super::advice;
use crate::format::entries::{Builder, Content, Entry, EntryId, Marks, Place, SyntaxError, Tree};
use aliases::Aliases;
use grammar::{Grammar, Open};
use node::{Kind, Layout, Node};
use tags::Tag;

const SECOND_DOCUMENT: &str = "A second YAML document starts here. Remove the --- before it, or move it to a file of its own.";
const NESTED_KEY: &str = "A list or map stands where a key belongs. Write the key as text, and \
    put a value that starts with { or [ in quotes.";
const SECOND_MERGE: &str =
    "This map has << twice. Write it once, with a list: <<: [*first, *second].";
const IGNORED_TAG: &str = "has a YAML tag, which is ignored. Remove the tag, or put the value in quotes if the ! is part of it.";

struct Reader<'b, 'a, 't> {
    text: &'t str,
    grammar: Grammar<'t>,
    tree: Tree<'b, 'a>,
    aliases: Aliases,
}

pub(super) fn read(text: &str, builder: &mut Builder<'_>) -> Result<(), SyntaxError> {
    let mut reader = Reader {
        text,
        grammar: Grammar::new(text)?,
        tree: Tree::new(builder),
        aliases: Aliases::default(),
    };
    if let Some(node) = reader.grammar.document()? {
        reader.value(&node, Place::Root)?;
    }
    while let Some(node) = reader.grammar.document()? {
        if !node.is_empty() {
            return Err(SyntaxError::new(SECOND_DOCUMENT, node.at.start));
        }
    }
    Ok(())
}

impl<'t> Reader<'_, '_, 't> {
    /// Reads the value that starts with `node`. The tree's nesting limit bounds the recursion.
    fn value(&mut self, node: &Node<'t>, place: Place<'_>) -> Result<EntryId, SyntaxError> {
        if node.kind == Kind::Alias {
            return self
                .aliases
                .copy(&mut self.tree, node.anchor, place, node.at.start);
        }
        let entry = self.tree.put(place, node.item())?;
        match &node.tag {
            Some(Tag::Local(name)) => self.tree.builder.store.add_tag(entry, name),
            Some(Tag::Unknown) => self.tree.builder.warn(entry, IGNORED_TAG, node.at.start),
            _ => {}
        }
        match node.kind {
            Kind::Nested(layout) if layout.is_list() => self.list(entry, Open::new(layout))?,
            Kind::Nested(layout) => self.map(entry, Open::new(layout))?,
            _ if node.plain().is_some_and(advice::has_curly_quotes) => {
                self.tree
                    .builder
                    .warn(entry, advice::CURLY_VALUE, node.at.start);
            }
            _ => {}
        }
        if node.anchor != 0 {
            self.aliases.define(node.anchor, entry);
        }
        Ok(entry)
    }

    fn list(&mut self, list: EntryId, mut open: Open) -> Result<(), SyntaxError> {
        while let Some(item) = self.grammar.inside(&mut open)? {
            self.value(&item, Place::Item(list))?;
        }
        self.tree.close(list, self.grammar.end);
        Ok(())
    }

    fn map(&mut self, table: EntryId, mut open: Open) -> Result<(), SyntaxError> {
        let mut merged = None;
        while let Some(mut key) = self.grammar.inside(&mut open)? {
            if key.plain() == Some("<<") {
                if merged.is_some() {
                    return Err(SyntaxError::new(SECOND_MERGE, key.at.start));
                }
                let value = self.grammar.value(&open)?;
                merged = Some((self.merged(table, value)?, key.at.start));
                continue;
            }
            self.key(&mut key)?;
            let value = self.grammar.value(&open)?;
            let entry = self.value(&value, Place::Key(table, key.token()))?;
            let marks = Marks::IN_BRACES.when(value.is_empty() && open.layout == Layout::Braces);
            self.tree.builder.store[entry].marks.insert(marks);
            if value.is_empty()
                && !self.text[key.at.end..]
                    .trim_start_matches([' ', '\t'])
                    .starts_with(':')
            {
                self.tree.builder.store[entry].marks.insert(Marks::LOOSE);
            }
        }
        self.tree.close(table, self.grammar.end);
        // The map's own keys win, also those that stand after the `<<`.
        if let Some((sources, at)) = merged {
            for source in sources {
                self.aliases.merge(&mut self.tree, source, table, at)?;
            }
        }
        Ok(())
    }

    /// Leaves in `key` its text, whatever type YAML would give it.
    fn key(&mut self, key: &mut Node<'t>) -> Result<(), SyntaxError> {
        match key.kind {
            Kind::Plain | Kind::Quoted if key.anchor == 0 => {}
            Kind::Plain | Kind::Quoted => {
                let entry = self.tree.builder.entry(None, key.item());
                self.aliases
                    .define(key.anchor, self.tree.builder.store.add_detached(entry));
            }
            Kind::Alias => {
                let store = &mut *self.tree.builder.store;
                let entry = self.aliases.take(store, key.anchor, key.at.start)?;
                let text = match store[entry].content {
                    Content::List | Content::Table => {
                        return Err(SyntaxError::new(NESTED_KEY, key.at.start));
                    }
                    Content::Null => &store[store[entry].value_at],
                    _ => store.text(entry),
                };
                key.text = text.to_owned().into();
            }
            _ => return Err(SyntaxError::new(NESTED_KEY, key.at.start)),
        }
        Ok(())
    }

    /// Reads the value of a `<<` in `table`, and gives what is to be merged, strongest first.
    fn merged(&mut self, table: EntryId, node: Node<'t>) -> Result<Vec<EntryId>, SyntaxError> {
        // What is written in place is read into a list that no table holds.
        let store = &mut *self.tree.builder.store;
        let mut aside = Entry::new(Content::List);
        aside.depth = store[table].depth;
        let aside = store.add_detached(aside);
        let source = |reader: &mut Self, node: Node<'t>| match node.kind {
            Kind::Alias => {
                reader
                    .aliases
                    .find(reader.tree.builder.store, node.anchor, node.at.start)
            }
            _ => reader.value(&node, Place::Item(aside)),
        };

        let mut open = match node.kind {
            Kind::Nested(layout) if layout.is_list() && node.anchor == 0 => Open::new(layout),
            _ => return Ok(vec![source(self, node)?]),
        };
        let mut sources = Vec::new();
        while let Some(item) = self.grammar.inside(&mut open)? {
            sources.push(source(self, item)?);
        }
        Ok(sources)
    }
}
