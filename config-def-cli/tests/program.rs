//! Runs the `config-def` program as an operator would.

use config_def::{ConfigDef, Schema};
use config_def_tests::kafka::{Broker, Producer};
use config_def_tests::records::release;
use config_def_tests::shared;
use serde_json::{Value, json};
use std::process::Command;
use tempfile::TempDir;

const MISTAKES: &str =
    "log.retention.hours=soon\nnum.partitons=3\nssl.key.password tulip\nnum.io.threads=0\n";

/// A folder with schemas and files.
struct Folder(TempDir);

#[derive(Debug)]
struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("broker.json", &Broker::schema().export());
        folder.write("old.json", &release("producer-2.8").export());
        folder.write("new.json", &release("producer-4.0").export());
        folder.write("good.properties", "broker.id=1\nssl.key.password=tulip\n");
        folder.write("bad.properties", MISTAKES);
        folder.write("producer.properties", "acks=1\nclient.dns.lookup=default\n");
        folder
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_config-def"));
        command.args(line.split(' ')).current_dir(self.0.path());
        command
    }

    fn run(&self, line: &str) -> Run {
        finish(&mut self.command(line))
    }

    fn json(&self, line: &str) -> Value {
        let run = self.run(&format!("{line} --output json"));
        let object: Value = serde_json::from_str(&run.stdout).unwrap();
        assert_eq!((&object["ok"], &*run.stderr), (&json!(run.status == 0), ""));
        object
    }
}

fn finish(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(
        !stdout.contains("tulip") && !stderr.contains("tulip"),
        "{stdout}{stderr}"
    );
    Run {
        status: output.status.code().unwrap(),
        stdout,
        stderr,
    }
}

#[test]
fn check_passes_a_right_file_and_names_the_keys_that_went_unchecked() {
    let run = Folder::new().run("check broker.json good.properties");
    assert_eq!((run.status, &*run.stderr), (0, ""));
    assert!(
        run.stdout.starts_with("OK") && run.stdout.contains("controller.quorum.voters"),
        "{run:?}"
    );
}

#[test]
#[ignore = "needs CONFIG_DEF_SHARED"]
fn check_passes_the_files_that_kafka_ships() {
    let folder = Folder::new();
    for name in ["server", "kraft-server"] {
        let run = finish(
            folder
                .command("check broker.json")
                .arg(shared(&format!("kafka/stock/{name}.properties"))),
        );
        assert_eq!((run.status, &*run.stderr), (0, ""));
    }
}

#[test]
fn check_gives_the_report_of_the_program_itself() {
    let own = Broker::loader()
        .text("bad.properties", MISTAKES)
        .load()
        .unwrap_err();
    for command in ["check", "explain"] {
        let run = Folder::new().run(&format!("{command} broker.json bad.properties"));
        assert_eq!((run.status, run.stderr), (1, format!("{own}\n")));
    }
}

#[test]
fn partial_lets_required_keys_be_missing() {
    let folder = Folder::new();
    folder.write("producer.json", &Producer::schema().export());
    folder.write("acks.properties", "acks=1");
    assert!(
        folder
            .run("check producer.json acks.properties")
            .stderr
            .contains("key.serializer")
    );
    assert_eq!(
        folder
            .run("check --partial producer.json acks.properties")
            .status,
        0
    );
    assert_eq!(
        folder
            .run("check --partial producer.json producer.properties")
            .status,
        1
    );
}

#[test]
fn explain_merges_the_files_in_order_and_reads_variables_only_when_asked() {
    let folder = Folder::new();
    folder.write("override.conf", "broker.id = 2");
    let explain = |options: &str| {
        let line = format!(
            "explain broker.json good.properties override.conf --file-format toml{options}"
        );
        finish(folder.command(&line).env("KAFKA_BROKER_ID", "3")).stdout
    };
    assert!(explain("").contains(
        "broker.id = 2 (file: override.conf:1:13)\n    overrides 1 (file: good.properties:1:11)"
    ));
    assert!(explain(" --env").contains("broker.id = 3 (environment: KAFKA_BROKER_ID)"));
}

