"""axe-core's audit of a page. ./check installs it."""

from pathlib import Path

import pytest

_ROOT = Path(__file__).parents[2]
_VERSION = (_ROOT / "requirements" / "axe-core.txt").read_text().strip()
_SCRIPT = _ROOT / ".tools" / f"axe-core-{_VERSION}" / "node_modules" / "axe-core" / "axe.min.js"
# The drawings are hidden from a reader, and would take most of the time even to pass over.
_RUN = """async () => {
    document.documentElement.style.opacity = 1; // or no contrast would be checked
    document.querySelector(".symbols")?.remove();
    const page = { exclude: ["#board > svg"] };
    const { violations } = await axe.run(page, { resultTypes: ["violations"], preload: false });
    document.documentElement.style.opacity = 0;
    return violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}"""

needed = pytest.mark.skipif(not _SCRIPT.exists(), reason="axe-core is not installed: run ./check")


def serious_faults(page):
    if not page.evaluate("'axe' in window"):  # a script tag would breach the content policy
        page.evaluate(f"() => {{ {_SCRIPT.read_text(encoding='utf-8')} }}")
    return page.evaluate(_RUN)
