//! Every value that `clinfo --json` prints must be in the report, and be the same.
//! It is parsed here, apart from the importer, so that one mistake cannot be on both sides.

use crate::common::{POCL_STANDARD, RUSTICL_SIN};
use clscope_shared::import::{bits_not_always_printed, is_list_end};
use clscope_shared::property::{self, Kind, Role};
use clscope_shared::report::{Answers, Value, Versioned};
use clscope_tests::{Collected, Machine};
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Dump {
    platforms: Vec<Members>,
    devices: Vec<Devices>,
    icd_loader: Members,
}

#[derive(Debug, Deserialize)]
struct Devices {
    online: Vec<Members>,
}

#[derive(Debug, Deserialize)]
#[serde(untagged)]
enum Printed {
    Bool(bool),
    Number(u64),
    Text(String),
    Names(Vec<String>),
    Numbers(Vec<u64>),
    Object(Members),
}

/// An object's members in order, since clinfo repeats keys in lists of names with versions.
#[derive(Debug)]
struct Members(Vec<(String, Printed)>);

impl<'de> Deserialize<'de> for Members {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct InOrder;
        impl<'de> Visitor<'de> for InOrder {
            type Value = Members;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("an object")
            }

            fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Members, M::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Members)
            }
        }
        deserializer.deserialize_map(InOrder)
    }
}

fn version(printed: &Printed) -> String {
    let Printed::Object(Members(members)) = printed else { panic!("{printed:?} is no version") };
    let [(_, Printed::Number(_)), (_, Printed::Text(version))] = &members[..] else {
        panic!("{printed:?} is no version")
    };
    version.clone()
}

/// The same value as a report spells it.
fn as_value(printed: &Printed, kind: Kind) -> Value {
    match (printed, kind) {
        (Printed::Bool(value), _) => Value::Bool(*value),
        (Printed::Number(number), _) => Value::Number(*number),
        (Printed::Text(text), Kind::List(separator)) => {
            Value::Names(text.split(separator).filter(|name| !name.is_empty()).map(String::from).collect())
        }
        (Printed::Text(text), _) => Value::Text(text.clone()),
        (Printed::Names(names), _) => Value::Names(names.iter().filter(|name| !is_list_end(name)).cloned().collect()),
        (Printed::Numbers(numbers), _) => Value::Numbers(numbers.clone()),
        (Printed::Object(_), Kind::Version) => Value::Text(version(printed)),
        (Printed::Object(Members(members)), _) => match &members[..] {
            [(_, Printed::Number(raw)), (_, Printed::Names(names))] => Value::Flags { raw: *raw, names: names.clone() },
            _ => Value::versioned(
                members.iter().map(|(name, value)| Versioned { name: name.clone(), version: version(value) }).collect(),
            ),
        },
    }
}

fn disagreements(Members(printed): &Members, answers: &Answers) -> Vec<String> {
    let disagreement = |(name, printed): &(String, Printed)| {
        let Some(row) = property::find(name) else { return Some(format!("{name} is unknown")) };
        let (theirs, mut ours) = (as_value(printed, row.kind), answers.properties.get(row.name).cloned());
        if let (Some(Value::Flags { names, .. }), Value::Flags { names: printed, .. }, Kind::Flags(flags)) =
            (&mut ours, &theirs, row.kind)
        {
            let may_be_unnamed = flags.decode(bits_not_always_printed(row.name));
            names.retain(|flag| printed.contains(flag) || !may_be_unnamed.contains(flag));
        }
        let agrees = ours.as_ref().is_some_and(|ours| *ours == theirs || row.role == Role::Volatile);
        (!agrees).then(|| format!("{name}: clinfo has {theirs:?}, the report {ours:?}"))
    };
    printed.iter().filter_map(disagreement).collect()
}

fn assert_agreement(machine: Machine, collected: &Collected) {
    let json = String::from_utf8(machine.command("clinfo").arg("--json").output().expect("clinfo is installed").stdout)
        .unwrap();
    let dump: Dump = serde_json::from_str(&json).unwrap();
    let ([platform], [their_platform], [their_device]) =
        (&collected.report.platforms[..], &dump.platforms[..], &dump.devices[0].online[..])
    else {
        panic!("one platform with one device was registered")
    };
    assert!(their_platform.0.len() > 5 && their_device.0.len() > 100, "clinfo printed too little: {json}");
    let wrong =
        [disagreements(their_platform, &platform.answers), disagreements(their_device, &platform.devices[0].answers)]
            .concat();
    assert!(wrong.is_empty(), "{wrong:#?}");

    let loader = collected.report.loader.as_ref().unwrap();
    assert!(!dump.icd_loader.0.is_empty());
    for (name, printed) in &dump.icd_loader.0 {
        let ours = match name.as_str() {
            "CL_ICDL_NAME" => &loader.name,
            "CL_ICDL_VENDOR" => &loader.vendor,
            "CL_ICDL_VERSION" => &loader.version,
            "CL_ICDL_OCL_VERSION" => &loader.opencl_version,
            "_detected_version" => &loader.exported_version,
            _ => panic!("the report lacks the loader's {name}"),
        };
        assert_eq!(ours.clone().map(Value::Text), Some(as_value(printed, Kind::Text)), "{name}");
    }
}

#[test]
fn pocl_agrees_with_clinfo() {
    assert_agreement(Machine::with_pocl(), &POCL_STANDARD);
}

#[test]
fn rusticl_agrees_with_clinfo() {
    assert_agreement(Machine::with_rusticl(), &RUSTICL_SIN);
}