#[test]
fn diff_asks_for_action_unless_all_is_compatible() {
    let (folder, diff) = (
        Folder::new(),
        release("producer-2.8").diff(&release("producer-4.0")),
    );
    let run = folder.run("diff old.json new.json");
    assert_eq!((run.status, run.stdout), (1, diff.to_string()));
    assert_eq!(
        folder
            .run("diff old.json new.json --output markdown")
            .stdout,
        diff.markdown()
    );
    assert_eq!(folder.run("diff old.json old.json").status, 0);

    folder.write(
        "wider.json",
        &release("producer-2.8")
            .export()
            .replace(r#"["-1", "0","#, r#"["2", "-1", "0","#),
    );
    let run = folder.run("diff old.json wider.json");
    assert_eq!(
        (run.status, &*run.stdout),
        (0, "Compatible\n  acks: It now also takes `2`.\n")
    );
}

#[test]
fn upgrade_tells_what_touches_the_files() {
    let folder = Folder::new();
    let run = folder.run("upgrade old.json new.json producer.properties");
    assert_eq!(run.status, 1);
    assert!(
        include_str!("../../README.md")
            .replace("\r\n", "\n")
            .contains(&run.stdout)
            && run.stdout.contains("=false"),
        "{run:?}"
    );
    assert_eq!(
        folder
            .run("upgrade old.json old.json producer.properties")
            .status,
        0
    );
}

#[test]
#[cfg(unix)]
fn upgrade_reads_a_pipe_once() {
    use std::io::Write;
    use std::process::Stdio;

    let folder = Folder::new();
    let mut command =
        folder.command("upgrade old.json new.json /dev/stdin --file-format properties");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(b"acks=1\n").unwrap();
    let report = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert!(
        report.contains("enable.idempotence=false") && !report.contains("acks"),
        "{report}"
    );
}

#[test]
fn docs_are_those_of_the_program() {
    let folder = Folder::new();
    assert_eq!(
        folder.run("docs broker.json").stdout,
        Broker::schema().markdown()
    );
    for format in [
        "html",
        "rst",
        "json-schema",
        "schema",
        "properties",
        "toml",
        "json",
        "yaml",
        "env",
        "ini",
    ] {
        let own = Broker::loader()
            .args_from(["broker", "--config-docs", format])
            .load()
            .unwrap_err();
        assert!(
            folder
                .run(&format!("docs broker.json --format {format}"))
                .stdout
                == own.to_string(),
            "{format}"
        );
    }
}

#[test]
fn json_output_has_the_places() {
    let folder = Folder::new();
    let problem = &folder.json("check broker.json bad.properties")["problems"][1];
    assert_eq!(
        (&problem["suggestion"], &problem["origin"]["line"]),
        (&json!("num.partitions"), &json!(2))
    );
    assert_eq!(
        folder.json("explain broker.json good.properties")["keys"]
            .as_array()
            .unwrap()
            .len(),
        338
    );
    let change = &folder.json("diff old.json new.json")["changes"][0];
    assert_eq!(
        (&change["key"], &change["impact"]),
        (&json!("client.dns.lookup"), &json!("breaking"))
    );
    let upgrade = folder.json("upgrade old.json new.json producer.properties");
    assert_eq!(
        upgrade["refused"][0]["origin"]["source"],
        "producer.properties"
    );
    let pin = json!({"key": "enable.idempotence", "old": "false", "new": "true", "origin": null, "pin": "enable.idempotence=false"});
    assert_eq!(upgrade["changed"][3], pin);
}

#[test]
fn github_output_is_one_escaped_annotation_on_each_line() {
    let folder = Folder::new();
    folder.write(
        "a,b.properties",
        "num.partitons=3\nbroker.id=5%\\n::error::x",
    );
    let run = folder.run("check broker.json a,b.properties --output github");
    let lines: Vec<_> = run.stdout.lines().collect();
    assert_eq!((run.status, lines.len()), (1, 3), "{run:?}");
    assert!(
        lines[0].starts_with("::error file=a%2Cb.properties,line=1,col=1::Unknown"),
        "{run:?}"
    );
    assert!(
        lines[0].ends_with("%0Adid you mean num.partitions?") && lines[2].starts_with("::notice::"),
        "{run:?}"
    );
    assert!(
        folder
            .run("diff old.json new.json --output github")
            .stdout
            .starts_with("::error file=new.json,title=Breaking::")
    );
    assert_eq!(
        folder
            .run("upgrade old.json new.json producer.properties --output github")
            .stdout
            .lines()
            .count(),
        5
    );
}

#[test]
fn a_command_that_cannot_run_exits_with_2() {
    let folder = Folder::new();
    folder.write(
        "newer.json",
        &Schema::builder("App")
            .build()
            .unwrap()
            .export()
            .replace("\"format\": 1", "\"format\": 2"),
    );
    for (line, words) in [
        (
            "check missing.json good.properties",
            "Cannot read missing.json",
        ),
        (
            "check broker.json missing.properties",
            "Cannot read missing.properties",
        ),
        ("check broker.json .", "it is a folder"),
        (
            "check good.properties broker.json",
            "Cannot read good.properties",
        ),
        ("diff old.json newer.json", "format 2"),
        ("check broker.json", "FILE"),
        (
            "check broker.json good.properties --output markdown",
            "only for `diff`",
        ),
        ("docs broker.json --format pdf", "possible values"),
    ] {
        let run = folder.run(line);
        assert!(
            run.status == 2 && run.stdout.is_empty() && run.stderr.contains(words),
            "{line}: {run:?}"
        );
    }
}
