"""A student's first minutes, in a real JupyterLab in a real browser."""

import os
import re
import shutil
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

BROWSER = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def run_until(page, text):
    """Press Shift+Enter from the first cell until the selected one, which holds `text`, has run."""
    expect(page.get_by_text(re.compile(r"Python 3.*\| Idle"))).to_be_visible()
    notebook = page.locator(".jp-NotebookPanel:visible")
    notebook.locator(".jp-Cell .jp-InputPrompt").first.click()
    while text not in notebook.locator(".jp-Cell.jp-mod-active").inner_text():
        page.keyboard.press("Shift+Enter")
    page.keyboard.press("Control+Enter")
    return notebook.locator(".jp-Cell.jp-mod-active")


@pytest.mark.skipif(
    not BROWSER and not os.getenv("CI"),
    reason="no Chromium on the PATH, so the browser test is skipped",
)
def test_the_bandwidth_slider_redraws_and_a_sheet_checks_an_answer(lab):
    expect.set_options(timeout=60_000)
    with lab(sys.executable, "-m", "crowleylib.course") as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER, args=QUIET)
        window = browser.new_context(viewport={"width": 1400, "height": 1000})
        page = window.new_page()
        page.goto(address)
        expect(page.locator(".jp-Notebook h1")).to_contain_text("00")

        tree = address.partition("/lab")[0] + "/lab/workspaces/{0}/tree/{0}/05_kernel_density.ipynb"
        page.goto(tree.format("notebooks"))
        cell = run_until(page, "BandwidthExplorer()")
        handle, picture = cell.locator(".noUi-handle"), cell.locator("img")
        expect(handle).to_be_visible()
        before = picture.get_attribute("src")
        expect(cell).to_contain_text("V: 3.83")
        handle.drag_to(cell.locator(".widget-label").first)
        expect(picture).not_to_have_attribute("src", before)
        expect(cell).not_to_contain_text("V: 3.83")

        page = window.new_page()
        page.goto(tree.format("exercises"))
        cell = run_until(page, "window_by_hand = ...")
        expect(cell).to_contain_text("not attempted")
        cell.locator(".cm-content").fill('window_by_hand = 3 / 5\ncheck("window_by_hand")')
        page.keyboard.press("Control+Enter")
        expect(cell).to_contain_text("A density also divides by V.")
