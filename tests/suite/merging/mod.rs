//! Which key a name means, and which value wins.

mod names;
mod priority;
