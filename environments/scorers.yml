# With meteor.yml: the peers of `kgtrain score --task commongen`.
channels: [conda-forge, nodefaults]
dependencies:
  - spacy=3.8
  - spacy-model-en_core_web_sm=3.8
  - nltk=3
  - pip
  # conda-forge has no build of it.
  - pip:
      - rouge-score==0.1.2
