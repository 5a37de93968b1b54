import "fake-indexeddb/auto";
import fc from "fast-check";

fc.configureGlobal({ seed: 1, numRuns: 50 });

const data = { language: "en", root: "../", slug: "", lessons: [], messages: {} };
document.head.innerHTML = `<script type="application/json" id="page-data">${JSON.stringify(data)}</script>`;
