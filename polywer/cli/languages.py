from lang_rules.registry import load_language, packages
from polywer.cli import options
from polywer.present.json_text import json_text


def languages(format: options.TextOrJson = "text") -> None:
    """List the languages."""
    found = [{"code": code, "unit": load_language(code).unit} for code in packages()]
    print(json_text(found) if format == "json" else "\n".join(f"{each['code']}  {each['unit']}" for each in found))
