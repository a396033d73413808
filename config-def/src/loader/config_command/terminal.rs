//! Talks to the user. Answers go to standard output, and all else to standard error.

use super::Ending;
use crate::limits::FILE_BYTES;
use crate::report::messages::config_command::CommandMessage;
use crate::report::secrecy::Shown;
use crate::report::{Error, write_answer};
use std::fmt::Display;
use std::io::{self, IsTerminal, Read, Write};

pub(super) fn answer(text: &str) -> Result<Ending, Error> {
    write_answer(text).map(|()| Ending::Done)
}

/// Says what has been done. Nothing depends on it, so a closed standard error is no failure.
pub(super) fn note(text: impl Display) {
    _ = writeln!(io::stderr(), "{text}");
}

/// The first letter of the user's reply, in lower case. A bare Enter gives `usual`. `None` if nobody
/// is there to ask.
pub(super) fn ask(question: &str, usual: char) -> Option<char> {
    if !io::stdin().is_terminal() {
        return None;
    }
    _ = write!(io::stderr(), "{question} ");
    let mut reply = String::new();
    io::stdin()
        .read_line(&mut reply)
        .ok()
        .filter(|&length| length > 0)?;
    Some(
        reply
            .trim()
            .chars()
            .next()
            .unwrap_or(usual)
            .to_ascii_lowercase(),
    )
}

/// A value from standard input, less one final line end. A terminal does not show it as it is typed.
pub(super) fn read_value() -> Result<String, Error> {
    let mut text = String::new();
    let read = match io::stdin().is_terminal() {
        true => rpassword::prompt_password("Value (not shown): ").map(|line| text = line),
        false => (io::stdin()
            .take(FILE_BYTES as u64 + 1)
            .read_to_string(&mut text))
        .map(drop),
    };
    read.map_err(|error| CommandMessage::UnreadableInput(Shown::brief(error)))?;
    // An empty pipe is nearly always a command before it that has failed.
    if text.is_empty() {
        return Err(CommandMessage::EmptyInput.into());
    }
    let line = text.strip_suffix('\n');
    let line = line.map(|line| line.strip_suffix('\r').unwrap_or(line));
    Ok(line.unwrap_or(&text).into())
}
