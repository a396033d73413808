//! Times config-def and its peers as they load the same values.

mod report;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use load::{Probe, Selection, probe_command};
use measure::{Words, best, fail, numbers, run, time};
use report::{Figures, Row};
use workload::{Cell, Library};

/// How many processes each library gets for a cell. The libraries and cells take turns, so that a
/// slow spell of the machine falls on all of them.
const TURNS: usize = 15;
const TURN: Duration = Duration::from_millis(8);
/// `loop` loads this many keys in all, whatever the size of the struct.
const LOOP_KEYS: usize = 1_000_000;

fn main() {
    let program = std::env::current_exe().expect("the program has a path");
    let mut words = Words::from_args();
    if words.take("probe") {
        let probe = Probe::new(words);
        let (first, ()) = time(|| probe.run());
        probe.check();
        println!("{first} {}", best(TURN, || probe.run()));
    } else if words.take("loop-probe") {
        let probe = Probe::new(words);
        let loads = LOOP_KEYS / probe.keys();
        let (micros, ()) = time(|| (0..loads).for_each(|_| probe.run()));
        probe.check();
        println!("{loads} loads, {:.1} µs each", micros / loads as f64);
    } else if words.take("loop") {
        let selection = Selection::new(words);
        let [cell] = selection.cells[..] else {
            fail("`loop` takes one source and one size, as in `loop toml 100`");
        };
        print!(
            "{}",
            run(probe_command(&program, selection.libraries[0], cell).arg("loop-probe"))
        );
    } else {
        let count = !words.take("time");
        compare(&program, &Selection::new(words), count);
    }
}

fn compare(program: &Path, selection: &Selection, count: bool) {
    let row = |&cell: &Cell| {
        let figures = |library: &Library| library.reads(cell.source).then_some(Figures::UNMEASURED);
        Row {
            cell,
            figures: selection.libraries.iter().map(figures).collect(),
        }
    };
    let mut rows: Vec<Row> = selection.cells.iter().map(row).collect();
    let mut for_each = |measure: &dyn Fn(Library, Cell, &mut Figures)| {
        for row in &mut rows {
            for (&library, figures) in selection.libraries.iter().zip(&mut row.figures) {
                if let Some(figures) = figures {
                    measure(library, row.cell, figures);
                }
            }
        }
    };
    for _ in 0..TURNS {
        for_each(&|library, cell, figures| {
            let [first, micros] = numbers(probe_command(program, library, cell).arg("probe"));
            figures.first_micros = figures.first_micros.min(first);
            figures.micros = figures.micros.min(micros);
        });
    }
    if count {
        let counter = build_counter(program);
        for_each(&|library, cell, figures| {
            figures.allocations = numbers(&mut probe_command(&counter, library, cell));
        });
    }
    println!("Every library gave the expected value for every key.");
    report::print_times(&selection.libraries, &rows);
    if count {
        report::print_allocations(&selection.libraries, &rows);
    }
}

fn build_counter(program: &Path) -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(env!("CARGO_MANIFEST_DIR"));
    cargo.args(["build", "--quiet", "--bin", "allocations"]);
    cargo.args((!cfg!(debug_assertions)).then_some("--release"));
    cargo.args(cfg!(feature = "distinct").then_some("--features=distinct"));
    run(&mut cargo);
    program.with_file_name("allocations")
}
