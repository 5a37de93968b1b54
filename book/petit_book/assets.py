"""The style sheet, fonts and icon that both editions share."""

import shutil
from pathlib import Path

from petit_book.templates import THEME
from petit_build.cache import fingerprint
from petit_build.node import node_modules
from petit_build.paths import PACKAGE

# npm package -> its Latin subsets, as styles/00-fonts.css names them.
FONTS = {
    "@fontsource-variable/figtree": ["figtree-latin-wght-normal", "figtree-latin-wght-italic"],
    "@fontsource/fraunces": ["fraunces-latin-600-normal"],
    "@fontsource/jetbrains-mono": ["jetbrains-mono-latin-400-normal"],
}


def write_assets(out: Path) -> dict:
    """Return the addresses, from the site's root, of the sheet and of the fonts to preload."""
    folder = out / "theme"
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(THEME / "mark.svg", folder / "petit-agent.svg")

    outputs = PACKAGE / "display" / "display.css"
    book = [*sorted(THEME.glob("styles/*.css")), outputs]
    # JupyterLite takes only the fonts, the colours and the look of stored outputs.
    notebook = [*sorted(THEME.glob("styles/0[01]-*.css")), THEME / "jupyterlite.css", outputs]
    renamed = {}
    preloaded = []
    for package, names in FONTS.items():
        for name in names:
            font = node_modules() / package / "files" / f"{name}.woff2"
            hashed = f"{name}-{fingerprint([font])[:10]}.woff2"
            shutil.copyfile(font, folder / hashed)
            renamed[font.name] = hashed
            if name.endswith("normal"):
                preloaded.append(f"theme/{hashed}")

    _write_sheet(out, "jupyterlite", notebook, renamed)
    return {"stylesheet": _write_sheet(out, "book", book, renamed), "fonts": preloaded}


def _write_sheet(out: Path, name: str, parts: list[Path], renamed: dict[str, str]) -> str:
    css = "\n".join(part.read_text(encoding="utf-8") for part in parts)
    for font, hashed in renamed.items():
        css = css.replace(font, hashed)
    address = f"theme/{name}-{fingerprint([css])[:10]}.css"
    (out / address).write_text(css, encoding="utf-8")
    return address
