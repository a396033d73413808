//! Expands `${NAME}` and its forms with a fallback in the lines of a `.env` file, as Compose does.
//!
//! References such as `${env:NAME}` are left for the merge, which resolves only those that win.

use crate::format::dotenv::{Line, Quote};
use crate::limits::{FILE_BYTES, NESTING};
use crate::report::messages::reference::ReferenceMessage;
use crate::report::secrecy::{self, Raw, Sensitivity, Shown};
use crate::source::contents::Author;
use crate::source::environment::comparable;
use crate::source::reference::{References, syntax};
use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

/// The value of one line.
#[derive(Clone, Default)]
pub(super) struct Expanded<'t> {
    pub text: Cow<'t, str>,
    /// A variable that may hold a secret has gone into the text.
    pub hidden: bool,
    /// The first thing in it that other readers of `.env` files would take differently.
    pub warning: Option<ReferenceMessage>,
    /// The references in the text that are left for the merge. All else is final.
    references: Vec<Range<usize>>,
    /// The value stood in single quotes, so a line that uses it gets its references as plain text.
    is_literal: bool,
}

/// Expands the lines of one file, in order.
pub(super) struct Expander<'a, 't> {
    references: &'a References,
    author: Author,
    /// Tells whether the key that a variable sets is hidden.
    is_secret: &'a dyn Fn(&str) -> bool,
    /// A line that failed fails only the lines that use it.
    earlier: HashMap<Cow<'t, str>, Result<Expanded<'t>, ReferenceMessage>>,
    /// The bytes that variables have given so far. They are limited, since a few lines could otherwise
    /// expand to any amount of text.
    given: usize,
}

/// The value of a variable, or `None` if it is not set.
type NameValue<'t> = Option<Expanded<'t>>;

impl<'t> Expanded<'t> {
    /// The value of a line that has no `$`.
    pub fn unchanged(line: &Line<'t>) -> Self {
        Self {
            text: line.text(),
            ..Self::default()
        }
    }

    pub fn has_references(&self) -> bool {
        !self.references.is_empty()
    }

    /// Escapes each `${` outside the references, so that the resolver leaves the final parts alone.
    pub fn escape_for_resolver(&mut self) -> Result<(), ReferenceMessage> {
        let (mut escaped, mut end) = (String::new(), 0);
        for reference in self.references.drain(..) {
            escaped += &syntax::escape(&self.text[end..reference.start]);
            if escaped.ends_with('$') {
                return Err(ReferenceMessage::DollarBeforeReference);
            }
            end = reference.end;
            escaped += &self.text[reference];
        }
        self.text = (escaped + &syntax::escape(&self.text[end..])).into();
        Ok(())
    }

    fn push(&mut self, written: &str, quote: Quote) {
        self.text.to_mut().push_str(&quote.unescape(written));
    }

    fn push_value(&mut self, value: Self) {
        let offset = self.text.len();
        let references = value.references.iter().filter(|_| !value.is_literal);
        self.references
            .extend(references.map(|range| range.start + offset..range.end + offset));
        self.text.to_mut().push_str(&value.text);
        self.warning = self.warning.take().or(value.warning);
    }
}

impl<'a, 't> Expander<'a, 't> {
    pub fn new(
        references: &'a References,
        author: Author,
        is_secret: &'a dyn Fn(&str) -> bool,
    ) -> Self {
        Self {
            references,
            author,
            is_secret,
            earlier: HashMap::new(),
            given: 0,
        }
    }

