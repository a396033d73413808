//! Each format reads what its specification says, within the limits, and never repeats its input.

use config_def::Format::{self, Dotenv, Ini, Json, Properties, Toml, Yaml};
use config_def::Value;
use config_def_tests::{data, rows, shared};
use serde_json::{Value as Expected, json};

const FORMATS: [Format; 6] = [Properties, Toml, Json, Yaml, Dotenv, Ini];

fn plain(value: &Value) -> Expected {
    match value {
        Value::Null => Expected::Null,
        Value::Text(text) => json!(text),
        Value::List(items) => items.iter().map(plain).collect(),
        Value::Map(map) => map
            .iter()
            .map(|(key, value)| (key.clone(), plain(value)))
            .collect(),
    }
}

#[track_caller]
fn read(format: Format, text: &str) -> Expected {
    plain(&Value::parse(format, text).unwrap())
}

/// The line, column and message of the one problem in the text.
#[track_caller]
fn refusal(format: Format, text: &str) -> (usize, usize, String) {
    let error = Value::parse(format, text).unwrap_err();
    let [problem] = error.problems() else {
        panic!("{error}")
    };
    let origin = problem.origin().unwrap();
    (
        origin.line().unwrap(),
        origin.column().unwrap(),
        problem.message().to_owned(),
    )
}

#[track_caller]
fn assert_refused(format: Format, text: &str, words: &str) {
    let (.., message) = refusal(format, text);
    assert!(message.contains(words), "{format} {text:.80}: {message}");
}

/// In a suite, `true` stands for any scalar that is no string.
fn agrees(found: &Expected, expected: &Expected) -> bool {
    match (found, expected) {
        (Expected::String(_), Expected::Bool(true)) => true,
        (Expected::Array(found), Expected::Array(expected)) => {
            found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| agrees(a, b))
        }
        (Expected::Object(found), Expected::Object(expected)) => {
            found.keys().eq(expected.keys())
                && found.iter().all(|(key, a)| agrees(a, &expected[key]))
        }
        _ => found == expected,
    }
}

/// The ids of the rows of a suite that are not read as it says.
fn disagreements(format: Format, file: &str, count: usize) -> Vec<String> {
    let rows = rows(shared(file));
    assert_eq!(rows.len(), count);
    let mut ids = Vec::new();
    for row in rows {
        let found = Value::parse(format, row["text"].as_str().unwrap()).map(|value| plain(&value));
        let agreed = match (&found, row.get("value")) {
            (Ok(found), Some(expected)) => agrees(found, expected),
            (found, expected) => found.is_err() && expected.is_none(),
        };
        if !agreed {
            println!("{row}\n{found:?}");
            ids.push(row["id"].as_str().unwrap().to_owned());
        }
    }
    ids
}

#[test]
#[ignore = "needs CONFIG_DEF_SHARED"]
fn toml_passes_toml_test() {
    assert_eq!(disagreements(Toml, "suites/toml.jsonl", 698), [""; 0]);
}

#[test]
#[ignore = "needs CONFIG_DEF_SHARED"]
fn json_accepts_what_the_json_test_suite_requires() {
    assert_eq!(disagreements(Json, "suites/json.jsonl", 93), [""; 0]);
}

#[test]
#[ignore = "needs CONFIG_DEF_SHARED"]
fn yaml_passes_the_yaml_test_suite() {
    assert_eq!(disagreements(Yaml, "suites/yaml.jsonl", 320), [""; 0]);
}

#[test]
fn properties_are_read_as_java_reads_them() {
    // Java keeps unescaped trailing space, and we drop it.
    let trim = |entries: &Expected| -> Expected {
        let entries = entries.as_object().unwrap().iter();
        let trimmed = |value: &Expected| {
            json!(
                value
                    .as_str()
                    .unwrap()
                    .trim_end_matches([' ', '\t', '\x0c'])
            )
        };
        entries
            .map(|(key, value)| (key.clone(), trimmed(value)))
            .collect()
    };
    let rows = rows(data("kafka/properties.jsonl"));
    assert_eq!(rows.len(), 433);
    for row in rows {
        let found = Value::parse(Properties, row["text"].as_str().unwrap());
        let found = found.ok().map(|value| trim(&plain(&value)));
        assert_eq!(found, row.get("entries").map(trim), "{row}");
    }
}

