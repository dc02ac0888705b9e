// The modules that wasm-bindgen writes during the build.

declare module "*/page_bindings.js" {
  export default function start(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
}

declare module "*/worker_bindings.js" {
  export function initSync(options: { module: WebAssembly.Module }): { memory: WebAssembly.Memory };
}
