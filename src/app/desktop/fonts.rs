//! egui's fonts, and one of the system's for the characters that those lack.

use bevy::prelude::Result;
use bevy_egui::EguiContexts;
use bevy_egui::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use bevy_egui::egui::{FontData, FontDefinitions, FontFamily};

/// System fonts with Chinese characters, on Linux, macOS and Windows.
const WIDE_FONTS: [&str; 8] = [
    "Noto Sans CJK SC",
    "Source Han Sans SC",
    "WenQuanYi Micro Hei",
    "WenQuanYi Zen Hei",
    "Droid Sans Fallback",
    "PingFang SC",
    "Hiragino Sans GB",
    "Microsoft YaHei",
];

pub fn built_in() -> FontDefinitions {
    FontDefinitions::default()
}

pub fn add_in_background(mut contexts: EguiContexts) -> Result {
    let context = contexts.ctx_mut()?.clone();
    std::thread::spawn(move || wide_font().map(|font| context.add_font(font)));
    Ok(())
}

fn wide_font() -> Option<FontInsert> {
    let mut system = fontdb::Database::new();
    system.load_system_fonts();
    let face = system.query(&fontdb::Query {
        families: &WIDE_FONTS.map(fontdb::Family::Name),
        ..Default::default()
    })?;
    let data = system.with_face_data(face, |bytes, index| FontData {
        index,
        ..FontData::from_owned(bytes.to_vec())
    })?;
    let families = [FontFamily::Proportional, FontFamily::Monospace]
        .map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
    Some(FontInsert::new("wide", data, families.to_vec()))
}
