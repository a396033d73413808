//! A service that takes edits to its file while it runs, and logs which keys changed.
//!
//! ```text
//! cargo run --example live_service -- examples/live_service/service.toml
//! ```

use config_def::{ConfigDef, Live, Secret};
use std::time::Duration;

#[derive(ConfigDef)]
#[config(env_prefix = "SERVICE")]
struct Service {
    /// What each worker says.
    greeting: String,
    /// How long a worker rests between rounds.
    #[config(default = "2s", range = "100ms"..="1m")]
    interval: Duration,
    /// Lets the workers sign what they say.
    api_token: Option<Secret<String>>,
    /// How many workers run.
    #[config(default = 1, range = 1..=8, restart)]
    workers: u8,
}

fn main() {
    let path = std::env::args_os().nth(1);
    let live = Service::loader()
        .file(path.unwrap_or_else(|| "service.toml".into()))
        .env()
        .watch()
        .unwrap_or_else(|error| error.exit());
    live.on_change(|changes| println!("reloaded:\n{changes}"));
    live.on_error(|error| eprintln!("kept the last good configuration:\n{error}"));

    std::thread::scope(|scope| {
        for number in 1..=live.get().workers {
            let live = live.clone();
            scope.spawn(move || work(number, &live));
        }
    });
}

fn work(number: u8, live: &Live<Service>) {
    loop {
        // One snapshot for the whole round, so that its keys belong together.
        let service = live.get();
        let signed = if service.api_token.is_some() {
            "signed"
        } else {
            "unsigned"
        };
        println!("worker {number}: {} ({signed})", service.greeting);
        std::thread::sleep(service.interval);
    }
}
