//! Finds the materials that a driver refuses, so that each costs only itself. A pipeline that is not valid
//! would spoil the whole frame.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use wgpu::{ErrorFilter, RenderPipeline, ShaderModule};

#[derive(Clone, Default)]
pub(crate) struct Vetting(Arc<Mutex<Verdicts>>);

#[derive(Default)]
struct Verdicts {
    /// Each with why.
    refused: Vec<(ShaderModule, String)>,
    /// Those that a browser has yet to give.
    awaited: usize,
    has_news: bool,
}

impl Vetting {
    fn verdicts(&self) -> MutexGuard<'_, Verdicts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The pipeline that `make` makes with `material`, unless the driver refuses it. WebGPU says so only
    /// some frames later.
    pub fn pipeline(
        &self,
        device: &wgpu::Device,
        material: Option<&ShaderModule>,
        make: impl FnOnce() -> RenderPipeline,
    ) -> Option<RenderPipeline> {
        let Some(material) = material else { return Some(make()) };
        let [outer, inner] =
            [ErrorFilter::Validation, ErrorFilter::Internal].map(|it| device.push_error_scope(it));
        let pipeline = make();
        let (first, second, this, own) = (inner.pop(), outer.pop(), self.clone(), material.clone());
        self.verdicts().awaited += 1;
        let mut verdict = Box::pin(async move {
            let error = first.await.or(second.await);
            let mut verdicts = this.verdicts();
            verdicts.awaited -= 1;
            verdicts.has_news |= error.is_some();
            verdicts.refused.extend(error.map(|error| (own, error.to_string())));
        });
        // Only WebGPU has no answer yet.
        let mut context = std::task::Context::from_waker(std::task::Waker::noop());
        if verdict.as_mut().poll(&mut context).is_pending() {
            #[cfg(target_family = "wasm")]
            wasm_bindgen_futures::spawn_local(verdict);
        }
        self.verdicts().refused.iter().all(|(refused, _)| refused != material).then_some(pipeline)
    }

    /// Why `material` has been refused, if it has. It must not be used again.
    pub fn take_refusal(&self, material: &ShaderModule) -> Option<String> {
        let mut verdicts = self.verdicts();
        verdicts
            .refused
            .extract_if(.., |(refused, _)| refused == material)
            .last()
            .map(|(_, why)| why)
    }

    /// Whether the frame that has just been drawn would come out otherwise now, or soon may.
    pub fn take_doubt(&self) -> bool {
        let mut verdicts = self.verdicts();
        std::mem::take(&mut verdicts.has_news) || verdicts.awaited > 0
    }
}
