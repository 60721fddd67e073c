# In a checkout: conda env create -f environment.yml, conda activate aee-analysis, aee lab
name: aee-analysis
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18
  - fonttools>=4.50
  - gmpy2>=2.2
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyterlab>=4.2
  - lark>=1.2
  - matplotlib-base>=3.9
  - numpy>=2.1
  - openpyxl>=3.1
  - pandas>=2.2
  - pillow>=10
  - python-flint>=0.7
  - scipy>=1.14
  - sympy>=1.13
  - tabulate>=0.9
  - threadpoolctl>=3.5
  - tomli-w>=1.0
  - tqdm>=4.66
  - typer>=0.18
  - typst-py>=0.15.1
  - voila>=0.5.8
  - pip
  - pip:
      - .
