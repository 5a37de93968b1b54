"""One module per lesson, one function per exercise: `check_read_file` judges `read-file`."""
