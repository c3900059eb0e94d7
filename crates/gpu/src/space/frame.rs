//! All that is sent to the GPU afresh for each frame's 3D passes.

use super::objects::{self, Layouts};
use super::uniforms::{self, Pose};
use crate::device::Gpu;
use crate::stream::Stream;
use bytemuck::{Pod, Zeroable};
use footlight_draw::space::{MeshBatch, Pass3, Topology};
use glam::{Mat4, UVec2};
use std::ops::Range;
use wgpu::{BindingResource, BufferUsages};

/// The alignment of a dynamic offset.
type Block = [u32; 64];

/// The table of poses is this wide, and at most twice as high.
const WIDTH: usize = 1024;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Instance {
    transform: [f32; 12],
    tint: [u8; 4],
    joint_offset: u32,
}

impl Instance {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 6] = wgpu::vertex_attr_array![
        5 => Float32x3, 6 => Float32x3, 7 => Float32x3, 8 => Float32x3, 9 => Unorm8x4, 10 => Uint32
    ];
}

/// An end of a segment.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct End {
    position: [f32; 3],
    color: [u8; 4],
}

impl End {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 2] =
        wgpu::vertex_attr_array![0 => Float32x3, 1 => Unorm8x4];
}

pub(super) struct Frame {
    pub instances: Stream<Instance>,
    pub ends: Stream<End>,
    /// It is there once a frame has been uploaded.
    pub binding: Option<wgpu::BindGroup>,
    uniforms: Stream<Block>,
    table: wgpu::TextureView,
    blocks: Vec<Block>,
    poses: Vec<[f32; 4]>,
    /// Those without joints or morphs, which are few and shared, with their offsets.
    rests: Vec<(Pose, u32)>,
    /// Where the joints of the last 3D pass start in `poses`, if there was room for them.
    first_joint: Option<usize>,
    instance_count: u32,
    end_count: u32,
}

