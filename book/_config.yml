# Without `languages:`, every language that is not a draft is published.
title: Petit Agent
