//! Chooses the graphics driver: Vulkan, Metal or DirectX where there is one, and otherwise OpenGL.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::renderer::{RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper};
use bevy::render::settings::{RenderCreation, WgpuSettings};
use bevy::tasks::block_on;
use bevy::winit::DisplayHandleWrapper;

use super::startup::give_up;
use crate::plumbing::error::Error;

/// Takes the place of Bevy's `RenderPlugin`, which does not tell OpenGL which display to draw on.
pub(super) fn plugin(app: &mut App) {
    let display = app.world().resource::<DisplayHandleWrapper>().0.clone();
    let render_creation = open_device(display).unwrap_or_else(|| {
        give_up(Error::new(
            "cannot draw: there is neither a Vulkan nor an OpenGL driver. On Debian or Ubuntu, install \
             mesa-vulkan-drivers and libvulkan1, or libgl1-mesa-dri and libegl1; elsewhere, your graphics card's driver",
        ))
    });
    app.add_plugins(RenderPlugin { render_creation, synchronous_pipeline_compilation: true, ..default() });
}

fn open_device(display: winit::event_loop::OwnedDisplayHandle) -> Option<RenderCreation> {
    let settings = WgpuSettings::default();
    let descriptor = wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display));
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor { flags: settings.instance_flags, ..descriptor });
    let wanted = wgpu::RequestAdapterOptions { power_preference: settings.power_preference, ..default() };
    // The favourite may not work, as with DirectX under Wine.
    let others = std::iter::once_with(|| block_on(instance.enumerate_adapters(wgpu::Backends::all()))).flatten();
    let mut adapters = block_on(instance.request_adapter(&wanted)).into_iter().chain(others);
    let (adapter, (device, queue)) = adapters.find_map(|adapter| device_of(&adapter).map(|it| (adapter, it)))?;
    drop(adapters);
    Some(RenderCreation::manual(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    ))
}

fn device_of(adapter: &wgpu::Adapter) -> Option<(wgpu::Device, wgpu::Queue)> {
    let required_features =
        adapter.features() - wgpu::Features::all_experimental_mask() - wgpu::Features::MAPPABLE_PRIMARY_BUFFERS;
    let wanted = wgpu::DeviceDescriptor { required_features, required_limits: adapter.limits(), ..default() };
    block_on(adapter.request_device(&wanted)).ok()
}