impl Frame {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            instances: Stream::new(gpu, BufferUsages::VERTEX),
            ends: Stream::new(gpu, BufferUsages::VERTEX),
            binding: None,
            uniforms: Stream::new(gpu, BufferUsages::UNIFORM),
            table: objects::table(gpu, UVec2::new(WIDTH as u32, 1)),
            blocks: Vec::new(),
            poses: Vec::new(),
            rests: Vec::new(),
            first_joint: None,
            instance_count: 0,
            end_count: 0,
        }
    }

    pub fn clear(&mut self) {
        self.blocks.clear();
        self.poses.clear();
        self.rests.clear();
        (self.instance_count, self.end_count) = (0, 0);
    }

    /// Adds a uniform, and returns its offset.
    pub fn add<T: Pod>(&mut self, value: &T) -> u32 {
        let start = self.blocks.len();
        self.blocks.resize(start + size_of::<T>().div_ceil(size_of::<Block>()), [0; _]);
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut self.blocks[start..]);
        bytes[..size_of::<T>()].copy_from_slice(bytemuck::bytes_of(value));
        (start * size_of::<Block>()) as u32
    }

    /// Sets room aside for `pass3`. Returns its first instance, and the ends of its segments: those that
    /// meshes hide, then those on top.
    pub fn reserve(&mut self, pass3: &Pass3) -> (u32, [Range<u32>; 2]) {
        self.first_joint = self.has_room_for(3 * pass3.joints.len()).then_some(self.poses.len());
        for &joint in pass3.joints.iter().filter(|_| self.first_joint.is_some()) {
            self.poses.extend(&Mat4::from(joint).transpose().to_cols_array_2d()[..3]);
        }
        let (first, start) = (self.instance_count, self.end_count);
        self.instance_count += pass3.instances.len() as u32;
        self.end_count += 2 * pass3.segments.len() as u32;
        let split = start + 2 * pass3.segments.iter().filter(|it| !it.on_top).count() as u32;
        (first, [start..split, split..self.end_count])
    }

    fn has_room_for(&self, poses: usize) -> bool {
        self.poses.len() + poses <= 2 * WIDTH * WIDTH
    }

    /// Adds the pose of `batch`, and returns its offset and whether it changes the mesh. It is `None` if
    /// its ranges are not in `pass3`. `shapes` is whether the mesh's skin and morphs are on the GPU.
    pub fn add_pose(
        &mut self,
        pass3: &Pass3,
        batch: &MeshBatch,
        shapes: bool,
    ) -> Option<(u32, bool)> {
        let joints = pass3.joints.get(batch.joints.clone())?;
        if !joints.is_empty() {
            pass3
                .instances
                .get(batch.span())?
                .iter()
                .try_for_each(|it| pass3.joints_of(batch, it).map(drop))?;
        }
        let weights = pass3.weights.get(batch.weights.clone())?;
        let data = batch.mesh.data();
        let triangles = data.topology == Topology::Triangles;
        let mut pose = Pose {
            side: if batch.mirrored { -1.0 } else { 1.0 },
            triangles: triangles.into(),
            unlit: (!triangles && data.normals.is_empty()).into(),
            ..Pose::zeroed()
        };
        let (room, skinned) = (self.has_room_for(weights.len()), !data.joints.is_empty());
        if let Some(first) = self.first_joint.filter(|_| shapes && skinned && !joints.is_empty()) {
            (pose.first_joint, pose.joint_count) =
                ((first + 3 * batch.joints.start) as u32, joints.len() as u32);
        }
        let weights = weights.iter().take(data.morphs.len()).enumerate();
        for (index, &weight) in weights.filter(|(_, it)| shapes && room && it.is_normal()) {
            // A float would not hold the whole place exactly.
            let place = (index + usize::from(skinned)) * 2 * data.positions.len();
            self.poses.push([weight, (place >> 16) as f32, (place & 0xffff) as f32, 0.0]);
            pose.morph_count += 1;
            pose.first_morph = self.poses.len() as u32 - pose.morph_count;
        }
        if pose.joint_count + pose.morph_count > 0 {
            return Some((self.add(&pose), true));
        }
        let known = self.rests.iter().find(|(rest, _)| *rest == pose).map(|(_, offset)| *offset);
        let offset = known.unwrap_or_else(|| {
            let offset = self.add(&pose);
            self.rests.push((pose, offset));
            offset
        });
        Some((offset, false))
    }

    /// Sends it all. `passes3` are those that room was reserved for, in order.
    pub fn upload<'a>(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        layouts: &Layouts,
        passes3: impl Iterator<Item = &'a Pass3>,
    ) {
        let mut instances = self.instances.write(gpu, encoder, self.instance_count as usize);
        let mut ends = self.ends.write(gpu, encoder, self.end_count as usize);
        for pass3 in passes3 {
            for it in &pass3.instances {
                let (transform, tint) = (it.transform.to_cols_array(), it.tint.to_array());
                instances.push(Instance { transform, tint, joint_offset: it.joint_offset });
            }
            for on_top in [false, true] {
                for segment in pass3.segments.iter().filter(|it| it.on_top == on_top) {
                    let color = segment.color.to_array();
                    segment
                        .ends
                        .iter()
                        .for_each(|&at| ends.push(End { position: at.into(), color }));
                }
            }
        }

        let room = self.uniforms.buffer.size();
        let mut blocks = self.uniforms.write(gpu, encoder, self.blocks.len());
        self.blocks.iter().for_each(|block| blocks.push(*block));
        drop(blocks);
        self.binding.take_if(|_| self.uniforms.buffer.size() != room);

        let rows = self.poses.len().div_ceil(WIDTH);
        if rows > self.table.texture().height() as usize {
            let size = UVec2::new(WIDTH as u32, rows.next_power_of_two() as u32);
            (self.table, self.binding) = (objects::table(gpu, size), None);
        }
        if rows > 0 {
            self.poses.resize(rows * WIDTH, [0.0; 4]);
            objects::write(gpu, &self.table, &self.poses);
        }

        self.binding.get_or_insert_with(|| {
            let [view, lamps, inputs, pose] = uniforms::SIZES.map(|size| {
                let (buffer, size) = (&self.uniforms.buffer, wgpu::BufferSize::new(size as u64));
                BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: 0, size })
            });
            let table = BindingResource::TextureView(&self.table);
            objects::bind(gpu, &layouts.frame, [view, lamps, inputs, pose, table])
        });
    }
}
