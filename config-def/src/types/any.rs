//! Values whose shape the source decides.

use crate::declare::Value;
use crate::declare::{Input, Invalid, Kind, Output, Setting, Shape, View, Written};
use crate::format::Format;
use crate::scalar::list;

impl Setting for Value {
    const SHAPE: Shape = Shape::of(Kind::Any);

    fn read(input: &mut Input<'_>) -> Result<Self, Invalid> {
        input.0.value()
    }

    fn write(&self) -> Output {
        Output::of(self.written())
    }
}

/// All that the merge left at a key.
#[cfg(feature = "serde")]
pub(super) fn snapshot(input: &mut Input<'_>) -> Result<Written, Invalid> {
    Ok(match input.0.view()? {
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

/// The items of a list that is written as one text, for readers that learn late that it is one.
pub(crate) fn items_of(text: &str) -> Result<Vec<Written>, &'static str> {
    if !list::is_array(text) {
        return Ok(list::items(text)
            .map(|item| Written::Text(text[item].to_owned().into()))
            .collect());
    }
    match Value::parse(Format::Json, text) {
        Ok(Value::List(items)) => Ok(items.iter().map(Value::written).collect()),
        _ => Err(list::NOT_JSON),
    }
}
