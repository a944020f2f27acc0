//! Length-prefixed messages and file descriptors over a Unix socket.

use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

use rustix::io::retry_on_intr;
use rustix::net::{self, RecvAncillaryMessage, SendAncillaryMessage, SendFlags};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::sys::native;

/// The size of the length that comes before each message.
const HEADER_SIZE: usize = size_of::<u32>();

pub struct Channel {
    socket: UnixStream,
    buffer: Vec<u8>,
}

impl Channel {
    pub fn new(socket: UnixStream) -> Self {
        Self {
            socket,
            buffer: Vec::new(),
        }
    }

    pub fn send(&mut self, message: &impl Serialize, streams: &[BorrowedFd]) -> io::Result<()> {
        self.encode(message)?;

        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
        let mut control = net::SendAncillaryBuffer::new(&mut space);
        if !streams.is_empty() {
            control.push(SendAncillaryMessage::ScmRights(streams));
        }

        let bytes = [IoSlice::new(&self.buffer)];
        let sent =
            retry_on_intr(|| net::sendmsg(&self.socket, &bytes, &mut control, SendFlags::empty()))?;
        self.socket.write_all(&self.buffer[sent..])
    }

    fn encode(&mut self, message: &impl Serialize) -> io::Result<()> {
        let mut buffer = std::mem::take(&mut self.buffer);
        buffer.clear();
        buffer.extend([0; HEADER_SIZE]);
        self.buffer = postcard::to_extend(message, buffer).map_err(io::Error::other)?;

        let length = (self.buffer.len() - HEADER_SIZE) as u32;
        self.buffer[..HEADER_SIZE].copy_from_slice(&length.to_le_bytes());
        Ok(())
    }

    /// Fails with `UnexpectedEof` once the other side has gone.
    pub fn receive<T: DeserializeOwned>(&mut self) -> io::Result<(T, Vec<OwnedFd>)> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
        let mut control = net::RecvAncillaryBuffer::new(&mut space);
        let mut length = [0; HEADER_SIZE];
        let bytes = &mut [IoSliceMut::new(&mut length)];
        let flags = native::CLOSE_RECEIVED_ON_EXEC;
        let received =
            retry_on_intr(|| net::recvmsg(&self.socket, bytes, &mut control, flags))?.bytes;

        let mut streams = Vec::new();
        for message in control.drain() {
            if let RecvAncillaryMessage::ScmRights(descriptors) = message {
                streams.extend(descriptors);
            }
        }

        self.socket.read_exact(&mut length[received..])?;
        self.buffer.resize(u32::from_le_bytes(length) as usize, 0);
        self.socket.read_exact(&mut self.buffer)?;
        let message = postcard::from_bytes(&self.buffer).map_err(io::Error::other)?;
        Ok((message, streams))
    }

    pub fn close(&self) {
        let _ = self.socket.shutdown(std::net::Shutdown::Both);
    }
}

impl AsFd for Channel {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }
}
