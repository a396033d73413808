//! An edit follows the layout of the file, in each format.

use super::{App, Scratch, assert_edits, edited, refusal};
use config_def::{ConfigDef, Format};

#[test]
#[rustfmt::skip]
fn toml_keeps_its_comments_order_and_quotes() {
    assert_edits::<App>("app.toml", &[
        ("port   =  80 # http\n", "port=81", "port   =  81 # http\n"),
        ("name = 'a'\n", "name=b c", "name = 'b c'\n"),
        ("name = 'a'\n", "name=it's", "name = \"it's\"\n"),
        ("name = \"\"\"\na\nb\"\"\" # x\n", "name=c", "name = \"c\" # x\n"),
        ("db.host = 'a'\nport = 1\ndb.pool_size = 2\n", "port=3", "db.host = 'a'\nport = 3\ndb.pool_size = 2\n"),
        ("db = { host = 'a' }\n", "db.host=b", "db = { host = 'b' }\n"),
        ("# top\nport = 1 # one\nname = 'a'\n", "port", "# top\nname = 'a'\n"),
        ("db = { host = 'a', pool_size = 1 }\n", "db.host", "db = { pool_size = 1 }\n"),
        ("db = { host = 'a', pool_size = 1 }\n", "db.pool_size", "db = { host = 'a' }\n"),
        ("port = 1\n\n[db]\nhost = 'a'\n\n[tls]\ncert = 'c'\n", "db", "port = 1\n\n[tls]\ncert = 'c'\n"),
        ("[db]\nhost = 'a'\n", "db.host", "[db]\n"),
    ]);
}

#[test]
#[rustfmt::skip]
fn toml_gets_a_new_key_where_a_person_would_write_it() {
    assert_edits::<App>("app.toml", &[
        ("", "port=1", "port = 1\n"),
        ("", "db.host=a", "[db]\nhost = \"a\"\n"),
        ("port = 1\n", "db.host=a", "port = 1\n\n[db]\nhost = \"a\"\n"),
        ("name = 'a'\n\n[db]\nhost = 'a'\n", "port=1", "name = 'a'\nport = 1\n\n[db]\nhost = 'a'\n"),
        ("# Top.\n\n# The database.\n[db]\n", "port=1", "# Top.\n\nport = 1\n\n# The database.\n[db]\n"),
        ("[db]\n  host = 'a'\n\n[tls]\ncert = 'c'\n", "db.pool_size=2", "[db]\n  host = 'a'\n  pool_size = 2\n\n[tls]\ncert = 'c'\n"),
        ("db.host = 'a'\nport = 1\n", "db.pool_size=2", "db.host = 'a'\ndb.pool_size = 2\nport = 1\n"),
        ("db.host = 'a'\n", "tls.cert=c", "db.host = 'a'\ntls.cert = \"c\"\n"),
        ("db = { host = 'a' }\n", "db.pool_size=2", "db = { host = 'a', pool_size = 2 }\n"),
        ("db = {}\n", "db.pool_size=2", "db = { pool_size = 2 }\n"),
        ("", "labels.a.b=c", "[labels]\n\"a.b\" = \"c\"\n"),
        ("", "servers.0.host=a", "[[servers]]\nhost = \"a\"\n"),
        ("[[servers]]\nhost = 'a'\n\n# The database.\n[db]\n", "servers.1.host=b",
         "[[servers]]\nhost = 'a'\n\n[[servers]]\nhost = \"b\"\n\n# The database.\n[db]\n"),
        ("[[servers]]\nhost = 'a'\n[[servers]]\nhost = 'b'\n", "servers.0.weight=2",
         "[[servers]]\nhost = 'a'\nweight = 2\n[[servers]]\nhost = 'b'\n"),
        ("[[servers]]\nhost = 'a'\n[[servers]]\nhost = 'b'\n", "servers.0", "[[servers]]\nhost = 'b'\n"),
        ("[[servers]]\nhost = 'a'\n", "servers.0", "servers = []\n"),
    ]);
}

#[test]
fn toml_may_hold_integers_beyond_64_bits() {
    let text = "[labels]\nbig = 340282366920938463463374607431768211455\n";
    let after = edited::<App>("app.toml", text, &["labels.small=1"]);
    assert_eq!(after, format!("{text}small = \"1\"\n"));
}

