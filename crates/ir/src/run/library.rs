//! The functions of C's library that a program can declare with `extern`.

use std::fmt;
use std::io::{self, Write};

use fish_printf::{Arg, printf_c_locale};

use super::heap::{Heap, Sort};
use super::{Fault, Stop};
use crate::strings::shown;
use crate::{Scalar, Type};

/// What a call gives, and the number of bytes that it worked on.
pub(super) fn call(name: &str, arguments: &[Scalar], heap: &mut Heap, out: &mut dyn Write) -> Result<(u64, u64), Stop> {
    let bits: Vec<_> = arguments.iter().map(|argument| argument.bits()).collect();
    Ok(match (name, &bits[..]) {
        ("putchar", &[c]) => (out.write_all(&[c as u8]).map(|()| c & 0xff)?, 1),
        ("puts", &[text]) => {
            let text = heap.string(text)?;
            out.write_all(text).and_then(|()| out.write_all(b"\n"))?;
            (text.len() as u64 + 1, text.len() as u64)
        }
        ("printf", &[format, ..]) => printf(format, &arguments[1..], heap, out).map(|count| (count, count))?,
        ("strlen", &[text]) => heap.string(text).map(|text| (text.len() as u64, text.len() as u64))?,
        ("malloc", &[size]) => (heap.allocate(size, &[], Sort::Dynamic)?, size),
        ("calloc", &[count, size]) => (heap.allocate(count.saturating_mul(size), &[], Sort::Dynamic)?, count * size),
        ("realloc", &[address, size]) => {
            let old = if address == 0 { Vec::new() } else { heap.free(address, Sort::Dynamic)? };
            (heap.allocate(size, &old[..size.min(old.len() as u64) as usize], Sort::Dynamic)?, size)
        }
        ("free", &[0]) => (0, 0),
        ("free", &[address]) => heap.free(address, Sort::Dynamic).map(|_| (0, 0))?,
        ("memset", &[to, byte, size]) => {
            heap.write(to, size).map(|bytes| bytes.fill(byte as u8)).map(|()| (to, size))?
        }
        ("memcpy" | "memmove", &[to, from, size]) => {
            let bytes = heap.read(from, size)?.to_vec();
            heap.write(to, size)?.copy_from_slice(&bytes);
            (to, size)
        }
        ("exit", &[status]) => return Err(Stop::Exit(status as i32)),
        ("abort", []) => return Err(Fault::from("the program aborts").into()),
        _ => {
            return Err(Fault::from(format!(
                "the interpreter has no function {} that takes these arguments",
                shown('@', name)
            ))
            .into());
        }
    })
}

/// Bytes pass through the formatter as the characters of Latin-1, so that widths count bytes as C's do.
struct Latin1<'a>(&'a mut dyn Write, io::Result<()>);

impl fmt::Write for Latin1<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.1 = self.0.write_all(&text.chars().map(|c| c as u8).collect::<Vec<_>>());
        self.1.as_ref().copied().map_err(|_| fmt::Error)
    }
}

fn printf(format: u64, arguments: &[Scalar], heap: &mut Heap, out: &mut dyn Write) -> Result<u64, Stop> {
    let mut string =
        |address| heap.string(address).map(|bytes| bytes.iter().map(|&byte| char::from(byte)).collect::<String>());
    let format = string(format)?;
    let arguments = arguments.iter().map(|&argument| match argument.ty() {
        Type::Ptr => string(argument.bits()).map(Arg::String),
        Type::F64 => Ok(Arg::Float(argument.as_float())),
        ty => Ok(Arg::SInt(argument.signed(), ty.bits() as u8)),
    });
    let (mut arguments, mut out) = (arguments.collect::<Result<Vec<_>, _>>()?, Latin1(out, Ok(())));
    let count = printf_c_locale(&mut out, format.as_str(), &mut arguments);
    out.1?;
    Ok(count.map_err(|_| Fault::from("the arguments do not fit this format"))? as u64)
}
