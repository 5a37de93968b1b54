// The bundler gives a .wasm file's address, relative to the script that imports it.
declare module "@wllama/*.wasm" {
  const address: string;
  export default address;
}

declare module "@wllama/wllama-compat/wasm/wllama.js" {
  const code: string;
  export default code;
}
