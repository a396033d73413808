//! Finds the keys, variables and flags that two fields claim.
//!
//! A clash inside one field belongs to that field's own type, whose derive reports it. Names are
//! compared by a 61-bit hash alone: a full key is never spelled out, and the time stays linear.

use super::clash::{Clash, Space, TakenName};
use crate::declare::{Field, Kind, Outline, OutlinedFields, Payload, Removed, Tagging, Union};
use crate::name;

#[derive(Clone, Copy)]
struct Bucket {
    hash: u128,
    /// The place of the owner in its struct.
    place: usize,
    claim: TakenName,
}

/// How a field was reached. Its variables and flags exist once, however many names lead to it.
#[derive(Clone, Copy)]
enum Reached {
    /// Through the fields' own names.
    Own,
    /// Through an alias or a variant.
    Other,
}

/// A hash table of the names that are taken.
struct TakenNames<'a> {
    slots: &'a mut [Option<Bucket>],
    env_prefix: Option<&'static str>,
    /// The field of the checked struct that is being entered, its place, and its first clash.
    owner: Option<&'static Field>,
    place: usize,
    clash: Option<Clash>,
}

/// A number of slots for [`clashes`] that leaves half of them free.
pub const fn room(outline: &Outline, variant: usize) -> usize {
    2 * (most_claims(outline.members(variant)) + removed_keys(outline).len()) + 3
}

const fn most_claims(mut members: OutlinedFields) -> usize {
    let mut count = 0;
    while let Some((field, outline)) = members.next() {
        let (mut inside, mut variant) = (3, 0);
        while variant < outline.count() {
            inside += 1 + most_claims(outline.members(variant));
            variant += 1;
        }
        let extra = field.extra();
        count += inside * (1 + extra.aliases.len());
        count += 2 * extra.variables.len() + extra.flags.len() + 2;
    }
    count
}

const fn removed_keys(outline: &Outline) -> &'static [Removed] {
    match outline {
        Outline::Section(section, _) => section.removed,
        _ => &[],
    }
}

/// For each field of a struct, or of one variant of an enum, its first clash: with a field before
/// it, with the enum's tag, or with a removed key.
pub const fn clashes<const ROOM: usize, const FIELDS: usize>(
    outline: &Outline,
    variant: usize,
) -> [Option<Clash>; FIELDS] {
    let mut claims = TakenNames {
        slots: &mut [None; ROOM],
        env_prefix: None,
        owner: None,
        place: FIELDS,
        clash: None,
    };
    match outline {
        Outline::Section(section, _) => claims.env_prefix = section.env_prefix,
        Outline::Union(union, _) => {
            if let Tagging::Internal { tag } = union.tagging {
                claims.claim(Space::Key, extend(0, tag), None, tag);
            }
        }
        Outline::None => {}
    }
    let mut removed = removed_keys(outline);
    while let [Removed { key, .. }, rest @ ..] = removed {
        let claim = claims.describe(Space::Removed, None, key);
        claims.enter(Space::Key, extend(0, key), claim);
        removed = rest;
    }
    let (mut members, mut clashes, mut place) = (outline.members(variant), [None; FIELDS], 0);
    while let Some((field, outline)) = members.next() {
        (claims.owner, claims.place, claims.clash) = (Some(field), place, None);
        claims.field(field, outline, 0, Reached::Own);
        clashes[place] = claims.clash;
        place += 1;
    }
    clashes
}

