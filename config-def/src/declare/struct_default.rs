//! Shares one value of a struct's `default` among its fields.
//!
//! Each field has a default expression of its own, which the merge or the conversion runs when no
//! source sets the key. The first of them makes the struct and leaves the other fields here. So a
//! costly `Default` runs once, and fields that belong together, such as a pair of keys, stay together.

use super::mistyped;
use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell};

/// The fields of a struct. One that has been taken is `None`.
pub type Parts = Vec<Option<Box<dyn Any>>>;

/// What is left of the latest default of one type.
struct Rest {
    owner: TypeId,
    section: u32,
    parts: Parts,
}

thread_local! {
    /// The section whose field is being computed, by its place in the tree.
    static SECTION: Cell<Option<u32>> = const { Cell::new(None) };
    /// The parts need not be `Send`, so the tree cannot hold them.
    static RESTS: RefCell<Vec<Rest>> = const { RefCell::new(Vec::new()) };
}

/// Runs the default expression of a field in this section of a load.
pub(crate) fn in_section<T>(section: u32, compute: impl FnOnce() -> T) -> T {
    SECTION.set(Some(section));
    let value = compute();
    SECTION.set(None);
    value
}

/// Drops what no field has taken, so that no other load gets it.
pub(crate) fn forget() {
    drop(RESTS.try_with(RefCell::take));
}

/// One field of the default of `Owner`. `split` makes that default and gives its fields.
pub fn part_of_default<Owner: 'static, T: 'static>(index: usize, split: fn() -> Parts) -> T {
    match take(TypeId::of::<Owner>(), index, split).downcast() {
        Ok(part) => *part,
        Err(_) => mistyped(),
    }
}

fn take(owner: TypeId, index: usize, split: fn() -> Parts) -> Box<dyn Any> {
    let Some(section) = SECTION.take() else {
        return split().swap_remove(index).unwrap_or_else(|| mistyped());
    };
    // The program's code may load something itself, so none of it runs while the rests are borrowed.
    let rest = RESTS.with_borrow_mut(|rests| rests.extract_if(.., |it| it.owner == owner).next());
    let rest = rest.filter(|rest| rest.section == section && rest.parts[index].is_some());
    let mut parts = rest.map_or_else(split, |rest| rest.parts);
    let part = parts[index].take().unwrap_or_else(|| mistyped());
    RESTS.with_borrow_mut(|rests| {
        rests.push(Rest {
            owner,
            section,
            parts,
        })
    });
    part
}
