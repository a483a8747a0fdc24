//! `--launch KERNEL[:N]`.

use super::manifest::{Kernel, Launch, Manifest};
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub kernel: String,
    /// Among that kernel's launches, from 1.
    pub ordinal: Option<u64>,
}

impl FromStr for Choice {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (kernel, number) = text.split_once(':').map_or((text, None), |(kernel, number)| (kernel, Some(number)));
        let ordinal = number.map(|number| {
            number.parse().ok().filter(|number| *number > 0).ok_or("launches count from 1, as in blur:1")
        });
        if kernel.is_empty() || kernel.contains(|c: char| c.is_whitespace() || c == ',') {
            return Err("expected one kernel's name, as in blur or blur:7");
        }
        Ok(Self { kernel: kernel.into(), ordinal: ordinal.transpose()? })
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.kernel)?;
        self.ordinal.map_or(Ok(()), |ordinal| write!(f, ":{ordinal}"))
    }
}

impl Manifest {
    /// Without an ordinal, it is the kernel's last captured launch, since a first one often has trivial inputs.
    pub fn find(&self, choice: &Choice) -> Option<(&Kernel, &Launch)> {
        let kernels = self.kernels.iter().filter(|kernel| kernel.name == choice.kernel);
        let mut launches = kernels.flat_map(|kernel| kernel.launches.iter().map(move |launch| (kernel, launch)));
        launches.rfind(|(_, launch)| choice.ordinal.is_none_or(|ordinal| launch.ordinal == ordinal))
    }
}
