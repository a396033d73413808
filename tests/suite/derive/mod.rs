//! The attributes of the derive, and the mistakes that the compiler catches.

pub mod attributes;
mod compile_errors;
mod conversions;
mod defaults;
mod exact;
mod like_serde;
mod recursion;
