"""The science of Winnow: arrays in, arrays out, no Django.

Nothing is imported here, so that the web process can use the modules that need only numpy, such as
terms and stopping, without paying for scipy or scikit-learn.
"""
