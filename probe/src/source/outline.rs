//! What one kernel of a source can reach, and what its types are made of.

use super::reader::{Placed, compiled_lines, is_built_in, type_of};
use super::tokens::is_name;
use clscope_shared::report::{Element, SourceLine};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap, HashSet};

const MOST_PLACES: usize = 8;

/// A macro, or a declaration outside any function.
struct Item {
    names: Vec<String>,
    tokens: Placed,
    is_type: bool,
}

pub struct Outline {
    items: Vec<Item>,
    by_name: HashMap<String, Vec<usize>>,
    /// Branches that depend on the device have unbalanced its braces.
    is_confused: bool,
    pub contraction_on: Vec<SourceLine>,
}

/// Where the source leaves a doubt, it holds more.
#[derive(Default)]
pub struct Reach {
    pub calls: BTreeMap<String, Vec<SourceLine>>,
    pub linear_samplers: Vec<SourceLine>,
    pub has_floats: bool,
    pub has_doubles: bool,
    pub has_double_constants: bool,
    pub has_sums: bool,
    pub has_divisions: bool,
}

/// What a buffer is an array of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    pub element: Element,
    /// Every fourth element is padding, as in `float3`.
    pub is_padded: bool,
}

impl Layout {
    /// Of one of the language's own types.
    pub fn of(name: &str) -> Option<Self> {
        let element = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let lanes = Some(&name[element.len()..]).filter(|lanes| ["", "2", "3", "4", "8", "16"].contains(lanes))?;
        Some(Self { element: element.parse().ok().filter(|own| *own != Element::Byte)?, is_padded: lanes == "3" })
    }
}

impl Item {
    fn declared(tokens: Placed) -> Self {
        let (mut names, mut depth, mut is_function) = (Vec::new(), 0, false);
        for pair in tokens.windows(2) {
            let (token, next) = (&pair[0].0, pair[1].0.as_str());
            depth += i32::from(["(", "{"].contains(&token.as_str())) - i32::from([")", "}"].contains(&token.as_str()));
            let is_keyword = ["struct", "union", "enum"].contains(&token.as_str()) || token.starts_with("__attribute");
            let is_declared = depth == 0 && is_name(token) && !is_keyword;
            if is_declared && ["(", ";", ",", "=", "[", "{"].contains(&next) && (!is_function || next == "(") {
                names.push(token.clone());
                is_function |= next == "(";
            }
            if depth == 0 && next == "=" {
                break;
            }
        }
        let is_type =
            tokens.first().is_some_and(|(first, _)| first == "typedef" || (first == "struct" && !is_function));
        Self { names, tokens, is_type }
    }
}

impl Outline {
    /// `source` includes no files.
    pub fn of(source: &str, options: &str) -> Self {
        let (mut items, mut contraction_on, mut open) = (Vec::new(), Vec::new(), Placed::new());
        let (mut depth, mut is_function, mut is_confused) = (0, false, false);
        for line in compiled_lines(source, options) {
            match &line.iter().map(|(token, _)| token.as_str()).collect::<Vec<_>>()[..] {
                ["#", "define", name, ..] => {
                    let names = vec![name.trim_end_matches('(').into()];
                    items.push(Item { names, is_type: false, tokens: line[3..].into() });
                }
                ["#", "pragma", _, "FP_CONTRACT", "ON" | "DEFAULT"] => contraction_on.push(line[0].1.clone()),
                ["#", ..] => {}
                _ => {
                    for (token, place) in line {
                        if token == "{" && depth == 0 {
                            is_function = open.last().is_some_and(|(last, _)| last == ")") && open[0].0 != "typedef";
                        }
                        depth += i32::from(token == "{") - i32::from(token == "}");
                        is_confused |= depth < 0;
                        let ends = depth == 0 && (token == ";" || (token == "}" && is_function));
                        open.push((token, place));
                        items.extend(ends.then(|| Item::declared(std::mem::take(&mut open))));
                    }
                }
            }
        }
        items.push(Item::declared(open));
        let mut by_name: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, item) in items.iter().enumerate() {
            item.names.iter().for_each(|name| by_name.entry(name.clone()).or_default().push(index));
        }
        contraction_on.truncate(MOST_PLACES);
        Self { items, by_name, is_confused: is_confused || depth != 0, contraction_on }
    }

    fn reached<'a>(&'a self, start: &'a str) -> Vec<&'a Item> {
        let (mut waiting, mut seen, mut reached) = (vec![start], HashSet::new(), Vec::new());
        while let Some(name) = waiting.pop() {
            for index in self.by_name.get(name).into_iter().flatten().filter(|index| seen.insert(**index)) {
                waiting.extend(self.items[*index].tokens.iter().map(|(token, _)| token.as_str()));
                reached.push(&self.items[*index]);
            }
        }
        reached
    }

    pub fn reach(&self, kernel: &str) -> Reach {
        let mut items = self.reached(kernel);
        // A macro may write the kernel, or paste together the name of a function.
        let pastes = |item: &&Item| item.tokens.iter().any(|(token, _)| token == "##");
        if items.is_empty() || self.is_confused || items.iter().any(pastes) {
            items = self.items.iter().collect();
        }
        let mut reach = Reach::default();
        for item in items {
            for (at, (token, place)) in item.tokens.iter().enumerate() {
                // A macro may be only another name for a function.
                let is_called = item.tokens.get(at + 1).is_none_or(|(next, _)| next == "(");
                reach.add(token, place, is_called && !self.by_name.contains_key(token));
            }
        }
        for places in reach.calls.values_mut().chain([&mut reach.linear_samplers]) {
            places.retain(|place| place.line > 0);
            places.sort();
            places.dedup();
            places.truncate(MOST_PLACES);
        }
        reach
    }

    /// The source's own types that are made of one of the language's.
    pub fn layouts(&self) -> BTreeMap<String, Layout> {
        let layout = |name: &String| {
            let tokens: Vec<_> =
                self.reached(name).into_iter().flat_map(|item| &item.tokens).map(|(token, _)| token).collect();
            let sign = if tokens.iter().any(|token| *token == "unsigned") { "u" } else { "" };
            let mut layouts =
                tokens.iter().filter_map(|token| Layout::of(&format!("{sign}{token}")).or(Layout::of(token)));
            let first = layouts.next()?;
            layouts.all(|other| other == first).then(|| (name.clone(), first))
        };
        let types = self.items.iter().filter(|item| item.is_type);
        types.flat_map(|item| &item.names).filter_map(layout).collect()
    }
}

