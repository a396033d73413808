//! Merges an untagged enum, whose variant is the one that reads the value best.
//!
//! Each variant that has the value's shape gets a try. Among those that pass, one that takes the value
//! in its format's own types comes first, so `1` prefers a number and `"007"` text. Then the declared
//! order decides.

use super::{Claim, Findings, Merger, NodeId, Outcome};
use crate::format::entries::{Content, Marks};
use crate::name::suggest;
use crate::report::messages::Reason;
use crate::report::secrecy::Shown;
use crate::scalar::Numeric;
use crate::schema::{Enum, FieldId, Kind, Tagging, Variant};
use crate::source::contents::Style;

/// What the merge has met since the try of a variant began.
#[derive(Clone, Copy, Default)]
pub(super) struct Trial {
    /// How many values had to change their type, as a number does that is read as text.
    pub conversions: usize,
    /// The program's own code has yet to accept some value.
    pub has_code: bool,
}

impl Trial {
    pub fn add(&mut self, other: Self) {
        self.conversions += other.conversions;
        self.has_code |= other.has_code;
    }
}

/// The try of one variant.
struct Attempt {
    child: NodeId,
    found: Findings,
    trial: Trial,
}

impl Merger<'_> {
    pub(super) fn merge_untagged(
        &mut self,
        node: NodeId,
        of: &Enum,
        claims: &mut [Claim],
    ) -> Outcome {
        let store = &self.tree.contents.store;
        let named = claims
            .last()
            .and_then(|last| of.find(last.tag(store)?, true))
            .or_else(|| self.tree.original_variant(node, of));
        claims.iter_mut().for_each(|claim| {
            claim.tag_is_read |= claim
                .tag(store)
                .is_some_and(|tag| of.find(tag, true).is_some())
        });
        let Some(&last) = claims.last() else {
            // A YAML key with nothing after it is an entry with the defaults of a section.
            let is_entry = matches!(self.tree[node].step, super::Step::Entry { .. })
                && !self.graph[self.tree[node].ty].optional;
            let sections = self.variants_that(of, |payload| {
                is_entry && self.graph.section_of(self.graph[payload].ty).is_some()
            });
            return if sections.is_empty() {
                Outcome::Absent
            } else {
                self.try_variants(node, of, &sections, &[])
            };
        };
        self.compare_rivals(node, claims);
        let (mut variants, first) = match last.content(&self.tree.contents.store) {
            None | Some(Content::Table) => self.variants_for_keys(of, claims),
            content => (
                self.variants_for_value(node, of, last, content == Some(Content::List)),
                claims.len() - 1,
            ),
        };
        if let Some(named) = named {
            variants = vec![named];
        }
        self.drop_other_variants(node, &claims[..first]);
        self.try_variants(node, of, &variants, &claims[first..])
    }

    fn variants_that(&self, of: &Enum, fits: impl Fn(FieldId) -> bool) -> Vec<usize> {
        (0..of.variants.len())
            .filter(|&index| of.variants[index].payload.is_some_and(&fits))
            .collect()
    }

    /// The variants that may read a text or a list.
    fn variants_for_value(
        &mut self,
        node: NodeId,
        of: &Enum,
        claim: Claim,
        is_list: bool,
    ) -> Vec<usize> {
        let (graph, contents) = (self.graph, &self.tree.contents);
        // An item that was split off a text is not split again, or an enum that holds itself would never end.
        let parent = contents.store[claim.entry]
            .parent
            .and_then(|list| contents.store[list].parent);
        let may_be_list =
            is_list || parent.is_none_or(|outer| contents.store[outer].content != Content::Text);
        let mut variants = self.variants_that(of, |payload| match &graph[graph[payload].ty].kind {
            Kind::Section(section) => graph[*section].shorthand.is_some(),
            Kind::Map(_) => {
                !is_list
                    && claim.style.is_typed_by_hand()
                    && contents.store.text(claim.entry).expose().contains('=')
            }
            kind if kind.is_list() => may_be_list,
            kind => !is_list || !kind.is_scalar(),
        });
        let text = contents
            .resolved_text(claim.entry)
            .map_or(contents.store.text(claim.entry).expose(), |text| {
                &contents.store[text]
            });
        let unit = of
            .valid(self.tree.field(node).rules())
            .find(text)
            .filter(|&index| !is_list && of.variants[index].payload.is_none());
        variants.extend(unit);
        variants.sort_unstable();
        // Where a source has no types, the order decides. But `1` is no `bool` and `1.0` no integer
        // while another variant takes it for what it looks like.
        let is_native = |&index: &usize| {
            let kind = &graph[graph[of.variants[index].payload?].ty].kind;
            matches!(kind, Kind::Bool | Kind::Number(_)).then(|| is_own_type(kind, text, true))
        };
        if !self.has_own_types(claim) && variants.iter().any(|index| is_native(index) == Some(true))
        {
            variants.sort_by_key(|index| is_native(index) == Some(false));
        }
        variants
    }

    /// The variants that may read keys, and the first of the claims that they get. A variant must have
    /// the keys of the strongest source. Weaker sources stay as long as it has their keys too, and the
    /// variants that keep the most are the ones to try.
    fn variants_for_keys(&self, of: &Enum, claims: &[Claim]) -> (Vec<usize>, usize) {
        let (graph, store) = (self.graph, &self.tree.contents.store);
        let start = claims
            .iter()
            .rposition(|claim| !claim.is_partial(store))
            .map_or(0, |whole| whole + 1);
        let lists = self.variants_that(of, |payload| graph[graph[payload].ty].kind.is_list());
        if !lists.is_empty() && claims[start..].iter().all(|&claim| self.is_patch(claim)) {
            return (lists, start.saturating_sub(1));
        }
        let tables = self.variants_that(of, |payload| {
            !graph.is_plain(graph[payload].ty) && !graph[graph[payload].ty].kind.is_list()
        });
        let payload = |index: usize| of.variants[index].payload;
        let has = |index: usize, key: Claim| {
            payload(index).is_some_and(|payload| self.has_key(payload, key))
        };
        // A key that no variant has is unknown whichever variant wins, so it does not count.
        let lacks = |index: usize, claim: &Claim| {
            claim
                .keys(store)
                .filter(|&key| !has(index, key) && tables.iter().any(|&other| has(other, key)))
                .count()
        };
        let source_start = |at: usize| {
            claims[..at]
                .iter()
                .rposition(|claim| claim.rank.source != claims[at].rank.source)
                .map_or(0, |before| before + 1)
                .max(start)
        };
        let strongest = source_start(claims.len() - 1);
        let merit = |index: usize| {
            let lacking: usize = claims[strongest..]
                .iter()
                .filter(|&&claim| !self.serde_ignores_other_keys(payload(index), claim))
                .map(|claim| lacks(index, claim))
                .sum();
            let misfit = (start..strongest).rfind(|&at| lacks(index, &claims[at]) > 0);
            let after_misfit = |at: usize| {
                (at..strongest)
                    .find(|&later| claims[later].rank.source != claims[at].rank.source)
                    .unwrap_or(strongest)
            };
            (lacking, misfit.map_or(start, after_misfit))
        };
        let merits: Vec<_> = tables.iter().map(|&index| merit(index)).collect();
        let best = merits.iter().copied().min();
        let variants = tables
            .iter()
            .zip(&merits)
            .filter(|(_, merit)| Some(**merit) == best)
            .map(|(index, _)| *index);
        (
            variants.collect(),
            best.map_or(strongest, |(_, first)| first),
        )
    }

    fn try_variants(
        &mut self,
        node: NodeId,
        of: &Enum,
        variants: &[usize],
        claims: &[Claim],
    ) -> Outcome {
        let outer = std::mem::take(&mut self.trial);
        self.position.in_untagged_enum = true;
        let variants: Vec<usize> = variants
            .iter()
            .copied()
            .filter(|&index| !self.leads_back(node, &of.variants[index]))
            .collect();
        let holds_values = |&&index: &&usize| {
            let payload = of.variants[index].payload;
            payload.is_some_and(|payload| !self.graph[self.graph[payload].ty].kind.is_scalar())
        };
        let starts_repeats =
            self.repeats.is_none() && variants.iter().filter(holds_values).count() > 1;
        if starts_repeats {
            self.repeats = Some(Default::default());
        }
        let mut attempts = Vec::new();
        for index in variants {
            let checkpoint = self.found.checkpoint();
            let data = claims
                .iter()
                .copied()
                .filter(|_| of.variants[index].payload.is_some());
            let outcome = self.merge_variant(node, of, index, data);
            self.warn_of_variant(node, &of.variants[index]);
            let (found, trial) = (
                self.found.split_off(checkpoint),
                std::mem::take(&mut self.trial),
            );
            let is_certain = found.errors() == 0 && trial.conversions == 0 && !trial.has_code;
            if let Outcome::Variant(child) = outcome {
                attempts.push(Attempt {
                    child,
                    found,
                    trial,
                });
            }
            if is_certain {
                break;
            }
        }
        self.trial = outer;
        if starts_repeats {
            self.repeats = None;
        }
        attempts.sort_by_key(|attempt| (attempt.found.errors(), attempt.trial.conversions));
        let passed = attempts
            .iter()
            .take_while(|attempt| attempt.found.errors() == 0)
            .count();
        // For a table or a list, the problems of the variant that came closest say more than a list of shapes.
        let whole = claims
            .last()
            .copied()
            .filter(|claim| claim.content(&self.tree.contents.store) == Some(Content::Text));
        if let Some(text) = whole.filter(|_| passed == 0) {
            // The error of one variant would quote a text that may be another one's secret.
            let may_be_secret = self.graph.may_be_secret(self.tree[node].ty);
            attempts.retain(|attempt| !may_be_secret && self.has_shape_of(attempt.child, text));
        }
        if passed == 0 && (attempts.is_empty() || (whole.is_some() && attempts.len() > 1)) {
            return self.no_variant_reads(node, of, claims.last().copied());
        }
        let closest = &attempts[0].found;
        let fails_alike = |attempt: &&Attempt| {
            attempt.found.missing.is_empty() && attempt.found.problems == closest.problems
        };
        let tied = attempts.iter().take_while(fails_alike).count();
        attempts.truncate(if passed > 0 { passed } else { tied.max(1) });
        // Where variants fail alike, the program's own code tells which is meant. The errors hold for all.
        if passed == 0 && tied > 1 {
            self.found.problems.append(&mut attempts[0].found.problems);
            attempts
                .iter_mut()
                .for_each(|attempt| attempt.found.problems.clear());
        }
        self.adopt(node, attempts)
    }

    /// Whether a variant holds an enum that is already being tried with the same value. That would never end.
    fn leads_back(&self, node: NodeId, variant: &Variant) -> bool {
        let (tree, Some(payload)) = (&self.tree, variant.payload) else {
            return false;
        };
        let is_untagged = |node: &NodeId| {
            tree.enum_of(*node)
                .is_some_and(|of| of.tagging == Tagging::Untagged)
        };
        let mut around = tree.ancestors(node).take_while(is_untagged);
        around.any(|outer| *tree.kind(outer) == self.graph[self.graph[payload].ty].kind)
    }

    /// Whether a text is a number that its variant's type refuses. The variant then says why, where a
    /// list of what each variant reads would only ask for a number again.
    fn has_shape_of(&self, variant: NodeId, claim: Claim) -> bool {
        let text = self
            .tree
            .contents
            .store
            .text(claim.entry)
            .expose()
            .trim_start();
        matches!(self.tree.kind(variant), Kind::Number(_))
            && self.tree[variant].outcome == Outcome::Invalid
            && text
                .trim_start_matches(['-', '+'])
                .starts_with(|c: char| c.is_ascii_digit())
    }

    /// Makes some attempts the outcome of the enum. The first is the preferred one.
    fn adopt(&mut self, node: NodeId, mut attempts: Vec<Attempt>) -> Outcome {
        self.trial.conversions += attempts[0].trial.conversions;
        self.trial.has_code |= attempts.iter().any(|attempt| attempt.trial.has_code);
        if attempts.len() == 1 || !attempts[0].trial.has_code {
            let attempt = attempts.swap_remove(0);
            self.found.append(attempt.found);
            return Outcome::Variant(attempt.child);
        }
        self.found.strays.append(&mut attempts[0].found.strays);
        let tree = &mut self.tree;
        let wanted = attempts.iter().map(|attempt| {
            (
                Some(attempt.child),
                (
                    tree[attempt.child].step,
                    tree[attempt.child].field,
                    tree[attempt.child].ty,
                ),
            )
        });
        let children = tree.rearrange(node, Default::default(), wanted.collect());
        tree.held_warnings.extend(
            children
                .iter()
                .zip(attempts)
                .map(|(child, attempt)| (child, attempt.found.problems)),
        );
        Outcome::Candidates(children)
    }

    fn no_variant_reads(&mut self, node: NodeId, of: &Enum, claim: Option<Claim>) -> Outcome {
        let Some(claim) = claim else {
            return Outcome::Absent;
        };
        let units = of
            .variants
            .iter()
            .filter(|variant| variant.payload.is_none())
            .map(|variant| &*variant.name);
        let nearest = suggest::nearest(
            self.tree.contents.store.text(claim.entry).expose().trim(),
            units,
        )
        .map(Shown::own);
        let mut expected = Vec::new();
        for expectation in of.variants.iter().map(|variant| self.expectation(variant)) {
            if !expected.contains(&expectation) {
                expected.push(expectation);
            }
        }
        let reason = Reason::NoVariantReads(expected);
        // The name of a variant gives nothing away, so it is offered even for a value that is hidden.
        let nearest = nearest.filter(|_| {
            !self.tree.is_declared_secret(node) && !self.tree.contents.is_hidden(claim.entry)
        });
        self.found.problems.push(
            self.tree
                .invalid_entry(node, claim.entry, reason, None)
                .suggesting(nearest),
        );
        Outcome::Invalid
    }

    /// What a variant reads, in a few words.
    fn expectation(&self, variant: &Variant) -> Shown {
        let Some(field) = variant.payload.map(|payload| &self.graph[payload]) else {
            return Shown::own(&variant.name);
        };
        let rules = field.rules();
        Shown::own(match &self.graph[field.ty].kind {
            Kind::Section(_) | Kind::Map(_) | Kind::Enum(_) => "a table".into(),
            kind if kind.is_list() => "a list".into(),
            Kind::Bool => "true or false".into(),
            Kind::Choice(id) => format!("one of {}", self.graph[*id].valid(rules)),
            Kind::Number(numeric) => {
                let article = if matches!(numeric, Numeric::Integer(_)) {
                    "an"
                } else {
                    "a"
                };
                let bounds = rules
                    .range
                    .map_or(String::new(), |bounds| format!(" ({bounds})"));
                format!("{article} {}{bounds}", numeric.name())
            }
            Kind::Address(address) => format!("a value of the type {}", address.name()),
            Kind::Parsed(name) => format!("a value of the type {name}"),
            _ if !rules.one_of.is_empty() => format!("one of {}", rules.one_of.join(", ")),
            _ => "text".into(),
        })
    }

    /// Whether the source of a claim tells text from numbers and booleans.
    pub(super) fn has_own_types(&self, claim: Claim) -> bool {
        let source = &self.tree.contents[claim.rank.source];
        let is_document_or_json = claim.style == Style::Nested
            && (source.lines.is_some() || source.style != Style::Nested);
        is_document_or_json || claim.has(Marks::QUOTED, &self.tree.contents.store)
    }

    /// Whether reading a text as `kind` changes the type that its format gave it.
    pub(super) fn is_conversion(&self, claim: Claim, kind: &Kind, text: &str) -> bool {
        let is_bare = !claim.has(Marks::QUOTED, &self.tree.contents.store);
        self.has_own_types(claim) && !is_own_type(kind, text, is_bare)
    }
}

/// Whether `kind` is the type that a format gives a text. `is_bare` says that it has no quotes.
fn is_own_type(kind: &Kind, text: &str, is_bare: bool) -> bool {
    let is_bool =
        is_bare && (text.eq_ignore_ascii_case("true") || text.eq_ignore_ascii_case("false"));
    let is_float = is_bare && Numeric::Float64.read(text, None).is_ok();
    let is_integer = is_bare
        && (text.starts_with("0x")
            || text.starts_with("0o")
            || text.starts_with("0b")
            || (is_float && !text.contains(['.', 'e', 'E', 'i', 'I'])));
    match kind {
        Kind::Bool => is_bool,
        Kind::Number(Numeric::Integer(_)) => is_integer,
        Kind::Number(Numeric::Float32 | Numeric::Float64) => is_float || is_integer,
        Kind::Number(Numeric::Duration | Numeric::Size) => !is_bool,
        _ => !(is_bool || is_float || is_integer),
    }
}