#[test]
#[rustfmt::skip]
fn json_keeps_its_comments_commas_and_indentation() {
    assert_edits::<App>("app.json", &[
        ("{\"port\" : /* http */ 80 }", "port=81", "{\"port\" : /* http */ 81 }"),
        ("", "db.host=a", "{\n  \"db\": {\n    \"host\": \"a\"\n  }\n}\n"),
        ("{}\n", "port=1", "{\n  \"port\": 1\n}\n"),
        ("{\"port\":1}", "debug=on", "{\"port\":1,\"debug\": true}"),
        ("{ \"port\": 1 }", "db.host=a", "{ \"port\": 1, \"db\": {\"host\": \"a\"} }"),
        ("{\n\t\"port\": 1 // one\n}\n", "db.host=a", "{\n\t\"port\": 1, // one\n\t\"db\": {\n\t\t\"host\": \"a\"\n\t}\n}\n"),
        ("{\n  \"port\": 1,\n}\n", "name=a", "{\n  \"port\": 1,\n  \"name\": \"a\",\n}\n"),
        ("{\n  \"port\": 1, // one\n  \"name\": \"a\" // two\n}\n", "name", "{\n  \"port\": 1 // one\n}\n"),
        ("{\n  // one\n  \"port\": 1,\n  \"name\": \"a\"\n}\n", "port", "{\n  // one\n  \"name\": \"a\"\n}\n"),
        ("{\"tags\": [\"a\", \"b\", \"c\"]}", "tags.1", "{\"tags\": [\"a\", \"c\"]}"),
        ("{\"tls\": null}", "tls.cert=c", "{\"tls\": {\"cert\": \"c\"}}"),
        ("{\n  \"db.host\": \"a\"\n}\n", "db.pool_size=2", "{\n  \"db.host\": \"a\",\n  \"db.pool_size\": 2\n}\n"),
    ]);
}

#[test]
#[rustfmt::skip]
fn yaml_keeps_its_comments_quotes_and_indentation() {
    assert_edits::<App>("app.yaml", &[
        ("port:   80  # http\n", "port=81", "port:   81  # http\n"),
        ("name: 'a'\n", "name=b", "name: 'b'\n"),
        ("name: \"a\"\n", "name=b", "name: \"b\"\n"),
        ("name: a\n", "name=no", "name: \"no\"\n"),
        ("name: a\n", "name=1.10", "name: \"1.10\"\n"),
        ("name: # unset\nport: 1\n", "name=a", "name: a # unset\nport: 1\n"),
        ("name: |\n  a\n  b\n\n# next\nport: 1\n", "name=c", "name: c\n\n# next\nport: 1\n"),
        ("name: &unused !!str a\n", "name=b", "name: &unused b\n"),
        ("---\n# only a comment\n", "port=1", "---\n# only a comment\nport: 1\n"),
        ("port: 1\n...\n", "name=a", "port: 1\nname: a\n...\n"),
        ("name: |+\n  a\n\n", "port=1", "name: |+\n  a\n\nport: 1\n"),
        ("db:\n    host: a\nport: 1\n", "tls.cert=c", "db:\n    host: a\nport: 1\ntls:\n    cert: c\n"),
        ("db:\n  host: a # one\n\n# next\nport: 1\n", "db.pool_size=2", "db:\n  host: a # one\n  pool_size: 2\n\n# next\nport: 1\n"),
        ("db: # none yet\nport: 1\n", "db.host=a", "db: # none yet\n  host: a\nport: 1\n"),
        ("tls: null # off\n", "tls.cert=c", "tls: # off\n  cert: c\n"),
        ("db: {host: a}\n", "db.pool_size=2", "db: {host: a, pool_size: 2}\n"),
        ("db: {host: a, pool_size: 2}\n", "db.host", "db: {pool_size: 2}\n"),
        ("db:\n  # one\n  host: a\nport: 1\n", "db.host", "db:\n  # one\nport: 1\n"),
        ("tags:\n- a\n", "tags.1=b", "tags:\n- a\n- b\n"),
        ("tags: # some\n  - a\nport: 1\n", "tags.0", "tags: [] # some\nport: 1\n"),
        ("tags: # some\n  - a\nport: 1\n", "tags=", "tags: [] # some\nport: 1\n"),
        ("servers:\n  - host: a\n", "servers.1.host=b", "servers:\n  - host: a\n  - host: b\n"),
        ("servers:\n  - host: a\n  - host: b\n", "servers.0.weight=2", "servers:\n  - host: a\n    weight: 2\n  - host: b\n"),
        ("servers:\n  - weight: 2\n    host: a\n", "servers.0.weight", "servers:\n  - host: a\n"),
        ("servers:\n  - host: a\n    weight: 2\n  - host: b\n", "servers.0", "servers:\n  - host: b\n"),
    ]);
}

