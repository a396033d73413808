fn main() -> Result<(), Box<dyn std::error::Error>> {
    let env = config::Environment::with_prefix("APP")
        .prefix_separator("_")
        .separator("__");
    let settings: Keys100 = config::Config::builder()
        .add_source(config::File::with_name("app.toml"))
        .add_source(env)
        .build()?
        .try_deserialize()?;
    std::hint::black_box(settings);
    Ok(())
}
