export function pythonCall(module: string, name: string, values: string[]): string {
  const literals = values.map((value) => JSON.stringify(value)).join(", ");
  return `__import__("importlib").import_module("${module}").${name}(${literals})`;
}
