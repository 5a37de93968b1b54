# A name is looked for in lessons/ and pages/, and then among Petit Agent's.
format: jb-book
root: index
parts:
  - caption: Build an agent in 50 lines
    chapters:
      - file: 01-llm
      - file: 02-tool-calling
      - file: 03-dispatcher
      - file: 04-loop
      - file: 05-read-file
  - caption: Going further
    chapters:
      - file: word-count
  - caption: Resources
    chapters:
      - file: glossary
      - file: progress
      - file: class
