//! Which key a name means, and which value wins.

mod bare_keys;
mod empty_variables;
mod hiding;
mod lists;
mod map_names;
mod names;
mod nulls;
mod one_variable;
mod outputs;
mod priority;
mod real_files;
mod removed;
mod shorthand;
mod slips;
mod support;
mod tags;
mod untagged;
