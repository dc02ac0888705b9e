//! Drawing boards. An entity with a [`Figure`] and a `Transform` in cells gets its mesh here, and
//! the camera follows the scene's view.

pub mod board;
mod canvas;
mod figure;
pub mod mesh;

use std::collections::HashMap;

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy::sprite_render::AlphaMode2d;
use bevy::window::PrimaryWindow;
pub use canvas::Canvas;
pub use figure::Figure;

use super::Phase;
use super::settings::Settings;
use super::ui::view::Viewport;
use crate::drawing::palette::{self, Theme};

/// How many frames an unused mesh is kept for.
const MESH_LIFETIME: u64 = 90;

pub fn plugin(app: &mut App) {
    app.init_resource::<ShownBoard>()
        .init_resource::<MeshCache>()
        .init_resource::<canvas::Contents>()
        .add_systems(Startup, set_up)
        .add_systems(Update, follow_theme.in_set(Phase::Route))
        .add_systems(Update, (|mut shown: ResMut<ShownBoard>| shown.0 = None).in_set(Phase::Route))
        .add_systems(
            Update,
            (canvas::present, aim_camera, attach_meshes).chain().in_set(Phase::Render),
        );
}

/// Where the board is on the screen. A scene sets it in every frame in which it shows one.
#[derive(Resource, Default)]
pub struct ShownBoard(pub(super) Option<Viewport>);

impl ShownBoard {
    pub fn set(&mut self, viewport: Viewport) {
        // In a scene's first frame its view has no size yet.
        self.0 = viewport.screen.is_positive().then_some(viewport);
    }
}

fn set_up(mut commands: Commands, mut materials: ResMut<Assets<ColorMaterial>>) -> Result {
    commands.spawn((Camera2d, Msaa::Off, Tonemapping::None));
    let material = ColorMaterial { alpha_mode: AlphaMode2d::Blend, ..default() };
    Ok(materials.insert(&figure::MATERIAL, material)?)
}

fn follow_theme(
    settings: Res<Settings>,
    mut ground: ResMut<ClearColor>,
    mut canvas: ResMut<canvas::Contents>,
) {
    let [red, green, blue, _] = settings.theme.apply(palette::GROUND);
    ground.0 = Color::srgb_u8(red, green, blue);
    canvas.theme = settings.theme;
}

fn aim_camera(
    shown: Res<ShownBoard>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut camera: Single<&mut Transform, With<Camera2d>>,
) {
    let Some(viewport) = shown.0 else { return };
    let [x, y] = viewport.point(viewport.screen.center());
    // egui's points are larger than the window's when the user has enlarged the text.
    let cells_per_point = viewport.screen.width() / window.width() / viewport.scale;
    let scale = Vec2::splat(cells_per_point).extend(1.0);
    camera.set_if_neq(Transform::from_xyz(x, y, 0.0).with_scale(scale));
}

#[derive(Resource, Default)]
struct MeshCache {
    frame: u64,
    /// By figure, level of zoom and theme.
    meshes: HashMap<(Figure, i32, Theme), CachedMesh>,
}

struct CachedMesh {
    /// `None` if there is nothing to draw.
    mesh: Option<Handle<Mesh>>,
    last_used: u64,
}

fn attach_meshes(
    shown: Res<ShownBoard>,
    window: Single<&Window, With<PrimaryWindow>>,
    settings: Res<Settings>,
    mut cache: ResMut<MeshCache>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut figures: Query<(&Figure, &Transform, &mut Mesh2d, &mut Visibility)>,
) {
    cache.frame += 1;
    let frame = cache.frame;
    for (&figure, transform, mut mesh, mut visibility) in &mut figures {
        let found = shown.0.and_then(|viewport| {
            // Edges are one pixel soft, so a mesh serves only zoom levels close to its own.
            let pixels_per_point = window.physical_width() as f32 / viewport.screen.width();
            let pixels = viewport.scale * transform.scale.x.max(1.0) * pixels_per_point;
            let zoom = (2.0 * pixels.log2()).round();
            let cached =
                cache.meshes.entry((figure, zoom as i32, settings.theme)).or_insert_with(|| {
                    let built = mesh::build(&figure.shapes(), (zoom / 2.0).exp2(), settings.theme);
                    CachedMesh { mesh: built.map(|built| meshes.add(built)), last_used: frame }
                });
            cached.last_used = frame;
            cached.mesh.clone()
        });
        visibility.set_if_neq(if found.is_some() {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
        if let Some(found) = found {
            mesh.set_if_neq(Mesh2d(found));
        }
    }
    cache.meshes.retain(|_, cached| cached.last_used + MESH_LIFETIME > frame);
}
