//! Unpacks the engine as it arrives, for `web/unpack.js`. Browsers only have deflate, which is half as large again as xz.

use std::cell::RefCell;

use xz4rust::XzDecoder;

const BUFFER_BYTES: usize = 1 << 18;
/// That of `web/engine.py`.
const DICTIONARY_BYTES: usize = 32 << 20;

struct Unpacker {
    decoder: XzDecoder<'static>,
    input: Vec<u8>,
    output: Vec<u8>,
    produced: usize,
}

thread_local! {
    static UNPACKER: RefCell<Unpacker> = RefCell::new(Unpacker {
        decoder: XzDecoder::with_alloc_dict_size(DICTIONARY_BYTES, DICTIONARY_BYTES),
        input: vec![0; BUFFER_BYTES],
        output: vec![0; BUFFER_BYTES],
        produced: 0,
    });
}

#[unsafe(no_mangle)]
extern "C" fn capacity() -> usize {
    BUFFER_BYTES
}

#[unsafe(no_mangle)]
extern "C" fn input() -> *mut u8 {
    UNPACKER.with_borrow_mut(|it| it.input.as_mut_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn output() -> *const u8 {
    UNPACKER.with_borrow(|it| it.output.as_ptr())
}

/// How much of the output the last [`decode`] filled.
#[unsafe(no_mangle)]
extern "C" fn produced() -> usize {
    UNPACKER.with_borrow(|it| it.produced)
}

/// Gives how many of the input's first `length` bytes it took, or -1 if they are damaged.
#[unsafe(no_mangle)]
extern "C" fn decode(length: usize) -> isize {
    UNPACKER.with_borrow_mut(|it| {
        let Ok(step) = it.decoder.decode(&it.input[..length], &mut it.output) else { return -1 };
        it.produced = step.output_produced();
        step.input_consumed().cast_signed()
    })
}
