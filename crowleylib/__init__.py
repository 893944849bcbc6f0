"""Bayesian recognition: estimate a density for each class, then apply Bayes' rule once.

The names are listed in `__init__.pyi`, and imported on first use. That keeps matplotlib and Jupyter
out of programs that only estimate, and scikit-learn out of those that only check or grade.
"""

import lazy_loader

__version__ = "0.3.0"

__getattr__, __dir__, _names = lazy_loader.attach_stub(__name__, __file__)

# `from crowleylib import *` leaves out the subpackages, since some of them load matplotlib.
_PACKAGES = ("checks", "comparison", "datasets", "explorers", "plots", "tables")
__all__ = [name for name in _names if name not in _PACKAGES]
