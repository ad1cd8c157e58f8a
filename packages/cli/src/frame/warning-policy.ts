import { didYouMean, type Diagnostic } from "@cfg/core-types";
import { countOf, isIgnoredInPlace, levelOf } from "@cfg/core-types/internal";
import { UsageError, type Command } from "../command.js";
import type { Baseline } from "../reports/baseline.js";
import type { Reporter } from "./reporter.js";
import type { SharedValues } from "./shared-flags.js";

/** What `# cfg-ignore`, `--no-warn`, a baseline and `--strict` make of a run's diagnostics, in that order. */
export class WarningPolicy {
  /** What has become of each diagnostic. A command may hand one in twice, and it must count once. */
  readonly #outcomes = new Map<Diagnostic, Diagnostic | undefined>();
  /** The warnings that a new baseline would hold. */
  readonly #warnings: Diagnostic[] = [];

  private constructor(
    private readonly values: SharedValues,
    private readonly baseline: Baseline | undefined,
    private readonly reporter: Reporter,
  ) {}

  /** `allowsAnyCode` is for a run with plugins, whose codes are in no catalogue. */
  static async open(
    command: Command,
    values: SharedValues,
    reporter: Reporter,
    allowsAnyCode: boolean,
  ): Promise<WarningPolicy> {
    const codes = Object.keys(command.codes);
    const unknown = allowsAnyCode ? undefined : values["no-warn"].find((code) => !codes.includes(code));
    if (unknown !== undefined) {
      throw new UsageError(`this command has no diagnostic \`${unknown}\``, didYouMean(unknown, codes));
    }
    if (values.baseline === undefined) return new WarningPolicy(values, undefined, reporter);

    const { Baseline } = await import("../reports/baseline.js");
    return new WarningPolicy(values, new Baseline(values.baseline, reporter.folder, codes), reporter);
  }

  review(diagnostics: readonly Diagnostic[]): Diagnostic[] {
    const fresh = diagnostics.filter((diagnostic) => !this.#outcomes.has(diagnostic));
    const heard = fresh.filter((diagnostic) => !this.#isSilenced(diagnostic));
    const warnings = heard.filter((diagnostic) => levelOf(diagnostic) === "warning");
    for (const warning of warnings) this.#warnings.push(warning);

    const isRecording = this.values["write-baseline"] !== undefined;
    const known = this.baseline?.take(warnings) ?? new Set(isRecording ? warnings : []);
    for (const diagnostic of fresh) this.#outcomes.set(diagnostic, undefined);
    for (const diagnostic of heard.filter((each) => !known.has(each))) {
      const isFatal = this.values.strict && levelOf(diagnostic) === "warning";
      const outcome: Diagnostic = isFatal ? { ...diagnostic, severity: "error" } : diagnostic;
      this.#outcomes.set(diagnostic, outcome).set(outcome, outcome);
      this.reporter.record([outcome]);
    }
    return diagnostics.flatMap((diagnostic) => this.#outcomes.get(diagnostic) ?? []);
  }

  /** Writes the baseline, if one is asked for. A run that failed has not met all its warnings. */
  async finish(succeeded: boolean, beforeWriting: () => void): Promise<void> {
    const path = this.values["write-baseline"];
    if (path === undefined) return;
    if (!succeeded) {
      this.reporter.log(`${path} was not written, because there are errors`);
      return;
    }

    const { writeBaseline } = await import("../reports/baseline.js");
    beforeWriting();
    writeBaseline(path, this.#warnings, this.reporter.folder);
    const count = this.#warnings.length;
    this.reporter.log(`recorded ${countOf(count, "warning")} in ${path}`);
  }

  #isSilenced(diagnostic: Diagnostic): boolean {
    if (diagnostic.severity === "error") return false;
    return this.values["no-warn"].includes(diagnostic.code) || isIgnoredInPlace(diagnostic);
  }
}