#[test]
fn properties_keep_trailing_space_only_when_it_is_escaped() {
    let text = "a=x \t\nb=x\\  \nc=x\\t\nd=x \\\n  \ne=x\\u0020 \nf=x \\\n y";
    let expected = json!({"a": "x", "b": "x ", "c": "x\t", "d": "x", "e": "x ", "f": "x y"});
    assert_eq!(read(Properties, text), expected);
}

#[test]
fn dotenv_knows_export_quotes_and_comments_and_expands_nothing() {
    let text = r#"
        # comment
        export A=1
        export = 2
        exported=3
        B = two words  # comment
        C=a#b$HOME\n
        D= # comment
        E=#fff
        F="x\n\t\"\\\q $HOME # y" # comment
        G='x\n "y" \'
        H="one
two"
        I=it's
        J=""
        A=last"#;
    let expected = json!({
        "A": "last", "export": "2", "exported": "3", "B": "two words", "C": "a#b$HOME\\n", "D": "",
        "E": "#fff", "F": "x\n\t\"\\\\q $HOME # y", "G": "x\\n \"y\" \\", "H": "one\ntwo",
        "I": "it's", "J": "",
    });
    assert_eq!(read(Dotenv, text), expected);
}

#[test]
fn ini_joins_sections_to_keys_and_takes_values_as_written() {
    let text = "top = 1\n; c\n[ db ] ; c\n# c\nurl: pg://h:1/?a=b \n[db.pool]\n  max size=\"9\" ; x\n\
                [db]\npath=C:\\new\nempty =\n[unused]";
    let expected = json!({
        "top": "1", "db.url": "pg://h:1/?a=b", "db.pool.max size": "\"9\" ; x",
        "db.path": "C:\\new", "db.empty": "",
    });
    assert_eq!(read(Ini, text), expected);
}

#[test]
fn scalars_stay_as_they_are_written() {
    let toml = "a = [0x1F, 1_000, 1.10, +inf, true, 1979-05-27 07:32z, 18446744073709551615]";
    let texts = [
        "0x1F",
        "1_000",
        "1.10",
        "+inf",
        "true",
        "1979-05-27 07:32z",
        "18446744073709551615",
    ];
    assert_eq!(read(Toml, toml), json!({"a": texts}));
    assert_eq!(
        read(Json, "[1.10, 12e3456, -0, false, null]"),
        json!(["1.10", "12e3456", "-0", "false", null])
    );
    assert_eq!(
        read(
            Yaml,
            "[0017, off, 1.10, ~, Null, '~', !!str null, !!str , !!int 0x1F]"
        ),
        json!(["0017", "off", "1.10", null, null, "~", "null", "", "0x1F"])
    );
}

#[test]
fn json_allows_comments_and_trailing_commas_and_no_more() {
    assert_eq!(
        read(Json, "// a\n{\"a\": /* b */ [1,],} // c"),
        json!({"a": ["1"]})
    );
    let lenient = [
        "{a: 1}",
        "['a']",
        "[0x1]",
        "[+1]",
        "[.5]",
        "[1.]",
        "[01]",
        "[NaN]",
        "[1 2]",
        "[,]",
        "{,}",
        "[1,,]",
        "{\"a\": 1 \"b\": 2}",
        "1 2",
        "[\"\\x41\"]",
        "[\"\\'\"]",
    ];
    for text in lenient {
        assert!(Value::parse(Json, text).is_err(), "{text}");
    }
}

