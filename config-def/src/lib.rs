//! Typed configuration from flags, environment and files, with every mistake reported at once.
//!
//! ```
//! use config_def::{ConfigDef, Secret};
//! use std::time::Duration;
//!
//! #[derive(Debug, ConfigDef)]
//! #[config(env_prefix = "APP")]
//! struct App {
//!     /// The port to listen on.
//!     #[config(default = 8080, range = 1024..)]
//!     port: u16,
//!     #[config(default = "30s")]
//!     timeout: Duration,
//!     db: Db,
//! }
//!
//! #[derive(Debug, ConfigDef)]
//! struct Db {
//!     hosts: Vec<String>,
//!     password: Secret<String>,
//! }
//!
//! // A program would call `.file("app.properties").env().args().load_or_exit()`.
//! let app = App::loader()
//!     .text("app.properties", "port=9000\ndb.hosts=north, south")
//!     .env_from([("APP_PORT", "9001"), ("APP_DB_PASSWORD", "tulip")])
//!     .load()?;
//! assert_eq!((app.port, app.timeout), (9001, Duration::from_secs(30)));
//! assert_eq!(app.db.password.expose(), "tulip");
//!
//! let error = App::loader().key_values(["prot=1", "timeout=soon"]).load().unwrap_err();
//! let keys: Vec<_> = error.problems().iter().filter_map(|problem| problem.key()).collect();
//! assert_eq!(keys, ["prot", "timeout", "db.hosts", "db.password"]);
//! # Ok::<(), config_def::Error>(())
//! ```
//!
//! # Where to look
//!
//! If you are new here, read [getting started](manual::getting_started). It is the first page of
//! [the manual](manual).
//!
//! | To | See |
//! |---|---|
//! | declare keys, defaults and rules | [`ConfigDef`](macro@ConfigDef), [`key!`] |
//! | add sources, and learn which wins | [`Loader`], [`Layer`], [`File`], [`Source`] |
//! | ask where a value came from | [`Resolved`] |
//! | read a report | [`Error`], [`Problem`] |
//! | use a type of your own, or of another crate | [`Setting`], [`with`] |
//! | drive a form | [`Loader::validate`] |
//! | generate docs, templates and a JSON Schema | [`Schema`] |
//! | define keys at run time | [`Schema::builder`], [`KeyDef`], [`Schema::loader`] |
//! | compare two releases | [`Schema::export`], [`Schema::diff`], [`Loader::upgrade_from`] |
//!
//! # Features
//!
//! | Feature | Adds | Default |
//! |---|---|---|
//! | `toml`, `json`, `yaml` | the format. Properties, `.env` and INI are always there. | yes |
//! | `schema` | [`Schema`] and all that is made from it: docs, templates, forms, exports and schemas built at run time | yes |
//! | `cli` | flags, through clap. It turns on `schema`. | yes |
//! | `color` | colour in the reports that go to a terminal. `cli` turns it on. | yes |
//! | `discover` | a tool's standard places, includes, and `File::search_parents` | yes |
//! | `serde` | `#[config(serde)]`, the `Serde` adapter, any `Serialize` value as a source, and a serialisable `Validation` | no |
//! | `secrecy`, `indexmap` | the types of these crates as field types | no |
//! | `regex` | the `pattern` rule | no |
//! | `watch` | live reload | no |
//! | `edit` | changing a file in place, and with `cli` a ready `config` subcommand. It turns on `discover` and `schema`. | no |

#![warn(missing_docs)]
#![cfg_attr(docsrs, feature(doc_cfg))]
// A load shares its schema and its tree with the tools, so it carries a little that only they read.
#![cfg_attr(not(feature = "schema"), allow(dead_code, unused_imports))]

// The modules stand in the order of the data, and each uses only those above it.
mod limits;

mod sort;

mod name;

mod scalar;

mod report;

mod declare;

mod schema;

mod format;

mod source;

mod merge;

mod types;

mod inspect;

#[cfg(feature = "schema")]
mod export;

#[cfg(feature = "edit")]
mod edit;

#[cfg(feature = "watch")]
mod watch;

#[cfg(feature = "cli")]
mod cli;

mod loader;

// The snippets of these pages need other crates, so they run as doctests of the `tests` package.
#[cfg(all(doc, not(doctest)))]
pub mod manual;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;

#[cfg(feature = "cli")]
pub use clap;
#[cfg(feature = "cli")]
pub use cli::{BuiltinFlag, Flag};
pub use config_def_derive::ConfigDef;
pub use declare::Value;
pub use declare::{Importance, Input, Invalid, Output, Setting, Shape, Width};
#[cfg(feature = "edit")]
pub use edit::{Editor, Renaming, Saved};
#[cfg(feature = "schema")]
pub use export::{Change, Diff, Impact};
pub use format::Format;
#[cfg(feature = "schema")]
pub use inspect::{KeyName, KeyValidation, Validation};
pub use inspect::{Pairs, PairsIter, Resolved};
#[cfg(feature = "cli")]
pub use loader::Args;
#[cfg(all(feature = "cli", feature = "edit"))]
pub use loader::ConfigCommand;
pub use loader::{AsPair, ConfigDef, Deferred, Loader};
#[cfg(feature = "schema")]
pub use loader::{ChangedValue, Upgrade};
pub use report::Layer;
pub use report::{Error, ErrorKind, Origin, Problem, ProblemKind, Severity};
pub use schema::Unknown;
#[cfg(feature = "schema")]
pub use schema::{Choice, KeyInfo, KeyType, Schema};
#[cfg(feature = "schema")]
pub use schema::{EnumDef, KeyDef, SchemaBuilder, TypeDef, VariantDef};
#[cfg(feature = "watch")]
pub use source::Trigger;
#[cfg(feature = "discover")]
pub use source::discovery::{Discover, Location, Scope};
pub use source::reference::Provider;
pub use source::{File, Source};
pub use types::valid_enum::{EnumRecommender, ParseEnumError, ValidEnum};
pub use types::{AsKey, Finish, IntoSetting, Key, NoControlChars, Partial, Validator};
pub use types::{ByteSize, ParseByteSizeError, RelativePath, Secret, with};
#[cfg(feature = "watch")]
pub use watch::{Changes, Live, Snapshot, WeakLive};
