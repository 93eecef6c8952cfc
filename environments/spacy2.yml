# spaCy 2, whose lemmas CommonGen's official Coverage uses, for bench/spacy_coverage.py.
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.7
  - spacy-model-en_core_web_sm=2.1.0
  - pip
  # The release that the model was made for, which conda-forge lacks. Resolving its needs takes pip minutes.
  - pip:
      - --no-deps
      - spacy==2.1.9
      - thinc==7.0.8
      - blis==0.2.4
      - preshed==2.0.1
