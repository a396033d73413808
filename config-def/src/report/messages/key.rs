//! What can be wrong with a key: it is unknown, missing, outdated, or given in ways that disagree.

use super::Message;
use crate::report::secrecy::Shown;
use crate::report::{Origin, ProblemKind, Severity};

pub(crate) enum KeyMessage {
    /// The schema has no such key. `written` is `None` when the key may be a piece of a secret.
    Unknown {
        written: Option<Shown>,
        is_variable: bool,
        hint: Option<UnknownHint>,
    },
    /// A flattened map takes a key that is nearly a declared one.
    NearMiss {
        written: Shown,
        near: Shown,
    },
    /// The search for unknown keys in a value that serde reads has stopped early.
    #[cfg(feature = "serde")]
    NotAllChecked {
        key: Shown,
    },
    Removed {
        written: Shown,
        advice: Shown,
    },
    /// `owner` has the key, but `tag` chose the variant `chosen`.
    OfOtherVariant {
        key: Shown,
        owner: Shown,
        tag: Shown,
        chosen: Shown,
    },
    TwoVariants {
        key: Shown,
        first: Shown,
        second: Shown,
    },
    Untrusted {
        key: Shown,
    },
    /// A project's file takes away a value that has a `trusted` key in it.
    UntrustedRemoval {
        key: Shown,
    },
    /// An externally tagged enum that has no key of its own lacks its variant.
    MissingVariant {
        keys: Vec<Shown>,
    },
    Missing {
        key: Shown,
        cause: Option<Cause>,
        valid: Option<Shown>,
        remedies: Vec<Remedy>,
    },
    Deprecated {
        key: Shown,
        why: Shown,
    },
    DeprecatedName {
        written: Shown,
        key: Shown,
    },
    /// One file has the same line twice.
    Repeated {
        key: Shown,
        lines: Option<[usize; 2]>,
    },
    /// One source gives two values under different spellings.
    TwoSpellings {
        key: Shown,
        names: Option<[Shown; 2]>,
        lines: Option<[usize; 2]>,
    },
    Overrides {
        key: Shown,
        weaker: Origin,
    },
    /// The fixed order of priority would give another value. `change` has the old and the new one.
    ModernDiffers {
        key: Shown,
        change: Option<[Shown; 2]>,
    },
    AmbiguousEntry {
        variable: Shown,
        entries: [Shown; 2],
        map: Shown,
    },
    /// A variable's name can be divided into the names of nested maps in several ways.
    AmbiguousLevels {
        variable: Shown,
        map: Shown,
        /// Two ways to write the variable clearly. They are left out where the names are secret.
        spellings: Option<[Shown; 2]>,
    },
    UnknownProfile {
        name: Shown,
        known: Option<Shown>,
    },
    /// A reload would change a key that has `restart`. `change` has the old and the new value.
    #[cfg(feature = "watch")]
    NeedsRestart {
        key: Shown,
        change: [Shown; 2],
    },
}

/// What may have gone wrong with an unknown key, besides its spelling.
pub(crate) enum UnknownHint {
    BrokenLine,
    HeaderInProperties,
    BelongsAtTheTop(Shown),
    BelongsInAnItem { list: Shown },
}

/// The key that makes an optional section present.
pub(crate) enum Cause {
    KeyIsSet(Shown),
    SectionIsThere(Shown),
}

/// One way in which the loader would accept a missing key.
pub(crate) enum Remedy {
    File,
    /// With `or_file`, the variable with `_FILE` after its name works too.
    Variable {
        name: Shown,
        or_file: bool,
    },
    Flag(Shown),
    /// A `KEY=VALUE` pair, after this flag if there is one.
    Pair(Option<Shown>),
}

fn on_lines(lines: Option<[usize; 2]>) -> String {
    lines.map_or(String::new(), |[first, second]| {
        format!(" on line {first} and line {second}")
    })
}

