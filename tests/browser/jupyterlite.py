"""What a reader does in a notebook of JupyterLite. Some steps go through the app's commands."""

import re

from playwright.sync_api import expect

PANEL = "window.jupyterapp?.shell.currentWidget"
# What input() is told, whatever it asks.
ANSWER = "n"


class Notebook:
    def __init__(self, page, site_url, path):
        self.page = page
        page.goto(f"{site_url}lite/notebooks/index.html?path={path}")
        self.wait_for_kernel()

    def wait_for_kernel(self):
        self.page.wait_for_function(f"{PANEL}?.sessionContext?.session?.kernel?.status === 'idle'")

    def command(self, name):
        self.page.evaluate("(name) => jupyterapp.commands.execute(name).then(() => {})", name)

    def cells(self):
        return self.page.evaluate(f"{PANEL}.context.model.toJSON().cells")

    def run_all(self):
        """Run each code cell in turn, going on after an error, and return those cells."""
        self.page.evaluate(
            f"""async (answer) => {{
                const {{ content, sessionContext }} = {PANEL};
                const replies = setInterval(() => {{
                    const field = content.node.querySelector(".jp-Stdin-input");
                    if (!field) return;
                    field.value = answer;
                    field.dispatchEvent(new KeyboardEvent("keydown", {{ key: "Enter" }}));
                }}, 100);
                for (const [index, cell] of content.widgets.entries()) {{
                    if (cell.model.type !== "code") continue;
                    content.activeCellIndex = index;
                    await jupyterapp.commands.execute("notebook:run-cell");
                }}
                clearInterval(replies);
            }}""",
            ANSWER,
        )
        return [cell for cell in self.cells() if cell["cell_type"] == "code"]

    def source(self, cell_id):
        return "".join(next(cell["source"] for cell in self.cells() if cell["id"] == cell_id))

    def select(self, cell_id):
        self.page.evaluate(
            f"""async (id) => {{
                const {{ content }} = {PANEL};
                content.activeCellIndex = content.widgets.findIndex((at) => at.model.id === id);
                await content.scrollToItem(content.activeCellIndex);
            }}""",
            cell_id,
        )

    def retype(self, cell_id, source):
        self.select(cell_id)
        self.page.locator(".jp-Cell.jp-mod-active .cm-content").click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)

    def run_cell(self, cell_id):
        self.select(cell_id)
        self.command("notebook:run-cell")
        return self.page.locator(".jp-Cell.jp-mod-active .jp-OutputArea")

    def wait_until_saved(self):
        self.page.wait_for_function(f"!{PANEL}.context.model.dirty")

    def read(self, path):
        """A file's content, as JupyterLite's own commands get it."""
        get = "(path) => jupyterapp.serviceManager.contents.get(path, {content: true})"
        return self.page.evaluate(get, path)["content"]

    def type_in_new_cell(self, source):
        self.command("notebook:insert-cell-below")
        self.page.locator(".jp-Cell.jp-mod-active .cm-content").click()
        self.page.keyboard.insert_text(source)

    def run(self, source):
        """Start the source in a new cell, and return the locator of its output."""
        self.type_in_new_cell(source)
        self.page.keyboard.press("Control+Enter")
        return self.page.locator(".jp-Cell.jp-mod-active .jp-OutputArea")

    def follow(self, name):
        """Click a link, and return the tab that it opens."""
        link = self.page.get_by_role("link", name=name, exact=True)
        expect(link).to_have_attribute("href", re.compile("^http"))
        with self.page.context.expect_page() as opened:
            link.click()
        return opened.value

    def expect_text(self, text):
        expect(self.page.locator(".jp-Notebook")).to_contain_text(text)
