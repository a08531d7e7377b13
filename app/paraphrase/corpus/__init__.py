"""Building a paraphrase corpus as ParaPhraser was built: collect headlines, pick candidates, count votes."""
