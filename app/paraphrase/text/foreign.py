"""Until its callers ask `Models.coverage`."""

from paraphrase.text.coverage import Coverage

language_warnings = Coverage(command="paraphrase download languages").warnings
