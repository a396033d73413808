//! Replaces the references in the values that have won.

use super::builtin::{self, Builtin};
use super::syntax::{self, Piece, Reference};
use super::{Provider, References};
use crate::limits::FILE_BYTES;
use crate::report::messages::reference::ReferenceMessage;
use crate::report::secrecy::{Mask, Shown};
use crate::source::contents::Author;
use crate::source::disk::Disk;

/// Resolves the references of one load.
pub(crate) struct Resolver<'a> {
    references: &'a References,
    builtin: Builtin<'a>,
    /// The bytes that references have given so far. They are limited, since a few references could
    /// otherwise expand to any amount of text.
    given: usize,
}

/// What the merge knows of the key and the source that hold a value.
#[derive(Clone, Copy)]
pub(crate) struct Holder {
    pub secret: bool,
    /// The value lies in a map or a `Value`, so it may be meant for another program.
    pub free_form: bool,
    /// The field has `references = false`.
    pub keeps_references: bool,
    /// The value is from a file other than `.env`.
    pub in_file: bool,
    pub author: Author,
}

/// What becomes of a value.
pub(crate) enum Resolution {
    Unchanged,
    /// It is unchanged, and this warning says that it may have been meant as a reference.
    Doubtful(ReferenceMessage),
    /// The new text is final. It is hidden if a reference gave any of it.
    Replaced {
        text: String,
        hidden: bool,
    },
}

impl<'a> Resolver<'a> {
    pub fn new(references: &'a References, disk: Disk) -> Self {
        Self {
            references,
            builtin: Builtin::new(references, disk),
            given: 0,
        }
    }

    /// Resolves the references in a winning text. A text without a `$` is always unchanged, and one
    /// that is marked as resolved must not be passed.
    pub fn resolve(&mut self, text: &str, holder: Holder) -> Result<Resolution, ReferenceMessage> {
        if holder.keeps_references {
            return Ok(Resolution::Unchanged);
        }
        let (mut resolved, mut hidden) = (String::new(), false);
        for piece in syntax::pieces(text) {
            let (written, value) = match piece {
                Piece::Text(text) => (text, None),
                Piece::Word { written, word } => (written, self.variable(word, None, holder)?),
                Piece::Reference(reference) => (reference.written, self.value(&reference, holder)?),
            };
            self.count(value.as_ref().map_or(0, String::len))?;
            hidden |= value.is_some();
            resolved.push_str(value.as_deref().unwrap_or(written));
        }
        if hidden || (self.references.are_on() && resolved != text) {
            return Ok(Resolution::Replaced {
                text: resolved,
                hidden,
            });
        }
        self.judge_unchanged(text, holder)
    }

    /// The value of a secret whose `variable`, which ends in `_FILE`, holds this `path`.
    pub fn read_named_file(
        &self,
        path: &str,
        variable: Shown,
    ) -> Result<Resolution, ReferenceMessage> {
        // People put the secret itself in such a variable, so the message does not have the path.
        match self.builtin.disk.value(path.as_ref()) {
            Ok(text) => Ok(Resolution::Replaced { text, hidden: true }),
            Err(reason) => Err(ReferenceMessage::NamedFile { variable, reason }),
        }
    }

    /// Checks a text in which nothing was replaced. If all of it looks like a placeholder, that is an
    /// error for a secret and may be a warning otherwise.
    fn judge_unchanged(&self, text: &str, holder: Holder) -> Result<Resolution, ReferenceMessage> {
        let (name, has_dash) = match syntax::only_piece(text) {
            Some(Piece::Word { .. }) if holder.secret => return Err(ReferenceMessage::Placeholder),
            Some(Piece::Word { word, .. }) => word
                .split_once('-')
                .map_or((word, false), |(name, _)| (name, true)),
            Some(Piece::Reference(reference)) if fallback_of(&reference).is_some() => {
                (reference.provider, false)
            }
            _ => return Ok(Resolution::Unchanged),
        };
        Ok(match (self.references.builtin, has_dash) {
            _ if !syntax::is_in_capitals(name) || holder.free_form => Resolution::Unchanged,
            (true, true) => Resolution::Doubtful(ReferenceMessage::FallbackWithoutColon),
            (false, false) if holder.in_file => Resolution::Doubtful(ReferenceMessage::NotResolved),
            _ => Resolution::Unchanged,
        })
    }

