//! Making a link to what a scene shows, and opening one.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::lessons::{Bookmark, CurrentLesson};
use super::messages::{CopyLink, Notice, Notify, Open, OpenLink};
use super::{Layer, Phase, Scene, host};
use crate::launch::Opening;
use crate::link::Link;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, open_links.before(Phase::Route)).add_systems(
        EguiPrimaryContextPass,
        host::pasted.pipe(open_if_link).in_set(Layer::Sidebar),
    );
}

/// Says which system describes a scene when the user asks for a link.
pub fn add_source<Marker>(
    app: &mut App,
    scene: Scene,
    describe: impl IntoSystem<(), crate::Result<Link>, Marker> + 'static,
) {
    let system = describe.pipe(share).run_if(on_message::<CopyLink>).run_if(in_state(scene));
    app.add_systems(Update, system.in_set(Phase::React));
}

fn share(In(link): In<crate::Result<Link>>, mut commands: Commands, lesson: Res<CurrentLesson>) {
    let lesson = lesson.0.as_ref().and_then(Bookmark::id);
    if let Some(link) = commands.report(link) {
        host::hand_over(Link { lesson, ..link }, &mut commands);
    }
}

fn open_if_link(In(pasted): In<Option<String>>, mut asked: MessageWriter<OpenLink>) {
    asked.write_batch(pasted.filter(|text| Link::is_meant(text)).map(OpenLink));
}

fn open_links(mut commands: Commands, mut asked: MessageReader<OpenLink>) {
    if let Some(OpenLink(address)) = asked.read().last()
        && let Some(link) = commands.report(Link::parse(address))
    {
        commands.write_message(Notice::ClearAll);
        commands.write_message(Open::new(Opening::Link(link)));
    }
}
