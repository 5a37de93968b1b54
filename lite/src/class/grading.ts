/** Grades one learner's answers, in a Python that serves nobody else. */

import { t } from "../base/language";
import { pythonCall } from "../page/call";
import type { Archive } from "../saved/archive";
import { type Answer, answersTo } from "./answers";
import type { Exercise } from "./course";
import type { Grade, Verdict } from "./protocol";
import type { Pythons } from "./pythons";
import type { Sandbox } from "./sandbox";

const ANSWER_SECONDS = 30;
const MAX_ANSWER_LENGTH = 100_000;
const MAX_FEEDBACK_LENGTH = 5_000;
// Their own working answer counts, even if the learner also tried the solution.
const RANK: Record<Verdict, number> = { failed: 0, solution: 1, passed: 2 };

export interface Result extends Grade {
  code: string;
  /** The file says that this exercise was passed. */
  isClaimed: boolean;
}

export interface Learner {
  file: string;
  name: string;
  /** By exercise id. */
  results: Map<string, Result>;
}

const failed = (feedback: string): Grade => ({ verdict: "failed", feedback });

export class Grader {
  #sandbox?: Sandbox;

  constructor(
    private readonly pythons: Pythons,
    private readonly onCheck: (exercise: Exercise) => void,
  ) {}

  async gradeAll(exercises: Exercise[], archive: Archive): Promise<Learner["results"]> {
    const results = new Map<string, Result>();
    try {
      for (const exercise of exercises) {
        const best = await this.#best(exercise, answersTo(exercise, archive));
        if (best) results.set(exercise.id, { ...best, isClaimed: archive.passed.has(exercise.id) });
      }
    } finally {
      this.#end();
    }
    return results;
  }

  async #best(exercise: Exercise, answers: Answer[]) {
    let best: (Grade & { code: string }) | undefined;
    for (const answer of answers) {
      const { verdict, feedback } = await this.#grade(exercise, answer);
      if (best && RANK[verdict] < RANK[best.verdict]) continue;
      const code = answer.code.slice(0, MAX_ANSWER_LENGTH);
      best = { verdict, feedback: feedback.slice(0, MAX_FEEDBACK_LENGTH), code };
      if (verdict === "passed") break;
    }
    return best;
  }

  async #grade(exercise: Exercise, answer: Answer): Promise<Grade> {
    if (answer.code.length > MAX_ANSWER_LENGTH) {
      const count = MAX_ANSWER_LENGTH;
      return failed(t("This answer is over {count} characters long: it was not run.", { count }));
    }
    const solutions = Object.values(exercise.solutions);
    const call = pythonCall("regrade", exercise.id, answer.code, answer.languages, solutions);
    for (;;) {
      const isFresh = !this.#sandbox;
      this.#sandbox ??= await this.pythons.start();
      this.onCheck(exercise);
      const outcome = await this.#sandbox.run(call, ANSWER_SECONDS);
      if (outcome.type === "graded") return outcome.grade;
      this.#end();
      // An import cannot wait for the page: the answer runs again, with the library at hand.
      if (outcome.type === "missing" && (await this.pythons.supply(outcome.address))) continue;
      // An earlier answer may be what broke this Python.
      if (!isFresh) continue;
      return failed(
        outcome.type === "timeout"
          ? t("This answer was stopped after {seconds} seconds.", { seconds: ANSWER_SECONDS })
          : t("This answer made Python stop before the check could end."),
      );
    }
  }

  #end(): void {
    this.#sandbox?.end();
    this.#sandbox = undefined;
  }
}
