//! The tables of figures and ratios.

use measure::{print_table, row};
use workload::{Cell, Library, Source};

/// What one library took on one cell.
#[derive(Clone, Copy)]
pub struct Figures {
    pub micros: f64,
    pub first_micros: f64,
    /// In the first load of a process, and in a later one.
    pub allocations: [f64; 2],
}

impl Figures {
    pub const UNMEASURED: Self = Self {
        micros: f64::INFINITY,
        first_micros: f64::INFINITY,
        allocations: [f64::NAN; 2],
    };
}

/// A cell, with figures for each selected library that reads its source.
pub struct Row {
    pub cell: Cell,
    pub figures: Vec<Option<Figures>>,
}

type Figure = fn(&Figures) -> f64;

pub fn print_times(libraries: &[Library], rows: &[Row]) {
    print(
        "A load, in µs",
        libraries,
        rows,
        |figures| figures.micros,
        1,
    );
    print(
        "The first load of a process, in µs",
        libraries,
        rows,
        |figures| figures.first_micros,
        0,
    );
}

pub fn print_allocations(libraries: &[Library], rows: &[Row]) {
    print(
        "Allocations in a load",
        libraries,
        rows,
        |figures| figures.allocations[1],
        0,
    );
    print(
        "Allocations in the first load",
        libraries,
        rows,
        |figures| figures.allocations[0],
        0,
    );
}

fn print(title: &str, libraries: &[Library], rows: &[Row], figure: Figure, decimals: usize) {
    let names = libraries.iter().map(|library| library.name());
    let mut table = vec![row("", names.chain(["best peer / ours"]))];
    let mut headline = Vec::new();
    for Row { cell, figures } in rows {
        let figures: Vec<_> = figures
            .iter()
            .map(|figures| figures.as_ref().map(figure))
            .collect();
        let ratio = ratio(libraries, &figures);
        let texts = figures
            .iter()
            .map(|figure| text(*figure, decimals))
            .chain([text(ratio, 2)]);
        table.push(row(format!("{} {}", cell.source.name(), cell.keys), texts));
        if cell.source != Source::Properties && cell.keys >= 100 {
            headline.extend(ratio);
        }
    }
    print_table(title, &table);
    if let Some(least) = headline.iter().copied().reduce(f64::min) {
        let cells = headline.len();
        let mean = headline.iter().product::<f64>().powf(1.0 / cells as f64);
        println!(
            "\nOver {cells} cells (100 keys or more, not properties): geometric mean {mean:.2}, least {least:.2}"
        );
    }
}

/// The least figure of a peer over that of config-def, if both were measured.
fn ratio(libraries: &[Library], figures: &[Option<f64>]) -> Option<f64> {
    let least = |ours: bool| {
        let side = libraries
            .iter()
            .zip(figures)
            .filter(|(library, _)| (**library == Library::ConfigDef) == ours);
        side.filter_map(|(_, figure)| *figure).reduce(f64::min)
    };
    Some(least(false)? / least(true)?)
}

fn text(figure: Option<f64>, decimals: usize) -> String {
    figure.map_or_else(|| "-".to_owned(), |figure| format!("{figure:.decimals$}"))
}
