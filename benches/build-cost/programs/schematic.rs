fn main() -> Result<(), Box<dyn std::error::Error>> {
    let settings = schematic::ConfigLoader::<Keys100>::new()
        .file("app.toml")?
        .load()?
        .config;
    std::hint::black_box(settings);
    Ok(())
}