    /// The value of the next line, which later lines can then use.
    pub fn expand(&mut self, line: &Line<'t>) -> Result<Expanded<'t>, ReferenceMessage> {
        let expanded = if line.body().contains('$') {
            let mut expanded = Expanded {
                is_literal: line.quote.is_single(),
                ..Expanded::default()
            };
            self.scan(line, line.body(), 0, &mut expanded)
                .map(|()| expanded)
        } else {
            Ok(Expanded::unchanged(line))
        };
        if line.has_value() {
            self.earlier
                .insert(comparable(line.name()), expanded.clone());
        }
        expanded
    }

    /// Appends a part of a line's value, which lies inside `depth` fallbacks.
    fn scan(
        &mut self,
        line: &Line<'t>,
        mut written: &str,
        depth: u8,
        out: &mut Expanded<'t>,
    ) -> Result<(), ReferenceMessage> {
        if depth > NESTING {
            return Err(ReferenceMessage::TooDeep);
        }
        while let Some(dollar) = line.quote.find_dollar(written) {
            out.push(&written[..dollar], line.quote);
            written = self.after_dollar(line, &written[dollar..], depth, out)?;
        }
        out.push(written, line.quote);
        Ok(())
    }

    /// Appends what the `$` at the start of `written` begins. Gives the rest.
    fn after_dollar<'w>(
        &mut self,
        line: &Line<'t>,
        written: &'w str,
        depth: u8,
        out: &mut Expanded<'t>,
    ) -> Result<&'w str, ReferenceMessage> {
        let (rest, is_literal) = (&written[1..], line.quote.is_single());
        if let Some(reference) = self.reference_at(written) {
            if reference.body.is_none() && !is_literal {
                return Err(ReferenceMessage::Malformed);
            }
            let start = out.text.len();
            out.push(reference.written, line.quote);
            out.references.push(start..out.text.len());
            return Ok(&written[reference.written.len()..]);
        }
        // Text in single quotes is not expanded, but the merge still resolves its references. So `$${`
        // before a reference is an escape there too.
        let may_escape =
            !is_literal || (self.references.are_on() && self.reference_at(rest).is_some());
        if let Some(rest) = rest.strip_prefix("${").filter(|_| may_escape) {
            out.text.to_mut().push_str("${");
            return Ok(rest);
        }
        if let Some(inside) = rest.strip_prefix('{').filter(|_| !is_literal) {
            let end = syntax::closing_brace(inside).ok_or(ReferenceMessage::Malformed)?;
            self.substitute(line, &inside[..end], depth, out)?;
            return Ok(&inside[end + 1..]);
        }
        if !is_literal && out.warning.is_none() {
            out.warning = self.doubt(line, rest);
        }
        out.text.to_mut().push('$');
        Ok(rest)
    }

    /// The reference that a text starts with. Only the name of a provider may be followed by just a
    /// colon, and an unknown name in capitals is taken for that of a variable.
    fn reference_at<'w>(&self, written: &'w str) -> Option<syntax::Reference<'w>> {
        let reference = syntax::reference_at(written)?;
        let name = reference.provider;
        let has_operator = written["${:".len() + name.len()..].starts_with(['-', '+', '?']);
        let is_provider = self.references.provider(name).is_some() || !syntax::is_in_capitals(name);
        (is_provider && !has_operator).then_some(reference)
    }

    /// The warning for a `$` that stays, if other readers would replace it. `rest` follows the `$`.
    fn doubt(&self, line: &Line<'t>, rest: &str) -> Option<ReferenceMessage> {
        if rest.starts_with('$') {
            return Some(ReferenceMessage::DoubleDollar);
        }
        let (name, _) = split_name(rest)?;
        let in_environment = || {
            self.author == Author::User
                && self.references.may_read(name)
                && self.references.environment.get(name).is_some()
        };
        (self.earlier.contains_key(&*comparable(name)) || in_environment()).then(|| {
            ReferenceMessage::BareName {
                name: self.shown(line, name),
            }
        })
    }

    /// Appends what `${inside}` gives.
    fn substitute(
        &mut self,
        line: &Line<'t>,
        inside: &str,
        depth: u8,
        out: &mut Expanded<'t>,
    ) -> Result<(), ReferenceMessage> {
        let (name, rest) = split_name(inside).ok_or(ReferenceMessage::Malformed)?;
        let after_colon = rest.strip_prefix(':');
        let (operator, operand) = match after_colon.unwrap_or(rest).split_at_checked(1) {
            Some((operator @ ("-" | "+" | "?"), operand)) => (operator, operand),
            _ if rest.is_empty() => ("", ""),
            _ => return Err(ReferenceMessage::Malformed),
        };
        let value = self.look_up(line, name)?;
        out.hidden |= self.hides(name) || value.as_ref().is_some_and(|value| value.hidden);
        // With a colon, an empty variable counts as unset.
        let value = value.filter(|value| after_colon.is_none() || !value.text.is_empty());
        match (operator, value) {
            ("+", Some(_)) | ("-", None) => return self.scan(line, operand, depth + 1, out),
            ("+", None) => {}
            (_, Some(value)) => out.push_value(value),
            ("?", None) => {
                let name = self.shown(line, name);
                let why = if name == Shown::HIDDEN {
                    Shown::HIDDEN
                } else {
                    Shown::foreign(operand)
                };
                return Err(ReferenceMessage::Required { name, why });
            }
            (_, None) => {
                return Err(ReferenceMessage::Undefined {
                    name: self.shown(line, name),
                });
            }
        }
        Ok(())
    }

    /// The value of a variable: from the environment where that may be read, or else from an earlier
    /// line.
    fn look_up(&mut self, line: &Line<'t>, name: &str) -> Result<NameValue<'t>, ReferenceMessage> {
        if self.given > FILE_BYTES {
            return Err(ReferenceMessage::TooMuchText);
        }
        let may_read = self.author == Author::User && self.references.may_read(name);
        let outer = may_read
            .then(|| self.references.environment.get(name))
            .flatten();
        let value = match (outer, self.earlier.get(&*comparable(name))) {
            (Some(outer), _) => match outer.into_string() {
                Ok(text) => Expanded {
                    text: text.into(),
                    ..Expanded::default()
                },
                Err(_) => {
                    return Err(ReferenceMessage::VariableNotUnicode {
                        name: self.shown(line, name),
                    });
                }
            },
            (None, Some(Ok(earlier))) => {
                let inherit =
                    |warning: &ReferenceMessage| warning.inherited_from(Shown::name(name));
                Expanded {
                    warning: earlier.warning.as_ref().map(inherit),
                    ..earlier.clone()
                }
            }
            (None, Some(Err(error))) => return Err(error.inherited_from(Shown::name(name))),
            (None, None) if may_read => return Ok(None),
            (None, None) if self.author == Author::Project => {
                return Err(ReferenceMessage::InProjectFile);
            }
            (None, None) => {
                return Err(ReferenceMessage::VariableDenied {
                    name: self.shown(line, name),
                });
            }
        };
        self.given += value.text.len() + size_of_val(&value.references[..]);
        if self.given > FILE_BYTES {
            return Err(ReferenceMessage::TooMuchText);
        }
        Ok(Some(value))
    }

    /// Whether the value of a variable must not be shown.
    fn hides(&self, name: &str) -> bool {
        !secrecy::is_plain_key(name) || (self.is_secret)(name)
    }

    /// A name that stands in a line's value. It may be a piece of a password that happens to have a
    /// `$`, so it shows only if it is in capitals or would show as a part of that value.
    fn shown(&self, line: &Line<'t>, name: &str) -> Shown {
        let is_visible = || {
            let revealed = secrecy::reveal(Raw::new(line.body()), Sensitivity::ByLook);
            !self.hides(line.name()) && revealed.contains(name)
        };
        match syntax::is_in_capitals(name) || is_visible() {
            true => Shown::name(name),
            false => Shown::HIDDEN,
        }
    }
}

/// The name of a variable that starts a text, and the rest.
fn split_name(text: &str) -> Option<(&str, &str)> {
    let end = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let (name, rest) = text.split_at(end.unwrap_or(text.len()));
    name.starts_with(|c: char| !c.is_ascii_digit())
        .then_some((name, rest))
}
