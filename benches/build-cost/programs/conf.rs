fn main() -> Result<(), Box<dyn std::error::Error>> {
    let document: toml::Value = toml::from_str(&std::fs::read_to_string("app.toml")?)?;
    let settings = <Keys100 as conf::Conf>::conf_builder()
        .doc("app.toml", document)
        .parse();
    std::hint::black_box(settings);
    Ok(())
}
