// Bytes as text, and unpacking no more than is wanted.

/** Either alphabet will do. @param {string} base64 */
export function fromBase64(base64) {
  const binary = atob(base64.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

/** In the zlib format, which has a checksum, and then in the base64 that an address can hold. @param {BlobPart} contents */
export async function deflated(contents) {
  const stream = new Blob([contents]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let binary = "";
  for (let at = 0; at < bytes.length; at += 8192) binary += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} base64 */
export const inflating = (base64) =>
  new Blob([fromBase64(base64)]).stream().pipeThrough(new DecompressionStream("deflate"));

/** All of it, or its beginning if it has more. @param {ReadableStream<Uint8Array>} stream @param {number} most */
export async function upTo(stream, most) {
  const [reader, bytes] = [stream.getReader(), new Uint8Array(most)];
  let length = 0;
  while (length < most) {
    const { value } = await reader.read();
    if (!value) return bytes.subarray(0, length);
    bytes.set(value.subarray(0, most - length), length);
    length += value.length;
  }
  reader.cancel().catch(() => {});
  return bytes;
}
