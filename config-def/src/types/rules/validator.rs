//! Rules that describe themselves.

/// A rule for `#[config(validator = ...)]`. Unlike a `validate` function, it shows in the docs.
///
/// `T` is the field's type or any type inside it, so a `Validator<str>` serves a `String`, an
/// `Option<String>` and each item of a `Vec<String>`. A tuple of two or three validators is one
/// too, and reports the first that fails.
///
/// ```
/// use config_def::{ConfigDef, Validator};
///
/// struct MultipleOf(u32);
///
/// impl Validator<u32> for MultipleOf {
///     fn validate(&self, value: &u32) -> Result<(), String> {
///         match value % self.0 {
///             0 => Ok(()),
///             _ => Err(format!("Write a {}.", self.describe())),
///         }
///     }
///
///     fn describe(&self) -> String {
///         format!("multiple of {}", self.0)
///     }
/// }
///
/// #[derive(ConfigDef)]
/// struct Disk {
///     #[config(default = 4096, validator = MultipleOf(512))]
///     block_size: u32,
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a validator of this field",
    note = "implement `config_def::Validator` for it, or pass a function with `validate = ...`"
)]
pub trait Validator<T: ?Sized> {
    /// Checks one value.
    ///
    /// # Errors
    ///
    /// With a sentence that says what to write instead. It is not shown for a secret.
    fn validate(&self, value: &T) -> Result<(), String>;

    /// What the docs print as the valid values.
    fn describe(&self) -> String;
}

/// Refuses text with a control character, such as a tab or a line break.
///
/// With `length = 1..` it is Kafka's `NonEmptyStringWithoutControlChars`.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoControlChars;

impl Validator<str> for NoControlChars {
    fn validate(&self, value: &str) -> Result<(), String> {
        match value.chars().position(char::is_control) {
            Some(at) => Err(format!(
                "Character {} is a control character. Remove it.",
                at + 1
            )),
            None => Ok(()),
        }
    }

    fn describe(&self) -> String {
        "no control characters".into()
    }
}

macro_rules! tuple {
    ($($part:ident $place:tt),*) => {
        #[diagnostic::do_not_recommend]
        impl<T: ?Sized, $($part: Validator<T>),*> Validator<T> for ($($part,)*) {
            fn validate(&self, value: &T) -> Result<(), String> {
                $(self.$place.validate(value)?;)*
                Ok(())
            }

            fn describe(&self) -> String {
                [$(self.$place.describe()),*].join(", ")
            }
        }
    };
}
tuple!(A 0, B 1);
tuple!(A 0, B 1, C 2);
