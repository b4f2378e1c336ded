"""Bad input against a real web server: nothing may answer 500, be slow, or differ from the OpenAPI schema.

python -m benchmarks.bad_input ADS_FILE [schema] [forms] [queries] [--only TEXT] [--examples N] [--seed N]

- schema: Schemathesis, on every operation of the API.
- forms: awkward values in each path, query string, form field and JSON field of every route, link and form.
- queries: long, repeated and oddly spelt searches, through the search, the typeahead and MCP.

Valid calls come from the recipes of `benchmarks.everything`, so that ids and tokens are real. No worker runs, and
whatever the server fetches comes from the tests' mirror. The exit status is 1 if anything is found.
"""
