//! What several facts speak of.

use super::wire::Wire;

wire_struct! { DeviceName { platform: String, name: String, } }

wire_struct! { Shape {
    global: Vec<u64>,
    /// Empty if the program left it to the driver.
    local: Vec<u64>,
}}

wire_struct! { Image { flags: u64, image_type: u64, order: u64, channel_type: u64, extent: Vec<u64>, } }
