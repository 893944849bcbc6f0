"""One module of exercise definitions for each sheet: `sNN_topic` serves `NN_topic.ipynb`.

The solutions here are plain versions, which never call the library. Exercise names are stored in
students' notebooks and teachers' grade files, so they never change.
"""
