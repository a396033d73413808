//! What reports and dumps hide.

mod found_by_fuzzing;
mod hiding;
