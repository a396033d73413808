//! How `Error::exit` prints: in colour only where that is wanted, and with an honest status.

use config_def::ConfigDef;
use std::process::{Command, Output, Stdio};

const ARGUMENT: &str = "CONFIG_DEF_EXIT_ARGUMENT";

/// Runs one test of this file again in a process of its own, where it loads with `argument`.
fn program(test: &str, argument: &str) -> Command {
    #[derive(ConfigDef)]
    struct App {
        port: Option<u16>,
    }
    if let Ok(argument) = std::env::var(ARGUMENT) {
        // The test harness has written its greeting, so the parent may now close the pipe.
        eprint!(".");
        std::io::read_to_string(std::io::stdin()).unwrap();
        App::loader().args_from(["app", &argument]).load_or_exit();
    }
    let (_, module) = module_path!().split_once("::").unwrap();
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", &format!("{module}::{test}"), "--nocapture"]);
    command.env_clear().env(ARGUMENT, argument);
    command
}

fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

#[test]
fn a_report_has_colour_only_where_it_is_asked_for() {
    let report = |variables: &[(&str, &str)]| {
        let mut command = program(
            "a_report_has_colour_only_where_it_is_asked_for",
            "--set=port=x",
        );
        let output = command.envs(variables.iter().copied()).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        stderr(&output)
    };
    let plain = report(&[]);
    assert!(plain.contains("error: Invalid value x") && !plain.contains('\x1b'));
    assert!(report(&[("CLICOLOR_FORCE", "1")]).contains("\x1b[31merror\x1b[0m"));
    assert_eq!(report(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]), plain);
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let mut command = program("a_closed_pipe_is_no_failure", "--help");
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    std::io::Read::read_exact(child.stderr.as_mut().unwrap(), &mut [0]).unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*stderr(&output)), (Some(0), ""));
}

/// A socket that nobody reads, and that does not wait, refuses more text just as a full disk does.
#[test]
#[cfg(unix)]
fn an_answer_that_cannot_be_written_is_a_failure() {
    use std::io::{Read, Write};
    let mut command = program("an_answer_that_cannot_be_written_is_a_failure", "--help");
    let (mut stdout, _unread) = std::os::unix::net::UnixStream::pair().unwrap();
    stdout.set_nonblocking(true).unwrap();
    command.stdout(std::os::fd::OwnedFd::from(stdout.try_clone().unwrap()));
    let mut child = command
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    while stdout.write(&[0]).is_ok() {}

    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(stderr(&output).starts_with("error: Cannot write to standard output: "));
}
