//! The names that `rename_all` gives.

#[derive(Clone, Copy, PartialEq)]
pub enum Case {
    Dotted,
    Lower,
    Upper,
    Pascal,
    Camel,
    Snake,
    ScreamingSnake,
    Kebab,
    ScreamingKebab,
}

/// A case, with the rules by which it is applied.
#[derive(Clone, Copy, PartialEq)]
pub enum Renaming {
    /// A run of capitals is one word.
    Own(Case),
    /// Serde takes a field to be in snake case and a variant in Pascal case, whatever they are in,
    /// and starts a word at every capital of a variant.
    Serde(Case),
}

impl Renaming {
    pub fn field(self, ident: &str) -> String {
        match self {
            Self::Own(case) => case.apply(ident),
            Self::Serde(Case::Lower | Case::Snake) => ident.into(),
            Self::Serde(Case::Upper | Case::ScreamingSnake) => ident.to_ascii_uppercase(),
            Self::Serde(Case::Pascal) => (ident.split('_'))
                .map(|word| with_first(word, char::to_ascii_uppercase))
                .collect(),
            Self::Serde(Case::Camel) => {
                let pascal = Self::Serde(Case::Pascal).field(ident);
                with_first(&pascal, char::to_ascii_lowercase)
            }
            Self::Serde(Case::Kebab) => ident.replace('_', "-"),
            Self::Serde(Case::ScreamingKebab) => ident.to_ascii_uppercase().replace('_', "-"),
            Self::Serde(Case::Dotted) => ident.replace('_', "."),
        }
    }

    pub fn variant(self, ident: &str) -> String {
        match self {
            Self::Own(case) => case.apply(ident),
            Self::Serde(Case::Pascal) => ident.into(),
            Self::Serde(Case::Lower) => ident.to_ascii_lowercase(),
            Self::Serde(Case::Upper) => ident.to_ascii_uppercase(),
            Self::Serde(Case::Camel) => with_first(ident, char::to_ascii_lowercase),
            Self::Serde(_) => {
                let letters = ident.char_indices().flat_map(|(at, letter)| {
                    let separator = (at > 0 && letter.is_uppercase()).then_some('_');
                    separator.into_iter().chain([letter.to_ascii_lowercase()])
                });
                self.field(&letters.collect::<String>())
            }
        }
    }
}

fn with_first(word: &str, change: fn(&char) -> char) -> String {
    let mut letters = word.chars();
    let first = letters.next().map(|first| change(&first));
    first.into_iter().chain(letters).collect()
}

impl Case {
    pub(super) const NAMES: [(&str, Self); 9] = [
        ("dotted", Self::Dotted),
        ("lowercase", Self::Lower),
        ("UPPERCASE", Self::Upper),
        ("PascalCase", Self::Pascal),
        ("camelCase", Self::Camel),
        ("snake_case", Self::Snake),
        ("SCREAMING_SNAKE_CASE", Self::ScreamingSnake),
        ("kebab-case", Self::Kebab),
        ("SCREAMING-KEBAB-CASE", Self::ScreamingKebab),
    ];

    fn apply(self, ident: &str) -> String {
        let words = words(ident);
        match self {
            Self::Lower => ident.to_lowercase(),
            Self::Upper => ident.to_uppercase(),
            Self::Dotted => words.join("."),
            Self::Snake => words.join("_"),
            Self::Kebab => words.join("-"),
            Self::ScreamingSnake => words.join("_").to_uppercase(),
            Self::ScreamingKebab => words.join("-").to_uppercase(),
            Self::Pascal => words.iter().map(|word| capitalized(word)).collect(),
            Self::Camel => {
                let rest = words.iter().skip(1).map(|word| capitalized(word));
                words.first().cloned().into_iter().chain(rest).collect()
            }
        }
    }
}

/// The words of an identifier, in lower case. A run of capitals is one word: `HTTPProxy` has two.
fn words(ident: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for part in ident.split('_') {
        let letters: Vec<char> = part.chars().collect();
        let mut word = String::new();
        for (at, letter) in letters.iter().enumerate() {
            let next_is_small = letters.get(at + 1).is_some_and(|next| next.is_lowercase());
            if at > 0 && letter.is_uppercase() && (next_is_small || !letters[at - 1].is_uppercase())
            {
                words.push(std::mem::take(&mut word));
            }
            word.extend(letter.to_lowercase());
        }
        words.extend((!word.is_empty()).then_some(word));
    }
    words
}

fn capitalized(word: &str) -> String {
    let mut letters = word.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}
