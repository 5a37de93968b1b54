// Added to every page that is timed. Times are read in the page, so the driver's delays stay out.

/** Resolves with the time at which `test()` first holds. */
window.when = (test) =>
  new Promise((resolve) => {
    const look = () => {
      if (!test()) return;
      observer.disconnect();
      resolve(performance.now());
    };
    const observer = new MutationObserver(look);
    observer.observe(document, { subtree: true, childList: true, attributes: true });
    look();
  });

/** Click a cell's button, and resolve with the time at which the cell has ended well. */
window.press = async (cell, action) => {
  cell.querySelector(`[data-action=${action}]`).click();
  const end = await when(() => ["done", "error"].includes(cell.dataset.state));
  if (cell.dataset.state === "error") throw new Error(cell.innerText);
  return end;
};

window.timePress = async (cell, action) => {
  const start = performance.now();
  return (await press(cell, action)) - start;
};

/** The lesson's first cell that does more than define things. */
window.firstCell = () => document.querySelector("[data-cell]:not([data-setup], [data-exercise])");

window.layoutShift = 0;
new PerformanceObserver((list) => {
  for (const shift of list.getEntries()) if (!shift.hadRecentInput) layoutShift += shift.value;
}).observe({ type: "layout-shift", buffered: true });

window.textPainted = new Promise((resolve) => {
  new PerformanceObserver((list) => {
    const [paint] = list.getEntriesByName("first-contentful-paint");
    if (paint) resolve(paint.startTime);
  }).observe({ type: "paint", buffered: true });
});

if (location.hash === "#run-at-once") {
  const enabled = () => firstCell()?.querySelector("[data-action=run]:enabled");
  window.firstOutput = when(enabled).then(() => press(firstCell(), "run"));
} else {
  const output = () => document.querySelector(".jp-OutputArea-output, body > pre");
  if (/\/(repl|bare)/.test(location.pathname)) {
    window.firstOutput = when(() => output()?.textContent.trim() === "42");
  }
}
