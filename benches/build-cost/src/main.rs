//! What it costs to build a 100-key program that reads a TOML file and the environment.

use std::fs;
use std::io::Result;
use std::path::{Path, PathBuf};
use std::process::Command;

use measure::{Words, cpu_seconds, print_table, row, run};
use workload::{Library, program_structs};

const REBUILDS: usize = 5;

fn main() -> Result<()> {
    let mut words = Words::from_args();
    let check_only = words.take("check");
    let libraries = words.select(&Library::ALL, Library::name);
    words.finish();

    let mut rows = vec![row(
        "",
        [
            "clean debug build",
            "rebuild after a rename",
            "stripped release kB",
        ],
    )];
    for library in libraries {
        eprintln!("{}", library.name());
        let program = Program::create(library)?;
        if check_only {
            program.cargo(&["check", "--target-dir", "../checked"]);
        } else {
            rows.push(row(library.name(), program.measure()?));
        }
    }
    if !check_only {
        print_table("Building, in CPU seconds", &rows);
    }
    Ok(())
}

/// A package of its own, so that no other library turns on features of its dependencies.
struct Program {
    library: Library,
    folder: PathBuf,
}

impl Program {
    fn create(library: Library) -> Result<Self> {
        let benches = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        let folder = benches.join("target/programs").join(library.name());
        fs::create_dir_all(folder.join("src"))?;
        // Cargo builds a path dependency incrementally, which it never does with a published one.
        let manifest = format!(
            "[workspace]\n[package]\nname = 'program'\nedition = '2024'\n\
             [profile.dev.package.'*']\nincremental = false\n\
             [profile.release]\nstrip = true\n[dependencies]\n{}\n",
            parts(library).0.join("\n")
        );
        fs::write(folder.join("Cargo.toml"), manifest)?;
        fs::copy(benches.join("Cargo.lock"), folder.join("Cargo.lock"))?;
        let program = Self { library, folder };
        program.write_source(0)?;
        program.cargo(&["fetch"]);
        Ok(program)
    }

    fn measure(&self) -> Result<[String; 3]> {
        let build = || cpu_seconds(|| self.cargo(&["build"]));
        self.cargo(&["clean", "--profile", "dev"]);
        let clean = build();
        let mut rebuild = f64::INFINITY;
        for revision in 1..=REBUILDS {
            self.write_source(revision)?;
            rebuild = rebuild.min(build());
        }
        self.cargo(&["build", "--release"]);
        let bytes = fs::metadata(self.folder.join("target/release/program"))?.len();
        Ok([
            format!("{clean:.1}"),
            format!("{rebuild:.2}"),
            (bytes / 1000).to_string(),
        ])
    }

    fn write_source(&self, revision: usize) -> Result<()> {
        let structs = program_structs(self.library, revision);
        fs::write(
            self.folder.join("src/main.rs"),
            format!("{}\n{structs}", parts(self.library).1),
        )
    }

    fn cargo(&self, arguments: &[&str]) {
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .current_dir(&self.folder)
            .env_remove("CARGO_TARGET_DIR");
        run(cargo.args(arguments).arg("--quiet"));
    }
}

/// The dependencies and the `main` of a library's program.
fn parts(library: Library) -> (&'static [&'static str], &'static str) {
    const SERDE: &str = "serde = { version = '1', features = ['derive'] }";
    const TOML: &str =
        "toml = { version = '1', default-features = false, features = ['parse', 'serde'] }";
    match library {
        Library::ConfigDef => (
            &[
                "config-def = { path = '../../../../config-def', default-features = false, features = ['toml'] }",
            ],
            include_str!("../programs/config_def.rs"),
        ),
        Library::Confique => (
            &["confique = { version = '0.5', features = ['toml'] }"],
            include_str!("../programs/confique.rs"),
        ),
        Library::Config => (
            &[
                "config = { version = '0.15', default-features = false, features = ['toml'] }",
                SERDE,
            ],
            include_str!("../programs/config.rs"),
        ),
        Library::Figment => (
            &[
                "figment = { version = '0.10', features = ['env', 'toml'] }",
                SERDE,
            ],
            include_str!("../programs/figment.rs"),
        ),
        Library::Schematic => (
            &[
                "schematic = { version = '0.20', default-features = false, features = ['config', 'env', 'toml'] }",
                SERDE,
            ],
            include_str!("../programs/schematic.rs"),
        ),
        Library::SmartConfig => (
            &["smart-config = '0.4.0-pre.5'", TOML],
            include_str!("../programs/smart_config.rs"),
        ),
        Library::Conf => (
            &["conf = '0.4.5'", TOML],
            include_str!("../programs/conf.rs"),
        ),
    }
}
