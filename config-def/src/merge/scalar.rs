//! Picks the winner among single values, reads it, and applies the declared rules.

use super::text::Whole;
use super::{Claim, Flags, Merger, NodeId, Outcome};
use crate::format::entries::{Content, Marks};
use crate::name::suggest;
use crate::report::Layer;
use crate::report::messages::{Reason, ValueMessage};
use crate::report::secrecy::Shown;
use crate::scalar::{self, Number, Numeric, Unit};
use crate::schema::{Kind, Rules, ValidVariants, Variant};

/// Why a text is not valid, and what its writer may have meant.
struct Mistake(Reason, Option<Shown>);

/// What a valid text reads as.
enum ValidText {
    Value(Outcome),
    /// This part of the text itself.
    Part(std::ops::Range<usize>),
    /// Another spelling of the text.
    Respelled(String),
}

impl From<Reason> for Mistake {
    fn from(reason: Reason) -> Self {
        Self(reason, None)
    }
}

impl Merger<'_> {
    pub(super) fn merge_scalar(&mut self, node: NodeId) -> Outcome {
        let graph = self.graph;
        let Some(winner) = self.strongest_claim(node) else {
            let field = &graph[self.tree[node].field];
            let default = (field.default.as_ref()).filter(|_| {
                self.tree[node].is_whole_field() && !field.attributes().default_is_verbatim
            });
            // A literal default needs no entry, unless it is verbatim or may hold a reference.
            return match default
                .and_then(|default| default.literal_text())
                .filter(|text| !text.contains('$'))
            {
                Some(text) if self.means_none(node, text) => Outcome::Null,
                Some(text) => self.read(node, None, text.into()),
                None => {
                    let mut claims = Vec::new();
                    let outcome = self.add_default(node, &mut claims);
                    outcome
                        .or_else(|| Some(self.read_claim(node, claims.pop()?)))
                        .unwrap_or(Outcome::Absent)
                }
            };
        };
        self.read_claim(node, winner)
    }

    fn strongest_claim(&mut self, node: NodeId) -> Option<Claim> {
        let mut claims = self
            .tree
            .claims(node)
            .filter(|&claim| self.counts(node, claim));
        let (first, second) = (claims.next(), claims.next());
        drop(claims);
        if second.is_none() {
            return first;
        }
        let mut claims = self.spare.pop().unwrap_or_default();
        self.collect(node, &mut claims);
        self.compare_rivals(node, &claims);
        let winner = claims.drain(..).next_back();
        self.spare.push(claims);
        winner
    }

    fn read_claim(&mut self, node: NodeId, winner: Claim) -> Outcome {
        self.tree.set_winner(node, Some(winner));
        let store = &self.tree.contents.store;
        if winner.is_opaque(store) {
            return Outcome::Opaque;
        } else if let Some(tag) = winner.tag(store) {
            if matches!(self.tree.kind(node), Kind::Choice(_))
                && store[winner.entry].content == Content::Bare
            {
                return self.read(node, Some(winner), ValueText::Own(tag.to_owned()));
            }
            self.warn_of_unread_tags(node, &[winner]);
        }
        match self.settle(node, winner) {
            Whole::Text(span) => {
                let text = &self.tree.contents.store[span];
                if let Some(reason) = self.serde_would_drop(node, winner, text) {
                    return self.reject(node, winner.entry, reason);
                }
                let infinity = self.overflown_float(node, winner, text);
                self.read(
                    node,
                    Some(winner),
                    infinity.map_or(ValueText::Stored(span), ValueText::Own),
                )
            }
            Whole::Null => Outcome::Null,
            Whole::Failed => Outcome::Invalid,
            Whole::List | Whole::Keys => match self.duration_table(node, winner) {
                Some(text) => self.read(node, Some(winner), ValueText::Own(text)),
                None => self.reject(node, winner.entry, Reason::NotSingle),
            },
        }
    }

    /// Reads a text as the node's type and applies the rules. There is no winner for a literal default.
    #[inline(never)]
    pub(super) fn read(
        &mut self,
        node: NodeId,
        winner: Option<Claim>,
        source: ValueText<'_>,
    ) -> Outcome {
        let (graph, store) = (self.graph, &self.tree.contents.store);
        let (kind, rules) = (
            &graph[self.tree[node].ty].kind,
            graph[self.tree[node].field].rules.as_deref(),
        );
        let text = match &source {
            ValueText::Stored(span) => &store[*span],
            ValueText::Default(text) => text,
            ValueText::Own(text) => text.as_str(),
        };
        if let Some(winner) = winner.filter(|_| self.position.in_untagged_enum) {
            self.trial.conversions += usize::from(
                self.is_conversion(winner, kind, text)
                    || self.serde_would_refuse(node, winner, text),
            );
        }
        let mut reading = match self.read_text(node, winner, kind, text) {
            Ok(reading) => reading,
            Err(Mistake(reason, suggestion)) => {
                self.tree[node].outcome = Outcome::Invalid;
                self.found
                    .problems
                    .push(self.tree.invalid(node, reason, suggestion));
                return Outcome::Invalid;
            }
        };
        let broken =
            rules.and_then(|rules| self.apply_rules(node, rules, text, &mut reading).err());
        let outcome = match (reading, &source) {
            (ValidText::Value(outcome), _) => outcome,
            (ValidText::Part(part), ValueText::Stored(span)) => Outcome::Text(span.part(part)),
            (ValidText::Part(part), ValueText::Default(_)) if part.len() == text.len() => {
                Outcome::DefaultText
            }
            (ValidText::Part(part), _) => {
                let part = text[part].to_owned();
                Outcome::Text(self.tree.contents.store.add_text(&part))
            }
            (ValidText::Respelled(text), _) => {
                Outcome::Text(self.tree.contents.store.add_text(&text))
            }
        };
        self.tree[node].outcome = outcome;
        if let Some(Mistake(reason, suggestion)) = broken {
            self.break_rule(node, reason, suggestion);
        } else if let (Outcome::Choice(index), Kind::Choice(id)) = (outcome, kind) {
            self.warn_of_variant(node, &graph[*id].variants[index as usize]);
        }
        outcome
    }

    /// Reports a value that fits its type but breaks a rule. The node keeps it, for a form to show.
    pub(super) fn break_rule(&mut self, node: NodeId, reason: Reason, suggestion: Option<Shown>) {
        self.found
            .problems
            .push(self.tree.invalid(node, reason, suggestion));
        self.tree[node].flags |= Flags::REJECTED;
    }

    fn read_text(
        &self,
        node: NodeId,
        winner: Option<Claim>,
        kind: &Kind,
        text: &str,
    ) -> Result<ValidText, Mistake> {
        let has = |marks| winner.is_some_and(|winner| winner.has(marks, &self.tree.contents.store));
        let misread = |misread: scalar::Misread| {
            Mistake(
                Reason::Misread(misread),
                misread.suggestion(text).map(|near| Shown::name(&near)),
            )
        };
        let without_space = |start: &str| {
            text.len() - start.len()..text.len() - start.len() + start.trim_end().len()
        };
        Ok(match kind {
            Kind::Bool => ValidText::Value(Outcome::Bool(
                scalar::boolean(text.trim()).map_err(misread)?,
            )),
            Kind::Number(numeric) => {
                let unit = matches!(numeric, Numeric::Duration | Numeric::Size)
                    .then(|| self.written_unit(node, winner, *numeric));
                ValidText::Value(Outcome::Number(
                    numeric.read(text, unit.flatten()).map_err(misread)?,
                ))
            }
            Kind::Choice(id) => {
                let valid = self.graph[*id].valid(self.tree.field(node).rules());
                let index = valid
                    .find_even_if_excluded(text)
                    .ok_or_else(|| not_a_variant(valid, text))?;
                ValidText::Value(Outcome::Choice(index as u32))
            }
            Kind::Char if text.chars().count() == 1 => ValidText::Part(0..text.len()),
            Kind::Char if text.trim().chars().count() == 1 => {
                ValidText::Part(without_space(text.trim_start()))
            }
            Kind::Char => return Err(Reason::NotOneCharacter.into()),
            Kind::Address(address) => ValidText::Respelled(address.canonical(text.trim()).ok_or(
                Reason::NotAnAddress {
                    expected: address.expected(),
                },
            )?),
            Kind::Path if text.contains(char::REPLACEMENT_CHARACTER) => {
                return Err(Reason::PathNotUnicode.into());
            }
            Kind::Path
                if !has(Marks::TYPED) && !winner.is_some_and(|it| self.is_verbatim(node, it)) =>
            {
                // A leading tab is not trimmed, so that `"\temp"`, whose `\t` was read as an escape, is
                // reported.
                let part = without_space(
                    text.trim_start_matches(|c: char| c.is_whitespace() && !c.is_control()),
                );
                match &text[part.clone()] {
                    // An imported schema has the empty path of an expression such as `PathBuf::new()`.
                    "" if has(Marks::RESOLVED)
                        && winner.is_some_and(|it| it.layer == Layer::Default) =>
                    {
                        ValidText::Part(part)
                    }
                    "" => return Err(Reason::EmptyPath.into()),
                    path if path.contains(char::is_control) => {
                        return Err(Reason::ControlInPath.into());
                    }
                    _ => ValidText::Part(part),
                }
            }
            Kind::Parsed(_)
                if winner.is_some_and(|winner| !winner.is_exact_text)
                    && !has(Marks::QUOTED | Marks::TYPED) =>
            {
                ValidText::Part(without_space(text.trim_start()))
            }
            _ => ValidText::Part(0..text.len()),
        })
    }

    /// The unit of a number that is written without one. An alias, a flag or a variable may end in
    /// another unit than the field's name does.
    pub(super) fn written_unit(
        &self,
        node: NodeId,
        winner: Option<Claim>,
        numeric: Numeric,
    ) -> Option<Unit> {
        let (field, store) = (self.tree.field(node), &self.tree.contents.store);
        let Some(winner) =
            winner.filter(|_| numeric == Numeric::Duration && field.attributes().unit.is_none())
        else {
            return self.tree.unit(node);
        };
        // The data of a variant has no name, so the names of the key around it count.
        let alias = winner.alias.and_then(|alias| {
            let mut fields = self.tree.ancestors(node).map(|node| self.tree.field(node));
            let named = fields.find(|field| !field.name.is_empty())?;
            named.attributes().aliases.get(usize::from(alias))
        });
        let of_field = match alias {
            Some(alias) => Unit::of_key(&alias.name),
            None => self.tree.unit(node),
        };
        let entry = &store[winner.entry];
        let of_own_name = match entry.marks.contains(Marks::RENAMED) {
            // A flag or a variable may have a name of its own, as `--timeout-secs` does.
            true => Unit::of_key(&store[entry.key_at]),
            false => self.tree.unit_of_entry_name(node),
        };
        of_own_name.or(of_field)
    }

    fn apply_rules(
        &self,
        node: NodeId,
        rules: &Rules,
        text: &str,
        reading: &mut ValidText,
    ) -> Result<(), Mistake> {
        let not_listed = |text: &str| {
            let listed = || rules.one_of.iter().map(|listed| &**listed);
            let valid = Shown::own(suggest::sorted(listed().collect()));
            Mistake(
                Reason::NotListed { valid },
                suggest::nearest(text.trim(), listed()).map(Shown::own),
            )
        };
        let text = match (&*reading, self.tree.kind(node)) {
            (ValidText::Value(Outcome::Number(number)), Kind::Number(numeric)) => {
                let unit = self.tree.unit(node);
                let is_listed = rules.one_of.is_empty()
                    || rules
                        .one_of
                        .iter()
                        .any(|listed| numeric.read(listed, unit) == Ok(*number));
                check_range(rules, *number, (*numeric, unit), text)?;
                return if is_listed {
                    Ok(())
                } else {
                    Err(not_listed(text))
                };
            }
            (ValidText::Value(Outcome::Choice(_)), Kind::Choice(id)) => {
                let valid = self.graph[*id].valid(rules);
                return valid
                    .find(text)
                    .map(drop)
                    .ok_or_else(|| not_a_variant(valid, text));
            }
            (ValidText::Value(_), _) => return Ok(()),
            (ValidText::Part(part), _) => &text[part.clone()],
            (ValidText::Respelled(_), _) => text.trim(),
        };
        self.check_length(node, || text.chars().count(), "character")?;
        #[cfg(feature = "regex")]
        if let Some(pattern) = rules
            .pattern
            .as_ref()
            .filter(|pattern| !pattern.matches(text))
        {
            return Err(Reason::Pattern(Shown::own(&pattern.text)).into());
        }
        if rules.one_of.is_empty() || rules.one_of.iter().any(|listed| listed == text) {
            return Ok(());
        }
        let in_any_case = |listed: &&crate::schema::Str| {
            rules.ignore_case == Some(true) && listed.to_lowercase() == text.to_lowercase()
        };
        *reading = ValidText::Respelled(
            rules
                .one_of
                .iter()
                .find(in_any_case)
                .ok_or_else(|| not_listed(text))?
                .to_string(),
        );
        Ok(())
    }

    /// Applies `length`, which is about a field's own value and not about the items in it.
    pub(super) fn check_length(
        &self,
        node: NodeId,
        length: impl FnOnce() -> usize,
        noun: &str,
    ) -> Result<(), Reason> {
        match self
            .tree
            .field(node)
            .rules
            .as_ref()
            .and_then(|rules| rules.length)
        {
            Some(bounds)
                if self.tree[node].is_whole_field() && !bounds.contains_length(length()) =>
            {
                Err(Reason::Length(Shown::own(bounds.counting(noun))))
            }
            _ => Ok(()),
        }
    }

    /// Warns if a source has chosen a variant that is deprecated.
    pub(super) fn warn_of_variant(&mut self, node: NodeId, variant: &Variant) {
        if let Some(why) = &variant.deprecated
            && let Some(winner) = self.tree.winner(node).filter(|winner| winner.layer.sets())
            && !self.tree.is_declared_secret(node)
            && !self.tree.contents.is_hidden(winner.entry)
        {
            let key = self.tree.key_to_set(node);
            let message = ValueMessage::DeprecatedVariant {
                variant: Shown::own(&variant.name),
                key: key.clone(),
                why: Shown::own(why),
            };
            self.found.problems.push(
                self.tree
                    .problem_at_value(node, winner.entry, message)
                    .about(&key),
            );
        }
    }
}

