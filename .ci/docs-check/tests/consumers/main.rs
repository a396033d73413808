//! Each generated document, checked by a tool that consumes it.

mod browser;
mod docutils;
mod editors;
#[path = "../../../../tests/suite/export/samples.rs"]
mod samples;
#[path = "../../../../tests/suite/export/shapes.rs"]
mod shapes;
#[allow(dead_code, reason = "the other tests of templates use the rest")]
#[path = "../../../../tests/suite/export/uncomment.rs"]
mod uncomment;
mod validator;

use std::process::Command;

/// What a program prints. It must succeed.
fn output_of(command: &mut Command) -> String {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {errors}");
    String::from_utf8(output.stdout).unwrap()
}
