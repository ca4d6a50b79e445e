"""The store, assembled from its areas."""

from gridx.api.analysing import Analysing
from gridx.api.browsing import Browsing
from gridx.api.claiming import Claiming
from gridx.api.exchange import Exchanging
from gridx.api.indexing import Indexing


class Store(Indexing, Browsing, Exchanging, Claiming, Analysing):
    """A folder of labelled reports. Opening one creates nothing; `index` does.

    `indexes` is "english", "multilingual" or a folder that `Taxonomy.build` made, and the store remembers it.
    `encoder` replaces the model that those indexes name with your own runtime for it.

    Methods with `**filters` take gri, sdg, report, company, year, sector, verdict and role, each one value or
    several, and include_rejected, cited_only and min_confidence.
    """
