//! The drivers and layers that Khronos's loader finds on Windows, in its order.

use clscope_shared::report::{Driver, DriverState, Registration};

const VENDORS: &str = r"SOFTWARE\Khronos\OpenCL\Vendors";
const LAYERS: &str = r"SOFTWARE\Khronos\OpenCL\Layers";

#[derive(Clone)]
pub enum RegistryValue {
    Number(u32),
    /// One string, or the first of a `REG_MULTI_SZ`.
    Text(String),
    Other,
}

/// `HKEY_LOCAL_MACHINE`. A key that cannot be read has nothing in it.
pub trait Registry {
    fn values(&self, key: &str) -> Vec<(String, RegistryValue)>;

    fn text(&self, key: &str, name: &str) -> Option<String> {
        self.values(key).into_iter().find_map(|(own, value)| match value {
            RegistryValue::Text(text) if own.eq_ignore_ascii_case(name) => Some(text),
            _ => None,
        })
    }
}

/// Where the loader looks before the vendors key.
pub struct Sources {
    /// The libraries in `OCL_ICD_FILENAMES`.
    pub named: Vec<String>,
    /// For each adapter that is present and needs no restart, its own key and then those of its software components.
    pub adapters: Vec<Vec<String>>,
    /// The name and the folder of Microsoft's compatibility pack.
    pub package: Option<(String, String)>,
}

pub fn drivers(sources: Sources, registry: &impl Registry) -> Vec<Driver> {
    let named = |library| Driver::new(Registration::Variable, "OCL_ICD_FILENAMES", library);
    let mut drivers: Vec<_> = sources.named.into_iter().map(named).collect();
    for keys in &sources.adapters {
        let first = keys.iter().find_map(|key| Some((key, registry.text(key, "OpenCLDriverName")?)));
        let Some((key, library)) = first else { continue };
        // Two adapters with one driver are one registration.
        if drivers.iter().all(|known| known.library.to_lowercase() != library.to_lowercase()) {
            drivers.push(Driver::new(Registration::AdapterKey, format!(r"HKLM\{key}"), library));
        }
    }
    if let Some((name, folder)) = sources.package {
        let architecture = if cfg!(target_arch = "aarch64") { "arm64" } else { "x64" };
        let library = format!(r"{folder}\{architecture}\OpenCLOn12.dll");
        drivers.push(Driver::new(Registration::AppPackage, name, library));
    }
    for (library, value) in registry.values(VENDORS) {
        let mut driver = Driver::new(Registration::VendorsKey, format!(r"HKLM\{VENDORS}"), library);
        if !matches!(value, RegistryValue::Number(0)) {
            driver.state = DriverState::Disabled;
        }
        drivers.push(driver);
    }
    drivers
}

/// A layer's number is its priority.
pub fn layers(registry: &impl Registry) -> Vec<String> {
    let ranked =
        |(library, value)| if let RegistryValue::Number(priority) = value { Some((priority, library)) } else { None };
    let mut layers: Vec<_> = registry.values(LAYERS).into_iter().filter_map(ranked).collect();
    layers.sort();
    layers.into_iter().map(|(_, library)| library).collect()
}

#[cfg(test)]
mod tests {
    use super::RegistryValue::*;
    use super::*;

    struct Fake(Vec<(&'static str, &'static str, RegistryValue)>);

    impl Registry for Fake {
        fn values(&self, key: &str) -> Vec<(String, RegistryValue)> {
            self.0
                .iter()
                .filter(|(own, ..)| *own == key)
                .map(|(_, name, value)| (name.to_string(), value.clone()))
                .collect()
        }
    }

    #[test]
    fn every_source_is_read_in_the_loader_s_order() {
        let registry = Fake(vec![
            (VENDORS, "old.dll", Number(1)),
            (VENDORS, "odd.dll", Other),
            (VENDORS, "cpu.dll", Number(0)),
            ("first", "OpenCLDriverName", Text("nv.dll".into())),
            ("first's component", "OpenCLDriverName", Text("unread.dll".into())),
            ("twin", "opencldrivername", Text("NV.DLL".into())),
            ("third", "OpenCLDriverNameWow", Text("amd32.dll".into())),
            ("third's component", "OpenCLDriverName", Text("amd.dll".into())),
            ("removed card", "OpenCLDriverName", Text("gone.dll".into())),
        ]);
        let adapters = [&["first", "first's component"][..], &["twin"], &["third", "third's component"]];
        let sources = Sources {
            named: vec!["named.dll".into()],
            adapters: adapters.map(|keys| keys.iter().map(|key| key.to_string()).collect()).into(),
            package: Some(("Microsoft.D3DMappingLayers".into(), "P".into())),
        };
        let drivers = drivers(sources, &registry);
        let names: Vec<_> = drivers.iter().map(Driver::name).collect();
        assert_eq!(names, ["named.dll", "nv.dll", "amd.dll", "OpenCLOn12.dll", "old.dll", "odd.dll", "cpu.dll"]);
        let disabled: Vec<_> =
            drivers.iter().filter(|driver| driver.state == DriverState::Disabled).map(Driver::name).collect();
        assert_eq!(disabled, ["old.dll", "odd.dll"]);
    }

    #[test]
    fn layers_come_by_priority() {
        let registry = Fake(vec![(LAYERS, "a.dll", Number(2)), (LAYERS, "b.dll", Number(1)), (LAYERS, "c.dll", Other)]);
        assert_eq!(layers(&registry), ["b.dll", "a.dll"]);
    }
}
