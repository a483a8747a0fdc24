//! The drivers that Khronos's loader finds in the Windows registry, in its order.

use clscope_shared::report::{Driver, DriverState, Registration};

const DISPLAY_ADAPTERS: &str = r"HKLM\SYSTEM\CurrentControlSet\Control\Class\{4d36e968-e325-11ce-bfc1-08002be10318}";
const SOFTWARE_COMPONENTS: &str = r"HKLM\SYSTEM\CurrentControlSet\Control\Class\{5c4c3332-344d-483c-8739-259e934c9cc8}";
const PACKAGES: &str =
    r"HKCU\Software\Classes\Local Settings\Software\Microsoft\Windows\CurrentVersion\AppModel\Repository\Packages";
const VENDORS: &str = r"HKLM\SOFTWARE\Khronos\OpenCL\Vendors";

#[derive(Clone)]
pub enum RegistryValue {
    Number(u32),
    /// One string, or the several of a `REG_MULTI_SZ`.
    Strings(Vec<String>),
}

/// A key that cannot be read has nothing in it.
pub trait Registry {
    fn subkeys(&self, key: &str) -> Vec<String>;
    fn values(&self, key: &str) -> Vec<(String, RegistryValue)>;

    fn first_string(&self, key: &str, name: &str) -> Option<String> {
        self.values(key).into_iter().find_map(|(own, value)| match value {
            RegistryValue::Strings(strings) if own.eq_ignore_ascii_case(name) => strings.into_iter().next(),
            _ => None,
        })
    }
}

/// `named` are those from `OCL_ICD_FILENAMES`, which the loader ignores in an elevated process.
pub fn registered(named: Vec<Driver>, registry: &impl Registry, elevated: bool) -> Vec<Driver> {
    let keys_under =
        |parent: &'static str| registry.subkeys(parent).into_iter().map(move |subkey| format!(r"{parent}\{subkey}"));
    let mut drivers = if elevated { Vec::new() } else { named };
    for key in keys_under(DISPLAY_ADAPTERS).chain(keys_under(SOFTWARE_COMPONENTS)) {
        // Two adapters with one driver are one registration.
        let library = registry
            .first_string(&key, "OpenCLDriverName")
            .filter(|name| drivers.iter().all(|known| known.library != *name));
        drivers.extend(library.map(|library| Driver::new(Registration::AdapterKey, key, library)));
    }
    let architecture = if cfg!(target_arch = "aarch64") { "arm64" } else { "x64" };
    for package in registry.subkeys(PACKAGES).into_iter().filter(|name| name.starts_with("Microsoft.D3DMappingLayers_"))
    {
        let folder = registry.first_string(&format!(r"{PACKAGES}\{package}"), "PackageRootFolder");
        let library = folder
            .filter(|_| !package.contains("_neutral_"))
            .map(|folder| format!(r"{folder}\{architecture}\OpenCLOn12.dll"));
        drivers.extend(library.map(|library| Driver::new(Registration::AppPackage, package, library)));
    }
    drivers.extend(registry.values(VENDORS).into_iter().map(|(library, value)| {
        let driver = Driver::new(Registration::VendorsKey, VENDORS, library);
        if matches!(value, RegistryValue::Number(0)) {
            driver
        } else {
            Driver { state: DriverState::Disabled, ..driver }
        }
    }));
    drivers
}

#[cfg(windows)]
pub struct SystemRegistry;

#[cfg(windows)]
impl SystemRegistry {
    fn open(key: &str) -> Option<winreg::RegKey> {
        let (hive, path) = key.split_once('\\')?;
        let hive = if hive == "HKCU" { winreg::enums::HKEY_CURRENT_USER } else { winreg::enums::HKEY_LOCAL_MACHINE };
        winreg::RegKey::predef(hive).open_subkey(path).ok()
    }
}

#[cfg(windows)]
impl Registry for SystemRegistry {
    fn subkeys(&self, key: &str) -> Vec<String> {
        Self::open(key).map(|key| key.enum_keys().flatten().collect()).unwrap_or_default()
    }

    fn values(&self, key: &str) -> Vec<(String, RegistryValue)> {
        use winreg::types::FromRegValue;
        let convert = |(name, value): (String, winreg::RegValue)| {
            let text = String::from_reg_value(&value).unwrap_or_default();
            let strings = RegistryValue::Strings(text.lines().map(String::from).collect());
            (name, u32::from_reg_value(&value).map_or(strings, RegistryValue::Number))
        };
        Self::open(key).map(|key| key.enum_values().flatten().map(convert).collect()).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::RegistryValue::*;
    use super::*;

    struct Fake(Vec<(String, &'static str, RegistryValue)>);

    impl Registry for Fake {
        fn subkeys(&self, key: &str) -> Vec<String> {
            self.0.iter().filter_map(|(own, ..)| Some(own.strip_prefix(key)?.strip_prefix('\\')?.into())).collect()
        }

        fn values(&self, key: &str) -> Vec<(String, RegistryValue)> {
            self.0
                .iter()
                .filter(|(own, ..)| own == key)
                .map(|(_, name, value)| (name.to_string(), value.clone()))
                .collect()
        }
    }

    #[test]
    fn every_source_is_read_in_the_loader_s_order() {
        let strings = |strings: &[&str]| Strings(strings.iter().map(|text| text.to_string()).collect());
        let registry = Fake(vec![
            (VENDORS.into(), "old.dll", Number(1)),
            (VENDORS.into(), "cpu.dll", Number(0)),
            (
                format!(r"{PACKAGES}\Microsoft.D3DMappingLayers_1.2_x64__8wekyb3d8bbwe"),
                "PackageRootFolder",
                strings(&["P"]),
            ),
            (format!(r"{PACKAGES}\Other_1.0_x64"), "PackageRootFolder", strings(&["Q"])),
            (format!(r"{SOFTWARE_COMPONENTS}\0003"), "OpenCLDriverName", strings(&["amd.dll", "second.dll"])),
            (format!(r"{DISPLAY_ADAPTERS}\0000"), "OpenCLDriverName", strings(&["nv.dll"])),
            (format!(r"{DISPLAY_ADAPTERS}\0001"), "OpenCLDriverName", strings(&["nv.dll"])),
            (format!(r"{DISPLAY_ADAPTERS}\0002"), "OpenCLDriverNameWow", strings(&["nv32.dll"])),
        ]);
        let named = vec![Driver::new(Registration::Variable, "OCL_ICD_FILENAMES", "named.dll")];
        let drivers = registered(named.clone(), &registry, false);
        let names: Vec<_> = drivers.iter().map(Driver::name).collect();
        assert_eq!(names, ["named.dll", "nv.dll", "amd.dll", "OpenCLOn12.dll", "old.dll", "cpu.dll"]);
        assert_eq!([&drivers[4].state, &drivers[5].state], [&DriverState::Disabled, &DriverState::NotTried]);
        assert_eq!(registered(named, &registry, true)[0].name(), "nv.dll");
    }
}
