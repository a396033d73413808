//! The tokens after an `=`. They stay tokens, since a parser for all of Rust's expressions would
//! double the time that `syn` takes to build.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use quote::ToTokens;
use syn::Lit;
use syn::ext::IdentExt;

#[derive(Clone)]
pub struct Value(pub(super) Vec<TokenTree>);

/// A literal, as the text that a user would write.
pub enum Literal {
    Text(String),
    List(Vec<Literal>),
}

pub struct Range {
    pub start: Option<Value>,
    pub end: Option<Value>,
    pub end_included: bool,
}

impl Value {
    /// Takes off the invisible group that `macro_rules` puts around a fragment.
    pub(super) fn new(tokens: Vec<TokenTree>) -> Self {
        match &tokens[..] {
            [TokenTree::Group(group)] if group.delimiter() == Delimiter::None => {
                Self::new(group.stream().into_iter().collect())
            }
            _ => Self(tokens),
        }
    }

    pub fn of(tokens: TokenStream) -> Self {
        Self::new(tokens.into_iter().collect())
    }

    /// The parts between the commas that no expression owns.
    pub(super) fn split(tokens: TokenStream) -> Vec<Self> {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let (mut parts, mut rest) = (Vec::new(), &tokens[..]);
        while !rest.is_empty() {
            let end = expression_end(rest);
            if end > 0 {
                parts.push(Self::new(rest[..end].to_vec()));
            }
            rest = rest.get(end + 1..).unwrap_or_default();
        }
        parts
    }

    pub fn lit(&self) -> Option<Lit> {
        match &self.0[..] {
            [TokenTree::Literal(literal)] => Some(Lit::new(literal.clone())),
            _ => None,
        }
    }

    pub fn string(&self) -> Option<String> {
        match self.lit()? {
            Lit::Str(text) => Some(text.value()),
            _ => None,
        }
    }

    /// A string that can be a key: it holds more than separators.
    pub fn key(&self) -> Option<String> {
        let has_word = |name: &String| !name.trim_matches(['.', '_', '-', ' ']).is_empty();
        self.string().filter(has_word)
    }

    /// A lone identifier, without `r#`.
    pub fn word(&self) -> Option<String> {
        match &self.0[..] {
            [TokenTree::Ident(word)] => Some(word.unraw().to_string()),
            _ => None,
        }
    }

    /// The text of a literal that is no array.
    pub fn text(&self) -> Option<String> {
        if let [sign, rest @ ..] = &self.0[..]
            && is(sign, '-')
        {
            return Some(format!("-{}", number(&Self::new(rest.to_vec()).lit()?)?));
        }
        match self.lit() {
            Some(Lit::Str(text)) => Some(text.value()),
            Some(Lit::Char(character)) => Some(character.value().into()),
            Some(other) => number(&other),
            None => self.word().filter(|word| word == "true" || word == "false"),
        }
    }

    pub fn literal(&self) -> Option<Literal> {
        // A tuple of literals is a list too. One literal in parentheses is an expression.
        let tuple = || self.arguments().filter(|items| items.len() > 1);
        let Some(items) = self.items().or_else(tuple) else {
            return self.text().map(Literal::Text);
        };
        let items = items.iter().map(Self::literal);
        items.collect::<Option<_>>().map(Literal::List)
    }

    /// The items of an array.
    pub fn items(&self) -> Option<Vec<Self>> {
        self.parts_in(Delimiter::Bracket)
    }

    /// The parts between parentheses.
    pub fn arguments(&self) -> Option<Vec<Self>> {
        self.parts_in(Delimiter::Parenthesis)
    }

    fn parts_in(&self, delimiter: Delimiter) -> Option<Vec<Self>> {
        match &self.0[..] {
            [TokenTree::Group(group)] if group.delimiter() == delimiter => {
                Some(Self::split(group.stream()))
            }
            _ => None,
        }
    }

