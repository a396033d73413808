//! The time to load one file, for each way of declaring its keys.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::Duration;

use config_def::{ConfigDef, Schema};
use measure::{best, print_table, row};
use serde::Deserialize;

const TURNS: usize = 10;
const TURN: Duration = Duration::from_millis(20);
const SIZES: [usize; 2] = [10, 1000];

/// A name, and a load of the given text.
type Way<'a> = (&'static str, &'a dyn Fn(&str));

#[derive(ConfigDef)]
struct Plain {
    hosts: BTreeMap<String, PlainHost>,
}

#[derive(ConfigDef)]
struct PlainHost {
    name: String,
    port: u16,
}

/// A program that has moved its root and keeps the types inside as they were.
#[derive(Deserialize, ConfigDef)]
#[config(serde)]
struct SerdeRoot {
    hosts: BTreeMap<String, DeserializedHost>,
}

#[derive(Deserialize)]
#[expect(dead_code, reason = "only loaded")]
struct DeserializedHost {
    name: String,
    port: u16,
}

/// A program that has moved every type.
#[derive(Deserialize, ConfigDef)]
#[config(serde)]
struct SerdeThroughout {
    hosts: BTreeMap<String, SerdeHost>,
}

#[derive(Deserialize, ConfigDef)]
#[config(serde)]
struct SerdeHost {
    name: String,
    port: u16,
}

pub fn compare() {
    let imported = Schema::import(&Plain::schema().export()).unwrap();
    let ways: [Way; 4] = [
        ("derive", &load::<Plain>),
        ("#[config(serde)] on every type", &load::<SerdeThroughout>),
        ("#[config(serde)] on the root", &load::<SerdeRoot>),
        ("no struct", &|text| {
            black_box(imported.loader().text("app.toml", text).load().unwrap());
        }),
    ];
    let texts = SIZES.map(file);
    let mut micros = ways.map(|_| SIZES.map(|_| f64::INFINITY));
    for _ in 0..TURNS {
        for ((_, load), micros) in ways.iter().zip(&mut micros) {
            for (text, micros) in texts.iter().zip(micros) {
                *micros = micros.min(best(TURN, || load(text)));
            }
        }
    }
    let mut table = vec![row("", SIZES.map(|size| format!("{size} sections")))];
    for ((name, _), micros) in ways.iter().zip(micros) {
        table.push(row(name, micros.map(|micros| format!("{micros:.1}"))));
    }
    print_table("A load of TOML, in µs", &table);
}

fn load<T: ConfigDef>(text: &str) {
    black_box(T::loader().text("app.toml", text).load().unwrap());
}

fn file(hosts: usize) -> String {
    let host = |n| format!("[hosts.node{n}]\nname = 'node-{n}'\nport = 8080\n");
    (0..hosts).map(host).collect()
}
