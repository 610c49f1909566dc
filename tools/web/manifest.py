"""What a browser needs to install the site as an app."""

import io
import json

from PIL import Image

from game.ui.art import pieces, theme

ICON_SIDES = (192, 512)
SAFE_SHARE = 0.58
"""A phone may cut an icon down to a disc. The tile takes this share of the side, to stay whole."""


def manifest_files() -> dict[str, bytes]:
    """Return the manifest and its icons, by name."""
    colour = f"#{bytes(theme.BACKGROUND).hex()}"
    manifest = {
        "name": "Blocus",
        "start_url": "./",
        "display": "standalone",
        "background_color": colour,
        "theme_color": colour,
        "icons": [
            {"src": f"icon-{side}.png", "sizes": f"{side}x{side}", "purpose": "any maskable"}
            for side in ICON_SIDES
        ],
    }
    icons = {f"icon-{side}.png": _icon(side) for side in ICON_SIDES}
    return {"manifest.webmanifest": json.dumps(manifest).encode(), **icons}


def _icon(side: int) -> bytes:
    """Return the window's icon on its background, as a PNG."""
    image, inner = Image.new("RGBA", (side, side), theme.BACKGROUND), round(SAFE_SHARE * side)
    image.alpha_composite(pieces.icon(inner, inner), ((side - inner) // 2,) * 2)
    image.convert("RGB").save(output := io.BytesIO(), "PNG")
    return output.getvalue()
