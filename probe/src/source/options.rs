//! What build options say about a source.

use std::path::PathBuf;

#[derive(Default)]
pub struct Options {
    /// Each macro's name and body.
    pub macros: Vec<(String, String)>,
    pub folders: Vec<PathBuf>,
    /// Those that start with `-cl-`.
    pub switches: Vec<String>,
}

/// Spaces within double quotes do not end a word.
fn words(options: &str) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let ends_word = move |c: char| {
        is_quoted ^= c == '"';
        c.is_whitespace() && !is_quoted
    };
    options.split(ends_word).filter(|word| !word.is_empty())
}

impl Options {
    pub fn read(options: &str) -> Self {
        let (mut read, mut words) = (Self::default(), words(options));
        while let Some(word) = words.next() {
            read.switches.extend(word.starts_with("-cl-").then(|| word.into()));
            let Some((flag @ ("-D" | "-I"), joined)) = word.split_at_checked(2) else { continue };
            let value = if joined.is_empty() { words.next().unwrap_or_default() } else { joined };
            if flag == "-I" {
                read.folders.push(value.trim_matches('"').into());
            } else {
                let (name, body) = value.split_once('=').unwrap_or((value, "1"));
                read.macros.push((name.into(), body.into()));
            }
        }
        read
    }

    /// Its macros as lines of source.
    pub fn definitions(&self) -> String {
        self.macros.iter().map(|(name, body)| format!("#define {name} {body}\n")).collect()
    }

    /// Its macros and switches as options again. They name no file or folder.
    pub fn without_paths(&self) -> String {
        let macros = self.macros.iter().map(|(name, body)| format!("-D{name}={body}"));
        macros.chain(self.switches.iter().cloned()).collect::<Vec<_>>().join(" ")
    }
}
