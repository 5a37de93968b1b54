def route(message, classify, routes, fallback):
    label = classify(message).strip().lower().removesuffix(".")
    try:
        return routes[label](message)
    except KeyError:
        return fallback(message)
