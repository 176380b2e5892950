"""One line that names all that can change a score."""

from collections.abc import Iterator, Mapping
from zlib import crc32

from lang_rules import Language
from polywer.settings import Settings
from polywer.version import __version__


def signature(settings: Settings, language: Language, unit: str, of_metrics: Mapping[str, str]) -> str:
    parts = {"lang": language.code, "unit": unit, "profile": settings.profile}
    if settings.profile != "none":
        parts["rules"] = _rules_hash(settings, language)
    parts["polywer"] = __version__
    parts.update(_data_versions(settings, language))
    parts.update(of_metrics)
    return "|".join(f"{name}:{value}" for name, value in parts.items())


def _rules_hash(settings: Settings, language: Language) -> str:
    is_standard = settings.profile == "standard"
    return short_hash([language.fingerprint(), settings.rules] if is_standard else language.fingerprint(case_only=True))


def short_hash(rules: object) -> str:
    import orjson

    # Order is kept, as it decides between rules; only sets have none.
    return f"{crc32(orjson.dumps(rules, default=sorted)):08x}"


def _data_versions(settings: Settings, language: Language) -> Iterator[tuple[str, str]]:
    """num2words is pinned, so polywer's own version stands for it."""
    if settings.profile == "none":
        return
    from icu4py import icu_version
    from unicodedata2 import unidata_version

    yield "unicode", unidata_version
    yield "icu", icu_version
    if settings.profile == "standard":
        import babel

        yield "babel", babel.__version__
    for package in (*["whisper-normalizer"] * (settings.profile == "whisper"), *language.data_packages):
        from importlib.metadata import version

        yield package, version(package)
