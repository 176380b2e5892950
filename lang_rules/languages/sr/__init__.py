"""Serbian is written in two alphabets. Each Cyrillic letter has one Latin spelling, so that way loses nothing said."""

from lang_rules.language import Language

_CYRILLIC = "абвгдђежзијклљмнњопрстћуфхцчџш"
_LATIN = "a b v g d đ e ž z i j k l lj m n nj o p r s t ć u f h c č dž š"
_TO_LATIN = str.maketrans(
    dict(zip(_CYRILLIC + _CYRILLIC.upper(), _LATIN.split() + _LATIN.title().split(), strict=True))
)


class Plugin(Language):
    def fold_script(self, text: str) -> str:
        return text.translate(_TO_LATIN)
