//! Generates the peers' structs. figment uses the serde structs of config.

use workload::{Library, write_load_structs};

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // These two name their variables in the section's type, so each section needs its own.
    for library in [Library::Confique, Library::Schematic] {
        write_load_structs(library, true);
    }
    for library in [Library::Config, Library::SmartConfig, Library::Conf] {
        write_load_structs(library, false);
    }
}
