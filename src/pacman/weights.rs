//! The features of the `better` evaluation, their weights, and the file that stores them.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::platform::{files, saving};
use crate::support::error::error;
use crate::support::names;
use crate::{Error, Result};

/// Something that an evaluation measures, or a number that it depends on.
#[derive(Debug)]
pub struct Feature {
    /// Its key in a weights file.
    pub name: &'static str,
    /// What it is.
    pub meaning: &'static str,
    /// Its weight unless the user sets another.
    pub default: f64,
}

pub(super) const fn feature(name: &'static str, default: f64, meaning: &'static str) -> Feature {
    Feature { name, meaning, default }
}

/// The features of `better`.
///
/// Distances count by their logarithm, and an item left weighs more than the distance to the next
/// one ever can. So eating always pays, and Pacman never waits beside a dot.
pub const FEATURES: [Feature; 7] = [
    feature("score", 1.0, "The game's own score"),
    feature("nearest_food", -3.0, "ln(1 + maze distance to the nearest dot)"),
    feature("food_left", -40.0, "The number of dots left"),
    feature(
        "nearest_capsule",
        -7.0,
        "ln(1 + maze distance to the nearest capsule), if there are ghosts",
    ),
    feature("capsules_left", -115.0, "The number of capsules left, if there are ghosts"),
    feature(
        "danger",
        -1000.0,
        "1 per ghost that can catch Pacman before he moves, and a little for one close by",
    ),
    feature(
        "scared_in_reach",
        160.0,
        "Per scared ghost that can be reached in time: 1 - distance / 40",
    ),
];

const FORMAT_VERSION: u32 = 1;
/// Keeps every evaluation finite.
const LARGEST_WEIGHT: f64 = 1e9;

/// One weight per entry of [`FEATURES`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weights(pub [f64; FEATURES.len()]);

impl Default for Weights {
    fn default() -> Self {
        Self(FEATURES.map(|feature| feature.default))
    }
}

#[derive(Serialize)]
struct Stored {
    version: u32,
    #[serde(flatten)]
    weights: BTreeMap<String, f64>,
}

/// Sets the weight of the feature called `name`.
pub(super) fn set_weight(
    features: &[Feature],
    weights: &mut [f64],
    name: &str,
    weight: f64,
) -> Result<()> {
    let known = features.iter().map(|feature| feature.name);
    let place = known.clone().position(|known| known.eq_ignore_ascii_case(name));
    let place = place.ok_or_else(|| names::unknown("feature", name, known))?;
    if !(-LARGEST_WEIGHT..=LARGEST_WEIGHT).contains(&weight) {
        return Err(error!("{name} must be a number between -1e9 and 1e9"));
    }
    weights[place] = weight;
    Ok(())
}

impl Weights {
    /// Reads a weights file.
    pub fn read(path: &Path) -> Result<Self> {
        files::read_with(path, Self::parse)
    }

    /// Reads TOML of the form `feature = weight`. A feature left out keeps its default.
    pub fn parse(text: &str) -> Result<Self> {
        let stored: BTreeMap<String, f64> = files::parse_toml(text)?;
        let mut weights = Self::default();
        files::check_version(
            stored.get("version").map_or(FORMAT_VERSION, |&version| version as u32),
            FORMAT_VERSION,
        )?;
        for (name, &weight) in stored.iter().filter(|(name, _)| *name != "version") {
            set_weight(&FEATURES, &mut weights.0, name, weight)?;
        }
        Ok(weights)
    }

    /// Writes a weights file, all or nothing.
    pub fn save(&self, path: &Path) -> Result<()> {
        let weights = FEATURES.iter().map(|feature| feature.name.to_owned()).zip(self.0).collect();
        let stored = Stored { version: FORMAT_VERSION, weights };
        saving::save(
            path,
            toml::to_string(&stored).map_err(|cause| Error::new(cause.to_string()))?.as_bytes(),
        )
    }
}
