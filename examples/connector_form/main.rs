//! Asks for the settings of a database connector, one key at a time.
//!
//! `cargo run --example connector_form`

mod prompt;

use config_def::{ConfigDef, Finish, Partial, Secret, key};
use std::process::ExitCode;
use std::time::Duration;

/// Copies the rows of a database to topics.
#[derive(ConfigDef)]
#[config(rename_all = "dotted", finish = check_mode)]
struct Connector {
    /// The kind of database.
    #[config(dependents = [mode, server])]
    engine: Engine,
    /// How connections are made.
    #[config(default = "auto", recommend = modes, dependents = [pool_size])]
    mode: String,
    #[config(visible = has_server)]
    server: Server,
    /// How many connections stay open.
    #[config(default = 4, range = 1..=64, visible = is_pooled)]
    pool_size: u32,
    /// How often tables are read.
    #[config(default = "5s", range = "100ms"..="1h")]
    poll_interval: Duration,
    /// Where to remember which rows were copied.
    offsets: Offsets,
}

#[derive(Clone, Copy, PartialEq, ConfigDef)]
enum Engine {
    Postgres,
    Sqlite,
}

#[derive(ConfigDef)]
struct Server {
    /// The port of the database server.
    #[config(default = 5432, range = 1..)]
    port: u16,
    /// The password, if the server wants one.
    password: Option<Secret<String>>,
}

#[derive(ConfigDef)]
#[config(tag = "store")]
enum Offsets {
    Memory,
    Topic {
        /// The topic that holds the offsets.
        #[config(pattern = "[a-zA-Z0-9._-]+")]
        name: String,
    },
}

impl Engine {
    fn modes(self) -> &'static [&'static str] {
        match self {
            Self::Postgres => &["auto", "pooled", "direct"],
            Self::Sqlite => &["auto", "wal"],
        }
    }
}

fn modes(form: &Partial<Connector>) -> Vec<String> {
    let engine = form.get(key!(Connector.engine));
    let modes = engine.map_or(&[][..], |engine| engine.modes());
    modes.iter().map(|&mode| mode.into()).collect()
}

fn has_server(form: &Partial<Connector>) -> bool {
    form.get(key!(Connector.engine)) == Some(&Engine::Postgres)
}

fn is_pooled(form: &Partial<Connector>) -> bool {
    let mode = form.get(key!(Connector.mode));
    mode.is_some_and(|mode| mode == "pooled")
}

/// A recommendation is only advice, so the rule is stated too.
fn check_mode(connector: &mut Connector, finish: &mut Finish<Connector>) {
    let modes = connector.engine.modes();
    if !modes.contains(&&*connector.mode) {
        let message = format!("This engine knows {}.", modes.join(", "));
        finish.error(key!(Connector.mode), message);
    }
}

fn main() -> ExitCode {
    match prompt::fill_in(&Connector::loader()) {
        Ok(loader) => match loader.resolve() {
            Ok(connector) => print!("\n{}", connector.explain()),
            Err(error) => error.exit(),
        },
        Err(error) => {
            eprintln!("\nThe form is not finished: {error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
