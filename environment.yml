name: unseen
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.14
  - pip
  - pip:
      - --requirement requirements.txt
      - --editable .
