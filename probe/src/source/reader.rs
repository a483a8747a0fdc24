//! What an OpenCL C source uses. It follows conditions and macros, because most sources hold code that they leave out.

use super::condition::{Macro, Macros};
use super::includes::{MISSING_INCLUDE, OWN_SOURCE};
use super::options::Options;
use super::tokens::{self, is_name};
use clscope_shared::known::build_logs::extension_of;
use clscope_shared::math::Function;
use clscope_shared::report::{SourceLine, SourceUse, file_name};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

const MOST_INCLUDES: usize = 256;
#[rustfmt::skip]
const OTHER_BUILT_INS: [&str; 15] = [
    "dot", "cross", "length", "distance", "normalize", "mix", "smoothstep", "min", "max", "clamp", "degrees", "radians", "isnan", "printf", "barrier",
];
#[rustfmt::skip]
const FAMILIES: [&str; 11] = [
    "read_image", "write_image", "atomic_", "atom_", "sub_group_", "work_group_", "fast_", "native_", "half_", "vload_half", "vstore_half",
];

/// `folder` is that of its file, if it has one. Other folders of includes come from the options.
pub fn uses(source: &str, options: &str, folder: Option<&Path>) -> SourceUse {
    Reader::of(source, options, folder).finish()
}

/// The tokens of a line that may be compiled, each with its place.
pub type Placed = Vec<(String, SourceLine)>;

/// The lines that may be compiled, directives included. Those from options are at line 0.
pub fn compiled_lines(source: &str, options: &str) -> Vec<Placed> {
    Reader::of(source, options, None).compiled
}

/// One `#if` with its branches. `None` is an answer that depends on the device.
struct Branching {
    is_open: Option<bool>,
    was_taken: Option<bool>,
}

#[derive(Default)]
struct Reader {
    macros: Macros,
    branchings: Vec<Branching>,
    folders: Vec<PathBuf>,
    included: HashSet<PathBuf>,
    /// The names in code that is certainly compiled, and in code that may be.
    certain: HashSet<String>,
    possible: HashSet<String>,
    /// What the source itself declares.
    own: HashSet<String>,
    called: HashSet<String>,
    uses: SourceUse,
    compiled: Vec<Placed>,
}

impl Reader {
    fn of(source: &str, options: &str, folder: Option<&Path>) -> Self {
        let options = Options::read(options);
        let mut reader = Self { folders: options.folders.clone(), ..Self::default() };
        reader.read(&options.definitions(), None);
        reader.compiled.iter_mut().flatten().for_each(|(_, place)| place.line = 0);
        reader.read(source, folder);
        reader
    }

    fn is_compiled(&self) -> Option<bool> {
        let mut all = self.branchings.iter().map(|branching| branching.is_open);
        if all.clone().any(|is_open| is_open == Some(false)) {
            Some(false)
        } else {
            all.all(|is_open| is_open.is_some()).then_some(true)
        }
    }

    fn read(&mut self, source: &str, folder: Option<&Path>) {
        // What `#line` has made of the text's own numbers.
        let (mut file, mut shift) = (None, 0);
        for line in tokens::lines(source) {
            if self.is_compiled() != Some(false) {
                let place = |number: &u32| SourceLine { file: file.clone(), line: number.wrapping_add(shift) };
                self.compiled.push(line.tokens.iter().cloned().zip(line.numbers.iter().map(place)).collect());
            }
            match &line.tokens[..] {
                [hash, directive, next, name @ ..] if hash == "#" && directive == "line" => {
                    shift = next.parse().unwrap_or(1u32).wrapping_sub(line.numbers[0] + 1);
                    if let [name] = name {
                        file = Some(file_name(name.trim_matches('"')).to_string()).filter(|name| name != OWN_SOURCE);
                    }
                }
                [hash, directive, rest @ ..] if hash == "#" => self.directive(directive, rest, folder),
                _ if self.is_compiled() == Some(false) => {}
                code => self.code(code),
            }
        }
    }

