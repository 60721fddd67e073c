"""A link to a poison's card, for a notebook."""

from ..export.cards import card
from ..poison.poison import Poison
from .dashboard import Dashboard, View
from .files import download


def card_link(poison: Poison) -> Dashboard:
    """A link that downloads the card, as a PDF."""
    link = download(f"{poison.name or 'poison'}.pdf", card(poison), "Download its card (PDF)")
    return Dashboard({}, lambda _: View(html=link))
