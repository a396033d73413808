//! Optional sections, and what has been overridden in them.

use super::*;

#[test]
fn unknown_keys_are_found_in_what_has_been_overridden() {
    let losers = [
        ["hosts: [{prot: 1}]", "hosts: []"],
        ["hosts.0.prot: 1", "hosts: []"],
        ["listener: {a: {prot: 1}}", "listener: {a: null}"],
        ["tls: {prot: 1}", "tls: null"],
        ["storage: {type: disk, prot: 1}", "storage: {type: memory}"],
        ["storage: {type: disk, prot: 1}", "storage: null"],
        ["target: {prot: 1}", "target: [1]"],
    ];
    for texts in losers {
        let found = fails(yaml(&texts));
        assert!(
            found.len() == 1 && found[0].starts_with("Unknown key") && found[0].ends_with(".prot."),
            "{texts:?}: {found:?}"
        );
    }
}

#[test]
fn an_optional_section_is_there_when_a_key_of_it_is_set() {
    for absent in ["", "tls:", "tls: {cert: }", "tls: null", "tls: ''"] {
        assert_eq!(load(yaml(&[absent])).tls, None, "{absent}");
    }
    assert_eq!(
        load(App::loader().defaults([("tls.version", 13)])).tls,
        None
    );
    let app = load(yaml(&["tls: {cert: c, key: k}"]).defaults([("tls.version", 13)]));
    assert_eq!(
        app.tls,
        Some(Tls {
            cert: "c".into(),
            key: "k".into(),
            version: 13
        })
    );
    assert_eq!(
        fails(yaml(&["tls: {cert: c}"])),
        ["Missing value: tls.key is required because tls.cert is set."]
    );
    assert_eq!(
        fails(yaml(&["tls: {}"]))[0],
        "Missing value: tls.cert is required because tls is there."
    );
}

#[test]
fn null_clears_a_section_of_what_weaker_sources_gave() {
    assert_eq!(load(yaml(&["tls: {cert: c, key: k}", "tls: ~"])).tls, None);
    let app = load(yaml(&[
        "tls: {cert: c, key: k, version: 1}",
        "tls: ~",
        "tls: {cert: d, key: l}",
    ]));
    assert_eq!(
        app.tls,
        Some(Tls {
            cert: "d".into(),
            key: "l".into(),
            version: 12
        })
    );
}

#[test]
fn a_section_comes_from_the_first_of_its_strongest_keys_or_from_its_null() {
    let origin = |texts: &[&str]| {
        let app = yaml(texts).resolve().unwrap();
        app.origin("tls").unwrap().to_string()
    };
    assert_eq!(
        origin(&["tls.cert: c", "tls.key: k\ntls.version: 1"]),
        "1.yaml:1:10"
    );
    assert_eq!(origin(&["tls.cert: c", "tls: null"]), "1.yaml:1:6");
}

#[test]
fn a_failed_reference_in_place_of_a_section_is_one_problem() {
    let found = fails(yaml(&["tls: ${env:X}"]));
    assert!(
        found.len() == 1 && found[0].starts_with("Cannot resolve tls."),
        "{found:?}"
    );
}
