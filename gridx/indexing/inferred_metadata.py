"""What a report says of itself, for where no person has given its metadata."""

from gridx.indexing.company_name import company_name
from gridx.indexing.reporting_year import reporting_year
from gridx.records import Document


def infer_metadata(document: Document) -> dict[str, str | int]:
    """The company and the reporting year, each only where the report shows it."""
    found = {"company": company_name(document), "year": reporting_year(document)}
    return {field: value for field, value in found.items() if value}
