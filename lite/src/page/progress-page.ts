/** "My progress": what is done, and export, import and clear. */

import { pageData } from "../base/data";
import { button, disclosure, element, filePicker, find, notice, textBlock } from "../base/dom";
import { formatSize, t } from "../base/language";
import { type Archive, readArchive } from "../saved/archive";
import { clearEverything } from "../saved/clear";
import { learnerName, MAX_NAME_LENGTH, setLearnerName } from "../saved/learner";
import { MAX_IMPORT_BYTES } from "../saved/limits";
import { merge } from "../saved/merge";
import { isStorageKept } from "../saved/persistence";
import { Refusal } from "../saved/text-file";
import { importedCode, trustImportedCode } from "../saved/work";
import { Notices } from "./notices";
import { showOrphans } from "./orphans";
import { courseProgress, resumeLink, showAndFollow } from "./progress";
import { exportWork, hasWork, showCopies } from "./safekeeping";

/** A section of the page: its controls, then its messages. */
function section(name: string, controls: (notices: Notices) => (Node | string)[]): Notices {
  const host = find(document, `[data-progress-${name}]`);
  const notices = new Notices(() => host.querySelector("button")?.focus());
  host.append(element("div", { class: "progress-actions" }, ...controls(notices)), notices.element);
  return notices;
}

function outOf(count: number, all: string[]): string {
  return all.length > 0 ? `${count}/${all.length}` : "–";
}

function wayOn(): HTMLElement | string {
  const href = `${pageData.lessons[0]?.slug}.html`;
  const label = t("Start lesson {number}", { number: pageData.lessons[0]?.number ?? "" });
  return resumeLink() || element("a", { href, class: "button primary" }, label);
}

function progressTable(): HTMLElement {
  const states = { new: "", started: t("Started"), done: `✓ ${t("Done")}` };
  const rows = courseProgress().map((lesson) => {
    const { slug, title, state, extras } = lesson;
    const name = [
      element("span", {}, `${lesson.number} `),
      element("a", { href: `${slug}.html` }, title),
    ];
    const bonus = extras ? element("small", {}, t("+{count} optional", { count: extras })) : "";
    return element(
      "tr",
      { "data-progress-row": slug, "data-progress": state },
      element("th", { scope: "row" }, element("div", {}, ...name)),
      element("td", {}, outOf(lesson.passes, lesson.exercises), bonus),
      element("td", {}, outOf(lesson.rightAnswers, lesson.quizzes)),
      element("td", {}, states[state]),
    );
  });
  const headings = [t("Lesson"), t("Exercises"), t("Quizzes"), t("Status")];
  const head = element("tr", {}, ...headings.map((text) => element("th", { scope: "col" }, text)));
  return element("table", {}, element("thead", {}, head), element("tbody", {}, ...rows));
}

async function importFrom(source: Promise<Archive> | Archive, replace: boolean, notices: Notices) {
  notices.hide("import");
  try {
    const archive = await source;
    const { added, conflicts } = await merge(archive, replace);
    const message = notice("good", t("Import finished. Items added: {count}.", { count: added }));
    if (conflicts.length > 0) {
      message.append(
        element("p", {}, t("These differ from your work in this browser, which was kept:")),
        textBlock(conflicts.join("\n")),
        button(
          t("Replace them with the file's version"),
          () => importFrom(archive, true, notices),
          "danger",
        ),
      );
    }
    notices.report("import", message);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notices.report("import", notice("bad", `${error.message} ${t("Nothing was changed.")}`));
  }
}

function offerTrust(notices: Notices): void {
  const waiting = importedCode();
  if (waiting.length === 0) return void notices.hide("trust");
  const listing = waiting.flatMap(([name, code]) => [element("code", {}, name), textBlock(code)]);
  const offer = notice(
    "",
    t(
      "Imported code waits until you run it yourself, cell by cell. If you wrote it all, you can allow it at once.",
    ),
    button(t("I wrote this code"), trustImportedCode),
    disclosure(t("See the imported code"), ...listing),
  );
  notices.show("trust", offer);
}

async function warnOfErasure(notices: Notices): Promise<void> {
  if (!(await hasWork()) || (await isStorageKept())) return notices.hide("reminder");
  const warning = t(
    "This browser may erase your work, for instance after a week away. Keep a copy.",
  );
  notices.show("reminder", notice("", warning));
}

function confirmClear(notices: Notices): void {
  const clear = async () => {
    const outcome = (await clearEverything())
      ? notice("good", t("Everything is cleared."))
      : notice(
          "bad",
          t("Not everything could be cleared. Delete this site's data in the browser's settings."),
        );
    notices.show("clear", outcome);
  };
  const cancel = button(t("Cancel"), () => notices.hide("clear"));
  const question = t("Clear all your work from this browser? This cannot be undone.");
  notices.show(
    "clear",
    notice("bad", question, cancel, button(t("Yes, clear everything"), clear, "danger")),
  );
  cancel.focus();
}

function nameField(): HTMLElement {
  const field = element("input", { type: "text", class: "field", autocomplete: "off" });
  field.maxLength = MAX_NAME_LENGTH;
  field.addEventListener("input", () => setLearnerName(field.value));
  showAndFollow(() => {
    field.value = learnerName();
  });
  const label = t("Your name, if you hand the file in (optional)");
  return element("label", { class: "learner-name" }, label, field);
}

export function wakeProgressPage(): void {
  const table = find(document, "[data-progress-page]");
  showAndFollow(() => table.replaceChildren(progressTable()));
  const next = element("p", { "data-progress-next": "" });
  table.before(next);
  showAndFollow(() => next.replaceChildren(wayOn()));

  const transfer = section("transfer", (notices) => [
    button(t("Export my work"), () => exportWork(notices), "primary"),
    filePicker(t("Import a file"), { accept: ".json,application/json" }, ([file]) => {
      if (file) void importFrom(readArchive(file), false, notices);
    }),
    t("Up to {size}.", { size: formatSize(MAX_IMPORT_BYTES) }),
  ]);
  showAndFollow(() => offerTrust(transfer));
  showAndFollow(() => warnOfErasure(transfer));
  showCopies(transfer);
  const withCells = ["playground", ...pageData.lessons.map(({ slug }) => slug)];
  showOrphans(transfer, (key) => !withCells.includes(key.split("/")[1] ?? ""));

  find(document, "[data-progress-transfer]").before(nameField());

  section("clear", (notices) => [
    button(t("Clear everything"), () => confirmClear(notices), "danger"),
  ]);
}