impl Reach {
    fn add(&mut self, token: &str, place: &SourceLine, is_called: bool) {
        let number = token.starts_with(|c: char| c.is_ascii_digit()).then(|| token.to_lowercase());
        let is_fraction = number
            .as_ref()
            .is_some_and(|own| own.contains(if own.starts_with("0x") { ['.', 'p'] } else { ['.', 'e'] }));
        let is_double = number.is_some_and(|own| is_fraction && !own.ends_with(['f', 'h', 'e', 'p']));
        let is_double_name = token.starts_with("M_") && !token.ends_with("_F");
        self.has_double_constants |= is_double || is_double_name;
        self.has_doubles |= type_of(token) == Some("double");
        self.has_floats |= is_fraction || type_of(token).is_some() || token.ends_with("_imagef");
        self.has_sums |= ["+", "-"].contains(&token);
        self.has_divisions |= token == "/";
        if token == "CLK_FILTER_LINEAR" {
            self.linear_samplers.push(place.clone());
        } else if is_called && is_built_in(token) {
            self.calls.entry(token.into()).or_default().push(place.clone());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCE: &str = "typedef REAL real;\ntypedef struct __attribute__((packed)) { real x, y[2]; } pair;\n\
        struct body { float3 at; };\ntypedef struct { float x; int n; } mixed;\ntypedef unsigned char pixel;\n\
        constant sampler_t smooth = CLK_ADDRESS_NONE | CLK_FILTER_LINEAR;\nreal mix(real x) { return x / 0.5; }\n\
        #if 0\nreal wave(real x) { return cos(x); }\n#else\nreal wave(real x) { return SINE(x); }\n#endif\n\
        kernel __attribute__((reqd_work_group_size(1, 1, 1))) void a(global pair *p) { p->x = wave(exp(1e-3f)); }\n\
        kernel void b(image2d_t i) { mix(read_imagef(i, smooth, 0).x); }\nkernel void c(global int *n) { *n += 0xe; }";

    #[test]
    fn a_kernel_reaches_only_what_it_names() {
        let outline = Outline::of(SOURCE, "-DREAL=float -DSINE=native_sin");
        let [a, b, c, absent] = ["a", "b", "c", "absent"].map(|kernel| outline.reach(kernel));
        assert_eq!(Vec::from_iter(a.calls.keys()), ["exp", "native_sin"]);
        assert!(a.has_floats && !a.has_double_constants && !a.has_divisions && a.linear_samplers.is_empty());
        assert_eq!((Vec::from_iter(b.calls.keys()), b.linear_samplers[0].line), (vec![&"read_imagef".to_string()], 6));
        assert!(b.has_double_constants && b.has_divisions && !b.has_doubles && !c.has_floats);
        assert_eq!(absent.calls.len(), 3);
    }

    #[test]
    fn a_type_has_a_layout_if_it_is_made_of_one_type() {
        let layouts = Outline::of(SOURCE, "-DREAL=double").layouts();
        let told: Vec<_> =
            layouts.iter().map(|(name, own)| format!("{name} {} {}", own.element, own.is_padded)).collect();
        assert_eq!(told, ["body float true", "pair double false", "pixel uchar false", "real double false"]);
    }
}
