from anthropic import beta_tool

from petit_agent.providers.sdk import model_name


@beta_tool
def count_words(text: str) -> str:
    """Count the words in a text."""
    return str(len(text.split()))


def ask_runner(client, goal):
    runner = client.beta.messages.tool_runner(
        model=model_name(),
        max_tokens=1024,
        tools=[count_words],
        messages=[{"role": "user", "content": goal}],
        max_iterations=5,
    )
    return "".join(b.text for m in runner for b in m.content if b.type == "text")
