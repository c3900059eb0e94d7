//! Linux's sound server, PulseAudio or PipeWire, spoken to directly. Through ALSA's plug-in, each underrun
//! and each change of buffer would make a new stream.

use super::buffer::Buffer;
use crate::SoundFeed;
use footlight_core::{Error, Result};
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{self, Command, CommandReply};
use std::io::{BufReader, Read};
use std::os::unix::net::UnixStream;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

const RATE: u32 = 48_000;
/// Two channels of `f32`.
const FRAME_BYTES: u32 = 8;
/// How long the server has to answer while the stream is made.
const PATIENCE: Duration = Duration::from_secs(2);

/// A stream that plays until this is dropped.
pub(super) struct Stream {
    socket: UnixStream,
    thread: JoinHandle<()>,
}

struct Connection {
    socket: BufReader<UnixStream>,
    version: u16,
}

impl Stream {
    pub fn open(connect: &mut dyn FnMut(u32) -> SoundFeed) -> Result<Self> {
        let path = pulseaudio::socket_path_from_env().ok_or_else(|| Error::new("there is none"))?;
        let socket = UnixStream::connect(path)?;
        socket.set_read_timeout(Some(PATIENCE))?;
        let mut server = Connection {
            socket: BufReader::new(socket.try_clone()?),
            version: protocol::MAX_VERSION,
        };
        let stream = server.make_stream()?;
        socket.set_read_timeout(None)?;
        let feed = connect(RATE);
        let play = move || {
            super::raise_priority(RATE);
            if let Err(error) = server.play(&stream, feed) {
                log::debug!("the sound server's stream has ended: {error}");
            }
        };
        Ok(Self {
            socket,
            thread: std::thread::Builder::new().name("sound".to_owned()).spawn(play)?,
        })
    }

    pub fn is_open(&self) -> bool {
        !self.thread.is_finished()
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(std::net::Shutdown::Both);
    }
}

fn attributes(buffer: &Buffer) -> BufferAttr {
    let bytes = buffer.frames * FRAME_BYTES;
    BufferAttr { target_length: 2 * bytes, minimum_request_length: bytes, ..Default::default() }
}

impl Connection {
    fn send(&mut self, command: Command) -> Result {
        Ok(protocol::write_command_message(self.socket.get_mut(), 0, &command, self.version)?)
    }

    fn ask<T: CommandReply>(&mut self, command: Command) -> Result<T> {
        self.send(command)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version)?.1)
    }

    fn make_stream(&mut self) -> Result<protocol::CreatePlaybackStreamReply> {
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        // A server that knows the user takes any cookie of the right length.
        let cookie = cookie.unwrap_or_else(|| vec![0; 256]);
        let auth = protocol::AuthParams {
            version: self.version,
            supports_shm: false,
            supports_memfd: false,
            cookie,
        };
        self.version =
            self.ask::<protocol::AuthReply>(Command::Auth(auth))?.version.min(self.version);

        // The desktop's mixer shows this, and remembers a volume for it.
        let program = std::env::current_exe().unwrap_or_default();
        let name =
            std::ffi::CString::new(program.file_name().unwrap_or_default().as_encoded_bytes())?;
        let mut props = protocol::Props::new();
        props.set(protocol::Prop::ApplicationName, name.clone());
        props.set(protocol::Prop::MediaName, name);
        self.ask::<protocol::SetClientNameReply>(Command::SetClientName(props.clone()))?;
        let format = protocol::SampleFormat::Float32Le;
        self.ask(Command::CreatePlaybackStream(protocol::PlaybackStreamParams {
            sample_spec: protocol::SampleSpec { format, channels: 2, sample_rate: RATE },
            channel_map: protocol::ChannelMap::stereo(),
            buffer_attr: attributes(&Buffer::default()),
            flags: StreamFlags { early_requests: true, ..Default::default() },
            props,
            ..Default::default()
        }))
    }

    fn play(
        &mut self,
        stream: &protocol::CreatePlaybackStreamReply,
        mut feed: SoundFeed,
    ) -> Result {
        let (mut buffer, mut wanted) = (Buffer::default(), stream.requested_bytes);
        let (mut mixed, mut bytes) = ([0.0; 2048], Vec::new());
        loop {
            while wanted >= FRAME_BYTES {
                let count = (2 * (wanted / FRAME_BYTES) as usize).min(mixed.len());
                feed.fill(&mut mixed[..count], 2);
                bytes.clear();
                bytes.extend(mixed[..count].iter().flat_map(|sample| sample.to_le_bytes()));
                protocol::write_memblock(self.socket.get_mut(), stream.channel, &bytes, 0)?;
                wanted -= bytes.len() as u32;
            }
            // Each message is taken whole, so that one which is not understood can be passed over.
            let length = protocol::read_descriptor(&mut self.socket)?.length;
            bytes.clear();
            self.socket.by_ref().take(length.into()).read_to_end(&mut bytes)?;
            match Command::read_tag_prefixed(&mut &bytes[..], self.version).map(|(_, it)| it) {
                Ok(Command::Request(request)) => wanted = wanted.saturating_add(request.length),
                Ok(Command::Underflow(_)) if buffer.underrun(Instant::now()) => {
                    let wish = protocol::SetPlaybackStreamBufferAttrParams {
                        index: stream.channel,
                        buffer_attr: attributes(&buffer),
                        adjust_latency: false,
                        early_requests: true,
                    };
                    self.send(Command::SetPlaybackStreamBufferAttr(wish))?;
                }
                Ok(Command::PlaybackStreamKilled(_)) => return Ok(()),
                _ => {}
            }
        }
    }
}
