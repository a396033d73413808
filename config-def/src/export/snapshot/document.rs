//! Takes the JSON of an exported schema apart, and says where it is not as the format has it.

use crate::declare::Written;
use crate::format::entries::{Content, EntryId, Marks};
use crate::report::Problem;
use crate::report::messages::snapshot::SnapshotMessage;
use crate::report::secrecy::Shown;
use crate::schema::Str;
use crate::source::contents::Contents;

pub(super) type Read<T> = Result<T, Problem>;

/// One value of the document.
#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    pub contents: &'a Contents,
    pub entry: EntryId,
}

/// An object, with the members that nobody has asked for yet.
pub(super) struct Object<'a> {
    whole: Element<'a>,
    members: Vec<Element<'a>>,
}

impl<'a> Element<'a> {
    pub fn problem(self, message: SnapshotMessage) -> Problem {
        Problem::of(message).with_origin(self.contents.origin(self.entry))
    }

    pub fn expected(self, what: &'static str) -> Problem {
        self.problem(SnapshotMessage::Expected(what))
    }

    /// Its name in the object that holds it.
    pub fn name(self) -> &'a str {
        self.contents.store.key(self.entry)
    }

    pub fn is_object(self) -> bool {
        self.content() == Content::Table
    }

    fn content(self) -> Content {
        self.contents.store[self.entry].content
    }

    fn is_string(self) -> bool {
        self.contents.store[self.entry]
            .marks
            .contains(Marks::QUOTED)
    }

    fn children(self) -> impl Iterator<Item = Self> {
        (self.contents.store.children(self.entry)).map(move |entry| Self { entry, ..self })
    }

    /// The text of a string, a number or a boolean.
    pub fn scalar(self) -> Read<&'a str> {
        match self.content() {
            Content::Text => Ok(self.contents.store.text(self.entry).expose()),
            _ => Err(self.expected("a string or a number")),
        }
    }

    pub fn string(self) -> Read<String> {
        let text = self.scalar().ok().filter(|_| self.is_string());
        text.map(String::from)
            .ok_or_else(|| self.expected("a string"))
    }

    pub fn text(self) -> Read<Str> {
        self.string().map(Str::from)
    }

    /// A number or a boolean.
    pub fn bare<T: std::str::FromStr>(self, what: &'static str) -> Read<T> {
        let text = self.scalar().ok().filter(|_| !self.is_string());
        (text.and_then(|text| text.parse().ok())).ok_or_else(|| self.expected(what))
    }

    pub fn boolean(self) -> Read<bool> {
        self.bare("true or false")
    }

    pub fn character(self) -> Read<char> {
        (self.string()?.parse()).map_err(|_| self.expected("one character"))
    }

    /// The value that a string names.
    pub fn word<T: Clone>(self, words: &[(&'static str, T)]) -> Read<T> {
        let text = self.string()?;
        let found = words.iter().find(|(name, _)| *name == text);
        found.map(|(_, value)| value.clone()).ok_or_else(|| {
            let valid = words.iter().map(|(name, _)| *name).collect();
            self.problem(SnapshotMessage::UnknownWord(Shown::name(&text), valid))
        })
    }

    pub fn list<T>(self, read: impl FnMut(Self) -> Read<T>) -> Read<Vec<T>> {
        match self.content() {
            Content::List => self.children().map(read).collect(),
            _ => Err(self.expected("a list")),
        }
    }

    pub fn members(self) -> Read<Vec<Self>> {
        match self.content() {
            Content::Table => Ok(self.children().collect()),
            _ => Err(self.expected("an object")),
        }
    }

    /// Reads an object through `read`, which must ask for every member that it has.
    pub fn object<T>(self, read: impl FnOnce(&mut Object<'a>) -> Read<T>) -> Read<T> {
        let mut object = Object {
            whole: self,
            members: self.members()?,
        };
        let value = read(&mut object)?;
        match object.members.first() {
            Some(unknown) => {
                Err(unknown.problem(SnapshotMessage::UnknownMember(Shown::name(unknown.name()))))
            }
            None => Ok(value),
        }
    }

    /// Any value, as a default.
    pub fn written(self) -> Written {
        self.contents.store.written(self.entry)
    }
}

impl<'a> Object<'a> {
    pub fn has(&self, name: &str) -> bool {
        self.members.iter().any(|member| member.name() == name)
    }

    pub fn optional<T>(
        &mut self,
        name: &str,
        read: impl FnOnce(Element<'a>) -> Read<T>,
    ) -> Read<Option<T>> {
        let place = self.members.iter().position(|member| member.name() == name);
        place
            .map(|place| read(self.members.remove(place)))
            .transpose()
    }

    pub fn required<T>(
        &mut self,
        name: &'static str,
        read: impl FnOnce(Element<'a>) -> Read<T>,
    ) -> Read<T> {
        (self.optional(name, read)?)
            .ok_or_else(|| self.whole.problem(SnapshotMessage::MissingMember(name)))
    }

    pub fn text(&mut self, name: &str) -> Read<Option<Str>> {
        self.optional(name, Element::text)
    }

    pub fn string(&mut self, name: &str) -> Read<Option<String>> {
        self.optional(name, Element::string)
    }

    /// A boolean that is `false` unless it is written.
    pub fn flag(&mut self, name: &str) -> Read<bool> {
        Ok(self.optional(name, Element::boolean)?.unwrap_or(false))
    }

    /// A list that is empty unless it is written.
    pub fn list<T>(
        &mut self,
        name: &str,
        read: impl FnMut(Element<'a>) -> Read<T>,
    ) -> Read<Vec<T>> {
        Ok(self
            .optional(name, |list| list.list(read))?
            .unwrap_or_default())
    }
}
