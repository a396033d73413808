//! Which key a name means, and which value wins.

mod bare_keys;
mod empty_variables;
mod hiding;
mod like_serde;
mod lists;
mod map_names;
mod names;
mod nulls;
mod one_variable;
mod outputs;
mod priority;
mod real_files;
mod removed;
mod rewritten;
mod shorthand;
mod single_values;
mod slips;
mod support;
mod tags;
mod untagged;
mod variants;
mod whole_values;
