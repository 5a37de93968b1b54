"""The style sheet, fonts and icon that both editions share."""

import shutil
from pathlib import Path

from petit_book.templates import THEME
from petit_lite.cache import fingerprint
from petit_lite.node import node_modules
from petit_notebooks.paths import PACKAGE

# npm package -> its Latin subsets, as styles/00-fonts.css names them.
FONTS = {
    "@fontsource-variable/figtree": ["figtree-latin-wght-normal", "figtree-latin-wght-italic"],
    "@fontsource/fraunces": ["fraunces-latin-600-normal"],
    "@fontsource/jetbrains-mono": ["jetbrains-mono-latin-400-normal"],
}


def write_assets(out: Path) -> str:
    """Return the style sheet's address, relative to the site's root."""
    folder = out / "theme"
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(THEME / "mark.svg", folder / "petit-agent.svg")
    for package, names in FONTS.items():
        for name in names:
            shutil.copy(node_modules() / package / "files" / f"{name}.woff2", folder)

    sheets = [*sorted(THEME.glob("styles/*.css")), *PACKAGE.glob("display/*.css")]
    css = "\n".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
    address = f"theme/book-{fingerprint([css])[:10]}.css"
    (out / address).write_text(css, encoding="utf-8")
    return address
