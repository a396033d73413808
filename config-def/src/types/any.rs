//! Values whose shape the source decides.

use crate::schema::{Input, Invalid, View, Written};

/// All that the merge left at a key.
pub(super) fn snapshot(input: &mut Input<'_>) -> Result<Written, Invalid> {
    Ok(match input.0.view()? {
        View::Absent => return Err(input.0.missing()),
        View::Null => Written::Null,
        View::Text { text, quoted: true } => Written::Quoted(text.to_owned()),
        View::Text { text, .. } => Written::Text(text.to_owned().into()),
        View::List => {
            let mut items = Vec::with_capacity(input.0.item_count());
            input
                .0
                .items(&mut |item, _| snapshot(item).map(|value| items.push(value)))?;
            Written::List(items)
        }
        View::Map => {
            let mut entries = Vec::with_capacity(input.0.item_count());
            input.0.items(&mut |entry, name| {
                snapshot(entry).map(|value| entries.push((name.to_owned(), value)))
            })?;
            Written::Map(entries)
        }
    })
}
