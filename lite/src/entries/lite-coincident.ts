import { PyodideCoincidentKernel } from "@jupyterlite/pyodide-kernel/lib/coincident.worker";
import { adapt } from "../jupyterlite/worker";

adapt(PyodideCoincidentKernel);