    pub fn range(&self) -> Option<Range> {
        let dots = self.0.windows(2).position(|pair| {
            matches!(&pair[0], TokenTree::Punct(p) if p.as_char() == '.' && p.spacing() == Spacing::Joint)
                && is(&pair[1], '.')
        })?;
        let after = &self.0[dots + 2..];
        let end_included = after.first().is_some_and(|token| is(token, '='));
        let bound = |tokens: &[TokenTree]| (!tokens.is_empty()).then(|| Self::new(tokens.to_vec()));
        let range = Range {
            start: bound(&self.0[..dots]),
            end: bound(&after[usize::from(end_included)..]),
            end_included,
        };
        let has_three_dots = after.first().is_some_and(|token| is(token, '.'));
        (!has_three_dots && (range.end.is_some() || !end_included)).then_some(range)
    }

    /// The variants that this names: `A` for `Enum::A` or `Some(Enum::A)`, all of `vec![..]`.
    pub fn variants(&self) -> Vec<String> {
        use TokenTree::{Group, Ident};
        let inner = match &self.0[..] {
            [.., colon, Ident(variant)] if is(colon, ':') && self.is_path() => {
                return vec![variant.unraw().to_string()];
            }
            [Ident(some), Group(inner)] if some == "Some" => inner,
            [Ident(vec), bang, Group(inner)] if vec == "vec" && is(bang, '!') => inner,
            _ => return Vec::new(),
        };
        let items = Self::split(inner.stream());
        items.iter().flat_map(Self::variants).collect()
    }

    /// The last name of a path.
    pub fn last_name(&self) -> Option<String> {
        match self.0.last()? {
            TokenTree::Ident(name) => Some(name.to_string()),
            _ => None,
        }
    }

    fn is_path(&self) -> bool {
        let is_step = |token| is(token, ':') || !matches!(token, TokenTree::Punct(_));
        self.0.iter().all(is_step)
    }

    /// The parameter and the body of a closure such as `|value| ...`, which names no type.
    pub fn untyped_closure(&self) -> Option<(&TokenTree, &[TokenTree])> {
        match &self.0[..] {
            [open, parameter, close, body @ ..] if is(open, '|') && is(close, '|') => {
                Some((parameter, body))
            }
            _ => None,
        }
    }
}

impl ToTokens for Value {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(self.0.iter().cloned());
    }
}

pub(super) fn is(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == character)
}

/// A number as it was written, less `_` and its type.
fn number(literal: &Lit) -> Option<String> {
    let written = match literal {
        Lit::Int(number) => number.to_string(),
        Lit::Float(number) => number.to_string(),
        _ => return None,
    };
    // Any other suffix, as in `5ms`, is part of what the author means.
    let suffix = literal.suffix();
    let is_type = suffix.strip_prefix(['i', 'u', 'f']);
    let is_type = is_type.is_some_and(|bits| bits == "size" || bits.parse::<u8>().is_ok());
    let length = written.len() - if is_type { suffix.len() } else { 0 };
    Some(written[..length].trim_end_matches('.').replace('_', ""))
}

/// The place of the first comma outside of generic arguments and closure parameters.
fn expression_end(tokens: &[TokenTree]) -> usize {
    // These attributes take a type, in which every `<` opens generic arguments.
    let mut in_type = matches!(tokens, [TokenTree::Ident(name), equals, ..]
        if is(equals, '=') && (name == "from" || name == "try_from" || name == "with"));
    let (mut angles, mut in_parameters) = (0_usize, false);
    for (at, token) in tokens.iter().enumerate() {
        let before = tokens[..at].last();
        let follows = |character| before.is_some_and(|token| is(token, character));
        let starts_operand = match before {
            None => true,
            Some(TokenTree::Ident(word)) => word == "move",
            Some(_) => [':', '=', '.', '&'].into_iter().any(follows),
        };
        let TokenTree::Punct(punct) = token else {
            in_type &= !matches!(token, TokenTree::Group(g) if g.delimiter() == Delimiter::Brace);
            continue;
        };
        match punct.as_char() {
            '|' => in_parameters = !in_parameters && starts_operand,
            _ if in_parameters => {}
            '>' if follows('-') => in_type = true,
            '<' if angles > 0 || in_type || starts_operand => angles += 1,
            '>' => angles = angles.saturating_sub(1),
            ',' if angles == 0 => return at,
            _ => {}
        }
    }
    tokens.len()
}
