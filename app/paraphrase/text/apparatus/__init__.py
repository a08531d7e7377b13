"""What stands around an author's own words: references, quotations, signatures and a form's lines."""

from paraphrase.results import LeftOutKind
from paraphrase.text.apparatus.forms import find_cover_fields
from paraphrase.text.apparatus.layout import lines_of, size_of
from paraphrase.text.apparatus.quotations import find_quotations
from paraphrase.text.apparatus.references import find_references
from paraphrase.text.apparatus.signatures import find_greeting, find_menu, find_signature
from paraphrase.text.reading import Article

# An interview or a dialogue is its quotations, and quotation marks must not hide a copy.
_MOST_QUOTED = 0.7
# Beside fewer sentences of the author's, what was said is the news.
_FEWEST_OWN = 3


def find_apparatus(article: Article) -> dict[int, LeftOutKind]:
    """The kind of each passage that is not the author's, by its index. Some passage is always left."""
    lines = lines_of(article)
    kinds: dict[int, LeftOutKind] = {}
    kinds |= dict.fromkeys(find_cover_fields(lines), "template")
    kinds |= dict.fromkeys(find_menu(lines) | find_greeting(article) | find_signature(lines), "signature")
    kinds |= dict.fromkeys(find_references(lines), "references")
    body = set(range(len(article.passages))) - kinds.keys()
    if not body:
        return {}
    quoted = find_quotations(article, lines) & body
    if len(body - quoted) >= _FEWEST_OWN and size_of(article, quoted) <= _MOST_QUOTED * size_of(
        article, body
    ):
        kinds |= dict.fromkeys(quoted, "quotation")
    return kinds
