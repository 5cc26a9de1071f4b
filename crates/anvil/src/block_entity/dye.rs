//! The sixteen dyes.

/// In the order of their numbers.
pub const DYES: [&str; 16] = [
    "white",
    "orange",
    "magenta",
    "light_blue",
    "yellow",
    "lime",
    "pink",
    "gray",
    "light_gray",
    "cyan",
    "purple",
    "blue",
    "brown",
    "green",
    "red",
    "black",
];

pub(super) fn number(name: &str) -> Option<i32> {
    (0..).zip(DYES).find_map(|(number, dye)| (dye == name).then_some(number))
}