impl Message for KeyMessage {
    fn kind(&self) -> ProblemKind {
        match self {
            Self::Unknown { .. }
            | Self::NearMiss { .. }
            | Self::Removed { .. }
            | Self::OfOtherVariant { .. } => ProblemKind::UnknownKey,
            #[cfg(feature = "serde")]
            Self::NotAllChecked { .. } => ProblemKind::UnknownKey,
            #[cfg(feature = "watch")]
            Self::NeedsRestart { .. } => ProblemKind::Restart,
            Self::Untrusted { .. } | Self::UntrustedRemoval { .. } => ProblemKind::Source,
            Self::Missing { .. } | Self::MissingVariant { .. } => ProblemKind::MissingKey,
            Self::Deprecated { .. } | Self::DeprecatedName { .. } => ProblemKind::Deprecated,
            Self::Overrides { .. } | Self::ModernDiffers { .. } => ProblemKind::Override,
            Self::UnknownProfile { .. } => ProblemKind::InvalidValue,
            Self::TwoVariants { .. }
            | Self::Repeated { .. }
            | Self::TwoSpellings { .. }
            | Self::AmbiguousEntry { .. }
            | Self::AmbiguousLevels { .. } => ProblemKind::Conflict,
        }
    }

    fn severity(&self) -> Severity {
        match self {
            Self::NearMiss { .. }
            | Self::Deprecated { .. }
            | Self::DeprecatedName { .. }
            | Self::Repeated { .. }
            | Self::Overrides { .. }
            | Self::ModernDiffers { .. } => Severity::Warning,
            #[cfg(feature = "serde")]
            Self::NotAllChecked { .. } => Severity::Warning,
            _ => Severity::Error,
        }
    }

