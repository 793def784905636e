"""Formats 1 and 2 stored a subject by its name on the screen. This turns those into ids."""

from collections.abc import Iterable

from engine.names import name_key

# What release 2 called the box's own subjects in German, Spanish, French and Italian. This is
# part of the stored format, so it does not follow later changes to the decks.
_FORMAT_2_NAMES = {
    "animals": ("Tiere", "Animales", "Animaux", "Animali"),
    "sea": ("Meer", "Mar", "Mer", "Mare"),
    "food": ("Essen", "Comida", "Cuisine", "Cucina"),
    "home": ("Zuhause", "Casa", "Maison", "Casa"),
    "nature": ("Natur", "Naturaleza", "Nature", "Natura"),
    "places": ("Orte", "Lugares", "Lieux", "Luoghi"),
    "people": ("Leute", "Personajes", "Personnages", "Personaggi"),
    "clothes": ("Kleidung", "Ropa", "Vêtements", "Abiti"),
    "travel": ("Unterwegs", "Viajes", "Voyage", "Viaggi"),
    "play": ("Spiel und Fest", "Juego y fiesta", "Jeux et fêtes", "Giochi e feste"),
    "arts": ("Kunst", "Artes", "Arts", "Arti"),
    "tools": ("Werkzeug", "Herramientas", "Outils", "Attrezzi"),
    "science": ("Wissenschaft", "Ciencia", "Sciences", "Scienza"),
    "fantasy": ("Fantasie", "Fantasía", "Légendes", "Fantasia"),
    "spooky": ("Grusel", "Terror", "Frissons", "Brividi"),
    "body & health": ("Körper", "Cuerpo y salud", "Corps et santé", "Corpo e salute"),
    "weapons": ("Waffen", "Armas", "Armes", "Armi"),
}
_IDS = {name: id for id, names in _FORMAT_2_NAMES.items() for name in names}


def subject_ids(stored: Iterable[str]) -> tuple[str, ...]:
    """Return the ids for stored subjects, whether those are names or already ids.

    "Waffen" may have been the box's subject or one in a user's file, so it gives both their ids.
    """
    ids = set()
    for name in stored:
        ids.add(name_key(name))
        if name in _IDS:
            ids.add(_IDS[name])
    return tuple(sorted(ids))
