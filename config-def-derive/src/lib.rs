//! The derive macro of `config-def`. Use it through that crate.
