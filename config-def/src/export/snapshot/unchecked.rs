//! Lists the keys whose code a schema lacks.

use crate::schema::{
    CheckCode, FieldId, Function, Graph, Kind, ListedPart, Schema, Tagging, TypeId,
};

impl Schema {
    /// The keys and sections that the program checks with code which this schema does not have: a
    /// validator, a `try_from`, a parser for a value or for the names in a map, strum's other
    /// spellings of a variant, or a rule across keys.
    /// A load through an [imported](Self::import) schema applies only their declared rules.
    ///
    /// They are in declared order. An empty name stands for the configuration as a whole.
    pub fn unchecked_keys(&self) -> Vec<String> {
        let mut keys = Vec::new();
        add_unchecked(self.graph(), &self.listing().root, &mut keys);
        let mut seen = std::collections::HashSet::new();
        keys.retain(|key| seen.insert(key.clone()));
        keys
    }
}

fn add_unchecked(graph: &Graph, part: &ListedPart, keys: &mut Vec<String>) {
    let is_whole_field = graph[part.field].ty == part.ty;
    if (is_whole_field && lacks_rule(graph, part.field))
        || lacks_code(graph, part.field, part.ty, &mut Vec::new())
    {
        keys.push(part.key.clone());
    }
    part.parts
        .iter()
        .for_each(|inner| add_unchecked(graph, inner, keys));
}

fn lacks_rule(graph: &Graph, field: FieldId) -> bool {
    (graph[field].rules().checks.iter())
        .any(|check| matches!(check.code, CheckCode::Untyped(Function::LeftOut)))
}

/// `seen` holds the enums that have been looked into, since one may hold itself.
fn lacks_code(graph: &Graph, field: FieldId, ty: TypeId, seen: &mut Vec<TypeId>) -> bool {
    match &graph[ty].kind {
        _ if graph[ty].check_left_out => true,
        _ if graph[ty].codec.is_some() => false,
        Kind::Parsed(_) | Kind::Serde | Kind::Deferred => {
            let has_rule = !graph[field].rules().checks.is_empty() && !lacks_rule(graph, field);
            graph[field].declaration.is_none() && !has_rule
        }
        _ if graph[ty].parses_names && graph[field].declaration.is_none() => true,
        Kind::Choice(id) => graph[*id].spellings_left_out,
        Kind::Section(id) => {
            graph[*id].finish_left_out
                || graph[*id].checks.iter().any(|check| check.get().is_none())
        }
        // The keys inside such a list or map have parts of their own.
        _ if graph.declares_keys(ty) => false,
        Kind::List(item) | Kind::Set(item) | Kind::Map(item) => {
            lacks_code(graph, field, *item, seen)
        }
        Kind::Tuple(items) => items
            .iter()
            .any(|&item| lacks_code(graph, field, item, seen)),
        Kind::Enum(id) if graph[*id].tagging == Tagging::Untagged && !seen.contains(&ty) => {
            seen.push(ty);
            (graph[*id].payloads()).any(|data| {
                lacks_rule(graph, data) || lacks_code(graph, data, graph[data].ty, seen)
            })
        }
        _ => false,
    }
}
