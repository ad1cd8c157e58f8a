import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";

/** Where cfg and kustomize write the roots of one job, and how. */
export class ManyRoots {
  readonly #home: string;

  /** @param roots Their folders, below the one in which the programs run. */
  constructor(
    private readonly roots: readonly string[],
    scratch: string,
  ) {
    this.#home = join(scratch, "roots");
    this.clear();
  }

  get cfgFlags(): string[] {
    return ["--out-dir", join(this.#home, "cfg")];
  }

  /** Takes away what the last round wrote, since cfg leaves a file alone that is up to date. */
  clear(): void {
    for (const program of ["cfg", "kustomize"]) rmSync(join(this.#home, program), { recursive: true, force: true });
    // kustomize does not make folders.
    for (const root of this.roots) mkdirSync(dirname(this.#fileOf("kustomize", root)), { recursive: true });
  }

  /** The command that runs a process of kustomize for each root, on every core. */
  prepareKustomize(flags: readonly string[]): string[] {
    const list = join(this.#home, "arguments");
    writeFileSync(list, this.roots.map((root) => `${root}\0-o\0${this.#fileOf("kustomize", root)}\0`).join(""));
    const script = `xargs -0 -n 3 -P ${availableParallelism()} kustomize build "$@" <"$0"`;
    return ["sh", "-c", script, list, ...flags];
  }

  outputsAgree(): boolean {
    return this.roots.every((root) => {
      const [own, peer] = [this.#fileOf("cfg", root), this.#fileOf("kustomize", root)];
      return existsSync(own) && readFileSync(own).equals(readFileSync(peer));
    });
  }

  #fileOf(program: string, root: string): string {
    return join(this.#home, program, root, "manifests.yaml");
  }
}
