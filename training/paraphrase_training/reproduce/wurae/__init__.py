"""Zhou, Liu and Sun (2018): the ablations on MSRPC and on articles."""
