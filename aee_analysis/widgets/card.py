"""A link to a poison's card, for a notebook."""

from ..poison.poison import Poison
from .dashboard import Dashboard, View
from .files import card_button


def card_link(poison: Poison) -> Dashboard:
    """A link that downloads the card, as a PDF."""
    return Dashboard({}, lambda _: View(html=card_button(poison)))
