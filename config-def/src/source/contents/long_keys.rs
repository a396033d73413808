//! Limits the total length of full keys. Each key below a table repeats that table's name, so long
//! names could take quadratic memory.

use super::Contents;
use crate::format::entries::{EntryId, Store};
use crate::limits::{FILE_BYTES, KEY_BYTES};
use crate::report::messages::SyntaxReason;

impl Contents {
    /// Counts the keys below an entry against the limit for the load.
    pub fn admit_keys(&mut self, entry: EntryId) -> Result<(), SyntaxReason> {
        let store = &self.store;
        let steps = store.ancestors(entry);
        let length = steps.map(|step| store[step].key.len()).sum();
        let total = self.long_keys + excess(store, entry, length);
        if total > FILE_BYTES as u64 {
            return Err(SyntaxReason::KeysTooLong);
        }
        self.long_keys = total;
        Ok(())
    }
}

/// Adds up, for each value below `table`, how many bytes the key of its table has beyond [`KEY_BYTES`].
/// `length` is that of the key of `table`.
fn excess(store: &Store, table: EntryId, length: usize) -> u64 {
    let below = |child: EntryId| match store[child].first {
        Some(_) => excess(store, child, length + store[child].key.len() + 1),
        None => length.saturating_sub(KEY_BYTES) as u64,
    };
    store.children(table).map(below).sum()
}
