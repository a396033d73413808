//! Tries some variants of an untagged enum, and keeps those that read the value, or the closest failure.

use crate::format::entries::Content;
use crate::merge::{Claim, Findings, Merger, NodeId, Outcome};
use crate::name::suggest;
use crate::report::messages::Reason;
use crate::report::secrecy::Shown;
use crate::scalar::Numeric;
use crate::schema::{Enum, Kind, Tagging, Variant};
use crate::sort;

/// What has happened since the merge began to try a variant. Variants are compared by it.
#[derive(Clone, Copy, Default)]
pub(in crate::merge) struct Trial {
    /// How many values had to change their type, as a number does that is read as text. In a serde
    /// type, a text that serde would refuse counts too.
    pub conversions: usize,
    /// A parser or validator of the program may still refuse some value of the variant.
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
    unknown_keys: usize,
    trial: Trial,
}

impl Merger<'_> {
    pub(super) fn try_variants(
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
            let unknown_keys = self.count_unknown_keys(&found.strays);
            let is_certain = found.errors() == 0
                && unknown_keys == 0
                && trial.conversions == 0
                && !trial.has_code;
            if let Outcome::Variant(child) = outcome {
                attempts.push(Attempt {
                    child,
                    found,
                    unknown_keys,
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
        sort::by_key(&mut attempts, |attempt| {
            (
                attempt.found.errors(),
                attempt.unknown_keys,
                attempt.trial.conversions,
            )
        });
        let passed = attempts
            .iter()
            .take_while(|attempt| {
                attempt.found.errors() == 0 && attempt.unknown_keys == attempts[0].unknown_keys
            })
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
            attempt.found.missing.is_empty() && *attempt.found.problems == *closest.problems
        };
        let tied = attempts.iter().take_while(fails_alike).count();
        attempts.truncate(if passed > 0 { passed } else { tied.max(1) });
        // Variants that fail with the same errors all stay as candidates, and the errors are reported
        // once.
        if passed == 0 && tied > 1 {
            self.found.problems.append(&mut attempts[0].found.problems);
            attempts
                .iter_mut()
                .for_each(|attempt| attempt.found.problems.truncate(0));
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

    /// Gives the enum its outcome: the first attempt, or all of them as candidates if the program's own
    /// code may still refuse the first.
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
                .map(|(child, attempt)| (child, attempt.found.problems.into_vec())),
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
}
