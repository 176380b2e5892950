"""A report as one HTML file that needs no other."""

import re
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from xml.etree.ElementTree import tostring

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup

from polywer.present.page import overview
from polywer.present.page.chart import chart_key, drawn_panels
from polywer.present.page.details import packed_details
from polywer.present.page.names import line_keys
from polywer.present.page.suspects import audited
from polywer.present.tables import notes, views
from polywer.present.tables.markup import LACKING, MISSING, TIED
from polywer.present.terminal import safe
from polywer.reports.report import Report
from polywer.reports.statistics import LEVEL

STYLES = "page heat sheet marks print"
SCRIPTS = (
    "basics address search overview heat transcripts passages marks choices findings utterance list facts sheet print"
)
"""They become one module, so each stands after those that it imports, and no two may declare the same name."""
_IMPORT = re.compile(r"^import .*\n", re.MULTILINE)


def html_page(report: Report) -> str:
    """Utterances are shown for the cells that kept their rows."""
    style = "\n".join(_read(f"styles/{name}.css") for name in STYLES.split())
    script = "\n".join(_IMPORT.sub("", _read(f"scripts/{name}.js")) for name in SCRIPTS.split())
    policy = (
        f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; "
        "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )
    environment = Environment(
        loader=FunctionLoader(lambda name: _read(f"templates/{name}")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_printable,
    )
    environment.globals |= {"LACKING": LACKING, "MISSING": MISSING, "TIED": TIED}
    figures = [
        {
            "name": name,
            "title": views.figure_title(name),
            "leaders": list(overview.leaders(report, name)),
            "rows": list(overview.heat_rows(report, name)),
            "tables": list(overview.further_tables(report, name)),
            "scale": overview.scale(name),
            "key": " ".join(chart_key(report, name)),
            "panels": [Markup(tostring(panel, encoding="unicode")) for panel in drawn_panels(report, name)],
        }
        for name in report.figures
    ]
    return environment.get_template("page.html").render(
        policy=policy,
        style=Markup(style),
        script=Markup(script),
        report=report,
        facts=overview.facts(report),
        figures=figures,
        bands=overview.languages_by_band(report),
        tables=list(overview.closing_tables(report)),
        audited=list(audited(report)),
        notes=[*notes.rate_notes(report), notes.bands_note(report), *notes.method_notes(report)],
        details={key: packed_details(report, line) for key, line in zip(line_keys(report), report.lines, strict=True)},
        level=f"{LEVEL:.0%}",
    )


def _read(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


def _printable(value: object) -> object:
    return safe(value) if isinstance(value, str) and not isinstance(value, Markup) else value
