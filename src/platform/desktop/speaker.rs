//! Playing sounds on the system's default device. Without one they are dropped.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::Duration;

use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use crate::sound::SAMPLE_RATE;

/// After this much silence the device is stopped, so that an idle window uses no power.
const IDLE: Duration = Duration::from_secs(10);

/// Opening a device can take long, so a thread does it, at the first sound.
static QUEUE: LazyLock<Sender<Vec<f32>>> = LazyLock::new(|| {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || serve(&receiver));
    sender
});

/// Starts a sound, over any that are playing.
pub fn play(samples: Vec<f32>) {
    // Nobody listens if there is no device.
    let _ = QUEUE.send(samples);
}

/// Those of other systems are passed over. Without a sound card, ALSA would fill the terminal with errors.
fn backends() -> impl Iterator<Item = Backend> {
    let alsa = Path::new("/dev/snd").exists().then_some(Backend::Alsa);
    [Backend::Wasapi, Backend::CoreAudio, Backend::PulseAudio].into_iter().chain(alsa)
}

fn serve(sounds: &Receiver<Vec<f32>>) -> MaResult<()> {
    let mix = Arc::new(Mutex::new(VecDeque::<f32>::new()));
    let playing = mix.clone();
    let context = ContextBuilder::new().preferred_backends(backends()).build()?;
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(1)
        .sample_rate(SampleRate::Custom(SAMPLE_RATE))
        .with_callback(move |_, output| {
            let mut mix = playing.lock().unwrap_or_else(PoisonError::into_inner);
            output.fill_with(|| mix.pop_front().unwrap_or(0.0).clamp(-1.0, 1.0));
        })?;
    while let Ok(first) = sounds.recv() {
        device.device_start()?;
        let later = std::iter::from_fn(|| sounds.recv_timeout(IDLE).ok());
        for sound in [first].into_iter().chain(later) {
            let mut mix = mix.lock().unwrap_or_else(PoisonError::into_inner);
            let length = mix.len().max(sound.len());
            mix.resize(length, 0.0);
            mix.iter_mut().zip(sound).for_each(|(mixed, sample)| *mixed += sample);
        }
        device.device_stop()?;
    }
    Ok(())
}
