import { PyodideComlinkKernel } from "@jupyterlite/pyodide-kernel/lib/comlink.worker";
import { adapt } from "../jupyterlite/worker";

adapt(PyodideComlinkKernel);
