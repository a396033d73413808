//! What reports and dumps hide, and how they are printed.

mod credentials;
mod damage;
mod declared;
mod defaults;
mod exit;
mod found_by_fuzzing;
mod keys;
mod looks;
mod measured;
mod messages;
mod random_runs;
mod secret_maps;
mod snippets;
mod stray_keys;
mod support;
mod variants;
