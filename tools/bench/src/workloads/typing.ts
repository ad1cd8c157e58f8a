import type { Files } from "./files.js";
import { monorepo } from "./monorepo.js";

/** A file in which someone types. */
export interface Typing {
  readonly files: Files;
  readonly file: string;
  readonly languageId: string;
  /** The text in the file after which the cursor stands. */
  readonly after: string;
  /** A letter that causes a diagnostic when it is typed there. */
  readonly letter: string;
}

const LINES_PER_SERVICE = 25;

function service(n: number): string {
  return `\
entity Service${n} extends Base:
    """The service number ${n}."""
    std::port port = ${1024 + n}
    tier tier = "web"
    string summary
end

Service${n}.hosts [0:] -- Host.service${n} [0:1]
index Service${n}(name)
implement Service${n} using describe${n}

implementation describe${n} for Service${n}:
    label = naming::padded(self.name, width=12)
    self.summary = f"{label}:{self.port}"
    for host in self.hosts:
        if host.cores > 2 and tier == "web":
            std::print("{{ host.name }} serves {{ label }}")
        end
    end
end

service${n} = Service${n}(name="service-${n}")
service${n}.hosts += [Host(name=f"host-${n}-{i}", cores=4) for i in std::sequence(3)]
names${n} = [host.name for host in service${n}.hosts]

`;
}

const HEAD = `\
import naming

typedef tier as string matching self in ["web", "data"]

entity Base:
    string name
end

entity Host extends Base:
    int cores
end

implement Host using std::none

`;

const PLUGINS = `\
import { optional, plugin } from "@cfg/plugin-sdk";

export const padded = plugin(
  { params: { text: "string", width: optional("int", 8) }, returns: "string" },
  ({ text, width }) => text.padEnd(width),
);
`;

/** One file of so many lines, with a plugin. The cursor is after an attribute in its middle. */
function typingInModel(lines: number): Typing {
  const count = Math.ceil(lines / LINES_PER_SERVICE);
  const main = HEAD + Array.from({ length: count }, (_, n) => service(n)).join("");
  return {
    files: { "main.cf": main, "libs/naming/model/_init.cf": "", "libs/naming/plugins/index.ts": PLUGINS },
    file: "main.cf",
    languageId: "cfg",
    after: `for host in service${count >> 1}.hosts`,
    letter: "x",
  };
}

/** One overlay of a monorepo of `size` services, in which a key of an `images` entry is misspelt. */
function typingInOverlay(size: number): Typing {
  return {
    files: monorepo(size),
    file: "apps/svc0/prod/kustomization.yaml",
    languageId: "yaml",
    after: "newTag",
    letter: "x",
  };
}

export const typingWorkloads: Readonly<Record<string, { size: number; typing: (size: number) => Typing }>> = {
  "typing-model": { size: 5000, typing: typingInModel },
  "typing-overlay": { size: 100, typing: typingInOverlay },
};
