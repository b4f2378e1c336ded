from seam.messages.lexicon import Credit

CREDITS = {
    "esco": Credit(
        "ESCO",
        "This service uses the ESCO classification of the European Commission, in a modified form.",
        "Commission Decision 2011/833/EU",
        "https://esco.ec.europa.eu/",
    ),
    "onet": Credit(
        "O*NET",
        "This service includes information from the O*NET Database by the U.S. Department of Labor, Employment and "
        "Training Administration (USDOL/ETA), in a modified form that USDOL/ETA has not approved, endorsed or tested. "
        "O*NET® is a trademark of USDOL/ETA.",
        "CC BY 4.0",
        "https://www.onetcenter.org/database.html",
    ),
    "stackoverflow": Credit(
        "Stack Overflow",
        "Tags and their synonyms are by Stack Exchange, Inc. and the contributors of Stack Overflow.",
        "CC BY-SA 4.0",
        "https://stackoverflow.com/tags",
    ),
    "wikidata": Credit(
        "Wikidata", "Names are by the contributors of Wikidata.", "CC0 1.0", "https://www.wikidata.org/"
    ),
}
