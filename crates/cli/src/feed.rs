//! A file that is worked on as it arrives.

use std::any::Any;
use std::io::{self, Read};
use std::sync::mpsc::RecvTimeoutError::Timeout;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{fs, thread};

use plaice::stream::{Error, Excerpt, Items, Streamed};
use plaice::{Diagnostic, Dialect, Span};

use crate::console::Report;
use crate::inputs::{Input, prepare_heap};
use crate::render::{self, PIECE, Source, Stream};
use crate::timings::{Step, Stopwatch};
use crate::turns::Urgency;

pub struct Feed<'a> {
    pub input: &'a Input,
    /// Its path as it is shown.
    pub path: &'a str,
    /// Only a source language has one.
    pub dialect: Option<Dialect>,
    pub report: &'a mut Report,
    pub stopwatch: &'a mut Stopwatch,
    /// The thread's last stream, whose memory can be used again.
    pub spare: &'a mut Option<Box<dyn Any>>,
    /// Prints the report so far, and returns whether output is still wanted.
    pub print: &'a dyn Fn(&mut Report, Urgency) -> bool,
}

/// What a command makes of a stream.
pub trait Consumer<S: Streamed> {
    /// Where errors go.
    fn error_stream(&self) -> Stream {
        Stream::Err
    }

    /// Writes an item, and adds its errors to the list.
    fn item(&mut self, item: S::Item<'_>, excerpt: Excerpt<'_>, errors: &mut Vec<Diagnostic>, out: &mut Vec<u8>);

