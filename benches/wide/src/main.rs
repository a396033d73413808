//! Times config-def alone, on calls and shapes that the comparison with its peers leaves out.

mod calls;
mod declarations;
mod files;
#[allow(dead_code, unused_imports, reason = "only the broker is measured")]
#[path = "../../../tests/src/kafka/mod.rs"]
mod kafka;
mod live;
mod scaling;
mod shapes;
mod upgrades;

fn main() {
    let mut words = measure::Words::from_args();
    if words.take("live") {
        words.finish();
        live::compare();
    } else if words.take("upgrades") {
        words.finish();
        upgrades::compare();
    } else if words.take("files") {
        words.finish();
        files::compare();
    } else if words.take("declarations") {
        words.finish();
        declarations::compare();
    } else if words.take("probe") {
        scaling::probe(words);
    } else if words.take("scaling") {
        scaling::compare(words);
    } else {
        calls::compare(words);
    }
}
