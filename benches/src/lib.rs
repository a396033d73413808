//! One library on one cell, in a process whose whole environment is the cell's.

use std::hint::black_box;
use std::path::Path;
use std::process::Command;

use config_def::ConfigDef;
use measure::Words;
use workload::{Cell, Library, Load, SIZES, Source, load_for};

mod structs {
    include!(concat!(env!("OUT_DIR"), "/config-def.rs"));
}

fn with_config_def<T: ConfigDef>(source: Source, text: &'static str) -> T {
    let loader = match source.file_name() {
        Some(name) => T::loader().text(name, text),
        None => T::loader(),
    };
    loader.env().load().unwrap()
}

/// The libraries and cells that the words of a command line name.
pub struct Selection {
    pub libraries: Vec<Library>,
    pub cells: Vec<Cell>,
}

impl Selection {
    /// Takes all the words that are left.
    pub fn new(mut words: Words) -> Self {
        let libraries = words.select(&Library::ALL, Library::name);
        let sources = words.select(&Source::ALL, Source::name);
        let sizes = words.select(&SIZES, |keys| keys);
        words.finish();
        let cells = sources
            .into_iter()
            .flat_map(|source| sizes.iter().map(move |&keys| Cell { source, keys }));
        Self {
            libraries,
            cells: cells.collect(),
        }
    }
}

/// The command that makes `program` the [`Probe`] of a library on a cell.
pub fn probe_command(program: &Path, library: Library, cell: Cell) -> Command {
    let mut command = Command::new(program);
    command.env_clear().envs(cell.variables(library));
    command.args([library.name(), cell.source.name(), &cell.keys.to_string()]);
    command
}

/// A load that is ready to run.
pub struct Probe {
    library: Library,
    cell: Cell,
    text: &'static str,
    load: Load,
}

impl Probe {
    /// The probe that [`probe_command`] named.
    pub fn new(words: Words) -> Self {
        let selection = Selection::new(words);
        let (library, cell) = (selection.libraries[0], selection.cells[0]);
        let ours: Load = load_for!(cell.keys, structs, with_config_def);
        let load = peers::load(library, cell.keys).unwrap_or(ours);
        Self {
            library,
            cell,
            text: cell.text().leak(),
            load,
        }
    }

    /// How many keys a load gives.
    pub fn keys(&self) -> usize {
        self.cell.keys
    }

    /// Builds a loader, loads, and drops the result.
    pub fn run(&self) {
        (self.load)(self.cell.source, black_box(self.text), &mut |loaded| {
            black_box(loaded);
        });
    }

    /// Loads, and ends the process unless each key has the value that the workload gives it.
    pub fn check(&self) {
        let mut values = Vec::new();
        (self.load)(self.cell.source, self.text, &mut |loaded| {
            values.extend(loaded.values().iter().map(|value| format!("{value:?}")));
        });
        let expected = self.cell.expected();
        if let Some(key) = (0..self.cell.keys).find(|&key| values[key] != expected[key]) {
            let (name, got, wanted) = (self.library.name(), &values[key], &expected[key]);
            measure::fail(&format!("{name} gives {got} for key {key}, not {wanted}"));
        }
    }
}
