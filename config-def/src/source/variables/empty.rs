//! Which variables count as empty, and so set nothing.

use crate::format::entries::{Content, EntryId, Marks, Store};
use crate::scalar::list;
use crate::schema::{Graph, KeySyntax, Kind};

/// Whether the variable of `entry` is empty for `key`. With `names_file`, it is that key's
/// `NAME_FILE`.
///
/// Templates export empty variables for whatever nobody has set, so one sets nothing. Neither does
/// what `${A} ${B}` or `${A},${B}` leaves of them, unless the key takes any text. The two characters
/// `""` are the way to give a plain `String` the empty text.
pub(crate) fn is_empty_variable(
    graph: &Graph,
    store: &Store,
    entry: EntryId,
    key: &str,
    names_file: bool,
) -> bool {
    let text = store.text(entry).expose();
    if store[entry].content != Content::Text || list::next_item(text, 0).is_some() {
        return false;
    }
    let is_quoted = store[entry].marks.contains(Marks::QUOTED);
    // An unknown variable is reported whether or not it is empty.
    let target = graph.look_up(Graph::ROOT, graph.root_type(), key, KeySyntax::Variables);
    target.is_some_and(|found| {
        let ty = &graph[found.ty];
        match &ty.kind {
            Kind::List(_) | Kind::Set(_) => true,
            Kind::Bool | Kind::Number(_) | Kind::Choice(_) | Kind::Address(_) | Kind::Path => {
                text.trim().is_empty()
            }
            Kind::Parsed(_) if !is_quoted => text.trim().is_empty(),
            Kind::Text if !ty.optional && !found.secret && !names_file => {
                text.is_empty() && !is_quoted
            }
            // Only the type can tell whether the key is a `String`, so the variable goes on to it.
            Kind::Serde if !found.ends_in_name && !found.secret && !names_file => {
                text.is_empty() && !is_quoted
            }
            _ => text.is_empty(),
        }
    })
}
