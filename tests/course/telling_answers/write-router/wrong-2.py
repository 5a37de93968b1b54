def route(message, classify, routes, fallback):
    label = classify(message).strip().lower().removesuffix(".")
    return routes.get(label, fallback)(message) or fallback(message)
