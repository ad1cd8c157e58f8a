import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { folderWith } from "../../../tools/config/test-folders.js";

/** Texts by path. One that starts with `#!` is executable, `-> TARGET` is a link, and `null` removes what is there. */
export type Files = Readonly<Record<string, string | null>>;

/** A folder that lasts for one test. */
export class TestFolder {
  readonly path = folderWith();

  constructor(files: Files) {
    this.write(files);
  }

  write(files: Files): this {
    for (const [name, text] of Object.entries(files)) {
      const path = join(this.path, name);
      rmSync(path, { recursive: true, force: true });
      if (text === null) continue;
      mkdirSync(dirname(path), { recursive: true });
      if (text.startsWith("-> ")) symlinkSync(text.slice("-> ".length), path);
      else writeFileSync(path, text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
    }
    return this;
  }

  git(...args: string[]): string {
    const settings = ["user.name=t", "user.email=t@example.com", "protocol.file.allow=always"];
    const options = settings.flatMap((setting) => ["-c", setting]);
    return execFileSync("git", [...options, ...args], { cwd: this.path, encoding: "utf8", stdio: "pipe" });
  }

  /** Commits everything, in a new repository if there is none. */
  commit(): this {
    this.git("init", "--quiet");
    this.git("add", "--all");
    this.git("commit", "--quiet", "--allow-empty", "--message=files");
    return this;
  }

  /** The names of roots, from the top of this folder. */
  shorten(roots: readonly string[]): string[] {
    return roots.map((root) => root.slice(this.path.length + 1) || ".");
  }
}

/** A ConfigMap with these lines of data. */
export function configMap(name: string, data = "a: b"): string {
  return `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\ndata:\n  ${data}\n`;
}
