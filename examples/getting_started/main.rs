use config_def::{ConfigDef, Secret};
use std::time::Duration;

/// Runs the shop.
#[derive(Debug, ConfigDef)]
#[config(env_prefix = "SHOP")]
struct Settings {
    /// The port to listen on.
    #[config(default = 8080, range = 1024.., flag, short = 'p')]
    port: u16,
    /// How long a request may take.
    #[config(default = "30s")]
    timeout: Duration,
    db: Database,
}

#[derive(Debug, ConfigDef)]
struct Database {
    /// Where the database runs.
    host: String,
    /// The password of the shop's account.
    password: Secret<String>,
}

fn main() {
    let loader = Settings::loader().optional_file("shop.toml").env().args();
    let settings = loader.load_or_exit();
    println!("{settings:?}");
}
