"""Removes the phrases that give a text's goal away, in English, French and Spanish."""

import re
from functools import cache

from gridx.taxonomy.catalog import load_catalog

_LABEL = (
    r"(?:sdgs?|ods|odd|(?:sustainable\s+development\s+)?goals?|targets?|cibles?|metas?"
    r"|objectifs?(?:\s+de\s+développement\s+durable)?|objetivos?(?:\s+de\s+desarrollo\s+sostenible)?)"
)
# "Target 15%" and "goal 2030" name no goal.
_NUMBER = r"(?:1[0-7]|0?[1-9])(?:\.(?:\d{1,2}|[a-d])){0,2}(?!\w|[.,]\d|\s?%)"
_NUMBERED = rf"\b{_LABEL}\s*(?:[-#]|n[o°º]\.?)?\s*{_NUMBER}(?:\s*(?:,\s*and|[,&/]|and|et|y)\s*{_NUMBER})*"

_OTHER_TITLES = (
    "Pas de pauvreté|Faim zéro|Bonne santé et bien-être|Éducation de qualité|Égalité entre les sexes"
    "|Eau propre et assainissement|Énergie propre et d'un coût abordable|Travail décent et croissance économique"
    "|Industrie, innovation et infrastructure|Inégalités réduites|Villes et communautés durables"
    "|Consommation et production responsables|Mesures relatives à la lutte contre les changements climatiques"
    "|Vie aquatique|Vie terrestre|Paix, justice et institutions efficaces"
    "|Partenariats pour la réalisation des objectifs"
    "|Fin de la pobreza|Hambre cero|Salud y bienestar|Educación de calidad|Igualdad de género"
    "|Agua limpia y saneamiento|Energía asequible y no contaminante|Trabajo decente y crecimiento económico"
    "|Industria, innovación e infraestructura|Reducción de las desigualdades|Ciudades y comunidades sostenibles"
    "|Producción y consumo responsables|Acción por el clima|Vida submarina|Vida de ecosistemas terrestres"
    "|Paz, justicia e instituciones sólidas|Alianzas para lograr los objetivos"
)


def mask_giveaways(text: str) -> str:
    """The text without "SDG 2", "Goals 1 and 2", "Zero hunger" and their like."""
    return _giveaways().sub(" ", text)


@cache
def _giveaways() -> re.Pattern[str]:
    english = [sdg.title for sdg in load_catalog().sdgs.values() if sdg.code == str(sdg.goal)]
    titles = map(_however_punctuated, [*english, *_OTHER_TITLES.split("|")])
    return re.compile(rf"{_NUMBERED}|\b(?:{'|'.join(titles)})\b", re.IGNORECASE)


def _however_punctuated(title: str) -> str:
    words = ("(?:and|&)" if word == "and" else word for word in re.findall(r"\w+", title))
    return r"\W{0,3}".join(words)
