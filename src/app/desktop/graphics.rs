//! Choosing a graphics driver on Linux. Bevy's own choice gives OpenGL no display, so it could not draw.

use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::renderer::{RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue};
use bevy::render::settings::RenderCreation;
use bevy::tasks::block_on;
use bevy::winit::DisplayHandleWrapper;
use wgpu::{Adapter, Backends, DeviceType, Instance, InstanceDescriptor, PowerPreference};
use winit::event_loop::OwnedDisplayHandle;

use super::failure::NO_DRIVER;

/// It takes the place of Bevy's `RenderPlugin`, and like that one panics if there is no driver.
pub fn plugin(app: &mut App) {
    let driver = Driver::best(app.world().resource::<DisplayHandleWrapper>()).expect(NO_DRIVER);
    app.add_plugins(RenderPlugin { render_creation: driver.start(), ..default() });
}

struct Driver {
    instance: Instance,
    adapter: Adapter,
}

impl Driver {
    /// Vulkan, unless there is none, or it draws in software while OpenGL has a graphics card.
    fn best(display: &OwnedDisplayHandle) -> Option<Self> {
        let vulkan = Self::find(Backends::VULKAN, display);
        if vulkan.as_ref().is_some_and(Self::is_hardware) {
            return vulkan;
        }
        match Self::find(Backends::GL, display) {
            Some(opengl) if opengl.is_hardware() => Some(opengl),
            opengl => vulkan.or(opengl),
        }
    }

    /// `WGPU_BACKEND` can rule a backend out.
    fn find(backend: Backends, display: &OwnedDisplayHandle) -> Option<Self> {
        let usual = InstanceDescriptor::new_with_display_handle_from_env(Box::new(display.clone()));
        let instance =
            Instance::new(InstanceDescriptor { backends: usual.backends & backend, ..usual });
        let power_preference =
            PowerPreference::from_env().unwrap_or(PowerPreference::HighPerformance);
        let options = wgpu::RequestAdapterOptions { power_preference, ..default() };
        let adapter = block_on(instance.request_adapter(&options)).ok()?;
        Some(Self { instance, adapter })
    }

    fn is_hardware(&self) -> bool {
        self.adapter.get_info().device_type != DeviceType::Cpu
    }

    fn start(self) -> RenderCreation {
        let Self { instance, adapter } = self;
        let wanted = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..default() };
        let (device, queue) = block_on(adapter.request_device(&wanted)).expect(NO_DRIVER);
        RenderCreation::manual(
            device.into(),
            RenderQueue::new(queue),
            RenderAdapterInfo::new(adapter.get_info()),
            RenderAdapter::new(adapter),
            RenderInstance::new(instance),
        )
    }
}
