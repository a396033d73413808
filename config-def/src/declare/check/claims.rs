//! Finds the keys, variables and flags that two fields claim.
//!
//! A clash inside one field belongs to that field's own type, whose derive reports it. Names are
//! compared by a 61-bit hash alone: a full key is never spelled out, and the time stays linear.

use super::clash::{Claim, Clash, Space};
use crate::declare::{Field, Kind, Variable};
use crate::name;

#[derive(Clone, Copy)]
struct Slot {
    hash: u128,
    /// The place of the owner in its struct.
    place: usize,
    claim: Claim,
}

struct Claims<'a> {
    slots: &'a mut [Option<Slot>],
    env_prefix: Option<&'static str>,
    /// The field of the checked struct that is being entered, its place, and its first clash.
    owner: Option<&'static Field>,
    place: usize,
    clash: Option<Clash>,
}

/// A number of slots that leaves half of them free.
pub const fn room(fields: &[Field]) -> usize {
    2 * most_claims(fields) + 3
}

const fn most_claims(mut fields: &[Field]) -> usize {
    let mut count = 0;
    while let [field, rest @ ..] = fields {
        let mut inside = 2;
        match field.codec.shape.kind {
            Kind::Section(section) => inside += most_claims(section.fields),
            Kind::Union(union) => {
                let mut variants = union.variants;
                while let [variant, later @ ..] = variants {
                    inside += most_claims(variant.payload.fields());
                    variants = later;
                }
            }
            _ => {}
        }
        count += inside * (1 + field.extra.aliases.len()) + field.extra.flags.len() + 2;
        fields = rest;
    }
    count
}

/// For each field, its first clash with the tag or with a field before it.
pub const fn clashes<const ROOM: usize, const FIELDS: usize>(
    fields: &'static [Field],
    env_prefix: Option<&'static str>,
    tag: Option<&'static str>,
) -> [Option<Clash>; FIELDS] {
    let mut claims = Claims {
        slots: &mut [None; ROOM],
        env_prefix,
        owner: None,
        place: FIELDS,
        clash: None,
    };
    if let Some(tag) = tag {
        claims.claim(Space::Key, extend(0, tag), None, tag);
    }
    let (mut clashes, mut place) = ([None; FIELDS], 0);
    while place < FIELDS {
        (claims.owner, claims.place, claims.clash) = (Some(&fields[place]), place, None);
        claims.field(&fields[place], 0, true);
        clashes[place] = claims.clash;
        place += 1;
    }
    clashes
}

impl Claims<'_> {
    /// Variables and flags go only with the `own` spelling of a key, outside of any variant.
    const fn field(&mut self, field: &'static Field, section: u128, own: bool) {
        let key = extend(section, field.name);
        self.spelling(field, key, field.name, own);
        let mut aliases = field.extra.aliases;
        while let [alias, rest @ ..] = aliases {
            self.spelling(field, extend(section, alias.name), alias.name, false);
            aliases = rest;
        }
        if own {
            self.variable(field, key);
            self.flags(field, key);
        }
    }

    const fn fields(&mut self, mut fields: &'static [Field], section: u128, own: bool) {
        while let [field, rest @ ..] = fields {
            self.field(field, section, own);
            fields = rest;
        }
    }

    const fn spelling(&mut self, field: &'static Field, key: u128, name: &'static str, own: bool) {
        match field.codec.shape.kind {
            // A section claims no name, so `retries` and `retries.max` can both be keys.
            Kind::Section(section) => return self.fields(section.fields, key, own),
            Kind::Union(union) => {
                if let Some(tag) = union.tag {
                    self.claim(Space::Key, extend(key, tag), Some(field), tag);
                }
                let mut variants = union.variants;
                while let [variant, rest @ ..] = variants {
                    self.fields(variant.payload.fields(), key, false);
                    variants = rest;
                }
            }
            _ => {}
        }
        if !matches!(name.as_bytes(), []) {
            self.claim(Space::Key, key, Some(field), name);
        }
    }

    const fn variable(&mut self, field: &'static Field, key: u128) {
        match (field.extra.env, self.env_prefix) {
            (Variable::Named(name), prefix) => {
                self.claim(Space::Variable, extend(0, name), Some(field), name);
                if let Some(prefix) = prefix
                    && let Some(key) = below_prefix(name, prefix)
                {
                    let claim = self.describe(Space::Variable, Some(field), name);
                    self.enter(Space::Key, extend(0, key), claim);
                }
            }
            (Variable::Always, None) => self.claim(Space::Variable, key, Some(field), field.name),
            _ => {}
        }
    }

    const fn flags(&mut self, field: &'static Field, key: u128) {
        let mut flags = field.extra.flags;
        while let [flag, rest @ ..] = flags {
            match flag.as_bytes() {
                [] => self.claim(Space::Flag, key, Some(field), field.name),
                _ => self.claim(Space::Flag, extend(0, flag), Some(field), flag),
            }
            flags = rest;
        }
        if let Some(short) = field.extra.short {
            self.claim(Space::Short, short as u128, Some(field), "");
        }
    }

    const fn describe(
        &self,
        space: Space,
        field: Option<&'static Field>,
        written: &'static str,
    ) -> Claim {
        Claim {
            owner: self.owner,
            field,
            written,
            space,
        }
    }

    const fn claim(
        &mut self,
        space: Space,
        hash: u128,
        field: Option<&'static Field>,
        written: &'static str,
    ) {
        self.enter(space, hash, self.describe(space, field, written));
    }

    const fn enter(&mut self, space: Space, hash: u128, claim: Claim) {
        let (hash, place) = ((hash * 4 + space as u128) * BASE, self.place);
        let room = self.slots.len();
        let mut at = (hash % PRIME % room as u128) as usize;
        while let Some(slot) = &self.slots[at] {
            if slot.hash == hash {
                if slot.place != place && self.clash.is_none() {
                    self.clash = Some(Clash {
                        first: slot.claim,
                        second: claim,
                    });
                }
                return;
            }
            at = (at + 1) % room;
        }
        self.slots[at] = Some(Slot { hash, place, claim });
    }
}

const PRIME: u128 = (1 << 61) - 1;
const BASE: u128 = 0x0b50_4f33_3f9d_e649;

/// Each byte as names compare it, with 0 for a separator. A constant pays dearly for each call.
const FOLDED: &[u128; 256] = &{
    let (mut folded, mut byte) = ([0; 256], 0);
    while byte < 256 {
        if !name::is_separator(byte as u8) {
            folded[byte] = (byte as u8).to_ascii_lowercase() as u128 + 2;
        }
        byte += 1;
    }
    folded
};

/// The hash of a dotted name with one more step.
const fn extend(mut hash: u128, step: &str) -> u128 {
    let (mut bytes, mut starts_word) = (step.as_bytes(), 1);
    while let [byte, ref rest @ ..] = *bytes {
        (hash, starts_word) = match FOLDED[byte as usize] {
            0 => (hash, 1),
            folded => ((hash * BASE + folded + starts_word * 512) % PRIME, 0),
        };
        bytes = rest;
    }
    hash
}

/// The key that a variable would set through the struct's prefix.
const fn below_prefix(variable: &'static str, prefix: &str) -> Option<&'static str> {
    let Some((head, key)) = variable.split_at_checked(prefix.len()) else {
        return None;
    };
    let is_divided =
        matches!(prefix.as_bytes(), [] | [.., b'_']) || matches!(key.as_bytes(), [b'_', ..]);
    if is_divided && head.eq_ignore_ascii_case(prefix) {
        Some(key)
    } else {
        None
    }
}
