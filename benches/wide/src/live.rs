//! What it costs to read a value that can be reloaded.

use std::hint::black_box;
use std::time::Duration;

use arc_swap::ArcSwap;
use config_def::Live;
use measure::{best, print_table, row};
use tempfile::TempDir;

use crate::shapes::{Deep, Shape};

const TURNS: usize = 20;
const TURN: Duration = Duration::from_millis(10);

/// Watches the shape's file, which lasts as long as the folder.
pub fn watch<T: Shape>() -> (Live<T>, TempDir) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join(T::FILE_NAME);
    std::fs::write(&path, T::text(0)).unwrap();
    (
        T::loader().file(path).on_warning(|_| ()).watch().unwrap(),
        folder,
    )
}

pub fn compare() {
    let (live, _folder) = watch::<Deep>();
    let bare = ArcSwap::from_pointee(live.get().a);
    let mut micros = [f64::INFINITY; 3];
    for _ in 0..TURNS {
        let turn = [
            best(TURN, || _ = black_box(black_box(&live).get().a)),
            best(TURN, || _ = black_box(**black_box(&bare).load())),
            best(TURN, || _ = black_box(*black_box(&bare).load_full())),
        ];
        micros = std::array::from_fn(|index| micros[index].min(turn[index]));
    }
    let table = [
        row("", ["Live::get", "ArcSwap::load", "ArcSwap::load_full"]),
        row(
            "one thread",
            micros.map(|micros| format!("{:.2}", micros * 1e3)),
        ),
    ];
    print_table("Reading one key, in ns", &table);
}
