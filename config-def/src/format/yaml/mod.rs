//! YAML 1.2, with anchors and `<<`. `granit_parser` checks the grammar, and its events become
//! entries at once.

mod aliases;
mod events;
mod explain;
mod lost_values;
mod node;
mod tags;

use super::{advice, lines};
use crate::format::entries::{
    Builder, Content, Destination, Entry, EntryId, Marks, NestedBuilder, SyntaxError,
};
use aliases::Aliases;
use events::YamlEvents;
use node::{YamlKind, YamlNode};
use tags::YamlTag;

const SECOND_DOCUMENT: &str = "A second YAML document starts here. Remove the --- before it, or \
    move it to a file of its own.";
const NESTED_KEY: &str = "A list or map stands where a key belongs. Write the key as text, and \
    put a value that starts with { or [ in quotes.";
const SECOND_MERGE: &str =
    "This map has << twice. Write it once, with a list: <<: [*first, *second].";
const IGNORED_TAG: &str = "has a YAML tag, which is ignored. Remove the tag, or put the value in \
    quotes if the ! is part of it.";

struct YamlReader<'b, 'a, 't> {
    text: &'t str,
    events: YamlEvents<'t>,
    nested: NestedBuilder<'b, 'a>,
    aliases: Aliases,
    /// The entries that are an anchor and nothing else, each with the offset where that ends.
    empty_anchors: Vec<(EntryId, usize)>,
}

pub(super) fn read(text: &str, builder: &mut Builder<'_>) -> Result<(), SyntaxError> {
    let mut reader = YamlReader {
        text,
        events: YamlEvents::new(text),
        nested: NestedBuilder::new(builder),
        aliases: Aliases::default(),
        empty_anchors: Vec::new(),
    };
    if let Some(node) = reader.events.next()? {
        reader.value(&node, Destination::Root)?;
    }
    while let Some(node) = reader.events.next()? {
        if !node.is_empty() {
            return Err(SyntaxError::new(SECOND_DOCUMENT, node.at.start));
        }
    }
    for (entry, end) in reader.empty_anchors {
        lost_values::warn_of_anchor(builder, entry, text, end);
    }
    Ok(())
}

impl<'t> YamlReader<'_, '_, 't> {
    /// Reads the value that starts with `node`. The limit on nesting bounds the recursion.
    fn value(&mut self, node: &YamlNode<'t>, to: Destination<'_>) -> Result<EntryId, SyntaxError> {
        if node.kind == YamlKind::Alias {
            return self.aliases.copy(&mut self.nested, node, to);
        }
        let entry = self.nested.put(to, node.item())?;
        let builder = &mut *self.nested.builder;
        match &node.tag {
            Some(YamlTag::Local(name)) => builder.store.add_tag(entry, name),
            Some(YamlTag::Unknown) => builder.warn(entry, IGNORED_TAG, node.at.start),
            _ => {}
        }
        match node.kind {
            YamlKind::List => self.list(entry)?,
            YamlKind::IndentedMap | YamlKind::MapInBraces => self.map(entry, node.kind)?,
            YamlKind::Plain if advice::has_curly_quotes(&node.text) => {
                builder.warn(entry, advice::CURLY_VALUE, node.at.start);
            }
            _ => {}
        }
        if let Some(anchor) = node.anchor {
            self.aliases.define(anchor, entry);
            if node.is_empty() {
                self.empty_anchors.push((entry, node.at.end));
            }
        }
        Ok(entry)
    }

    fn list(&mut self, list: EntryId) -> Result<(), SyntaxError> {
        while let Some(item) = self.events.next()? {
            let entry = self.value(&item, Destination::Item(list))?;
            if item.is_empty()
                && let Some(at) = lost_values::comment_of_item(self.text, item.at.end)
            {
                lost_values::warn_of_comment(self.nested.builder, entry, self.text, at);
            }
        }
        self.nested.close(list, self.events.end);
        Ok(())
    }

    fn map(&mut self, table: EntryId, kind: YamlKind) -> Result<(), SyntaxError> {
        let mut merged = None;
        while let Some(mut key) = self.events.next()? {
            if key.plain() == Some("<<") {
                if merged.is_some() {
                    return Err(SyntaxError::new(SECOND_MERGE, key.at.start));
                }
                merged = Some((self.maps_to_merge(table)?, key.at.start));
                continue;
            }
            self.resolve_key(&mut key)?;
            let value = self.events.value()?;
            let entry = self.value(&value, Destination::Key(table, key.token()))?;
            if value.is_empty() {
                self.examine_bare_key(entry, key.at.end, kind);
            }
        }
        self.nested.close(table, self.events.end);
        // The map's own keys win, also those that stand after the `<<`.
        if let Some((sources, at)) = merged {
            for source in sources {
                self.aliases.merge(&mut self.nested, source, table, at)?;
            }
        }
        Ok(())
    }

    /// Records how a key with no value is written, which tells whether that is a mistake.
    fn examine_bare_key(&mut self, entry: EntryId, key_end: usize, map: YamlKind) {
        let builder = &mut *self.nested.builder;
        let colon = lines::skip_space(self.text, key_end);
        let has_colon = self.text[colon..].starts_with(':');
        builder.store[entry].marks |=
            Marks::IN_BRACES.when(map == YamlKind::MapInBraces) | Marks::LOOSE.when(!has_colon);
        if has_colon {
            let at = lines::skip_space(self.text, colon + 1);
            lost_values::warn_of_comment(builder, entry, self.text, at);
        }
    }

    /// Leaves in `key` its text, whatever type YAML would give it. An alias gives its anchor's.
    fn resolve_key(&mut self, key: &mut YamlNode<'t>) -> Result<(), SyntaxError> {
        let builder = &mut *self.nested.builder;
        match (key.kind, key.anchor) {
            (YamlKind::Plain | YamlKind::Quoted, None) => {}
            (YamlKind::Plain | YamlKind::Quoted, Some(anchor)) => {
                let entry = builder.entry(None, key.item());
                self.aliases
                    .define(anchor, builder.store.add_detached(entry));
            }
            (YamlKind::Alias, _) => {
                let store = &mut *builder.store;
                let entry = self.aliases.find_to_copy(store, key)?;
                let text = match store[entry].content {
                    Content::List | Content::Table => {
                        return Err(SyntaxError::new(NESTED_KEY, key.at.start));
                    }
                    Content::Null => &store[store[entry].value_at],
                    _ => store.text(entry).expose(),
                };
                key.text = text.to_owned().into();
            }
            _ => return Err(SyntaxError::new(NESTED_KEY, key.at.start)),
        }
        Ok(())
    }

    /// Reads the value of a `<<` in `table`, and gives what is to be merged, strongest first.
    fn maps_to_merge(&mut self, table: EntryId) -> Result<Vec<EntryId>, SyntaxError> {
        // A map that is written in place of an alias is read into a list that no table holds.
        let store = &mut *self.nested.builder.store;
        let holder = store.add_detached(Entry {
            depth: store[table].depth,
            ..Entry::new(Content::List)
        });
        let source = |reader: &mut Self, node: YamlNode<'t>| match node.kind {
            YamlKind::Alias => reader.aliases.find(reader.nested.builder.store, &node),
            _ => reader.value(&node, Destination::Item(holder)),
        };

        let node = self.events.value()?;
        if node.kind != YamlKind::List || node.anchor.is_some() {
            return Ok(vec![source(self, node)?]);
        }
        let mut sources = Vec::new();
        while let Some(item) = self.events.next()? {
            sources.push(source(self, item)?);
        }
        Ok(sources)
    }
}
