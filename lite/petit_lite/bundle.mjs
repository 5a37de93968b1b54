// Usage: node bundle.mjs LITE NODE_MODULES OUT
// Writes OUT/site/ and OUT/scripts.json (entry point -> address; "<entry>.imports" -> its chunks).
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

const [lite, nodeModules, out] = process.argv.slice(2);
const esbuild = createRequire(`${nodeModules}/`)("esbuild");
const home = path.dirname(nodeModules);
const site = path.join(out, "site");
const entries = path.join(lite, "src", "entries");

// A checkout may have its own node_modules, for the linters, and a wheel has none.
const lockedPackages = {
  name: "locked-packages",
  setup(build) {
    build.onResolve({ filter: /^[@a-z]/ }, ({ path: name, kind, resolveDir }) =>
      kind === "entry-point" || resolveDir.startsWith(home)
        ? undefined
        : build.resolve(name, { kind, resolveDir: home }),
    );
  },
};

// JupyterLite's kernel expects the address of its wheel index, not the content.
const wheelIndex = {
  name: "wheel-index",
  setup(build) {
    build.onLoad({ filter: /pypi[\\/]all\.json$/ }, (file) => ({
      contents: readFileSync(file.path),
      loader: "file",
    }));
  },
};

const common = {
  absWorkingDir: home,
  alias: { path: "path-browserify" },
  bundle: true,
  charset: "utf8",
  loader: { ".whl": "file", ".wasm": "file", ".woff2": "file", ".svg": "text" },
  logLevel: "warning",
  metafile: true,
  minify: true,
  plugins: [lockedPackages, wheelIndex],
  target: "es2022",
};

const files = readdirSync(entries).filter((name) => name.endsWith(".ts"));
const entryPoints = (wanted) => files.filter(wanted).map((name) => path.join(entries, name));

const assets = {
  ...common,
  outdir: path.join(site, "assets"),
  entryNames: "[name]-[hash]",
  format: "esm",
};
const isWorker = (name) => name.endsWith("-worker.ts");

// Each chunk is a request, so only scripts that meet in one page share any.
const builds = await Promise.all([
  ...[false, true].map((inJupyterLite) =>
    esbuild.build({
      ...assets,
      entryPoints: entryPoints(
        (name) => !isWorker(name) && name.startsWith("lite-") === inJupyterLite,
      ),
      splitting: true,
    }),
  ),
  esbuild.build({
    ...assets,
    entryPoints: entryPoints((name) => isWorker(name) && name !== "service-worker.ts"),
  }),
  // A service worker keeps one address, and only controls the pages at or below it.
  esbuild.build({
    ...common,
    entryPoints: entryPoints((name) => name === "service-worker.ts"),
    outdir: site,
    format: "iife",
  }),
]).catch(() => process.exit(1));

const scripts = {};
for (const [file, output] of builds.flatMap(({ metafile }) => Object.entries(metafile.outputs))) {
  const address = (name) => path.relative(site, path.resolve(home, name)).replaceAll("\\", "/");
  if (output.entryPoint && path.dirname(path.resolve(home, output.entryPoint)) === entries) {
    const name = path.basename(output.entryPoint, ".ts");
    scripts[name] = address(file);
    const chunks = output.imports.filter(({ kind }) => kind === "import-statement");
    scripts[`${name}.imports`] = chunks.map((chunk) => address(chunk.path)).join(" ");
    if (output.cssBundle) scripts[`${name}.css`] = address(output.cssBundle);
  }
}
writeFileSync(path.join(out, "scripts.json"), JSON.stringify(scripts));
