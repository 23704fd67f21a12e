// What the page and a worker say to each other.

/** A WebAssembly module: the bytes from `start` to `end` of what `base64` unpacks to. */
export type Packed = { base64: string; format: string; start: number; end: number };

export type Call = { module?: WebAssembly.Module; path: string[]; body: string | ArrayBuffer; journal: string };
export type Asked = { compile: Packed } | { unpack: Packed } | Call;

/** The answer to `compile` is a `module`, and to `unpack` one part. A worker that cannot answer tells of its `death`. */
export type Told = { module?: WebAssembly.Module; parts?: Uint8Array<ArrayBuffer>[]; memory?: number };

declare global {
  /** `worker.js`, bundled. */
  const WORKER_SOURCE: string;
}