    fn text(&self) -> String {
        match self {
            Self::Unknown {
                written,
                is_variable,
                ..
            } => {
                let noun = if *is_variable { "variable" } else { "key" };
                match written {
                    Some(written) => format!("Unknown {noun} {written}."),
                    None => {
                        format!("Unknown {noun}. It is not shown, as it may hold part of a secret.")
                    }
                }
            }
            Self::NearMiss { written, near } => {
                format!(
                    "{written} is not declared, so it is passed through, but it is close to {near}."
                )
            }
            #[cfg(feature = "serde")]
            Self::NotAllChecked { key } => format!(
                "{key} is too large to be searched for unknown keys, so a misspelt one may do nothing."
            ),
            Self::Removed { written, advice } => format!("{written} has been removed: {advice}"),
            Self::OfOtherVariant {
                key,
                owner,
                tag,
                chosen,
            } => {
                format!(
                    "{key} is a key of {owner}, but {tag} is {chosen}. Remove the key, or choose {owner}."
                )
            }
            Self::TwoVariants { key, first, second } => {
                format!(
                    "{key} is given both as {first} and as {second}, but it can only be one of them. Remove one."
                )
            }
            Self::Untrusted { key } => format!(
                "A project's files may not set {key}, since they come with the project and not from you. \
                 Set it in your own configuration file, in a variable or with a flag."
            ),
            Self::UntrustedRemoval { key } => format!(
                "A project's files may not remove or replace {key}, since it holds a key that only you may set. \
                 Change it in your own configuration file, in a variable or with a flag."
            ),
            Self::MissingVariant { keys } => {
                let keys: Vec<&str> = keys.iter().map(|key| &**key).collect();
                format!(
                    "Missing value: one of these keys is required: {}",
                    keys.join(", ")
                )
            }
            Self::Missing {
                key, cause, valid, ..
            } => {
                let because = match cause {
                    Some(Cause::KeyIsSet(cause)) => format!(" because {cause} is set"),
                    Some(Cause::SectionIsThere(cause)) => format!(" because {cause} is there"),
                    None => String::new(),
                };
                let valid = valid
                    .as_ref()
                    .map_or(String::new(), |valid| format!(" Valid values are: {valid}"));
                format!("Missing value: {key} is required{because}.{valid}")
            }
            #[cfg(feature = "watch")]
            Self::NeedsRestart {
                key,
                change: [from, to],
            } => format!("Changing {key} from {from} to {to} needs a restart."),
            Self::Deprecated { key, why } => format!("{key} is deprecated: {why}"),
            Self::DeprecatedName { written, key } => {
                format!("{written} is a deprecated name. Use {key} instead.")
            }
            Self::Repeated { key, lines } => format!(
                "{key} is given twice,{}. The last one wins.",
                on_lines(*lines)
            ),
            Self::TwoSpellings { key, names, lines } => {
                let names = names.as_ref().map_or(String::new(), |[first, second]| {
                    format!(", as {first} and as {second}")
                });
                format!(
                    "{key} is given twice with different values{names}{}. Remove one.",
                    on_lines(*lines)
                )
            }
            Self::Overrides { key, weaker } => {
                format!("This value of {key} overrides the one from {weaker}.")
            }
            Self::ModernDiffers { key, change } => {
                let change = change
                    .as_ref()
                    .map_or(String::new(), |[from, to]| format!(" from {from} to {to}"));
                format!(
                    "--modern would change {key}{change}. This tool still uses its old order of priority."
                )
            }
            Self::AmbiguousEntry {
                variable,
                entries: [first, second],
                map,
            } => format!(
                "{variable} could mean the entry {first} or the entry {second} of {map}. \
                 Rename one of them, or give the value in a source that keeps names exact."
            ),
            Self::AmbiguousLevels {
                variable,
                map,
                spellings: None,
            } => format!(
                "{variable} does not say where the name of the entry of {map} ends. Divide the levels with two underscores."
            ),
            Self::AmbiguousLevels {
                variable,
                map,
                spellings: Some([first, second]),
            } => format!(
                "{variable} does not say where the name of the entry of {map} ends. \
                 Divide the levels with two underscores, as in {first} or {second}."
            ),
            Self::UnknownProfile {
                name,
                known: Some(known),
            } => {
                format!("No file has the profile {name}. The profiles are: {known}")
            }
            Self::UnknownProfile { name, known: None } => {
                format!(
                    "No file has the profile {name}, or any other. A profile's keys stand below profiles.NAME."
                )
            }
        }
    }

    fn help(&self) -> Option<String> {
        match self {
            Self::Unknown { hint, .. } => Some(match hint.as_ref()? {
                UnknownHint::BrokenLine => {
                    "write each key, its separator and its whole value on one line".into()
                }
                UnknownHint::HeaderInProperties => {
                    "a properties file has no [sections], so write each key in full".into()
                }
                UnknownHint::BelongsAtTheTop(key) => {
                    format!("{key} stands in no section, so move it above the first one")
                }
                UnknownHint::BelongsInAnItem { list } => {
                    format!("{list} is a list, so its keys stand inside an item")
                }
            }),
            #[cfg(feature = "watch")]
            Self::NeedsRestart { .. } => Some(
                "Restart the program, or put the old value back to let other changes in.".into(),
            ),
            Self::Missing { key, remedies, .. } if !remedies.is_empty() => {
                let remedies: Vec<String> =
                    remedies.iter().map(|remedy| remedy.text(key)).collect();
                Some(remedies.join(", or "))
            }
            _ => None,
        }
    }
}

impl Remedy {
    fn text(&self, key: &Shown) -> String {
        match self {
            Self::File => format!("write {key} in a file"),
            Self::Variable {
                name,
                or_file: true,
            } => format!("set the variable {name} or {name}_FILE"),
            Self::Variable {
                name,
                or_file: false,
            } => format!("set the variable {name}"),
            Self::Flag(flag) => format!("pass {flag}"),
            Self::Pair(Some(flag)) => format!("pass {flag} {key}=VALUE"),
            Self::Pair(None) => format!("give the pair {key}=VALUE"),
        }
    }
}
