//! Enums that serde reads without a buffer: externally and adjacently tagged ones.

use super::{blamed, load, root};
use config_def::ProblemKind;
use serde::Deserialize;

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Storage {
    Memory,
    File(String),
    S3 { bucket: String, part_size: u32 },
}
root!(External: Storage);

fn s3(part_size: u32) -> Storage {
    let bucket = "b".into();
    Storage::S3 { bucket, part_size }
}

#[test]
fn two_variants_in_one_source_are_an_error() {
    let yaml = "it:\n  s3: {bucket: b, part_size: 1}\n  file: /a\n";
    let error = load::<External>("a.yaml", yaml, &[]).unwrap_err();
    assert_eq!(error.problems()[0].kind(), ProblemKind::Conflict);
    assert_eq!(blamed(Err::<(), _>(error)), ["it at a.yaml:3"]);
    let variables = [("APP_IT_FILE", "/a"), ("APP_IT_S3_BUCKET", "b")];
    let error = load::<External>("a.yaml", "", &variables).unwrap_err();
    assert_eq!(error.problems()[0].kind(), ProblemKind::Conflict);
}

#[test]
fn a_stronger_source_adds_to_the_same_variant_and_replaces_another() {
    let with = |variable| {
        load::<External>(
            "a.toml",
            "it.s3 = { bucket = 'b', part_size = 1 }",
            &[variable],
        )
        .unwrap()
        .it
    };
    assert_eq!(with(("APP_IT_S3_PART_SIZE", "5")), s3(5));
    assert_eq!(with(("APP_IT_FILE", "/a")), Storage::File("/a".into()));
    assert_eq!(with(("APP_IT", "MEMORY")), Storage::Memory);
}

#[test]
fn a_yaml_tag_names_the_variant() {
    let yaml = |text, variables: &[_]| load::<External>("a.yaml", text, variables).unwrap().it;
    assert_eq!(yaml("it: !memory", &[]), Storage::Memory);
    assert_eq!(yaml("it: !file /a", &[]), Storage::File("/a".into()));
    let tagged = "it: !s3\n  bucket: b\n  part_size: 1";
    assert_eq!(yaml(tagged, &[]), s3(1));
    assert_eq!(yaml(tagged, &[("APP_IT_S3_PART_SIZE", "5")]), s3(5));
}

#[test]
fn another_spelling_in_a_file_is_the_variant_unless_serde_has_a_meaning_for_it() {
    #[derive(Debug, PartialEq, Deserialize)]
    enum Mode {
        Fast,
        #[serde(other)]
        Other,
    }
    root!(Open: Mode);
    assert_eq!(
        load::<External>("a.toml", "it = 'Memory'", &[]).unwrap().it,
        Storage::Memory
    );
    assert_eq!(
        load::<Open>("a.toml", "it = 'fast'", &[]).unwrap().it,
        Mode::Other
    );
    assert_eq!(
        load::<Open>("a.toml", "", &[("APP_IT", "fast")])
            .unwrap()
            .it,
        Mode::Fast
    );
}

#[test]
fn a_new_adjacent_tag_drops_the_content_of_the_old_one() {
    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(tag = "kind", content = "with")]
    enum Login {
        Nobody,
        Pin(String),
        Key { path: String },
    }
    root!(Adjacent: Login);
    let toml = "[it]\nwith.path = '/k'\nkind = 'Key'";
    let with = |variables: &[_]| load::<Adjacent>("a.toml", toml, variables).unwrap().it;
    assert_eq!(
        with(&[("APP_IT_WITH_PATH", "/l")]),
        Login::Key { path: "/l".into() }
    );
    assert_eq!(with(&[("APP_IT_KIND", "nobody")]), Login::Nobody);
    assert_eq!(
        with(&[("APP_IT_KIND", "pin"), ("APP_IT_WITH", "1234")]),
        Login::Pin("1234".into())
    );
}