impl TakenNames<'_> {
    /// Claims all names of a field. `section` is the hash of the key of its section.
    const fn field(
        &mut self,
        field: &'static Field,
        outline: &Outline,
        section: u128,
        spelling: Reached,
    ) {
        self.name(field, outline, section, field.name, spelling);
        let Some(extra) = field.extra else { return };
        let mut aliases = extra.aliases;
        while let [alias, rest @ ..] = aliases {
            self.name(field, outline, section, alias.name, Reached::Other);
            aliases = rest;
        }
        if matches!(spelling, Reached::Own) {
            let key = extend(section, field.name);
            self.variables(field, key);
            self.flags(field, key);
        }
    }

    const fn fields(&mut self, mut members: OutlinedFields, section: u128, spelling: Reached) {
        while let Some((field, outline)) = members.next() {
            self.field(field, outline, section, spelling);
        }
    }

    /// Claims one name of a field, and the keys below that name.
    const fn name(
        &mut self,
        field: &'static Field,
        outline: &Outline,
        section: u128,
        name: &'static str,
        spelling: Reached,
    ) {
        let key = extend(section, name);
        // A section claims no name, so `retries` and `retries.max` can both be keys.
        if let Kind::Section(_) = field.codec.shape.kind {
            return self.fields(outline.members(0), key, spelling);
        }
        if let Outline::Union(union, _) = outline {
            self.keys_of_enum(field, outline, union, key);
        }
        if !name.is_empty() {
            self.claim(Space::Key, key, Some(field), name);
        }
    }

    const fn keys_of_enum(
        &mut self,
        field: &'static Field,
        outline: &Outline,
        union: &Union,
        key: u128,
    ) {
        if let Some(tag) = union.tag() {
            self.claim(Space::Key, extend(key, tag), Some(field), tag);
        }
        let mut index = 0;
        while index < union.variants.len() {
            let below = match union.tagging {
                Tagging::External => union.variants[index].name,
                Tagging::Adjacent { content, .. } => content,
                Tagging::Internal { .. } | Tagging::Untagged => "",
            };
            if !below.is_empty() && !matches!(union.variants[index].payload, Payload::Unit) {
                self.claim(Space::Key, extend(key, below), Some(field), below);
            }
            self.fields(outline.members(index), extend(key, below), Reached::Other);
            index += 1;
        }
    }

    const fn variables(&mut self, field: &'static Field, key: u128) {
        if field.extra().always_env && self.env_prefix.is_none() {
            self.claim(Space::Variable, key, Some(field), field.name);
        }
        let mut variables = field.extra().variables;
        while let [name, rest @ ..] = variables {
            self.claim(Space::Variable, extend(0, name), Some(field), name);
            if let Some(prefix) = self.env_prefix
                && let Some(key) = name::below_prefix(name, prefix)
            {
                let claim = self.describe(Space::Variable, Some(field), name);
                self.enter(Space::Key, extend(0, key), claim);
            }
            variables = rest;
        }
    }

    const fn flags(&mut self, field: &'static Field, key: u128) {
        let mut flags = field.extra().flags;
        while let [flag, rest @ ..] = flags {
            match flag.as_bytes() {
                [] => self.claim(Space::Flag, key, Some(field), field.name),
                _ => self.claim(Space::Flag, extend(0, flag), Some(field), flag),
            }
            flags = rest;
        }
        if let Some(short) = field.extra().short {
            self.claim(Space::Short, short as u128, Some(field), "");
        }
    }

    const fn describe(
        &self,
        space: Space,
        field: Option<&'static Field>,
        written: &'static str,
    ) -> TakenName {
        TakenName {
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

    const fn enter(&mut self, space: Space, hash: u128, claim: TakenName) {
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
        self.slots[at] = Some(Bucket { hash, place, claim });
    }
}

const PRIME: u128 = (1 << 61) - 1;
const BASE: u128 = 0x0b50_4f33_3f9d_e649;

/// The hash of a dotted name with one more step. Names that fold alike hash alike.
const fn extend(mut hash: u128, step: &str) -> u128 {
    let (mut bytes, mut starts_word) = (step.as_bytes(), true);
    while let [byte, ref rest @ ..] = *bytes {
        let folded = name::FOLDED[byte as usize];
        if folded != b'.' {
            hash = (hash * BASE + 1 + folded as u128 + 512 * starts_word as u128) % PRIME;
        }
        (bytes, starts_word) = (rest, folded == b'.');
    }
    hash
}
