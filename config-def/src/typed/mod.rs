//! Where the author's own types meet the runtime: typed keys, the arguments of `finish` and
//! `recommend` functions, validators, and the few calls that derived code makes.

pub mod construct;
mod finish;
mod holds;
mod into_setting;
mod key;
pub mod locate;
mod partial;
pub mod rule;
mod validator;

pub use finish::{Finish, finish};
pub use into_setting::IntoSetting;
pub use key::{AsKey, Key};
pub use partial::{Partial, advise};
pub use validator::{NoControlChars, Validator};
