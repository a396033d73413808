fn main() -> Result<(), Box<dyn std::error::Error>> {
    use smart_config::{ConfigRepository, ConfigSchema, DescribeConfig, Environment, Json};

    let schema = ConfigSchema::new(&Keys100::DESCRIPTION, "");
    let file = Json::new(
        "app.toml",
        toml::from_str(&std::fs::read_to_string("app.toml")?)?,
    );
    let repository = ConfigRepository::new(&schema)
        .with(file)
        .with(Environment::prefixed("APP_"));
    let settings = repository.single::<Keys100>()?.parse()?;
    std::hint::black_box(settings);
    Ok(())
}
