"""Amharic has several letters for some sounds, and writers choose freely among them."""

from lang_rules.language import Language

_SAME_SOUND = str.maketrans(
    "ሃሐሑሒሓሔሕሖ" + "ኀኁኂኃኄኅኆ" + "ሠሡሢሣሤሥሦሧ" + "ኣዐዑዒዓዔዕዖ" + "ፀፁፂፃፄፅፆ",
    "ሀሀሁሂሀሄህሆ" + "ሀሁሂሀሄህሆ" + "ሰሱሲሳሴስሶሷ" + "አአኡኢአኤእኦ" + "ጸጹጺጻጼጽጾ",
)


class Plugin(Language):
    def fold(self, text: str) -> str:
        return super().fold(text).translate(_SAME_SOUND)
