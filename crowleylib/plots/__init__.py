"""One style, and the figures that several lessons share. Each of those draws on an `ax`."""

import lazy_loader

# A plain figure, as in a class's report, then imports no estimator.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
