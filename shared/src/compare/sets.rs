//! Words for sets that differ, which would otherwise read "60 items" and "61 items", or as two long lists to search.

use super::cell::{Cell, SHORT_SET};
use crate::words::series;
use std::collections::{BTreeMap, BTreeSet};

/// Image formats by their channel order: "A (12 types) and RG FLOAT".
fn by_channel_order(formats: &[&String]) -> String {
    const MOST_ORDERS: usize = 24;
    let mut orders: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for format in formats {
        orders.entry(format.split(' ').next().unwrap_or(format)).or_default().push(format);
    }
    let summed = orders.iter().map(|(order, formats)| match formats[..] {
        [only] => only.into(),
        _ => format!("{order} ({} types)", formats.len()),
    });
    series(summed, MOST_ORDERS)
}

pub(super) fn name_uncommon_members(cells: &mut [Cell], are_image_formats: bool) {
    let mut holders: BTreeMap<&String, usize> = BTreeMap::new();
    for member in cells.iter().flat_map(|cell| cell.members.iter().flatten()) {
        *holders.entry(member).or_default() += 1;
    }
    let compared = cells.iter().filter(|cell| cell.has_value()).count();
    let uncommon: Vec<String> =
        holders.into_iter().filter(|(_, holders)| *holders < compared).map(|(member, _)| member.clone()).collect();
    if uncommon.is_empty() {
        return;
    }
    let summed = |members: &[&String]| if are_image_formats { by_channel_order(members) } else { series(members, 4) };
    for cell in cells {
        let Some(members) = &cell.members else { continue };
        let held: BTreeSet<_> = members.iter().collect();
        let (own, lacked): (Vec<_>, Vec<_>) = uncommon.iter().partition(|member| held.contains(member));
        let with = format!("with {}", summed(&own));
        if members.len() > SHORT_SET && !own.is_empty() {
            cell.text = format!("{}, {with}", cell.text);
            cell.uncommon = Some(series(&own, own.len()).into());
        }
        let is_told_by_what_it_lacks = own.is_empty() || (own.len() > 5 && (1..=5).contains(&lacked.len()));
        let distinction = if is_told_by_what_it_lacks { format!("without {}", summed(&lacked)) } else { with };
        cell.distinction = Some(distinction.into());
    }
}
