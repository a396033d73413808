//! Values whose shape the source decides.

use crate::declare::Value;
use crate::declare::{Input, Invalid, Kind, Output, Setting, Shape, Written};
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
