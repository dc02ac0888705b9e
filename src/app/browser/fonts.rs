//! egui's fonts without Noto Emoji, which would add 300 kB to the download. The icon font has every
//! sign that the window uses.

use bevy_egui::egui::{FontData, FontDefinitions, FontFamily, FontTweak};
use epaint_default_fonts::{EMOJI_ICON, HACK_REGULAR, UBUNTU_LIGHT};

pub fn built_in() -> FontDefinitions {
    let fonts = [
        ("text", FontData::from_static(UBUNTU_LIGHT)),
        ("Hack", FontData::from_static(HACK_REGULAR)),
        (
            "icons",
            FontData::from_static(EMOJI_ICON).tweak(FontTweak { scale: 0.9, ..Default::default() }),
        ),
    ];
    let family = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
    FontDefinitions {
        font_data: fonts.into_iter().map(|(name, data)| (name.to_owned(), data.into())).collect(),
        families: [
            (FontFamily::Proportional, family(&["text", "icons"])),
            (FontFamily::Monospace, family(&["Hack", "text", "icons"])),
        ]
        .into(),
    }
}
