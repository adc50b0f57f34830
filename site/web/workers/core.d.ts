// The module that wasm-bindgen makes from `site/src/lib.rs`.

export function initSync(given: { module: WebAssembly.Module }): void;
export function serve(request: number, address: string, body?: string): void;
export function hear(job: number, outcome?: string): void;
export function think(brief: string): void;
