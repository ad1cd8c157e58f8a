// The forms that Kubernetes asks of names and keys.
import type { Code } from "../codes.js";
import { show } from "./words.js";

/** A form that a string must have. */
export interface Format {
  readonly code: Code;
  /** What the form is. */
  readonly help: string;
  /** What is wrong with a text, to follow "which"; or `undefined` if it has the form. */
  fault(text: string): string | undefined;
}

interface NameShape {
  readonly pattern: RegExp;
  /** Matches a character that the name cannot hold anywhere. */
  readonly stray: RegExp;
  readonly longest: number;
  readonly help: string;
}

function nameFormat({ pattern, stray, longest, help }: NameShape): Format {
  return {
    code: "k8s-invalid-name",
    help,
    fault(text): string | undefined {
      if (text.length <= longest && pattern.test(text)) return undefined;
      if (text === "") return "is empty";

      const character = stray.exec(text)?.[0];
      if (character !== undefined) return `may not contain ${show(character)}`;
      if (text.length > longest) return `has ${text.length} characters, and may have at most ${longest}`;
      if (!pattern.test(`${text[0]!}a`)) return `may not start with ${show(text[0])}`;
      if (!pattern.test(`a${text.at(-1)!}`)) return `may not end with ${show(text.at(-1))}`;
      return "has punctuation where a letter or a digit must be";
    },
  };
}

/** A format that a test decides, with one fault for all that fail it. */
export function formatOf(test: (text: string) => boolean, fault: string, help: string): Format {
  return { code: "k8s-invalid-value", help, fault: (text) => (test(text) ? undefined : fault) };
}

/** A format with a further demand, which gives its own fault. */
export function refined(format: Format, fault: Format["fault"], help = format.help): Format {
  return { code: format.code, help, fault: (text) => format.fault(text) ?? fault(text) };
}

export const anyText: Format = { code: "k8s-invalid-value", help: "", fault: () => undefined };

/** RFC 1123: namespaces, containers, volumes. */
export const dnsLabel = nameFormat({
  pattern: /^[a-z\d](?:[a-z\d-]*[a-z\d])?$/,
  stray: /[^a-z\d-]/u,
  longest: 63,
  help: "use at most 63 lower-case letters, digits and `-`, with a letter or a digit at each end",
});

/** RFC 1035: Services. */
export const dns1035Label = nameFormat({
  pattern: /^[a-z](?:[a-z\d-]*[a-z\d])?$/,
  stray: /[^a-z\d-]/u,
  longest: 63,
  help: "use at most 63 lower-case letters, digits and `-`, starting with a letter and ending with a letter or a digit",
});

/** The names of most kinds. */
export const dnsSubdomain = nameFormat({
  pattern: /^[a-z\d](?:[a-z\d-]*[a-z\d])?(?:\.[a-z\d](?:[a-z\d-]*[a-z\d])?)*$/,
  stray: /[^a-z\d.-]/u,
  longest: 253,
  help: "use at most 253 lower-case letters, digits, `-` and `.`, with a letter or a digit at each end and around each dot",
});

/** A domain that may end in a dot. */
export const rootedDomain: Format = { ...dnsSubdomain, fault: (name) => dnsSubdomain.fault(name.replace(/\.$/, "")) };

const labelWord = nameFormat({
  pattern: /^[A-Za-z\d](?:[\w.-]*[A-Za-z\d])?$/,
  stray: /[^\w.-]/u,
  longest: 63,
  help: "use at most 63 letters, digits, `-`, `_` and `.`, with a letter or a digit at each end",
});

export const labelValue: Format = { ...labelWord, fault: (text) => (text === "" ? undefined : labelWord.fault(text)) };

/** The keys of labels, and the names of resources and finalizers: `example.com/name`. */
export const qualifiedName: Format = {
  code: "k8s-invalid-name",
  help: `${labelWord.help}; a lower-case domain and \`/\` may come first, as in \`example.com/name\``,
  fault(text) {
    const slash = text.indexOf("/");
    if (slash < 0) return labelWord.fault(text);
    if (text.includes("/", slash + 1)) return 'may contain only one "/"';

    const prefixFault = dnsSubdomain.fault(text.slice(0, slash));
    if (prefixFault !== undefined) return `has a prefix that ${prefixFault}`;
    const nameFault = labelWord.fault(text.slice(slash + 1));
    return nameFault && `has a name after its prefix that ${nameFault}`;
  },
};

/** The names of RBAC's kinds, and the least that any name must be. */
export const pathSegment: Format = {
  code: "k8s-invalid-name",
  help: "use a name without `/` and `%`, other than `.` and `..`",
  fault(text) {
    if (text === "." || text === "..") return "is not allowed as a name";
    const character = /[/%]/.exec(text)?.[0];
    return character && `may not contain ${show(character)}`;
  },
};

/** The keys of ConfigMaps and Secrets. */
export const dataKey = refined(
  nameFormat({
    pattern: /^[\w.-]+$/,
    stray: /[^\w.-]/u,
    longest: 253,
    help: "use at most 253 letters, digits, `-`, `_` and `.`",
  }),
  (text) => (text === "." || text.startsWith("..") ? 'may not be "." or start with ".."' : undefined),
);

/** The names of containers' ports. */
export const portName = refined(
  nameFormat({
    pattern: /^[a-z\d]+(?:-[a-z\d]+)*$/,
    stray: /[^a-z\d-]/u,
    longest: 15,
    help: "name a port with at most 15 lower-case letters, digits and single inner `-`; write a port's number without quotes",
  }),
  (text) => (/[a-z]/.test(text) ? undefined : "is taken as a port's name and has no letter"),
);

/** The format for the start of a name, which may end in `-`. */
export function asPrefix(format: Format): Format {
  return { ...format, fault: (text) => format.fault(text.length > 1 ? text.replace(/.-$/s, "a") : text) };
}

/** A domain with so many parts or more. */
export function domainOf(parts: number, example: string): Format {
  return refined(
    dnsSubdomain,
    (text) => (text.split(".").length < parts ? `must have at least ${parts} parts, joined by dots` : undefined),
    `write a lower-case domain name, such as \`${example}\``,
  );
}

/** The names of controllers: `example.com/ingress-controller`. */
export const domainAndPath = formatOf(
  (text) => {
    const [, domain = ""] = /^([^/]+)\/[\w/.~%!$&'()*+,;=:-]+$/.exec(text) ?? [];
    return dnsSubdomain.fault(domain) === undefined;
  },
  "is not a domain followed by a path",
  "write a lower-case domain, `/` and a path, such as `example.com/controller`",
);

/** A format that is met in any letter case. */
export function inAnyCase(format: Format): Format {
  return { ...format, fault: (text) => format.fault(text.toLowerCase()) };
}

/** Whether a text has a format. */
export function fits(text: string, format: Format): boolean {
  return format.fault(text) === undefined;
}
