from petit_agent import describe_tools, dispatch


def my_agent(goal, model, tools, max_steps=10):
    messages = [{"role": "user", "content": goal}]
    for _step in range(max_steps):
        reply = model(messages, describe_tools(tools))
        if reply.get("finish_reason") == "length":
            return None
        if "tool_calls" not in reply:
            return reply["content"]
        messages.append(reply)
        for call in reply["tool_calls"]:
            messages.append(dispatch(call, tools))
