//! Clocks, memory, arguments and tables that the benchmarks share.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

/// Long enough to dwarf the reading of the clock, short enough to fit between interruptions.
const ROUND_MICROS: f64 = 200.0;

/// The µs that one call takes, and its result.
pub fn time<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().as_secs_f64() * 1e6, result)
}

/// The µs for each call in the quickest of the short rounds that fit in `budget`.
/// Noise only adds time, so the quickest round is the nearest to the truth.
pub fn best(budget: Duration, mut work: impl FnMut()) -> f64 {
    let start = Instant::now();
    let mut best = f64::INFINITY;
    let mut calls = 1;
    loop {
        let (micros, ()) = time(|| (0..calls).for_each(|_| work()));
        best = best.min(micros / f64::from(calls));
        if start.elapsed() >= budget {
            return best;
        }
        calls = (ROUND_MICROS / best).clamp(1.0, 1e6) as u32;
    }
}

/// The CPU seconds, user and system, of the processes that `work` starts and waits for.
pub fn cpu_seconds(work: impl FnOnce()) -> f64 {
    let used = || {
        let usage = getrusage(UsageWho::RUSAGE_CHILDREN).expect("the request is valid");
        (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6
    };
    let before = used();
    work();
    used() - before
}

/// The most memory that this process has had resident, in MiB.
pub fn peak_mebibytes() -> f64 {
    let usage = getrusage(UsageWho::RUSAGE_SELF).expect("the request is valid");
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    (usage.max_rss() * unit) as f64 / f64::from(1 << 20)
}

/// Runs a command to its end and gives what it printed. Its failure ends this process too.
pub fn run(command: &mut Command) -> String {
    let program = command.get_program().to_owned();
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.unwrap_or_else(|error| fail(&format!("{}: {error}", program.display())));
    if !output.status.success() {
        let arguments: Vec<_> = command.get_args().collect();
        fail(&format!(
            "{} {arguments:?}: {}",
            program.display(),
            output.status
        ));
    }
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// Runs a command that prints `N` numbers.
pub fn numbers<const N: usize>(command: &mut Command) -> [f64; N] {
    let output = run(command);
    let numbers = output
        .split_whitespace()
        .map(|word| word.parse().expect("a number"));
    numbers
        .collect::<Vec<_>>()
        .try_into()
        .expect("as many numbers as were asked for")
}

/// Prints the message and ends the process.
pub fn fail(message: &str) -> ! {
    eprintln!("error: {message}");
    std::process::exit(2)
}

/// The words of the command line, each of which selects something by its name.
pub struct Words {
    left: Vec<String>,
    offered: Vec<String>,
}

impl Words {
    /// The arguments of this process.
    pub fn from_args() -> Self {
        Self {
            left: std::env::args().skip(1).collect(),
            offered: Vec::new(),
        }
    }

    /// Whether `word` was given.
    pub fn take(&mut self, word: &str) -> bool {
        self.offered.push(word.to_owned());
        self.left.extract_if(.., |given| given == word).count() > 0
    }

    /// The items that were named, or all of them if none was.
    pub fn select<T: Copy, N: ToString>(&mut self, all: &[T], name: impl Fn(T) -> N) -> Vec<T> {
        let named = all
            .iter()
            .copied()
            .filter(|&item| self.take(&name(item).to_string()));
        let named: Vec<T> = named.collect();
        if named.is_empty() {
            all.to_vec()
        } else {
            named
        }
    }

    /// Ends the process if a word selected nothing.
    pub fn finish(self) {
        if let Some(word) = self.left.first() {
            fail(&format!(
                "`{word}` selects nothing. Write any of: {}",
                self.offered.join(", ")
            ));
        }
    }
}

/// Prints a Markdown table whose first row is the heading.
pub fn print_table(title: &str, rows: &[Vec<String>]) {
    let width = |column: usize| {
        rows.iter()
            .map(|row| row[column].chars().count())
            .fold(3, usize::max)
    };
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    let rule = widths
        .iter()
        .enumerate()
        .map(|(column, &width)| match column {
            0 => "-".repeat(width),
            _ => "-".repeat(width - 1) + ":",
        });
    let rule: Vec<String> = rule.collect();
    println!("\n{title}\n");
    for row in [&rows[0], &rule].into_iter().chain(&rows[1..]) {
        print!("| {:<1$} |", row[0], widths[0]);
        for (text, width) in row.iter().zip(&widths).skip(1) {
            print!(" {text:>width$} |");
        }
        println!();
    }
}

/// A row of a table.
pub fn row<T: ToString>(name: impl ToString, cells: impl IntoIterator<Item = T>) -> Vec<String> {
    let cells = cells.into_iter().map(|cell| cell.to_string());
    std::iter::once(name.to_string()).chain(cells).collect()
}
