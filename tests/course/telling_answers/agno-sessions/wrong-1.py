from agno.agent import Agent


def chat(model, db, customer, text):
    agent = Agent(model=model, db=db, add_history_to_context=True)
    return agent.run(text, session_id=customer.split()[0]).content
