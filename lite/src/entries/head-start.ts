// Starts a lesson's Python while the browser is still laying out the page and fetching the editor.
import { mayWarmUp, python } from "../page/python";

// The lesson tries again, and reports a failure.
if (mayWarmUp) python.ready().catch(() => {});
