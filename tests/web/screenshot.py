"""Retakes the README's picture of the page. From the repository's root: python -m tests.web.screenshot"""

from io import BytesIO

from benchmarks.processes import ROOT, Service
from PIL import Image

from .browsing import DESKTOP, open_browser, try_example

PICTURE = ROOT / "docs/images/page.png"

if __name__ == "__main__":
    with Service(workers=1) as service, open_browser() as browser:
        page = browser.new_page(**DESKTOP, reduced_motion="reduce")
        page.goto(service.url)
        verdict = try_example(page, "Rewritten article")
        page.mouse.move(0, 0)
        shot = Image.open(BytesIO(page.screenshot(full_page=True)))
    shot.convert("RGB").quantize(256, dither=Image.Dither.NONE).save(PICTURE, optimize=True)
    print(f"{PICTURE.relative_to(ROOT)}: {PICTURE.stat().st_size // 1000} KB, {verdict['model']} model")
