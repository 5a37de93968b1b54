"""The one grader: it runs a learner's cell afresh and judges what the code does."""
