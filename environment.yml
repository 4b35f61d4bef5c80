name: cramnim
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python >=3.11,<3.15
  - anywidget >=0.11,<0.12
  - chardet >=7.4,<8
  - filelock >=3.24.3,<5
  - ipywidgets >=8.1,<9
  - jupyterlab >=4.4,<5
  - matplotlib-base >=3.9,<4  # plain matplotlib would bring Qt
  - nbval >=0.11,<0.12
  - numba >=0.63
  - numpy >=2,<3
  - openpyxl >=3.1,<4
  - tqdm >=4.66,<5
  - voila >=0.5.8,<0.6
  - pip >=25.1
  - pip:
      - --editable .