#[test]
fn empty_and_comment_only_text_is_an_empty_map() {
    for format in FORMATS {
        let comment = if format == Json {
            "// a: 1\n"
        } else {
            "# a: 1\n"
        };
        for text in ["", " \n\r\n", comment, comment.trim_end()] {
            assert_eq!(read(format, text), json!({}), "{format} {text:?}");
        }
    }
}

#[test]
fn crlf_reads_as_lf() {
    for (format, text) in [
        (Properties, "a=x\\\n  y\nb=z\n"),
        (
            Toml,
            "a = \"\"\"\nx\ny\\r\\n\\\n z\n\"\"\"\nb = '''x\n\ny'''\n",
        ),
        (Json, "{\n// c\n\"a\": 1\n}\n"),
        (Yaml, "a: |\n  x\n  y\nb: \"x\n\n  y\"\nc: x\n  y\n"),
        (Dotenv, "A=\"x\ny\"\nB='x\n\ny'\nC=z\nD=\n"),
        (Ini, "[s]\na=x\nb=\n"),
    ] {
        assert_eq!(
            read(format, &text.replace('\n', "\r\n")),
            read(format, text),
            "{format}"
        );
    }
}

#[test]
fn yaml_merges_shallowly_and_own_keys_win() {
    let text = "
a: &a {x: 1, y: 1, deep: {p: 1}}
b: &b {y: 2, z: 2}
own: {x: 0, <<: *a, deep: {q: 0}}
first: {<<: [*b, *a, {w: 3}]}
quoted: {'<<': *b}
";
    let found = read(Yaml, text);
    assert_eq!(
        found["own"],
        json!({"x": "0", "y": "1", "deep": {"q": "0"}})
    );
    assert_eq!(
        found["first"],
        json!({"w": "3", "x": "1", "y": "2", "z": "2", "deep": {"p": "1"}})
    );
    assert_eq!(found["quoted"], json!({"<<": {"y": "2", "z": "2"}}));
}

#[test]
fn yaml_reads_each_way_to_write_a_list_a_map_and_a_tag() {
    for (text, value) in [
        (
            "a:\n- 1\n-\n- - 2\nb: 3",
            json!({"a": ["1", null, ["2"]], "b": "3"}),
        ),
        ("? a\n: - 1\n? b\n: 2", json!({"a": ["1"], "b": "2"})),
        (
            "a: [b: 1, ? c : 2, d, ]",
            json!({"a": [{"b": "1"}, {"c": "2"}, "d"]}),
        ),
        (
            "{a: [], ? b : {}, \"c\":1, }",
            json!({"a": [], "b": {}, "c": "1"}),
        ),
        (
            "a: &x !!str null\nb: !!str &y\nc: [*x, *y]",
            json!({"a": "null", "b": "", "c": ["null", ""]}),
        ),
        (
            "a: &x [&x 1, *x]\nb: *x",
            json!({"a": ["1", "1"], "b": "1"}),
        ),
        (
            "a: [! ~, !<tag:yaml.org,2002:str> ~, !!null ]",
            json!({"a": ["~", "~", null]}),
        ),
        (
            "%YAML 1.2\n%TAG !y! tag:yaml.org,2002:\n---\na: !y!str ~\n...\n",
            json!({"a": "~"}),
        ),
    ] {
        assert_eq!(read(Yaml, text), value, "{text}");
    }
}

#[test]
fn yaml_allows_empty_documents_after_the_first() {
    assert_eq!(
        read(Yaml, "---\na: 1\n---\n# c\n...\n---\n"),
        json!({"a": "1"})
    );
}

#[test]
fn yaml_allows_a_closing_bracket_under_its_key() {
    let text = "x: &x 0\na: [\n  1\n]\nb:\n  c: {\n    d: *x,\n  }\n";
    assert_eq!(
        read(Yaml, text),
        json!({"x": "0", "a": ["1"], "b": {"c": {"d": "0"}}})
    );
}

