// Bytes as text, and packed.

type Bytes = Uint8Array<ArrayBuffer>;

export function fromBase64(text: string): Bytes {
  const characters = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

// In the letters that a link may hold.
export function toBase64(bytes: Bytes): string {
  const characters = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(characters).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function zip(text: string): Promise<Bytes> {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

// Fails beyond `limit` bytes, since a short link can unpack to gigabytes.
export async function unzip(bytes: Bytes, limit: number): Promise<Bytes> {
  let size = 0;
  const counter = new TransformStream<Bytes, Bytes>({
    transform(piece, next) {
      if ((size += piece.length) > limit) throw new RangeError("too large");
      next.enqueue(piece);
    },
  });
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream.pipeThrough(counter)).arrayBuffer());
}

// A file's text, in any of the encodings that muster reads.
export function decodeFile(bytes: Bytes): string {
  const isWide = (first: number, second: number) => bytes[0] === first && bytes[1] === second;
  if (isWide(0xff, 0xfe) || bytes[1] === 0) return new TextDecoder("utf-16le").decode(bytes);
  if (isWide(0xfe, 0xff) || bytes[0] === 0) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
