//! Puts a source's includes into it, so that a capture holds one text and no path.

use super::includes::{MISSING_INCLUDE, OWN_SOURCE, operand, rewritten};
use super::options::Options;
use clscope_shared::import::decode;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// Files that include each other many times over could fill any memory.
const MOST_BYTES: usize = 32 << 20;

struct Inliner<'a> {
    folders: Vec<PathBuf>,
    handed: &'a [(String, String)],
    /// Those without parameters, from which the name of an include may be made.
    macros: HashMap<String, Vec<String>>,
    open: Vec<PathBuf>,
    /// Those with `#pragma once`.
    done: Vec<PathBuf>,
    bytes: usize,
}

/// `handed` has the names and texts of headers that are no files. `folder` is where the program was.
pub fn with_includes(source: &str, options: &Options, handed: &[(String, String)], folder: &Path) -> String {
    let folders = options.folders.iter().map(|own| folder.join(own)).chain([folder.into()]).collect();
    let mut inliner = Inliner { folders, handed, macros: HashMap::new(), open: Vec::new(), done: Vec::new(), bytes: 0 };
    inliner.inlined(&options.definitions(), OWN_SOURCE);
    inliner.inlined(source, OWN_SOURCE)
}

impl Inliner<'_> {
    fn inlined(&mut self, source: &str, name: &str) -> String {
        rewritten(source, |line, number| match line {
            [hash, define, name, body @ ..] if hash == "#" && define == "define" => {
                self.macros.entry(name.clone()).or_insert_with(|| body.into());
                None
            }
            _ if line == ["#", "pragma", "once"] => {
                self.done.extend(self.open.last().cloned());
                Some(String::new())
            }
            _ => {
                let text = self.include(&self.name_in(operand(line)?));
                Some(format!("{text}\n#line {} \"{name}\"", number + 1))
            }
        })
    }

    /// A macro with parameters is taken for one that only makes a string of them, as in `STRING(FOLDER/file.h)`.
    fn name_in(&self, operand: &[String]) -> String {
        let is_plain = operand.first().is_some_and(|first| first.starts_with(['"', '<']));
        let inner = operand.rsplit(|token| token == "(").next().unwrap_or_default().iter().filter(|own| *own != ")");
        let expanded = |token: &String| match self.macros.get(token) {
            Some(body) if !is_plain => body.concat(),
            _ => token.clone(),
        };
        inner.map(expanded).collect::<String>().replace(['"', '<', '>'], "")
    }

    fn include(&mut self, name: &str) -> String {
        let handed = self.handed.iter().find(|(own, _)| own == name).map(|(_, text)| (name.into(), text.clone()));
        let beside = self.open.last().and_then(|file| file.parent());
        let folders = beside.into_iter().chain(self.folders.iter().map(PathBuf::as_path));
        let file = folders.filter_map(|folder| folder.join(name).canonicalize().ok()).find(|file| file.is_file());
        let found = handed
            .or_else(|| file.and_then(|file| Some((file.clone(), decode(&std::fs::read(file).ok()?).to_string()))));
        let short = clscope_shared::report::file_name(name).replace(['\\', '"'], "");
        match found.filter(|_| self.bytes < MOST_BYTES) {
            None => format!("#error {MISSING_INCLUDE} \"{short}\""),
            // Its guard would leave nothing of it.
            Some((file, _)) if self.open.contains(&file) || self.done.contains(&file) => String::new(),
            Some((file, text)) => {
                self.bytes += text.len();
                self.open.push(file);
                let text = self.inlined(&text, &short);
                self.open.pop();
                format!("#line 1 \"{short}\"\n{text}\n")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::outline::Outline;
    use super::*;

    #[test]
    fn includes_are_put_in_and_calls_keep_their_places() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("lib")).unwrap();
        let wave = "#pragma once\n#include \"wave.h\"\n#include \"handed.h\"\nfloat wave(float x) { return sin(x); }";
        std::fs::write(folder.path().join("lib/wave.h"), wave).unwrap();
        let source = "/*\n#include \"absent.h\" */\n#include TEXT(WHERE/wave.h) // twice\n#include <wave.h>\n\
                      kernel void k(global float *x) { *x = exp(wave(tiny(*x))); }";
        let handed = [("handed.h".into(), "\n#define tiny(x) \\\n cos(x)".into())];
        let whole = with_includes(source, &Options::read("-I lib -D WHERE=lib"), &handed, folder.path());
        assert!(!whole.contains(MISSING_INCLUDE) && whole.matches("float wave").count() == 1, "{whole}");
        let calls = Outline::of(&whole, "").reach("k").calls;
        let places: Vec<_> = calls.iter().map(|(name, places)| format!("{name} {}", places[0])).collect();
        assert_eq!(places, ["cos handed.h:3", "exp line 5", "sin wave.h:4"]);
    }
}
