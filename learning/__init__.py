"""The science of Winnow: arrays in, arrays out, no Django.

Nothing is imported here, so that the web process can use the light modules (documents, terms, options,
reading_time, explanations) without paying for scipy or scikit-learn.
"""
