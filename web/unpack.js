// Unpacks and compiles the engine while it is still arriving.

/**
 * The functions of `web/unpack/lib.rs`.
 * @typedef {Record<"capacity" | "input" | "output" | "produced" | "decode", (length?: number) => number>
 *   & {memory: WebAssembly.Memory}} Unpacker
 */

/**
 * @param {Uint8Array<ArrayBuffer>} unpackerBytes
 * @param {ReadableStream<Uint8Array>} packed
 */
export async function compile(unpackerBytes, packed) {
  const xz = /** @type {Unpacker} */ ((await WebAssembly.instantiate(unpackerBytes)).instance.exports);
  const [input, output, capacity] = [xz.input(), xz.output(), xz.capacity()];
  const unpacking = new TransformStream({
    transform(/** @type {Uint8Array} */ chunk, unpacked) {
      // The file ends with an index, which is only taken once all else has come out.
      while (chunk.length > 0) {
        const part = chunk.subarray(0, capacity);
        new Uint8Array(xz.memory.buffer).set(part, input);
        const taken = xz.decode(part.length);
        if (taken < 0 || taken + xz.produced() === 0) throw new Error("the engine is damaged");
        unpacked.enqueue(new Uint8Array(xz.memory.buffer, output, xz.produced()).slice());
        chunk = chunk.subarray(taken);
      }
    },
  });
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(packed.pipeThrough(unpacking), { headers }));
}
