//! A buffer of UTF-8 over a file, a pipe or an argument.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek};
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::progress::Bar;

/// Small enough to stay in the second-level cache between the kernel's copy and the scan.
pub const READ_BYTES: usize = 128 * 1024;
/// How much text before the position is kept, for the excerpt in an error.
const HISTORY: usize = 512;

const PAGE: usize = 4096;

/// A buffer, and the place in it for a read of [`READ_BYTES`], with a page of room before it.
///
/// That place starts a page. Some processors copy four times slower to one just past a page's
/// start, which is where an allocator puts large buffers.
pub fn read_buffer() -> (Vec<u8>, usize) {
    let buffer = vec![0; 2 * PAGE + READ_BYTES];
    let start = 2 * PAGE - buffer.as_ptr().addr() % PAGE;
    (buffer, start)
}

const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";
const UTF16_BOMS: [&[u8]; 2] = [b"\xFF\xFE", b"\xFE\xFF"];

pub struct Source {
    /// The file's name, for messages.
    pub name: Option<String>,
    /// Whether the input is UTF-16, in which case U+FFFD stands for a broken character.
    pub is_transcoded: bool,
    reader: Box<dyn Read>,
    on_disk: Option<OnDisk>,
    threads: NonZeroUsize,
    buffer: Vec<u8>,
    /// Where each read goes. The history and what was unread stand before it.
    read_start: usize,
    position: usize,
    end: usize,
    exhausted: bool,
}

/// A second handle to an input that is a regular file. It shares the reader's offset.
struct OnDisk {
    file: File,
    bar: Bar,
}

impl Source {
    pub fn new(reader: impl Read + 'static) -> Self {
        let (buffer, read_start) = read_buffer();
        Self {
            name: None,
            is_transcoded: false,
            reader: Box::new(reader),
            on_disk: None,
            threads: NonZeroUsize::MIN,
            buffer,
            read_start,
            position: 0,
            end: 0,
            exhausted: false,
        }
    }

    pub fn text(bytes: Vec<u8>) -> Self {
        Self::new(io::Cursor::new(bytes))
    }

    pub fn file(path: &Path) -> Result<Self> {
        let name = super::fault::printable(&path.to_string_lossy());
        let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
        Ok(Self { name: Some(name), ..Self::opened(file) })
    }

    pub fn stdin() -> Self {
        // As a file, a redirected input gets the bar and the threads too.
        #[cfg(unix)]
        if let Ok(descriptor) = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned() {
            return Self::opened(descriptor.into());
        }
        Self::new(io::stdin())
    }

    fn opened(file: File) -> Self {
        let size = file.metadata().ok().filter(|about| about.is_file()).map(|about| about.len());
        let handle = file.try_clone().ok();
        let on_disk =
            size.zip(handle).map(|(size, file)| OnDisk { file, bar: Bar::bytes("reading", size) });
        Self { on_disk, ..Self::new(file) }
    }

    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// Drops a byte order mark, and decodes UTF-16 from here on if it says so.
    pub fn detect_encoding(&mut self) -> Result<()> {
        // Reading further than a mark could reach would stall a pipe that has sent one short line.
        let may_grow = |seen: &[u8], bom: &[u8]| seen.len() < bom.len() && bom.starts_with(seen);
        while UTF16_BOMS.iter().chain([&UTF8_BOM]).any(|bom| may_grow(self.unread(), bom))
            && self.refill()?
        {}
        if self.unread().starts_with(UTF8_BOM) {
            self.consume(UTF8_BOM.len());
        } else if UTF16_BOMS.iter().any(|bom| self.unread().starts_with(bom)) {
            let seen = io::Cursor::new(self.unread().to_vec());
            let rest = std::mem::replace(&mut self.reader, Box::new(io::empty()));
            self.reader =
                Box::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(seen.chain(rest)));
            self.end = self.position;
            self.is_transcoded = true;
        }
        Ok(())
    }

    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.position..self.end]
    }

    /// The last bytes that were consumed, padded in front if there were few.
    pub fn history(&self) -> &[u8] {
        &self.buffer[self.position.saturating_sub(HISTORY)..self.position]
    }

    #[inline]
    pub fn consume(&mut self, bytes: usize) {
        self.position += bytes;
    }

    /// Adds to a nearly empty [`unread`](Self::unread), and says whether there was more.
    pub fn refill(&mut self) -> Result<bool> {
        let kept = self.position.saturating_sub(HISTORY)..self.end;
        self.buffer.copy_within(kept.clone(), self.read_start - kept.len());
        (self.position, self.end) = (self.read_start - self.unread().len(), self.read_start);
        while !self.exhausted {
            match self.reader.read(&mut self.buffer[self.end..][..READ_BYTES]) {
                Ok(0) => self.exhausted = true,
                Ok(count) => {
                    self.end += count;
                    if let Some(OnDisk { file, bar }) = &mut self.on_disk {
                        bar.set(file.stream_position().unwrap_or_default());
                    }
                    return Ok(true);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(self.unreadable(error)),
            }
        }
        Ok(false)
    }

    /// Makes room for an answer, if answers go to the terminal too.
    pub fn hide_progress(&mut self) {
        if let Some(on_disk) = &mut self.on_disk
            && io::stdout().is_terminal()
        {
            on_disk.bar.hide();
        }
    }

    /// Lets threads scan the cells that follow the buffer, which must be used up and hold a full
    /// history. Returns how many they took: none unless the input is a plain file.
    #[cfg(unix)]
    pub fn scan_ahead(&mut self, scan: &mut flipgame::Scan) -> Result<u64> {
        let on_disk =
            self.on_disk.as_mut().filter(|_| !self.is_transcoded && self.threads.get() > 1);
        let Some(OnDisk { file, bar }) = on_disk else { return Ok(0) };
        let mut skip = || {
            let start = file.stream_position()?;
            let end = super::split_scan::scan(file, start, self.threads, scan, |at| bar.set(at))?;
            file.seek(io::SeekFrom::Start(end.saturating_sub(HISTORY as u64)))?;
            file.read_exact(&mut self.buffer[..HISTORY])?;
            (self.position, self.end) = (HISTORY, HISTORY);
            Ok(end - start)
        };
        skip().map_err(|error| self.unreadable(error))
    }

    #[cfg(not(unix))]
    pub fn scan_ahead(&mut self, _scan: &mut flipgame::Scan) -> Result<u64> {
        let _ = self.threads;
        Ok(0)
    }

    fn unreadable(&self, error: io::Error) -> anyhow::Error {
        anyhow::Error::new(error)
            .context(format!("cannot read {}", self.name.as_deref().unwrap_or("standard input")))
    }
}