/// Where the text of a single value is kept.
pub(super) enum ValueText<'a> {
    Stored(crate::format::entries::Span),
    Default(&'a str),
    /// A text that no source has as it is, such as the name of a YAML tag.
    Own(String),
}

impl<'a> From<&'a str> for ValueText<'a> {
    fn from(text: &'a str) -> Self {
        Self::Default(text)
    }
}

fn not_a_variant(valid: ValidVariants<'_>, text: &str) -> Mistake {
    Mistake(
        Reason::NotAVariant {
            valid: Shown::own(valid),
        },
        valid.nearest(text).map(Shown::own),
    )
}

/// A duration that is written with a unit is told its bounds with units too.
fn check_range(
    rules: &Rules,
    number: Number,
    (numeric, unit): (Numeric, Option<Unit>),
    text: &str,
) -> Result<(), Mistake> {
    let Some(bounds) = rules.range.filter(|bounds| !bounds.contains(number)) else {
        return Ok(());
    };
    let (bounds, unit) = match numeric == Numeric::Duration && text.trim().parse::<f64>().is_err() {
        true => (bounds.with_own_units(), None),
        false => (bounds, unit.map(|unit| unit.name(numeric))),
    };
    Err(Mistake(
        Reason::OutOfRange {
            bounds: Shown::own(bounds),
            unit,
        },
        bounds.nearest(number).map(Shown::own),
    ))
}
