//! YAML 1.2, with anchors and `<<`. `granit_parser` checks the grammar.

mod aliases;
mod explain;
mod node;

use super::advice;
use crate::document::{Builder, Content, Entry, EntryId, Marks, Place, SyntaxError, Tree};
use aliases::Aliases;
use granit_parser::{ErrorKind, Parser, ScanError, StrInput};
use node::{Kind, Node, Tag};

const SECOND_DOCUMENT: &str = "A second YAML document starts here. Remove the --- before it, or move it to a file of its own.";
const NESTED_KEY: &str = "A list or map stands where a key belongs. Write the key as text, and \
    put a value that starts with { or [ in quotes.";
const SECOND_MERGE: &str =
    "This map has << twice. Write it once, with a list: <<: [*first, *second].";
const IGNORED_TAG: &str = "has a YAML tag, which is ignored. Remove the tag, or put the value in quotes if the ! is part of it.";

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
        match node.kind {
            Kind::StreamEnd => return Ok(()),
            Kind::DocumentStart => documents += 1,
            Kind::Other => {}
            _ if documents > 1 && node.is_empty() => {}
            _ if documents > 1 => return Err(SyntaxError::new(SECOND_DOCUMENT, node.at.start)),
            _ => drop(reader.value(&node, Place::Root)?),
        }
    }
}

fn parser(text: &str, strict: bool) -> Parser<'_, StrInput<'_>> {
    let options = granit_parser::options! { strict_indentation: strict, emit_comments: false };
    Parser::new_from_str_with_options(text, options)
}

impl<'t> Reader<'_, '_, 't> {
    fn next(&mut self) -> Result<Node<'t>, SyntaxError> {
        let node = match self.parser.next_event() {
            Some(Ok((event, span))) => Node::new(
                event,
                span.byte_range().unwrap_or(self.end..self.end),
                self.text,
            ),
            Some(Err(error)) => return self.recover(&error),
            None => return Err(SyntaxError::new(explain::INVALID, self.end)),
        };
        self.replay = self.replay.map(|events| events + 1);
        if !node.at.is_empty() {
            self.end = node.at.end;
        }
        Ok(node)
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
        if node.kind == Kind::Alias {
            return self
                .aliases
                .copy(&mut self.tree, node.anchor, place, node.at.start);
        }
        let item = node.item();
        let content = item.content;
        let entry = self.tree.put(place, item)?;
        if node.tag == Some(Tag::Unknown) {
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
        if node.anchor != 0 {
            self.aliases.define(node.anchor, entry);
        }
        Ok(entry)
    }

    /// The next item of the open list or key of the open map, unless that ends here.
    #[inline]
    fn next_inside(&mut self) -> Result<Option<Node<'t>>, SyntaxError> {
        let node = self.next()?;
        Ok((node.kind != Kind::Other).then_some(node))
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
        while let Some(mut key) = self.next_inside()? {
            if key.plain() == Some("<<") {
                if merged.is_some() {
                    return Err(SyntaxError::new(SECOND_MERGE, key.at.start));
                }
                merged = Some((self.merged(table)?, key.at.start));
                continue;
            }
            self.key(&mut key)?;
            let value = self.next()?;
            let entry = self.value(&value, Place::Key(table, key.token()))?;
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

    /// Leaves in `key` its text, whatever type YAML would give it.
    #[inline]
    fn key(&mut self, key: &mut Node<'t>) -> Result<(), SyntaxError> {
        match key.kind {
            Kind::Plain | Kind::Quoted if key.anchor == 0 => {}
            Kind::Plain | Kind::Quoted => {
                let entry = self.tree.builder.entry(None, key.item());
                self.aliases
                    .define(key.anchor, self.tree.builder.store.add_detached(entry));
            }
            Kind::Alias => {
                let store = &*self.tree.builder.store;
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
    fn merged(&mut self, table: EntryId) -> Result<Vec<EntryId>, SyntaxError> {
        // What is written in place is read into a list that no table holds.
        let store = &mut *self.tree.builder.store;
        let mut aside = Entry::new(Content::List);
        aside.depth = store[table].depth;
        let aside = store.add_detached(aside);
        let source = |reader: &mut Self, node: Node<'t>| match node.kind {
            Kind::Alias => reader.aliases.find(node.anchor, node.at.start),
            _ => reader.value(&node, Place::Item(aside)),
        };

        let node = self.next()?;
        if node.kind != Kind::List || node.anchor != 0 {
            return Ok(vec![source(self, node)?]);
        }
        let mut sources = Vec::new();
        while let Some(item) = self.next_inside()? {
            sources.push(source(self, item)?);
        }
        Ok(sources)
    }
}
