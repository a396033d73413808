//! Serves greetings, and takes edits to `service.toml` while it runs.
//!
//! ```text
//! cd examples/from_serde
//! GREETER_GREETING_WORD=Hi cargo run
//! curl 127.0.0.1:3000/greet/you
//! ```

use config_def::ConfigDef;
use from_serde::{Settings, router};

#[tokio::main(flavor = "current_thread")]
async fn main() -> std::io::Result<()> {
    let loader = Settings::loader().file("service.toml").env();
    let settings = loader.watch().unwrap_or_else(|error| error.exit());
    settings.on_change(|changes| println!("reloaded:\n{changes}"));
    settings.on_error(|error| eprintln!("kept the last good settings:\n{error}"));

    let listen = settings.get().listen;
    let listener = tokio::net::TcpListener::bind(listen).await?;
    println!("listening on {}", listener.local_addr()?);
    axum::serve(listener, router(settings)).await
}
