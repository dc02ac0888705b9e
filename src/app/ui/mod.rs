//! The panels, dialogs and controls that scenes share.

pub mod banners;
pub mod dialogs;
pub mod explorer;
pub mod help;
pub mod inspector;
pub mod labels;
pub mod sidebar;
pub mod theme;
pub mod timeline;
pub mod view;
pub mod widgets;
