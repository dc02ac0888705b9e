//! Where scenes' systems put figures. One system then keeps a pool of entities in step with them.
//!
//! A figure is known by a key that covers all it depends on, so nothing is ever invalidated: a
//! changed board simply asks for other keys, and unused meshes expire.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash};

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::ecs::system::SystemParam;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::sprite_render::AlphaMode2d;
use bevy::window::PrimaryWindow;

use crate::app::Phase;
use crate::app::render::mesh;
use crate::app::ui::view::Viewport;
use crate::drawing::{Colour, Point, Shape, palette};

/// How many frames an unused mesh is kept for.
const MESH_LIFETIME: u64 = 90;

pub fn plugin(app: &mut App) {
    let [red, green, blue, _] = palette::GROUND;
    app.insert_resource(ClearColor(Color::srgb_u8(red, green, blue)))
        .init_resource::<Easel>()
        .add_systems(Startup, set_up)
        .add_systems(Update, present.in_set(Phase::Present));
}

fn set_up(
    mut commands: Commands,
    mut easel: ResMut<Easel>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    commands.spawn((Camera2d, Msaa::Off, Tonemapping::None));
    easel.material = materials.add(ColorMaterial { alpha_mode: AlphaMode2d::Blend, ..default() });
}

/// Something with the frame that last used it.
type Used<T> = (T, u64);

#[derive(Resource, Default)]
struct Easel {
    frame: u64,
    material: Handle<ColorMaterial>,

    meshes: HashMap<(u64, i32), Used<Option<Handle<Mesh>>>>,
    images: HashMap<u64, Used<Handle<Image>>>,
    figures: Vec<(Handle<Mesh>, Transform)>,
    mosaics: Vec<(Handle<Image>, Transform)>,
}

#[derive(SystemParam)]
pub struct Canvas<'w, 's> {
    easel: ResMut<'w, Easel>,
    meshes: ResMut<'w, Assets<Mesh>>,
    images: ResMut<'w, Assets<Image>>,
    window: Single<'w, 's, &'static Window, With<PrimaryWindow>>,
}

impl Canvas<'_, '_> {
    /// Later figures lie on top of earlier ones.
    fn transform(&self, viewport: &Viewport, at: Point, size: Vec2) -> Transform {
        // In a scene's first frame its view has no size yet, and nothing can be placed.
        let units = if viewport.screen.is_positive() {
            self.window.width() / viewport.screen.width()
        } else {
            0.0
        };
        let offset = (viewport.place(at) - viewport.screen.center()) * units;
        let depth = (self.easel.figures.len() + self.easel.mosaics.len()) as f32 * 0.01;
        Transform::from_xyz(offset.x, -offset.y, depth)
            .with_scale((size * viewport.scale * units).extend(1.0))
    }

    pub fn put(
        &mut self,
        viewport: &Viewport,
        at: Point,
        key: impl Hash,
        shapes: impl FnOnce() -> Vec<Shape>,
    ) {
        self.put_scaled(viewport, at, 1.0, key, shapes);
    }

    pub fn put_scaled(
        &mut self,
        viewport: &Viewport,
        at: Point,
        scale: f32,
        key: impl Hash,
        shapes: impl FnOnce() -> Vec<Shape>,
    ) {
        // Edges are one pixel soft, so a mesh serves only zoom levels close to its own.
        let zoom =
            (2.0 * (viewport.scale * scale.max(1.0) * self.window.scale_factor()).log2()).round();
        let (transform, frame) =
            (self.transform(viewport, at, Vec2::splat(scale)), self.easel.frame);
        let key = (self.easel.meshes.hasher().hash_one(key), zoom as i32);
        let build = || {
            (mesh::build(&shapes(), (zoom / 2.0).exp2()).map(|mesh| self.meshes.add(mesh)), frame)
        };
        let entry = self.easel.meshes.entry(key).or_insert_with(build);
        entry.1 = frame;
        if let Some(mesh) = entry.0.clone() {
            self.easel.figures.push((mesh, transform));
        }
    }

    /// A picture of plain squares, each `stride` cells wide. `colour` takes a column, and a row from the bottom.
    pub fn put_mosaic(
        &mut self,
        viewport: &Viewport,
        corner: Point,
        size: [u32; 2],
        stride: f32,
        key: impl Hash,
        colour: impl Fn(u32, u32) -> Colour,
    ) {
        let [width, height] = size;
        let centre =
            [corner[0] + width as f32 * stride / 2.0, corner[1] + height as f32 * stride / 2.0];
        let (transform, frame) =
            (self.transform(viewport, centre, Vec2::splat(stride)), self.easel.frame);
        let key = self.easel.images.hasher().hash_one((
            key,
            size,
            stride.to_bits(),
            corner.map(f32::to_bits),
        ));
        let entry = self.easel.images.entry(key).or_insert_with(|| {
            let mut texels = Vec::with_capacity((width * height) as usize);
            (0..height)
                .rev()
                .for_each(|row| texels.extend((0..width).map(|column| colour(column, row))));
            let extent = Extent3d { width, height, depth_or_array_layers: 1 };
            let mut image = Image::new(
                extent,
                TextureDimension::D2,
                texels.into_flattened(),
                TextureFormat::Rgba8UnormSrgb,
                RenderAssetUsages::default(),
            );
            image.sampler = if viewport.scale * stride < 3.0 {
                ImageSampler::linear()
            } else {
                ImageSampler::nearest()
            };
            (self.images.add(image), frame)
        });
        entry.1 = frame;
        let image = entry.0.clone();
        self.easel.mosaics.push((image, transform));
    }
}

fn present(
    mut commands: Commands,
    mut easel: ResMut<Easel>,
    mut figures: Query<(Entity, &mut Mesh2d, &mut Transform), Without<Sprite>>,
    mut mosaics: Query<(Entity, &mut Sprite, &mut Transform)>,
) {
    let easel = &mut *easel;
    let mut wanted = easel.figures.drain(..);
    for (entity, mut mesh, mut transform) in &mut figures {
        match wanted.next() {
            Some((handle, placement)) => {
                mesh.set_if_neq(Mesh2d(handle));
                transform.set_if_neq(placement);
            }
            None => commands.entity(entity).despawn(),
        }
    }
    for (mesh, transform) in wanted {
        commands.spawn((
            Mesh2d(mesh),
            MeshMaterial2d(easel.material.clone()),
            transform,
            NoFrustumCulling,
        ));
    }
    let mut wanted = easel.mosaics.drain(..);
    for (entity, mut sprite, mut transform) in &mut mosaics {
        match wanted.next() {
            Some(mosaic) => (sprite.image, *transform) = mosaic,
            None => commands.entity(entity).despawn(),
        }
    }
    for (image, transform) in wanted {
        commands.spawn((Sprite::from_image(image), transform, NoFrustumCulling));
    }
    let frame = easel.frame;
    easel.meshes.retain(|_, (_, used)| *used + MESH_LIFETIME > frame);
    easel.images.retain(|_, (_, used)| *used + 1 >= frame);
    easel.frame += 1;
}
