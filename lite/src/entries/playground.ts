import { find, onAction } from "../base/dom";
import { t } from "../base/language";
import { wakeModelMenu } from "../models/menu";
import { savedKey } from "../models/provider";
import { wakeCells } from "../page/lesson";
import { Cells } from "../playground/cells";
import { Chat } from "../playground/chat";
import { startFromExercises } from "../playground/own-code";
import { offerSharedCode, share } from "../playground/share";

wakeModelMenu();
const { toolbar, runner, notices } = wakeCells(
  [find(document, "[data-cell]")],
  t("To keep your code, use Share at the top of the page, and keep the link."),
);
const code = find(document, "[data-playground-code]");
const cells = new Cells(code, runner);
new Chat(find(document, "[data-chat]"), cells.first, runner);

onAction(code, "own-code", () => startFromExercises(cells));
onAction(toolbar, "share", () => share(cells, notices, savedKey()));
addEventListener("hashchange", () => offerSharedCode(cells, notices));
void offerSharedCode(cells, notices);
