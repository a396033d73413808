//! Every flag that a loader adds to a command line, with no spelling twice.

use super::flag::{BuiltinFlag, Flag, FlagOptions};
use super::keys::{FlagTarget, FlagValueKind, Keys};
use crate::report::Problem;
use crate::report::messages::cli::{CliMessage, FlagFault};
use crate::report::secrecy::Shown;
use std::collections::HashMap;

/// The start of the clap id of a key's flag. No field of a clap derive can have a space in its name.
pub(super) const KEY_ID: &str = "config-def key ";
/// The start of the clap id of a flag that the program did not ask for by name. Such a flag gives way
/// to any other of its spelling.
pub(super) const EXTRA_ID: &str = "config-def extra ";

pub(crate) struct FlagSet {
    pub(super) keys: Keys,
    /// The struct's flags, then the mapped ones, then the built-in ones.
    pub(super) specs: Vec<FlagSpec>,
    /// The faults of the declarations. A faulty flag is left out of `specs`.
    pub(super) faults: Vec<Problem>,
    /// The index in `specs` for each spelling, those of negations excepted.
    by_spelling: HashMap<String, usize>,
}

/// One flag, with what it does.
pub(super) struct FlagSpec {
    /// The first spelling, with its dashes.
    pub name: String,
    /// The id of its clap argument.
    pub id: String,
    pub flag: Flag,
    pub role: FlagRole,
    pub negation: Option<Negation>,
}

/// The `--no-NAME` form of a `bool` flag.
pub(super) struct Negation {
    /// With its dashes.
    pub name: String,
    /// The id of its clap argument.
    pub id: String,
    /// The id of the clap group that holds both forms.
    pub pair_id: String,
}

pub(super) enum FlagRole {
    Key(FlagTarget),
    Builtin(BuiltinFlag),
    Modern(ModernFlag),
}

/// What `--modern` does in a tool that has it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ModernFlag {
    /// It turns the legacy order off.
    Switch,
    /// It only warns.
    Deprecated,
}

impl FlagSet {
    pub fn new(keys: Keys, options: &FlagOptions, modern: Option<ModernFlag>) -> Self {
        let mut set = Self {
            keys: keys.clone(),
            specs: Vec::new(),
            faults: Vec::new(),
            by_spelling: HashMap::new(),
        };
        let mapped = options.mapped.iter().cloned();
        for (flag, target) in keys.declared_flags().into_iter().chain(mapped) {
            set.add_key_flag(flag, target);
        }
        // Renamed flags come first, because a name that the program chose must not give way.
        let is_renamed = |builtin: &BuiltinFlag| options.changed.iter().any(|(b, _)| b == builtin);
        for builtin in BuiltinFlag::ALL.into_iter().filter(is_renamed) {
            if let Some(flag) = options.builtin(builtin) {
                set.add(flag, FlagRole::Builtin(builtin));
            }
        }
        for builtin in BuiltinFlag::ALL.into_iter().filter(|b| !is_renamed(b)) {
            if options.builtin(builtin).is_some() {
                set.add_if_free(builtin.name(), FlagRole::Builtin(builtin));
            }
        }
        if let Some(modern) = modern {
            set.add_if_free("modern", FlagRole::Modern(modern));
        }
        set.add_negations();
        set
    }

    fn add_key_flag(&mut self, mut flag: Flag, target: FlagTarget) {
        let fault = match target.kind {
            FlagValueKind::Section => FlagFault::ForSection,
            kind if flag.count && kind != FlagValueKind::Number => FlagFault::CountsNoNumber,
            _ => {
                flag.bare = flag.bare.or_else(|| target.bare.clone());
                return self.add(flag, FlagRole::Key(target));
            }
        };
        let name = flag.spellings().next().unwrap_or_default();
        self.faults.push(bad_declaration(&name, fault));
    }

    fn add_if_free(&mut self, long: &str, role: FlagRole) {
        if !self.by_spelling.contains_key(&format!("--{long}")) {
            self.add(Flag::new(long), role);
        }
    }