    fn code(&mut self, code: &[String]) {
        // A name after another is being declared, unless it is a type after its qualifier.
        let is_declared = |pair: &&[String]| {
            is_name(&pair[0]) && !["return", "else"].contains(&pair[0].as_str()) && type_of(&pair[1]).is_none()
        };
        self.own.extend(code.windows(2).filter(is_declared).map(|pair| pair[1].clone()));
        self.called.extend(called(code));
        let is_certain = self.is_compiled() == Some(true);
        let mut waiting: Vec<_> = code.iter().map(|token| (token, is_certain)).collect();
        while let Some((token, is_certain)) = waiting.pop() {
            let known = self.macros.known.get(token);
            if !is_name(token) || self.certain.contains(token) || (!is_certain && self.possible.contains(token)) {
                continue;
            }
            self.possible.insert(token.clone());
            if is_certain {
                self.certain.insert(token.clone());
            }
            // Pasting makes other names of those in a body.
            let is_plain =
                |known: &Macro| is_certain && !known.is_uncertain && !known.body.iter().any(|token| token == "##");
            waiting.extend(known.iter().flat_map(|known| known.body.iter().map(|token| (token, is_plain(known)))));
        }
    }

    fn directive(&mut self, directive: &str, rest: &[String], folder: Option<&Path>) {
        let name = rest.first().map_or("", String::as_str);
        let is_compiled = self.is_compiled();
        if is_compiled != Some(false) && (directive.contains("if") || directive == "pragma") {
            self.uses.extensions.extend(rest.iter().filter(|token| is_extension(token)).cloned());
        }
        let mut branch = |holds| self.branchings.push(Branching { is_open: holds, was_taken: holds });
        match directive {
            "if" => branch(self.macros.holds(rest)),
            "ifdef" => branch(self.macros.is_defined(name)),
            "ifndef" => branch(self.macros.is_defined(name).map(|is_defined| !is_defined)),
            "elif" | "else" => {
                let holds = if directive == "else" { Some(true) } else { self.macros.holds(rest) };
                let Some(Branching { is_open, was_taken }) = self.branchings.last_mut() else { return };
                (*is_open, *was_taken) = match (*was_taken, holds) {
                    (Some(true), _) | (_, Some(false)) => (Some(false), *was_taken),
                    (Some(false), _) => (holds, holds),
                    (None, _) => (None, holds),
                };
            }
            "endif" => _ = self.branchings.pop(),
            _ if is_compiled == Some(false) || rest.is_empty() => {}
            "undef" if is_compiled == Some(true) => _ = self.macros.known.remove(name),
            "define" | "undef" => {
                let key = name.trim_end_matches('(');
                let known = self.macros.known.entry(key.into()).or_default();
                if is_compiled == Some(true) {
                    known.body.clear();
                }
                known.body.extend_from_slice(&rest[1..]);
                // A macro may be only another name for a function.
                self.called.extend(called(rest).chain(rest.last().cloned()));
                (known.has_parameters, known.is_uncertain) = (name.ends_with('('), is_compiled.is_none());
                // Its next use may mean something else.
                self.certain.remove(key);
                self.possible.remove(key);
            }
            "include" => self.include(&rest.concat(), folder),
            "error" if name == MISSING_INCLUDE => (self.macros.has_unread, self.uses.is_partial) = (true, true),
            "pragma" => {
                if let [opencl, kind, state] = rest
                    && (opencl == "OPENCL" || opencl == "STDC")
                    && kind == "FP_CONTRACT"
                    && ["ON", "OFF", "DEFAULT"].contains(&state.as_str())
                    && is_compiled == Some(true)
                {
                    self.uses.pragmas.insert(format!("FP_CONTRACT {state}"));
                }
                if is_compiled == Some(true) && rest.concat() == "OPENCLEXTENSIONcl_khr_fp16:enable" {
                    self.certain.insert("cl_khr_fp16".into());
                }
            }
            _ => {}
        }
    }

    fn include(&mut self, operand: &str, folder: Option<&Path>) {
        let name = operand.trim_matches(['"', '<', '>']);
        let folders = folder.into_iter().chain(self.folders.iter().map(PathBuf::as_path));
        let file = folders.filter_map(|folder| folder.join(name).canonicalize().ok()).find(|file| file.is_file());
        if file.as_ref().is_some_and(|file| self.included.contains(file)) {
            return;
        }
        match file
            .filter(|_| self.included.len() < MOST_INCLUDES)
            .and_then(|file| Some((std::fs::read(&file).ok()?, file)))
        {
            Some((bytes, file)) => {
                self.included.insert(file.clone());
                self.read(&clscope_shared::import::decode(&bytes), file.parent());
            }
            None => (self.macros.has_unread, self.uses.is_partial) = (true, true),
        }
    }

