//! Floating-point numbers that JSON has no spelling for.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::fmt;
use std::str::FromStr;

/// An error in units in the last place; infinite when a result is of the wrong kind, such as NaN.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(from = "WrittenUlp", into = "WrittenUlp")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "WrittenUlp"))]
pub struct Ulp(pub f64);

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
enum WrittenUlp {
    Finite(f64),
    Infinite(Infinity),
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
enum Infinity {
    #[serde(rename = "inf")]
    Inf,
}

impl From<WrittenUlp> for Ulp {
    fn from(written: WrittenUlp) -> Self {
        match written {
            WrittenUlp::Finite(error) => Self(error),
            WrittenUlp::Infinite(_) => Self(f64::INFINITY),
        }
    }
}

impl From<Ulp> for WrittenUlp {
    fn from(Ulp(error): Ulp) -> Self {
        if error.is_finite() { Self::Finite(error) } else { Self::Infinite(Infinity::Inf) }
    }
}

impl fmt::Display for Ulp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            0.0 => f.write_str("0"),
            error if error < 1e3 => write!(f, "{error:.2}"),
            error if error < 1e6 => write!(f, "{error:.0}"),
            error => write!(f, "{error:.1e}"),
        }
    }
}

/// Rounds to a number of significant decimal digits, which keeps reports short.
#[doc(hidden)]
pub fn significant(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

/// An exact value, written as a C hexadecimal float, "inf", "-inf" or "nan".
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "String"))]
pub struct HexFloat(pub f64);

impl PartialEq for HexFloat {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_bits() == other.0.to_bits() || (self.0.is_nan() && other.0.is_nan())
    }
}

impl fmt::Display for HexFloat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0.is_sign_negative() { "-" } else { "" };
        let bits = self.0.abs().to_bits();
        let (lead, exponent) = match bits >> 52 {
            0x7ff if self.0.is_nan() => return f.write_str("nan"),
            0x7ff => return write!(f, "{sign}inf"),
            0 if bits == 0 => (0, 0),
            0 => (0, -1022),
            biased => (1, biased as i32 - 1023),
        };
        let digits = format!("{:013x}", bits & ((1 << 52) - 1));
        let digits = digits.trim_end_matches('0');
        let point = if digits.is_empty() { "" } else { "." };
        write!(f, "{sign}0x{lead}{point}{digits}p{exponent:+}")
    }
}

impl FromStr for HexFloat {
    type Err = String;

    /// Takes decimal numbers too.
    fn from_str(text: &str) -> Result<Self, String> {
        let number = text.parse().or_else(|_| hexf_parse::parse_hexf64(text, false));
        number.map(Self).map_err(|_| format!("'{text}' is not a number"))
    }
}

impl Serialize for HexFloat {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for HexFloat {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hex_floats_keep_every_bit() {
        let cases = [
            (1.0, "0x1p+0"),
            (-0.0, "-0x0p+0"),
            (-0.375, "-0x1.8p-2"),
            (5e-324, "0x0.0000000000001p-1022"),
            (f64::MAX, "0x1.fffffffffffffp+1023"),
            (f64::NEG_INFINITY, "-inf"),
            (f64::NAN, "nan"),
        ];
        for (value, text) in cases {
            assert_eq!(HexFloat(value).to_string(), text);
            assert_eq!(text.parse(), Ok(HexFloat(value)));
        }
    }

    #[test]
    fn an_infinite_error_is_a_string_in_json() {
        let errors = vec![Ulp(1.5), Ulp(f64::INFINITY)];
        assert_eq!(serde_json::to_string(&errors).unwrap(), r#"[1.5,"inf"]"#);
        assert_eq!(serde_json::from_str::<Vec<Ulp>>(r#"[1.5,"inf"]"#).unwrap(), errors);
    }
}
