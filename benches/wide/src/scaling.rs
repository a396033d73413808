//! Whether time and memory stay linear in the number of entries, whatever is wrong with them.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::process::Command;

use config_def::ConfigDef;
use measure::{Words, numbers, peak_mebibytes, print_table, row, time};

const SIZES: [usize; 2] = [10_000, 100_000];
const TURNS: usize = 3;

#[derive(ConfigDef)]
#[config(env_prefix = "APP")]
struct Quotas {
    #[config(default)]
    limits: BTreeMap<String, u32>,
}

#[derive(Clone, Copy, PartialEq)]
enum Entries {
    Valid,
    Unknown,
    Invalid,
}

const ENTRIES: [(&str, Entries); 3] = [
    ("valid", Entries::Valid),
    ("unknown", Entries::Unknown),
    ("invalid", Entries::Invalid),
];

#[derive(Clone, Copy)]
enum Source {
    Toml,
    Json,
    Yaml,
    Properties,
    Ini,
    Dotenv,
    Env,
}

const SOURCES: [(&str, Source); 7] = [
    ("toml", Source::Toml),
    ("json", Source::Json),
    ("yaml", Source::Yaml),
    ("properties", Source::Properties),
    ("ini", Source::Ini),
    ("dotenv", Source::Dotenv),
    ("env", Source::Env),
];

pub fn compare(mut words: Words) {
    let sources = words.select(&SOURCES, |(name, _)| name);
    let entries = words.select(&ENTRIES, |(name, _)| name);
    words.finish();

    let [few, many] = SIZES;
    let headings = |unit| {
        [
            format!("{unit} at {few}"),
            format!("{unit} at {many}"),
            "growth".into(),
        ]
    };
    let mut table = vec![row("", [headings("ms"), headings("MiB")].concat())];
    for (source, _) in sources {
        for (entries, _) in &entries {
            let [few, many] = SIZES.map(|size| least([source, entries, &size.to_string()]));
            let cells = |n: usize| [few[n], many[n], many[n] / few[n]].map(|x| format!("{x:.1}"));
            table.push(row(
                format!("{source} {entries}"),
                [cells(0), cells(1)].concat(),
            ));
        }
    }
    print_table(
        "A load with its report, and the peak memory of the process with its input",
        &table,
    );
}

/// The least ms and MiB of several probes. Each is a process, as a peak cannot be reset.
fn least(words: [&str; 3]) -> [f64; 2] {
    let program = std::env::current_exe().expect("the program has a path");
    (0..TURNS).fold([f64::INFINITY; 2], |[least_millis, least_peak], _| {
        let [millis, peak] = numbers(Command::new(&program).arg("probe").args(words));
        [least_millis.min(millis), least_peak.min(peak)]
    })
}

pub fn probe(mut words: Words) {
    let (_, source) = words.select(&SOURCES, |(name, _)| name)[0];
    let (_, entries) = words.select(&ENTRIES, |(name, _)| name)[0];
    let size = words.select(&SIZES, |size| size)[0];
    words.finish();

    // An unknown key is one that stands outside the map.
    let in_map = |text| {
        if entries == Entries::Unknown {
            ""
        } else {
            text
        }
    };
    let value = if entries == Entries::Invalid {
        "-1"
    } else {
        "7"
    };
    let variable = |n| format!("APP_{}USER{n}", in_map("LIMITS_"));
    let file = |name: &str, start: &str, line: &dyn Fn(usize) -> String, end: &str| {
        let mut text = start.to_owned();
        text.extend((0..size).map(line));
        Quotas::loader().text(name, text + end)
    };
    let assignment = |n| format!("user{n} = {value}\n");
    let loader = match source {
        Source::Toml => file("app.toml", in_map("[limits]\n"), &assignment, ""),
        Source::Ini => file("app.ini", in_map("[limits]\n"), &assignment, ""),
        Source::Json => {
            let line = |n| format!("{}\"user{n}\": {value}\n", if n == 0 { "" } else { "," });
            let start = format!("{{{}", in_map("\"limits\": {"));
            file("app.json", &start, &line, &format!("{}}}", in_map("}")))
        }
        Source::Yaml => {
            let line = |n| format!("{}user{n}: {value}\n", in_map("  "));
            file("app.yaml", in_map("limits:\n"), &line, "")
        }
        Source::Properties => file(
            "app.properties",
            "",
            &|n| format!("{}user{n}={value}\n", in_map("limits.")),
            "",
        ),
        Source::Dotenv => file("app.env", "", &|n| format!("{}={value}\n", variable(n)), ""),
        Source::Env => Quotas::loader().env_from((0..size).map(|n| (variable(n), value))),
    };

    let (micros, (loaded, problems)) = time(|| match loader.resolve() {
        Ok(quotas) => {
            quotas
                .warnings()
                .iter()
                .for_each(|warning| drop(black_box(warning.to_string())));
            (quotas.limits.len(), quotas.warnings().len())
        }
        Err(error) => {
            black_box(error.to_string());
            (0, error.problems().len())
        }
    });
    let expected = if entries == Entries::Valid {
        (size, 0)
    } else {
        (0, size)
    };
    assert_eq!(
        (loaded, problems),
        expected,
        "the entries that were loaded, and the problems"
    );
    println!("{} {}", micros / 1e3, peak_mebibytes());
}
