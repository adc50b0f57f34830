//! Where the learner runs. It belongs to the machine, so it is no part of a run's plan.

use std::fmt;
use std::str::FromStr;

/// A device, by PyTorch's name for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Device {
    /// The first CUDA device if there is one, and otherwise the processor.
    #[default]
    Auto,
    /// The processor.
    Cpu,
    /// An NVIDIA GPU, counting from 0.
    Cuda(usize),
    /// Apple's GPU.
    Mps,
}

impl Device {
    /// The device that this stands for on a machine with so many CUDA devices, and with or without MPS.
    pub(crate) fn among(self, cuda: usize, mps: bool) -> Result<Self, String> {
        match self {
            Self::Auto if cuda > 0 => return Ok(Self::Cuda(0)),
            Self::Auto | Self::Cpu => return Ok(Self::Cpu),
            Self::Cuda(number) if number < cuda => return Ok(self),
            Self::Mps if mps => return Ok(self),
            _ => {}
        }
        let found = [Self::Cpu].into_iter().chain((0..cuda).map(Self::Cuda));
        let found = found.chain(mps.then_some(Self::Mps)).map(|device| format!("`{device}`"));
        let found = Vec::from_iter(found).join(", ");
        Err(format!("there is no device `{self}` here; libtorch finds only {found}"))
    }
}

impl FromStr for Device {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match &*name.trim().to_lowercase() {
            "auto" => Ok(Self::Auto),
            "cpu" => Ok(Self::Cpu),
            "cuda" => Ok(Self::Cuda(0)),
            "mps" => Ok(Self::Mps),
            other => (other.strip_prefix("cuda:").and_then(|number| number.parse().ok()))
                .map(Self::Cuda)
                .ok_or("a device is auto, cpu, cuda, cuda:N or mps"),
        }
    }
}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Auto => f.write_str("auto"),
            Self::Cpu => f.write_str("cpu"),
            Self::Cuda(number) => write!(f, "cuda:{number}"),
            Self::Mps => f.write_str("mps"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Device::{self, Cpu, Cuda, Mps};

    fn choose(name: &str, cuda: usize, mps: bool) -> Result<Device, String> {
        name.parse::<Device>()?.among(cuda, mps)
    }

    #[test]
    fn a_device_that_is_there_is_chosen() {
        assert_eq!([0, 2].map(|cuda| choose("auto", cuda, true)), [Ok(Cpu), Ok(Cuda(0))]);
        let chosen = ["cpu", "CUDA", "cuda:1", "mps"].map(|name| choose(name, 2, true));
        assert_eq!(chosen, [Cpu, Cuda(0), Cuda(1), Mps].map(Ok));
    }

    #[test]
    fn one_that_is_absent_is_refused_with_those_that_there_are() {
        let refusal = choose("cuda:2", 2, false).unwrap_err();
        assert!(refusal.ends_with("`cuda:2` here; libtorch finds only `cpu`, `cuda:0`, `cuda:1`"));
        assert!(choose("cuda", 0, true).is_err() && choose("mps", 1, false).is_err());
        assert!(["gpu", "cuda:", "cuda:-1"].iter().all(|name| name.parse::<Device>().is_err()));
    }
}