    fn finish(self) -> SourceUse {
        let Self { macros, certain, possible, own, called, mut uses, .. } = self;
        let is_the_language_s = |name: &&String| !own.contains(*name) && !macros.known.contains_key(*name);
        for name in possible.iter().filter(is_the_language_s) {
            let is_certain = certain.contains(name) && !macros.has_unread;
            let extension = match type_of(name) {
                Some("double") => Some("cl_khr_fp64"),
                // Without its extension, half is still a type to store.
                Some("half") => certain.contains("cl_khr_fp16").then_some("cl_khr_fp16"),
                _ if called.contains(name) => extension_of(name),
                _ => None,
            };
            uses.extensions.extend(extension.map(String::from));
            uses.needs.extend(extension.filter(|_| is_certain).map(String::from));
            if let Some(float) = type_of(name) {
                uses.types.insert(float.into());
            } else if called.contains(name) && (extension.is_some() || is_built_in(name)) {
                uses.built_ins.insert(name.clone());
            }
        }
        uses.linear_sampler = possible.contains("CLK_FILTER_LINEAR");
        uses
    }
}

fn called(tokens: &[String]) -> impl Iterator<Item = String> {
    tokens.windows(2).filter(|pair| pair[1] == "(").map(|pair| pair[0].clone())
}

/// The floating-point type that a name such as `double4` or `convert_half` needs.
pub fn type_of(name: &str) -> Option<&str> {
    let stem = name.strip_prefix("convert_").unwrap_or(name);
    let stem = ["16", "2", "3", "4", "8"].iter().find_map(|lanes| stem.strip_suffix(lanes)).unwrap_or(stem);
    ["half", "float", "double"].contains(&stem).then_some(stem)
}

fn is_extension(name: &str) -> bool {
    let makers = ["khr", "ext", "amd", "intel", "nv", "arm", "qcom", "img", "APPLE", "clang", "pocl"];
    let maker = name.strip_prefix("cl_").and_then(|rest| rest.split_once('_'));
    name.starts_with("__opencl_c_") || maker.is_some_and(|(maker, _)| makers.contains(&maker))
}

pub fn is_built_in(name: &str) -> bool {
    Function::find(name).is_some()
        || OTHER_BUILT_INS.contains(&name)
        || FAMILIES.iter().any(|start| name.starts_with(start))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn needs(source: &str, options: &str) -> String {
        uses(source, options, None).needs.into_iter().collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn only_what_is_certainly_compiled_is_needed() {
        let by_precision = "#ifndef BITS\n#define BITS 32\n#endif\n#if BITS == 32\ntypedef float real;\n#elif BITS == 64 || BITS > 99\ntypedef double real;\n#endif";
        for (source, options, expected) in [
            ("kernel void k(global double4 *a) {}", "", "cl_khr_fp64"),
            (by_precision, "", ""),
            (by_precision, "-DBITS=64", "cl_khr_fp64"),
            (by_precision, "-D BITS=(1<<6)", "cl_khr_fp64"),
            ("#ifdef cl_khr_fp64\ndouble a;\n#else\nfloat a;\n#endif", "", ""),
            ("#if defined(cl_khr_fp64)\n#define T double\n#else\n#define T float\n#endif\nT a;", "", ""),
            ("#define T double\nfloat a; // double\n/* double */ char *s = \"double\";", "", ""),
            ("#define T \\\n double\n#define U T\nU a;", "", "cl_khr_fp64"),
            ("#define double float\ndouble a;", "", ""),
            ("#include \"absent.h\"\ndouble a;", "", ""),
            ("float f(global half *a) { return vload_half(0, a); }", "", ""),
            ("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\nhalf a;", "", "cl_khr_fp16"),
            ("x = amd_bitalign(a, b, c);", "", "cl_amd_media_ops"),
            ("uint amd_bitalign(uint a) {}\nx = amd_bitalign(a);", "", ""),
            ("#define A A + A\n#if A\ndouble a;\n#endif\n#endif\n#else\n#if (((\n#define\n'", "", ""),
        ] {
            assert_eq!(needs(source, options), expected, "{source} {options}");
        }
    }

    #[test]
    fn built_ins_pragmas_and_samplers_are_found_but_none_of_the_source_s_own_names() {
        let source = "#pragma OPENCL FP_CONTRACT OFF\nconstant sampler_t s = CLK_FILTER_LINEAR;\nfloat fast_secret(float x) { return sin(x); }\n\
                      #if 0\ncos(x)\n#endif\nkernel void k(float half_width) { int atomic_count = read_imagef(i, s, p).x * exp(fast_secret(1)); }";
        let found = uses(source, "", None);
        assert_eq!(Vec::from_iter(found.built_ins), ["exp", "read_imagef", "sin"]);
        assert!(found.linear_sampler && found.pragmas.contains("FP_CONTRACT OFF") && !found.is_partial);
    }
}