const ANCHORED: &str =
    "servers:\n  - &first\n    host: a\n    weight: 2\n  - <<: *first\n    host: b\n  - *first\n";

#[test]
fn yaml_refuses_an_edit_inside_a_shared_anchor() {
    for edit in ["servers.0.weight=3", "servers.0.weight", "servers.0"] {
        let report = refusal::<App>("app.yaml", ANCHORED, &[edit]);
        assert!(report.contains("anchor that other keys share"), "{report}");
    }
    for edit in ["servers.2.weight=3", "servers.1.weight"] {
        let report = refusal::<App>("app.yaml", ANCHORED, &[edit]);
        assert!(report.contains("comes through an alias"), "{report}");
    }
}

#[test]
#[rustfmt::skip]
fn yaml_overrides_what_an_alias_gives_without_touching_the_anchor() {
    assert_edits::<App>("app.yaml", &[
        (ANCHORED, "servers.1.weight=3", &ANCHORED.replace("host: b\n", "host: b\n    weight: 3\n")),
        (ANCHORED, "servers.2", &ANCHORED.replace("  - *first\n", "")),
        ("name: &n a\ndb:\n  host: *n # same\n", "db.host=b", "name: &n a\ndb:\n  host: b # same\n"),
    ]);
}

#[test]
#[rustfmt::skip]
fn properties_keep_their_separators_and_comments() {
    assert_edits::<App>("app.properties", &[
        ("! top\nport : 80\n", "port=81", "! top\nport : 81\n"),
        ("name a\n", "name==b", "name= =b\n"),
        ("name\n", "name=a", "name=a\n"),
        ("name =\n", "name=a", "name = a\n"),
        ("tags=a,\\\n     b\nport=1\n", "tags=c", "tags=c\nport=1\n"),
        ("tags=a,\\\n     b\nport=1\n", "tags", "port=1\n"),
        ("name=a\n", "name= C:\\x\n", "name=\\ C:\\\\x\\n\n"),
        ("db.host = a\nport = 1\n", "db.pool_size=2", "db.host = a\ndb.pool_size = 2\nport = 1\n"),
        ("name=a\\\n", "port=1", "name=a\\\n\nport=1\n"),
        ("port=1\nname=a\nport=2\n", "port=3", "port=1\nname=a\nport=3\n"),
        ("port=1\nname=a\nport=2\n", "port", "name=a\n"),
    ]);
}

#[test]
#[rustfmt::skip]
fn dotenv_keeps_its_exports_quotes_and_foreign_lines() {
    assert_edits::<App>(".env", &[
        ("export APP_PORT=80 # http\n", "port=81", "export APP_PORT=81 # http\n"),
        ("APP_NAME='a'\n", "name=b c", "APP_NAME='b c'\n"),
        ("APP_NAME= # none\n", "name=a", "APP_NAME= a # none\n"),
        ("APP_NAME=a\n", "name=${HOME} #1", "APP_NAME=\"\\${HOME} #1\"\n"),
        ("APP_NAME=\"a\nb\"\nPORT=1\n", "name", "PORT=1\n"),
        ("export APP_PORT=1\nPASSED_ON\nOTHER=${APP_PORT}\n", "db.host=a", "export APP_PORT=1\nexport APP_DB_HOST=a\nPASSED_ON\nOTHER=${APP_PORT}\n"),
        ("", "tags=", "APP_TAGS=\"[]\"\n"),
    ]);
}

