# The one list of lessons, in order. Captions are translated by the catalogue.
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
  - caption: Make it dependable
    chapters:
      - file: 06-tool-design
      - file: 07-guardrails
      - file: 08-memory
      - file: 09-retrieval
      - file: 10-prompt-injection
      - file: 11-observability
  - caption: Real models and libraries
    chapters:
      - file: 12-real-models
      - file: 13-sdks
      - file: 14-agno
      - file: 15-capstone
  - caption: Put it to work
    chapters:
      - file: 16-structured-output
      - file: 17-mcp
      - file: 18-workflows
      - file: 19-your-data
      - file: 20-coding-agent
  - caption: Resources
    chapters:
      - file: playground
      - file: faq
      - file: glossary
      - file: progress
      - file: teachers
      - file: class
