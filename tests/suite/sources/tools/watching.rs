//! A watch covers every place that was tried, and every file that is included.

use super::Machine;
use std::sync::mpsc;
use std::time::Duration;

#[test]
fn a_watch_follows_files_that_appear_and_files_that_are_included() {
    let machine = Machine::new();
    let live = machine.loader().watch().unwrap();
    let (sender, changes) = mpsc::channel();
    live.on_change(move |_| _ = sender.send(()));
    for (name, text, right) in [
        ("home/.config/lint/config.yaml", "seen: [user]", "user"),
        ("home/.config/lint/conf.d/a.toml", "seen = ['a']", "user a"),
        (
            "home/.config/lint/conf.d/b.toml",
            "seen = ['b']",
            "user a b",
        ),
        (
            "work/repo/.lint.toml",
            "seen = ['p']\ninclude = { path = 'more/*.toml', optional = true }",
            "user a b p",
        ),
        ("work/repo/more/1.toml", "seen = ['1']", "user a b 1 p"),
        ("work/repo/more/2.toml", "seen = ['2']", "user a b 1 2 p"),
        (
            "work/repo/more/1.toml",
            "seen = ['one']",
            "user a b one 2 p",
        ),
        (
            "work/repo/src/lint.toml",
            "seen = ['near']",
            "user a b near",
        ),
    ] {
        machine.write(name, text);
        while live.get().seen.join(" ") != right {
            changes.recv_timeout(Duration::from_secs(60)).expect(name);
        }
    }
}
