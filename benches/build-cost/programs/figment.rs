fn main() -> Result<(), Box<dyn std::error::Error>> {
    use figment::providers::{Env, Format, Toml};

    let settings: Keys100 = figment::Figment::new()
        .merge(Toml::file("app.toml"))
        .merge(Env::prefixed("APP_").split("__"))
        .extract()?;
    std::hint::black_box(settings);
    Ok(())
}
