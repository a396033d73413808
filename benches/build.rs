//! Generates config-def's structs.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    workload::write_load_structs(workload::Library::ConfigDef, cfg!(feature = "distinct"));
}
