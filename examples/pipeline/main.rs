//! A plugin host that passes lines of text through the components of its configuration.
//!
//! ```sh
//! echo 'ERROR disk full' | cargo run --example pipeline -- --config examples/pipeline/pipeline.yaml
//! cargo run --example pipeline -- --config examples/pipeline/mistakes.yaml
//! ```

mod host;
mod plugins;

use config_def::ConfigDef;
use std::process::ExitCode;

fn main() -> ExitCode {
    let loader = host::Settings::loader().env().args();
    let settings = loader.resolve().unwrap_or_else(|error| error.exit());
    for warning in settings.warnings() {
        eprintln!("warning: {warning}");
    }
    let pipeline = match plugins::registry().build(&settings) {
        Ok(pipeline) => pipeline,
        Err(reports) => {
            eprintln!("{}", reports.join("\n\n"));
            return ExitCode::from(2);
        }
    };
    for line in std::io::stdin().lines().map_while(Result::ok) {
        if let Some(line) = pipeline.run(line) {
            println!("{line}");
        }
    }
    ExitCode::SUCCESS
}
