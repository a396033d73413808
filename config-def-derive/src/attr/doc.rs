//! Doc comments.

use super::Value;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Attribute, Meta};

enum Line {
    Text(String),
    /// Such as `include_str!(...)`.
    Macro(Value),
}

/// An expression for the doc text, without the indentation that its lines share.
pub fn doc(attrs: &[Attribute]) -> TokenStream {
    let mut lines = Vec::new();
    for attr in attrs {
        if let Meta::NameValue(doc) = &attr.meta
            && doc.path.is_ident("doc")
        {
            let value = Value::of(doc.value.to_token_stream());
            match value.string() {
                Some(text) => lines.extend(text.split('\n').map(|line| Line::Text(line.into()))),
                None => lines.push(Line::Macro(value)),
            }
        }
    }
    let indents = lines.iter().filter_map(|line| match line {
        Line::Text(text) => text.find(|c| !matches!(c, ' ' | '\t' | '\r')),
        Line::Macro(_) => None,
    });
    let indent = indents.min().unwrap_or(0);

    let (mut parts, mut text) = (Vec::new(), String::new());
    for line in &lines {
        match line {
            Line::Text(line) => text += line.get(indent..).unwrap_or_default().trim_end(),
            Line::Macro(call) => {
                let before = std::mem::take(&mut text);
                parts.push(quote!(#before, #call));
            }
        }
        if !text.is_empty() || !parts.is_empty() {
            text.push('\n');
        }
    }
    let text = text.trim_end();
    if parts.is_empty() {
        quote!(#text)
    } else {
        quote!(::core::concat!(#(#parts,)* #text))
    }
}
