// What makes the book a book, apart from its live cells: it stays small and starts first.
import { startLanguageSwitch, startThemeSwitch } from "../book/preferences";
import { startSearchDialog } from "../book/search-dialog";
import { markCurrentSection, revealCurrentPage } from "../book/sections";

startThemeSwitch();
startLanguageSwitch();
startSearchDialog();
markCurrentSection();
revealCurrentPage();
