title: My course on agents
author: ""
# One edition for each. A reader whose browser asks for none of them gets the first.
languages: [en, fr]
