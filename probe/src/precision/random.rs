//! The numbers behind the standard inputs and the search.

/// SplitMix64, written out because the sequence must never change.
pub struct Random(u64);

impl Default for Random {
    fn default() -> Self {
        Self(0x636c_7363_6f70_6531)
    }
}

impl Random {
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }
}