    /// What `${name}` or `${name:-fallback}` gives, or `None` if it is plain text to this loader.
    fn variable(
        &self,
        name: &str,
        fallback: Option<&str>,
        holder: Holder,
    ) -> Result<Option<String>, ReferenceMessage> {
        if !self.references.builtin || !syntax::is_in_capitals(name) {
            return Ok(None);
        }
        self.admit(holder)?;
        self.builtin.variable(name, fallback).map(Some)
    }

    /// What a reference gives, or `None` if it is plain text to this loader.
    fn value(
        &mut self,
        reference: &Reference<'_>,
        holder: Holder,
    ) -> Result<Option<String>, ReferenceMessage> {
        let (references, name) = (self.references, reference.provider);
        let body = reference.body.ok_or(ReferenceMessage::Unclosed);
        if let Some(own) = references.provider(name) {
            self.admit(holder)?;
            return ask(own, name, body?).map(Some);
        }
        match (builtin::NAMES.contains(&name), references.builtin) {
            (true, true) => {
                self.admit(holder)?;
                self.builtin.get(name, body?).map(Some)
            }
            (true, false) if holder.free_form => Ok(None),
            (true, false) => Err(ReferenceMessage::TurnedOff {
                provider: Shown::own(name),
            }),
            (false, _) if syntax::is_in_capitals(name) && fallback_of(reference).is_some() => {
                self.variable(name, fallback_of(reference), holder)
            }
            (false, true) if body.is_err() && syntax::is_in_capitals(name) => body.map(|_| None),
            (false, _) if references.are_on() => Err(self.no_provider(name, holder)),
            (false, _) => Ok(None),
        }
    }

    /// Whether one more reference may be read for this holder.
    fn admit(&self, holder: Holder) -> Result<(), ReferenceMessage> {
        match holder.author {
            Author::Project => Err(ReferenceMessage::InProjectFile),
            Author::User if self.given > FILE_BYTES => Err(ReferenceMessage::TooMuchText),
            Author::User => Ok(()),
        }
    }

    fn count(&mut self, bytes: usize) -> Result<(), ReferenceMessage> {
        self.given += bytes;
        match bytes > 0 && self.given > FILE_BYTES {
            true => Err(ReferenceMessage::TooMuchText),
            false => Ok(()),
        }
    }

    fn no_provider(&self, name: &str, holder: Holder) -> ReferenceMessage {
        let builtin = builtin::NAMES
            .into_iter()
            .filter(|_| self.references.builtin);
        let own = self
            .references
            .providers
            .iter()
            .map(|(name, _)| name.as_str());
        ReferenceMessage::NoProvider {
            // In a secret, the name may be a piece of a password that happens to have a `${`.
            provider: if holder.secret {
                "of that name".into()
            } else {
                Shown::name(name)
            },
            known: builtin.chain(own).map(Shown::own).collect(),
        }
    }
}

/// The `text` of `${NAME:-text}`.
fn fallback_of<'a>(reference: &Reference<'a>) -> Option<&'a str> {
    reference.body?.strip_prefix('-')
}

fn ask(own: &dyn Provider, name: &str, body: &str) -> Result<String, ReferenceMessage> {
    own.get(body).map_err(|error| {
        let error = error.to_string();
        // The provider's error may quote the reference, and with it a fallback or a password.
        let mut mask = Mask::new(&error);
        mask.hide_parts(&format!("${{{body}"));
        ReferenceMessage::Provider {
            provider: Shown::own(name),
            error: Shown::foreign(&mask.finish()),
        }
    })
}
