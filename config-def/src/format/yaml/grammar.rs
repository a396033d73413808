//! Which token may follow which: documents, lists and maps. Each call gives the start of a value.

use super::explain::{BAD_BRACKETS, BAD_INDENT, INVALID, NO_ANCHOR};
use super::node::{Kind, Layout, Node};
use super::tags::{Handles, Tag};
use super::tokens::{Sign, Tokens};
use crate::format::entries::SyntaxError;
use std::borrow::Cow;
use std::collections::HashMap;
use std::mem::take;

pub(super) struct Grammar<'t> {
    tokens: Tokens<'t>,
    handles: Handles<'t>,
    /// The number of the last anchor of each name in this document.
    anchors: HashMap<Cow<'t, str>, usize>,
    anchor_count: usize,
    in_document: bool,
    /// Where the last thing that is written in the text ends.
    pub end: usize,
}

/// A list or map that is being read.
pub(super) struct Open {
    pub layout: Layout,
    is_empty: bool,
    /// Its last key stands in braces with no colon, so it has no value.
    is_key_alone: bool,
}

/// What a value stands in, which decides the lists and maps that may start there.
#[derive(Clone, Copy, PartialEq)]
enum Context {
    /// A document, or a list of dashes.
    Block,
    /// An indented map, where the dashes of a list may line up with the keys.
    BlockMap,
    Brackets,
}

impl Open {
    pub fn new(layout: Layout) -> Self {
        Self {
            layout,
            is_empty: true,
            is_key_alone: false,
        }
    }
}

impl<'t> Grammar<'t> {
    pub fn new(text: &'t str) -> Result<Self, SyntaxError> {
        Ok(Self {
            tokens: Tokens::new(text)?,
            handles: Handles::default(),
            anchors: HashMap::default(),
            anchor_count: 0,
            in_document: false,
            end: 0,
        })
    }

