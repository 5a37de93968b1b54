/** The functions of petit_agent/page.py, with their arguments. */
interface Functions {
  ask_course: [question: string];
  chat: [source: string, message: string, history: string];
  check: [exercise: string, source: string];
  choose_model: string[];
  join_notebook: [language: string];
  list_samples: [];
  load_course: [language: string, passages: string];
  note_definitions: string[];
  offer_file: [name: string];
  regrade: [exercise: string, source: string, languages: string[], solutions: string[]];
  own_agent: [passed: string];
  rehearse: [setup: string];
  restore_definitions: [];
  try_provider: [provider: string, model: string, address: string, key: string];
}

/** The code that calls one of them. It leaves no name behind in the reader's Python. */
export function pythonCall<Name extends keyof Functions>(
  name: Name,
  ...values: Functions[Name]
): string {
  // In ASCII alone, a JSON string is a Python string too, and IPython sees no line end in it.
  const request = JSON.stringify([name, ...values]).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return `__import__("petit_agent.page").page.call(${JSON.stringify(request)})`;
}