#[test]
fn a_mistake_is_placed_and_says_what_to_write() {
    for (format, text, line, column, words) in [
        (Properties, "a=1\ndir=C:\\users", 2, 7, "Windows path"),
        (Properties, "a=\\ud83d!", 1, 3, "surrogate"),
        (Properties, "a=\\ude00\\ud83d", 1, 3, "surrogate"),
        (Dotenv, "A=1\nB\n", 2, 1, "NAME=value"),
        (Dotenv, "export B\n", 1, 1, "NAME=value"),
        (Dotenv, "A B=1", 1, 1, "NAME=value"),
        (Dotenv, "=1", 1, 1, "NAME=value"),
        (Dotenv, "A=\"x\nB=1", 1, 3, "not closed"),
        (Dotenv, "A='x'y", 1, 6, "closing quote"),
        (Ini, "[a]\nb\nc=1", 2, 1, "key = value"),
        (Ini, "[a\nb=]", 1, 1, "[name]"),
        (Ini, "[]", 1, 1, "[name]"),
        (Ini, "[a] b=1", 1, 1, "[name]"),
        (Yaml, "```yaml\na: 1\n```", 1, 1, "Markdown"),
        (Toml, "a = hello", 1, 5, "Put text in quotes"),
        (Toml, "a = tcp", 1, 5, "Put text in quotes"),
        (Toml, "a = info", 1, 5, "Put text in quotes"),
        (Toml, "a = 30s", 1, 5, "Put text in quotes"),
        (Toml, "a = 007", 1, 5, "leading zero"),
        (Toml, "a = 1_0a", 1, 5, "number"),
        (Toml, "a = 2023-02-30", 1, 5, "date"),
        (Toml, "a = “x”", 1, 5, "straight quote"),
        (Toml, "a = \"C:\\Users\"", 1, 10, "Windows path"),
        (Toml, "a = \"x\nb = 1", 1, 7, "not closed"),
        (Toml, "a =\nb = 1", 1, 4, "value is missing"),
        (Toml, "a: 1", 1, 2, "key = value"),
        (Toml, "[a\nb = 1", 1, 3, "[name]"),
        (Json, "{\"a\": “x”}", 1, 7, "straight quote"),
        (Json, "{\"é\": yes}", 1, 7, "double quotes"),
        (Json, "{\"a\": \"C:\\Users\"}", 1, 10, "Windows path"),
        (Json, "{\"a\": 1\n \"b\": 2}", 2, 2, "comma"),
        (Yaml, "a:\n\tb: 1", 2, 2, "spaces"),
        (Yaml, "é: \"C:\\Users\"", 1, 4, "Windows path"),
        (Yaml, "a: *.example", 1, 4, "in quotes"),
        (Yaml, "a: b: c", 1, 5, "in quotes"),
        (Yaml, "a: 1\n\0b: 2", 2, 1, "character"),
        (Yaml, "a: 1\n---\nb: 2", 3, 1, "second YAML document"),
        (Yaml, "a: {{ name }}", 1, 5, "in quotes"),
        (Yaml, "a: *b\nc: &b 1", 1, 4, "Define the anchor first"),
        (Yaml, "a: &b 1\n---\n*b", 3, 1, "Define the anchor first"),
        (Yaml, "a: [[1] [2]]", 1, 9, "comma is missing"),
        (Yaml, "a: [1,, 2]", 1, 7, "brackets"),
        (Yaml, "a:\n    b: 1\n  c: 2", 3, 3, "indentation"),
        (Yaml, "- 1\nb: 2", 2, 1, "indentation"),
        (Yaml, "a: !y!str b", 1, 4, "tag"),
        (Yaml, "%YAML 2.0\n---\na: 1", 1, 1, "not valid YAML"),
        (Yaml, "%YAML 1.2\n%YAML 1.2\n---", 2, 1, "not valid YAML"),
        (Yaml, "%TAG !a! b\n%TAG !a! c\n---", 2, 1, "not valid YAML"),
        (Yaml, "%YAML 1.2\na: 1", 2, 1, "not valid YAML"),
        (Yaml, "a: &a [*a]", 1, 8, "inside the value"),
        (Yaml, "a: &a {<<: *a}", 1, 12, "inside the value"),
        (Yaml, "a: &a 1\nb: {<<: *a}", 2, 5, "Only maps"),
        (Yaml, "<<: {a: 1}\n<<: {b: 1}", 2, 1, "<<: ["),
    ] {
        let found = refusal(format, text);
        let fits = (found.0, found.1) == (line, column) && found.2.contains(words);
        assert!(fits, "{format} {text:?}: {found:?}");
    }
}