    fn add(&mut self, flag: Flag, role: FlagRole) {
        let spellings: Vec<String> = flag.spellings().collect();
        for spelling in &spellings {
            let breaks_name = |c: char| c == '=' || c.is_whitespace() || c.is_control();
            let fault = if spelling == "--" || spelling.contains(breaks_name) {
                FlagFault::ImpossibleName
            } else if self.by_spelling.contains_key(spelling) {
                FlagFault::DeclaredTwice
            } else {
                continue;
            };
            return self.faults.push(bad_declaration(spelling, fault));
        }
        let name = spellings.first().cloned().unwrap_or_default();
        let id = match &role {
            FlagRole::Key(target) => format!("{KEY_ID}{name} {}", target.key),
            FlagRole::Builtin(_) | FlagRole::Modern(_) => format!("{EXTRA_ID}{name}"),
        };
        let index = self.specs.len();
        (self.by_spelling).extend(spellings.into_iter().map(|spelling| (spelling, index)));
        self.specs.push(FlagSpec {
            name,
            id,
            flag,
            role,
            negation: None,
        });
    }

    /// Gives each long `bool` flag its `--no-NAME`, unless another flag has that name.
    fn add_negations(&mut self) {
        for spec in &mut self.specs {
            let Some(long) = spec
                .flag
                .long
                .as_ref()
                .filter(|_| spec.sets(FlagValueKind::Bool))
            else {
                continue;
            };
            let name = format!("--no-{long}");
            spec.negation = (!self.by_spelling.contains_key(&name)).then(|| Negation {
                id: format!("{EXTRA_ID}{name}"),
                pair_id: format!("{} pair", spec.id),
                name,
            });
        }
    }

    /// The flag that has a spelling, such as `--port` or `-p`.
    pub(super) fn find(&self, spelling: &str) -> Option<&FlagSpec> {
        Some(&self.specs[*self.by_spelling.get(spelling)?])
    }

    /// The name of each flag that sets a key, with that key.
    pub fn key_flags(&self) -> impl Iterator<Item = (&str, &FlagTarget)> {
        (self.specs.iter()).filter_map(|spec| Some((spec.name.as_str(), spec.target()?)))
    }

    /// The name of a built-in flag, unless it was dropped or has given way.
    pub fn name_of(&self, builtin: BuiltinFlag) -> Option<&str> {
        let is_it =
            |spec: &&FlagSpec| matches!(spec.role, FlagRole::Builtin(own) if own == builtin);
        self.specs.iter().find(is_it).map(|spec| spec.name.as_str())
    }
}

impl FlagSpec {
    pub fn target(&self) -> Option<&FlagTarget> {
        match &self.role {
            FlagRole::Key(target) => Some(target),
            FlagRole::Builtin(_) | FlagRole::Modern(_) => None,
        }
    }

    fn sets(&self, kind: FlagValueKind) -> bool {
        self.target().is_some_and(|target| target.kind == kind)
    }

    /// Whether the flag takes no value at all.
    pub fn is_switch(&self) -> bool {
        matches!(self.role, FlagRole::Builtin(BuiltinFlag::NoConfig))
    }

    /// Whether the flag's value says in which form the outcome of a load is printed.
    pub fn takes_answer_format(&self) -> bool {
        use BuiltinFlag::{CheckConfig, PrintConfig};
        matches!(self.role, FlagRole::Builtin(CheckConfig | PrintConfig))
    }

    /// Whether the flag usually stands alone, and so takes a value only after `=`.
    pub fn needs_equals(&self) -> bool {
        self.sets(FlagValueKind::Bool)
            || self.flag.count
            || self.takes_answer_format()
            || matches!(self.role, FlagRole::Modern(_))
    }

    /// Whether the flag's value may be a secret.
    pub fn may_take_secret(&self) -> bool {
        match &self.role {
            FlagRole::Key(target) => target.is_secret || target.kind == FlagValueKind::Map,
            FlagRole::Builtin(builtin) => *builtin == BuiltinFlag::Set,
            FlagRole::Modern(_) => false,
        }
    }
}

pub(super) fn bad_declaration(flag: &str, fault: FlagFault) -> Problem {
    let flag = Shown::own(flag);
    Problem::of(CliMessage::BadDeclaration { flag, fault })
}
