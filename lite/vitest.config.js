export default { test: { environment: "happy-dom", setupFiles: ["tests/setup.ts"] } };
