import pytest

from gridx.labelling.encoded import encode
from gridx.labelling.scorer import Scorer
from gridx.models.embedding import with_heading
from gridx.models.encoder import encoder_for
from gridx.records import Paragraph


@pytest.fixture(scope="session")
def scorer():
    return Scorer.load()


@pytest.fixture(scope="module")
def encoder(scorer):
    return encoder_for(scorer.encoder, None, "cpu")


@pytest.fixture
def label(scorer, encoder):
    def label(text, cited=(), editions=None, heading="", tags=(), is_footnote=False, **options):
        paragraph = Paragraph(text=text, heading=heading, tags=tags, is_footnote=is_footnote, pdf_page=1)
        candidates = [cited if isinstance(cited, dict) else {id_: id_.partition(":")[0] for id_ in cited}]
        encoded, editions = encode([with_heading(text, heading)], encoder), editions or scorer.catalog.editions()
        return scorer.label([paragraph], encoded, candidates=candidates, editions=editions, **options)[0]

    return label