#[test]
fn a_repeated_key_gives_both_lines_in_a_table_of_any_size() {
    type Line = fn(usize) -> String;
    let formats: [(Format, &str, Line, &str); 4] = [
        (Toml, "[t]\n", |n| format!("k{n} = 1\n"), ""),
        (Toml, "\n", |n| format!("[k{n}]\n"), ""),
        (Json, "{\n", |n| format!("\"k{n}\": 1,\n"), "}"),
        (Yaml, "t:\n", |n| format!("  k{n}: 1\n"), ""),
    ];
    for (format, head, line, tail) in formats {
        for size in (1..20).chain([300]) {
            let body: String = (0..size).map(line).collect();
            assert!(Value::parse(format, &format!("{head}{body}{tail}")).is_ok());
            for again in [0, size / 2, size - 1] {
                let (second, _, message) =
                    refusal(format, &format!("{head}{body}{}{tail}", line(again)));
                assert_eq!(second, size + 2);
                let expected = format!(
                    "k{again} is given twice. It is first on line {}.",
                    again + 2
                );
                assert!(message.ends_with(&expected), "{format}: {message}");
            }
        }
    }
}

#[test]
fn a_key_is_repeated_only_within_its_own_table() {
    /// A table that JSON and YAML both read, and whether any key in it is repeated.
    fn table(rng: &mut fastrand::Rng, depth: u32) -> (String, bool) {
        let (mut keys, mut entries, mut repeats) = (Vec::new(), Vec::new(), false);
        for _ in 0..rng.u32(..24 >> (2 * depth)) {
            let key: String = (0..rng.u32(..5)).map(|_| rng.char('a'..='p')).collect();
            let (value, inside) = match rng.u32(..4) {
                0 if depth < 2 => table(rng, depth + 1),
                _ => ("[1]".into(), false),
            };
            repeats |= inside || keys.contains(&key);
            entries.push(format!("\"{key}\": {value}"));
            keys.push(key);
        }
        (format!("{{{}}}", entries.join(", ")), repeats)
    }
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..500 {
        let (text, repeats) = table(&mut rng, 0);
        let toml = format!("t = {}", text.replace(':', " ="));
        for (format, text) in [(Json, &text), (Yaml, &text), (Toml, &toml)] {
            let refused = Value::parse(format, text).err();
            let found = refused.map(|error| error.to_string().contains("is given twice"));
            assert_eq!(found, repeats.then_some(true), "{format} {text}");
        }
    }
}

#[test]
fn a_long_toml_document_is_read_whole() {
    let table =
        |n| format!("[[t]]\nn = {n}\nlist = [\n  {{ a = 1,\n b = 2 }}, # ]\n  '[',\n]\nx.y = ''\n");
    let item =
        |n: usize| json!({"n": n.to_string(), "list": [{"a": "1", "b": "2"}, "["], "x": {"y": ""}});
    let text: String = (0..200).map(table).collect();
    assert_eq!(
        read(Toml, &text),
        json!({"t": (0..200).map(item).collect::<Vec<_>>()})
    );
    assert_eq!(refusal(Toml, &format!("{text}z =\n{text}")).0, 1601);
}

