fn main() -> Result<(), Box<dyn std::error::Error>> {
    let settings = <Keys100 as confique::Config>::builder()
        .env()
        .file("app.toml")
        .load()?;
    std::hint::black_box(settings);
    Ok(())
}
