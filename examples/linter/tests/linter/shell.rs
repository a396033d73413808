//! Completions and manual pages.

use super::Machine;

/// What bash offers for the last of some words.
fn offered(machine: &Machine, words: &str) -> String {
    let script = format!(
        "source lint.bash; COMP_WORDS=({words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); \
         _lint lint \"${{COMP_WORDS[COMP_CWORD]}}\" \"${{COMP_WORDS[COMP_CWORD - 1]}}\"; echo \"${{COMPREPLY[*]}}\""
    );
    machine
        .ok(&format!("bash -c '{script}'"))
        .stdout
        .trim_end()
        .into()
}

#[test]
fn bash_completes_keys_and_then_their_values() {
    let machine = Machine::new();
    machine.ok("lint completions bash > lint.bash");
    assert_eq!(
        offered(&machine, "lint config get out"),
        "output.format output.verbosity"
    );
    assert_eq!(
        offered(&machine, "lint config set output.format g"),
        "github"
    );
    assert_eq!(
        offered(&machine, "lint config set --user ignore t"),
        "trailing-space todo"
    );
    assert_eq!(offered(&machine, "lint config set fix t"), "true");
    assert_eq!(offered(&machine, "lint config unset fix --u"), "--user");
}

#[test]
fn the_manual_has_a_page_for_each_subcommand() {
    let machine = Machine::new();
    machine.ok("lint man pages");
    let page = |name: &str| machine.read(&format!("shop/src/pages/{name}.1"));
    assert!(page("lint").contains("lint\\-config(1)"));
    assert!(page("lint-check").contains("The most characters in a line"));
    assert!(page("lint-config-set").contains("\\-\\-stdin"));
}
