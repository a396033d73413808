//! The time of each call that ends a loader, and of each docs output, on each shape.

use std::hint::black_box;
use std::time::Duration;

use config_def::Format;
use measure::{Words, best, print_table, row};

use crate::kafka::Broker;
use crate::shapes::{Deep, List, Map, Shape};

const TURNS: usize = 10;
const TURN: Duration = Duration::from_millis(10);

type Calls = Vec<(&'static str, Box<dyn Fn()>)>;
type NamedShape = (&'static str, fn() -> Calls);

const SHAPES: [NamedShape; 4] = [
    ("broker", calls::<Broker>),
    ("deep", calls::<Deep>),
    ("list", calls::<List>),
    ("map", calls::<Map>),
];

pub fn compare(mut words: Words) {
    let shapes = words.select(&SHAPES, |(name, _)| name);
    let calls: Vec<Calls> = shapes.iter().map(|(_, calls)| calls()).collect();
    let indexes: Vec<usize> = (0..calls[0].len()).collect();
    let indexes = words.select(&indexes, |index| calls[0][index].0);
    words.finish();

    let mut micros = vec![vec![f64::INFINITY; shapes.len()]; indexes.len()];
    for _ in 0..TURNS {
        for (&index, micros) in indexes.iter().zip(&mut micros) {
            for (calls, micros) in calls.iter().zip(micros) {
                *micros = micros.min(best(TURN, &calls[index].1));
            }
        }
    }
    let mut table = vec![row("", shapes.iter().map(|(name, _)| name))];
    for (&index, micros) in indexes.iter().zip(&micros) {
        table.push(row(
            calls[0][index].0,
            micros.iter().map(|micros| format!("{micros:.1}")),
        ));
    }
    print_table("A call, in µs", &table);
}

fn call<R>(name: &'static str, work: impl Fn() -> R + 'static) -> (&'static str, Box<dyn Fn()>) {
    (name, Box::new(move || drop(black_box(work()))))
}

fn calls<T: Shape>() -> Calls {
    let loader_with = |errors| {
        let text: &str = T::text(errors).leak();
        move || T::loader().text(T::FILE_NAME, text)
    };
    let report = |name, errors| {
        let loader = loader_with(errors);
        call(name, move || {
            let error = loader().load().err().expect("the file is invalid");
            assert_eq!(error.problems().len(), errors, "{error}");
            error.to_string()
        })
    };
    let loader = loader_with(0);
    let resolved = loader().resolve().unwrap();
    let (live, folder) = crate::live::watch::<T>();
    vec![
        call("load", move || loader().on_warning(|_| ()).load().unwrap()),
        call("resolve", move || loader().resolve().unwrap()),
        call("explain", move || resolved.explain()),
        call("validate", move || assert!(loader().validate().is_valid())),
        call("args", move || {
            loader()
                .args_from(["app", "--set", &T::change()])
                .resolve()
                .unwrap()
        }),
        report("1-error", 1),
        report("100-errors", 100),
        call("markdown", || T::schema().markdown()),
        call("html", || T::schema().html()),
        call("rst", || T::schema().rst()),
        call("json-schema", || T::schema().json_schema()),
        call("toml-template", || T::schema().template(Format::Toml)),
        call("yaml-template", || T::schema().template(Format::Yaml)),
        call("properties-template", || {
            T::schema().template(Format::Properties)
        }),
        call("reload", move || {
            let _keep = &folder;
            live.reload().unwrap()
        }),
    ]
}