#[test]
fn nesting_stops_at_64() {
    // Each gives so many lists and tables inside one another, the root included.
    type Nest = fn(usize) -> String;
    let nests: [(Format, Nest); 9] = [
        (Json, |n| "[".repeat(n) + &"]".repeat(n)),
        (Json, |n| "{\"a\":".repeat(n) + "1" + &"}".repeat(n)),
        (Toml, |n| {
            format!("a = {}{}", "[".repeat(n - 1), "]".repeat(n - 1))
        }),
        (Toml, |n| {
            format!("a = {}1{}", "{a=".repeat(n - 1), "}".repeat(n - 1))
        }),
        (Toml, |n| "a.".repeat(n - 1) + "a = 1"),
        (Toml, |n| format!("[{}a]", "a.".repeat(n - 2))),
        (Yaml, |n| "[".repeat(n) + &"]".repeat(n)),
        (Yaml, |n| "- ".repeat(n) + "a"),
        (Yaml, |n| "{<<: ".repeat(n) + &"}".repeat(n)),
    ];
    for (format, nest) in nests {
        assert!(Value::parse(format, &nest(64)).is_ok(), "{}", nest(64));
        assert_refused(format, &nest(65), "64 deep");
        assert_refused(format, &nest(100_000), "64 deep");
    }
}

/// A YAML map whose every entry is made from an alias of the one before.
fn alias_chain(first: &str, length: usize, next: impl Fn(String) -> String) -> String {
    let link = |n| format!("a{n}: &a{n} {}\n", next(format!("*a{}", n - 1)));
    format!("a0: &a0 {first}\n") + &(1..length).map(link).collect::<String>()
}

#[test]
fn aliases_cannot_pass_the_limits() {
    let tenfold = |alias: String| format!("[{}]", (alias + ",").repeat(10));
    assert_refused(Yaml, &alias_chain("x", 10, tenfold), "1000000 nodes");
    assert_refused(
        Yaml,
        &alias_chain(&"x".repeat(10_000), 5, tenfold),
        "64 MiB",
    );
    assert_refused(
        Yaml,
        &alias_chain("x", 70, |alias| format!("[{alias}]")),
        "64 deep",
    );
    assert_refused(
        Yaml,
        &alias_chain("{}", 70, |alias| format!("{{a: {{<<: {alias}}}}}")),
        "64 deep",
    );
}

#[test]
fn damage_around_a_secret_never_shows_it() {
    const SECRET: &str = "XX§X§XX";
    let documents = [
        (Properties, "a=1\npassword=@\\\n @\nb:\\u0041"),
        (
            Toml,
            "[t]\na = [1, {b = '@'}]\npassword = \"@\"\nc = \"\"\"\n@\"\"\" # @\n[[u]]\nd.e = 1e3",
        ),
        (
            Json,
            "{\"a\": [1, \"@\"], /* @ */ \"password\": \"@\\u0041\"}",
        ),
        (
            Yaml,
            "a: &x [1, {b: '@'}]\npassword: @\nc: |\n  @\nd:\n  - \"@\"\n  - *x\n  - <<: {e: @}",
        ),
        (Dotenv, "export A=1\nPASSWORD=\"@\n@\" # @\nB=@"),
        (Ini, "[s]\npassword = @\n; @\nb: @"),
    ];
    let damage: Vec<char> = "\"'\\\n\r\t \0[]{},:=#;*&!%|>?-.u`é“\u{feff}"
        .chars()
        .collect();
    let mut random = fastrand::Rng::with_seed(7);
    for (format, document) in documents {
        let whole: Vec<char> = document.replace('@', SECRET).chars().collect();
        let mut refused = 0;
        for _ in 0..3000 {
            let mut text = whole.clone();
            for _ in 0..random.usize(1..5) {
                let at = random.usize(..text.len());
                let new = random
                    .choice(&damage)
                    .copied()
                    .filter(|_| random.u8(..4) > 0);
                text.splice(at..at + random.usize(..2), new);
            }
            let text = String::from_iter(text);
            if let Err(error) = Value::parse(format, &text) {
                let report = format!("{error} {error:?} {:?}", error.problems());
                assert!(!report.contains(['X', '§']), "{text:?}: {report}");
                refused += 1;
            }
        }
        assert!(refused > 100, "{format}: {refused}");
    }
}
