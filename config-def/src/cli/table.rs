//! Every flag of one command line, with no spelling twice.

use super::flag::{BuiltinFlag, Flag, Flags};
use crate::declare::Kind;
use crate::name;
use crate::plan::{Body, NodeId, Plan, ROOT};
use crate::report::secrecy;
use crate::report::{Problem, ProblemKind};
use std::collections::HashSet;

/// What the ids of our arguments start with. No field of a clap derive can have such a name.
pub(super) const KEY_ID: &str = "config-def key ";
pub(super) const BUILTIN_ID: &str = "config-def builtin ";

pub(crate) struct Table {
    pub(super) plan: &'static Plan,
    /// The struct's flags, then the mapped ones, then the built-in ones.
    pub(super) rows: Vec<Row>,
    /// The program's mistakes. A flag that has one is in no row.
    pub(super) mistakes: Vec<Problem>,
    taken: HashSet<String>,
}

pub(super) struct Row {
    /// The first spelling, with its dashes.
    pub name: String,
    /// What clap knows it by.
    pub id: String,
    /// Its `bare` is that of the field, unless it has its own.
    pub flag: Flag,
    pub role: Role,
}

pub(super) enum Role {
    Key(Target),
    Builtin(BuiltinFlag),
    Modern { deprecated: bool },
}

/// The key that a flag sets.
pub(super) struct Target {
    pub node: NodeId,
    /// It is empty for a flattened map.
    pub key: String,
    pub takes: Takes,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Takes {
    /// A value only after `=`.
    Bool,
    One,
    Items,
    Entries,
}

impl Table {
    /// `modern` is there if the tool has that switch, and says whether it is deprecated.
    pub fn new(plan: &'static Plan, flags: &Flags, modern: Option<bool>) -> Self {
        let mut table = Self {
            plan,
            rows: Vec::new(),
            mistakes: Vec::new(),
            taken: HashSet::default(),
        };
        for spellings in plan.flags().chunk_by(|a, b| a.0 == b.0) {
            let node = spellings[0].0;
            let mut short = plan[node].extra.short;
            let longs = spellings.iter().filter_map(|(_, s)| s.strip_prefix("--"));
            let mut own: Vec<Flag> = longs.map(Flag::new).collect();
            own.resize_with(own.len().max(1), Flag::default);
            for flag in own {
                let short = short.take();
                table.add_key(node, Flag { short, ..flag });
            }
        }
        for (node, flag) in &flags.mapped {
            table.add_key(*node, flag.clone());
        }
        // A name that the program chose must not yield to one that it did not choose.
        let is_renamed = |builtin: &BuiltinFlag| flags.changed.iter().any(|(b, _)| b == builtin);
        for builtin in BuiltinFlag::ALL.into_iter().filter(is_renamed) {
            if let Some(flag) = flags.builtin(builtin) {
                table.add(flag, Role::Builtin(builtin));
            }
        }
        for builtin in BuiltinFlag::ALL.into_iter().filter(|b| !is_renamed(b)) {
            table.offer(builtin.name(), Role::Builtin(builtin));
        }
        if let Some(deprecated) = modern {
            table.offer("modern", Role::Modern { deprecated });
        }
        table
    }

    fn add_key(&mut self, node: NodeId, mut flag: Flag) {
        let declared = &self.plan[node];
        let mut key = self.plan.key_below(ROOT, node);
        let takes = match (&declared.body, declared.shape.kind) {
            (Body::Section(_), _) => {
                let name = flag.spellings().next().unwrap_or_default();
                return self.refuse(&name, "is for a section. Name one of its keys.");
            }
            (Body::Union(union, _), _) => {
                name::extend(&mut key, union.tag().unwrap_or(""));
                Takes::One
            }
            (Body::List(_), _) => Takes::Items,
            (Body::Map(_), _) => Takes::Entries,
            (_, Kind::Bool) => Takes::Bool,
            _ => Takes::One,
        };
        flag.bare = (flag.bare).or_else(|| declared.extra.bare.map(String::from));
        self.add(flag, Role::Key(Target { node, key, takes }));
    }

    /// Adds a flag, unless another has its name.
    fn offer(&mut self, long: &str, role: Role) {
        if !self.taken.contains(&format!("--{long}")) {
            self.add(Flag::new(long), role);
        }
    }

    fn add(&mut self, flag: Flag, role: Role) {
        let spellings: Vec<String> = flag.spellings().collect();
        for spelling in &spellings {
            let is_odd = |c: char| c == '=' || c.is_whitespace() || c.is_control();
            if spelling == "--" || spelling.contains(is_odd) {
                return self.refuse(spelling, "cannot be typed. Give it another name.");
            } else if !self.taken.insert(spelling.clone()) {
                return self.mistakes.push(declared_twice(spelling));
            }
        }
        let name = spellings.into_iter().next().unwrap_or_default();
        let id = match &role {
            Role::Key(target) => format!("{KEY_ID}{name} {}", target.key),
            Role::Builtin(_) | Role::Modern { .. } => format!("{BUILTIN_ID}{name}"),
        };
        self.rows.push(Row {
            name,
            id,
            flag,
            role,
        });
    }

    fn refuse(&mut self, name: &str, reason: &str) {
        self.mistakes.push(program_fault(name, reason));
    }

    /// The row of a flag, by any of its spellings.
    pub(super) fn spelled(&self, word: &str) -> Option<&Row> {
        let is_named = |row: &&Row| row.flag.spellings().any(|spelling| spelling == word);
        let rows = self.taken.contains(word).then_some(&self.rows)?;
        rows.iter().find(is_named)
    }

    /// The name of a built-in flag, if it is there.
    pub(super) fn name_of(&self, builtin: BuiltinFlag) -> Option<&str> {
        let is_it = |row: &&Row| matches!(row.role, Role::Builtin(own) if own == builtin);
        self.rows.iter().find(is_it).map(|row| row.name.as_str())
    }

    /// Whether what follows a flag may be a secret.
    pub(super) fn hides(&self, row: &Row) -> bool {
        match &row.role {
            Role::Key(target) => self.plan[target.node].hidden || target.takes == Takes::Entries,
            Role::Builtin(builtin) => *builtin == BuiltinFlag::Set,
            Role::Modern { .. } => false,
        }
    }
}

impl Row {
    /// Whether the flag takes no value at all.
    pub fn is_switch(&self) -> bool {
        use BuiltinFlag::{CheckConfig, PrintConfig};
        matches!(self.role, Role::Builtin(CheckConfig | PrintConfig))
    }

    /// Whether the flag takes a value only after `=`.
    pub fn is_bool(&self) -> bool {
        match &self.role {
            Role::Key(target) => target.takes == Takes::Bool,
            Role::Builtin(_) => false,
            Role::Modern { .. } => true,
        }
    }
}

pub(super) fn declared_twice(name: &str) -> Problem {
    program_fault(name, "is declared twice. Give one of them another name.")
}

fn program_fault(name: &str, reason: &str) -> Problem {
    let message = format!("The program's flag {} {reason}", secrecy::escape(name));
    Problem::new(ProblemKind::Schema, message)
}
