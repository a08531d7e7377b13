"""Until its callers ask `Models.coverage`."""

from paraphrase.text.coverage import LanguageCoverage

language_warnings = LanguageCoverage(command="paraphrase download languages").warnings
