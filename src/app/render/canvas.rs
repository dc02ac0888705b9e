//! For pictures that are described afresh in every frame, such as a maze that is being searched.
//! A pool of entities is kept in step with them.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash};

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::ecs::system::SystemParam;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use super::Figure;
use crate::drawing::palette::Theme;
use crate::drawing::{Colour, Point};

#[derive(Resource, Default)]
pub(super) struct Contents {
    pub theme: Theme,
    frame: u64,
    /// Each with the frame that last used it.
    images: HashMap<u64, (Handle<Image>, u64)>,
    figures: Vec<(Figure, Transform)>,
    mosaics: Vec<(Handle<Image>, Transform)>,
}

#[derive(Component)]
pub(super) struct Pooled;

/// A picture of plain squares.
pub struct Mosaic {
    /// Its bottom left corner on the board.
    pub corner: Point,
    /// Its columns and rows.
    pub size: [u32; 2],
    /// How many cells wide each square is.
    pub stride: f32,
    /// Whether the squares are too small on the screen for hard edges.
    pub is_smooth: bool,
}

#[derive(SystemParam)]
pub struct Canvas<'w> {
    contents: ResMut<'w, Contents>,
    images: ResMut<'w, Assets<Image>>,
}

impl Canvas<'_> {
    pub fn put(&mut self, figure: Figure, at: Point, size: f32) {
        self.contents.figures.push((figure, figure.transform(at, size)));
    }

    /// `colour` takes a column, and a row from the bottom. `key` must change whenever a colour does.
    /// Later mosaics lie on top of earlier ones.
    pub fn put_mosaic(
        &mut self,
        mosaic: Mosaic,
        key: impl Hash,
        colour: impl Fn(u32, u32) -> Colour,
    ) {
        let Mosaic { corner, size: [width, height], stride, is_smooth } = mosaic;
        let contents = &mut *self.contents;
        let key =
            contents.images.hasher().hash_one((key, width, height, is_smooth, contents.theme));
        let mut themed = contents.theme.applier();
        let (image, last_used) = contents.images.entry(key).or_insert_with(|| {
            let mut texels = Vec::with_capacity((width * height) as usize);
            for row in (0..height).rev() {
                texels.extend((0..width).map(|column| themed(colour(column, row))));
            }
            let mut image = Image::new(
                Extent3d { width, height, depth_or_array_layers: 1 },
                TextureDimension::D2,
                texels.into_flattened(),
                TextureFormat::Rgba8UnormSrgb,
                RenderAssetUsages::default(),
            );
            image.sampler =
                if is_smooth { ImageSampler::linear() } else { ImageSampler::nearest() };
            (self.images.add(image), 0)
        });
        *last_used = contents.frame;
        let centre = Vec2::from(corner) + UVec2::new(width, height).as_vec2() * stride / 2.0;
        let depth = contents.mosaics.len() as f32 * 0.01;
        let transform = Transform::from_translation(centre.extend(depth))
            .with_scale(Vec3::new(stride, stride, 1.0));
        contents.mosaics.push((image.clone(), transform));
    }
}

pub(super) fn present(
    mut commands: Commands,
    mut contents: ResMut<Contents>,
    mut figures: Query<(Entity, &mut Figure, &mut Transform), With<Pooled>>,
    mut mosaics: Query<(Entity, &mut Sprite, &mut Transform), Without<Figure>>,
) {
    let contents = &mut *contents;
    let mut wanted = contents.figures.drain(..);
    for (entity, mut figure, mut transform) in &mut figures {
        if let Some(next) = wanted.next() {
            figure.set_if_neq(next.0);
            transform.set_if_neq(next.1);
        } else {
            commands.entity(entity).despawn();
        }
    }
    for figure in wanted {
        commands.spawn((Pooled, figure));
    }

    let mut wanted = contents.mosaics.drain(..);
    for (entity, mut sprite, mut transform) in &mut mosaics {
        if let Some(next) = wanted.next() {
            sprite.image = next.0;
            *transform = next.1;
        } else {
            commands.entity(entity).despawn();
        }
    }
    for (image, transform) in wanted {
        commands.spawn((Sprite::from_image(image), transform, NoFrustumCulling));
    }

    let frame = contents.frame;
    contents.images.retain(|_, (_, last_used)| *last_used + 1 >= frame);
    contents.frame += 1;
}
