from functools import wraps


def with_approval(name, tool):
    @wraps(tool)
    def careful(**arguments: object) -> object:
        print(name, arguments)
        if input("Allow? ").strip().lower() in ("n", "no"):
            raise PermissionError("The user said no.")
        return tool(**arguments)

    return careful


def protect(tools):
    protected = {}
    for name, tool in tools.items():
        harmless = name in ("get_time", "calculate", "read_file")
        protected[name] = tool if harmless else with_approval(name, tool)
    return protected
