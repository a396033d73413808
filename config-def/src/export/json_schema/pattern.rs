//! Regular expressions in the syntax that JavaScript accepts, with or without its `u` flag.

/// The characters that have a meaning outside a class.
const SYNTAX: &str = r"\^$.|?*+()[]{}";

/// A pattern for just this text.
pub(super) fn literally(text: &str) -> String {
    let mut pattern = String::new();
    for c in text.chars() {
        if SYNTAX.contains(c) {
            pattern.push('\\');
        }
        pattern.push(c);
    }
    pattern
}

/// A pattern for a name in any case, with or without `-` or `_` between its words.
pub(super) fn in_any_case(name: &str) -> String {
    let mut pattern = String::new();
    for (at, c) in name.char_indices() {
        if c.is_ascii_uppercase() && name[..at].ends_with(|c: char| c.is_ascii_lowercase()) {
            pattern.push_str("[-_]?");
        }
        match c {
            '-' | '_' if at > 0 => pattern.push_str("[-_]?"),
            'a'..='z' | 'A'..='Z' => {
                pattern.extend(['[', c.to_ascii_lowercase(), c.to_ascii_uppercase(), ']']);
            }
            _ => pattern.push_str(&literally(c.encode_utf8(&mut [0; 4]))),
        }
    }
    pattern
}

/// A pattern for the keys that a folded pattern of `ignore` covers.
pub(super) fn of_ignored(glob: &str) -> String {
    let words = |piece: &str| {
        piece
            .split('.')
            .map(in_any_case)
            .collect::<Vec<_>>()
            .join("[-._]+")
    };
    format!(
        "^{}$",
        glob.split('*').map(words).collect::<Vec<_>>().join(".*")
    )
}

/// The pattern of a `pattern` rule as JavaScript writes it. There is none if it uses anything that
/// JavaScript lacks or reads another way, such as flags or a named class.
pub(super) fn for_javascript(pattern: &str) -> Option<String> {
    let (mut out, mut rest) = (String::new(), pattern);
    // JavaScript repeats neither an anchor nor a repetition.
    let mut can_repeat = false;
    while let Some(c) = next(&mut rest) {
        let follows_an_atom = std::mem::replace(&mut can_repeat, true);
        match c {
            '\\' => match next(&mut rest)? {
                anchor @ ('A' | 'z' | 'b' | 'B') if !rest.starts_with('{') => {
                    out.push_str(match anchor {
                        'A' => "^",
                        'z' => "$",
                        'b' => r"\b",
                        _ => r"\B",
                    });
                    can_repeat = false;
                }
                c => out.push_str(&escape(c, &mut rest, SYNTAX)?),
            },
            '[' => out.push_str(&class(&mut rest)?),
            '(' => {
                let named = rest.strip_prefix("?P<").or(rest.strip_prefix("?<"));
                let inside = named.and_then(|named| Some(named.split_once('>')?.1));
                rest = inside.or(rest.strip_prefix("?:")).unwrap_or(rest);
                out.push_str("(?:");
                can_repeat = false;
            }
            '*' | '+' | '?' | '{' if follows_an_atom => {
                out.push(c);
                if c == '{' {
                    let (count, after) = rest.split_once('}')?;
                    let (least, most) = count.split_once(',').unwrap_or((count, ""));
                    let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
                    (!least.is_empty() && is_number(least) && is_number(most)).then_some(())?;
                    out.extend([count, "}"]);
                    rest = after;
                }
                // Whether a repetition is lazy does not change what matches.
                rest = rest.strip_prefix('?').unwrap_or(rest);
                can_repeat = false;
            }
            '*' | '+' | '?' | '{' => return None,
            ']' | '}' => out.extend(['\\', c]),
            c => {
                out.push(c);
                can_repeat = !matches!(c, '^' | '$' | '|');
            }
        }
    }
    Some(out)
}

/// The class that `rest` starts with, after its `[`.
fn class(rest: &mut &str) -> Option<String> {
    let mut out = String::from("[");
    if let Some(after) = rest.strip_prefix('^') {
        out.push('^');
        *rest = after;
    }
    let start = out.len();
    loop {
        match next(rest)? {
            ']' if out.len() > start => return Some(out + "]"),
            ']' => out.push_str(r"\]"),
            '[' => return None,
            c @ ('&' | '~' | '-') if rest.starts_with(c) => return None,
            '\\' => {
                let c = next(rest)?;
                // With the `u` flag, a class such as `\w` cannot be an end of a range.
                let starts_range = rest.starts_with('-') && !rest.starts_with("-]");
                let ends_range =
                    out.len() > start + 1 && out.ends_with('-') && !out.ends_with(r"\-");
                if "dDwWsS".contains(c) && (starts_range || ends_range) {
                    return None;
                }
                out.push_str(&escape(c, rest, r"\^[]-")?);
            }
            c => out.push(c),
        }
    }
}

/// The escape of `c`. JavaScript allows a backslash before a sign only where the sign is `special`.
fn escape(c: char, rest: &mut &str, special: &str) -> Option<String> {
    Some(match c {
        'd' | 'D' | 'w' | 'W' | 's' | 'S' | 'n' | 'r' | 't' | 'f' | 'v' => format!("\\{c}"),
        'x' if !rest.starts_with('{') => format!("\\x{}{}", next(rest)?, next(rest)?),
        '<' | '>' => return None,
        c if c.is_alphanumeric() => return None,
        c if special.contains(c) => format!("\\{c}"),
        c => c.into(),
    })
}

fn next(rest: &mut &str) -> Option<char> {
    let c = rest.chars().next()?;
    *rest = &rest[c.len_utf8()..];
    Some(c)
}
