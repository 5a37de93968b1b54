import json

from petit_agent import describe_tools
from petit_agent.providers.sdk import model_name


def ask_gpt(client, goal, tools):
    schemas = [{"type": "function", **s["function"]} for s in describe_tools(tools)]
    items = [{"role": "user", "content": goal}]
    for _step in range(10):
        response = client.responses.create(model=model_name(), input=items, tools=schemas)
        calls = [item for item in response.output if item.type == "function_call"]
        if not calls:
            return response.output[0].content[0].text
        items += response.output
        for call in calls:
            result = tools[call.name](**json.loads(call.arguments))
            output = {"call_id": call.call_id, "output": str(result)}
            items.append({"type": "function_call_output", **output})