    /// Is shown each error that an item or the stream has.
    fn error(&mut self, _: &Source<'_>, _: &Diagnostic) {}

    /// Is called whenever the parser has gone on.
    fn progress(&mut self, _: &mut Items<S>, _: &mut Vec<u8>) {}

    /// Ends the output, unless the input could not be read to its end.
    fn finish(&mut self, _window: Excerpt<'_>, _: &mut Vec<u8>) {}
}

const CHUNK: usize = 64 << 10;

/// If no input comes for so long, an error in an unfinished item is printed without waiting for the others.
const STALL: Duration = Duration::from_millis(50);

enum Origin {
    File(fs::File),
    /// What may keep its reader waiting, such as a pipe. A thread reads it, and hangs up at its end.
    Live(Receiver<io::Result<Vec<u8>>>),
}

impl Origin {
    fn open(input: &Input) -> io::Result<Self> {
        if input.is_standard_input() {
            return Self::live(io::stdin());
        }
        let file = fs::File::open(&input.path)?;
        // Only files are taken from a folder.
        if input.is_named {
            let metadata = file.metadata()?;
            if !metadata.is_file() {
                return Self::live(file);
            }
            // It may be one huge value.
            prepare_heap(metadata.len());
        }
        Ok(Self::File(file))
    }

    fn live(mut reader: impl Read + Send + 'static) -> io::Result<Self> {
        let (sender, receiver) = mpsc::sync_channel(4);
        thread::Builder::new().spawn(move || {
            let mut chunk = vec![0; CHUNK];
            loop {
                match reader.read(&mut chunk) {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    Ok(0) => return,
                    read => {
                        if sender.send(read.map(|length| chunk[..length].to_vec())).is_err() {
                            return;
                        }
                    }
                }
            }
        })?;
        Ok(Self::Live(receiver))
    }
}

impl Feed<'_> {
    /// Runs a stream with these options, in the memory of the last one if that was of its type.
    pub fn run<S: Streamed>(&mut self, options: S::Options, consumer: &mut impl Consumer<S>) -> io::Result<()> {
        let mut items = match self.spare.take().and_then(|spare| spare.downcast::<Items<S>>().ok()) {
            Some(mut spare) => {
                spare.reset(options);
                spare
            }
            None => Items::new(options).into(),
        };
        let result = self.run_items(&mut items, consumer);
        *self.spare = Some(items);
        result
    }

    pub fn run_items<S: Streamed>(&mut self, items: &mut Items<S>, consumer: &mut impl Consumer<S>) -> io::Result<()> {
        let mut origin = Origin::open(self.input)?;
        self.report.totals.files = 1;
        // The place of an error that has been printed ahead of its item.
        let (mut errors, mut foretold) = (Vec::new(), None);
        loop {
            let taken = items.next_item().map(|next| {
                self.stopwatch.lap(Step::Parse);
                next.map(|(item, excerpt)| {
                    consumer.item(item, excerpt, &mut errors, &mut self.report.out);
                    self.print_errors(&mut errors, excerpt, foretold.take(), consumer);
                })
            });
            let is_starved = match taken {
                Ok(taken) => taken.is_none(),
                Err(Error::Io(error)) => return Err(error),
                Err(Error::Input(fault)) => {
                    self.print_errors(&mut vec![fault.diagnostic], items.window(), None, consumer);
                    break;
                }
            };
            consumer.progress(items, &mut self.report.out);
            let is_large = self.report.out.len() + self.report.err.len() > PIECE;
            if is_large && !(self.print)(self.report, Urgency::WhenConvenient) {
                return Ok(());
            }
            self.stopwatch.lap(Step::Output);
            if is_starved && items.is_finished() {
                break;
            }
            if is_starved && !self.read(&mut origin, items, &mut foretold, consumer.error_stream())? {
                return Ok(());
            }
        }
        let window = items.window();
        self.report.totals.bytes = window.offset(window.text().len() as u32);
        consumer.finish(window, &mut self.report.out);
        Ok(())
    }

    /// Gives the stream more input, and before any wait for that shows all there is. Returns whether output is still wanted.
    fn read<S: Streamed>(
        &mut self,
        origin: &mut Origin,
        items: &mut Items<S>,
        foretold: &mut Option<u64>,
        stream: Stream,
    ) -> io::Result<bool> {
        match origin {
            Origin::File(file) => items.pull(file)?,
            Origin::Live(chunks) => {
                let mut chunk = chunks.recv_timeout(Duration::ZERO);
                if matches!(chunk, Err(Timeout)) {
                    if !(self.print)(self.report, Urgency::Now) {
                        return Ok(false);
                    }
                    chunk = chunks.recv_timeout(STALL);
                }
                if let (Err(Timeout), None, [fault, ..]) = (&chunk, *foretold, items.errors()) {
                    let mut errors = [fault.diagnostic.clone()];
                    let source = self.source_of(&mut errors, items.window());
                    render::errors(self.report, &source, &errors, stream);
                    *foretold = Some(fault.offset);
                    (self.print)(self.report, Urgency::Now);
                }
                match chunk.ok().or_else(|| chunks.recv().ok()) {
                    Some(chunk) => items.feed(chunk?),
                    None => items.finish(),
                }
            }
        }
        self.stopwatch.lap(Step::Read);
        Ok(true)
    }

    /// Prints and removes the errors of one item, but for one that has been foretold.
    #[inline]
    fn print_errors<S: Streamed>(
        &mut self,
        errors: &mut Vec<Diagnostic>,
        excerpt: Excerpt<'_>,
        mut foretold: Option<u64>,
        consumer: &mut impl Consumer<S>,
    ) {
        if !errors.is_empty() {
            let source = self.source_of(errors, excerpt);
            errors.iter().for_each(|error| consumer.error(&source, error));
            errors.retain(|error| foretold.take_if(|offset| *offset == source.file_offset(error.span.start)).is_none());
            render::errors(self.report, &source, errors, consumer.error_stream());
            errors.clear();
        }
    }
}

impl<'a> Feed<'a> {
    /// The text around some errors, whose spans are changed to index that.
    fn source_of<'e>(&self, errors: &mut [Diagnostic], excerpt: Excerpt<'e>) -> Source<'e>
    where
        'a: 'e,
    {
        let mut spans: Vec<&mut Span> = Vec::new();
        for Diagnostic { span, labels, .. } in errors {
            spans.extend(labels.iter_mut().map(|label| &mut label.span).chain([span]));
        }
        let all = spans.iter().fold(*spans[0], |all, span| Span::new(all.start.min(span.start), all.end.max(span.end)));
        let (around, start) = excerpt.around(all, render::REACH as usize + 4);
        for span in spans {
            *span = Span::new(span.start - all.start + start, span.end - all.start + start);
        }
        Source::part(self.path, &self.input.path, around)
    }
}
