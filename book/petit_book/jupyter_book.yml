# Jupyter Book's settings for every course. staging.py adds each edition's own.
execute:
  # Outputs are stored by `make notebooks` and checked by nbval.
  execute_notebooks: "off"
latex:
  use_jupyterbook_latex: false
parse:
  # Plain CommonMark with tables, so that a notebook and its page read the same.
  myst_enable_extensions: []
sphinx:
  config:
    # In place of the default list, which brings Thebe, Bootstrap and their scripts.
    extensions: [jupyter_book, myst_nb, sphinx_comments, sphinx_external_toc, petit_book.extension]
    html_theme: petit
    html_theme_options: {}
    html_copy_source: false
    html_permalinks: false
    html_use_index: false
    smartquotes: false
    # petit_book.article points links at the book's pages; a test follows every one.
    myst_all_links_external: true