#[test]
#[rustfmt::skip]
fn ini_keeps_its_sections_and_comments() {
    assert_edits::<App>("app.ini", &[
        ("port: 80 ; http\n", "port=81", "port: 81 ; http\n"),
        ("debug\n", "debug=false", "debug = false\n"),
        ("name = a\n", "name=b ; c", "name = \"b ; c\"\n"),
        ("name = a\nport = 1\n", "name=b\nc", "name = b\n    c\nport = 1\n"),
        ("tags =\n  a\n  b\nport = 1\n", "tags", "port = 1\n"),
        ("; The database.\n[db]\nhost = a\n", "port=1", "port = 1\n\n; The database.\n[db]\nhost = a\n"),
        ("[db]\n\thost=a\n\n[tls]\ncert=c\n", "db.pool_size=2", "[db]\n\thost=a\n\tpool_size=2\n\n[tls]\ncert=c\n"),
        ("port = 1\n", "db.host=a", "port = 1\n\n[db]\nhost = a\n"),
        ("[db]\nhost = a\n[tls]\ncert = c\n[db]\npool_size = 1\n", "db", "[tls]\ncert = c\n"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_list_on_several_lines_keeps_them_and_their_comments() {
    assert_edits::<App>("app.toml", &[
        ("tags = [\n  'a', # one\n  'b', # two\n]\n", "tags=a,c", "tags = [\n  'a', # one\n  \"c\",\n]\n"),
    ]);
    assert_edits::<App>("app.yaml", &[
        ("tags:\n  - a # one\n  - b # two\n", "tags=b,c", "tags:\n  - b # two\n  - c\n"),
    ]);
}

#[test]
fn line_ends_and_a_missing_final_newline_stay() {
    let files = [
        ("app.toml", "port = 1\r\nname = 'a'", "\r\ndebug = true"),
        ("app.yaml", "port: 1\r\nname: a", "\r\ndebug: true"),
        ("app.ini", "port = 1\r\nname = a", "\r\ndebug = true"),
        ("app.properties", "port=1\r\nname=a", "\r\ndebug=true"),
        (".env", "APP_PORT=1\r\nAPP_NAME=a", "\r\nAPP_DEBUG=true"),
    ];
    for (name, text, added) in files {
        let longer = edited::<App>(name, text, &["debug=true"]);
        assert_eq!(longer, format!("{text}{added}"));
        assert_eq!(edited::<App>(name, &longer, &["debug"]), text);
    }
}

#[test]
fn a_key_goes_below_its_example_in_a_comment() {
    let text = "# Where to listen.\n#port = 80\n\n#[db]\n# The host.\n#host = \"localhost\"\n\n# The end.\n";
    assert_eq!(
        edited::<App>("app.toml", text, &["db.host=a", "port=1"]),
        "# Where to listen.\n#port = 80\nport = 1\n\n#[db]\n[db]\n# The host.\n#host = \"localhost\"\nhost = \"a\"\n\n# The end.\n"
    );
}

#[test]
fn the_template_of_each_format_takes_edits() {
    let formats = [
        (Format::Toml, "app.toml"),
        (Format::Json, "app.json"),
        (Format::Yaml, "app.yaml"),
        (Format::Ini, "app.ini"),
        (Format::Properties, "app.properties"),
        (Format::Dotenv, ".env"),
    ];
    for (format, name) in formats {
        let template = App::schema().template(format);
        let file = Scratch::new(name, &template);
        let edits = [
            "db.pool_size=9",
            "port=1",
            "tls.cert=c",
            "tags=a,b",
            "db.host=h",
        ];
        file.apply::<App>(&edits).unwrap();
        let app = App::loader().file(&file.path).load().unwrap();
        assert_eq!((app.db.pool_size, app.port, &*app.db.host), (9, 1, "h"));
        assert_eq!((app.tls.unwrap().cert, app.tags.len()), ("c".into(), 2));
        let text = file.text();
        let mut lines = text.lines();
        assert!(
            template.lines().all(|old| lines.any(|new| new == old)),
            "{text}"
        );
    }
}

#[test]
#[rustfmt::skip]
fn an_array_of_tables_that_is_set_as_a_whole_keeps_the_items_that_stay() {
    let one = "[[servers]]\nhost = 'a' # first\n";
    assert_edits::<App>("app.toml", &[
        (one, r#"servers=[{"host": "a"}]"#, one),
        (one, r#"servers=[{"host": "a"}, {"host": "b"}]"#,
         "[[servers]]\nhost = 'a' # first\n\n[[servers]]\nhost = \"b\"\n"),
    ]);
}

#[test]
fn the_line_that_names_a_schema_stays_first() {
    assert_eq!(
        edited::<App>("app.toml", "#:schema app.json\n[db]\n", &["port=81"]),
        "#:schema app.json\nport = 81\n\n[db]\n"
    );
}