    /// The value of the next document. That of the last one must have been read to its end.
    pub fn document(&mut self) -> Result<Option<Node<'t>>, SyntaxError> {
        while self.tokens.skip(Sign::DocumentEnd)? {
            self.in_document = false;
        }
        if self.tokens.sign == Sign::TextEnd {
            return Ok(None);
        }
        (self.handles, self.anchors) = Default::default();
        let needs_start = self.in_document || self.directives()?;
        self.in_document = true;
        match self.tokens.sign {
            Sign::DocumentStart => self.pass()?,
            _ if needs_start => return Err(self.tokens.error(INVALID)),
            _ => return self.node(Context::Block).map(Some),
        }
        use Sign::{DocumentEnd, DocumentStart, OtherDirective, TagDirective, TextEnd, Version};
        Ok(Some(match self.tokens.sign {
            DocumentStart
            | DocumentEnd
            | TextEnd
            | Version { .. }
            | TagDirective
            | OtherDirective => Node::empty(self.end),
            _ => self.node(Context::Block)?,
        }))
    }

    /// Reads the lines with `%` before a document, and tells whether there are any.
    fn directives(&mut self) -> Result<bool, SyntaxError> {
        let (tokens, mut any, mut has_version) = (&mut self.tokens, false, false);
        loop {
            let is_valid = match tokens.sign {
                Sign::Version { is_known } => {
                    is_known && !std::mem::replace(&mut has_version, true)
                }
                Sign::TagDirective => {
                    let (handle, prefix) = (take(&mut tokens.handle), take(&mut tokens.text));
                    self.handles.insert(handle, prefix).is_none()
                }
                Sign::OtherDirective => true,
                _ => return Ok(any),
            };
            if !is_valid {
                return Err(tokens.error(INVALID));
            }
            any = true;
            tokens.advance()?;
        }
    }

    /// The next item of a list or key of a map, unless that ends here.
    pub fn inside(&mut self, open: &mut Open) -> Result<Option<Node<'t>>, SyntaxError> {
        use Sign::{Colon, Dash, Key, Outdent};
        let is_first = std::mem::replace(&mut open.is_empty, false);
        let (mark, ends, context): (_, &[_], _) = match (open.layout, self.tokens.sign) {
            (Layout::Indented, Key | Colon) => (Key, &[Key, Colon, Outdent], Context::BlockMap),
            (Layout::Dashes, Dash) => (Dash, &[Dash, Outdent], Context::Block),
            (Layout::DashesUnderKey, Dash) => (Dash, &[Dash, Key, Colon, Outdent], Context::Block),
            (Layout::Indented | Layout::Dashes, Outdent) => {
                return self.tokens.advance().map(|()| None);
            }
            (Layout::Indented | Layout::Dashes, _) => return Err(self.tokens.error(BAD_INDENT)),
            (Layout::Pair, _) if is_first => (Key, &AFTER_KEY, Context::Brackets),
            (Layout::Pair | Layout::DashesUnderKey, _) => return Ok(None),
            (Layout::Brackets | Layout::Braces, _) => return self.inside_brackets(open, is_first),
        };
        self.after(mark, ends, context).map(Some)
    }

    fn inside_brackets(
        &mut self,
        open: &mut Open,
        is_first: bool,
    ) -> Result<Option<Node<'t>>, SyntaxError> {
        let is_map = open.layout == Layout::Braces;
        let close = match is_map {
            true => Sign::CloseBrace,
            false => Sign::CloseBracket,
        };
        let is_separated = is_first || self.tokens.skip(Sign::Comma)?;
        open.is_key_alone = false;
        Ok(Some(match self.tokens.sign {
            sign if sign == close => return self.pass().map(|()| None),
            _ if !is_separated => return Err(self.tokens.error(BAD_BRACKETS)),
            Sign::Key | Sign::Colon if is_map => {
                self.after(Sign::Key, &AFTER_KEY, Context::Brackets)?
            }
            Sign::Key => Node {
                kind: Kind::Nested(Layout::Pair),
                at: self.tokens.at.clone(),
                ..Node::empty(0)
            },
            _ => {
                open.is_key_alone = true;
                self.node(Context::Brackets)?
            }
        }))
    }

    /// The value of the key that was just read.
    pub fn value(&mut self, map: &Open) -> Result<Node<'t>, SyntaxError> {
        use Sign::{Colon, Key, Outdent};
        match map.layout {
            _ if self.tokens.sign != Colon || map.is_key_alone => {
                Ok(Node::empty(self.tokens.at.start))
            }
            Layout::Indented => self.after(Colon, &[Key, Colon, Outdent], Context::BlockMap),
            _ => self.after(Colon, &AFTER_KEY[1..], Context::Brackets),
        }
    }

    /// The value after a `mark`, which may be left out. It is empty if one of `ends` comes first.
    fn after(
        &mut self,
        mark: Sign,
        ends: &[Sign],
        context: Context,
    ) -> Result<Node<'t>, SyntaxError> {
        let mark_end = self.tokens.at.end;
        self.tokens.skip(mark)?;
        if !ends.contains(&self.tokens.sign) {
            self.node(context)
        } else if mark == Sign::Key {
            Ok(Node::empty(self.tokens.at.start))
        } else {
            Ok(Node::empty(mark_end))
        }
    }

    fn node(&mut self, context: Context) -> Result<Node<'t>, SyntaxError> {
        let mut node = Node::empty(0);
        let has_properties = matches!(self.tokens.sign, Sign::Anchor | Sign::Tag);
        if has_properties {
            self.properties(&mut node)?;
        }
        let (tokens, in_block) = (&mut self.tokens, context != Context::Brackets);
        node.kind = match tokens.sign {
            sign @ (Sign::Plain | Sign::Quoted) => {
                node.text = take(&mut tokens.text);
                match sign {
                    Sign::Plain => Kind::Plain,
                    _ => Kind::Quoted,
                }
            }
            Sign::Alias if !has_properties => {
                let anchor = self.anchors.get(&*tokens.text);
                node.anchor = *anchor.ok_or_else(|| tokens.error(NO_ANCHOR))?;
                Kind::Alias
            }
            Sign::OpenBracket => Kind::Nested(Layout::Brackets),
            Sign::OpenBrace => Kind::Nested(Layout::Braces),
            Sign::ListIndent if in_block => Kind::Nested(Layout::Dashes),
            Sign::MapIndent if in_block => Kind::Nested(Layout::Indented),
            Sign::Dash if context == Context::BlockMap => {
                (node.kind, node.at) = (Kind::Nested(Layout::DashesUnderKey), tokens.at.clone());
                self.end = node.at.end;
                return Ok(node);
            }
            _ if has_properties => return Ok(node),
            _ if in_block => return Err(tokens.error(INVALID)),
            _ => return Err(tokens.error(BAD_BRACKETS)),
        };
        node.at = tokens.at.clone();
        self.pass()?;
        Ok(node)
    }

    /// Reads an anchor and a tag, in either order, and places the node at their end.
    fn properties(&mut self, node: &mut Node<'t>) -> Result<(), SyntaxError> {
        loop {
            match self.tokens.sign {
                Sign::Anchor if node.anchor == 0 => {
                    self.anchor_count += 1;
                    node.anchor = self.anchor_count;
                    self.anchors
                        .insert(take(&mut self.tokens.text), node.anchor);
                }
                Sign::Tag if node.tag.is_none() => {
                    node.tag = Some(Tag::new(&self.tokens, &self.handles)?);
                }
                _ => return Ok(()),
            }
            node.at = self.tokens.at.end..self.tokens.at.end;
            self.tokens.advance()?;
        }
    }

    /// Passes a token that is part of a value.
    fn pass(&mut self) -> Result<(), SyntaxError> {
        if !self.tokens.at.is_empty() {
            self.end = self.tokens.at.end;
        }
        self.tokens.advance()
    }
}

/// What ends a key between brackets. All but the first end a value too.
const AFTER_KEY: [Sign; 4] = [
    Sign::Colon,
    Sign::Comma,
    Sign::CloseBracket,
    Sign::CloseBrace,
];
